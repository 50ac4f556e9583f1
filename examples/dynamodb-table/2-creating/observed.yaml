apiVersion: dynamodb.aws.upbound.io/v1beta2
kind: Table
metadata:
  name: sessions-m4d8q
  uid: a2093b39-4865-488b-a0f6-22ca124c0e8c
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: table
    crossplane.io/external-name: sessions-m4d8q
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "3100"
    feedback.fn.crossplane.io/digest: af76cfcd25317bd144136fa3
spec:
  forProvider:
    region: eu-west-1
    attribute:
      - name: sessionId
        type: S
    billingMode: PAY_PER_REQUEST
    hashKey: sessionId
status:
  atProvider: {}
  conditions:
    - type: Ready
      status: "False"
      reason: Creating
      lastTransitionTime: "2026-01-05T10:01:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:01:00Z"
