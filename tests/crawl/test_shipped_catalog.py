"""The shipped catalog, with no tokens, against a loopback web that keeps the real hosts' rules, for thirty days.

The first day is `orbench run`. The later days run the steps that make requests, which is all that they are about.
"""

import os
from collections import Counter

import pytest
from typer.testing import CliRunner

from orbench_etl.catalog.sources import load_sources
from orbench_etl.cli.main import app
from orbench_etl.domain.sources import SourceType
from orbench_etl.pipeline.sources.crawl import crawl_sources
from orbench_etl.pipeline.sources.health import unfetched_documents
from orbench_etl.pipeline.sources.leaderboards import read_boards
from orbench_etl.store.home import Home
from tests.support.command import orbench, orbench_json
from tests.support.crawls import health
from tests.support.real_web.labs import MUSE_SPARK_REPORT, Labs
from tests.support.real_web.server import serving
from tests.support.shared import needs_shared

pytestmark = [pytest.mark.slow, needs_shared]
DAYS = int(os.environ.get("PROOF_DAYS", 30))
HOUR = 3600


def test_the_first_run_gives_the_real_table_and_thirty_days_need_nobody(tmp_path, monkeypatch):
    # The delay that is kept on the internet. The three sites that need a browser stay unread, as without the extra.
    monkeypatch.setenv("ORBENCH_CRAWL_DELAY", "1")
    monkeypatch.setenv("ORBENCH_CHROMIUM_PATH", "no-such-program")
    sources, at_home = load_sources(), ("--home", tmp_path / "home")
    with serving(tmp_path) as web:
        labs, first_day = Labs(web, sources), web.now()

        [run] = orbench_json("run", *at_home, code=1)

        assert run["errors"] == []
        assert set(run["failed_sources"]) == {source.id for source in sources if source.render}
        assert_the_real_table(at_home)
        with Home.open(tmp_path / "home") as home:
            for day in range(DAYS):
                began = first_day + day * 24 * HOUR
                if day:
                    web.wait(began - web.now())
                    labs.next_day(day)
                    crawl_again(web, home, sources)
                with web.clock():
                    check = CliRunner().invoke(app, ["status", "--check", *map(str, at_home)])
                hosts = Counter(url.partition("/")[0] for url in web.urls())
                print(
                    f"day {day + 1}: {hosts.total()} requests in {(web.now() - began) / HOUR:.2f} h",
                    hosts.most_common(4),
                )
                assert (day, check.exit_code, web.offences) == (day, 0, []), check.output
                assert web.now() - began < 12 * HOUR
                assert not hosts.keys() & {"ai.meta.com", "x.ai", "microsoft.ai", "localhost:4321"}
                web.asked.clear()
            assert_nothing_is_left_behind(home, sources)


def assert_the_real_table(at_home):
    board = orbench_json("table", "--view", "official", *at_home)
    assert (len(board), board[0]["model_id"], str(board[0]["value_pct"])) == (25, "gpt-4o-may-2024", "6.8")

    [claim] = [
        x for x in orbench_json("claims", "list", "--status", "pending", *at_home) if x["model_id"] == "muse-spark"
    ]
    orbench("claims", "approve", claim["id"], "--reviewer", "first", *at_home)
    orbench("publish", *at_home)

    [row] = [row for row in orbench_json("table", *at_home) if row["model_id"] == "muse-spark"]
    assert (row["claim_id"], str(row["value_pct"])) == (claim["id"], "8.0")
    assert (claim["url"], claim["page"], claim["locator"]) == (MUSE_SPARK_REPORT, 8, "Table 2")


def crawl_again(web, home, sources):
    with web.clock():
        crawl_sources(home, sources)
        read_boards(home, [source.id for source in sources if source.kind is SourceType.LEADERBOARD])


def assert_nothing_is_left_behind(home, sources):
    """Every source has had its turn, and no document still waits for one."""
    never_fetched = {name for name, each in health(home).items() if not each.last_fetched}
    assert never_fetched == {source.id for source in sources if source.render or source.access == "manual"}
    assert [each.url for each in unfetched_documents(home) if each.outcome == "deferred"] == []
