# Both policies are in place.
apiVersion: platform.example.org/v1alpha1
kind: XBucketAccess
metadata:
  name: analytics
  uid: 47626adf-831f-4e8d-afd2-8362ded113c0
  generation: 3
  resourceVersion: "7200"
  labels:
    crossplane.io/composite: analytics
spec:
  team: analytics
  readerRoleArn: arn:aws:iam::123456789012:role/analyst
  compositionRef:
    name: bucket-policies
  compositionUpdatePolicy: Automatic
status:
  buckets:
    - example-clickstream
    - example-reports
  feedback:
    phase: Progressing
    reason: AwaitingApply
    message: waiting for policy-clickstream and policy-reports
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "7100"
      uid: 47626adf-831f-4e8d-afd2-8362ded113c0
      intentDigest: 40260b5547d44d8b
    summary: 0/2 applied, 0/2 healthy
    resources:
      - name: policy-clickstream
        ref:
          apiVersion: s3.aws.upbound.io/v1beta1
          kind: BucketPolicy
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: policy-reports
        ref:
          apiVersion: s3.aws.upbound.io/v1beta1
          kind: BucketPolicy
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
