"""A disk that really fills: a small tmpfs where one may be mounted, and otherwise a limit on the size of files."""

import os
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest

from orbench_etl.pipeline.extraction.extract import unreadable_documents
from orbench_etl.pipeline.release.publish import publish
from orbench_etl.pipeline.restore import restore
from orbench_etl.pipeline.review.decisions import approve
from orbench_etl.pipeline.review.queries import list_claims, list_decisions
from orbench_etl.pipeline.sources.health import source_health
from orbench_etl.store.backup.create import back_up
from orbench_etl.store.home import Home
from tests.support.command import orbench
from tests.support.operating import latest_release, stored_rows

pytestmark = pytest.mark.slow
KILOBYTE = 1024


class Disk:
    def __init__(self, path):
        self.path = path
        mount = shutil.which("mount") and subprocess.run(
            ["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", path], capture_output=True
        )
        self.is_mounted = bool(mount) and mount.returncode == 0

    @contextmanager
    def with_room_for(self, kilobytes):
        """Gives the options for a command that is to run out of room."""
        if not self.is_mounted:
            # Files of a home are small, so a limit for each must be lower than one for all.
            limit = max(kilobytes * KILOBYTE // 40, 1)
            yield {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))}
            return
        filler = self.path / ".filler"
        filler.write_bytes(bytes(shutil.disk_usage(self.path).free - kilobytes * KILOBYTE))
        yield {}
        filler.unlink()


@pytest.fixture
def disk(tmp_path):
    (tmp_path / "disk").mkdir()
    made = Disk(tmp_path / "disk")
    yield made
    if made.is_mounted:
        subprocess.run(["umount", "--lazy", made.path], check=True)


def assert_fails_plainly(disk, kilobytes, *arguments):
    with disk.with_room_for(kilobytes) as options:
        errors = orbench(*arguments, code=1, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}, **options).stderr
    assert "space" in errors
    assert "--verbose" not in errors, errors


def test_a_run_that_fills_the_disk_at_any_stage_damages_nothing(web, assert_undisturbed, disk):
    path = web.home(disk.path / "home")
    orbench("run", "--only", "feed-0", "--home", path)
    release = latest_release(path).id

    for kilobytes in (0, 120, 600, 1200):
        assert_fails_plainly(disk, kilobytes, "run", "--home", path)
        assert latest_release(path).is_whole()
        with closing(sqlite3.connect(path / "orbench.db")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        with Home.open(path) as home:
            assert unreadable_documents(home) == []
            assert [each.detail for each in source_health(home) if each.outcome.is_failure] == []
    assert latest_release(path).id == release

    orbench("run", "--home", path)
    assert_undisturbed(path)


def test_a_decision_or_a_release_that_does_not_fit_is_not_half_made(small_home, disk, tmp_path):
    back_up(small_home, tmp_path / "backup")
    path = disk.path / "home"
    restore(tmp_path / "backup", path)
    [claim] = list_claims(small_home, status="pending")
    release = latest_release(path).id

    assert_fails_plainly(disk, 0, "claims", "approve", claim["id"], "--reviewer", "second", "--home", path)
    with Home.open(path) as home:
        assert len(list(list_decisions(home))) == 1
        approve(home, {claim["id"]: None}, "second")
        assert_fails_plainly(disk, 120, "publish", "--home", path)
        assert [each.name for each in (path / "site/releases").iterdir()] == [release]
        assert latest_release(path).is_whole()
        assert publish(home).created


def test_a_backup_that_does_not_fit_leaves_the_last_one_and_a_restore_leaves_an_empty_home(small_home, disk):
    file, new = disk.path / "backup.tar.gz", disk.path / "new"
    back_up(small_home, file)
    last = file.read_bytes()

    assert_fails_plainly(disk, 40, "backup", file, "--home", small_home.path)
    assert (list(disk.path.iterdir()), file.read_bytes()) == ([file], last)

    for kilobytes in (100, 900, 1500):
        assert_fails_plainly(disk, kilobytes, "restore", file, "--home", new)
    restore(file, new)
    assert stored_rows(new) == stored_rows(small_home.path)
