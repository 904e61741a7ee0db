"""What starts an import (a file in the inbox) and a release (a decision, or the end of any other run)."""

import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime

from dagster import (
    AssetMaterialization,
    DagsterRunStatus,
    DefaultSensorStatus,
    RunRequest,
    RunStatusSensorContext,
    SensorDefinition,
    SensorEvaluationContext,
    SensorResult,
    SkipReason,
    run_status_sensor,
    sensor,
)
from dagster._core.definitions.unresolved_asset_job_definition import UnresolvedAssetJobDefinition

from orbench_etl.defs.release_assets import decisions
from orbench_etl.defs.resources import HomeResource
from orbench_etl.pipeline.ingest.inbox import INBOX, settled_files
from orbench_etl.pipeline.review.queries import last_human_change

PUBLISHES_ITSELF = "orbench/publishes_itself"
_SECONDS_BETWEEN_LOOKS = 30
_DATA_VERSION = "dagster/data_version"


def inbox_sensor(job: UnresolvedAssetJobDefinition) -> SensorDefinition:
    @sensor(job=job, minimum_interval_seconds=_SECONDS_BETWEEN_LOOKS, default_status=DefaultSensorStatus.RUNNING)
    def inbox(home: HomeResource) -> RunRequest | SkipReason:
        """Asks for one import of the files that wait in the home's inbox/. It only looks at them."""
        with home.open() as handle:
            files = settled_files(handle)
        try:
            # A file that is dropped again has a new change time, even if it keeps its modification time.
            listing = repr([(path, path.lstat().st_ctime_ns) for path in files])
        except FileNotFoundError:
            return SkipReason(f"An import is emptying {INBOX}/.")
        if not files:
            return SkipReason(f"Nothing is ready in {INBOX}/.")
        # Dagster starts one run for each key. The hour is in it, so that an import that failed is tried again.
        return RunRequest(run_key=f"{datetime.now(UTC):%Y-%m-%dT%H}/{hashlib.sha256(listing.encode()).hexdigest()}")

    return inbox


def publishing_sensors(job: UnresolvedAssetJobDefinition) -> Sequence[SensorDefinition]:
    @sensor(job=job, minimum_interval_seconds=_SECONDS_BETWEEN_LOOKS, default_status=DefaultSensorStatus.RUNNING)
    def publish_after_decisions(context: SensorEvaluationContext, home: HomeResource) -> SensorResult | SkipReason:
        """Publishes when a reviewer has decided something, or a curator has changed the registry."""
        with home.open() as handle:
            mark = last_human_change(handle)
        if mark is None or mark == context.cursor:
            return SkipReason("Nothing was decided since the last look.")
        decided = AssetMaterialization(decisions.key, tags={_DATA_VERSION: mark})
        return SensorResult([RunRequest()], cursor=mark, asset_events=[decided])

    def after(status: DagsterRunStatus) -> SensorDefinition:
        @run_status_sensor(
            name=f"publish_after_{status.value.lower()}",
            run_status=status,
            request_job=job,
            default_status=DefaultSensorStatus.RUNNING,
        )
        def publish_after_run(context: RunStatusSensorContext) -> RunRequest | SkipReason:
            """Publishes what a crawl, an import or a sync brought in, even if a part of it failed."""
            run = context.dagster_run
            if run.job_name == job.name or PUBLISHES_ITSELF in run.tags:
                return SkipReason("That run does its own publishing.")
            return RunRequest(run_key=run.run_id)

        return publish_after_run

    return [publish_after_decisions, after(DagsterRunStatus.SUCCESS), after(DagsterRunStatus.FAILURE)]
