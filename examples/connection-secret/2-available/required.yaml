# The provider writes this Secret, and Crossplane reads the Instance's connection details from it.
# The password is p@ss/w0rd
apiVersion: v1
kind: Secret
metadata:
  name: billing-rds
  namespace: shop
  uid: 791b33a5-0488-4c6c-a132-76edc293d8ff
type: connection.crossplane.io/v1alpha1
data:
  password: cEBzcy93MHJk
