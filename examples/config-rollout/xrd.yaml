apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: workers.platform.example.org
spec:
  scope: Namespaced
  group: platform.example.org
  names:
    kind: Worker
    plural: workers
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
                - logLevel
              properties:
                logLevel:
                  type: string
            status:
              type: object
              properties:
                feedback:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
