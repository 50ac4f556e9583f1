# The database has its address.
apiVersion: platform.example.org/v1alpha1
kind: Environment
metadata:
  name: billing
  namespace: shop
  uid: b9cc272c-fc24-46cf-a99f-b4460b33c56e
  generation: 3
  resourceVersion: "8400"
  labels:
    crossplane.io/composite: billing
spec:
  region: eu-west-1
  cidr: 10.8.0.0/16
  zones:
    - a
    - b
  storageGB: 20
  passwordSecretName: billing-password
  queues:
    - invoices
    - receipts
  crossplane:
    compositionRef:
      name: environment
    compositionUpdatePolicy: Automatic
status:
  publicSubnetIds:
    - subnet-09d6cae6d8216f97f
    - subnet-00b01bba03b3bac30
  queueUrls:
    - https://sqs.eu-west-1.amazonaws.com/123456789012/shop-billing-invoices
    - https://sqs.eu-west-1.amazonaws.com/123456789012/shop-billing-receipts
  vpcId: vpc-038faba71b3a6cfc9
  feedback:
    awaiting:
      - connectionDetails.data.host awaits observed.db.status.atProvider.address
      - connectionDetails.data.uri awaits observed.db.status.atProvider.address
    phase: Progressing
    reason: AwaitingApply
    message: "waiting for association-a, association-b, db, default-route, from-vpc and 1 more; connection-secret: connectionDetails.data.host awaits observed.db.status.atProvider.address; connectionDetails.data.uri awaits observed.db.status.atProvider.address"
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "8100"
      uid: b9cc272c-fc24-46cf-a99f-b4460b33c56e
      intentDigest: 8fceac96caa81a98
    summary: 10/17 applied, 10/17 healthy
    resources:
      - name: association-a
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: RouteTableAssociation
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: association-b
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: RouteTableAssociation
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: connection-secret
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: connectionDetails.data.host awaits observed.db.status.atProvider.address
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: db
        ref:
          apiVersion: rds.aws.m.upbound.io/v1beta1
          kind: Instance
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: default-route
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: Route
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: firewall
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: SecurityGroup
          name: billing-0f40c
          namespace: shop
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
      - name: from-vpc
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: SecurityGroupIngressRule
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: gateway
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: InternetGateway
          name: billing-7b109
          namespace: shop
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
      - name: private-a
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: Subnet
          name: billing-05c00
          namespace: shop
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
      - name: private-b
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: Subnet
          name: billing-ca504
          namespace: shop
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
      - name: public-a
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: Subnet
          name: billing-84769
          namespace: shop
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
      - name: public-b
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: Subnet
          name: billing-3d73b
          namespace: shop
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
      - name: queue-invoices
        ref:
          apiVersion: sqs.aws.m.upbound.io/v1beta1
          kind: Queue
          name: billing-cae92
          namespace: shop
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
      - name: queue-receipts
        ref:
          apiVersion: sqs.aws.m.upbound.io/v1beta1
          kind: Queue
          name: billing-33af3
          namespace: shop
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
      - name: route-table
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: RouteTable
          name: billing-a472a
          namespace: shop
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
      - name: subnet-group
        ref:
          apiVersion: rds.aws.m.upbound.io/v1beta1
          kind: SubnetGroup
          name: shop-billing
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: vpc
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: VPC
          name: billing-a8c51
          namespace: shop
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
