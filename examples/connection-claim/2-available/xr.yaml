# The database is running, and nothing is published yet.
apiVersion: platform.example.org/v1alpha1
kind: XPostgres
metadata:
  name: billing-q3n7v
  uid: a0dead16-add8-471e-a1c9-a35bb6aad2c9
  generation: 3
  resourceVersion: "5203"
  labels:
    crossplane.io/composite: billing-q3n7v
    crossplane.io/claim-name: billing
    crossplane.io/claim-namespace: shop
spec:
  passwordSecretName: billing-password
  compositionRef:
    name: connection-claim
  compositionUpdatePolicy: Automatic
  claimRef:
    apiVersion: platform.example.org/v1alpha1
    kind: Postgres
    name: billing
    namespace: shop
status:
  feedback:
    phase: Progressing
    reason: AwaitingData
    message: "connection-secret: connectionDetails.data.host awaits observed.db.status.atProvider.address; waiting for db"
    observed:
      uid: db67f787-3c08-47af-a7a4-05a143df38d6
      intentDigest: cafad4a920fd554c
      claimGeneration: 4
      claimResourceVersion: "5100"
      compositeGeneration: 3
      compositeResourceVersion: "5103"
    summary: 0/2 applied, 0/2 healthy
    resources:
      - name: connection-secret
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: connectionDetails.data.host awaits observed.db.status.atProvider.address
        lastTransitionTime: "2026-01-05T10:00:00Z"
      - name: db
        ref:
          apiVersion: rds.aws.upbound.io/v1beta3
          kind: Instance
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2026-01-05T10:00:00Z"
    memory:
      composite: 5cbe1fa8@5103
    awaiting:
      - connectionDetails.data.host awaits observed.db.status.atProvider.address
      - connectionDetails.data.uri awaits observed.db.status.atProvider.address
  claimGeneration: 4
