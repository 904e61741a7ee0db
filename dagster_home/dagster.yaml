telemetry:
  enabled: false

nux:
  enabled: false

# Runs share Dagster's own SQLite event log. Two at once let a release go out during a long crawl.
concurrency:
  runs:
    max_concurrent_runs: 2
    tag_concurrency_limits:
      - key: orbench/job
        value: {applyLimitPerUniqueValue: true}
        limit: 1

# A run whose process was killed would otherwise keep its place in the queue for ever.
run_monitoring:
  enabled: true
  max_runtime_seconds: 43200
