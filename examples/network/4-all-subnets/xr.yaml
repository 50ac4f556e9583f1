# All three subnets have their ids.
apiVersion: platform.example.org/v1alpha1
kind: XNetwork
metadata:
  name: production
  uid: fa7b4026-323f-4be8-aa2b-8c0b087e5c19
  generation: 3
  resourceVersion: "4400"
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
  vpcId: vpc-0f3a9c1d7e5b24680
  feedback:
    awaiting:
      - status.subnetIds awaits observed["subnet-eu-west-1b"].status.atProvider.id
    phase: Progressing
    reason: Creating
    message: waiting for subnet-eu-west-1b; status.subnetIds awaits observed["subnet-eu-west-1b"].status.atProvider.id
    observed:
      observedTime: "2024-01-01T00:00:00Z"
      compositeGeneration: 3
      compositeResourceVersion: "4100"
      uid: fa7b4026-323f-4be8-aa2b-8c0b087e5c19
      intentDigest: 79638910ce97d0e9
    summary: 3/4 applied, 3/4 healthy
    resources:
      - name: subnet-eu-west-1a
        ref:
          apiVersion: ec2.aws.upbound.io/v1beta1
          kind: Subnet
          name: production-b2hxc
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
      - name: subnet-eu-west-1b
        ref:
          apiVersion: ec2.aws.upbound.io/v1beta1
          kind: Subnet
          name: production-k8r4z
        phase: Progressing
        evidence: Acknowledged
        healthy: Unknown
        reason: Creating
        message: Ready is False
        lastTransitionTime: "2024-01-01T00:00:00Z"
        changed:
          paths: []
          since: "2024-01-01T00:00:00Z"
      - name: subnet-eu-west-1c
        ref:
          apiVersion: ec2.aws.upbound.io/v1beta1
          kind: Subnet
          name: production-p6vjd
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
          apiVersion: ec2.aws.upbound.io/v1beta1
          kind: VPC
          name: production-t5w9n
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
