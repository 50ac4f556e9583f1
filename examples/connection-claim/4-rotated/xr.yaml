# The team has put a new password in its Secret.
apiVersion: platform.example.org/v1alpha1
kind: XPostgres
metadata:
  name: billing-q3n7v
  uid: a0dead16-add8-471e-a1c9-a35bb6aad2c9
  generation: 3
  resourceVersion: "5403"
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
    phase: Applied
    observed:
      uid: db67f787-3c08-47af-a7a4-05a143df38d6
      intentDigest: cafad4a920fd554c
      claimGeneration: 4
      claimResourceVersion: "5100"
      compositeGeneration: 3
      compositeResourceVersion: "5103"
    applied:
      uid: db67f787-3c08-47af-a7a4-05a143df38d6
      intentDigest: cafad4a920fd554c
      claimGeneration: 4
      claimResourceVersion: "5100"
      compositeGeneration: 3
      compositeResourceVersion: "5103"
      evidence: Written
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
        lastTransitionTime: "2026-01-05T10:10:00Z"
      - name: db
        ref:
          apiVersion: rds.aws.upbound.io/v1beta3
          kind: Instance
          name: billing-q3n7v
        phase: Applied
        evidence: Acknowledged
        healthy: "True"
        reason: Acknowledged
        message: its controller has seen it
        lastTransitionTime: "2026-01-05T10:05:00Z"
    memory:
      composite: 5cbe1fa8@5103
    connectionDetails:
      lastPublishedTime: "2026-01-05T10:10:00Z"
      keys:
        - host
        - uri
      digest: f106d6.70f6ab00230a
  claimGeneration: 4
