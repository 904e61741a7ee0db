from pathlib import Path

from tests.support.command import orbench, orbench_json
from tests.support.published import withdraw_leader


def test_table_prints_a_view(finished_demo):
    text = orbench("table", "--home", finished_demo).stdout
    assert all(said in text for said in ("31 models", "Muse Spark 1.1", "unspecified *", "15.1%", "Demo data"))
    rows = orbench_json("table", "--view", "official", "--home", finished_demo)
    assert (len(rows), rows[0]["value_pct"], rows[0]["date"], rows[0]["comparable"]) == (28, 6.8, "2024-05-13", True)
    assert "It has: or-bench" in orbench("table", "--benchmark", "nope", "--home", finished_demo, code=1).stderr
    assert "official" in orbench("table", "--view", "best", "--home", finished_demo, code=2).stderr


def test_publish_diff_and_rollback(demo_home):
    home = ("--home", demo_home.path)
    first = Path(demo_home.site_url, "latest").resolve().name
    claim_id = withdraw_leader(demo_home)
    assert "1 score removed" in orbench("publish", *home).stdout
    assert [(each["claim_id"], each["cause"]) for each in orbench_json("diff", *home) if each["item"] == "score"] == [
        (claim_id, "reviewer")
    ]
    assert "1 score added" in orbench("diff", "latest", first, *home).stdout
    assert f"is now {first}" in orbench("rollback", *home).stdout
    assert Path(demo_home.site_url, "latest").resolve().name == first


def test_verify_passes_and_then_fails_naming_the_claim(demo_home):
    assert "passed" in orbench("verify", "--home", demo_home.path).stdout
    path = Path(demo_home.site_url, "latest/scores.csv")
    (line,) = (line for line in path.read_bytes().splitlines() if b",16.8,16.8," in line)
    path.write_bytes(path.read_bytes().replace(b",16.8,16.8,", b",6.8,6.8,"))
    assert f"FAILED: claim {line.split(b',')[0].decode()}" in orbench("verify", "--home", demo_home.path, code=1).stdout
