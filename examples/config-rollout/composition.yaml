apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: config-rollout
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: Worker
  mode: Pipeline
  pipeline:
    - step: feedback
      functionRef:
        name: function-feedback
      input:
        apiVersion: feedback.fn.crossplane.io/v1beta1
        kind: Input
        variables:
          labels:
            app.kubernetes.io/name: ${xr.metadata.name}
        resources:
          - name: config
            template:
              apiVersion: v1
              kind: ConfigMap
              metadata:
                name: ${xr.metadata.name}
              data:
                LOG_LEVEL: ${xr.spec.logLevel}
          - name: deployment
            template:
              apiVersion: apps/v1
              kind: Deployment
              metadata:
                name: ${xr.metadata.name}
              spec:
                replicas: 2
                selector:
                  matchLabels: ${variables.labels}
                template:
                  metadata:
                    labels: ${variables.labels}
                    annotations:
                      # Pods read their environment only when they start. This changes with the data, and so replaces them.
                      checksum/config: ${checksum(desired.config)}
                  spec:
                    containers:
                      - name: worker
                        image: registry.example.org/shop/mailer:2.1.0
                        envFrom:
                          - configMapRef:
                              name: ${xr.metadata.name}
