# docs/running.md explains installing; values.schema.json refuses what it does not know.

image:
  # Build it from deploy/Dockerfile, and push it to a registry of yours.
  repository: warlog
  # The chart's appVersion, if empty.
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# The Secret with the keys that deploy/make-secrets writes. Each pod gets only those it needs.
secretName: warlog

# The most resolvers that can share the work. It can be raised while games run, never lowered.
partitions: 16

# Runs no service and no init, only NATS and the admin pod. For a restore.
suspended: false

# WARLOG_* and OTEL_* variables for all four services. Each has an `env` of its own, too.
env: {}

# "::" in a cluster that has only IPv6.
listenAddress: 0.0.0.0

# Addresses or networks of your ingress controller, whose X-Forwarded-For is believed.
# Without them, all callers without a token share one rate limit.
trustedProxies: []

# Private networks that webhooks may point into.
webhookNetworks: []

# Your identity provider. The Secret then needs the key `account-secret`.
oidc:
  issuer: ""
  audience: ""

# Serve the web console at /.
console: true

ingress:
  enabled: false
  className: ""
  host: ""
  # The host's certificate. Leave it empty only if TLS ends in front of the controller.
  tlsSecretName: ""
  annotations: {}

orders:
  replicas: 2
  resources:
    requests: { cpu: 500m, memory: 512Mi }
    limits: { memory: 2Gi }
  autoscaling: { enabled: true, maxReplicas: 10, cpuPercent: 70 }
  # How long a pod goes on serving after SIGTERM, while the ingress learns that it is leaving.
  drainSeconds: 5
  env: {}
  # These five can be given to each service, and to `nats` and `admin`.
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""

notifier:
  replicas: 2
  resources:
    requests: { cpu: 500m, memory: 512Mi }
    limits: { memory: 2Gi }
  autoscaling: { enabled: true, maxReplicas: 10, cpuPercent: 70 }
  drainSeconds: 5
  env: {}

resolver:
  replicas: 2
  resources:
    requests: { cpu: 500m, memory: 512Mi }
    limits: { memory: 2Gi }
  # With `keda`: one replica for each `backlog` inputs that wait, and no more than `partitions`.
  autoscaling: { enabled: true, maxReplicas: 16, backlog: 500 }
  env: {}

mods:
  replicas: 2
  resources:
    requests: { cpu: "1", memory: 1Gi }
    limits: { memory: 4Gi }
  # With `keda`: one replica for each `backlog` jobs that wait.
  autoscaling: { enabled: true, maxReplicas: 10, backlog: 16 }
  env: {}
  # A sandbox for the pods that run uploaded code, such as gvisor.
  runtimeClassName: ""

# Scales resolver and mods. It needs KEDA, and a Prometheus that scrapes the gateways.
keda:
  enabled: false
  prometheusUrl: ""
  # A TriggerAuthentication, if that Prometheus needs one, and its kind: bearer, basic or tls.
  authenticationName: ""
  authModes: ""

nats:
  # Your own NATS, in place of the chart's: tls://a:4222,tls://b:4222. It needs the users of
  # files/permissions.conf. Of the rest of `nats`, only `replicas` and `tls` then count.
  externalUrl: ""
  # Servers, each with a copy of every stream. Another number takes a backup and a new installation.
  replicas: 3
  tls:
    # Holds ca.crt, and for the chart's NATS tls.crt and tls.key, valid as server and as client
    # for *.RELEASE-nats.NAMESPACE.svc. Empty, with externalUrl: trust the system's CAs.
    secretName: warlog-nats-tls
    # A Secret with tls.crt and tls.key, if your own NATS asks clients for a certificate.
    clientSecretName: ""
  image:
    repository: nats
    # It needs a shell, and 2.14.5 or newer.
    tag: 2.15.1-alpine
    digest: ""
    pullPolicy: IfNotPresent
  # Of each server. Streams may fill 85% of it.
  storageGi: 50
  storageClassName: ""
  resources:
    requests: { cpu: "1", memory: 2Gi }
    limits: { memory: 4Gi }
  # Two servers on one node can fail together. Turn this off only to try the chart out.
  separateNodes: true

admin:
  # An idle pod for `kubectl exec deploy/RELEASE-admin -- warlog admin ...`.
  pod: false
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 2Gi }

backup:
  # A PersistentVolumeClaim of yours. It is mounted at /backups, in the admin pod too.
  claimName: ""
  # When to write a backup to it, such as "17 3 * * *".
  schedule: ""

networkPolicy:
  enabled: true
  # Each is a list of NetworkPolicy peers.
  # Who may call the gateway and the notifier. Empty: anybody.
  callers: []
  # Who may scrape metrics and NATS's monitoring port. Empty: nobody.
  scrapers:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: monitoring }
  dns:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: kube-system }
  # Where nats.externalUrl is.
  externalNats: []
  # These two are lists of egress rules. For all services, such as to a collector of traces:
  egress: []
  # For the gateway and the notifier, such as to an identity provider on a private network:
  webEgress: []

monitoring:
  # These two need the Prometheus operator, and `labels` that your Prometheus selects.
  podMonitor: false
  alerts: false
  labels: {}
  # A ConfigMap, for Grafana's sidecar.
  dashboard: false
  dashboardLabels: { grafana_dashboard: "1" }
