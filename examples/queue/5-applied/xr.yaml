# The cloud has the new delay.
apiVersion: platform.example.org/v1alpha1
kind: XQueue
metadata:
  name: orders
  uid: 6c1f0a52-3d7e-4b19-9a40-5e2b8c7d1f03
  generation: 2
  resourceVersion: "8500"
spec:
  delaySeconds: 30
status:
  feedback:
    phase: Progressing
    reason: AwaitingProvider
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
        evidence: Acknowledged
        healthy: "True"
        reason: AwaitingProvider
        message: atProvider.delaySeconds does not show the new value yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths:
            - spec.forProvider.delaySeconds
          since: "2024-01-01T00:00:00Z"
