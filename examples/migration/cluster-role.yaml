# Lets Crossplane compose Jobs. Printed by: function-feedback schema --cluster-role .
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: migration:aggregate-to-crossplane
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
  - apiGroups:
      - batch
    resources:
      - jobs
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
