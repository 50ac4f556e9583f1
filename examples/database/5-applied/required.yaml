apiVersion: platform.example.org/v1alpha1
kind: Database
metadata:
  name: orders
  namespace: shop
  uid: fd741307-5f08-4d04-af7b-f6e3698761a2
  generation: 5
  resourceVersion: "1500"
spec:
  size: large
  storageGB: 100
  compositionRef:
    name: database
  compositionUpdatePolicy: Automatic
  resourceRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XDatabase
    name: orders-x7k2p
