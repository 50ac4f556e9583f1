apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: cluster-upgrade
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: KubernetesCluster
  mode: Pipeline
  pipeline:
    - step: feedback
      functionRef:
        name: function-feedback
      input:
        apiVersion: feedback.fn.crossplane.io/v1beta1
        kind: Input
        order:
          # Nodes must not be newer than their control plane.
          - match: {kind: NodeGroup}
            after: [cluster]
        applied:
          # An upgrade can take longer than the default deadline.
          - deadline: 2h
        resources:
          - name: cluster
            template:
              apiVersion: eks.aws.m.upbound.io/v1beta1
              kind: Cluster
              spec:
                forProvider:
                  region: ${xr.spec.region}
                  version: ${xr.spec.version}
                  roleArn: ${xr.spec.clusterRoleArn}
                  vpcConfig:
                    subnetIds: ${xr.spec.subnetIds}
          - name: nodes-${item.name}
            forEach: ${xr.spec.nodeGroups}
            template:
              apiVersion: eks.aws.m.upbound.io/v1beta1
              kind: NodeGroup
              spec:
                forProvider:
                  region: ${xr.spec.region}
                  version: ${xr.spec.version}
                  clusterNameSelector:
                    matchControllerRef: true
                  nodeRoleArn: ${xr.spec.nodeRoleArn}
                  subnetIds: ${xr.spec.subnetIds}
                  scalingConfig:
                    minSize: ${item.size}
                    desiredSize: ${item.size}
                    maxSize: ${item.size}
