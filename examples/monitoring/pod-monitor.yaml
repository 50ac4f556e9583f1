# Has the Prometheus Operator scrape the function's pods.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: function-feedback
  namespace: crossplane-system
spec:
  selector:
    matchLabels:
      # The name of the Function.
      pkg.crossplane.io/function: function-feedback
  podMetricsEndpoints:
    - port: metrics
