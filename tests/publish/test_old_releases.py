"""release-1.0.0.tar.gz is a release that version 1.0.0 wrote. Never rebuild it: every later version must read it."""

import csv
import io
import tarfile
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from orbench_etl.domain.errors import OrbenchError
from orbench_etl.pipeline.release.publish import prune_releases, publish, roll_back
from orbench_etl.pipeline.release.verify import verify_release
from orbench_etl.publish.data.schema import TABLES
from orbench_etl.publish.releases import find_release
from orbench_etl.store.site import Site
from orbench_etl.web.api.routes import api_app

SNAPSHOT = b"On OR-Bench, Nova refuses 0.123456789012345678 of prompts."


@pytest.fixture
def old(home):
    with tarfile.open(Path(__file__).with_name("release-1.0.0.tar.gz")) as archive:
        site = Site(home.site_url)
        files = {Path(member.name): archive.extractfile(member).read() for member in archive if member.isfile()}
    (release_id,) = {path.parent.name for path in files}
    site.add(release_id, {path.name: data for path, data in files.items()})
    site.point_to(release_id)
    home.snapshots.put(SNAPSHOT)
    return find_release(site)


def test_it_is_verified_served_compared_and_rolled_back_to(home, old):
    assert [verdict.result for verdict in verify_release(home).verdicts] == ["found"]
    (row,) = TestClient(api_app(home)).get("/scores?view=claims").json()["items"]
    assert (row["model_id"], row["rank"]) == ("nova", 1)
    assert [change.action for change in publish(home).changes if change.item == "score"] == ["removed"]
    assert old.id.encode() in find_release(old.site).read("feed.xml")
    assert roll_back(home)[1].id == old.id


def test_its_claims_get_notices_and_it_is_pruned_only_once_they_have(home, old):
    (claim,) = old.dataset["scores"]
    later = "00009-00000000"
    files = {name: old.read(name) for name in old.manifest.files}
    old.site.add(later, files | {"release.json": old.read_unchecked("release.json")})
    old.site.point_to(later)
    with pytest.raises(OrbenchError, match="orbench publish"):
        prune_releases(home, 1)
    old.site.point_to(old.id)
    publish(home)
    assert prune_releases(home, 1) == [old.id, later]
    assert f'id="{claim["claim_id"]}"'.encode() in find_release(old.site).read("evidence-or-bench.html")


def test_todays_releases_keep_its_files_and_only_add_columns(home, old):
    publish(home)
    new = find_release(old.site)
    assert set(old.manifest.files) <= set(new.manifest.files)
    for name in {f"{table.name}.csv" for table in TABLES} & set(old.manifest.files):
        then, now = (next(csv.reader(io.StringIO(release.read(name).decode()))) for release in (old, new))
        assert now[: len(then)] == then
