# Crossplane has written the connection Secret.
apiVersion: platform.example.org/v1alpha1
kind: PostgresInstance
metadata:
  name: billing
  namespace: shop
  uid: 6e94d012-5543-47d8-aea6-fbe56946f013
  generation: 3
  resourceVersion: "6300"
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
    phase: Progressing
    reason: AwaitingApply
    message: waiting for connection-secret
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "6100"
      uid: 6e94d012-5543-47d8-aea6-fbe56946f013
      intentDigest: c2d68def175cddcc
    summary: 1/2 applied, 1/2 healthy
    resources:
      - name: connection-secret
        ref:
          apiVersion: v1
          kind: Secret
          name: billing-connection
          namespace: shop
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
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
