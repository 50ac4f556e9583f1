apiVersion: platform.example.org/v1alpha1
kind: Postgres
metadata:
  name: billing
  namespace: shop
  uid: db67f787-3c08-47af-a7a4-05a143df38d6
  generation: 4
  resourceVersion: "5400"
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
# The Instance's connection details, as the provider writes them. The password is r0t@ted/p@ss
apiVersion: v1
kind: Secret
metadata:
  name: billing-q3n7v-rds
  namespace: crossplane-system
  uid: 29eb79d5-fb4d-41a5-aad1-f3ead01582ee
type: connection.crossplane.io/v1alpha1
data:
  password: cjB0QHRlZC9wQHNz
---
# The XR's connection details, as Crossplane has published them.
apiVersion: v1
kind: Secret
metadata:
  name: a0dead16-add8-471e-a1c9-a35bb6aad2c9
  namespace: crossplane-system
type: connection.crossplane.io/v1alpha1
data:
  host: YmlsbGluZy1xM243di5jOWFrY2lxMzIuZXUtd2VzdC0xLnJkcy5hbWF6b25hd3MuY29t
  uri: cG9zdGdyZXM6Ly9hcHA6cCU0MHNzJTJGdzByZEBiaWxsaW5nLXEzbjd2LmM5YWtjaXEzMi5ldS13ZXN0LTEucmRzLmFtYXpvbmF3cy5jb206NTQzMi9iaWxsaW5n
