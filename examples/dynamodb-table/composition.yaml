apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: dynamodb-table
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XTable
  mode: Pipeline
  pipeline:
    - step: feedback
      functionRef:
        name: function-feedback
      input:
        apiVersion: feedback.fn.crossplane.io/v1beta1
        kind: Input
        resources:
          - name: table
            template:
              apiVersion: dynamodb.aws.upbound.io/v1beta2
              kind: Table
              spec:
                forProvider:
                  region: ${xr.spec.region}
                  billingMode: PAY_PER_REQUEST
                  hashKey: ${xr.spec.hashKey}
                  attribute:
                    - name: ${xr.spec.hashKey}
                      type: S
        status:
          # Needs no guard: the field is left out until its data arrives.
          arn: ${observed.table.status.atProvider.arn}
