apiVersion: platform.example.org/v1alpha1
kind: Postgres
metadata:
  name: billing
  namespace: shop
  uid: db67f787-3c08-47af-a7a4-05a143df38d6
  generation: 4
  resourceVersion: "5100"
spec:
  storageGB: 20
  writeConnectionSecretToRef:
    name: billing-connection
  compositionRef:
    name: connection-claim
  compositionUpdatePolicy: Automatic
  resourceRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XPostgres
    name: billing-q3n7v
