# A team asks for a backend. Only its migration is created.
apiVersion: platform.example.org/v1alpha1
kind: Backend
metadata:
  name: orders
  namespace: shop
  uid: 2e427c26-8ac1-468b-9add-94b65e2d6c14
  generation: 1
  resourceVersion: "4100"
spec:
  image: registry.example.org/shop/orders:2.0.0
  replicas: 2
  databaseSecret: orders-database
