# Crossplane has published the new URI.
apiVersion: platform.example.org/v1alpha1
kind: XPostgres
metadata:
  name: billing-q3n7v
  uid: a0dead16-add8-471e-a1c9-a35bb6aad2c9
  generation: 3
  resourceVersion: "5503"
  labels:
    crossplane.io/composite: billing-q3n7v
    crossplane.io/claim-name: billing
    crossplane.io/claim-namespace: shop
spec:
  storageGB: 20
  writeConnectionSecretToRef:
    name: a0dead16-add8-471e-a1c9-a35bb6aad2c9
    namespace: crossplane-system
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
    awaiting: []
    memory:
      composite: 57fb93d9@5103
    phase: Applied
    reason: Applied
    message: the last edit that reached the XR is applied
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "5103"
      uid: db67f787-3c08-47af-a7a4-05a143df38d6
      intentDigest: 72d5ce7e0fcdc1d9
      claimGeneration: 4
      claimResourceVersion: "5100"
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      evidence: Acknowledged
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "5103"
      uid: db67f787-3c08-47af-a7a4-05a143df38d6
      intentDigest: 72d5ce7e0fcdc1d9
      claimGeneration: 4
      claimResourceVersion: "5100"
    summary: 1/1 applied, 1/1 healthy
    resources:
      - name: db
        ref:
          apiVersion: rds.aws.upbound.io/v1beta3
          kind: Instance
          name: billing-q3n7v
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
      digest: b24f12.bc1c2b5d361e
  claimGeneration: 4
