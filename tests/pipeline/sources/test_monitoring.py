"""What `orbench status --check` fails for, from the history of one source."""

from datetime import UTC, date, datetime, timedelta

import pytest

from orbench_etl.crawl.http.status_codes import refusal_of_status
from orbench_etl.crawl.protocol import SourceReport
from orbench_etl.domain.sources import FetchOutcome, Source, SourceType
from orbench_etl.pipeline.sources.health import mark_failed
from orbench_etl.pipeline.sources.monitoring import current_problems
from orbench_etl.pipeline.sources.state import record_source
from tests.support.cards import URL, arrive, card
from tests.support.crawls import health

CHALLENGE = refusal_of_status(403, {"cf-mitigated": "challenge"}).cause
DAYS = {
    "+": {"outcome": FetchOutcome.UNCHANGED, "was_reached": True},
    "x": {"outcome": FetchOutcome.FAILED, "cause": "It is down."},
    "b": {"outcome": FetchOutcome.BLOCKED, "cause": "HTTP 403."},
    "C": {"outcome": FetchOutcome.BLOCKED, "cause": CHALLENGE},
    "c": {"outcome": FetchOutcome.BLOCKED, "cause": CHALLENGE, "was_reached": True},
    "d": {"outcome": FetchOutcome.DEFERRED, "cause": "It waits."},
    "m": {"outcome": FetchOutcome.MANUAL},
}


def record(home, source_id, kind, history):
    """A letter for each day until today. A dot is a day without a crawl."""
    source = Source(source_id, SourceType(kind), URL, since=date(2023, 1, 1))
    for ago, letter in zip(range(len(history) - 1, -1, -1), history, strict=True):
        if letter != ".":
            with home.write() as session:
                record_source(
                    session, SourceReport(source_id, **DAYS[letter]), source, datetime.now(UTC) - timedelta(ago)
                )


@pytest.mark.parametrize(
    ("kind", "history", "problem"),
    [
        ("leaderboard", "++", None),
        ("leaderboard", "x", "board_failing"),
        ("leaderboard", "+C", "board_failing"),
        ("leaderboard", "+....", "board_stale"),
        ("feed", "xxxx", None),
        ("feed", "+x", "source_stopped"),
        ("feed", "+x+", None),
        ("feed", "+xd", "source_stopped"),
        ("feed", "+xm", None),
        ("feed", "+C", "source_stopped"),
        ("feed", "+cc", None),
        ("feed", "+cccc", "source_stopped"),
        ("github_org", "+dd", None),
        ("github_org", "+dddddddd", "source_stopped"),
        ("document", "+b", "source_stopped"),
        ("document", "+CC", None),
        ("document", "+CCCC", "source_stopped"),
    ],
)
def test_what_needs_a_person(home, kind, history, problem):
    record(home, "other", "feed", "+")
    record(home, "it", kind, history)
    assert [(each.problem, each.source_id) for each in current_problems(home)] == ([(problem, "it")] if problem else [])


@pytest.mark.parametrize(("history", "problems"), [("+.", []), ("+...", ["no_recent_run"])])
def test_a_schedule_that_has_stopped(home, history, problems):
    record(home, "it", "feed", history)
    assert [each.problem for each in current_problems(home)] == problems


def test_a_refused_board_needs_a_person_and_one_unreadable_document_does_not(home):
    for name, kind in (("board", "leaderboard"), ("blog", "feed")):
        record(home, name, kind, "++")
        mark_failed(home, name, "It cannot be read.")
    assert [each.source_id for each in current_problems(home)] == ["board"]


def test_a_blocked_document_stops_failing_once_it_is_imported(home):
    record(home, "card", "document", "b")
    assert health(home)["card"].outcome == "blocked"

    arrive(home, card({"GPT-4o": "6.7"}))

    assert health(home)["card"].outcome == "manual"
    assert health(home)["card"].detail == "Imported by hand. The last try: HTTP 403."
