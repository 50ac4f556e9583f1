# The VPC has its id.
apiVersion: platform.example.org/v1alpha1
kind: XNetwork
metadata:
  name: production
  uid: fa7b4026-323f-4be8-aa2b-8c0b087e5c19
  generation: 3
  resourceVersion: "4200"
  labels:
    crossplane.io/composite: production
spec:
  region: eu-west-1
  zones:
    - eu-west-1a
    - eu-west-1b
    - eu-west-1c
  compositionRef:
    name: network
  compositionUpdatePolicy: Automatic
status:
  feedback:
    awaiting:
      - status.subnetIds awaits observed["subnet-eu-west-1a"].status.atProvider.id
      - status.vpcId awaits observed.vpc.status.atProvider.id
      - conditions[0].status awaits observed.vpc
    phase: Progressing
    reason: AwaitingData
    message: 'subnet-eu-west-1a, subnet-eu-west-1b and subnet-eu-west-1c: resources[1].template.spec.forProvider.vpcId awaits observed.vpc.status.atProvider.id; waiting for vpc; status.subnetIds awaits observed["subnet-eu-west-1a"].status.atProvider.id; status.vpcId awaits observed.vpc.status.atProvider.id'
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "4100"
      uid: fa7b4026-323f-4be8-aa2b-8c0b087e5c19
      intentDigest: 79638910ce97d0e9
    summary: 0/4 applied, 0/4 healthy
    resources:
      - name: subnet-eu-west-1a
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[1].template.spec.forProvider.vpcId awaits observed.vpc.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: subnet-eu-west-1b
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[1].template.spec.forProvider.vpcId awaits observed.vpc.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: subnet-eu-west-1c
        phase: Progressing
        healthy: Unknown
        reason: AwaitingData
        message: resources[1].template.spec.forProvider.vpcId awaits observed.vpc.status.atProvider.id
        lastTransitionTime: "2024-01-01T00:00:00Z"
      - name: vpc
        ref:
          apiVersion: ec2.aws.upbound.io/v1beta1
          kind: VPC
        phase: Progressing
        healthy: Unknown
        reason: AwaitingApply
        message: it has not been created yet
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
