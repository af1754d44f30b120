# Prometheus's alerts for one site, whose job is named kabale. See docs/operators/monitoring.md.
groups:
  - name: kabale
    rules:
      - alert: KabaleDown
        expr: absent(up{job="kabale"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "No web process answers." }
      - alert: KabaleProcessDown
        expr: up{job="kabale"} == 0
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "The web process {{ $labels.instance }} does not answer." }
      - alert: KabaleDatabaseDown
        expr: min(kabale_database_up) == 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "The database does not answer." }
      - alert: KabaleMovesNotStored
        expr: sum(increase(kabale_commit_failures_total[5m])) > 0
        for: 6m
        labels: { severity: critical }
        annotations: { summary: "Moves cannot be stored. Check the database and its disk." }
      - alert: KabaleMovesSlow
        expr: >-
          histogram_quantile(0.99, sum by (le) (rate(kabale_commit_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "Storing moves takes over 250 ms." }
      - alert: KabaleErrors
        expr: >-
          sum(rate(kabale_http_responses_total{status=~"5.."}[5m]))
          / sum(rate(kabale_http_responses_total[5m])) > 0.05
        for: 10m
        labels: { severity: critical }
        annotations: { summary: "Over 5% of requests fail." }
      - alert: KabaleServiceSilent
        expr: max by (service) (kabale_service_up) == 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "The {{ $labels.service }} service is silent." }
      - alert: KabaleReserveLow
        expr: max by (game) (kabale_reserve_days) < 7
        for: 30m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.game }} has under a week of deals." }
      - alert: KabaleBackupFailed
        expr: max(kabale_backup_failed) == 1
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "The last backup failed. The health page says why." }
      - alert: KabaleBackupOverdue
        expr: time() - max(kabale_backup_due_timestamp_seconds) > 3 * 3600
        for: 20m
        labels: { severity: critical }
        annotations: { summary: "A backup is over three hours late." }
      - alert: KabaleNeedsAttention
        expr: max(kabale_warnings) > 0
        for: 30m
        labels: { severity: warning }
        annotations: { summary: "The health page has a warning." }
