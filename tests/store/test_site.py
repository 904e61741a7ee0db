import os
import shutil
import uuid

import pytest

from orbench_etl.domain.errors import NotFoundError
from orbench_etl.store.site import MANIFEST, Site

FILES = {MANIFEST: b"{}", "scores.csv": b"a\n"}


@pytest.fixture(params=["disk", "objects"])
def site(request, tmp_path):
    return Site(str(tmp_path / "site") if request.param == "disk" else f"memory://{uuid.uuid4().hex}/site")


def add(site):
    release_id = site.next_id("0" * 64)
    site.add(release_id, FILES)
    return release_id


def test_latest_moves_only_when_it_is_told_to(site):
    site.clean_up()
    assert (site.latest(), site.releases()) == (None, [])
    first, second = add(site), add(site)
    site.point_to(first)
    assert (site.latest(), site.releases(), site.read(first, "scores.csv")) == (first, [first, second], b"a\n")
    assert first.encode() in site.read_top("latest.json")


@pytest.mark.parametrize("name", ["../../latest.json", "..", "", "/etc/hostname", "*", "a\x00", "missing.csv"])
def test_only_a_releases_own_files_can_be_read(site, name):
    release_id = add(site)
    site.point_to(release_id)
    with pytest.raises(NotFoundError):
        site.read(release_id, name)
    with pytest.raises(NotFoundError):
        site.read("..", "latest.json")


def test_an_upload_that_stopped_is_no_release_and_is_cleaned_up():
    site = Site(f"memory://{uuid.uuid4().hex}/site")
    first = add(site)
    unfinished = site.next_id("0" * 64)
    site.add(unfinished, {"scores.csv": b"a\n"})
    assert site.releases() == [first]
    site.clean_up()
    assert site.next_id("0" * 64) == unfinished


def test_latest_is_a_relative_link_and_a_copy_that_followed_it_still_works(tmp_path):
    site = Site(str(tmp_path / "site"))
    first = add(site)
    site.point_to(first)
    assert str((tmp_path / "site/latest").readlink()) == f"releases/{first}"

    copy = Site(str(shutil.copytree(tmp_path / "site", tmp_path / "copy")))
    assert copy.latest() == first
    copy.point_to(second := add(copy))
    copy.clean_up()
    assert (tmp_path / "copy/latest").readlink().name == second
    assert sorted(path.name for path in (tmp_path / "copy").iterdir()) == ["latest", "latest.json", "releases"]


def test_after_a_rollback_a_static_server_sees_the_files_as_newer(tmp_path):
    site = Site(str(tmp_path))
    for number, release_id in enumerate(("00001-aaaaaaaa", "00002-bbbbbbbb"), start=1):
        site.add(release_id, {"index.html": release_id.encode(), "site.css": b"same", "release.json": b"{}"})
        os.utime(tmp_path / "releases" / release_id / "index.html", (number, number))
        site.point_to(release_id)
    site.point_to("00001-aaaaaaaa")
    assert (tmp_path / "latest/index.html").stat().st_mtime > 2
    assert (tmp_path / "latest/site.css").stat().st_nlink == 2
