# Crossplane has written the new URI.
apiVersion: platform.example.org/v1alpha1
kind: PostgresInstance
metadata:
  name: billing
  namespace: shop
  uid: 6e94d012-5543-47d8-aea6-fbe56946f013
  generation: 3
  resourceVersion: "6500"
  labels:
    crossplane.io/composite: billing
spec:
  passwordSecretName: billing-password
  crossplane:
    compositionRef:
      name: connection-secret
    compositionUpdatePolicy: Automatic
status:
  feedback:
    awaiting: []
    memory:
      sent:
        connection-secret: d20ba5c7797c480695f8ab34
    phase: Progressing
    reason: AwaitingApply
    message: waiting for connection-secret
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "6100"
      uid: 6e94d012-5543-47d8-aea6-fbe56946f013
      intentDigest: c2d68def175cddcc
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "6100"
      evidence: Written
      intentDigest: c2d68def175cddcc
      observedTime: "2024-01-01T00:00:00Z"
      uid: 6e94d012-5543-47d8-aea6-fbe56946f013
    summary: 1/2 applied, 2/2 healthy
    resources:
      - name: connection-secret
        ref:
          apiVersion: v1
          kind: Secret
          name: billing-connection
          namespace: shop
        phase: Progressing
        healthy: "True"
        reason: AwaitingApply
        message: the change has not been written yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - data.uri
          since: "2024-01-01T00:00:00Z"
      - name: db
        ref:
          apiVersion: rds.aws.m.upbound.io/v1beta1
          kind: Instance
          name: billing-h9f2s
          namespace: shop
        phase: Applied
        evidence: Acknowledged
        healthy: "True"
        reason: Acknowledged
        message: its controller says that it has acted on it
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
          took: 0
    connectionDetails:
      lastPublishedTime: "2024-01-01T00:00:00Z"
      keys:
        - host
        - uri
      digest: da2922.3ecb487dd30d
