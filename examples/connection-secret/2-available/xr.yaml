# The database is running, and nothing is published yet.
apiVersion: platform.example.org/v1alpha1
kind: PostgresInstance
metadata:
  name: billing
  namespace: shop
  uid: 6e94d012-5543-47d8-aea6-fbe56946f013
  generation: 3
  resourceVersion: "6200"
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
    awaiting:
      - connectionDetails.data.host awaits observed.db.status.atProvider.address
      - connectionDetails.data.uri awaits observed.db.status.atProvider.address
    phase: Progressing
    reason: AwaitingData
    message: "connection-secret: connectionDetails.data.host awaits observed.db.status.atProvider.address; waiting for db; connectionDetails.data.uri awaits observed.db.status.atProvider.address"
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "6100"
      uid: 6e94d012-5543-47d8-aea6-fbe56946f013
      intentDigest: c2d68def175cddcc
    summary: 0/2 applied, 0/2 healthy
    resources:
      - name: connection-secret
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: connectionDetails.data.host awaits observed.db.status.atProvider.address
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: db
        ref:
          apiVersion: rds.aws.m.upbound.io/v1beta1
          kind: Instance
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
