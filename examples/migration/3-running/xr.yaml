# The pods are running.
apiVersion: platform.example.org/v1alpha1
kind: Backend
metadata:
  name: orders
  namespace: shop
  uid: 2e427c26-8ac1-468b-9add-94b65e2d6c14
  generation: 1
  resourceVersion: "4300"
spec:
  image: registry.example.org/shop/orders:2.0.0
  replicas: 2
  databaseSecret: orders-database
status:
  feedback:
    phase: Progressing
    reason: AwaitingApply
    message: waiting for app
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 1
      compositeResourceVersion: "4100"
      uid: 2e427c26-8ac1-468b-9add-94b65e2d6c14
      intentDigest: 703d1b80dd6de5f5
    summary: 1/2 applied, 1/2 healthy
    resources:
      - name: app
        ref:
          apiVersion: apps/v1
          kind: Deployment
          name: orders
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: migrate-c8a5d89f
        ref:
          apiVersion: batch/v1
          kind: Job
          name: orders-migrate-c8a5d89f
          namespace: shop
        phase: Applied
        evidence: Written
        healthy: "True"
        reason: Written
        message: the API server holds it
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
          took: 0
