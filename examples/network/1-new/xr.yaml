# The first pass: the subnets need the id of a VPC that does not exist yet.
apiVersion: platform.example.org/v1alpha1
kind: XNetwork
metadata:
  name: production
  uid: fa7b4026-323f-4be8-aa2b-8c0b087e5c19
  generation: 3
  resourceVersion: "4100"
  labels:
    crossplane.io/composite: production
spec:
  region: eu-west-1
  zones:
    - eu-west-1a
    - eu-west-1b
    - eu-west-1c
  compositionRef:
    name: network
  compositionUpdatePolicy: Automatic
