# v1beta1, because `crossplane beta render` of CLI v1.16 knows no other version. Later CLIs take it too.
apiVersion: pkg.crossplane.io/v1beta1
kind: Function
metadata:
  name: function-feedback
  annotations:
    # render calls the server that you started, and pulls nothing.
    render.crossplane.io/runtime: Development
    render.crossplane.io/runtime-development-target: 127.0.0.1:9443
spec:
  package: registry.example.org/platform/function-feedback:v0.3.0
