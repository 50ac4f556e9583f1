apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: network
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XNetwork
  mode: Pipeline
  pipeline:
    - step: feedback
      functionRef:
        name: function-feedback
      input:
        apiVersion: feedback.fn.crossplane.io/v1beta1
        kind: Input
        resources:
          - name: vpc
            template:
              apiVersion: ec2.aws.upbound.io/v1beta1
              kind: VPC
              spec:
                forProvider:
                  region: ${xr.spec.region}
                  cidrBlock: 10.0.0.0/16
                  enableDnsHostnames: true
          - name: subnet-${item}
            forEach: ${xr.spec.zones}
            template:
              apiVersion: ec2.aws.upbound.io/v1beta1
              kind: Subnet
              spec:
                forProvider:
                  region: ${xr.spec.region}
                  availabilityZone: ${item}
                  cidrBlock: 10.0.${index}.0/24
                  # The subnets are held back until this id is there.
                  vpcId: ${observed.vpc.status.atProvider.id}
        status:
          vpcId: ${observed.vpc.status.atProvider.id}
          # The list is published whole or not at all.
          subnetIds: ${select("subnet-*").map(s, s.status.atProvider.id)}
        conditions:
          - type: VPCAvailable
            status: ${condition(observed.vpc, "Ready").status}
            message: The VPC is ${externalName(observed.vpc)}
