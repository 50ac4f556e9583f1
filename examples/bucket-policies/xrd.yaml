apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xbucketaccesses.platform.example.org
spec:
  group: platform.example.org
  names:
    kind: XBucketAccess
    plural: xbucketaccesses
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
                - team
                - readerRoleArn
              properties:
                team:
                  type: string
                readerRoleArn:
                  type: string
            status:
              type: object
              properties:
                buckets:
                  type: array
                  items:
                    type: string
                feedback:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
