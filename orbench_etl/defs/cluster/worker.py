"""A Celery worker for Dagster's steps. Each step runs in a fresh folder that holds the curator's files."""

import importlib
import os
import uuid
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from orbench_etl.defs.cluster.config_files import receive_files
from orbench_etl.defs.cluster.executor import celery_executor
from orbench_etl.inputs.home_path import HOME_VARIABLE
from orbench_etl.store.home import Home


def run_worker(path: Path, steps: int) -> None:
    """Until it is stopped. Connections must not be open when Celery forks, so the home is opened anew for each step."""
    with Home.open(path) as home:
        arguments = celery_executor(home).app_args()  # type: ignore[no-untyped-call]
    from celery import Task
    from dagster_celery.make_app import make_app
    from dagster_celery.tasks import create_task

    class InCuratorsHome(Task):  # type: ignore[misc]
        def __call__(self, *given: Any, **named: Any) -> Any:
            with TemporaryDirectory(prefix="orbench-step-") as folder:
                with Home.open(home.path) as own:
                    receive_files(own, Path(folder))
                os.environ[HOME_VARIABLE] = folder
                return self.run(*given, **named)

    importlib.import_module("orbench_etl.definitions")  # Once, not in every step's process.
    app = make_app(arguments)  # type: ignore[no-untyped-call]
    create_task(app, base=InCuratorsHome)  # type: ignore[no-untyped-call]
    name = f"orbench-{uuid.uuid4().hex[:6]}@%h"
    app.worker_main(["worker", f"--concurrency={steps}", f"--hostname={name}", "--without-gossip", "--without-mingle"])
