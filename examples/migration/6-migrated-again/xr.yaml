# The new migration has completed, so the Deployment gets the new image.
apiVersion: platform.example.org/v1alpha1
kind: Backend
metadata:
  name: orders
  namespace: shop
  uid: 2e427c26-8ac1-468b-9add-94b65e2d6c14
  generation: 2
  resourceVersion: "4600"
spec:
  image: registry.example.org/shop/orders:2.1.0
  replicas: 2
  databaseSecret: orders-database
status:
  feedback:
    phase: Progressing
    reason: AwaitingTurn
    message: "app: it is ordered after migrate-bf0a9154; migrate-bf0a9154: it has not run to completion yet"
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
    summary: 0/2 applied, 1/2 healthy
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
          namespace: shop
        phase: Progressing
        evidence: Written
        healthy: Unknown
        reason: Running
        message: it has not run to completion yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
