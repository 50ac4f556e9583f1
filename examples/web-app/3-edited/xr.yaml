# The team edits the image: 1.4.0 becomes 1.5.0.
apiVersion: platform.example.org/v1alpha1
kind: WebApp
metadata:
  name: storefront
  namespace: shop
  uid: 4306b37e-5ffa-48f6-a483-3ce2b025223d
  generation: 4
  resourceVersion: "2300"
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
    phase: Applied
    reason: Applied
    message: the last edit that reached the XR is applied
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "2100"
      uid: 4306b37e-5ffa-48f6-a483-3ce2b025223d
      intentDigest: dc05ef35ea3eb660
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      evidence: Written
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "2100"
      uid: 4306b37e-5ffa-48f6-a483-3ce2b025223d
      intentDigest: dc05ef35ea3eb660
    summary: 2/2 applied, 2/2 healthy
    resources:
      - name: deployment
        ref:
          apiVersion: apps/v1
          kind: Deployment
          name: storefront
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
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
          took: 0
