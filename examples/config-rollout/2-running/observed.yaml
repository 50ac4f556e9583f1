apiVersion: v1
kind: ConfigMap
metadata:
  name: mailer
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: config
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "3100"
    feedback.fn.crossplane.io/digest: 1fc88082fa4bcbc5917e09b8
data:
  LOG_LEVEL: info
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: mailer
  namespace: shop
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: deployment
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "3100"
    feedback.fn.crossplane.io/digest: 8e1d30a6f284dedf917e09b8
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
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: mailer
  template:
    metadata:
      annotations:
        checksum/config: 80053ef90eddbd9761c42dce96c6e487
      labels:
        app.kubernetes.io/name: mailer
    spec:
      containers:
        - envFrom:
            - configMapRef:
                name: mailer
          image: registry.example.org/shop/mailer:2.1.0
          name: worker
