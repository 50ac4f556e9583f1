apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  name: billing-h9f2s
  namespace: shop
  uid: e06b0f7c-217c-424b-a044-a4a05ba39800
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: db
    crossplane.io/external-name: db-R8MB4XK6JDUF3NQA
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "6100"
    feedback.fn.crossplane.io/digest: 153fd603a8d0f24044136fa3
spec:
  forProvider:
    region: eu-west-1
    allocatedStorage: 20
    dbName: billing
    engine: postgres
    instanceClass: db.t4g.small
    passwordSecretRef:
      key: password
      name: billing-password
    username: app
status:
  atProvider:
    address: billing-h9f2s.c9akciq32.eu-west-1.rds.amazonaws.com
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
