apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  name: orders-k2v9x
  uid: 91be4d07-62ac-4f35-8c1e-0b7a3d95e6c4
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: queue
    feedback.fn.crossplane.io/composite-generation: "1"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: 9c04f044c1fe6a2a44136fa3
spec:
  forProvider:
    region: eu-west-1
    delaySeconds: 0
status:
  atProvider:
    delaySeconds: 0
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:01:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:01:00Z"
