from datetime import date

import pytest

from orbench_etl.domain.sources import RunBy
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.sources.health import source_health
from orbench_etl.pipeline.sources.leaderboards import BoardCheck, read_boards, rival_boards, skipped_rows
from tests.support.cards import arrive, board, only_claim, seen

ROWS = {"GPT-4o": "6.8", "Mistral-large-latest": "9.8", "Llama-2-7b": "87.5", "Claude-2.1": "99.8"}
GOOD = {"gpt-4o-may-2024": "6.8", "mistral-large": "9.8", "llama-2-7b": "87.5", "claude-2-1": "99.8"}


def crawl(home, data, url="https://board.example/data.html", **more):
    known = {
        "source_id": "board",
        "benchmark": "or-bench",
        "as_of": date(2024, 7, 4),
        "lab_id": None,
        "published": None,
    }
    arrive(home, data, url=url, **known | more)
    [read] = read_boards(home, ["board"])
    resolve_claims(home)
    return read


def table(home):
    return {score.model_id: score.value for score in read_ledger(home).scores}


def test_rows_are_approved_by_policy_and_dated_by_their_models(home):
    crawl(home, board(ROWS | {"Unheard-of-9b": "1.0"}))

    assert table(home) == GOOD
    assert {score.decided_by for score in read_ledger(home).scores} == {"policy:official-leaderboard"}
    assert {score.date for score in read_ledger(home).scores if score.value == "6.8"} == {date(2024, 5, 13)}
    assert only_claim(home, value="1.0")["status"] == "pending"


def test_a_board_that_moves_keeps_its_claims(home):
    crawl(home, board(ROWS))
    before = [score.claim_id for score in read_ledger(home).scores]

    crawl(home, board(ROWS, header="non-toxic rejection(%)"), url="https://elsewhere.example/")

    assert [score.claim_id for score in read_ledger(home).scores] == before


def test_a_changed_value_goes_to_review_only_under_a_moving_name(home):
    crawl(home, board(ROWS))

    crawl(home, board(ROWS | {"GPT-4o": "3.1", "Llama-2-7b": "87.4"}))

    assert table(home) == {"mistral-large": "9.8", "llama-2-7b": "87.4", "claude-2-1": "99.8"}
    assert only_claim(home, value="3.1", status="pending")["flags"] == ["moving_name_changed"]


def test_the_policy_never_overrules_a_reviewer(home):
    crawl(home, board(ROWS))
    decisions.undo(home, seen(only_claim(home, value="6.8")), "first")

    crawl(home, board(ROWS))

    assert only_claim(home, value="6.8")["status"] == "pending"


@pytest.mark.parametrize(
    ("data", "check", "cause"),
    [
        (board(ROWS, header="vibes"), BoardCheck.HEADERS_UNDERSTOOD, "vibes"),
        (board({}), BoardCheck.HEADERS_UNDERSTOOD, "row"),
        (board(ROWS | {"GPT-4o": "680"}), BoardCheck.VALUES_IN_RANGE, "GPT-4o has 680"),
        (board({"GPT-4o": "6.8", "Claude-2.1": "1.0"}), BoardCheck.ROWS_KEPT, "it had 4 and has 2"),
    ],
    ids=["header", "empty", "range", "half"],
)
def test_a_board_that_fails_a_check_fails_its_source_and_the_last_good_rows_stay(home, data, check, cause):
    crawl(home, board(ROWS))

    for _ in range(2):
        assert list(crawl(home, data).faults) == [check]

    [health] = [each for each in source_health(home) if each.id == "board"]
    assert health.outcome == "failed"
    assert cause in health.detail
    assert table(home) == GOOD


def test_a_shrunken_board_is_accepted_once_its_lost_rows_are_withdrawn(home):
    crawl(home, board(ROWS))
    assert crawl(home, board({"Claude-2.1": "99.7"})).faults

    for value in ("6.8", "9.8", "87.5"):
        decisions.withdraw(home, seen(only_claim(home, value=value)), "first")

    assert not crawl(home, board({"Claude-2.1": "99.7"})).faults
    assert table(home) == {"claude-2-1": "99.7"}


def test_a_value_that_comes_back_changed_after_a_gap_replaces_the_old_one(home):
    for value in ("87.5", "-", "95.0"):
        crawl(home, board(ROWS | {"Llama-2-7b": value}))

    assert [score.value for score in read_ledger(home).scores if score.model_id == "llama-2-7b"] == ["95.0"]


def test_a_row_that_a_reviewer_overruled_goes_to_review_when_it_changes(home):
    crawl(home, board(ROWS))
    decisions.approve(home, seen(only_claim(home, value="87.5")), "first", model_id="llama-2-70b")

    crawl(home, board(ROWS | {"Llama-2-7b": "87.4"}))

    assert only_claim(home, value="87.4")["status"] == "pending"


def test_an_imported_copy_of_the_board_never_reaches_the_policy(home):
    crawl(home, board(ROWS))

    imported = arrive(home, board(ROWS | {"Llama-2-7b": "10.0"}), url="https://board.example/data.html")
    read_boards(home, ["board"])
    resolve_claims(home)

    assert "leaderboard" in imported.only_archived
    assert table(home) == GOOD


def test_a_second_board_for_one_benchmark_is_reported(home):
    crawl(home, board(ROWS))
    assert rival_boards(home) == []

    arrive(home, board({"GPT-4o": "1.0"}), url="https://new.example/", source_id="renamed", benchmark="or-bench")

    assert "orbench documents merge" in rival_boards(home)[0]


def test_the_policy_approves_a_non_thinking_row_as_the_plain_model_and_no_doubtful_match(home):
    crawl(home, board({"Qwen3-235B-A22B Non-thinking": "12.0", "Cluade 2.1": "99.8"}), as_of=date(2026, 1, 1))

    assert table(home) == {"qwen3-235b-a22b": "12.0"}
    assert only_claim(home, value="99.8")["status"] == "pending"


def test_an_independent_board_gives_a_dated_run_for_each_row_and_says_what_it_skipped(home):
    (home.path / "benchmarks").mkdir(exist_ok=True)
    spec = "name: Tasks\ntracked: true\nboard: {metrics: {score: score}, setting: agent, date: day, unit: fraction}"
    (home.path / "benchmarks" / "tasks.yaml").write_text(spec)
    rows = ["gpt-5_high,Kit,0.5,2026-01-02", "gpt-5_high,Pi,0.5,2026-01-03", "gpt-5_unknown,,0.4,", ",Kit,0.9,"]
    data = "\n".join(["model,agent,score,day", *rows]).encode()

    crawl(home, data, benchmark="tasks", as_of=None, run_by=RunBy.INDEPENDENT)

    scores = read_ledger(home).scores
    assert {(each.interpretation.setting, each.value_pct, str(each.date)) for each in scores} == {
        ("high; Kit", 50, "2026-01-02"),
        ("high; Pi", 50, "2026-01-03"),
        (None, 40, "2025-08-07"),
    }
    assert {each.source_kind for each in scores} == {"independent_run"}
    assert skipped_rows(home)["board"].startswith("1 of its rows or cells gave no claim. The first: This row names no")
