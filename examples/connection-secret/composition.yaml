apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: connection-secret
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: PostgresInstance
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
          host: ${observed.db.status.atProvider.address}
          password: ${base64Decode(required.login.data.password)}
        resources:
          - name: db
            template:
              apiVersion: rds.aws.m.upbound.io/v1beta1
              kind: Instance
              spec:
                forProvider:
                  region: eu-west-1
                  engine: postgres
                  instanceClass: db.t4g.small
                  allocatedStorage: 20
                  dbName: billing
                  username: app
                  passwordSecretRef:
                    name: ${xr.spec.passwordSecretName}
                    key: password
        connectionDetails:
          # A v2 XR has no connection details of its own, so they go into a composed Secret.
          secretRef:
            name: ${xr.metadata.name}-connection
          data:
            host: ${variables.host}
            uri: postgres://app:${urlEncode(variables.password)}@${variables.host}:5432/billing
