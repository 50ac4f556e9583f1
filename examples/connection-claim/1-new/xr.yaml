# The first pass: the database has no address or password yet.
apiVersion: platform.example.org/v1alpha1
kind: XPostgres
metadata:
  name: billing-q3n7v
  uid: a0dead16-add8-471e-a1c9-a35bb6aad2c9
  generation: 3
  resourceVersion: "5103"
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
