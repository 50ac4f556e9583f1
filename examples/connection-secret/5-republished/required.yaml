# The password is r0t@ted/p@ss
apiVersion: v1
kind: Secret
metadata:
  name: billing-password
  namespace: shop
  uid: 088e505d-548e-4272-a0ec-0d29d4d03ee3
data:
  password: cjB0QHRlZC9wQHNz
