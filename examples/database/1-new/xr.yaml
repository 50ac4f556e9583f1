# A team asks for a small database.
apiVersion: platform.example.org/v1alpha1
kind: XDatabase
metadata:
  name: orders-x7k2p
  uid: 87f4b607-4864-49d0-ab1b-4d867baba492
  generation: 3
  resourceVersion: "1103"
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
