apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: kubernetesclusters.platform.example.org
spec:
  scope: Namespaced
  group: platform.example.org
  names:
    kind: KubernetesCluster
    plural: kubernetesclusters
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [region, version, clusterRoleArn, nodeRoleArn, subnetIds, nodeGroups]
              properties:
                region:
                  type: string
                version:
                  type: string
                clusterRoleArn:
                  type: string
                nodeRoleArn:
                  type: string
                subnetIds:
                  type: array
                  items:
                    type: string
                nodeGroups:
                  type: array
                  items:
                    type: object
                    required: [name, size]
                    properties:
                      name:
                        type: string
                      size:
                        type: integer
            status:
              type: object
              properties:
                feedback:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
