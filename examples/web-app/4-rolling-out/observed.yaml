apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  namespace: shop
  uid: 4e2bcf9a-3cc1-4370-a648-6dfff58778e2
  generation: 2
  annotations:
    crossplane.io/composition-resource-name: deployment
    feedback.fn.crossplane.io/composite-generation: "4"
    feedback.fn.crossplane.io/composite-resource-version: "2300"
    feedback.fn.crossplane.io/digest: 7300731d847e9abc9d68ab3a
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: storefront
  template:
    metadata:
      labels:
        app.kubernetes.io/name: storefront
    spec:
      containers:
        - image: registry.example.org/shop/storefront:1.5.0
          name: app
status:
  observedGeneration: 2
  replicas: 3
  updatedReplicas: 1
  readyReplicas: 2
  availableReplicas: 2
  unavailableReplicas: 1
  conditions:
    - type: Available
      status: "True"
      reason: MinimumReplicasAvailable
      lastTransitionTime: "2026-01-05T10:01:00Z"
    - type: Progressing
      status: "True"
      reason: ReplicaSetUpdated
      message: ReplicaSet "storefront-85f6c8d9b4" is progressing.
      lastTransitionTime: "2026-01-05T10:01:00Z"
---
apiVersion: v1
kind: Service
metadata:
  name: storefront
  namespace: shop
  uid: 0052009e-f2bb-4ce1-ad04-e72781b0d132
  annotations:
    crossplane.io/composition-resource-name: service
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "2100"
    feedback.fn.crossplane.io/digest: 21a6251ec8c47c989d68ab3a
spec:
  type: ClusterIP
  clusterIP: 10.96.41.17
  ports:
    - port: 80
      targetPort: 8080
  selector:
    app.kubernetes.io/name: storefront
