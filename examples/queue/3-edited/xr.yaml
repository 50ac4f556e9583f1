# The team edits the delay to 30 seconds.
apiVersion: platform.example.org/v1alpha1
kind: XQueue
metadata:
  name: orders
  uid: 6c1f0a52-3d7e-4b19-9a40-5e2b8c7d1f03
  generation: 2
  resourceVersion: "8300"
spec:
  delaySeconds: 30
status:
  feedback:
    phase: Applied
    reason: Applied
    message: the last edit that reached the XR is applied
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 1
      compositeResourceVersion: "8100"
      uid: 6c1f0a52-3d7e-4b19-9a40-5e2b8c7d1f03
      intentDigest: 4805a520803118f2
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      evidence: Acknowledged
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 1
      compositeResourceVersion: "8100"
      uid: 6c1f0a52-3d7e-4b19-9a40-5e2b8c7d1f03
      intentDigest: 4805a520803118f2
    summary: 1/1 applied, 1/1 healthy
    resources:
      - name: queue
        ref:
          apiVersion: sqs.aws.upbound.io/v1beta1
          kind: Queue
          name: orders-k2v9x
        phase: Applied
        evidence: Acknowledged
        healthy: "True"
        reason: Acknowledged
        message: its controller says that it has acted on it
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
          took: 0
