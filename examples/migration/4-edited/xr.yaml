# The team edits the image: 2.0.0 becomes 2.1.0.
apiVersion: platform.example.org/v1alpha1
kind: Backend
metadata:
  name: orders
  namespace: shop
  uid: 2e427c26-8ac1-468b-9add-94b65e2d6c14
  generation: 2
  resourceVersion: "4400"
spec:
  image: registry.example.org/shop/orders:2.1.0
  replicas: 2
  databaseSecret: orders-database
status:
  feedback:
    phase: Applied
    reason: Applied
    message: the last edit that reached the XR is applied
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 1
      compositeResourceVersion: "4100"
      uid: 2e427c26-8ac1-468b-9add-94b65e2d6c14
      intentDigest: 703d1b80dd6de5f5
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      evidence: Written
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 1
      compositeResourceVersion: "4100"
      uid: 2e427c26-8ac1-468b-9add-94b65e2d6c14
      intentDigest: 703d1b80dd6de5f5
    summary: 2/2 applied, 2/2 healthy
    resources:
      - name: app
        ref:
          apiVersion: apps/v1
          kind: Deployment
          name: orders
          namespace: shop
        phase: Applied
        evidence: Confirmed
        healthy: "True"
        reason: Confirmed
        message: it is in effect
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
          took: 0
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
