# The team edits the log level: info becomes debug.
apiVersion: platform.example.org/v1alpha1
kind: Worker
metadata:
  name: mailer
  namespace: shop
  uid: 7c1d52e0-93ab-4f68-b2d4-5e0a6f81c937
  generation: 4
  resourceVersion: "3300"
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
    phase: Applied
    reason: Applied
    message: the last edit that reached the XR is applied
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "3100"
      uid: 7c1d52e0-93ab-4f68-b2d4-5e0a6f81c937
      intentDigest: 4825724a8d45a4ca
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      evidence: Written
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "3100"
      uid: 7c1d52e0-93ab-4f68-b2d4-5e0a6f81c937
      intentDigest: 4825724a8d45a4ca
    summary: 2/2 applied, 2/2 healthy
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
          paths: []
          since: "2024-01-01T00:00:00Z"
          took: 0
      - name: deployment
        ref:
          apiVersion: apps/v1
          kind: Deployment
          name: mailer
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
