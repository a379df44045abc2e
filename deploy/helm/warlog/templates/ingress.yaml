{{- with .Values.ingress }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "warlog.metadata" (list $ "front") | nindent 2 }}
  {{- with .annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- if .tlsSecretName }}
  tls:
    - hosts: [{{ .host | quote }}]
      secretName: {{ .tlsSecretName | quote }}
  {{- end }}
  rules:
    - host: {{ .host | quote }}
      http:
        paths:
          {{- range $route := list (list "/v1/feeds" "notifier") (list "/" "orders") }}
          - path: {{ first $route }}
            pathType: Prefix
            backend:
              service:
                name: {{ include "warlog.name" $ }}-{{ last $route }}
                port: { name: http }
          {{- end }}
{{- end }}
{{- end }}
