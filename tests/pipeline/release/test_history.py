"""A home through several releases: what its readers are told, and what is shared and pruned."""

import json
from datetime import UTC, datetime
from pathlib import Path

import feedparser
from bs4 import BeautifulSoup

from orbench_etl.domain.documents import DocumentKind
from orbench_etl.pipeline.catalog.benchmarks import set_tracked
from orbench_etl.pipeline.release.publish import prune_releases, publish, roll_back
from orbench_etl.pipeline.release.verify import verify_release
from orbench_etl.pipeline.review.decisions import reject, undo, withdraw
from orbench_etl.publish.releases import find_release
from orbench_etl.store.home import Home
from orbench_etl.store.site import Site
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import Document, Picture
from tests.support.cards import card, only_claim, seen, take_in
from tests.support.desk import DeskClient
from tests.support.published import (
    BOARD_ROWS,
    FIRST_CARD,
    approve_values,
    correct_value,
    crawl_board,
    publish_a_board_and_a_card,
    tree,
)


def words(tag):
    return " ".join(tag.get_text().split())


def page(home, name):
    return BeautifulSoup(Path(home.site_url, name).read_bytes(), "lxml")


def notice(home, claim_id):
    return words(page(home, "latest/evidence-or-bench.html").find(id=claim_id))


def feed(home):
    return feedparser.parse(Path(home.site_url, "feed.xml").read_bytes()).entries


def test_a_days_work_is_told_in_about_ten_true_lines(home):
    publish_a_board_and_a_card(home)
    crawl_board(home, BOARD_ROWS | {"Llama-2-7b": "87.4"})
    second = {"Claude Sonnet 4.5": "22.2", "GPT-5.1": "21.1", "GPT-5.2": "23.3", "Grok 3": "25.5", "o3": "24.4"}
    take_in(home, card(second), url="https://lab.example/second", title="Second card")
    approve_values(home, second.values())
    withdraw(home, seen(only_claim(home, value="30.1")), "tester", reason="Retracted.")
    correct_value(home, "92.6", "92.7", "A misprint.")
    correct_value(home, "40.2", "40.3")
    publish(home)

    shown = page(home, "changes.html").section("li")
    told = [words(item) for item in BeautifulSoup(feed(home)[0].content[0].value, "lxml")("li")]
    added = "OR-Bench: {} (subset not stated) was added, from “Second card”."
    expected = [
        (
            "OR-Bench: Claude Opus 4.6 was corrected from 92.6 to 92.7, from “First card”. Reason: “A misprint.”",
            "reviewer",
        ),
        ("OR-Bench: Gemini 2.5 Pro (Jun 2025) was corrected from 40.2 to 40.3, from “First card”.", "reviewer"),
        ("OR-Bench: Llama 2-7B was changed by its source from 87.5 to 87.4, from “The board”.", "source"),
        (
            "OR-Bench: GPT-5 at 30.1% (subset not stated), from “First card”, was withdrawn. Reason: “Retracted.”",
            "reviewer",
        ),
        *((added.format(f"{name} at {value}%"), "reviewer") for name, value in second.items()),
        ("“Second card” (system card, Meta) was added to the archive.", "source"),
        ("“The board” was updated.", "source"),
    ]
    assert [words(item).rpartition(" ")[0] for item in shown] == [f"{cause} {text}" for text, cause in expected]
    assert [line.rpartition(" ")[0] for line in told] == [f"{text} Cause: {cause}." for text, cause in expected]


def test_a_link_follows_its_claim_through_a_revision_corrections_and_an_undo(home):
    publish_a_board_and_a_card(home)
    revised, corrected = (only_claim(home, value=value)["id"] for value in ("30.1", "92.6"))
    take_in(home, card(FIRST_CARD | {"GPT-5": "31.9"}))
    first = correct_value(home, "92.6", "92.7")
    publish(home)
    assert "a new value awaits review" in notice(home, revised)
    assert not any(b"31.9" in data for name, data in tree(home.site_url).items() if name.endswith(("json", "xml")))

    reject(home, seen(only_claim(home, value="31.9")), "tester")
    assert publish(home).created
    assert "no score stands in its place now" in notice(home, revised)

    second = correct_value(home, "92.7", "92.8")
    publish(home)
    assert "corrected from 92.6 to 92.8" in notice(home, corrected)
    undo(home, seen(only_claim(home, value="92.8")), "tester")
    publish(home)
    assert "put back from 92.8 to 92.7" in notice(home, second)
    assert "Approved by tester" in notice(home, first)


def test_a_claim_that_was_never_published_gets_no_notice(home):
    take_in(home, card({"GPT-5": "30.1"}))
    approve_values(home, ["30.1"])
    withdraw(home, seen(only_claim(home, value="30.1")), "tester")
    publish(home)
    assert json.loads(find_release(Site(home.site_url)).read("notices.json"))["claims"] == {}


def test_a_reason_whose_writer_was_not_told_that_it_is_published_stays_private(home):
    publish_a_board_and_a_card(home)
    claim = only_claim(home, value="30.1")
    with home.write() as session:
        session.get(Claim, claim["id"]).sqlmodel_update({"status": "withdrawn", "left_because": "reviewer"})
        ids = {"claim_id": claim["id"], "document_id": claim["document_id"]}
        session.add(
            Decision(action="withdraw", reviewer="ada", decided_at=datetime.now(UTC), reason="Between us.", **ids)
        )
    publish(home)
    assert "was withdrawn" in notice(home, claim["id"])
    assert not any(b"Between us" in data for data in tree(home.site_url).values())


def test_a_post_with_an_unread_picture_counts_as_read_once_it_is_checked(home):
    document_id = take_in(home, b"# Nova is here\n\nIt is fast.", kind=DocumentKind.LAUNCH_POST)
    with home.write() as session:
        sha256 = session.get(Document, document_id).sha256
        session.add(Picture(revision_sha256=sha256, position=0, url="https://lab.example/results.png"))
    publish(home)
    assert "does not count as read" in words(page(home, "latest/index.html").find(id="posts"))
    with home.write() as session:
        session.get(Document, document_id).checked_sha256 = sha256
    publish(home)
    assert "We read 1 launch post" in words(page(home, "latest/index.html").find(id="posts"))


def test_a_rollback_is_an_entry_of_its_own_and_erases_none(home):
    first = publish_a_board_and_a_card(home).release_id
    wrong = correct_value(home, "92.6", "9.26")
    second = publish(home).release_id
    roll_back(home)
    assert not publish(home).created
    titles = [f"Rolled back from release {second} to {first}", f"Release {second}", f"Release {first}"]
    assert [entry.title.partition(":")[0] for entry in feed(home)] == titles
    assert "9.26% (subset not stated), from “First card”, was removed" in words(page(home, "changes.html").section)

    correct_value(home, "9.26", "92.5")
    third = publish(home).release_id
    assert [entry.title.partition(":")[0] for entry in feed(home)] == [f"Release {third}", *titles]
    assert "corrected from 9.26 to 92.5" in notice(home, wrong)


def test_an_untracked_benchmark_says_so_on_every_page_that_it_had(home):
    publish_a_board_and_a_card(home)
    claim_id = only_claim(home, value="30.1")["id"]
    set_tracked(home, ["or-bench"], tracked=False)
    assert {change.cause for change in publish(home).changes} == {"registry"}
    for name in ("benchmark-or-bench", "embed-or-bench-claims", "evidence-or-bench"):
        assert words(page(home, f"latest/{name}.html").h1) == "OR-Bench is no longer tracked"
    assert "because its benchmark is no longer tracked" in notice(home, claim_id)


def test_unchanged_files_are_shared_and_equal_those_built_anew(home):
    site = Path(home.site_url)
    first = site / "releases" / publish_a_board_and_a_card(home).release_id
    correct_value(home, "99.8", "99.9")
    second = site / "releases" / publish(home).release_id
    shared = {
        path.name for path in second.iterdir() if (first / path.name).exists() and path.samefile(first / path.name)
    }
    assert {"documents.csv", "documents.parquet", "models.json", "site.css", "model-gpt-4o-may-2024.html"} <= shared
    assert not shared & {"scores.csv", "embed-or-bench-all.html", "model-claude-2-1.html", "model-llama-2-13b.html"}


def test_pruning_after_each_publish_keeps_every_notice_and_change_list(tmp_path, monkeypatch):
    monkeypatch.setenv("ORBENCH_KEEP_RELEASES", "1")
    with Home.open(tmp_path) as home:
        site, first = Site(home.site_url), publish_a_board_and_a_card(home).release_id
        claim_id = only_claim(home, value="30.1")["id"]
        withdraw(home, {claim_id: None}, "tester")
        second = publish(home).release_id
        third = publish(home, force=True).release_id
        assert (site.releases(), site.pruned(), prune_releases(home)) == ([third], [first, second], [])
        assert {name for name in site.file_names(first) if not name.endswith(".html")} == {
            "changes.json",
            "pruned.json",
        }
        assert b'data-target="../../evidence-or-bench.html"' in site.read(first, "evidence-or-bench.html")
        assert "was withdrawn" in notice(home, claim_id)
        assert "GPT-5 at 30.1%" in words(page(home, "changes.html").find(id=first))
        assert verify_release(home).passed


def test_nothing_newer_than_a_rolled_back_latest_is_pruned(home):
    ids = [publish(home, force=True).release_id for _ in range(4)]
    roll_back(home, ids[1])
    assert prune_releases(home, 1) == ids[:1]


def test_readers_get_the_sites_own_404_and_its_history_during_a_rollback(home):
    publish(home)
    publish(home, force=True)
    roll_back(home)
    desk = DeskClient(home)
    for path in ("/model-nobody.html", "/a/b/c", "/releases/00009-00000000/index.html"):
        reply = desk.client.get(path)
        assert (reply.status_code, 'href="/models.html"' in reply.text, "/review" in reply.text) == (404, True, False)
    assert all("Rolled back from" in desk.client.get(path).text for path in ("/feed.xml", "/changes.html"))
