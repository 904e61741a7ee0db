"""Two runs at once, Ctrl-C, SIGTERM and SIGKILL."""

import os
import random
import shutil
import signal
import subprocess
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from dagster import DagsterInstance, DagsterRunStatus

from orbench_etl.pipeline.extraction.contents import count_contents
from orbench_etl.pipeline.extraction.extract import unread_snapshots, unreadable_documents
from orbench_etl.pipeline.release.verify import verify_release
from orbench_etl.pipeline.review.decisions import approve
from orbench_etl.pipeline.review.queries import list_claims, list_decisions
from orbench_etl.pipeline.sources.health import source_health
from orbench_etl.store.home import Home
from tests.support.command import orbench
from tests.support.operating import CRAWLER, READER, descendants, has_ended, latest_release, started, stored_rows
from tests.support.services import wait_until

KILLS = 20


@pytest.mark.slow
def test_two_runs_started_at_once_give_what_one_gives(web, assert_undisturbed, either_path):
    command = ("run", "--sources", web.sources, "--home", either_path)
    with started(*command) as first, started(*command) as second:
        for run in (first, second):
            _, errors = run.communicate(timeout=600)
            assert run.returncode == 0, errors

    decided = [row["claim_id"] for row in stored_rows(either_path)["decisions"]]
    assert len(decided) == len(set(decided))
    assert_undisturbed(either_path)


def stop(run, number, *, whole_group):
    children = descendants(run)
    (os.killpg if whole_group else os.kill)(run.pid, number)
    _, errors = run.communicate(timeout=120)
    assert run.returncode == 128 + number
    assert [line for line in errors.splitlines() if not line.endswith("...")] == [
        "Stopped. What was finished is kept; run the command again to do the rest."
    ]
    wait_until(lambda: all(map(has_ended, children)), "the run's children end", seconds=30)


@pytest.mark.slow
@pytest.mark.parametrize(("number", "whole_group"), [(signal.SIGINT, True), (signal.SIGTERM, False)])
def test_a_signal_during_the_crawl_ends_the_crawler_and_publishes_nothing(web, tmp_path, number, whole_group):
    asked, may_answer = threading.Event(), threading.Event()
    web.labs.on_request = lambda path: (asked.set(), may_answer.wait())
    (tmp_path / "dagster.yaml").write_text("telemetry: {enabled: false}")
    path = web.home(tmp_path / "home", crawl_timeout=600)
    try:
        with started("run", "--home", path, env=os.environ | {"DAGSTER_HOME": str(tmp_path)}) as run:
            assert asked.wait(180)
            assert descendants(run, CRAWLER)
            stop(run, number, whole_group=whole_group)
    finally:
        may_answer.set()

    assert not (path / "site").exists()
    with Home.open(path) as home:
        assert [each.id for each in source_health(home) if each.outcome.is_failure] == []
    with DagsterInstance.from_config(str(tmp_path)) as instance:
        assert [run.status for run in instance.get_runs()] == [DagsterRunStatus.CANCELED]


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_during_the_reading_ends_the_readers_and_blames_no_document(web, assert_undisturbed, tmp_path, number):
    path = web.home(tmp_path)
    with Home.open(path) as home, started("run", "--home", path) as run:
        wait_until(lambda: _is_reading(home, run), "it reads")
        stop(run, number, whole_group=True)
        assert unread_snapshots(home)
        assert unreadable_documents(home) == []
    assert not (path / "site").exists()

    orbench("run", "--home", path)
    assert_undisturbed(path)


def _is_reading(home, run):
    """Some of the posts are read, and readers are at work on the rest."""
    with home.read() as session:
        return count_contents(session)["results"] and descendants(run, READER)


def run_for(seconds, path):
    """Gives how long the run lasted, and whether it was killed. Until its crawler starts, it has only been loading."""
    with started("run", "--home", path) as run:
        wait_until(lambda: descendants(run, CRAWLER), "the crawler starts")
        began = time.monotonic()
        with suppress(subprocess.TimeoutExpired):
            run.wait(seconds)
        lasted, children = time.monotonic() - began, descendants(run)
        run.kill()
        wait_until(lambda: all(map(has_ended, children)), "its children end without it", seconds=60)
        return lasted, run.wait() == -signal.SIGKILL


@pytest.mark.slow
def test_a_run_killed_at_any_moment_loses_nothing(web, assert_undisturbed, tmp_path):
    """Each run starts from a release and from decisions that it has yet to publish, and has new posts to take in."""
    before = web.home(tmp_path / "before")
    orbench("run", "--only", "feed-0", "--home", before)
    with Home.open(before) as home:
        approve(home, {claim["id"]: None for claim in list_claims(home, status="pending")}, "reviewer")
        decisions = list(list_decisions(home))
    assert decisions

    def copy():
        return shutil.copytree(before, tmp_path / uuid.uuid4().hex, symlinks=True)

    def kill_and_check(share, whole):
        """Gives how far the run had come."""
        lasted, was_killed = run_for(share * whole, path := copy())
        if not was_killed:  # The machine is less busy than when the run was timed.
            return kill_and_check(share, lasted)
        assert latest_release(path).is_whole()
        assert (path / "site/latest/scores.csv").read_bytes() == latest_release(path).read("scores.csv")
        with Home.open(path) as home:
            assert list(list_decisions(home))[: len(decisions)] == decisions
            assert verify_release(home).passed
        rows = stored_rows(path)
        orbench("run", "--home", path)
        assert_undisturbed(path)
        return len(rows["documents"]), len(rows["readings"]), len(rows["decisions"])

    chance = random.Random(8)
    # One moment in each twentieth of the run, so that no stage is missed by chance.
    shares = [(each + chance.random()) / KILLS for each in range(KILLS)]
    with ThreadPoolExecutor(2) as pair:
        whole, _ = min(pair.map(run_for, (600, 600), (copy(), copy())))
        reached = list(pair.map(kill_and_check, shares, [whole] * KILLS))
    assert len(set(reached)) >= 3, "the kills fell in too few stages to prove anything"
