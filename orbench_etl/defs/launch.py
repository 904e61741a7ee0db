"""Starts one job for `orbench run`, in this process or on workers, so that Ctrl-C can end it."""

import os
import threading
import uuid
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import Any

from dagster import DagsterInstance, Definitions, JobDefinition, RunsFilter, build_reconstructable_job, execute_job
from dagster._core.execution.execution_result import ExecutionResult

from orbench_etl.defs.cluster.executor import check_cluster, on_workers
from orbench_etl.defs.factory import build_definitions
from orbench_etl.defs.resources import SourcesResource
from orbench_etl.inputs.home_path import HOME_VARIABLE, default_home_path
from orbench_etl.pipeline.sources.selection import chosen_sources
from orbench_etl.store.home import Home

Launcher = Callable[[str, Mapping[str, str]], ExecutionResult]
"""Takes a job's name and the run's tags."""

_LAUNCH_TAG = "orbench/launch"
_WAKE_SECONDS = 0.1


def launcher_here(definitions: Definitions, instance: DagsterInstance, config: Mapping[str, Any]) -> Launcher:
    return lambda name, tags: definitions.resolve_job_def(name).execute_in_process(
        config, instance, tags=tags, raise_on_error=False
    )


def launcher_on_workers(
    home: Home, instance: DagsterInstance, only: Sequence[str], config: Mapping[str, Any]
) -> Launcher:
    check_cluster(home, instance)
    os.environ[HOME_VARIABLE] = str(home.path)  # The job names no path: each process finds its own home.

    def launch(name: str, tags: Mapping[str, str]) -> ExecutionResult:
        job = build_reconstructable_job(__name__, rebuild_job.__name__, None, {"name": name, "only": list(only)})
        return execute_job(job, instance, config, tags)

    return launch


def rebuild_job(name: str, only: list[str]) -> JobDefinition:
    with Home.open(default_home_path()) as home:
        sources = chosen_sources(home, only=only)
    return build_definitions(sources, chosen=SourcesResource(only=only), executor=on_workers).resolve_job_def(name)


def interruptibly(launch: Launcher, instance: DagsterInstance, name: str, tags: Mapping[str, str]) -> ExecutionResult:
    """On the main thread, Dagster would take Ctrl-C for a step's failure, and retry the step. So it gets another."""
    own_tag = {_LAUNCH_TAG: uuid.uuid4().hex}
    result: Future[ExecutionResult] = Future()

    def work() -> None:
        try:
            result.set_result(launch(name, {**tags, **own_tag}))
        except BaseException as error:
            result.set_exception(error)

    thread = threading.Thread(target=work, name="orbench-run", daemon=True)
    try:
        thread.start()
        while thread.is_alive():
            thread.join(_WAKE_SECONDS)  # A signal may land on any thread, and is handled only when this one wakes.
    except KeyboardInterrupt:
        # A run left as started would keep its place in Dagster's queue.
        for run in () if instance.is_ephemeral else instance.get_runs(RunsFilter(tags=own_tag)):
            instance.report_run_canceled(run)
        raise
    return result.result()
