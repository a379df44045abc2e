{{- define "warlog.natsConfig" -}}
{{- $nats := .Values.nats -}}
{{- $host := contains ":" .Values.listenAddress | ternary (printf "[%s]" .Values.listenAddress) .Values.listenAddress -}}
server_name: $POD_NAME
listen: "{{ $host }}:4222"
http: "{{ $host }}:8222"
# A client or server that hangs keeps its share of the requests until it has missed two.
ping_interval: "5s"
lame_duck_grace_period: 2s
lame_duck_duration: 30s

tls {
  cert_file: "/run/nats/tls/tls.crt"
  key_file: "/run/nats/tls/tls.key"
}

jetstream {
  store_dir: "/data"
  # By default NATS syncs every two minutes, and a power cut loses what it has acknowledged.
  sync_interval: always
  max_file_store: {{ div (mul $nats.storageGi 1073741824 90) 100 }}
}

accounts {
  WARLOG {
    # It counts all replicas. Services can see this limit, and not the server's.
    jetstream { max_file: {{ div (mul $nats.storageGi $nats.replicas 1073741824 85) 100 }} }
    include "permissions.conf"
  }
}
{{- if gt (int $nats.replicas) 1 }}

cluster {
  name: "warlog"
  listen: "{{ $host }}:6222"
  ping_interval: "2s"
  no_advertise: true
  routes: $NATS_ROUTES
  authorization { user: routes, password: $NATS_PASSWORD_ROUTES }
  tls {
    cert_file: "/run/nats/tls/tls.crt"
    key_file: "/run/nats/tls/tls.key"
    ca_file: "/run/nats/tls/ca.crt"
  }
}
{{- end }}
{{- end -}}

{{- if not .Values.nats.externalUrl }}
{{- $nats := .Values.nats }}
{{- $this := list $ "nats" }}
{{- $name := printf "%s-nats" (include "warlog.name" .) }}
{{- $config := include "warlog.natsConfig" . }}
{{- $script := .Files.Get "files/start-nats.sh" }}
{{- with lookup "apps/v1" "StatefulSet" .Release.Namespace $name }}
{{- if not (has (int .spec.replicas) (list 0 (int $nats.replicas))) }}
{{- fail (printf "nats.replicas is %d here, and changing it can lose every game. Make a backup, and restore that on a new installation." (int .spec.replicas)) }}
{{- end }}
{{- end }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "warlog.metadata" $this | nindent 2 }}
data:
  nats.conf: |
    {{- $config | nindent 4 }}
  permissions.conf: |
    {{- .Files.Get "files/permissions.conf" | nindent 4 }}
  start-nats.sh: |
    {{- $script | nindent 4 }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "warlog.metadata" $this | nindent 2 }}
spec:
  clusterIP: None
  # No server is ready before it has found the others.
  publishNotReadyAddresses: true
  selector:
    {{- include "warlog.selector" $this | nindent 4 }}
  ports:
    - { name: client, port: 4222, appProtocol: tcp }
    - { name: routes, port: 6222, appProtocol: tcp }
    - { name: monitor, port: 8222, appProtocol: http }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "warlog.metadata" $this | nindent 2 }}
spec:
  serviceName: {{ $name }}
  replicas: {{ $nats.replicas }}
  podManagementPolicy: Parallel
  minReadySeconds: 10
  selector:
    matchLabels:
      {{- include "warlog.selector" $this | nindent 6 }}
  template:
    metadata:
      # Without the version, so that a new release of Warlog does not restart NATS.
      labels:
        {{- include "warlog.selector" $this | nindent 8 }}
      annotations: {{ merge (dict "checksum/config" (print $config $script | sha256sum)) ($nats.podAnnotations | default dict) | toJson }}
    spec:
      terminationGracePeriodSeconds: 60
      {{- include "warlog.spread" (list $ "nats" $nats.separateNodes) | nindent 6 }}
      {{- include "warlog.pod" $this | nindent 6 }}
      volumes:
        - name: config
          configMap: { name: {{ $name }} }
        - name: tls
          secret: { secretName: {{ $nats.tls.secretName | quote }}, defaultMode: 288 }
        - name: passwords
          secret:
            secretName: {{ .Values.secretName | quote }}
            defaultMode: 288 # 0440
            items:
              {{- range list "admin" "orders" "resolver" "mods" "notifier" "routes" }}
              - { key: nats-{{ . }}, path: nats-{{ . }} }
              {{- end }}
      containers:
        - name: nats
          {{- include "warlog.image" (list $nats.image "") | nindent 10 }}
          command:
            - sh
            - /etc/nats/start-nats.sh
            - /etc/nats/nats.conf
            - /run/nats/passwords
            {{- if gt (int $nats.replicas) 1 }}
            {{- range splitList " " (include "warlog.natsHosts" .) }}
            - {{ . }}:6222
            {{- end }}
            {{- end }}
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef: { fieldPath: metadata.name }
            - { name: NATS_TLS_DIR, value: /run/nats/tls }
            {{- if (($nats.resources).requests).memory }}
            # Go's collector does not see the container's memory by itself.
            - name: GOMEMLIMIT
              valueFrom:
                resourceFieldRef: { resource: requests.memory }
            {{- end }}
          ports:
            - { name: client, containerPort: 4222 }
            - { name: routes, containerPort: 6222 }
            - { name: nats-monitor, containerPort: 8222 }
          volumeMounts:
            - { name: config, mountPath: /etc/nats, readOnly: true }
            - { name: tls, mountPath: /run/nats/tls, readOnly: true }
            - { name: passwords, mountPath: /run/nats/passwords, readOnly: true }
            - { name: data, mountPath: /data }
          # Passes once the server has caught up with every stream, so an upgrade waits for that.
          startupProbe:
            httpGet: { path: /healthz, port: nats-monitor }
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 720
          readinessProbe:
            httpGet: { path: "/healthz?js-server-only=true", port: nats-monitor }
            periodSeconds: 10
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: "/healthz?js-enabled-only=true", port: nats-monitor }
            periodSeconds: 30
            timeoutSeconds: 5
          lifecycle:
            # Hands its leaderships and its clients over, and then exits.
            preStop:
              exec: { command: [sh, -c, "kill -USR2 1 && sleep 40"] }
          resources: {{ toJson $nats.resources }}
          terminationMessagePolicy: FallbackToLogsOnError
          {{- include "warlog.confined" . | nindent 10 }}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $nats.storageClassName }}
        storageClassName: {{ . | quote }}
        {{- end }}
        resources:
          requests: { storage: {{ int $nats.storageGi }}Gi }
---
{{ include "warlog.budget" $this }}
{{- end }}
