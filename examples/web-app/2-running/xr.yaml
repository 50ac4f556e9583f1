# Both replicas are available.
apiVersion: platform.example.org/v1alpha1
kind: WebApp
metadata:
  name: storefront
  namespace: shop
  uid: 4306b37e-5ffa-48f6-a483-3ce2b025223d
  generation: 3
  resourceVersion: "2200"
  labels:
    crossplane.io/composite: storefront
spec:
  image: registry.example.org/shop/storefront:1.4.0
  replicas: 2
  crossplane:
    compositionRef:
      name: web-app
    compositionUpdatePolicy: Automatic
status:
  feedback:
    awaiting:
      - status.availableReplicas awaits observed.deployment.status.availableReplicas
      - status.url awaits observed.service.metadata.name
    phase: Progressing
    reason: AwaitingApply
    message: waiting for deployment and service; status.availableReplicas awaits observed.deployment.status.availableReplicas; status.url awaits observed.service.metadata.name
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "2100"
      uid: 4306b37e-5ffa-48f6-a483-3ce2b025223d
      intentDigest: dc05ef35ea3eb660
    summary: 0/2 applied, 0/2 healthy
    resources:
      - name: deployment
        ref:
          apiVersion: apps/v1
          kind: Deployment
          name: storefront
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: service
        ref:
          apiVersion: v1
          kind: Service
          name: storefront
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
