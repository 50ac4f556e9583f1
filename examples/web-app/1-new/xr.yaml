# A team asks for an app with two replicas.
apiVersion: platform.example.org/v1alpha1
kind: WebApp
metadata:
  name: storefront
  namespace: shop
  uid: 4306b37e-5ffa-48f6-a483-3ce2b025223d
  generation: 3
  resourceVersion: "2100"
  labels:
    crossplane.io/composite: storefront
spec:
  image: registry.example.org/shop/storefront:1.4.0
  replicas: 2
  crossplane:
    compositionRef:
      name: web-app
    compositionUpdatePolicy: Automatic
