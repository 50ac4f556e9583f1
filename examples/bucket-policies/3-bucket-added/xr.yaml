# The team has a new Bucket, and the XR is unchanged.
apiVersion: platform.example.org/v1alpha1
kind: XBucketAccess
metadata:
  name: analytics
  uid: 47626adf-831f-4e8d-afd2-8362ded113c0
  generation: 3
  resourceVersion: "7300"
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
    phase: Applied
    reason: Applied
    message: the last edit that reached the XR is applied
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "7100"
      uid: 47626adf-831f-4e8d-afd2-8362ded113c0
      intentDigest: 40260b5547d44d8b
    applied:
      appliedTime: "2024-01-01T00:00:00Z"
      evidence: Acknowledged
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "7100"
      uid: 47626adf-831f-4e8d-afd2-8362ded113c0
      intentDigest: 40260b5547d44d8b
    summary: 2/2 applied, 2/2 healthy
    resources:
      - name: policy-clickstream
        ref:
          apiVersion: s3.aws.upbound.io/v1beta1
          kind: BucketPolicy
          name: analytics-w4c7g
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
      - name: policy-reports
        ref:
          apiVersion: s3.aws.upbound.io/v1beta1
          kind: BucketPolicy
          name: analytics-z9l2m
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
