apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  name: orders-k2v9x
  uid: 91be4d07-62ac-4f35-8c1e-0b7a3d95e6c4
  generation: 2
  annotations:
    crossplane.io/composition-resource-name: queue
    feedback.fn.crossplane.io/composite-generation: "2"
    feedback.fn.crossplane.io/composite-resource-version: "8300"
    feedback.fn.crossplane.io/digest: 88d431f0acf04b0044136fa3
    feedback.fn.crossplane.io/witness: '{"earlier":{"is":"Idle"},"edit":"3fac4e77","needs":[{"is":"Value","outlook":"Sure","path":"delaySeconds","was":"b80f35da"}],"since":"2024-01-01T00:00:00Z"}'
spec:
  forProvider:
    region: eu-west-1
    delaySeconds: 30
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
      observedGeneration: 2
      lastTransitionTime: "2026-01-05T10:01:00Z"
