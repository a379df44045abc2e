{{- range $service := list "orders" "resolver" "mods" "notifier" }}
{{- $own := index $.Values $service }}
{{- $target := printf "%s-%s" (include "warlog.name" $) $service }}
{{- $queue := get (dict "resolver" "inputs" "mods" "jobs") $service }}
{{- if and $own.autoscaling.enabled (not $.Values.suspended) (or (not $queue) $.Values.keda.enabled) }}
{{- $most := $own.autoscaling.maxReplicas }}
{{- if lt (int $most) (int $own.replicas) }}
{{- fail (printf "%s.autoscaling.maxReplicas is less than %s.replicas" $service $service) }}
{{- end }}
{{- if eq $service "resolver" }}
{{- $most = max $own.replicas (min $most $.Values.partitions) }}
{{- end }}
---
{{- if $queue }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "warlog.metadata" (list $ $service) | nindent 2 }}
spec:
  scaleTargetRef: { name: {{ $target }} }
  minReplicaCount: {{ $own.replicas }}
  maxReplicaCount: {{ $most }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        # A backlog is near 0 as soon as there are enough replicas, so they go slowly.
        scaleDown:
          stabilizationWindowSeconds: 600
          policies: [{ type: Pods, value: 1, periodSeconds: 120 }]
  triggers:
    # A nats-jetstream trigger reads one consumer, and each partition has its own. Every gateway
    # reports the sum of all, hence the max.
    - type: prometheus
      metadata:
        serverAddress: {{ $.Values.keda.prometheusUrl | quote }}
        query: max(warlog_backlog_messages{queue="{{ $queue }}",namespace="{{ $.Release.Namespace }}",pod=~"{{ include "warlog.name" $ }}-orders-.*"})
        threshold: {{ int $own.autoscaling.backlog | quote }}
        # No figure is an error, which leaves the replicas as they are.
        ignoreNullValues: "false"
        {{- with $.Values.keda.authModes }}
        authModes: {{ . | quote }}
        {{- end }}
      {{- with $.Values.keda.authenticationName }}
      authenticationRef: { name: {{ . | quote }} }
      {{- end }}
{{- else }}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "warlog.metadata" (list $ $service) | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ $target }} }
  minReplicas: {{ $own.replicas }}
  maxReplicas: {{ $most }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ $own.autoscaling.cpuPercent }} }
  behavior:
    # The callers of a pod that goes all connect again, and meet cold caches.
    scaleDown:
      policies: [{ type: Pods, value: 1, periodSeconds: 60 }]
{{- end }}
{{- end }}
{{- end }}
