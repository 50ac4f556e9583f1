# A team asks for a worker that takes its log level from a ConfigMap.
apiVersion: platform.example.org/v1alpha1
kind: Worker
metadata:
  name: mailer
  namespace: shop
  uid: 7c1d52e0-93ab-4f68-b2d4-5e0a6f81c937
  generation: 3
  resourceVersion: "3100"
  labels:
    crossplane.io/composite: mailer
spec:
  logLevel: info
  crossplane:
    compositionRef:
      name: config-rollout
    compositionUpdatePolicy: Automatic
