apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  name: orders-k2v9x
  uid: 91be4d07-62ac-4f35-8c1e-0b7a3d95e6c4
  generation: 3
  annotations:
    crossplane.io/composition-resource-name: queue
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8600"
    feedback.fn.crossplane.io/digest: 063e596f38b2481844136fa3
    feedback.fn.crossplane.io/witness: '{"earlier":{"is":"Idle"},"edit":"7d659d49","needs":[{"is":"Value","outlook":"Sure","path":"delaySeconds","was":"ef164716"}],"since":"2024-01-01T00:00:00Z"}'
spec:
  forProvider:
    region: eu-west-1
    delaySeconds: 3600
status:
  atProvider:
    delaySeconds: 30
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:01:00Z"
    - type: Synced
      status: "False"
      reason: ReconcileError
      message: "async update failed: InvalidAttributeValue: DelaySeconds must be between 0 and 900"
      lastTransitionTime: "2026-01-05T10:26:00Z"
    - type: LastAsyncOperation
      status: "False"
      reason: AsyncUpdateFailure
      message: "async update failed: InvalidAttributeValue: DelaySeconds must be between 0 and 900"
      lastTransitionTime: "2026-01-05T10:26:00Z"
