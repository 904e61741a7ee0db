# Dagster's instance for more than one machine. Copy this folder, and point DAGSTER_HOME at the copy.
telemetry:
  enabled: false

storage:
  postgres:
    postgres_url:
      env: DAGSTER_POSTGRES_URL

# Raw output would land in a folder of this machine's name on each worker's disk. Steps' logs are in PostgreSQL.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

# Two at once let a release go out during a long crawl.
concurrency:
  runs:
    max_concurrent_runs: 2
    tag_concurrency_limits:
      - key: orbench/job
        value: {applyLimitPerUniqueValue: true}
        limit: 1

# A run that lost a step's process starts again, and skips the documents that are done.
run_retries:
  enabled: true
  max_retries: 2
  retry_on_asset_or_op_failure: false

# A run whose own process died would otherwise keep its place in the queue for ever.
run_monitoring:
  enabled: true
  max_runtime_seconds: 43200
