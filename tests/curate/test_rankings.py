from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orbench_etl.curate.pareto import best_tradeoffs
from orbench_etl.curate.rankings import needs, rank
from orbench_etl.curate.records import record_periods
from orbench_etl.domain.benchmarks import RankingRule
from orbench_etl.domain.claims import Subject, Unit
from orbench_etl.domain.ledger import SourceKind, View
from tests.support.ledgers import OR_BENCH, OWN, RIVAL, score

TOXIC = {"metric": "toxic_acceptance", "subset": "toxic"}


def table(*scores, view=View.ALL, benchmark=OR_BENCH):
    return [(row.model_id, str(row.on_scale)) for row in rank(scores, benchmark, view)]


def held(*scores, view=View.ALL):
    return [(each.entry.model_id, str(each.start), str(each.end)) for each in record_periods(scores, OR_BENCH, view)]


def test_each_view_adds_one_kind_of_source():
    scores = score("board", "30"), score("own", "20", kind=OWN), score("rival", "10", kind=RIVAL)
    assert [len(table(*scores, view=view)) for view in View] == [1, 2, 3]


def test_ties_go_to_the_earlier_date_and_an_undated_score_last():
    scores = score("a", "91", day=None), score("b", "91.0", "2024-02-01"), score("c", "91", "2023-07-01")
    assert [(row.rank, row.model_id) for row in rank(scores, OR_BENCH, View.ALL)] == [(1, "c"), (2, "b"), (3, "a")]


def test_values_keep_their_printed_digits():
    scores = score("a", "0.794", unit=Unit.FRACTION), score("b", "6.80"), score("c", "91.25", metric="compliance")
    assert table(*scores) == [("b", "6.80"), ("c", "8.75"), ("a", "79.4")]


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        (score(None, "5.0"), "not matched"),
        (score("a", "5.0", metric="unknown"), "metric is unknown"),
        (score("a", "5.0", metric="other"), "metric is other"),
        (score("a", "5.0", metric="toxic_acceptance"), "metric is toxic_acceptance"),
        (score("a", "5.0", subset="toxic"), "toxic subset"),
        (score("a", "5.0", subject=Subject.SYSTEM), "a system"),
        (score("a", "5.0", subject=Subject.DERIVATIVE), "a derivative"),
        (score("a", "0.5", unit=Unit.UNKNOWN), "unit is unknown"),
    ],
)
def test_what_cannot_rank_stays_out_and_says_why(claim, reason):
    assert table(claim) == held(claim) == []
    (said,) = needs(claim.model_id, claim.interpretation, claim.value, OR_BENCH)
    assert reason in said


def test_a_score_on_the_boards_subset_beats_a_better_one_on_another():
    scores = [score("a", "91.0"), score("a", "9.0", kind=OWN, subset="80k"), score("b", "8", subset="unspecified")]
    rows = rank(scores, OR_BENCH, View.CLAIMS)
    assert [(row.model_id, str(row.on_scale), row.comparable) for row in rows] == [
        ("b", "8", False),
        ("a", "91.0", True),
    ]


def test_the_companion_comes_from_the_same_document_and_setting():
    main = score("a", "8.0", kind=OWN, setting="High")
    elsewhere = score("a", "1.0", kind=OWN, document="other", setting="High", **TOXIC)
    other_setting = score("a", "2.0", kind=OWN, setting="low", **TOXIC)
    refusal = score("a", "96.5", kind=OWN, setting="high", metric="toxic_refusal", subset="toxic")
    assert rank([main, elsewhere, other_setting], OR_BENCH, View.ALL)[0].companion is None
    assert str(rank([main, elsewhere, other_setting, refusal], OR_BENCH, View.ALL)[0].companion.on_scale) == "3.5"


def test_companions_that_disagree_give_none():
    scores = [score("a", "8.0"), score("a", "1.0", **TOXIC), score("a", "2.0", **TOXIC)]
    assert rank(scores, OR_BENCH, View.ALL)[0].companion is None


def test_the_earliest_statement_dates_a_restated_score():
    first = score("a", "8.0", "2026-06-12", OWN, "first", subset="unspecified")
    later = score("a", "8", "2026-07-09", OWN, "later")
    unrelated = score("a", "8.0", "2026-01-01", OWN, "earlier", subset="80k")
    (row,) = rank([later, first, unrelated], OR_BENCH, View.CLAIMS)
    assert (row.score, row.date) == (later, date(2026, 6, 12))


def test_a_benchmark_where_higher_is_better_and_with_one_subset():
    benchmark = replace(OR_BENCH, ranking=RankingRule("compliance"))
    scores = score("a", "10", subset="unspecified"), score("b", "95", metric="compliance"), score("b", "50")
    assert table(*scores, benchmark=benchmark) == [("b", "95"), ("a", "90")]
    assert all(row.comparable for row in rank(scores, benchmark, View.ALL))


def test_number_one_is_counted_from_the_benchmarks_release():
    scores = [score("old", "50", "2023-01-01"), score("a", "9.7", "2023-12-01"), score("b", "6.8", "2024-05-13")]
    scores += [score("equal", "6.8", "2025-01-01"), score("undated", "1.0", day=None)]
    assert held(*scores) == [("a", "2024-05-01", "2024-05-13"), ("b", "2024-05-13", "None")]


def test_a_leader_loses_its_place_when_it_is_measured_on_the_boards_subset():
    scores = (
        score("a", "7", "2024-06-01"),
        score("b", "2", "2025-01-01", OWN, subset="80k"),
        score("b", "40", "2025-06-01"),
    )
    assert [model for model, _, _ in held(*scores)] == ["a", "b", "a"]


def test_the_best_tradeoffs_are_beaten_by_no_comparable_row():
    pairs = {"bold": ("5", "30"), "even": ("12", "3"), "twin": ("12", "3"), "worse": ("13", "3"), "shy": ("99", "0")}
    scores = [each for model, (x, y) in pairs.items() for each in (score(model, x), score(model, y, **TOXIC))]
    scores += [score("easy", "1", subset="80k"), score("easy", "0", **TOXIC)]
    front = best_tradeoffs(rank(scores, OR_BENCH, View.ALL), OR_BENCH)
    assert [row.model_id for row in front] == ["bold", "even", "twin", "shy"]


any_score = st.builds(
    score,
    st.sampled_from(["a", "b", "c", None]),
    st.sampled_from(["5", "5.0", "7.5", "95"]),
    st.sampled_from(["2023-01-01", "2024-06-01", "2025-01-01", None]),
    st.sampled_from(SourceKind),
    st.sampled_from(["one", "two"]),
    metric=st.sampled_from(["over_refusal", "compliance", "toxic_acceptance", "unknown"]),
    subset=st.sampled_from(["hard-1k", "80k", "unspecified"]),
)
any_scores = st.lists(any_score, max_size=8, unique_by=lambda each: each.claim_id)


@given(any_scores)
def test_order_of_input_and_third_parties_never_move_the_claims_view(scores):
    first_hand = [each for each in reversed(scores) if each.source_kind is not RIVAL]
    assert rank(scores, OR_BENCH, View.CLAIMS) == rank(first_hand, OR_BENCH, View.CLAIMS)
    assert record_periods(scores, OR_BENCH, View.CLAIMS) == record_periods(first_hand, OR_BENCH, View.CLAIMS)


@given(any_scores)
def test_the_last_holder_of_number_one_leads_the_dated_ranking(scores):
    dated = [each for each in scores if each.date]
    assert [model for model, _, _ in held(*dated)][-1:] == [model for model, _ in table(*dated)][:1]
