{{- $labels := include "warlog.labels" (list $ "admin") }}
{{- $run := dict "root" $ "user" "admin" "env" dict "secrets" list }}

{{- if not .Values.suspended }}
{{- $numbers := list "--partitions" (int .Values.partitions | toString) "--replicas" (int .Values.nats.replicas | toString) }}
{{- $pod := include "warlog.runs" (set (omit $run) "command" (concat (list "warlog" "admin" "init") $numbers)) }}
---
# Not a hook: before an install there is no NATS, and after it `helm --wait` waits for services
# that wait for this. A Job cannot be changed, so each revision has its own.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "warlog.name" . }}-init-{{ print $pod $labels .Values.admin.podAnnotations .Release.Revision | sha256sum | trunc 8 }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- $labels | nindent 4 }}
spec:
  backoffLimit: 10
  template:
    metadata:
      labels:
        {{- $labels | nindent 8 }}
      {{- with .Values.admin.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      restartPolicy: Never
      {{- $pod | nindent 6 }}
{{- end }}

{{- $_ := set $run "backups" .Values.backup.claimName }}
{{- if or .Values.admin.pod .Values.suspended }}
{{- $idle := list "sh" "-c" "trap exit TERM; sleep infinity & wait" }}
{{- /* For `warlog token`. */}}
{{- $secrets := list "token-secret" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "warlog.metadata" (list $ "admin") | nindent 2 }}
spec:
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels:
      {{- include "warlog.selector" (list $ "admin") | nindent 6 }}
      warlog/idle: "true"
  template:
    metadata:
      labels:
        {{- $labels | nindent 8 }}
        warlog/idle: "true"
      {{- with .Values.admin.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      {{- include "warlog.runs" (set (set (omit $run) "command" $idle) "secrets" $secrets) | nindent 6 }}
{{- end }}

{{- if .Values.backup.schedule }}
{{- $backUp := list "warlog" "admin" "backup" "/backups/" }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  {{- include "warlog.metadata" (list $ "backup") | nindent 2 }}
spec:
  schedule: {{ .Values.backup.schedule | quote }}
  suspend: {{ .Values.suspended }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        metadata:
          labels:
            {{- $labels | nindent 12 }}
          {{- with .Values.admin.podAnnotations }}
          annotations: {{ toJson . }}
          {{- end }}
        spec:
          restartPolicy: Never
          {{- include "warlog.runs" (set (omit $run) "command" $backUp) | nindent 10 }}
{{- end }}
