apiVersion: s3.aws.upbound.io/v1beta2
kind: Bucket
metadata:
  name: clickstream
  labels:
    team: analytics
  annotations:
    crossplane.io/external-name: example-clickstream
spec:
  forProvider:
    region: eu-west-1
status:
  atProvider:
    arn: arn:aws:s3:::example-clickstream
    id: example-clickstream
---
apiVersion: s3.aws.upbound.io/v1beta2
kind: Bucket
metadata:
  name: invoices
  labels:
    team: finance
  annotations:
    crossplane.io/external-name: example-invoices
spec:
  forProvider:
    region: eu-west-1
status:
  atProvider:
    arn: arn:aws:s3:::example-invoices
    id: example-invoices
---
apiVersion: s3.aws.upbound.io/v1beta2
kind: Bucket
metadata:
  name: reports
  labels:
    team: analytics
  annotations:
    crossplane.io/external-name: example-reports
spec:
  forProvider:
    region: eu-west-1
status:
  atProvider:
    arn: arn:aws:s3:::example-reports
    id: example-reports
---
apiVersion: s3.aws.upbound.io/v1beta2
kind: Bucket
metadata:
  name: exports
  labels:
    team: analytics
  annotations:
    crossplane.io/external-name: example-exports
spec:
  forProvider:
    region: eu-west-1
status:
  atProvider:
    arn: arn:aws:s3:::example-exports
    id: example-exports
