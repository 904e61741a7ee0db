"""Steps on other machines, through Dagster's Celery executor. The setting `broker_url` turns it on."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from dagster import (
    DagsterInstance,
    Executor,
    ExecutorDefinition,
    InitExecutorContext,
    executor,
    in_process_executor,
    multiple_process_executor_requirements,
)
from dagster._core.execution.retries import RetryMode

from orbench_etl.defs.cluster.config_files import require_shared_storage, share_files
from orbench_etl.domain.errors import InputError, OrbenchError
from orbench_etl.inputs.home_path import default_home_path
from orbench_etl.store.files import without_secrets
from orbench_etl.store.home import Home
from orbench_etl.store.settings import Settings

if TYPE_CHECKING:
    from dagster_celery.executor import CeleryExecutor

_EXTRA = ("dagster_celery", "dagster_postgres", "redis")
_PING_SECONDS = 10


def executor_for(settings: Settings) -> ExecutorDefinition:
    # On one machine, a process for each step would cost three seconds a step, and the slow steps have their own.
    return on_workers if settings.broker_url else in_process_executor


@executor(name="celery", requirements=multiple_process_executor_requirements())
def on_workers(context: InitExecutorContext) -> Executor:
    """Reads the broker from the settings, so that its password stays out of each run's stored configuration."""
    with Home.open(default_home_path()) as home:
        check_cluster(home, context.instance)
        share_files(home)
    return celery_executor(home)


def celery_executor(home: Home) -> "CeleryExecutor":
    """Its `app_args` configure the workers too, so that the two sides cannot disagree."""
    settings = home.settings
    if not settings.broker_url:
        raise InputError("Workers need Redis. Set `broker_url`, such as redis://:password@host:6379/0.")
    if not all(map(find_spec, _EXTRA)):
        raise InputError("`broker_url` needs Celery. In the checkout, run: make install EXTRAS=cluster")
    require_shared_storage(home)
    from dagster_celery.executor import CeleryExecutor

    config: dict[str, Any] = {
        # Every step can be repeated, so one whose machine died is handed to another.
        "task_acks_late": True,
        "broker_transport_options": {"visibility_timeout": settings.redeliver_seconds, "max_retries": 3},
        # Dagster keeps the definitions that a process has loaded, and the curator's sources change.
        "worker_max_tasks_per_child": 1,
    }
    return CeleryExecutor(RetryMode.ENABLED, settings.broker_url, settings.broker_url, config_source=config)  # type: ignore[no-untyped-call]


def check_cluster(home: Home, instance: DagsterInstance) -> None:
    """Without this, a run would wait for ever, and say nothing."""
    arguments = celery_executor(home).app_args()  # type: ignore[no-untyped-call]
    from dagster_celery.make_app import make_app
    from dagster_postgres import PostgresRunStorage

    if not isinstance(instance.run_storage, PostgresRunStorage):
        raise InputError("Workers need Dagster's records in PostgreSQL. Point DAGSTER_HOME at a copy of deploy/.")
    broker = without_secrets(home.settings.broker_url or "")
    with make_app(arguments) as app:  # type: ignore[no-untyped-call]
        try:
            answers = app.control.ping(timeout=_PING_SECONDS, limit=1)
        except Exception as error:
            cause = without_secrets(str(error)).rstrip(".")
            raise OrbenchError(f"Redis at {broker} failed: {cause}. Check that it runs, and `broker_url`.") from None
    if not answers:
        raise OrbenchError(f"No worker answers at {broker}. Start one with `orbench worker`.")
