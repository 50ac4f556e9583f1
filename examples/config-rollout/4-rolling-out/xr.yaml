# The ConfigMap has the new level, but the old pods still run with the old one.
apiVersion: platform.example.org/v1alpha1
kind: Worker
metadata:
  name: mailer
  namespace: shop
  uid: 7c1d52e0-93ab-4f68-b2d4-5e0a6f81c937
  generation: 4
  resourceVersion: "3400"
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
    memory:
      sent:
        deployment: c707fb7c4cacc2f3a6bf129c
        config: 45b0d4af9579c140917e09b8
    phase: Progressing
    reason: AwaitingApply
    message: waiting for config and deployment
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
    summary: 0/2 applied, 2/2 healthy
    resources:
      - name: config
        ref:
          apiVersion: v1
          kind: ConfigMap
          name: mailer
          namespace: shop
        phase: Progressing
        healthy: "True"
        reason: AwaitingApply
        message: the change has not been written yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - data.LOG_LEVEL
          since: "2024-01-01T00:00:00Z"
      - name: deployment
        ref:
          apiVersion: apps/v1
          kind: Deployment
          name: mailer
          namespace: shop
        phase: Progressing
        healthy: "True"
        reason: AwaitingApply
        message: the change has not been written yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - spec.template.metadata.annotations["checksum/config"]
          since: "2024-01-01T00:00:00Z"
