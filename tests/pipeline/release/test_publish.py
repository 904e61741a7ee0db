import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import fsspec
import pytest

from orbench_etl.domain.errors import NotFoundError
from orbench_etl.pipeline.release.publish import CheckFailedError, latest_table, preview, publish, roll_back
from orbench_etl.pipeline.release.verify import verify_release
from orbench_etl.publish.releases import find_release
from orbench_etl.store.home import Home
from orbench_etl.store.site import Site
from tests.support.published import snapshot_path, tree, withdraw_leader

KILLED_AT_A_RENAME = """
import os, signal, sys
from pathlib import Path
from orbench_etl.pipeline.release.publish import publish
from orbench_etl.store.home import Home

def kill(event, arguments):
    if event == "os.rename" and Path(arguments[1]).match(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(kill)
publish(Home.open(Path(sys.argv[1])))
"""


def status(home):
    return json.loads(Site(home.site_url).read_top("status.json"))


def leader(home):
    return latest_table(home, "or-bench", "claims")[0]["model_id"]


def data_files(home):
    release = find_release(Site(home.site_url))
    names = [resource["path"] for resource in json.loads(release.read("datapackage.json"))["resources"]]
    return {name: release.read(name) for name in (*names, "datapackage.json")}


def test_unchanged_data_makes_no_release_and_touches_only_the_status(demo_home):
    path = Path(demo_home.site_url, "status.json")
    path.unlink()
    before = tree(demo_home.site_url)
    assert not publish(demo_home).created
    assert tree(demo_home.site_url) == before | {"status.json": path.read_bytes()}
    assert status(demo_home)["release"] == Site(demo_home.site_url).latest()
    assert {source["outcome"] for source in status(demo_home)["sources"]} >= {"ok"}


def test_a_withdrawal_is_previewed_and_published_and_the_old_release_stays_as_it_was(demo_home):
    old = Path(demo_home.site_url, "latest").resolve()
    before = tree(old)
    claim_id = withdraw_leader(demo_home)
    expected = preview(demo_home)
    result = publish(demo_home)
    assert result.changes == expected == find_release(Site(demo_home.site_url)).changes
    assert [(c.claim_id, c.action, c.cause) for c in expected if c.item == "score"] == [
        (claim_id, "removed", "reviewer")
    ]
    assert (leader(demo_home), tree(old)) == ("gpt-4o-may-2024", before)


def test_another_home_with_the_same_data_gives_identical_data_files(demo_home, finished_demo):
    shutil.rmtree(demo_home.site_url)
    assert publish(demo_home).created
    with Home.open(finished_demo) as original:
        assert data_files(demo_home) == data_files(original)


@pytest.mark.parametrize(
    "damage",
    [Path.unlink, lambda path: os.truncate(path, 100), lambda path: path.write_bytes(path.read_bytes().swapcase())],
    ids=["missing", "truncated", "altered"],
)
def test_a_failed_check_names_the_claim_and_leaves_latest_alone(demo_home, damage):
    site = Site(demo_home.site_url)
    before = site.latest()
    withdraw_leader(demo_home)
    row = latest_table(demo_home, "or-bench", "official")[0]
    damage(snapshot_path(demo_home, row["claim_id"]))
    with pytest.raises(CheckFailedError, match=row["claim_id"]):
        publish(demo_home)
    assert (site.latest(), site.releases()[-1], status(demo_home)["state"]) == (before, before, "check_failed")


def test_a_rollback_holds_until_a_person_ends_it_or_the_data_changes(demo_home):
    first = Site(demo_home.site_url).latest()
    withdraw_leader(demo_home)
    second = publish(demo_home).release_id
    roll_back(demo_home)
    scheduled = publish(demo_home)
    assert (scheduled.release_id, scheduled.held, status(demo_home)["state"]) == (first, True, "rolled_back")
    assert publish(demo_home, undo_rollback=True).release_id == second

    withdraw_leader(demo_home)
    roll_back(demo_home, first)
    third = publish(demo_home)
    assert (third.created, leader(demo_home), status(demo_home)["state"]) == (True, "muse-spark", "current")
    # The release that was rolled back is not gone back to.
    assert roll_back(demo_home)[1].id == first


def test_an_empty_home_publishes_and_has_nothing_to_roll_back_to(home):
    with pytest.raises(NotFoundError, match="Nothing has been published"):
        roll_back(home)
    assert publish(home).created
    assert latest_table(home, "or-bench", "all") == []
    with pytest.raises(NotFoundError, match="no whole release before"):
        roll_back(home)


@pytest.mark.parametrize("name", ["scores.json", "release.json"])
def test_a_damaged_latest_release_is_replaced(home, name):
    damaged = publish(home).release_id
    Path(home.site_url, "latest", name).write_text("[")
    assert publish(home).release_id != damaged
    assert verify_release(home).passed


@pytest.mark.parametrize("failing_write", [0, 4])
def test_a_full_disk_leaves_the_site_as_it_was(home, monkeypatch, failing_write):
    publish(home)
    before, writes, fsync = tree(home.site_url), count(), os.fsync

    def fill_up(descriptor):
        if next(writes) >= failing_write:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        fsync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_up)
        with pytest.raises(OSError, match="space"):
            publish(home, force=True)
    assert tree(home.site_url) == before
    assert publish(home, force=True).created


@pytest.mark.slow
@pytest.mark.parametrize(
    "target",
    ["records.csv", "release.json", "releases/0*", "site/latest", "site/latest.json", "site/feed.xml", "status.json"],
)
def test_a_kill_at_any_step_leaves_latest_whole_and_the_next_publish_finishes(demo_home, target):
    site = Site(demo_home.site_url)
    before = site.releases()
    withdraw_leader(demo_home)
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_A_RENAME, demo_home.path, target], timeout=120)
    assert killed.returncode == -signal.SIGKILL
    assert find_release(site).is_whole()

    latest = publish(demo_home).release_id
    assert (site.releases(), leader(demo_home)) == ([*before, latest], "gpt-4o-may-2024")
    assert json.loads(site.read_top("latest.json"))["release"] == latest
    assert site.read_top("feed.xml") == site.read(latest, "feed.xml")
    assert not list(Path(demo_home.site_url).rglob(".*"))


@pytest.mark.slow
def test_s3_gets_a_pointer_stable_addresses_and_typed_files(bucket, tmp_path, monkeypatch):
    monkeypatch.setenv("ORBENCH_SITE_URL", f"{bucket}/site")
    with Home.open(tmp_path) as home:
        site = Site(home.site_url)
        first, second = publish(home).release_id, publish(home, force=True).release_id
        assert f"url=releases/{second}/embed-or-bench-all.html".encode() in site.read_top("embed-or-bench-all.html")
        roll_back(home)
        assert json.loads(site.read_top("latest.json")) == {"release": first, "path": f"releases/{first}/"}
        assert f"url=releases/{first}/index.html".encode() in site.read_top("index.html")
        assert verify_release(home).passed
    assert not (tmp_path / "site").exists()
    stored = fsspec.filesystem("s3", skip_instance_cache=True).info(f"{bucket}/site/releases/{first}/index.html")
    assert stored["ContentType"] == "text/html; charset=utf-8"
