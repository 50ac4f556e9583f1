apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xtables.platform.example.org
spec:
  group: platform.example.org
  names:
    kind: XTable
    plural: xtables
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
              required:
                - region
                - hashKey
              properties:
                region:
                  type: string
                hashKey:
                  type: string
            status:
              type: object
              properties:
                arn:
                  type: string
                feedback:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
