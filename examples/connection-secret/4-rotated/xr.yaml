# The team has put a new password in its Secret.
apiVersion: platform.example.org/v1alpha1
kind: PostgresInstance
metadata:
  name: billing
  namespace: shop
  uid: 6e94d012-5543-47d8-aea6-fbe56946f013
  generation: 3
  resourceVersion: "6400"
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
    phase: Applied
    reason: Applied
    message: the last edit that reached the XR is applied
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "6100"
      uid: 6e94d012-5543-47d8-aea6-fbe56946f013
      intentDigest: c2d68def175cddcc
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      evidence: Written
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "6100"
      uid: 6e94d012-5543-47d8-aea6-fbe56946f013
      intentDigest: c2d68def175cddcc
    summary: 2/2 applied, 2/2 healthy
    resources:
      - name: connection-secret
        ref:
          apiVersion: v1
          kind: Secret
          name: billing-connection
          namespace: shop
        phase: Applied
        evidence: Written
        healthy: "True"
        reason: Written
        message: the API server holds it
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
          took: 0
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
