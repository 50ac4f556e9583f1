# Two of the three Buckets in the cluster belong to the team.
apiVersion: platform.example.org/v1alpha1
kind: XBucketAccess
metadata:
  name: analytics
  uid: 47626adf-831f-4e8d-afd2-8362ded113c0
  generation: 3
  resourceVersion: "7100"
  labels:
    crossplane.io/composite: analytics
spec:
  team: analytics
  readerRoleArn: arn:aws:iam::123456789012:role/analyst
  compositionRef:
    name: bucket-policies
  compositionUpdatePolicy: Automatic
