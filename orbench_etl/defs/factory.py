"""Builds the definitions. `dagster dev`, `orbench run` and the tests all run this one graph."""

from collections.abc import Iterable, Mapping, Sequence

from dagster import (
    AssetsDefinition,
    Backoff,
    DefaultScheduleStatus,
    Definitions,
    ExecutorDefinition,
    RetryPolicy,
    RunRequest,
    ScheduleDefinition,
    define_asset_job,
    in_process_executor,
)
from dagster._core.definitions.unresolved_asset_job_definition import UnresolvedAssetJobDefinition

from orbench_etl.defs import ingest_assets, release_assets
from orbench_etl.defs.asset_values import ROWS, rows_io_manager
from orbench_etl.defs.model_sync import synced_models
from orbench_etl.defs.partitions import all_partitions_tags, lab_partitions
from orbench_etl.defs.resources import HomeResource, ProgressReporter, SourcesResource
from orbench_etl.defs.sensors import inbox_sensor, publishing_sensors
from orbench_etl.domain.sources import Source

CRAWL_JOB = "crawl"
PUBLISH_JOB = "publish"
_RETRIES = RetryPolicy(max_retries=2, delay=2, backoff=Backoff.EXPONENTIAL)


def build_definitions(
    sources: Iterable[Source],
    home: HomeResource | None = None,
    chosen: SourcesResource | None = None,
    progress: ProgressReporter | None = None,
    executor: ExecutorDefinition = in_process_executor,
) -> Definitions:
    """Crawling and publishing are two jobs, so that a check that blocks the first never holds up the second."""
    partitions = lab_partitions(sources)
    all_labs = all_partitions_tags(partitions)
    crawled = [ingest_assets.leaderboard, ingest_assets.lab_documents(partitions)]
    extracted = [ingest_assets.exhibits(partitions), ingest_assets.extracted_claims(partitions)]
    released = [release_assets.registry, release_assets.resolved_claims, release_assets.release]
    crawl = _job(CRAWL_JOB, [*crawled, *extracted])
    publish = _job(PUBLISH_JOB, released)
    imported = [ingest_assets.inbox_documents, *extracted, release_assets.resolved_claims]
    # Never on workers, which lack the disk that the inbox is on.
    import_inbox = _job("import_inbox", imported, all_labs, in_process_executor)
    sync = define_asset_job("sync_models", [synced_models])
    return Definitions(
        assets=[
            *crawled,
            ingest_assets.inbox_documents,
            *extracted,
            synced_models,
            release_assets.decisions,
            *released,
        ],
        asset_checks=[
            ingest_assets.leaderboard_checks,
            release_assets.approved_claims_still_read,
            release_assets.sources_are_fresh,
        ],
        jobs=[crawl, import_inbox, sync, publish],
        schedules=[
            # An odd minute, so as not to arrive together with every other crawler.
            _schedule("daily_crawl", crawl, "17 4 * * *", all_labs),
            _schedule("weekly_model_sync", sync, "0 4 * * 1"),
        ],
        sensors=[inbox_sensor(import_inbox), *publishing_sensors(publish)],
        resources={
            "home": home or HomeResource(),
            "sources": chosen or SourcesResource(),
            "progress": progress or ProgressReporter(),
            ROWS: rows_io_manager,
        },
        executor=executor,
    )


def _job(
    name: str,
    assets: Sequence[AssetsDefinition],
    tags: Mapping[str, str] | None = None,
    executor: ExecutorDefinition | None = None,
) -> UnresolvedAssetJobDefinition:
    run_tags = {"orbench/job": name, **(tags or {})}
    return define_asset_job(name, assets, op_retry_policy=_RETRIES, run_tags=run_tags, executor_def=executor)


def _schedule(
    name: str, job: UnresolvedAssetJobDefinition, cron: str, tags: Mapping[str, str] | None = None
) -> ScheduleDefinition:
    """It starts stopped: opening the UI must never contact other people's sites."""
    return ScheduleDefinition(
        name=name,
        job=job,
        cron_schedule=cron,
        execution_timezone="UTC",
        execution_fn=lambda _: RunRequest(tags=tags),
        default_status=DefaultScheduleStatus.STOPPED,
    )
