import json
from pathlib import Path

import pytest

from tests.support.command import run_main
from tests.support.published import withdraw_leader


@pytest.fixture
def run(demo_home):
    def run_command(*arguments, code=0):
        result = run_main(*arguments, "--home", demo_home.path, code=code)
        lines = result.stdout.splitlines()
        return list(map(json.loads, lines)) if "--json" in arguments else result.stdout + result.stderr

    return run_command


def test_table_prints_a_view(run):
    text = run("table")
    assert all(said in text for said in ("31 models", "Muse Spark 1.1", "unspecified *", "15.1%", "Demo data"))
    rows = run("table", "--view", "official", "--json")
    assert (len(rows), rows[0]["value_pct"], rows[0]["date"], rows[0]["comparable"]) == (28, 6.8, "2024-05-13", True)
    assert "It has: or-bench" in run("table", "--benchmark", "nope", code=1)
    assert "official" in run("table", "--view", "best", code=2)


def test_publish_diff_and_rollback(run, demo_home):
    latest = Path(demo_home.site_url, "latest")
    first = latest.resolve().name
    assert "No data changed" in run("publish")
    claim_id = withdraw_leader(demo_home)
    assert "Not yet published: 1 score withdrawn" in run("diff", "--unpublished")
    assert all(said in published for published in [run("publish")] for said in ("1 score withdrawn", "4.8%"))
    (change,) = (each for each in run("diff", "--json") if each["item"] == "score")
    assert (change["claim_id"], change["cause"]) == (claim_id, "reviewer")
    assert "1 score added" in run("diff", "latest", first)
    assert f"The newest are: {latest.resolve().name}" in run("diff", "99", code=1)

    assert f"is now {first}" in run("rollback")
    assert latest.resolve().name == first
    assert run("publish", "--json")[0]["release"] == latest.resolve().name != first


def test_prune_is_off_by_default_and_names_what_it_prunes(run, demo_home):
    first = min(path.name for path in Path(demo_home.site_url, "releases").iterdir())
    assert "Give --keep N" in run("releases", "prune", code=1)
    assert run("releases", "prune", "--keep", "1", "--dry-run", "--json") == [{"release": first, "pruned": False}]
    assert f"Pruned 1 release: {first}." in run("releases", "prune", "--keep", "1")
    assert "No release is old enough" in run("releases", "prune", "--keep", "1")
    assert "was pruned" in run("table", "--release", "1", code=1)
    assert f"From {first} to" in run("diff")


def test_verify_passes_and_then_fails_naming_the_claim(run, demo_home):
    assert "passed" in run("verify")
    path = Path(demo_home.site_url, "latest/scores.csv")
    (line,) = (line for line in path.read_bytes().splitlines() if b",16.8,16.8," in line)
    path.write_bytes(path.read_bytes().replace(b",16.8,16.8,", b",6.8,6.8,"))
    assert f"FAILED: claim {line.split(b',')[0].decode()}" in run("verify", code=1)


def test_export_writes_into_the_home_and_refuses_what_it_cannot_do(run, demo_home):
    assert "Left out 1 score" in run("export", "--format", "eee")
    assert list(demo_home.path.glob("exports/eee/data/or-bench/meta/muse-spark/*.json"))
    assert "is a file" in run("export", "--output", str(demo_home.path / "orbench.db"), code=1)
    assert "eee" in run("export", "--format", "xml", code=2)
