# Only new pods are left.
apiVersion: platform.example.org/v1alpha1
kind: WebApp
metadata:
  name: storefront
  namespace: shop
  uid: 4306b37e-5ffa-48f6-a483-3ce2b025223d
  generation: 4
  resourceVersion: "2500"
  labels:
    crossplane.io/composite: storefront
spec:
  image: registry.example.org/shop/storefront:1.5.0
  replicas: 2
  crossplane:
    compositionRef:
      name: web-app
    compositionUpdatePolicy: Automatic
status:
  availableReplicas: 2
  url: http://storefront.shop.svc
  feedback:
    awaiting: []
    phase: Progressing
    reason: RollingOut
    message: "deployment: the rollout has not replaced every replica yet"
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 4
      compositeResourceVersion: "2300"
      uid: 4306b37e-5ffa-48f6-a483-3ce2b025223d
      intentDigest: 534ee51bc49b0b2a
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "2100"
      evidence: Written
      intentDigest: dc05ef35ea3eb660
      observedTime: "2024-01-01T00:00:00Z"
      uid: 4306b37e-5ffa-48f6-a483-3ce2b025223d
    summary: 1/2 applied, 1/2 healthy
    resources:
      - name: deployment
        ref:
          apiVersion: apps/v1
          kind: Deployment
          name: storefront
          namespace: shop
        phase: Progressing
        evidence: Acknowledged
        healthy: Unknown
        reason: RollingOut
        message: the rollout has not replaced every replica yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - spec.template.spec.containers
          since: "2024-01-01T00:00:00Z"
      - name: service
        ref:
          apiVersion: v1
          kind: Service
          name: storefront
          namespace: shop
        phase: Applied
        evidence: Written
        healthy: "True"
        reason: Written
        message: the API server holds it
        lastTransitionTime: "2024-01-01T00:00:00Z"
