# The cloud has made the queue.
apiVersion: platform.example.org/v1alpha1
kind: XQueue
metadata:
  name: orders
  uid: 6c1f0a52-3d7e-4b19-9a40-5e2b8c7d1f03
  generation: 1
  resourceVersion: "8200"
spec:
  delaySeconds: 0
status:
  feedback:
    phase: Progressing
    reason: AwaitingApply
    message: waiting for queue
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 1
      compositeResourceVersion: "8100"
      uid: 6c1f0a52-3d7e-4b19-9a40-5e2b8c7d1f03
      intentDigest: 4805a520803118f2
    summary: 0/1 applied, 0/1 healthy
    resources:
      - name: queue
        ref:
          apiVersion: sqs.aws.upbound.io/v1beta1
          kind: Queue
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
