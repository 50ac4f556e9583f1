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
---
apiVersion: v1
kind: Secret
metadata:
  name: billing-connection
  namespace: shop
  uid: 107fa2d6-c185-486a-a4ad-8551a2f454de
  annotations:
    crossplane.io/composition-resource-name: connection-secret
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "6100"
    feedback.fn.crossplane.io/digest: d20ba5c7797c480695f8ab34
data:
  host: YmlsbGluZy1oOWYycy5jOWFrY2lxMzIuZXUtd2VzdC0xLnJkcy5hbWF6b25hd3MuY29t
  uri: cG9zdGdyZXM6Ly9hcHA6cjB0JTQwdGVkJTJGcCU0MHNzQGJpbGxpbmctaDlmMnMuYzlha2NpcTMyLmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbTo1NDMyL2JpbGxpbmc=
