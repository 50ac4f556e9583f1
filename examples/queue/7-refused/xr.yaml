# The cloud refuses, because it allows 900 seconds at most.
apiVersion: platform.example.org/v1alpha1
kind: XQueue
metadata:
  name: orders
  uid: 6c1f0a52-3d7e-4b19-9a40-5e2b8c7d1f03
  generation: 3
  resourceVersion: "8700"
spec:
  delaySeconds: 3600
status:
  feedback:
    memory:
      sent:
        queue: 063e596f38b2481844136fa3
    phase: Progressing
    reason: AwaitingApply
    message: waiting for queue
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "8600"
      uid: 6c1f0a52-3d7e-4b19-9a40-5e2b8c7d1f03
      intentDigest: a4a1cd6b491c36a2
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 2
      compositeResourceVersion: "8300"
      evidence: Confirmed
      intentDigest: 88bbc50560978f36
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
