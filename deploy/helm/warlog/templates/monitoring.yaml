{{- $monitoring := .Values.monitoring }}
{{- if $monitoring.podMonitor }}
---
# Of pods and not of a Service, so that those which are not ready are scraped too.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "warlog.metadata" (list $ "metrics") | nindent 2 }}
    {{- with $monitoring.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "warlog.selector" (list $ "") | nindent 6 }}
  podMetricsEndpoints:
    - { port: monitor, path: /metrics, interval: 15s }
{{- end }}
{{- if $monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "warlog.metadata" (list $ "alerts") | nindent 2 }}
    {{- with $monitoring.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  {{- .Files.Get "files/alerts.yaml" | required "files/alerts.yaml is missing" | nindent 2 }}
{{- end }}
{{- if $monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "warlog.metadata" (list $ "dashboard") | nindent 2 }}
    {{- with $monitoring.dashboardLabels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
data:
  warlog.json: |
    {{- .Files.Get "files/dashboard.json" | required "files/dashboard.json is missing" | nindent 4 }}
{{- end }}
