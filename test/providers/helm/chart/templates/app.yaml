{{- if .Values.broken }}{{ fail "these values are broken" }}{{ end }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  colour: {{ .Values.colour | default "none" }}
  version: {{ .Chart.Version }}
{{- with .Values.tag }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $.Release.Name }}
spec:
  replicas: 1
  selector:
    matchLabels: {app: {{ $.Release.Name }}}
  template:
    metadata:
      labels: {app: {{ $.Release.Name }}}
    spec:
      containers:
        - {name: app, image: "example.invalid/app:{{ . }}"}
{{- end }}
