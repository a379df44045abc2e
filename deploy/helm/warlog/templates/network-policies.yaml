{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $components := list "orders" "resolver" "mods" "notifier" "admin" }}
{{- if not .Values.nats.externalUrl }}
{{- $components = append $components "nats" }}
{{- else if not $policy.externalNats }}
{{- fail "with nats.externalUrl, say in networkPolicy.externalNats where that NATS is" }}
{{- end }}
{{- $nats := list (dict "podSelector" (dict "matchLabels" (include "warlog.selector" (list $ "nats") | fromYaml))) }}
{{- range $component := $components }}
{{- $isWeb := has $component (list "orders" "notifier") }}
{{- $isNats := eq $component "nats" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "warlog.metadata" (list $ $component) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "warlog.selector" (list $ $component) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    {{- if $isWeb }}
    - ports: [{ port: 8080 }]
      {{- with $policy.callers }}
      from: {{ toJson . }}
      {{- end }}
    {{- end }}
    {{- if $isNats }}
    - ports: [{ port: 4222 }]
      from:
        - podSelector:
            matchLabels:
              {{- include "warlog.selector" (list $ "") | nindent 14 }}
    - ports: [{ port: 6222 }]
      from: {{ toJson $nats }}
    {{- end }}
    {{- if and $policy.scrapers (ne $component "admin") }}
    - ports: [{ port: {{ $isNats | ternary 8222 9090 }} }]
      from: {{ toJson $policy.scrapers }}
    {{- end }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
      to: {{ toJson $policy.dns }}
    {{- if $.Values.nats.externalUrl }}
    - to: {{ toJson $policy.externalNats }}
    {{- else }}
    - ports: [{ port: {{ $isNats | ternary 6222 4222 }} }]
      to: {{ toJson $nats }}
    {{- end }}
    {{- /* Notifiers post to webhooks, and both fetch an identity provider's keys. */}}
    {{- if or (eq $component "notifier") (and $isWeb $.Values.oidc.issuer) }}
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: { cidr: "2000::/3" }
        {{- if eq $component "notifier" }}
        {{- range $.Values.webhookNetworks }}
        - ipBlock: { cidr: {{ . | quote }} }
        {{- end }}
        {{- end }}
    {{- end }}
    {{- if not (has $component (list "nats" "admin")) }}
    {{- range concat $policy.egress ($isWeb | ternary $policy.webEgress list) }}
    - {{ toJson . }}
    {{- end }}
    {{- end }}
{{- end }}
{{- end }}
