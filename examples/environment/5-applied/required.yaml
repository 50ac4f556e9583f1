# The password is p@ss/w0rd
apiVersion: v1
kind: Secret
metadata:
  name: billing-password
  namespace: shop
  uid: 088e505d-548e-4272-a0ec-0d29d4d03ee3
data:
  password: cEBzcy93MHJk
