{{/* What every pod has. A list: the root, and the component whose values place it. */}}
{{- define "warlog.pod" -}}
{{- $root := index . 0 -}}
{{- $own := index $root.Values (index . 1) -}}
automountServiceAccountToken: false
{{- /* A Service named warlog would otherwise set WARLOG_PORT. */}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: { type: RuntimeDefault }
{{- with $root.Values.imagePullSecrets }}
imagePullSecrets: {{ toJson . }}
{{- end }}
{{- range $key := list "nodeSelector" "tolerations" "affinity" "priorityClassName" "runtimeClassName" }}
{{- with index $own $key }}
{{ $key }}: {{ toJson . }}
{{- end }}
{{- end }}
{{- end -}}

{{- define "warlog.confined" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end -}}

{{/* A list: the root, a component, and whether two of its pods must not share a node. */}}
{{- define "warlog.spread" -}}
{{- $selector := include "warlog.selector" . -}}
topologySpreadConstraints:
  - topologyKey: topology.kubernetes.io/zone
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels:
        {{- $selector | nindent 8 }}
  - topologyKey: kubernetes.io/hostname
    maxSkew: 1
    {{- if index . 2 }}
    whenUnsatisfiable: DoNotSchedule
    minDomains: {{ (index . 0).Values.nats.replicas }}
    {{- else }}
    whenUnsatisfiable: ScheduleAnyway
    {{- end }}
    labelSelector:
      matchLabels:
        {{- $selector | nindent 8 }}
{{- end -}}

{{/*
A pod of Warlog's image, but for its probes and ports. It ends in the container, so that they can follow.
A dict: root, user (also the component whose values count), env, secrets (keys of the Secret),
command, and optionally backups (a claim).
*/}}
{{- define "warlog.runs" -}}
{{- $values := .root.Values -}}
{{- $tls := $values.nats.tls -}}
{{- $env := dict "WARLOG_NATS_URL" (include "warlog.natsUrl" .root) "WARLOG_NATS_USER" .user -}}
{{- $_ := set $env "WARLOG_NATS_PASSWORD_FILE" (printf "/run/warlog/nats-%s" .user) -}}
{{- range .secrets }}
{{- $_ := set $env (printf "WARLOG_%s_FILE" (. | upper | replace "-" "_")) (printf "/run/warlog/%s" .) -}}
{{- end }}
{{- if $tls.secretName }}
{{- $_ := set $env "WARLOG_NATS_CA_FILE" "/run/warlog/ca.crt" -}}
{{- end }}
{{- if $tls.clientSecretName }}
{{- $_ := set $env "WARLOG_NATS_CERT_FILE" "/run/warlog/tls.crt" -}}
{{- $_ := set $env "WARLOG_NATS_KEY_FILE" "/run/warlog/tls.key" -}}
{{- end }}
{{- include "warlog.pod" (list .root .user) }}
volumes:
  - name: tmp
    emptyDir: { sizeLimit: 1Gi }
  - name: secrets
    projected:
      defaultMode: 288 # 0440
      sources:
        - secret:
            name: {{ $values.secretName | quote }}
            items:
              {{- range prepend .secrets (printf "nats-%s" .user) }}
              - { key: {{ . }}, path: {{ . }} }
              {{- end }}
        {{- with $tls.secretName }}
        - secret:
            name: {{ . | quote }}
            items: [{ key: ca.crt, path: ca.crt }]
        {{- end }}
        {{- with $tls.clientSecretName }}
        - secret:
            name: {{ . | quote }}
            items: [{ key: tls.crt, path: tls.crt }, { key: tls.key, path: tls.key }]
        {{- end }}
  {{- if .backups }}
  - name: backups
    persistentVolumeClaim: { claimName: {{ .backups | quote }} }
  {{- end }}
containers:
  - name: {{ .user }}
    {{- include "warlog.image" (list $values.image .root.Chart.AppVersion) | nindent 4 }}
    command: {{ toJson .command }}
    env:
      {{- range $name, $value := merge $env .env }}
      {{- /* toJson writes 10000000 in full, where quote writes 1e+07. */}}
      - { name: {{ $name | quote }}, value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }} }
      {{- end }}
      {{- if has "sealing-secret" .secrets }}
      {{- range list "signing" "sealing" }}
      - name: WARLOG_OLD_{{ upper . }}_SECRETS
        valueFrom:
          secretKeyRef: { name: {{ $values.secretName | quote }}, key: old-{{ . }}-secrets, optional: true }
      {{- end }}
      {{- end }}
    volumeMounts:
      - { name: tmp, mountPath: /tmp }
      - { name: secrets, mountPath: /run/warlog, readOnly: true }
      {{- if .backups }}
      - { name: backups, mountPath: /backups }
      {{- end }}
    resources: {{ toJson (index $values .user).resources }}
    terminationMessagePolicy: FallbackToLogsOnError
    {{- include "warlog.confined" . | nindent 4 }}
{{- end -}}

{{/* A list: the root, and a component. */}}
{{- define "warlog.budget" -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "warlog.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  {{- if ne (index . 1) "nats" }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  {{- end }}
  selector:
    matchLabels:
      {{- include "warlog.selector" . | nindent 6 }}
{{- end -}}
