# For `promtool test rules`. Each site is well for 20 minutes, and then is not.
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="kabale"}', values: "1x20 0x40" }
    alert_rule_test:
      - { alertname: KabaleDown, eval_time: 20m }
      - alertname: KabaleDown
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "No web process answers." }
  - interval: 1m
    input_series:
      - { series: 'up{job="kabale",instance="web"}', values: "1x20 0x40" }
    alert_rule_test:
      - { alertname: KabaleProcessDown, eval_time: 20m }
      - alertname: KabaleProcessDown
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: warning, job: kabale, instance: web }
            exp_annotations: { summary: "The web process web does not answer." }
  - interval: 1m
    input_series:
      - { series: 'kabale_database_up', values: "1x20 0x40" }
    alert_rule_test:
      - { alertname: KabaleDatabaseDown, eval_time: 20m }
      - alertname: KabaleDatabaseDown
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "The database does not answer." }
  - interval: 1m
    input_series:
      - { series: 'kabale_commit_failures_total', values: "0x20 1+1x40" }
    alert_rule_test:
      - { alertname: KabaleMovesNotStored, eval_time: 20m }
      - alertname: KabaleMovesNotStored
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "Moves cannot be stored. Check the database and its disk." }
  - interval: 1m
    input_series:
      - { series: 'kabale_commit_seconds_bucket{le="0.25"}', values: "0+60x20 1200x40" }
      - { series: 'kabale_commit_seconds_bucket{le="1.0"}', values: "0+60x60" }
      - { series: 'kabale_commit_seconds_bucket{le="+Inf"}', values: "0+60x60" }
    alert_rule_test:
      - { alertname: KabaleMovesSlow, eval_time: 20m }
      - alertname: KabaleMovesSlow
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "Storing moves takes over 250 ms." }
  - interval: 1m
    input_series:
      - { series: 'kabale_http_responses_total{status="200"}', values: "0+100x60" }
      - { series: 'kabale_http_responses_total{status="503"}', values: "0+1x20 40+20x40" }
    alert_rule_test:
      - { alertname: KabaleErrors, eval_time: 20m }
      - alertname: KabaleErrors
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "Over 5% of requests fail." }
  - interval: 1m
    input_series:
      - { series: 'kabale_service_up{service="worker"}', values: "1x20 0x40" }
    alert_rule_test:
      - { alertname: KabaleServiceSilent, eval_time: 20m }
      - alertname: KabaleServiceSilent
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: warning, service: worker }
            exp_annotations: { summary: "The worker service is silent." }
  - interval: 1m
    input_series:
      - { series: 'kabale_reserve_days{game="penguin"}', values: "7x20 6x40" }
    alert_rule_test:
      - { alertname: KabaleReserveLow, eval_time: 20m }
      - alertname: KabaleReserveLow
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: warning, game: penguin }
            exp_annotations: { summary: "penguin has under a week of deals." }
  - interval: 1m
    input_series:
      - { series: 'kabale_backup_failed', values: "0x20 1x40" }
    alert_rule_test:
      - { alertname: KabaleBackupFailed, eval_time: 20m }
      - alertname: KabaleBackupFailed
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "The last backup failed. The health page says why." }
  - interval: 1m
    input_series:
      - { series: 'kabale_backup_due_timestamp_seconds', values: "-9500x60" }
    alert_rule_test:
      - { alertname: KabaleBackupOverdue, eval_time: 20m }
      - alertname: KabaleBackupOverdue
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "A backup is over three hours late." }
  - interval: 1m
    input_series:
      - { series: 'kabale_warnings', values: "0x20 1x40" }
    alert_rule_test:
      - { alertname: KabaleNeedsAttention, eval_time: 20m }
      - alertname: KabaleNeedsAttention
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "The health page has a warning." }
