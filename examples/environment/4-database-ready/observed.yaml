apiVersion: sqs.aws.m.upbound.io/v1beta1
kind: Queue
metadata:
  name: billing-cae92
  namespace: shop
  uid: 30891d12-fdd8-42d8-a84a-a3aa70cb3b1a
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: queue-invoices
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: 6eec81d10ff785f044136fa3
spec:
  forProvider:
    name: shop-billing-invoices
    region: eu-west-1
status:
  atProvider:
    url: https://sqs.eu-west-1.amazonaws.com/123456789012/shop-billing-invoices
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
apiVersion: sqs.aws.m.upbound.io/v1beta1
kind: Queue
metadata:
  name: billing-33af3
  namespace: shop
  uid: 90d6caed-dc43-40e0-a68f-f95c2cd95dc3
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: queue-receipts
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: df278b62834e80de44136fa3
spec:
  forProvider:
    name: shop-billing-receipts
    region: eu-west-1
status:
  atProvider:
    url: https://sqs.eu-west-1.amazonaws.com/123456789012/shop-billing-receipts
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
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: VPC
metadata:
  name: billing-a8c51
  namespace: shop
  uid: 38faba71-b3a6-4fc9-a5f9-3fe6a17abe77
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: vpc
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: 378dc5050f2df95544136fa3
spec:
  forProvider:
    cidrBlock: 10.8.0.0/16
    region: eu-west-1
status:
  atProvider:
    id: vpc-038faba71b3a6cfc9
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
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: SecurityGroup
metadata:
  name: billing-0f40c
  namespace: shop
  uid: a3863c5d-7ce5-46d2-a186-581bcba0b0a1
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: firewall
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: df920c783726d66044136fa3
spec:
  forProvider:
    vpcId: vpc-038faba71b3a6cfc9
    region: eu-west-1
status:
  atProvider:
    id: sg-0a3863c5d7ce546d2
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:06:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:06:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: InternetGateway
metadata:
  name: billing-7b109
  namespace: shop
  uid: 4ea5ee68-fea0-4586-a068-90ded5733820
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: gateway
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: cf8183c00a2f235644136fa3
spec:
  forProvider:
    vpcId: vpc-038faba71b3a6cfc9
    region: eu-west-1
status:
  atProvider:
    id: igw-04ea5ee68fea05586
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:06:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:06:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Subnet
metadata:
  name: billing-05c00
  namespace: shop
  uid: 0ee67d0f-811f-47be-a691-c02c1b3cef96
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: private-a
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: d98454a48677540144136fa3
spec:
  forProvider:
    availabilityZone: eu-west-1a
    cidrBlock: 10.8.128.0/20
    vpcId: vpc-038faba71b3a6cfc9
    region: eu-west-1
status:
  atProvider:
    id: subnet-00ee67d0f811f87be
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:06:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:06:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Subnet
metadata:
  name: billing-ca504
  namespace: shop
  uid: 4662d5e1-4e93-43be-a414-7652b5af7d6e
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: private-b
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: 1eb808827483829844136fa3
spec:
  forProvider:
    availabilityZone: eu-west-1b
    cidrBlock: 10.8.144.0/20
    vpcId: vpc-038faba71b3a6cfc9
    region: eu-west-1
status:
  atProvider:
    id: subnet-04662d5e14e93d3be
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:06:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:06:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Subnet
metadata:
  name: billing-84769
  namespace: shop
  uid: 9d6cae6d-8216-497f-a7c2-a534600b2750
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: public-a
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: b2a87db21148a8ea44136fa3
spec:
  forProvider:
    availabilityZone: eu-west-1a
    cidrBlock: 10.8.0.0/20
    vpcId: vpc-038faba71b3a6cfc9
    region: eu-west-1
status:
  atProvider:
    id: subnet-09d6cae6d8216f97f
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:06:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:06:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Subnet
metadata:
  name: billing-3d73b
  namespace: shop
  uid: 0b01bba0-3b3b-4c30-a70e-c1a751a61adc
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: public-b
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: afde702e8d7287c244136fa3
spec:
  forProvider:
    availabilityZone: eu-west-1b
    cidrBlock: 10.8.16.0/20
    vpcId: vpc-038faba71b3a6cfc9
    region: eu-west-1
status:
  atProvider:
    id: subnet-00b01bba03b3bac30
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:06:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:06:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: RouteTable
metadata:
  name: billing-a472a
  namespace: shop
  uid: 89dde90d-d9c6-4c24-ab09-3252cdbb847c
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: route-table
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: b065ef6c216fe38c44136fa3
spec:
  forProvider:
    vpcId: vpc-038faba71b3a6cfc9
    region: eu-west-1
status:
  atProvider:
    id: rtb-089dde90dd9c64c24
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:06:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:06:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: RouteTableAssociation
metadata:
  name: billing-398a0
  namespace: shop
  uid: de33fd28-e471-43dc-a262-14b4978bf58e
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: association-a
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: a03c243f3cbc90df44136fa3
spec:
  forProvider:
    routeTableId: rtb-089dde90dd9c64c24
    subnetId: subnet-09d6cae6d8216f97f
    region: eu-west-1
status:
  atProvider:
    id: rtbassoc-0de33fd28e471b3dc
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:11:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:11:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: RouteTableAssociation
metadata:
  name: billing-ef608
  namespace: shop
  uid: ccc95685-a4f3-4823-aa1a-ac7b201976e8
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: association-b
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: 39699dd2a991d30344136fa3
spec:
  forProvider:
    routeTableId: rtb-089dde90dd9c64c24
    subnetId: subnet-00b01bba03b3bac30
    region: eu-west-1
status:
  atProvider:
    id: rtbassoc-0ccc95685a4f33823
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:11:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:11:00Z"
---
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  name: billing-997db
  namespace: shop
  uid: 7bdc25d1-694e-4984-a82a-16f6f1710c1c
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: db
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: 168b26de8dcd0fd444136fa3
spec:
  forProvider:
    allocatedStorage: 20
    dbSubnetGroupName: shop-billing
    engine: postgres
    instanceClass: db.t4g.small
    passwordSecretRef:
      key: password
      name: billing-password
    username: app
    vpcSecurityGroupIds:
      - sg-0a3863c5d7ce546d2
    region: eu-west-1
status:
  atProvider:
    address: billing-k4m8w.c9akciq32.eu-west-1.rds.amazonaws.com
    status: available
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:11:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:11:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Route
metadata:
  name: billing-81bf6
  namespace: shop
  uid: 6ad56845-aa89-4d06-adfa-befe2f5e90b4
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: default-route
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: 9fcfe26b7b8e986844136fa3
spec:
  forProvider:
    destinationCidrBlock: 0.0.0.0/0
    gatewayId: igw-04ea5ee68fea05586
    routeTableId: rtb-089dde90dd9c64c24
    region: eu-west-1
status:
  atProvider:
    id: r-06ad56845aa89ad06
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:11:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:11:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: SecurityGroupIngressRule
metadata:
  name: billing-f6e93
  namespace: shop
  uid: 402b64d3-0f68-421c-a79d-e7ee6acf7f3d
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: from-vpc
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: c2e2033dcbcf09b144136fa3
spec:
  forProvider:
    cidrIpv4: 10.8.0.0/16
    fromPort: 5432
    ipProtocol: tcp
    securityGroupId: sg-0a3863c5d7ce546d2
    toPort: 5432
    region: eu-west-1
status:
  atProvider:
    id: sgr-0402b64d30f68321c
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:11:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:11:00Z"
---
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: SubnetGroup
metadata:
  name: shop-billing
  namespace: shop
  uid: 1c7494ac-6e95-4c37-adc9-5f151063e255
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: subnet-group
    feedback.fn.crossplane.io/composite-generation: "3"
    feedback.fn.crossplane.io/composite-resource-version: "8100"
    feedback.fn.crossplane.io/digest: 0fa370b6f5ff235dc7049466
spec:
  forProvider:
    subnetIds:
      - subnet-00ee67d0f811f87be
      - subnet-04662d5e14e93d3be
    region: eu-west-1
status:
  atProvider:
    id: shop-billing
  conditions:
    - type: Ready
      status: "True"
      reason: Available
      lastTransitionTime: "2026-01-05T10:11:00Z"
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
      observedGeneration: 1
      lastTransitionTime: "2026-01-05T10:11:00Z"
