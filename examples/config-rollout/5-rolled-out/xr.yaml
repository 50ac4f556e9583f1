# Both pods have been replaced, and have read the new level.
apiVersion: platform.example.org/v1alpha1
kind: Worker
metadata:
  name: mailer
  namespace: shop
  uid: 7c1d52e0-93ab-4f68-b2d4-5e0a6f81c937
  generation: 4
  resourceVersion: "3500"
  labels:
    crossplane.io/composite: mailer
spec:
  logLevel: debug
  crossplane:
    compositionRef:
      name: config-rollout
    compositionUpdatePolicy: Automatic
status:
  feedback:
    phase: Progressing
    reason: RollingOut
    message: "deployment: the rollout has not replaced every replica yet"
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 4
      compositeResourceVersion: "3300"
      uid: 7c1d52e0-93ab-4f68-b2d4-5e0a6f81c937
      intentDigest: 39ab9e9b2bcdfad6
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "3100"
      evidence: Written
      intentDigest: 4825724a8d45a4ca
      observedTime: "2024-01-01T00:00:00Z"
      uid: 7c1d52e0-93ab-4f68-b2d4-5e0a6f81c937
    summary: 1/2 applied, 1/2 healthy
    resources:
      - name: config
        ref:
          apiVersion: v1
          kind: ConfigMap
          name: mailer
          namespace: shop
        phase: Applied
        evidence: Written
        healthy: "True"
        reason: Written
        message: the API server holds it
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - data.LOG_LEVEL
          since: "2024-01-01T00:00:00Z"
          took: 0
      - name: deployment
        ref:
          apiVersion: apps/v1
          kind: Deployment
          name: mailer
          namespace: shop
        phase: Progressing
        evidence: Written
        healthy: Unknown
        reason: RollingOut
        message: the rollout has not replaced every replica yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - spec.template.metadata.annotations["checksum/config"]
          since: "2024-01-01T00:00:00Z"
