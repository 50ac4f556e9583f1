# A team asks for a cluster. Only the control plane is created.
apiVersion: platform.example.org/v1alpha1
kind: KubernetesCluster
metadata:
  name: prod
  namespace: shop
  uid: 5ad1da01-8a2a-4e55-8f2a-691656b6b6bd
  generation: 1
  resourceVersion: "4100"
spec:
  region: eu-west-1
  version: "1.33"
  clusterRoleArn: arn:aws:iam::123456789012:role/eks-cluster
  nodeRoleArn: arn:aws:iam::123456789012:role/eks-nodes
  subnetIds: [subnet-0a1b2c3d, subnet-4e5f6a7b]
  nodeGroups:
    - {name: system, size: 2}
    - {name: work, size: 5}
