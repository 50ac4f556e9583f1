# The Table exists in the cluster, but the cloud has given it no ARN yet.
apiVersion: platform.example.org/v1alpha1
kind: XTable
metadata:
  name: sessions
  uid: 2dfe7def-ee9f-442c-a05b-6d159834d5ca
  generation: 3
  resourceVersion: "3200"
  labels:
    crossplane.io/composite: sessions
spec:
  region: eu-west-1
  hashKey: sessionId
  compositionRef:
    name: dynamodb-table
  compositionUpdatePolicy: Automatic
status:
  feedback:
    awaiting:
      - status.arn awaits observed.table.status.atProvider.arn
    phase: Progressing
    reason: AwaitingApply
    message: waiting for table; status.arn awaits observed.table.status.atProvider.arn
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "3100"
      uid: 2dfe7def-ee9f-442c-a05b-6d159834d5ca
      intentDigest: f224e1a1330b6337
    summary: 0/1 applied, 0/1 healthy
    resources:
      - name: table
        ref:
          apiVersion: dynamodb.aws.upbound.io/v1beta2
          kind: Table
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
