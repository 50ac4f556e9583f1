apiVersion: batch/v1
kind: Job
metadata:
  name: orders-migrate-c8a5d89f
  namespace: shop
  uid: 3f5ddfcc-5c21-41be-8fd9-2132bc67a312
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: migrate-c8a5d89f
    feedback.fn.crossplane.io/composite-generation: "1"
    feedback.fn.crossplane.io/composite-resource-version: "4100"
    feedback.fn.crossplane.io/digest: e0479672cee765877da9d7e8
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
          image: registry.example.org/shop/orders:2.0.0
          name: migrate
      restartPolicy: Never
status:
  succeeded: 1
  conditions:
    - type: Complete
      status: "True"
      reason: CompletionsReached
      lastTransitionTime: "2026-01-05T10:01:00Z"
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
