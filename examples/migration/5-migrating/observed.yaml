apiVersion: batch/v1
kind: Job
metadata:
  name: orders-migrate-bf0a9154
  namespace: shop
  uid: d84fca72-74ce-47e3-a4bc-53466b377f27
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: migrate-bf0a9154
    feedback.fn.crossplane.io/composite-generation: "2"
    feedback.fn.crossplane.io/composite-resource-version: "4400"
    feedback.fn.crossplane.io/digest: 5c8b48a46d5c9269a7282de5
spec:
  backoffLimit: 2
  template:
    spec:
      containers:
        - args:
            - migrate
          envFrom:
            - secretRef:
                name: orders-database
          image: registry.example.org/shop/orders:2.1.0
          name: migrate
      restartPolicy: Never
status:
  active: 1
  ready: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
  namespace: shop
  uid: 12c500ed-0b78-4910-9fb4-6af0f246be87
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: app
    feedback.fn.crossplane.io/composite-generation: "1"
    feedback.fn.crossplane.io/composite-resource-version: "4100"
    feedback.fn.crossplane.io/digest: 81923cf4959a8d147295b599
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: orders
  template:
    metadata:
      labels:
        app.kubernetes.io/name: orders
    spec:
      containers:
        - envFrom:
            - secretRef:
                name: orders-database
          image: registry.example.org/shop/orders:2.0.0
          name: app
status:
  observedGeneration: 1
  replicas: 2
  updatedReplicas: 2
  readyReplicas: 2
  availableReplicas: 2
  conditions:
    - type: Available
      status: "True"
      reason: MinimumReplicasAvailable
      lastTransitionTime: "2026-01-05T10:01:00Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      lastTransitionTime: "2026-01-05T10:01:00Z"
