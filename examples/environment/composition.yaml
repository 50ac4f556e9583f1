apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: environment
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: Environment
  mode: Pipeline
  pipeline:
    - step: feedback
      functionRef:
        name: function-feedback
      input:
        apiVersion: feedback.fn.crossplane.io/v1beta1
        kind: Input
        required:
          login:
            apiVersion: v1
            kind: Secret
            name: ${xr.spec.passwordSecretName}
            namespace: ${xr.metadata.namespace}
        variables:
          prefix: ${xr.metadata.namespace}-${xr.metadata.name}
          vpcId: ${observed.vpc.status.atProvider.id}
          host: ${observed.db.status.atProvider.address}
          password: ${base64Decode(required.login.data.password)}
          # A zone's letter picks its range, so that taking one zone out moves no other.
          slots: {a: 0, b: 1, c: 2, d: 3}
        assert:
          - that: ${xr.spec.storageGB >= observed.?db.spec.forProvider.allocatedStorage.orValue(0)}
            message: storageGB cannot be lowered, as a database's disk only grows
        resources:
          # The network. Each resource is held until the ids that it reads are there.
          - name: vpc
            template:
              apiVersion: ec2.aws.m.upbound.io/v1beta1
              kind: VPC
              spec:
                forProvider:
                  cidrBlock: ${xr.spec.cidr}
          - name: gateway
            template:
              apiVersion: ec2.aws.m.upbound.io/v1beta1
              kind: InternetGateway
              spec:
                forProvider:
                  vpcId: ${variables.vpcId}
          - name: route-table
            template:
              apiVersion: ec2.aws.m.upbound.io/v1beta1
              kind: RouteTable
              spec:
                forProvider:
                  vpcId: ${variables.vpcId}
          - name: default-route
            template:
              apiVersion: ec2.aws.m.upbound.io/v1beta1
              kind: Route
              spec:
                forProvider:
                  routeTableId: ${observed["route-table"].status.atProvider.id}
                  gatewayId: ${observed.gateway.status.atProvider.id}
                  destinationCidrBlock: 0.0.0.0/0
          - name: public-${item}
            forEach: ${xr.spec.zones}
            template:
              apiVersion: ec2.aws.m.upbound.io/v1beta1
              kind: Subnet
              spec:
                forProvider:
                  vpcId: ${variables.vpcId}
                  availabilityZone: ${xr.spec.region}${item}
                  cidrBlock: ${cidrSubnet(xr.spec.cidr, 4, variables.slots[item])}
          - name: private-${item}
            forEach: ${xr.spec.zones}
            template:
              apiVersion: ec2.aws.m.upbound.io/v1beta1
              kind: Subnet
              spec:
                forProvider:
                  vpcId: ${variables.vpcId}
                  availabilityZone: ${xr.spec.region}${item}
                  cidrBlock: ${cidrSubnet(xr.spec.cidr, 4, 8 + variables.slots[item])}
          - name: association-${item}
            forEach: ${xr.spec.zones}
            template:
              apiVersion: ec2.aws.m.upbound.io/v1beta1
              kind: RouteTableAssociation
              spec:
                forProvider:
                  routeTableId: ${observed["route-table"].status.atProvider.id}
                  subnetId: ${observed["public-" + item].status.atProvider.id}

          # The database, which only the VPC can reach unless the XR names an office.
          - name: firewall
            template:
              apiVersion: ec2.aws.m.upbound.io/v1beta1
              kind: SecurityGroup
              spec:
                forProvider:
                  vpcId: ${variables.vpcId}
          - name: from-vpc
            template:
              apiVersion: ec2.aws.m.upbound.io/v1beta1
              kind: SecurityGroupIngressRule
              spec:
                forProvider:
                  securityGroupId: ${observed.firewall.status.atProvider.id}
                  cidrIpv4: ${xr.spec.cidr}
                  ipProtocol: tcp
                  fromPort: 5432
                  toPort: 5432
          - name: from-office
            when: ${has(xr.spec.officeCidr)}
            whenFalse: Remove
            template:
              apiVersion: ec2.aws.m.upbound.io/v1beta1
              kind: SecurityGroupIngressRule
              spec:
                forProvider:
                  securityGroupId: ${observed.firewall.status.atProvider.id}
                  cidrIpv4: ${xr.spec.officeCidr}
                  ipProtocol: tcp
                  fromPort: 5432
                  toPort: 5432
          - name: subnet-group
            template:
              apiVersion: rds.aws.m.upbound.io/v1beta1
              kind: SubnetGroup
              metadata:
                name: ${variables.prefix}
              spec:
                forProvider:
                  subnetIds: ${select("private-*").map(s, s.status.atProvider.id)}
          - name: db
            template:
              apiVersion: rds.aws.m.upbound.io/v1beta1
              kind: Instance
              spec:
                forProvider:
                  engine: postgres
                  instanceClass: db.t4g.small
                  allocatedStorage: ${xr.spec.storageGB}
                  dbSubnetGroupName: ${variables.prefix}
                  vpcSecurityGroupIds:
                    - ${observed.firewall.status.atProvider.id}
                  username: app
                  passwordSecretRef:
                    name: ${xr.spec.passwordSecretName}
                    key: password

          # Taking a queue out of the list deletes it. So does taking the list off the XR.
          - name: queue-${item}
            forEach: ${xr.spec.?queues}
            whenFalse: Remove
            template:
              apiVersion: sqs.aws.m.upbound.io/v1beta1
              kind: Queue
              spec:
                forProvider:
                  name: ${variables.prefix}-${item}
        patches:
          - match: {apiVersion: "*.aws.m.upbound.io/*"}
            merge:
              spec:
                forProvider:
                  region: ${xr.spec.region}
        status:
          vpcId: ${variables.vpcId}
          publicSubnetIds: ${select("public-*").map(s, s.status.atProvider.id)}
          queueUrls: ${select("queue-*").map(q, q.status.atProvider.url)}
        connectionDetails:
          secretRef:
            name: ${xr.metadata.name}-connection
          data:
            host: ${variables.host}
            uri: postgres://app:${urlEncode(variables.password)}@${variables.host}:5432/postgres
