telemetry:
  enabled: false

# Runs share Dagster's own SQLite event log. Two at once let a release go out during a long crawl.
concurrency:
  runs:
    max_concurrent_runs: 2
    tag_concurrency_limits:
      - key: orbench/job
        value: {applyLimitPerUniqueValue: true}
        limit: 1
