# The VPC has its id.
apiVersion: platform.example.org/v1alpha1
kind: Environment
metadata:
  name: billing
  namespace: shop
  uid: b9cc272c-fc24-46cf-a99f-b4460b33c56e
  generation: 3
  resourceVersion: "8200"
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
  feedback:
    awaiting:
      - status.publicSubnetIds awaits observed["public-a"].status.atProvider.id
      - status.queueUrls awaits observed["queue-invoices"].status.atProvider.url
      - status.vpcId awaits observed.vpc.status.atProvider.id
      - connectionDetails.data.host awaits observed.db.status.atProvider.address
      - connectionDetails.data.uri awaits observed.db.status.atProvider.address
    phase: Progressing
    reason: AwaitingData
    message: 'association-a and association-b: resources[6].template.spec.forProvider.routeTableId awaits observed["route-table"].status.atProvider.id; connection-secret: connectionDetails.data.host awaits observed.db.status.atProvider.address; db: resources[11].template.spec.forProvider.vpcSecurityGroupIds[0] awaits observed.firewall.status.atProvider.id; default-route: resources[3].template.spec.forProvider.gatewayId awaits observed.gateway.status.atProvider.id; firewall: resources[7].template.spec.forProvider.vpcId awaits observed.vpc.status.atProvider.id; and 11 more'
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "8100"
      uid: b9cc272c-fc24-46cf-a99f-b4460b33c56e
      intentDigest: 8fceac96caa81a98
    summary: 0/17 applied, 0/17 healthy
    resources:
      - name: association-a
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[6].template.spec.forProvider.routeTableId awaits observed["route-table"].status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: association-b
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[6].template.spec.forProvider.routeTableId awaits observed["route-table"].status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: connection-secret
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: connectionDetails.data.host awaits observed.db.status.atProvider.address
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: db
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[11].template.spec.forProvider.vpcSecurityGroupIds[0] awaits observed.firewall.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: default-route
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[3].template.spec.forProvider.gatewayId awaits observed.gateway.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: firewall
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[7].template.spec.forProvider.vpcId awaits observed.vpc.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: from-vpc
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[8].template.spec.forProvider.securityGroupId awaits observed.firewall.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: gateway
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[1].template.spec.forProvider.vpcId awaits observed.vpc.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: private-a
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[5].template.spec.forProvider.vpcId awaits observed.vpc.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: private-b
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[5].template.spec.forProvider.vpcId awaits observed.vpc.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: public-a
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[4].template.spec.forProvider.vpcId awaits observed.vpc.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: public-b
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[4].template.spec.forProvider.vpcId awaits observed.vpc.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: queue-invoices
        ref:
          apiVersion: sqs.aws.m.upbound.io/v1beta1
          kind: Queue
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: queue-receipts
        ref:
          apiVersion: sqs.aws.m.upbound.io/v1beta1
          kind: Queue
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: route-table
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[2].template.spec.forProvider.vpcId awaits observed.vpc.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: subnet-group
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[10].template.spec.forProvider.subnetIds awaits observed["private-a"].status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: vpc
        ref:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: VPC
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
