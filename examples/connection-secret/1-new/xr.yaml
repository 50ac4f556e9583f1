# The first pass: the database has no address yet.
apiVersion: platform.example.org/v1alpha1
kind: PostgresInstance
metadata:
  name: billing
  namespace: shop
  uid: 6e94d012-5543-47d8-aea6-fbe56946f013
  generation: 3
  resourceVersion: "6100"
  labels:
    crossplane.io/composite: billing
spec:
  passwordSecretName: billing-password
  crossplane:
    compositionRef:
      name: connection-secret
    compositionUpdatePolicy: Automatic
