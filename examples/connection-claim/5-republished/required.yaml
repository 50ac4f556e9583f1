apiVersion: platform.example.org/v1alpha1
kind: Postgres
metadata:
  name: billing
  namespace: shop
  uid: db67f787-3c08-47af-a7a4-05a143df38d6
  generation: 4
  resourceVersion: "5500"
spec:
  passwordSecretName: billing-password
  compositionRef:
    name: connection-claim
  compositionUpdatePolicy: Automatic
  resourceRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XPostgres
    name: billing-q3n7v
---
# The password is r0t@ted/p@ss
apiVersion: v1
kind: Secret
metadata:
  name: billing-password
  namespace: shop
  uid: 088e505d-548e-4272-a0ec-0d29d4d03ee3
data:
  password: cjB0QHRlZC9wQHNz
