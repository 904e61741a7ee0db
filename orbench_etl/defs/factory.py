"""Builds the definitions. `dagster dev`, `orbench run` and the tests all run this one graph."""

from collections.abc import Iterable

from dagster import (
    AssetSelection,
    Backoff,
    Definitions,
    ExecutorDefinition,
    RetryPolicy,
    define_asset_job,
    in_process_executor,
)

from orbench_etl.defs import ingest_assets, model_sync, release_assets, schedules
from orbench_etl.defs.partitions import all_partitions_tags, lab_partitions
from orbench_etl.defs.resources import HomeResource, ProgressReporter, SourcesResource
from orbench_etl.defs.sensors import publishing_sensors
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
    collected = [
        ingest_assets.leaderboard,
        ingest_assets.lab_documents(partitions),
        ingest_assets.extracted_claims(partitions),
    ]
    released = [
        release_assets.registry,
        release_assets.resolved_claims,
        release_assets.curated_scores,
        release_assets.release,
    ]
    crawl = define_asset_job(
        CRAWL_JOB, AssetSelection.assets(*collected), op_retry_policy=_RETRIES, run_tags={"orbench/job": CRAWL_JOB}
    )
    publish = define_asset_job(
        PUBLISH_JOB, AssetSelection.assets(*released), op_retry_policy=_RETRIES, run_tags={"orbench/job": PUBLISH_JOB}
    )
    graph = Definitions(
        assets=[*collected, *released],
        asset_checks=[
            ingest_assets.leaderboard_checks,
            release_assets.approved_claims_still_read,
            release_assets.curated_scores_checks,
        ],
        jobs=[crawl, publish],
        sensors=publishing_sensors(publish),
        resources={
            "home": home or HomeResource(),
            "sources": chosen or SourcesResource(),
            "progress": progress or ProgressReporter(),
        },
        executor=executor,
    )
    return Definitions.merge(
        graph, schedules.definitions(crawl, all_partitions_tags(partitions)), model_sync.definitions()
    )
