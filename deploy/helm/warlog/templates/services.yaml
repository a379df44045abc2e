{{- range $service := list "orders" "resolver" "mods" "notifier" }}
{{- $own := index $.Values $service }}
{{- $this := list $ $service }}
{{- $isWeb := has $service (list "orders" "notifier") }}
{{- $isScaled := and $own.autoscaling.enabled (or $isWeb $.Values.keda.enabled) }}

{{- $secrets := list }}
{{- $env := dict "WARLOG_MONITOR_HOST" $.Values.listenAddress "WARLOG_MONITOR_PORT" 9090 }}
{{- if eq $service "resolver" }}
{{- $secrets = list "signing-secret" "sealing-secret" }}
{{- end }}
{{- if $isWeb }}
{{- $secrets = list "token-secret" }}
{{- $_ := set $env "WARLOG_HOST" $.Values.listenAddress }}
{{- $_ := set $env "WARLOG_PORT" 8080 }}
{{- $_ := set $env "WARLOG_DRAIN_S" $own.drainSeconds }}
{{- with $.Values.trustedProxies }}
{{- $_ := set $env "FORWARDED_ALLOW_IPS" (join "," .) }}
{{- end }}
{{- with $.Values.webhookNetworks }}
{{- $_ := set $env "WARLOG_WEBHOOK_NETWORKS" (join "," .) }}
{{- end }}
{{- if $.Values.oidc.issuer }}
{{- $secrets = append $secrets "account-secret" }}
{{- $_ := set $env "WARLOG_OIDC_ISSUER" $.Values.oidc.issuer }}
{{- $_ := set $env "WARLOG_OIDC_AUDIENCE" $.Values.oidc.audience }}
{{- end }}
{{- end }}
{{- if and (eq $service "orders") $.Values.console }}
{{- $_ := set $env "WARLOG_CONSOLE_DIR" "/opt/warlog/console" }}
{{- end }}
{{- /* Not by merge, which would let a common value replace a service's own 0 or false. */}}
{{- range $given := list $.Values.env $own.env }}
{{- range $name, $value := $given }}
{{- $_ := set $env $name $value }}
{{- end }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "warlog.metadata" $this | nindent 2 }}
spec:
  {{- if $.Values.suspended }}
  replicas: 0
  {{- else if not $isScaled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  minReadySeconds: 5
  selector:
    matchLabels:
      {{- include "warlog.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "warlog.labels" $this | nindent 8 }}
      {{- with $own.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      terminationGracePeriodSeconds: {{ add 25 ($own.drainSeconds | default 0) }}
      {{- include "warlog.spread" (list $ $service false) | nindent 6 }}
      {{- $command := list "warlog" "serve" $service }}
      {{- include "warlog.runs" (dict "root" $ "user" $service "command" $command "env" $env "secrets" $secrets) | nindent 6 }}
          ports:
            - { name: monitor, containerPort: 9090 }
            {{- if $isWeb }}
            - { name: http, containerPort: 8080 }
            {{- end }}
          startupProbe:
            httpGet: { path: /healthz, port: monitor }
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: monitor }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          {{- /* Longer than NATS takes to elect a leader, which all replicas would notice at once. */}}
          readinessProbe:
            httpGet: { path: /readyz, port: monitor }
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
---
{{ include "warlog.budget" $this }}
{{- if $isWeb }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "warlog.metadata" $this | nindent 2 }}
spec:
  selector:
    {{- include "warlog.selector" $this | nindent 4 }}
  ports:
    - { name: http, port: 80, targetPort: http }
{{- end }}
{{- end }}
