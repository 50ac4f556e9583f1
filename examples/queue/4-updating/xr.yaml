# The provider has begun the update, and says Synced.
apiVersion: platform.example.org/v1alpha1
kind: XQueue
metadata:
  name: orders
  uid: 6c1f0a52-3d7e-4b19-9a40-5e2b8c7d1f03
  generation: 2
  resourceVersion: "8400"
spec:
  delaySeconds: 30
status:
  feedback:
    memory:
      sent:
        queue: 88d431f0acf04b0044136fa3
    phase: Progressing
    reason: AwaitingApply
    message: waiting for queue
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 2
      compositeResourceVersion: "8300"
      uid: 6c1f0a52-3d7e-4b19-9a40-5e2b8c7d1f03
      intentDigest: 88bbc50560978f36
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 1
      compositeResourceVersion: "8100"
      evidence: Acknowledged
      intentDigest: 4805a520803118f2
      observedTime: "2024-01-01T00:00:00Z"
      uid: 6c1f0a52-3d7e-4b19-9a40-5e2b8c7d1f03
    summary: 0/1 applied, 1/1 healthy
    resources:
      - name: queue
        ref:
          apiVersion: sqs.aws.upbound.io/v1beta1
          kind: Queue
          name: orders-k2v9x
        phase: Progressing
        healthy: "True"
        reason: AwaitingApply
        message: the change has not been written yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - spec.forProvider.delaySeconds
          since: "2024-01-01T00:00:00Z"
