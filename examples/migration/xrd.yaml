apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: backends.platform.example.org
spec:
  scope: Namespaced
  group: platform.example.org
  names:
    kind: Backend
    plural: backends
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
              required: [image, replicas, databaseSecret]
              properties:
                image:
                  type: string
                replicas:
                  type: integer
                databaseSecret:
                  type: string
                  # It is in the Job, which cannot be edited, and only a new image makes a new Job.
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: databaseSecret cannot be changed
            status:
              type: object
              properties:
                feedback:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
