apiVersion: ec2.aws.upbound.io/v1beta1
kind: VPC
metadata:
  name: production-t5w9n
  uid: 7762a5fa-367d-41ca-af2d-24c637b8a538
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: vpc
    crossplane.io/external-name: vpc-0f3a9c1d7e5b24680
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "4100"
    feedback.fn.crossplane.io/digest: edfe9bb9353854ee44136fa3
spec:
  forProvider:
    region: eu-west-1
    cidrBlock: 10.0.0.0/16
    enableDnsHostnames: true
status:
  atProvider:
    arn: arn:aws:ec2:eu-west-1:123456789012:vpc/vpc-0f3a9c1d7e5b24680
    cidrBlock: 10.0.0.0/16
    enableDnsHostnames: true
    id: vpc-0f3a9c1d7e5b24680
    instanceTenancy: default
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
