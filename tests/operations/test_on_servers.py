"""The product as people use it, with its database in PostgreSQL and its files in S3."""

import pytest

from orbench_etl.store.home import Home
from tests.support.command import orbench, orbench_json
from tests.support.desk import DeskClient
from tests.support.operating import tables
from tests.support.services import with_settings


@pytest.mark.slow
def test_the_demo_the_review_commands_and_the_desk(on_servers, demo_home, tmp_path):
    path = with_settings(tmp_path / "home", **on_servers)
    home = ("--home", path)
    orbench("demo", *home)
    assert tables(path)["leaderboard.csv"] == tables(demo_home.path)["leaderboard.csv"]
    assert [each.name for each in path.iterdir()] == ["settings.yaml"]

    with Home.open(path) as opened:
        queue = DeskClient(opened, "reviewer").open("/review")
        assert queue.text() == DeskClient(demo_home, "reviewer").open("/review").text()
        for link in queue.soup.select("a[href^='/']"):
            assert queue.client.get(link["href"]).status_code == 200, link["href"]
        assert queue.client.get("/api/v1/scores").status_code == 200

    claim = orbench_json("claims", "list", "--status", "pending", *home)[0]["id"]
    for action in ("reject", "undo", "approve"):
        orbench("claims", action, claim, "--reviewer", "reviewer", *home)
    assert [each["action"] for each in orbench_json("decisions", *home)[-3:]] == ["reject", "undo", "approve"]
    for command in ("publish", "diff", "verify", "status", "rollback", "table"):
        orbench(command, *home)
