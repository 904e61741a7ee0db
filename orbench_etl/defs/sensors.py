"""What starts a release: a decision, or the end of any other run."""

from collections.abc import Sequence

from dagster import (
    DagsterRunStatus,
    DefaultSensorStatus,
    RunRequest,
    RunStatusSensorContext,
    SensorDefinition,
    SensorEvaluationContext,
    SkipReason,
    run_status_sensor,
    sensor,
)
from dagster._core.definitions.unresolved_asset_job_definition import UnresolvedAssetJobDefinition

from orbench_etl.defs.resources import HomeResource
from orbench_etl.pipeline.review.queries import last_human_change

PUBLISHES_ITSELF = "orbench/publishes_itself"
_SECONDS_BETWEEN_LOOKS = 30


def publishing_sensors(job: UnresolvedAssetJobDefinition) -> Sequence[SensorDefinition]:
    @sensor(job=job, minimum_interval_seconds=_SECONDS_BETWEEN_LOOKS, default_status=DefaultSensorStatus.RUNNING)
    def publish_after_decisions(context: SensorEvaluationContext, home: HomeResource) -> RunRequest | SkipReason:
        """Publishes when a reviewer has decided something, or a curator has changed the registry."""
        with home.open() as handle:
            mark = last_human_change(handle)
        if mark is None or mark == context.cursor:
            return SkipReason("Nothing was decided since the last look.")
        context.update_cursor(mark)
        return RunRequest()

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
