# Warlog on one machine, with one NATS server. First run: deploy/make-secrets deploy/secrets
name: warlog

x-confined: &confined
  user: "10001:10001"
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging:
    options: { max-size: 20m, max-file: "5" }

x-warlog: &warlog
  <<: *confined
  image: warlog:0.1.0
  pull_policy: never
  init: true
  tmpfs: ["/tmp:mode=1777"]
  # Your own WARLOG_* and OTEL_* variables.
  env_file: [{ path: warlog.env, required: false }]
  networks: [inside]

x-service: &service
  <<: *warlog
  depends_on:
    init: { condition: service_completed_successfully }
  stop_grace_period: 25s
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9090/readyz')"]
    interval: 10s
    timeout: 5s
    start_period: 30s

x-nats: &nats
  WARLOG_NATS_URL: tls://nats:4222
  WARLOG_NATS_CA_FILE: /run/secrets/ca.crt

x-monitored: &monitored
  <<: *nats
  WARLOG_MONITOR_PORT: "9090"

x-web: &web
  <<: *monitored
  WARLOG_PORT: "8080"
  WARLOG_TOKEN_SECRET_FILE: /run/secrets/token-secret
  WARLOG_ACCOUNT_SECRET_FILE: /run/secrets/account-secret
  # Only `front` is published, and it drops a caller's own X-Forwarded-For.
  FORWARDED_ALLOW_IPS: "*"

x-admin: &admin
  <<: *nats
  WARLOG_NATS_USER: admin
  WARLOG_NATS_PASSWORD_FILE: /run/secrets/nats-admin

services:
  # Docker makes a volume for root.
  own-volumes:
    image: &nats-image nats:2.15.1-alpine
    command: [chown, "10001:10001", /data, /backups, /front]
    network_mode: none
    volumes: ["data:/data", "backups:/backups", "front:/front"]

  nats:
    <<: *confined
    image: *nats-image
    depends_on:
      own-volumes: { condition: service_completed_successfully }
    command: [sh, /etc/nats/start-nats.sh, /etc/nats/nats.conf, /run/secrets]
    environment:
      NATS_TLS_DIR: /run/secrets
      NATS_MAX_FILE: ${WARLOG_STORAGE:-20GB}
    secrets: [tls.crt, tls.key, nats-admin, nats-orders, nats-resolver, nats-mods, nats-notifier]
    volumes:
      - data:/data
      - ./compose/nats.conf:/etc/nats/nats.conf:ro
      - ./helm/warlog/files/permissions.conf:/etc/nats/permissions.conf:ro
      - ./helm/warlog/files/start-nats.sh:/etc/nats/start-nats.sh:ro
    networks: [inside, mods]
    stop_grace_period: 30s
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:8222/healthz"]
      interval: 5s
      start_period: 10m

  init:
    <<: *warlog
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: "no"
    depends_on: &after-nats
      nats: { condition: service_healthy }
    command: [warlog, admin, init]
    environment: *admin
    secrets: [ca.crt, nats-admin]

  # docker compose run --rm admin warlog admin status
  admin:
    <<: *warlog
    profiles: [admin]
    restart: "no"
    depends_on: *after-nats
    command: [warlog, admin, --help]
    environment:
      <<: *admin
      WARLOG_TOKEN_SECRET_FILE: /run/secrets/token-secret
    secrets: [ca.crt, nats-admin, token-secret]
    volumes: ["backups:/backups"]

  orders:
    <<: *service
    command: [warlog, serve, orders]
    environment:
      <<: *web
      WARLOG_NATS_USER: orders
      WARLOG_NATS_PASSWORD_FILE: /run/secrets/nats-orders
      WARLOG_CONSOLE_DIR: /opt/warlog/console
    secrets: [ca.crt, nats-orders, token-secret, account-secret]
    networks: [inside, outside]

  notifier:
    <<: *service
    command: [warlog, serve, notifier]
    environment:
      <<: *web
      WARLOG_NATS_USER: notifier
      WARLOG_NATS_PASSWORD_FILE: /run/secrets/nats-notifier
    secrets: [ca.crt, nats-notifier, token-secret, account-secret]
    networks: [inside, outside]

  resolver:
    <<: *service
    command: [warlog, serve, resolver]
    # WARLOG_OLD_*_SECRETS go here, where no other service gets them.
    env_file: [{ path: warlog.env, required: false }, { path: secrets/resolver.env, required: false }]
    environment:
      <<: *monitored
      WARLOG_NATS_USER: resolver
      WARLOG_NATS_PASSWORD_FILE: /run/secrets/nats-resolver
      WARLOG_SIGNING_SECRET_FILE: /run/secrets/signing-secret
      WARLOG_SEALING_SECRET_FILE: /run/secrets/sealing-secret
    secrets: [ca.crt, nats-resolver, signing-secret, sealing-secret]

  mods:
    <<: *service
    command: [warlog, serve, mods]
    environment:
      <<: *monitored
      WARLOG_NATS_USER: mods
      WARLOG_NATS_PASSWORD_FILE: /run/secrets/nats-mods
    secrets: [ca.crt, nats-mods]
    mem_limit: 4g
    pids_limit: 512
    networks: [mods]

  front:
    <<: *confined
    image: caddy:2.11-alpine
    # Its program carries this capability, and cannot start without.
    cap_add: [NET_BIND_SERVICE]
    depends_on:
      orders: { condition: service_healthy }
      notifier: { condition: service_healthy }
    environment:
      # A host's name makes Caddy get a certificate for it.
      WARLOG_SITE: ${WARLOG_SITE:-:80}
      XDG_DATA_HOME: /front
      XDG_CONFIG_HOME: /front
    ports:
      - ${WARLOG_PUBLISH_HTTP:-127.0.0.1:8080}:80
      - ${WARLOG_PUBLISH_HTTPS:-127.0.0.1:8443}:443
    volumes: ["front:/front", "./compose/Caddyfile:/etc/caddy/Caddyfile:ro"]
    networks: [outside]

networks:
  inside: { internal: true }
  mods: { internal: true }
  outside: {}

volumes:
  data: {}
  backups: {}
  front: {}

secrets:
  ca.crt: { file: secrets/tls/ca.crt }
  tls.crt: { file: secrets/tls/tls.crt }
  tls.key: { file: secrets/tls/tls.key }
  token-secret: { file: secrets/keys/token-secret }
  account-secret: { file: secrets/keys/account-secret }
  signing-secret: { file: secrets/keys/signing-secret }
  sealing-secret: { file: secrets/keys/sealing-secret }
  nats-admin: { file: secrets/keys/nats-admin }
  nats-orders: { file: secrets/keys/nats-orders }
  nats-resolver: { file: secrets/keys/nats-resolver }
  nats-mods: { file: secrets/keys/nats-mods }
  nats-notifier: { file: secrets/keys/nats-notifier }
