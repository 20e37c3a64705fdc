# Prometheus rules for a scrape job named coedit. docs/runbook.md has a row for each.
groups:
  - name: coedit
    rules:
      - alert: CoeditDown
        expr: up{job="coedit"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: CoeditStoreUnavailable
        expr: >-
          (coedit_ready == 0 or sum without (code)
          (increase(coedit_refusals_total{code=~"STORE_UNAVAILABLE|OUTCOME_UNKNOWN|store-unavailable"}[2m])) > 0)
          unless coedit_store_full == 1 unless coedit_connection_usage_ratio >= 1
        for: 2m30s
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach its store, or cannot write to it."

      - alert: CoeditStoreFull
        expr: coedit_store_full == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} refuses writes: its store's disk is full, or read-only."

      - alert: CoeditOpenFiles
        expr: coedit_connection_usage_ratio > 0.9
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is at or near its limit on open files."

      - alert: CoeditDocumentDamaged
        expr: max_over_time(coedit_damaged_rooms[15m]) > 0
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} loaded a document whose history is damaged."

      - alert: CoeditWritesBlocked
        expr: coedit_blocked_rooms > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot get the lease of a document."

      - alert: CoeditSlowCommits
        expr: histogram_quantile(0.99, rate(coedit_commit_seconds_bucket[5m])) > 0.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} takes over half a second for one commit in a hundred."

      - alert: CoeditStaleWrites
        expr: increase(coedit_stale_writes_total[5m]) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} keeps dropping writes from evicted connections."

      - alert: CoeditPasswordGuessing
        expr: increase(coedit_refused_sign_ins_total{cause="wrong-password"}[15m]) > 100
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} refused over 100 wrong passwords in 15 minutes."

      - alert: CoeditSingleSignOnFailing
        expr: >-
          sum without (cause)
          (increase(coedit_refused_sign_ins_total{cause=~"sso-token|sso-unavailable"}[15m])) > 3
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} cannot reach its OpenID provider, or cannot trust it."

      - alert: CoeditErrorsLogged
        expr: increase(coedit_log_lines_total{level="error"}[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} logged an error."
