apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: environments.platform.example.org
spec:
  scope: Namespaced
  group: platform.example.org
  names:
    kind: Environment
    plural: environments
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
              required: [region, cidr, zones, storageGB, passwordSecretName]
              properties:
                region:
                  type: string
                cidr:
                  type: string
                zones:
                  type: array
                  minItems: 2
                  items:
                    type: string
                    enum: [a, b, c, d]
                storageGB:
                  type: integer
                passwordSecretName:
                  type: string
                officeCidr:
                  type: string
                queues:
                  type: array
                  items:
                    type: string
            status:
              type: object
              properties:
                vpcId:
                  type: string
                publicSubnetIds:
                  type: array
                  items:
                    type: string
                queueUrls:
                  type: array
                  items:
                    type: string
                feedback:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
