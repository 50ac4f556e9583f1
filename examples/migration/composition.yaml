apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: migration
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: Backend
  mode: Pipeline
  pipeline:
    - step: feedback
      functionRef:
        name: function-feedback
      input:
        apiVersion: feedback.fn.crossplane.io/v1beta1
        kind: Input
        order:
          # Until the Job has completed, the Deployment is not created, or keeps its old image.
          - match: {name: app}
            after: [migrate-*]
        variables:
          # A Job cannot be edited, so each image gets one of its own. The one before it is then deleted.
          release: ${sha256(xr.spec.image).truncate(8)}
          labels:
            app.kubernetes.io/name: ${xr.metadata.name}
          database:
            - secretRef:
                name: ${xr.spec.databaseSecret}
        resources:
          - name: migrate-${variables.release}
            template:
              apiVersion: batch/v1
              kind: Job
              metadata:
                name: ${xr.metadata.name}-migrate-${variables.release}
              spec:
                # Set no ttlSecondsAfterFinished: Crossplane would create the Job again, and it would run again.
                backoffLimit: 2
                template:
                  spec:
                    restartPolicy: Never
                    containers:
                      - name: migrate
                        image: ${xr.spec.image}
                        args: [migrate]
                        envFrom: ${variables.database}
          - name: app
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
                        envFrom: ${variables.database}
