apiVersion: rds.aws.upbound.io/v1beta3
kind: Instance
metadata:
  name: billing-q3n7v
  uid: 0e4a18e2-d8cb-4829-ad4e-8836f7851b02
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: db
    crossplane.io/external-name: db-T2LC6YV4PAGD7WSE
    feedback.fn.crossplane.io/claim-generation: "4"
    feedback.fn.crossplane.io/claim-resource-version: "5100"
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "5103"
    feedback.fn.crossplane.io/digest: 31d8c6eeac4148b744136fa3
spec:
  forProvider:
    region: eu-west-1
    allocatedStorage: 20
    autoGeneratePassword: true
    dbName: billing
    engine: postgres
    instanceClass: db.t4g.small
    passwordSecretRef:
      key: password
      name: billing-q3n7v-password
      namespace: crossplane-system
    username: app
  writeConnectionSecretToRef:
    name: billing-q3n7v-rds
    namespace: crossplane-system
status:
  atProvider:
    address: billing-q3n7v.c9akciq32.eu-west-1.rds.amazonaws.com
    allocatedStorage: 20
    dbName: billing
    engine: postgres
    instanceClass: db.t4g.small
    port: 5432
    status: available
    username: app
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:01:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:01:00Z"
