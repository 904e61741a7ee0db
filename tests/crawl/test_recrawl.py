"""Second crawls: what is downloaded again, what counts as a revision, and what a failure leaves."""

from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

import pytest
from sqlmodel import select

from orbench_etl.crawl.recrawl import revisit_interval
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.sources.health import unchecked_documents
from orbench_etl.store.home import Home
from orbench_etl.store.tables.documents import Revision
from orbench_etl.store.tables.sources import SourceState, UrlState
from tests.support.cards import card, only_claim, seen
from tests.support.crawls import count_revisions, documents, health
from tests.support.sites import Answer, Web, crawl, feed, pdf, post, redirect, source

NOW = datetime(2026, 12, 1, tzinfo=UTC)
FEEDS = ("down", "half", "quiet")
BOARD_TABLE = "<table><tr><th>Model</th></tr></table>"


def turn_back(home, source_id, age):
    with home.write() as session:
        for row in (
            *session.exec(select(UrlState).filter_by(source_id=source_id)),
            session.get(SourceState, source_id),
        ):
            row.last_changed_at = row.last_changed_at and row.last_changed_at - age


def test_a_second_crawl_downloads_nothing_unchanged_and_sees_every_change(home, web):
    counter = iter(range(1000, 2000))
    cdn = web({"/v1": pdf("Moved System Card"), "/v2": pdf("Moved System Card", "Revised"), "/h1.pdf": pdf("Hash one")})
    site = web(
        {
            "/robots.txt": "User-agent: *\nAllow: /",
            "/feed.xml": feed("/same", "/late", "/counted", "/rehashed"),
            "/same": post("Same", {"System card": "/in-place.pdf", "Model card": "/stable"}),
            "/late": post("Late"),
            "/rehashed": post("Rehashed", {"System card": cdn / "h1.pdf"}),
            "/counted": lambda _: post(
                "Counted", body=f"<p>Downloads last month</p><b>{next(counter)}</b><script>{next(counter)}</script>"
            ),
            "/in-place.pdf": pdf("In place"),
            "/stable": redirect(cdn / "v1", 307),
        }
    )
    blog = source("blog", "feed", site / "feed.xml", document_hosts=[cdn.host])
    crawl(home, blog)
    first, changed_at = documents(home), health(home)["blog"].last_changed
    site.hits.clear()
    cdn.hits.clear()

    unchanged = crawl(home, blog)

    assert site.paths(200) + cdn.paths(200) == ["/counted"]
    assert (unchanged.unchanged, count_revisions(home), health(home)["blog"].outcome) == (7, 7, "unchanged")
    assert health(home)["blog"].last_changed == changed_at < health(home)["blog"].last_fetched

    cdn.pages["/h2.pdf"] = pdf("Hash two")
    site.pages |= {
        "/feed.xml": feed("/same", "/rehashed"),
        "/late": post("Late", {"Evaluation report": "/late.pdf"}),
        "/late.pdf": pdf("Late Evaluation Report"),
        "/rehashed": post("Rehashed", {"System card": cdn / "h2.pdf"}),
        "/in-place.pdf": pdf("In place", "Revised"),
        "/stable": redirect(cdn / "v2", 307),
    }

    crawl(home, blog)

    now = documents(home)
    assert set(now) - set(first) == {"/late.pdf"}
    revised = {path for path in first if now[path].sha256 != first[path].sha256}
    assert revised == {"/in-place.pdf", "/stable", "/h1.pdf", "/late"}
    assert home.snapshots.get(now["/h1.pdf"].sha256) == cdn.pages["/h2.pdf"]


def test_a_table_crawled_on_two_days_keeps_its_claim_and_its_approval_and_only_last_seen_moves(home, web):
    modified = "Thu, 09 Jul 2026 12:00:00 GMT"
    table = Answer(card({"Muse Spark": "8.0"}), headers={"Last-Modified": modified}, validator=False)
    site = web({"/card": lambda hit: Answer(status=304) if hit.headers.get("if-modified-since") == modified else table})

    def crawl_and_read():
        crawl(home, source("card", "document", site / "card"))
        read = read_documents(home).documents
        resolve_claims(home)
        with home.read() as session:
            return read, session.exec(select(Revision)).one()

    _, first = crawl_and_read()
    decisions.approve(home, seen(only_claim(home)), "first")
    claim_id = only_claim(home)["id"]

    read_again, second = crawl_and_read()

    assert (read_again, site.paths(304)) == (0, ["/card"])
    assert (only_claim(home)["id"], only_claim(home)["status"]) == (claim_id, "approved")
    assert second.first_seen_at == first.first_seen_at
    assert second.last_seen_at > first.last_seen_at


@pytest.fixture(scope="module")
def again(tmp_path_factory):
    """Two crawls. In between, two sites go down, one stays the same for a year, and a board's URL changes."""
    with Web() as web, Home.open(tmp_path_factory.mktemp("recrawl") / "home") as home:
        sites = {name: web({"/feed.xml": feed((f"/{name}", None)), f"/{name}": post(name)}) for name in FEEDS}
        page = "<html><body><div id='t'></div><script>$('#t').load('./data/or-bench.html')</script></body></html>"
        host = web({"/index.html": page, "/data/or-bench.html": BOARD_TABLE})
        feeds = [source(name, "feed", site / "feed.xml") for name, site in sites.items()]
        board = {"id": "board", "kind": "leaderboard", "benchmark": "or-bench"}
        crawl(home, *feeds, board | {"url": host / "index.html", "as_of": "2024-07-04"})
        hashes, first = {path: each.sha256 for path, each in documents(home).items()}, health(home)
        sites["down"].everything = sites["half"].pages["/half"] = Answer(status=503)
        turn_back(home, "quiet", timedelta(days=400))
        sites["quiet"].hits.clear()
        summary = crawl(home, *feeds, board | {"url": host / "data/or-bench.html", "as_of": "2024-08-01"})
        yield SimpleNamespace(home=home, sites=sites, hashes=hashes, first=first, summary=summary)


def test_when_everything_answers_503_the_source_fails_and_its_documents_stay(again):
    assert all("HTTP 503" in again.summary.failures[name] for name in ("down", "half"))
    assert {path: each.sha256 for path, each in documents(again.home).items()} == again.hashes
    assert health(again.home)["down"].last_fetched == again.first["down"].last_fetched
    assert [each.url for each in unchecked_documents(again.home)] == [again.sites["half"] / "half"]


def test_a_source_unchanged_for_a_year_is_fetched_but_quiet_and_its_old_posts_rest(again):
    blog = health(again.home)["quiet"]

    assert (blog.outcome, "quiet" in again.summary.failures) == ("gone_quiet", False)
    assert blog.last_fetched - blog.last_changed > timedelta(days=399)
    assert "/quiet" not in again.sites["quiet"].paths()


def test_either_url_of_a_board_gives_the_one_document(again):
    [document] = documents(again.home, "board").values()

    assert again.home.snapshots.get(document.sha256) == BOARD_TABLE.encode()
    assert (document.kind, document.benchmark, document.as_of) == ("leaderboard", "or-bench", date(2024, 8, 1))


@pytest.mark.parametrize(
    ("changed", "published", "kind", "days"),
    [
        (5, 400, "launch_post", 0),
        (51, 51, "launch_post", 0),
        (100, 100, "launch_post", 10),
        (200, 200, "system_card", 20),
        (900, 900, "system_card", 30),
        (1, 900, "system_card", 0),
        (1, 900, "launch_post", 30),
    ],
)
def test_documents_are_revisited_less_often_as_they_age(changed, published, kind, days):
    day = NOW.date() - timedelta(published)
    assert revisit_interval(NOW, NOW - timedelta(changed), day, kind) == timedelta(days)
