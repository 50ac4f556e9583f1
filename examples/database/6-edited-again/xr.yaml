# The team edits again, from 100 GB of storage to 50.
apiVersion: platform.example.org/v1alpha1
kind: XDatabase
metadata:
  name: orders-x7k2p
  uid: 87f4b607-4864-49d0-ab1b-4d867baba492
  generation: 5
  resourceVersion: "1603"
  labels:
    crossplane.io/composite: orders-x7k2p
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: shop
spec:
  size: large
  storageGB: 50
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
      composite: 7c1744f1@1303
      confirmed:
        instance: 8a960975
    phase: Applied
    reason: Applied
    message: the last edit that reached the XR is applied
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 4
      compositeResourceVersion: "1303"
      uid: fd741307-5f08-4d04-af7b-f6e3698761a2
      intentDigest: 83009d095a83b271
      claimGeneration: 5
      claimResourceVersion: "1300"
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      evidence: Confirmed
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 4
      compositeResourceVersion: "1303"
      uid: fd741307-5f08-4d04-af7b-f6e3698761a2
      intentDigest: 83009d095a83b271
      claimGeneration: 5
      claimResourceVersion: "1300"
    summary: 2/2 applied, 2/2 healthy
    resources:
      - name: instance
        ref:
          apiVersion: rds.aws.upbound.io/v1beta3
          kind: Instance
          name: orders-x7k2p
        phase: Applied
        evidence: Confirmed
        healthy: "True"
        reason: Confirmed
        message: it is in effect
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - spec.forProvider.instanceClass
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
  claimGeneration: 5
