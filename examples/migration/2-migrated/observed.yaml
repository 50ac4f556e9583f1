apiVersion: batch/v1
kind: Job
metadata:
  name: orders-migrate-c8a5d89f
  namespace: shop
  uid: 3f5ddfcc-5c21-41be-8fd9-2132bc67a312
  generation: 1
  annotations:
    crossplane.io/composition-resource-name: migrate-c8a5d89f
    feedback.fn.crossplane.io/composite-generation: "1"
    feedback.fn.crossplane.io/composite-resource-version: "4100"
    feedback.fn.crossplane.io/digest: e0479672cee765877da9d7e8
spec:
  backoffLimit: 2
  template:
    spec:
      containers:
        - args:
            - migrate
          envFrom:
            - secretRef:
                name: orders-database
          image: registry.example.org/shop/orders:2.0.0
          name: migrate
      restartPolicy: Never
status:
  succeeded: 1
  conditions:
    - type: Complete
      status: "True"
      reason: CompletionsReached
      lastTransitionTime: "2026-01-05T10:01:00Z"
