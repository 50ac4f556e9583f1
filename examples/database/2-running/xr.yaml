# The database is running.
apiVersion: platform.example.org/v1alpha1
kind: XDatabase
metadata:
  name: orders-x7k2p
  uid: 87f4b607-4864-49d0-ab1b-4d867baba492
  generation: 3
  resourceVersion: "1203"
  labels:
    crossplane.io/composite: orders-x7k2p
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: shop
spec:
  size: small
  storageGB: 100
  compositionRef:
    name: database
  compositionUpdatePolicy: Automatic
  claimRef:
    apiVersion: platform.example.org/v1alpha1
    kind: Database
    name: orders
    namespace: shop
status:
  feedback:
    awaiting:
      - status.address awaits observed.instance.status.atProvider.address
    memory:
      composite: 6a0d8059@1103
    phase: Progressing
    reason: AwaitingApply
    message: waiting for instance and subnet-group; status.address awaits observed.instance.status.atProvider.address
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "1103"
      uid: fd741307-5f08-4d04-af7b-f6e3698761a2
      intentDigest: 136159803623eebc
      claimGeneration: 4
      claimResourceVersion: "1100"
    summary: 0/2 applied, 0/2 healthy
    resources:
      - name: instance
        ref:
          apiVersion: rds.aws.upbound.io/v1beta3
          kind: Instance
          name: orders-x7k2p
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: subnet-group
        ref:
          apiVersion: rds.aws.upbound.io/v1beta1
          kind: SubnetGroup
          name: orders-x7k2p
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
  claimGeneration: 4
