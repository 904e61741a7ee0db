"""A restore that cannot be whole changes nothing, and leaves the home fit for the next try."""

import io
import json
import random
import subprocess
import sys
import tarfile

import pytest

from orbench_etl.domain.errors import InputError, OrbenchError
from orbench_etl.pipeline.restore import restore
from orbench_etl.store.backup import archive
from orbench_etl.store.backup.create import back_up
from orbench_etl.store.home import Home
from orbench_etl.store.schema import NewerFormatError
from tests.support.operating import data_files, stored_rows
from tests.support.services import with_settings

KILLED_BEFORE_THE_COMMIT = """
import os, sys
from pathlib import Path
from orbench_etl.pipeline import restore

restore._put_rows = lambda *_: os._exit(9)
restore.restore(*map(Path, sys.argv[1:]))
"""


@pytest.fixture
def file(small_home, tmp_path):
    with_settings(small_home.path, crawl_cap=7)
    (small_home.path / "notes.txt").write_text("Ours.")
    back_up(small_home, tmp_path / "backup.tar.gz")
    return tmp_path / "backup.tar.gz"


def contents(file):
    with tarfile.open(file) as opened:
        return {member.name: opened.extractfile(member).read() for member in opened}


def repacked(file, changes, *, with_new_sums):
    """A change of None removes the member."""
    members = {name: data for name, data in (contents(file) | changes).items() if data is not None}
    target = file.with_name("changed.tar.gz")
    if with_new_sums:
        with archive.create(target) as writer:
            for name in filter("SHA256SUMS".__ne__, members):
                writer.add(name, members[name])
        return target
    with tarfile.open(target, "w:gz", compresslevel=1) as packed:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            packed.addfile(member, io.BytesIO(data))
    return target


def refusal(file, path, error=InputError):
    with pytest.raises(error) as raised:
        restore(file, path)
    assert [each.name for each in path.rglob("*") if each.is_file() and each.suffix != ".lock"] == []
    return str(raised.value)


def test_a_home_that_holds_anything_is_refused(file, small_home, tmp_path, monkeypatch):
    before = stored_rows(small_home.path)
    with pytest.raises(InputError, match="holds data"):
        restore(file, small_home.path)
    assert stored_rows(small_home.path) == before

    with pytest.raises(InputError, match="there is"):
        restore(file, tmp_path)
    monkeypatch.setenv("ORBENCH_SITE_URL", small_home.site_url)
    assert "holds files" in refusal(file, tmp_path / "new")


def test_a_home_that_was_only_opened_is_empty(file, tmp_path):
    with Home.open(tmp_path / "new"):
        assert restore(file, tmp_path / "new").decisions == 1


def test_a_file_that_is_cut_short_or_has_a_flipped_bit_is_refused(file, small_home, tmp_path):
    back_up(small_home, tmp_path / "backup.zip")
    chance = random.Random(1)
    for data in (file.read_bytes(), (tmp_path / "backup.zip").read_bytes()):
        for place in (0, 1, 30, *chance.sample(range(len(data) * 9 // 10), 6)):
            (tmp_path / "bad").write_bytes(data[:place])
            assert "is damaged" in refusal(tmp_path / "bad", tmp_path / "new")
        middle = len(data) // 2
        (tmp_path / "bad").write_bytes(
            data[:middle] + bytes(each ^ 1 for each in data[middle:][:200]) + data[middle + 200 :]
        )
        assert "is damaged" in refusal(tmp_path / "bad", tmp_path / "new")
    assert restore(file, tmp_path / "new").decisions == 1


def test_a_member_that_was_altered_added_or_lost_is_named(file, tmp_path):
    for name, data in (("database/decisions.jsonl", b""), ("home/more.txt", b"new"), ("site/status.json", None)):
        assert name in refusal(repacked(file, {name: data}, with_new_sums=False), tmp_path / "new")
    for data in (None, b"{}\n", b"not JSON\n"):
        changed = repacked(file, {"database/claims.jsonl": data}, with_new_sums=True)
        assert "database/claims.jsonl" in refusal(changed, tmp_path / "new")


def test_no_member_lands_outside_its_place(file, tmp_path):
    outside = tmp_path / "outside.txt"
    for name in ("../../outside.txt", "home/../../../outside.txt", str(outside), "home/orbench.db", "home/site/x"):
        assert "is damaged" in refusal(repacked(file, {name: b"text"}, with_new_sums=True), tmp_path / "new")

    with tarfile.open(tmp_path / "linked.tar", "w") as packed:
        link = tarfile.TarInfo("home/link")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
        packed.addfile(link)
    assert "is a link" in refusal(tmp_path / "linked.tar", tmp_path / "new")
    assert not outside.exists()


def test_a_newer_format_is_refused_as_newer_whatever_else_it_holds(file, tmp_path):
    header = json.loads(contents(file)["backup.json"])
    for newer in ({"format": 2}, header | {"database_format": "9999"}):
        changed = repacked(file, {"backup.json": json.dumps(newer).encode(), "novel/x": b""}, with_new_sums=True)
        assert "upgrade orbench-etl" in refusal(changed, tmp_path / "new", NewerFormatError)


@pytest.mark.parametrize("failure", [OrbenchError("The database went away."), KeyboardInterrupt()])
def test_a_failure_at_the_last_step_takes_everything_back(file, tmp_path, monkeypatch, failure):
    def fail(*_):
        raise failure

    new = with_settings(tmp_path / "new", workers=1)
    with monkeypatch.context() as patch, pytest.raises(type(failure)):
        patch.setattr("orbench_etl.pipeline.restore._put_rows", fail)
        restore(file, new)
    left = {each.name for each in new.rglob("*") if not each.is_dir() and each.suffix != ".lock"}
    assert left == {"settings.yaml", "orbench.db"}
    assert (new / "settings.yaml").read_text() == 'workers: "1"\n'
    assert restore(file, new).decisions == 1


def test_a_killed_restore_cannot_be_mistaken_for_a_home_and_can_be_repeated(file, small_home, tmp_path):
    new = tmp_path / "new"
    assert subprocess.run([sys.executable, "-c", KILLED_BEFORE_THE_COMMIT, file, new]).returncode == 9
    with pytest.raises(InputError, match="was cut off"):
        Home.open(new)
    back_up(small_home, tmp_path / "later")
    with pytest.raises(InputError, match="another restore"):
        restore(tmp_path / "later", new)

    restore(file, new)
    assert (stored_rows(new), data_files(new)) == (stored_rows(small_home.path), data_files(small_home.path))
