apiVersion: sqs.aws.m.upbound.io/v1beta1
kind: Queue
metadata:
  name: billing-cae92
  namespace: shop
  uid: 30891d12-fdd8-42d8-a84a-a3aa70cb3b1a
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: queue-invoices
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: 6eec81d10ff785f044136fa3
spec:
  forProvider:
    name: shop-billing-invoices
    region: eu-west-1
status:
  atProvider:
    url: https://sqs.eu-west-1.amazonaws.com/123456789012/shop-billing-invoices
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
---
apiVersion: sqs.aws.m.upbound.io/v1beta1
kind: Queue
metadata:
  name: billing-33af3
  namespace: shop
  uid: 90d6caed-dc43-40e0-a68f-f95c2cd95dc3
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: queue-receipts
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: df278b62834e80de44136fa3
spec:
  forProvider:
    name: shop-billing-receipts
    region: eu-west-1
status:
  atProvider:
    url: https://sqs.eu-west-1.amazonaws.com/123456789012/shop-billing-receipts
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
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: VPC
metadata:
  name: billing-a8c51
  namespace: shop
  uid: 38faba71-b3a6-4fc9-a5f9-3fe6a17abe77
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: vpc
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: 378dc5050f2df95544136fa3
spec:
  forProvider:
    cidrBlock: 10.8.0.0/16
    region: eu-west-1
status:
  atProvider:
    id: vpc-038faba71b3a6cfc9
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
