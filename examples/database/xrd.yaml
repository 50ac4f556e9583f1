apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xdatabases.platform.example.org
spec:
  group: platform.example.org
  names:
    kind: XDatabase
    plural: xdatabases
  claimNames:
    kind: Database
    plural: databases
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
                - size
                - storageGB
              properties:
                size:
                  type: string
                  enum:
                    - small
                    - large
                storageGB:
                  type: integer
            status:
              type: object
              properties:
                address:
                  type: string
                claimGeneration:
                  type: integer
                feedback:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
