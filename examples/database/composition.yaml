apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: database
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XDatabase
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: function-go-templating
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- define "ready" }}
                {{- if and . (eq (getResourceCondition "Ready" .).Status "True") }}
                gotemplating.fn.crossplane.io/ready: "True"
                {{- end }}
            {{- end }}
            {{- $xr := .observed.composite.resource }}
            {{- $observed := .observed.resources | default dict }}
            apiVersion: rds.aws.upbound.io/v1beta1
            kind: SubnetGroup
            metadata:
              name: {{ $xr.metadata.name }}
              annotations:
                {{ setResourceNameAnnotation "subnet-group" }}
                {{- template "ready" get $observed "subnet-group" }}
            spec:
              forProvider:
                region: eu-west-1
                description: Subnets of {{ $xr.metadata.name }}
                subnetIds: [subnet-0a1b2c3d, subnet-0e4f5a6b]
            ---
            apiVersion: rds.aws.upbound.io/v1beta3
            kind: Instance
            metadata:
              name: {{ $xr.metadata.name }}
              annotations:
                {{ setResourceNameAnnotation "instance" }}
                {{- template "ready" get $observed "instance" }}
            spec:
              forProvider:
                region: eu-west-1
                engine: postgres
                engineVersion: "16"
                instanceClass: {{ get (dict "small" "db.t4g.small" "large" "db.m7g.large") $xr.spec.size }}
                allocatedStorage: {{ $xr.spec.storageGB }}
                dbSubnetGroupName: {{ $xr.metadata.name }}
                username: app
                manageMasterUserPassword: true
                applyImmediately: true

    # Last, so that it sees what will really be applied. The input is optional.
    - step: feedback
      functionRef:
        name: function-feedback
      input:
        apiVersion: feedback.fn.crossplane.io/v1beta1
        kind: Input
        status:
          address: ${observed.instance.status.atProvider.address}
