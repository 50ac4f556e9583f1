# The new pods are running.
apiVersion: platform.example.org/v1alpha1
kind: Backend
metadata:
  name: orders
  namespace: shop
  uid: 2e427c26-8ac1-468b-9add-94b65e2d6c14
  generation: 2
  resourceVersion: "4700"
spec:
  image: registry.example.org/shop/orders:2.1.0
  replicas: 2
  databaseSecret: orders-database
status:
  feedback:
    memory:
      sent:
        app: bc7c5ad39c1b73f17295b599
    phase: Progressing
    reason: AwaitingApply
    message: waiting for app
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
    summary: 1/2 applied, 2/2 healthy
    resources:
      - name: app
        ref:
          apiVersion: apps/v1
          kind: Deployment
          name: orders
          namespace: shop
        phase: Progressing
        healthy: "True"
        reason: AwaitingApply
        message: the change has not been written yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - spec.template.spec.containers
          since: "2024-01-01T00:00:00Z"
      - name: migrate-bf0a9154
        ref:
          apiVersion: batch/v1
          kind: Job
          name: orders-migrate-bf0a9154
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
