# Both pods are running.
apiVersion: platform.example.org/v1alpha1
kind: Worker
metadata:
  name: mailer
  namespace: shop
  uid: 7c1d52e0-93ab-4f68-b2d4-5e0a6f81c937
  generation: 3
  resourceVersion: "3200"
  labels:
    crossplane.io/composite: mailer
spec:
  logLevel: info
  crossplane:
    compositionRef:
      name: config-rollout
    compositionUpdatePolicy: Automatic
status:
  feedback:
    phase: Progressing
    reason: AwaitingApply
    message: waiting for config and deployment
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "3100"
      uid: 7c1d52e0-93ab-4f68-b2d4-5e0a6f81c937
      intentDigest: 4825724a8d45a4ca
    summary: 0/2 applied, 0/2 healthy
    resources:
      - name: config
        ref:
          apiVersion: v1
          kind: ConfigMap
          name: mailer
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: deployment
        ref:
          apiVersion: apps/v1
          kind: Deployment
          name: mailer
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
