{{/* Short enough for the longest suffix, and for those that Kubernetes adds. */}}
{{- define "warlog.name" -}}
{{- .Release.Name | replace "." "-" | trunc 40 | trimSuffix "-" -}}
{{- end -}}

{{/* The rest take a list: the root, and a component's name. */}}
{{- define "warlog.selector" -}}
app.kubernetes.io/name: warlog
app.kubernetes.io/instance: {{ (index . 0).Release.Name | quote }}
{{- with index . 1 }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end -}}

{{- define "warlog.labels" -}}
{{- $root := index . 0 -}}
{{ include "warlog.selector" . }}
app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end -}}

{{/* It ends in the labels, so that more can follow. */}}
{{- define "warlog.metadata" -}}
{{- $root := index . 0 -}}
name: {{ include "warlog.name" $root }}-{{ index . 1 }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "warlog.labels" . | nindent 2 }}
{{- end -}}

{{/* A list: an image's values, and the tag to use if they have none. */}}
{{- define "warlog.image" -}}
{{- $image := index . 0 -}}
image: "{{ $image.repository }}:{{ $image.tag | default (index . 1) }}{{ with $image.digest }}@{{ . }}{{ end }}"
imagePullPolicy: {{ $image.pullPolicy }}
{{- end -}}

{{/* The host names of the chart's NATS servers, with spaces between them. */}}
{{- define "warlog.natsHosts" -}}
{{- $name := printf "%s-nats" (include "warlog.name" .) -}}
{{- range $index := until (int .Values.nats.replicas) -}}
{{- if $index }} {{ end }}{{ $name }}-{{ $index }}.{{ $name }}.{{ $.Release.Namespace }}.svc
{{- end -}}
{{- end -}}

{{- define "warlog.natsUrl" -}}
{{- if .Values.nats.externalUrl -}}
{{ .Values.nats.externalUrl }}
{{- else -}}
{{- range $index, $host := splitList " " (include "warlog.natsHosts" .) -}}
{{- if $index }},{{ end }}tls://{{ $host }}:4222
{{- end -}}
{{- end -}}
{{- end -}}
