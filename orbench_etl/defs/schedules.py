"""What keeps crawls going without a person: the daily schedule, the inbox, a freshness check and the webhook."""

from datetime import UTC, datetime, timedelta

from dagster import (
    AssetCheckResult,
    AssetCheckSeverity,
    DefaultScheduleStatus,
    DefaultSensorStatus,
    Definitions,
    OpExecutionContext,
    Output,
    RetryPolicy,
    RunRequest,
    ScheduleDefinition,
    SensorEvaluationContext,
    SkipReason,
    asset_check,
    job,
    op,
    sensor,
)
from dagster._core.definitions.unresolved_asset_job_definition import UnresolvedAssetJobDefinition

from orbench_etl.defs.resources import HomeResource, opened
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.ingest.inbox import INBOX, empty_inbox
from orbench_etl.pipeline.sources.health import stale_sources

# An odd minute, so as not to arrive together with every other crawler.
_DAILY = "17 4 * * *"
_SECONDS_BETWEEN_LOOKS = 30
STALE_AFTER = timedelta(days=3)


@op(retry_policy=RetryPolicy(max_retries=2, delay=2))
def read_imports(context: OpExecutionContext, home: HomeResource) -> Output[None]:
    with opened(home) as handle:
        summary = read_documents(handle)
        resolve_claims(handle)
    for each in summary.unreadable:
        context.log.warning("%s could not be read. %s", each.title, each.cause)
    return Output(None, metadata={"read": summary.documents, "new_claims": summary.new_claims})


@job
def import_inbox() -> None:
    """Extracts and resolves the claims of what the inbox sensor archived."""
    read_imports()


@sensor(job=import_inbox, minimum_interval_seconds=_SECONDS_BETWEEN_LOOKS, default_status=DefaultSensorStatus.RUNNING)
def inbox(context: SensorEvaluationContext, home: HomeResource) -> RunRequest | SkipReason:
    """Imports what is dropped in the home's inbox/. It archives the files itself, since workers lack this disk."""
    with home.open() as handle:
        summary = empty_inbox(handle)
    if summary is None:
        return SkipReason(f"Nothing is ready in {INBOX}/.")
    for problem in summary.problems:
        context.log.warning("Not imported: %s", problem)
    return RunRequest() if summary.documents else SkipReason(" ".join(summary.problems))


@asset_check(asset="release")
def sources_are_fresh(home: HomeResource) -> AssetCheckResult:
    """Warns of sources that no crawl has reached for three days, as when the schedule is off or a site blocks us."""
    with opened(home) as handle:
        stale = stale_sources(handle, datetime.now(UTC) - STALE_AFTER)
    faults = [f"{len(stale)} source(s) were last fetched over {STALE_AFTER.days} days ago: {', '.join(stale[:10])}."]
    return AssetCheckResult(
        passed=not stale, severity=AssetCheckSeverity.WARN, metadata={"stale": stale, "faults": faults if stale else []}
    )


def definitions(crawl: UnresolvedAssetJobDefinition, all_labs: dict[str, str]) -> Definitions:
    """`all_labs` holds the tags that make one run of `crawl` cover every partition."""
    daily = ScheduleDefinition(
        name="daily_crawl",
        job=crawl,
        cron_schedule=_DAILY,
        execution_timezone="UTC",
        execution_fn=lambda _: RunRequest(tags=all_labs),
        # Starting the UI must never start crawling other people's sites.
        default_status=DefaultScheduleStatus.STOPPED,
    )
    return Definitions(jobs=[import_inbox], schedules=[daily], sensors=[inbox], asset_checks=[sources_are_fresh])
