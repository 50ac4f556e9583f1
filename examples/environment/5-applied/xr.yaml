# The connection Secret is there too.
apiVersion: platform.example.org/v1alpha1
kind: Environment
metadata:
  name: billing
  namespace: shop
  uid: b9cc272c-fc24-46cf-a99f-b4460b33c56e
  generation: 3
  resourceVersion: "8500"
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
    awaiting: []
    phase: Progressing
    reason: AwaitingApply
    message: waiting for connection-secret
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "8100"
      uid: b9cc272c-fc24-46cf-a99f-b4460b33c56e
      intentDigest: 8fceac96caa81a98
    summary: 16/17 applied, 16/17 healthy
    resources:
      - name: association-a
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: RouteTableAssociation
          name: billing-398a0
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
      - name: association-b
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: RouteTableAssociation
          name: billing-ef608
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
      - name: connection-secret
        ref:
          apiVersion: v1
          kind: Secret
          name: billing-connection
          namespace: shop
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: db
        ref:
          apiVersion: rds.aws.m.upbound.io/v1beta1
          kind: Instance
          name: billing-997db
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
      - name: default-route
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: Route
          name: billing-81bf6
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
          name: billing-f6e93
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
