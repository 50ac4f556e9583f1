# The team edits its Claim, from small to large.
apiVersion: platform.example.org/v1alpha1
kind: XDatabase
metadata:
  name: orders-x7k2p
  uid: 87f4b607-4864-49d0-ab1b-4d867baba492
  generation: 4
  resourceVersion: "1303"
  labels:
    crossplane.io/composite: orders-x7k2p
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: shop
spec:
  size: large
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
  address: orders-x7k2p.c9akciq32.eu-west-1.rds.amazonaws.com
  feedback:
    awaiting: []
    memory:
      composite: 6a0d8059@1103
    phase: Applied
    reason: Applied
    message: the last edit that reached the XR is applied
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "1103"
      uid: fd741307-5f08-4d04-af7b-f6e3698761a2
      intentDigest: 136159803623eebc
      claimGeneration: 4
      claimResourceVersion: "1100"
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      evidence: Acknowledged
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "1103"
      uid: fd741307-5f08-4d04-af7b-f6e3698761a2
      intentDigest: 136159803623eebc
      claimGeneration: 4
      claimResourceVersion: "1100"
    summary: 2/2 applied, 2/2 healthy
    resources:
      - name: instance
        ref:
          apiVersion: rds.aws.upbound.io/v1beta3
          kind: Instance
          name: orders-x7k2p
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
      - name: subnet-group
        ref:
          apiVersion: rds.aws.upbound.io/v1beta1
          kind: SubnetGroup
          name: orders-x7k2p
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
  claimGeneration: 4
