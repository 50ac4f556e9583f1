apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: connection-claim
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XPostgres
  writeConnectionSecretsToNamespace: crossplane-system
  mode: Pipeline
  pipeline:
    - step: feedback
      functionRef:
        name: function-feedback
      input:
        apiVersion: feedback.fn.crossplane.io/v1beta1
        kind: Input
        resources:
          - name: db
            template:
              apiVersion: rds.aws.upbound.io/v1beta3
              kind: Instance
              spec:
                forProvider:
                  region: eu-west-1
                  engine: postgres
                  instanceClass: db.t4g.small
                  allocatedStorage: ${xr.spec.storageGB}
                  dbName: billing
                  username: app
                  autoGeneratePassword: true
                  passwordSecretRef:
                    name: ${xr.metadata.name}-password
                    namespace: crossplane-system
                    key: password
                # Without this, Crossplane observes no connection details for the Instance.
                writeConnectionSecretToRef:
                  name: ${xr.metadata.name}-rds
                  namespace: crossplane-system
        # Crossplane publishes these to the Secret that the Claim names.
        connectionDetails:
          data:
            host: ${observed.db.status.atProvider.address}
            uri: postgres://app:${urlEncode(connection.db.password)}@${observed.db.status.atProvider.address}:5432/billing
