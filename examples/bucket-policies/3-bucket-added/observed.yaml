apiVersion: s3.aws.upbound.io/v1beta1
kind: BucketPolicy
metadata:
  name: analytics-w4c7g
  uid: b69657d3-f65d-42ce-a122-52aa08629904
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: policy-clickstream
    crossplane.io/external-name: example-clickstream
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "7100"
    feedback.fn.crossplane.io/digest: e5d5ae64ecd7c2ea44136fa3
spec:
  forProvider:
    region: eu-west-1
    bucket: example-clickstream
    policy: |
      {
        "Version": "2012-10-17",
        "Statement": [{
          "Effect": "Allow",
          "Principal": {"AWS": "arn:aws:iam::123456789012:role/analyst"},
          "Action": "s3:GetObject",
          "Resource": "arn:aws:s3:::example-clickstream/${aws:userid}/*"
        }]
      }
status:
  atProvider:
    bucket: example-clickstream
    id: example-clickstream
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:01:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:01:00Z"
---
apiVersion: s3.aws.upbound.io/v1beta1
kind: BucketPolicy
metadata:
  name: analytics-z9l2m
  uid: cebe4814-8d75-4a58-a312-24f8e8ca4a88
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: policy-reports
    crossplane.io/external-name: example-reports
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "7100"
    feedback.fn.crossplane.io/digest: 6038568ef52db93d44136fa3
spec:
  forProvider:
    region: eu-west-1
    bucket: example-reports
    policy: |
      {
        "Version": "2012-10-17",
        "Statement": [{
          "Effect": "Allow",
          "Principal": {"AWS": "arn:aws:iam::123456789012:role/analyst"},
          "Action": "s3:GetObject",
          "Resource": "arn:aws:s3:::example-reports/${aws:userid}/*"
        }]
      }
status:
  atProvider:
    bucket: example-reports
    id: example-reports
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:01:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:01:00Z"
