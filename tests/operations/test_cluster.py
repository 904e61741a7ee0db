"""Two Celery workers, each with a folder of its own, on the configuration in deploy/."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from itertools import pairwise

import pytest
from dagster import DagsterInstance

from orbench_etl.defs.cluster import config_files
from orbench_etl.domain.errors import OrbenchError
from orbench_etl.pipeline.catalog.benchmarks import benchmarks
from orbench_etl.pipeline.extraction.extract import unreadable_documents
from orbench_etl.pipeline.sources.selection import chosen_sources
from orbench_etl.store.home import Home
from tests.support.command import orbench
from tests.support.operating import READER, descendants, latest_release, started
from tests.support.services import LOOPBACK, PASSWORD, dead_port, wait_until, with_settings
from tests.support.shared import ROOT


class Cluster:
    def __init__(self, folder, environment, stack):
        self.folder, self.environment, self._stack = folder, environment, stack
        self.home, self.workers = folder / "curator", []

    def start_worker(self):
        """It is given the servers' addresses and nothing else: no sources, no settings and no DAGSTER_HOME."""
        folder = self.folder / f"worker-{len(self.workers)}"
        (folder / "tmp").mkdir(parents=True)
        environment = self.environment | {"TMPDIR": str(folder / "tmp")}
        del environment["DAGSTER_HOME"]
        log = self._stack.enter_context((folder / "log").open("w"))
        options = {"env": environment, "cwd": folder, "stdout": log, "stderr": log}
        self.workers.append(self._stack.enter_context(started("worker", "--steps", 1, **options)))

    def await_workers(self, count):
        from celery import Celery

        with Celery(broker=self.environment["ORBENCH_BROKER_URL"]) as app:
            wait_until(lambda: len(app.control.ping(timeout=1, limit=count)) == count, "the workers answer")

    def start_run(self):
        return started("run", "--home", self.home, env=self.environment)

    def reading_worker(self):
        """Waits for a worker that is in the middle of a shard."""
        return wait_until(lambda: next(filter(lambda each: descendants(each, READER), self.workers), None), "one reads")

    def who_ran(self):
        """For each step, the workers that began it."""
        found = {}
        with DagsterInstance.from_config(self.environment["DAGSTER_HOME"]) as instance:
            for run in instance.get_runs():
                assert PASSWORD not in str(run.run_config)
                for event in (entry.dagster_event for entry in instance.all_logs(run.run_id)):
                    if event and event.is_engine_event and "Celery worker" in event.engine_event_data.metadata:
                        found.setdefault(event.step_key, []).append(
                            event.engine_event_data.metadata["Celery worker"].value
                        )
        return found


@pytest.fixture
def cluster(on_servers, postgresql, redis_url, web, tmp_path, monkeypatch):
    pytest.importorskip("dagster_celery", reason="Celery is absent: make proofs EXTRAS=dev,cluster")
    ours = {f"ORBENCH_{name.upper()}": value for name, value in (on_servers | {"broker_url": redis_url}).items()}
    ours["DAGSTER_POSTGRES_URL"] = postgresql.new_database().replace("postgresql:", "postgresql+psycopg2:")
    listed = re.findall(r"^(\w+)=", (ROOT / "deploy/cluster.env").read_text(), re.MULTILINE)
    assert {name for name in listed if not name.startswith("AWS_")} == set(ours)
    for name, value in ours.items():
        monkeypatch.setenv(name, value)
    dagster_home = shutil.copytree(ROOT / "deploy", tmp_path / "dagster")
    with ExitStack() as stack:
        made = Cluster(tmp_path, os.environ | {"DAGSTER_HOME": str(dagster_home)}, stack)
        web.home(made.home)
        yield made


def start_two_workers(cluster):
    cluster.start_worker()
    cluster.start_worker()
    cluster.await_workers(2)


@pytest.mark.slow
def test_two_workers_publish_what_one_process_does_and_share_each_hosts_limit(cluster, web, assert_undisturbed):
    delay, arrivals, crawlers = 0.05, [], set()

    def note(path):
        arrivals.append(time.monotonic())
        if path == "/robots.txt":
            crawlers.add(len(arrivals))
            # Held until the other worker has begun its own crawl of this host, which must then wait its turn.
            wait_until(lambda: {"leaderboard", "lab_documents"} <= set(cluster.who_ran()), "both crawls have begun")
            time.sleep(2)
            arrivals.append(None)

    web.home(cluster.home, crawl_delay=delay, crawl_timeout=600)
    web.labs.on_request = note
    start_two_workers(cluster)
    with cluster.start_run() as run:
        output, errors = run.communicate(timeout=900)
    assert run.returncode == 0, errors
    assert "Documents read: 90" in output

    who = cluster.who_ran()
    assert who["leaderboard"] != who["lab_documents"]
    assert len({name for step, names in who.items() if "read_shard" in step for name in names}) == 2
    assert [arrivals[position] for position in crawlers] == [None, None], "a request came while one was open"
    assert min(later - earlier for earlier, later in pairwise(filter(None, arrivals))) >= delay
    assert_undisturbed(cluster.home)
    assert [path.name for path in cluster.folder.glob("worker-*/orbench-home/**/*")] == []

    # The definitions that the UI and the schedule load send their steps to the workers too, but for the inbox's.
    shutil.rmtree(cluster.folder / "worker-0/orbench-home")
    command = [sys.executable, "-m", "dagster", "job", "execute", "-m", "orbench_etl.definitions", "-j"]
    environment = cluster.environment | {"ORBENCH_HOME": str(cluster.home)}
    for job in ("import_inbox", "publish"):
        subprocess.run([*command, job], env=environment, check=True, timeout=600)
    assert "inbox_documents" not in cluster.who_ran()
    assert len(cluster.who_ran()["release"]) == len(who["release"]) + 1


@pytest.mark.slow
def test_a_step_killed_midway_fails_the_run_and_the_retry_publishes_the_same(cluster, web, assert_undisturbed):
    start_two_workers(cluster)
    with cluster.start_run() as run:
        descendants(cluster.reading_worker(), READER)[0].parent().kill()
        _, errors = run.communicate(timeout=900)
    assert run.returncode == 1
    assert "Run it again" in errors
    assert "Traceback" not in errors
    assert latest_release(cluster.home).is_whole()

    orbench("run", "--home", cluster.home, env=cluster.environment)
    assert_undisturbed(cluster.home)


@pytest.mark.slow
def test_a_whole_worker_killed_midway_has_its_step_handed_on(cluster, web, assert_undisturbed):
    cluster.environment["ORBENCH_REDELIVER_SECONDS"] = "5"
    start_two_workers(cluster)
    with cluster.start_run() as run:
        os.killpg(cluster.reading_worker().pid, signal.SIGKILL)
        cluster.start_worker()
        _, errors = run.communicate(timeout=900)
    assert run.returncode == 0, errors

    assert any(len(set(names)) > 1 for step, names in cluster.who_ran().items() if "read_shard" in step)
    with Home.open(cluster.home) as home:
        assert unreadable_documents(home) == []
    assert_undisturbed(cluster.home)


@pytest.mark.slow
def test_a_cluster_that_cannot_work_says_why(cluster):
    def error(**changes):
        environment = {name: value for name, value in (cluster.environment | changes).items() if value}
        errors = orbench("run", "--home", cluster.home, env=environment, code=1).stderr
        assert PASSWORD not in errors
        return errors

    assert "need PostgreSQL" in error(ORBENCH_DATABASE_URL="")
    assert "Set `site_url`" in error(ORBENCH_SITE_URL="")
    assert "Point DAGSTER_HOME" in error(DAGSTER_HOME="")
    assert "DAGSTER_POSTGRES_URL" in error(DAGSTER_POSTGRES_URL="")
    assert "No worker answers" in error()
    with dead_port() as port:
        assert f"Redis at redis://{LOOPBACK}" in error(ORBENCH_BROKER_URL=f"redis://:{PASSWORD}@{LOOPBACK}:{port}/0")


def test_a_worker_gets_the_curators_files_and_keeps_its_own_places(web, tmp_path, monkeypatch):
    path = web.home(tmp_path / "curator", crawl_delay=2.5, crawl_since="2025-01-02", workers=7, site_url="ours")
    spec = (ROOT / "orbench_etl/catalog/data/benchmarks/or-bench.yaml").read_text()
    (path / "benchmarks").mkdir()
    (path / "benchmarks/or-bench.yaml").write_text(spec.replace("name: OR-Bench", "name: Ours", 1), encoding="utf-16")
    own = with_settings(tmp_path / "worker", database_url=f"sqlite:///{path}/orbench.db", workers=3)

    with Home.open(path) as curator, Home.open(own) as worker:
        config_files.share_files(curator)
        config_files.receive_files(worker, tmp_path / "step")
        with Home.open(tmp_path / "step") as step:
            assert chosen_sources(step) == chosen_sources(curator)
            assert benchmarks(step) == benchmarks(curator) != benchmarks(worker)
            assert (step.settings.crawl_delay, step.settings.workers, step.settings.site_url) == (2.5, 3, None)
            assert not step.settings.sources_file.is_absolute()

        monkeypatch.setattr(config_files, "EXTRACTOR_VERSION", "newer")
        with pytest.raises(OrbenchError, match="same release"):
            config_files.receive_files(worker, tmp_path / "next-step")
