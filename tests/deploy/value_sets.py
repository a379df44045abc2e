"""Values that, between them, turn each part of the chart on and off."""

ELSEWHERE = [{"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "other"}}}]
PLACED = {
    "podAnnotations": {"example.org/team": "games"},
    "nodeSelector": {"pool": "games"},
    "tolerations": [{"key": "games", "operator": "Exists"}],
    "affinity": {
        "nodeAffinity": {
            "requiredDuringSchedulingIgnoredDuringExecution": {
                "nodeSelectorTerms": [{"matchExpressions": [{"key": "ssd", "operator": "Exists"}]}]
            }
        }
    },
    "priorityClassName": "system-cluster-critical",
}

EVERYTHING = {
    "image": {"repository": "example.org/warlog", "digest": f"sha256:{'0' * 64}"},
    "imagePullSecrets": [{"name": "registry"}],
    "partitions": 8,
    "env": {"WARLOG_CACHED_GAMES": 10_000_000, "WARLOG_REQUESTS_PER_MINUTE": 60},
    "trustedProxies": ["10.0.0.0/8"],
    "webhookNetworks": ["10.2.0.0/16"],
    "oidc": {"issuer": "https://id.example.org", "audience": "warlog"},
    "ingress": {
        "enabled": True,
        "className": "traefik",
        "host": "games.example.org",
        "tlsSecretName": "games-tls",
        "annotations": {"cert-manager.io/cluster-issuer": "acme"},
    },
    "orders": {
        **PLACED,
        "env": {"WARLOG_REQUESTS_PER_MINUTE": 0, "WARLOG_LINKS_MAKE_ACCOUNTS": False},
    },
    "keda": {
        "enabled": True,
        "prometheusUrl": "http://prometheus.monitoring:9090",
        "authenticationName": "prometheus",
        "authModes": "bearer",
    },
    "nats": {**PLACED, "replicas": 5, "storageGi": 2000, "storageClassName": "fast"},
    "admin": {**PLACED, "pod": True},
    "backup": {"claimName": "backups", "schedule": "17 3 * * *"},
    "networkPolicy": {
        "callers": ELSEWHERE,
        "egress": [{"to": ELSEWHERE, "ports": [{"port": 4318}]}],
        "webEgress": [{"to": [{"ipBlock": {"cidr": "10.9.0.0/24"}}]}],
    },
    "monitoring": {
        "podMonitor": True,
        "alerts": True,
        "dashboard": True,
        "labels": {"release": "p"},
    },
}

VALUE_SETS = {
    "defaults": {},
    "everything": EVERYTHING,
    "outside-nats": {
        "listenAddress": "::",
        "nats": {
            "externalUrl": "tls://a.example.org:4222,tls://b.example.org:4222",
            "tls": {"secretName": "", "clientSecretName": "client"},
        },
        "networkPolicy": {"externalNats": ELSEWHERE, "scrapers": []},
    },
    "smallest": {
        "console": False,
        "nats": {"replicas": 1, "separateNodes": False},
        "networkPolicy": {"enabled": False},
        **{
            service: {"replicas": 1, "autoscaling": {"enabled": False}}
            for service in ("orders", "resolver", "mods", "notifier")
        },
    },
    "suspended": {**EVERYTHING, "suspended": True},
}
