apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: queue
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XQueue
  mode: Pipeline
  pipeline:
    - step: feedback
      functionRef:
        name: function-feedback
      input:
        apiVersion: feedback.fn.crossplane.io/v1beta1
        kind: Input
        resources:
          - name: queue
            template:
              apiVersion: sqs.aws.upbound.io/v1beta1
              kind: Queue
              spec:
                forProvider:
                  region: eu-west-1
                  delaySeconds: ${xr.spec.delaySeconds}
