apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xqueues.platform.example.org
spec:
  group: platform.example.org
  names:
    kind: XQueue
    plural: xqueues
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
              required: [delaySeconds]
              properties:
                delaySeconds:
                  type: integer
            status:
              type: object
              properties:
                feedback:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
