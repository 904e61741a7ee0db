"""Runs the graph from crawl to release, and says in plain words how it went."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dagster import DagsterEvent, DagsterInstance
from dagster._core.execution.execution_result import ExecutionResult
from dagster._core.instance.ref import InstanceRef

from orbench_etl.defs.factory import CRAWL_JOB, PUBLISH_JOB, build_definitions
from orbench_etl.defs.launch import interruptibly, launcher_here, launcher_on_workers
from orbench_etl.defs.partitions import all_partitions_tags, lab_partitions
from orbench_etl.defs.resources import HomeResource, ProgressReporter, SourcesResource
from orbench_etl.defs.sensors import PUBLISHES_ITSELF
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.sources import SourceType, shared_lines
from orbench_etl.pipeline.sources.crawl import summary_line
from orbench_etl.pipeline.sources.health import SourceHealth, source_health
from orbench_etl.pipeline.sources.selection import chosen_sources
from orbench_etl.store.files import without_secrets
from orbench_etl.store.home import Home

_CHECK_FAILED = "DagsterAssetCheckFailedError"
# Dagster lists each worker's error as "[step]: module.SomeError: words", followed by its stack.
_WORKERS_ERROR = re.compile(r"^\[.*?\]: [\w.]+: (.*)", re.MULTILINE)

# Dagster would take over the terminal to copy it to a file, through helpers that answer Ctrl-C with a traceback.
_OUTPUT_STAYS_HERE = {
    "compute_logs": {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}
}


@dataclass
class RunReport:
    crawled: list[str] = field(default_factory=list)
    """A sentence for each crawl."""
    documents_read: int = 0
    new_claims: int = 0
    awaiting_review: int = 0
    release: str | None = None
    created: bool = False
    published: str | None = None
    """What publishing did, in a sentence."""
    failed_sources: dict[str, str] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def succeeded(self) -> bool:
        return not (self.failed_sources or self.errors)


def run_graph(
    home: Home,
    file: Path | None = None,
    only: Sequence[str] = (),
    progress: ProgressReporter | None = None,
    *,
    verbose: bool = False,
) -> RunReport:
    sources = chosen_sources(home, file, only)
    config = {"loggers": {"console": {"config": {"log_level": "DEBUG" if verbose else "CRITICAL"}}}}
    tags = {CRAWL_JOB: all_partitions_tags(lab_partitions(sources)), PUBLISH_JOB: {}}
    report, crawls = RunReport(), dict[str, dict[str, Any]]()
    with _instance() as instance:
        if home.settings.broker_url and not file:
            execute = launcher_on_workers(home, instance, only, config)
        else:
            chosen = SourcesResource(file=str(file.resolve()) if file else None, only=list(only))
            definitions = build_definitions(sources, HomeResource(path=str(home.path)), chosen, progress)
            execute = launcher_here(definitions, instance, config)
        for name in (CRAWL_JOB, PUBLISH_JOB):
            result = interruptibly(execute, instance, name, tags[name] | {PUBLISHES_ITSELF: "true"})
            crawls |= _take_in(result, report)
    crawled = {source.id for source in sources if source.enabled}
    health = [each for each in source_health(home) if each.id in crawled]
    report.failed_sources = {each.id: each.detail for each in health if each.outcome.is_failure}
    report.crawled = [_crawl_line(step, counts, health) for step, counts in crawls.items()]
    return report


def _crawl_line(step: str, counts: dict[str, Any], health: Sequence[SourceHealth]) -> str:
    """With the outcomes as they stand at the end: a source also fails when what it gave is refused or unreadable."""
    is_boards = step == "leaderboard"
    outcomes = Counter[str](each.outcome for each in health if (each.kind == SourceType.LEADERBOARD) == is_boards)
    return summary_line("Leaderboards" if is_boards else "Lab sources", outcomes, counts)


def _instance() -> DagsterInstance:
    """With DAGSTER_HOME set, the runs show in Dagster's UI."""
    folder = os.environ.get("DAGSTER_HOME")
    if not folder:
        return DagsterInstance.ephemeral(settings={"telemetry": {"enabled": False}})
    path = Path(folder).expanduser().resolve()
    if not path.is_dir():
        raise InputError(f"DAGSTER_HOME names {path}, which is no folder. Create it, or unset the variable.")
    try:
        return DagsterInstance.from_ref(InstanceRef.from_dir(str(path), overrides=_OUTPUT_STAYS_HERE))
    except Exception as error:
        # Dagster lists faults in its configuration apart; its own message is a dump of the schema.
        faults = [each.message for each in getattr(error, "errors", ())] or [str(error)]
        cause = without_secrets(" ".join(faults[0].partition("Stack Trace:")[0].split())).rstrip(".")
        raise InputError(
            f"Dagster's instance in {path} cannot be opened: {cause}. "
            "Check its dagster.yaml and its database, or unset DAGSTER_HOME."
        ) from error


def _take_in(result: ExecutionResult, report: RunReport) -> dict[str, dict[str, Any]]:
    """Returns the metadata of each step that crawled."""
    # A run over many partitions records the same metadata for each.
    by_step = {event.step_key: _metadata(event) for event in result.all_events if _metadata(event)}
    crawls = {step or "": each for step, each in by_step.items() if "failures" in each and each.get("sources")}
    report.notes += [line for metadata in crawls.values() for line in shared_lines(metadata["notes"].items())]
    for metadata in by_step.values():
        report.documents_read += metadata.get("read", 0)
        report.new_claims += metadata.get("new_claims", 0)
        report.notes += [*metadata.get("unreadable", ()), *metadata.get("problems", ())]
        report.awaiting_review = metadata.get("awaiting_review", report.awaiting_review)
        if "release" in metadata:
            report.release, report.created, report.published = (
                metadata["release"],
                metadata["created"],
                metadata["summary"],
            )
    for check in result.get_asset_check_evaluations():
        if not check.passed and result.dagster_run.job_name == PUBLISH_JOB:
            (report.errors if check.blocking else report.notes).extend(_values(check.metadata)["faults"])
    report.errors += filter(None, map(_cause, result.get_step_failure_events()))
    report.errors += filter(None, (_lost_run(event) for event in result.all_events if event.is_job_failure))
    return crawls


def _lost_run(event: DagsterEvent) -> str | None:
    """A run that failed outside its steps, as when a worker's process was killed."""
    error = event.job_failure_data.error
    if error is None or _CHECK_FAILED in error.to_string():
        return None
    message = error.message
    cause = found[1] if (found := _WORKERS_ERROR.search(message)) else message.strip()
    return f"The {event.job_name} run failed: {cause} Run it again; finished work is kept."


def _metadata(event: DagsterEvent) -> dict[str, Any]:
    if event.is_step_materialization:
        return _values(event.step_materialization_data.materialization.metadata)
    return _values(event.step_output_data.metadata) if event.is_successful_output else {}


def _values(metadata: Any) -> dict[str, Any]:
    return {name: entry.value for name, entry in metadata.items()}


def _cause(event: DagsterEvent) -> str | None:
    """None for a failed check, whose faults are reported already."""
    data = event.step_failure_data
    if data.user_failure_data:
        return data.user_failure_data.description
    error = data.error
    while error and error.cause:
        error = error.cause
    if error is None or error.cls_name == _CHECK_FAILED:
        return None
    return f"The step {event.step_key} failed: {error.message.strip()}. Run with --verbose to see where."
