# What the cases of mistakes.test.ts are checked against.
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xdatabases.example.org}
spec:
  group: example.org
  names: {kind: XDatabase, plural: xdatabases}
  claimNames: {kind: Database, plural: databases}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            spec:
              type: object
              properties:
                region: &text {type: string}
                port: &integer {type: integer}
                public: {type: boolean}
                zones: {type: array, items: *text}
                tags: &tags {type: object, additionalProperties: *text}
                users: {type: array, items: &user {type: object, properties: {name: *text, role: *text}}}
                teams: {type: object, additionalProperties: *user}
                extra: &open {type: object, x-kubernetes-preserve-unknown-fields: true}
            status:
              type: object
              properties:
                claimGeneration: *integer
                feedback: *open
                id: *text
                tier: {type: string, enum: [Gold, Silver]}
---
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: apps.example.org}
spec:
  group: example.org
  names: {kind: App, plural: apps}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            spec: {type: object, properties: {image: {type: string}, zones: {type: array}}}
            status: {type: object, properties: {feedback: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: instances.cloud.example.org}
spec:
  group: cloud.example.org
  scope: Cluster
  names: {kind: Instance, plural: instances}
  versions:
    - {name: v1alpha1, served: false}
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            metadata: {type: object}
            spec:
              type: object
              required: [forProvider, deletionPolicy]
              x-kubernetes-validations:
                - rule: self.deletionPolicy == "Delete" || has(self.forProvider.version)
                  message: version is a required parameter
                - rule: "!has(self.forProvider.storage) || self.forProvider.region.startsWith('a')"
              properties:
                deletionPolicy: {type: string, enum: [Delete, Orphan], default: Delete}
                forProvider:
                  type: object
                  required: [region]
                  properties:
                    region: &text {type: string}
                    version: *text
                    port: {type: integer, maximum: 65535}
                    storage: {type: number}
                    target: {x-kubernetes-int-or-string: true}
                    tags: {type: object, additionalProperties: *text}
                    zones: {type: array, items: *text}
                    owner: {type: object, properties: {name: *text}}
                    values: {type: object, x-kubernetes-preserve-unknown-fields: true}
            status:
              type: object
              properties:
                conditions: {type: array, items: {type: object, properties: {type: *text, status: *text}}}
                atProvider:
                  type: object
                  properties:
                    address: *text
                    state: *text
                    port: {type: integer}
                    network: {type: array, items: {type: object, properties: {vpcId: *text}}}
                    limits: {type: object, properties: {cpu: *text}}
