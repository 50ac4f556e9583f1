apiVersion: platform.example.org/v1alpha1
kind: Postgres
metadata:
  name: billing
  namespace: shop
  uid: db67f787-3c08-47af-a7a4-05a143df38d6
  generation: 4
  resourceVersion: "5200"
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
---
# The Instance's connection details, as the provider writes them. The password is p@ss/w0rd
apiVersion: v1
kind: Secret
metadata:
  name: billing-q3n7v-rds
  namespace: crossplane-system
  uid: 29eb79d5-fb4d-41a5-aad1-f3ead01582ee
type: connection.crossplane.io/v1alpha1
data:
  password: cEBzcy93MHJk
