apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xpostgreses.platform.example.org
spec:
  group: platform.example.org
  names:
    kind: XPostgres
    plural: xpostgreses
  claimNames:
    kind: Postgres
    plural: postgreses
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
                - storageGB
              properties:
                storageGB:
                  type: integer
            status:
              type: object
              properties:
                claimGeneration:
                  type: integer
                feedback:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
