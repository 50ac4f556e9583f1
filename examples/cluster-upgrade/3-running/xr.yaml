# The node groups are ready.
apiVersion: platform.example.org/v1alpha1
kind: KubernetesCluster
metadata:
  name: prod
  namespace: shop
  uid: 5ad1da01-8a2a-4e55-8f2a-691656b6b6bd
  generation: 1
  resourceVersion: "4300"
spec:
  region: eu-west-1
  version: "1.33"
  clusterRoleArn: arn:aws:iam::123456789012:role/eks-cluster
  nodeRoleArn: arn:aws:iam::123456789012:role/eks-nodes
  subnetIds: [subnet-0a1b2c3d, subnet-4e5f6a7b]
  nodeGroups:
    - {name: system, size: 2}
    - {name: work, size: 5}
status:
  feedback:
    phase: Progressing
    reason: AwaitingApply
    message: waiting for nodes-system and nodes-work
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 1
      compositeResourceVersion: "4100"
      uid: 5ad1da01-8a2a-4e55-8f2a-691656b6b6bd
      intentDigest: 30be21dd48d36c0d
    summary: 1/3 applied, 1/3 healthy
    resources:
      - name: cluster
        ref:
          apiVersion: eks.aws.m.upbound.io/v1beta1
          kind: Cluster
          name: prod-c7w2m
          namespace: shop
        phase: Applied
        evidence: Acknowledged
        healthy: "True"
        reason: Acknowledged
        message: its controller says that it has acted on it
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
          took: 0
      - name: nodes-system
        ref:
          apiVersion: eks.aws.m.upbound.io/v1beta1
          kind: NodeGroup
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: nodes-work
        ref:
          apiVersion: eks.aws.m.upbound.io/v1beta1
          kind: NodeGroup
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
