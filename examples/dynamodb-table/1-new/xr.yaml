# The first pass: nothing has been observed yet.
apiVersion: platform.example.org/v1alpha1
kind: XTable
metadata:
  name: sessions
  uid: 2dfe7def-ee9f-442c-a05b-6d159834d5ca
  generation: 3
  resourceVersion: "3100"
  labels:
    crossplane.io/composite: sessions
spec:
  region: eu-west-1
  hashKey: sessionId
  compositionRef:
    name: dynamodb-table
  compositionUpdatePolicy: Automatic
