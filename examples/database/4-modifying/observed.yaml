apiVersion: rds.aws.upbound.io/v1beta3
kind: Instance
metadata:
  name: orders-x7k2p
  uid: 6ba14c63-d385-405a-ac8c-22b1d71ccf9f
  generation: 2
  annotations:
    crossplane.io/composition-resource-name: instance
    crossplane.io/external-name: db-K5QW3ZJ7HMXN2RTB
    feedback.fn.crossplane.io/claim-generation: "5"
    feedback.fn.crossplane.io/claim-resource-version: "1300"
    feedback.fn.crossplane.io/composite-generation: "4"
    feedback.fn.crossplane.io/composite-resource-version: "1303"
    feedback.fn.crossplane.io/digest: da5528218988f885432b131c
    feedback.fn.crossplane.io/witness: '{"earlier":{"is":"Idle"},"edit":"1c38da05","needs":[{"is":"Value","outlook":"Sure","path":"instanceClass","was":"8dd13ac8"}],"since":"2024-01-01T00:00:00Z"}'
spec:
  forProvider:
    region: eu-west-1
    allocatedStorage: 100
    applyImmediately: true
    dbSubnetGroupName: orders-x7k2p
    engine: postgres
    engineVersion: "16"
    instanceClass: db.m7g.large
    manageMasterUserPassword: true
    username: app
status:
  atProvider:
    address: orders-x7k2p.c9akciq32.eu-west-1.rds.amazonaws.com
    allocatedStorage: 100
    arn: arn:aws:rds:eu-west-1:123456789012:db:orders-x7k2p
    dbSubnetGroupName: orders-x7k2p
    engine: postgres
    engineVersion: "16.3"
    instanceClass: db.t4g.small
    port: 5432
    status: modifying
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:01:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 2
      lastTransitionTime: "2026-01-05T10:01:00Z"
---
apiVersion: rds.aws.upbound.io/v1beta1
kind: SubnetGroup
metadata:
  name: orders-x7k2p
  uid: 193b258a-6271-470e-a312-8c659ffd4eb9
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: subnet-group
    crossplane.io/external-name: orders-x7k2p
    feedback.fn.crossplane.io/claim-generation: "4"
    feedback.fn.crossplane.io/claim-resource-version: "1100"
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "1103"
    feedback.fn.crossplane.io/digest: abfd5ed8bbbb9f04432b131c
spec:
  forProvider:
    region: eu-west-1
    description: Subnets of orders-x7k2p
    subnetIds:
      - subnet-0a1b2c3d
      - subnet-0e4f5a6b
status:
  atProvider:
    arn: arn:aws:rds:eu-west-1:123456789012:subgrp:orders-x7k2p
    description: Subnets of orders-x7k2p
    id: orders-x7k2p
    subnetIds:
      - subnet-0a1b2c3d
      - subnet-0e4f5a6b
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
