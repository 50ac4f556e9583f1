apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: web-app
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: WebApp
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
          - name: deployment
            template:
              apiVersion: apps/v1
              kind: Deployment
              metadata:
                name: ${xr.metadata.name}
              spec:
                replicas: ${xr.spec.replicas}
                selector:
                  matchLabels: ${variables.labels}
                template:
                  metadata:
                    labels: ${variables.labels}
                  spec:
                    containers:
                      - name: app
                        image: ${xr.spec.image}
          - name: service
            template:
              apiVersion: v1
              kind: Service
              metadata:
                name: ${xr.metadata.name}
              spec:
                selector: ${variables.labels}
                ports:
                  - port: 80
                    targetPort: 8080
        status:
          url: http://${observed.service.metadata.name}.${xr.metadata.namespace}.svc
          availableReplicas: ${observed.deployment.status.?availableReplicas.orValue(0)}
