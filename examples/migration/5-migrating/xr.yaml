# The new migration is running, and the Deployment keeps the old image.
apiVersion: platform.example.org/v1alpha1
kind: Backend
metadata:
  name: orders
  namespace: shop
  uid: 2e427c26-8ac1-468b-9add-94b65e2d6c14
  generation: 2
  resourceVersion: "4500"
spec:
  image: registry.example.org/shop/orders:2.1.0
  replicas: 2
  databaseSecret: orders-database
status:
  feedback:
    phase: Progressing
    reason: AwaitingTurn
    message: "app: it is ordered after migrate-bf0a9154; waiting for migrate-bf0a9154; migrate-c8a5d89f: it is no longer wanted, and still exists, being deleted"
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 2
      compositeResourceVersion: "4400"
      uid: 2e427c26-8ac1-468b-9add-94b65e2d6c14
      intentDigest: 1fc56e92c623846b
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 1
      compositeResourceVersion: "4100"
      evidence: Written
      intentDigest: 703d1b80dd6de5f5
      observedTime: "2024-01-01T00:00:00Z"
      uid: 2e427c26-8ac1-468b-9add-94b65e2d6c14
    summary: 0/3 applied, 2/3 healthy
    resources:
      - name: app
        ref:
          apiVersion: apps/v1
          kind: Deployment
          name: orders
          namespace: shop
        phase: Progressing
        healthy: "True"
        reason: AwaitingTurn
        message: it is ordered after migrate-bf0a9154
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: migrate-bf0a9154
        ref:
          apiVersion: batch/v1
          kind: Job
          name: orders-migrate-bf0a9154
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
        phase: Progressing
        healthy: "True"
        reason: Removing
        message: it is no longer wanted, and still exists, being deleted
        lastTransitionTime: "2024-01-01T00:00:00Z"
