# Prometheus rules for Warlog. docs/monitoring.md explains the metrics.
# Every gateway serves the same figures for the whole installation, hence `max` and `min`.
groups:
  - name: warlog
    rules:
      - alert: WarlogServiceDown
        # A service that was scraped within the last day, and has no ready replica now.
        expr: |
          count by (namespace, component) (last_over_time(warlog_info[1d]))
          unless on (namespace, component) (warlog_info and ignoring (component, version) warlog_ready == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica of {{ $labels.component }} is ready.
          description: Its /readyz says why. If all four services are down, look at NATS.

      - alert: WarlogLogFrozen
        expr: max by (namespace) (warlog_clocks_paused{reason="frozen"}) == 1
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: The log takes no writes, and the turns' clocks stand still.
          description: NATS's disk is probably full. Make room on it, then restart NATS.

      - alert: WarlogRefusingCommands
        expr: max by (namespace, reason) (warlog_clocks_paused{reason!="frozen"}) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Commands get 503 because of {{ $labels.reason }}, and the turns' clocks stand still.
          description: For a backlog, add resolvers. For storage, raise the NATS account's limit.

      - alert: WarlogStorageLow
        expr: min by (namespace) (warlog_storage_left_bytes / (warlog_storage_left_bytes + warlog_storage_used_bytes)) < 0.15
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the storage is left."
          description: Enlarge NATS's volumes, then raise the account's limit.

      - alert: WarlogStorageFillingUp
        expr: min by (namespace) (predict_linear(warlog_storage_left_bytes[6h], 2 * 86400)) < 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: At this rate the storage is full within two days.
          description: Enlarge NATS's volumes and the account's limit, or lower the daily quotas.

      - alert: WarlogStorageLimitUnknown
        expr: count by (namespace) (warlog_storage_used_bytes) unless count by (namespace) (warlog_storage_left_bytes)
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Nothing will warn of a full disk.
          description: Give the NATS account a max_file, or set WARLOG_STORAGE_LIMIT_MIB.

      - alert: WarlogLogReplicaBehind
        expr: max by (namespace) (warlog_log_replicas_behind) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A copy of the log is away or behind.
          description: Losing another NATS server may stop all games. Look at that server's log and disk.

      - alert: WarlogBacklog
        expr: |
          max by (namespace, queue) (warlog_backlog_messages{queue=~"inputs|jobs"}) > 1000
          or max by (namespace, queue) (warlog_backlog_messages{queue!~"inputs|jobs"}) > 20000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} {{ $labels.queue }} are waiting."
          description: Add resolvers for inputs and projections, mods replicas for jobs, and notifiers for the rest.

      - alert: WarlogInputStuck
        expr: max by (namespace) (warlog_inputs_stalled_seconds) > 60
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: An input has waited for {{ $value | humanizeDuration }}.
          description: The resolvers log "will retry" with its game and the cause, such as rules that they lack.

      - alert: WarlogTurnsOverdue
        expr: max by (namespace) (warlog_overdue_turns) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value }} games are past a deadline that nothing has acted on."
          description: Either no resolver is at work, or the turns' clocks stand still.

      - alert: WarlogSlowOutcomes
        expr: histogram_quantile(0.99, sum by (namespace, le) (rate(warlog_input_wait_seconds_bucket[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One input in a hundred waits {{ $value | humanizeDuration }} for its outcome.
          description: Look at the resolvers' CPU, and at how fast NATS's disks sync.

      - alert: WarlogRulesFailed
        expr: sum by (namespace) (increase(warlog_outcomes_total{verdict="failed"}[15m])) > 0
        labels: {severity: critical}
        annotations:
          summary: The rules raised on an input.
          description: The resolver logged "input failed" with game, turn and record. Its game may be stuck.

      - alert: WarlogModsFailing
        # Anybody may upload a mod that fails, so a few failures are no news.
        expr: |
          sum by (namespace) (increase(warlog_mod_failures_total[15m])) > 10
          and sum by (namespace) (increase(warlog_mod_failures_total[15m]))
            > 0.1 * sum by (namespace) (increase(warlog_work_seconds_count{work="job"}[15m]))
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Mods fail in more than a tenth of the jobs.
          description: The mods service logs "mod failed" with the mod, its hook, file and line.

      - alert: WarlogServerErrors
        expr: |
          sum by (namespace) (rate(warlog_http_requests_total{status=~"5.."}[5m]))
          / sum by (namespace) (rate(warlog_http_requests_total[5m])) > 0.02
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the requests get a server error."
          description: The gateways log "unavailable" or "request failed", with the cause.

      - alert: WarlogInternalError
        expr: sum by (namespace) (increase(warlog_refusals_total{code="internal_error"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A request met a fault in Warlog.
          description: The service logged "request failed" with the traceback.
