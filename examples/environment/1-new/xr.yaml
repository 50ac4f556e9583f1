# The first pass: only the VPC and the queues need nothing else.
apiVersion: platform.example.org/v1alpha1
kind: Environment
metadata:
  name: billing
  namespace: shop
  uid: b9cc272c-fc24-46cf-a99f-b4460b33c56e
  generation: 3
  resourceVersion: "8100"
  labels:
    crossplane.io/composite: billing
spec:
  region: eu-west-1
  cidr: 10.8.0.0/16
  zones:
    - a
    - b
  storageGB: 20
  passwordSecretName: billing-password
  queues:
    - invoices
    - receipts
  crossplane:
    compositionRef:
      name: environment
    compositionUpdatePolicy: Automatic
