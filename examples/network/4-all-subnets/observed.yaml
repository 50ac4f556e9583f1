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
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata:
  name: production-b2hxc
  uid: 98854012-4bd8-4f25-acee-98492afc098a
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: subnet-eu-west-1a
    crossplane.io/external-name: subnet-0c81d5e2a7f3b9046
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "4100"
    feedback.fn.crossplane.io/digest: c4fa99b3c7d7462944136fa3
spec:
  forProvider:
    region: eu-west-1
    availabilityZone: eu-west-1a
    cidrBlock: 10.0.0.0/24
    vpcId: vpc-0f3a9c1d7e5b24680
status:
  atProvider:
    availabilityZone: eu-west-1a
    cidrBlock: 10.0.0.0/24
    id: subnet-0c81d5e2a7f3b9046
    vpcId: vpc-0f3a9c1d7e5b24680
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
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata:
  name: production-k8r4z
  uid: 7782da89-fe60-4a21-a743-5fa6d3ce25f7
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: subnet-eu-west-1b
    crossplane.io/external-name: subnet-02e7b4a9c6d1f8537
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "4100"
    feedback.fn.crossplane.io/digest: 9b30cd749460350d44136fa3
spec:
  forProvider:
    region: eu-west-1
    availabilityZone: eu-west-1b
    cidrBlock: 10.0.1.0/24
    vpcId: vpc-0f3a9c1d7e5b24680
status:
  atProvider:
    availabilityZone: eu-west-1b
    cidrBlock: 10.0.1.0/24
    id: subnet-02e7b4a9c6d1f8537
    vpcId: vpc-0f3a9c1d7e5b24680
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
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata:
  name: production-p6vjd
  uid: e7bbda4c-a9bd-4518-afce-96a07d02c62e
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: subnet-eu-west-1c
    crossplane.io/external-name: subnet-09a3f6c0e8b2d4715
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "4100"
    feedback.fn.crossplane.io/digest: 0b36e563dc18f32444136fa3
spec:
  forProvider:
    region: eu-west-1
    availabilityZone: eu-west-1c
    cidrBlock: 10.0.2.0/24
    vpcId: vpc-0f3a9c1d7e5b24680
status:
  atProvider:
    availabilityZone: eu-west-1c
    cidrBlock: 10.0.2.0/24
    id: subnet-09a3f6c0e8b2d4715
    vpcId: vpc-0f3a9c1d7e5b24680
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
