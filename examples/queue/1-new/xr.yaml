# A team asks for a queue with no delay.
apiVersion: platform.example.org/v1alpha1
kind: XQueue
metadata:
  name: orders
  uid: 6c1f0a52-3d7e-4b19-9a40-5e2b8c7d1f03
  generation: 1
  resourceVersion: "8100"
spec:
  delaySeconds: 0
