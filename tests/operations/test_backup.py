"""A backup holds everything, and a restore gives it all back."""

import json
import os
import subprocess
import sys
import tarfile
import threading
from itertools import count

import pytest

from orbench_etl.domain.errors import InputError
from orbench_etl.pipeline.release.publish import prune_releases, publish, roll_back
from orbench_etl.pipeline.release.verify import verify_release
from orbench_etl.pipeline.restore import restore
from orbench_etl.pipeline.review.decisions import approve
from orbench_etl.pipeline.review.queries import list_claims, list_decisions
from orbench_etl.store.backup.create import back_up
from orbench_etl.store.home import Home
from tests.support.cards import card, take_in
from tests.support.command import run_main, run_main_json
from tests.support.operating import data_files, latest_release, stored_rows
from tests.support.services import PASSWORD, with_settings


def members(path):
    with tarfile.open(path) as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


def site_of(path):
    return {file.relative_to(path): file.read_bytes() for file in (path / "site").rglob("*") if file.is_file()}


def approve_pending(home):
    return approve(home, {claim["id"]: None for claim in list_claims(home, status="pending")}, "second")


def test_backup_restore_verify_and_publish_give_identical_data_files(demo_home, tmp_path):
    file, new = tmp_path / "backup.tar.gz", tmp_path / "new"
    [made] = run_main_json("backup", file, "--home", demo_home.path)
    assert run_main_json("restore", file, "--home", new) == [made]
    assert site_of(new) == site_of(demo_home.path)
    assert (new / "site/latest").resolve() == new / "site/releases" / made["latest"]
    assert stored_rows(new) == stored_rows(demo_home.path)

    with Home.open(new) as restored:
        assert verify_release(restored).passed
        assert not publish(restored).created
        assert publish(restored, force=True).release_id != made["latest"]
    assert data_files(new) == data_files(demo_home.path)


def test_the_archive_holds_the_decisions_as_the_export_prints_them_and_is_private(small_home, tmp_path):
    back_up(small_home, tmp_path / "backup")

    held = [json.loads(line) for line in members(tmp_path / "backup")["database/decisions.jsonl"].splitlines()]
    assert held == run_main_json("decisions", "--all", "--home", small_home.path)
    assert [(each["action"], each["reviewer"]) for each in held] == [("approve", "Zoë"), ("publish", "policy:run")]
    assert (tmp_path / "backup").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("name", ["nightly.tar.gz", "nightly.zip"])
def test_the_curators_files_come_back_and_earlier_backups_do_not(small_home, tmp_path, name):
    own = {"settings.yaml": b"# Ours.\r\ncrawl_cap: 7\r\n", "inbox/été 2026/card.md": b"# A card", "notes.txt": b""}
    for relative, data in own.items():
        (small_home.path / relative).parent.mkdir(parents=True, exist_ok=True)
        (small_home.path / relative).write_bytes(data)
    (tmp_path / "elsewhere.yaml").write_bytes(b"[]")
    (small_home.path / "sources.yaml").symlink_to(tmp_path / "elsewhere.yaml")
    (small_home.path / "inbox/loop").symlink_to(small_home.path)

    for target in (f"older-{name}", name, name):
        assert back_up(small_home, small_home.path / target).files == 4
    restore(small_home.path / name, tmp_path / "new")

    assert {relative: (tmp_path / "new" / relative).read_bytes() for relative in own} == own
    assert (tmp_path / "new/sources.yaml").read_bytes() == b"[]"
    assert (small_home.path / name).read_bytes().startswith(b"PK") == name.endswith(".zip")


def test_the_links_of_a_pruned_release_survive_a_restore(home, tmp_path):
    first, _ = (publish(home, force=True).release_id for _ in range(2))
    assert prune_releases(home, 1) == [first]
    back_up(home, tmp_path / "backup.tar.gz")
    assert restore(tmp_path / "backup.tar.gz", tmp_path / "new").releases == 1
    assert site_of(tmp_path / "new") == site_of(home.path)


def test_a_rollback_is_still_in_force_after_a_restore(small_home, tmp_path):
    approve_pending(small_home)
    publish(small_home)
    _, reached = roll_back(small_home)
    back_up(small_home, tmp_path / "backup")
    restore(tmp_path / "backup", tmp_path / "new")

    with Home.open(tmp_path / "new") as restored:
        assert publish(restored).held
    assert latest_release(tmp_path / "new").id == reached.id


@pytest.mark.slow
def test_a_home_moves_to_postgresql_and_s3_and_back(small_home, on_servers, tmp_path):
    with_settings(small_home.path, crawl_cap=7)
    back_up(small_home, tmp_path / "out")
    restore(tmp_path / "out", with_settings(tmp_path / "servers", **on_servers))
    assert stored_rows(tmp_path / "servers") == stored_rows(small_home.path)

    with Home.open(tmp_path / "servers") as moved:
        assert (moved.database.is_sqlite, moved.settings.crawl_cap) == (False, 7)
        assert verify_release(moved).passed
        assert not publish(moved).created
        assert approve_pending(moved) == 1
        publish(moved)
        back_up(moved, tmp_path / "back")
    assert not any(PASSWORD.encode() in data for data in members(tmp_path / "back").values())

    restore(tmp_path / "back", tmp_path / "again")
    with Home.open(tmp_path / "again") as again:
        assert (again.database.is_sqlite, again.site_url) == (True, str(again.path / "site"))
        assert [decision["id"] for decision in list_decisions(again, with_events=True)] == [1, 2, 3, 4]
        assert verify_release(again).passed
    assert stored_rows(tmp_path / "again") == stored_rows(tmp_path / "servers")
    assert data_files(tmp_path / "again") == data_files(tmp_path / "servers")
    assert "url=latest/index.html" in (tmp_path / "again/site/index.html").read_text()


@pytest.mark.parametrize("form", ["# Ours.\nsite_url: {}\ncrawl_cap: 7\n", "{{site_url: '{}', crawl_cap: 7}}"])
def test_a_restored_home_never_points_at_the_old_ones_storage(tmp_path, form):
    (with_settings(tmp_path / "old") / "settings.yaml").write_text(form.format(tmp_path / "www"))
    with Home.open(tmp_path / "old") as old:
        published = publish(old)
        back_up(old, tmp_path / "backup")
    restore(tmp_path / "backup", tmp_path / "new")

    with Home.open(tmp_path / "new") as new:
        assert (new.site_url, new.settings.crawl_cap) == (str(new.path / "site"), 7)
    assert latest_release(tmp_path / "new").id == published.release_id
    assert ("# Ours." in (tmp_path / "new/settings.yaml").read_text()) == ("# Ours." in form)


def test_backups_made_while_others_write_and_publish_are_each_of_one_moment(either_home, tmp_path):
    stop, rounds = threading.Event(), threading.Semaphore(0)

    def work():
        for number in count():
            take_in(either_home, card({"GPT-4o": f"{number % 99}.5"}), url=f"https://lab.example/{number}")
            rounds.release()
            approve_pending(either_home)
            publish(either_home)
            rounds.release()
            if stop.is_set():
                return

    busy = threading.Thread(target=work)
    busy.start()
    try:
        assert rounds.acquire(timeout=120)
        for number in range(3):
            assert rounds.acquire(timeout=120)
            assert back_up(either_home, tmp_path / f"{number}.tar.gz").faults == []
    finally:
        stop.set()
        busy.join()

    for number in range(3):
        restore(tmp_path / f"{number}.tar.gz", tmp_path / str(number))
        with Home.open(tmp_path / str(number)) as restored:
            assert verify_release(restored).passed
            approved = {claim["id"] for claim in list_claims(restored, status="approved")}
            assert approved == {decision["claim_id"] for decision in list_decisions(restored)}


def test_a_snapshot_that_is_gone_is_reported_and_the_rest_is_saved(small_home, tmp_path):
    [snapshot] = small_home.path.glob("snapshots/*/*")
    snapshot.unlink()

    result = run_main("backup", tmp_path / "backup", "--home", small_home.path, code=1)
    assert f"{snapshot.name} is missing" in result.stderr
    assert restore(tmp_path / "backup", tmp_path / "new").decisions == 1


KILLED_HALF_WAY = """
import os, sys
from pathlib import Path
from orbench_etl.store.backup.create import back_up
from orbench_etl.store.storage import Storage

back_up(Storage(Path(sys.argv[1])), Path(sys.argv[2]), lambda done, total: os.kill(os.getpid(), 9))
"""


def test_a_killed_backup_leaves_only_the_last_whole_one(small_home, tmp_path):
    target = tmp_path / "backups/daily.tar.gz"
    back_up(small_home, target)
    whole = target.read_bytes()

    killed = subprocess.run([sys.executable, "-c", KILLED_HALF_WAY, small_home.path, target], check=False)

    assert killed.returncode == -9
    assert {path: path.read_bytes() for path in target.parent.iterdir()} == {target: whole}


def test_where_files_must_have_names_a_backup_removes_the_drafts_of_killed_ones(small_home, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "O_TMPFILE", os.O_DIRECTORY)  # All that a kernel without the flag sees of it.
    folder = tmp_path / "backups"
    back_up(small_home, folder / "monday")
    abandoned, in_progress, foreign = (folder / f".{name}.{'0a' * 16}" for name in ("tuesday", "other", "notes"))
    for draft in (abandoned, in_progress):
        draft.write_bytes((folder / "monday").read_bytes()[:-2000])
    foreign.write_text("Not a backup.")
    for old in (abandoned, foreign):
        os.utime(old, (0, 0))

    back_up(small_home, folder / "wednesday")

    assert set(folder.iterdir()) == {folder / "monday", folder / "wednesday", in_progress, foreign}


def test_a_backup_overwrites_nothing_but_a_backup(small_home, tmp_path):
    for target, words in ((small_home.path / "orbench.db", "is not a backup"), (tmp_path, "is a folder")):
        with pytest.raises(InputError, match=words):
            back_up(small_home, target)
    assert len(list(list_decisions(small_home))) == 1


@pytest.mark.parametrize("exists", [False, True])
def test_a_mistyped_home_is_not_backed_up_as_an_empty_one(tmp_path, exists):
    home = tmp_path if exists else tmp_path / "misspelt"
    assert "nothing to back up" in run_main("backup", tmp_path / "backup", "--home", home, code=1).stderr
    assert list(tmp_path.iterdir()) == []
