# The node groups have the new version.
apiVersion: platform.example.org/v1alpha1
kind: KubernetesCluster
metadata:
  name: prod
  namespace: shop
  uid: 5ad1da01-8a2a-4e55-8f2a-691656b6b6bd
  generation: 2
  resourceVersion: "4700"
spec:
  region: eu-west-1
  version: "1.34"
  clusterRoleArn: arn:aws:iam::123456789012:role/eks-cluster
  nodeRoleArn: arn:aws:iam::123456789012:role/eks-nodes
  subnetIds: [subnet-0a1b2c3d, subnet-4e5f6a7b]
  nodeGroups:
    - {name: system, size: 2}
    - {name: work, size: 5}
status:
  feedback:
    memory:
      sent:
        nodes-system: 9221f033b00ff0ee44136fa3
        nodes-work: fcb58b7f28da139e44136fa3
      confirmed:
        cluster: a9050a96
    phase: Progressing
    reason: AwaitingApply
    message: waiting for nodes-system and nodes-work
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 2
      compositeResourceVersion: "4400"
      uid: 5ad1da01-8a2a-4e55-8f2a-691656b6b6bd
      intentDigest: 22442ad18984eb76
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 1
      compositeResourceVersion: "4100"
      evidence: Acknowledged
      intentDigest: 30be21dd48d36c0d
      observedTime: "2024-01-01T00:00:00Z"
      uid: 5ad1da01-8a2a-4e55-8f2a-691656b6b6bd
    summary: 1/3 applied, 3/3 healthy
    resources:
      - name: cluster
        ref:
          apiVersion: eks.aws.m.upbound.io/v1beta1
          kind: Cluster
          name: prod-c7w2m
          namespace: shop
        phase: Applied
        evidence: Confirmed
        healthy: "True"
        reason: Confirmed
        message: it is in effect
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - spec.forProvider.version
          since: "2024-01-01T00:00:00Z"
          took: 0
      - name: nodes-system
        ref:
          apiVersion: eks.aws.m.upbound.io/v1beta1
          kind: NodeGroup
          name: prod-n4t8b
          namespace: shop
        phase: Progressing
        healthy: "True"
        reason: AwaitingApply
        message: the change has not been written yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - spec.forProvider.version
          since: "2024-01-01T00:00:00Z"
      - name: nodes-work
        ref:
          apiVersion: eks.aws.m.upbound.io/v1beta1
          kind: NodeGroup
          name: prod-r9j5x
          namespace: shop
        phase: Progressing
        healthy: "True"
        reason: AwaitingApply
        message: the change has not been written yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - spec.forProvider.version
          since: "2024-01-01T00:00:00Z"
