apiVersion: v1
kind: ConfigMap
metadata:
  name: mailer
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: config
    feedback.fn.crossplane.io/composite-generation: "4"
    feedback.fn.crossplane.io/composite-resource-version: "3300"
    feedback.fn.crossplane.io/digest: 45b0d4af9579c140917e09b8
    feedback.fn.crossplane.io/changes: '{"+*":1}'
data:
  LOG_LEVEL: debug
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: mailer
  namespace: shop
  generation: 2
  annotations:
    crossplane.io/composition-resource-name: deployment
    feedback.fn.crossplane.io/composite-generation: "4"
    feedback.fn.crossplane.io/composite-resource-version: "3300"
    feedback.fn.crossplane.io/digest: c707fb7c4cacc2f3a6bf129c
    feedback.fn.crossplane.io/witness: '{"earlier":{"is":"Idle"},"edit":"948cc5d9","needs":[{"at":"spec.template","is":"Move","outlook":"Doubtful","path":"template","was":"3624b56e"}],"since":"2024-01-01T00:00:00Z"}'
    feedback.fn.crossplane.io/reads: '{"template":1}'
status:
  observedGeneration: 2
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
        checksum/config: a2e1505c5aefdc8beb4dfe026e17ef53
      labels:
        app.kubernetes.io/name: mailer
    spec:
      containers:
        - envFrom:
            - configMapRef:
                name: mailer
          image: registry.example.org/shop/mailer:2.1.0
          name: worker
