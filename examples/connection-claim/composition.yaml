apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: connection-claim
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XPostgres
  mode: Pipeline
  pipeline:
    - step: feedback
      functionRef:
        name: function-feedback
      input:
        apiVersion: feedback.fn.crossplane.io/v1beta1
        kind: Input
        required:
          password:
            apiVersion: v1
            kind: Secret
            name: ${xr.spec.passwordSecretName}
            namespace: ${xr.spec.claimRef.namespace}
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
                  allocatedStorage: 20
                  dbName: billing
                  username: app
                  passwordSecretRef:
                    name: ${xr.spec.passwordSecretName}
                    namespace: ${xr.spec.claimRef.namespace}
                    key: password
        connectionDetails:
          # Without secretRef the details go only to the XR's writeConnectionSecretToRef, which render does not print.
          secretRef:
            name: ${xr.spec.claimRef.name}-connection
          data:
            host: ${observed.db.status.atProvider.address}
            uri: postgres://app:${urlEncode(base64Decode(required.password.data.password))}@${observed.db.status.atProvider.address}:5432/billing
