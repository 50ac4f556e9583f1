apiVersion: eks.aws.m.upbound.io/v1beta1
kind: Cluster
metadata:
  name: prod-c7w2m
  namespace: shop
  uid: 5be14e11-2cac-4d39-8271-e26e033a4a22
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: cluster
    feedback.fn.crossplane.io/composite-generation: "1"
    feedback.fn.crossplane.io/composite-resource-version: "4100"
    feedback.fn.crossplane.io/digest: f6102d6428ba461a44136fa3
spec:
  forProvider:
    region: eu-west-1
    roleArn: arn:aws:iam::123456789012:role/eks-cluster
    version: "1.33"
    vpcConfig:
      subnetIds:
        - subnet-0a1b2c3d
        - subnet-4e5f6a7b
status:
  atProvider:
    version: "1.33"
    status: ACTIVE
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
apiVersion: eks.aws.m.upbound.io/v1beta1
kind: NodeGroup
metadata:
  name: prod-n4t8b
  namespace: shop
  uid: 05716956-c344-4875-aa2e-d0cac76bf17d
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: nodes-system
    feedback.fn.crossplane.io/composite-generation: "1"
    feedback.fn.crossplane.io/composite-resource-version: "4100"
    feedback.fn.crossplane.io/digest: c1fb4bdaddaa5d5d44136fa3
spec:
  forProvider:
    clusterNameSelector:
      matchControllerRef: true
    nodeRoleArn: arn:aws:iam::123456789012:role/eks-nodes
    region: eu-west-1
    scalingConfig:
      desiredSize: 2
      maxSize: 2
      minSize: 2
    subnetIds:
      - subnet-0a1b2c3d
      - subnet-4e5f6a7b
    version: "1.33"
status:
  atProvider:
    version: "1.33"
    status: ACTIVE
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
apiVersion: eks.aws.m.upbound.io/v1beta1
kind: NodeGroup
metadata:
  name: prod-r9j5x
  namespace: shop
  uid: e762ec5c-637b-4bf1-a0ae-907c38846f95
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: nodes-work
    feedback.fn.crossplane.io/composite-generation: "1"
    feedback.fn.crossplane.io/composite-resource-version: "4100"
    feedback.fn.crossplane.io/digest: efeb2075f27315be44136fa3
spec:
  forProvider:
    clusterNameSelector:
      matchControllerRef: true
    nodeRoleArn: arn:aws:iam::123456789012:role/eks-nodes
    region: eu-west-1
    scalingConfig:
      desiredSize: 5
      maxSize: 5
      minSize: 5
    subnetIds:
      - subnet-0a1b2c3d
      - subnet-4e5f6a7b
    version: "1.33"
status:
  atProvider:
    version: "1.33"
    status: ACTIVE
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
