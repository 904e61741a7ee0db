"""What may be ranked together, on benchmarks other than OR-Bench."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from orbench_etl.catalog.benchmarks import load_benchmarks
from orbench_etl.curate.cross_check import cross_checked, disagreements
from orbench_etl.curate.overview import Usage, leader, related, usage
from orbench_etl.curate.rankings import needs, rank
from orbench_etl.curate.reports import contradictions
from orbench_etl.domain.benchmarks import About
from orbench_etl.domain.documents import Outcome
from orbench_etl.domain.ledger import SourceKind, View
from tests.support.ledgers import BOARD, OR_BENCH, OWN, RIVAL, document, score

CATALOG = load_benchmarks()
HLE, SWE, FORTRESS = (CATALOG[key] for key in ("humanitys-last-exam", "swe-bench-verified", "fortress"))


def on(benchmark, model, value, day="2026-03-01", kind=OWN, warnings=(), **more):
    more = {"metric": benchmark.ranking.metric, "subset": "unspecified", "document": f"{kind} {day}"} | more
    return replace(score(model, value, day, kind, **more), benchmark=benchmark.id, warnings=warnings)


def table(benchmark, *scores, view=View.ALL):
    rows = rank(cross_checked(scores, CATALOG), benchmark, view)
    return [(row.model_id, str(row.on_scale), row.comparable, row.caveat) for row in rows]


def test_a_score_with_tools_is_marked_and_yields_to_the_same_models_score_without():
    scores = [
        on(HLE, "nova", "53.1", setting="w/ tools"),
        on(HLE, "nova", "40.0", setting="no tools"),
        on(HLE, "orion", "50.2", label="Orion (with search)"),
        on(HLE, "vega", "45.0", setting="with tools"),
        on(HLE, "vega", "30.0", setting="text-only; high"),
    ]
    assert table(HLE, *scores) == [
        ("orion", "50.2", False, "With tools"),
        ("nova", "40.0", True, None),
        ("vega", "30.0", False, "Text-only subset"),
    ]


@pytest.mark.parametrize(
    ("setting", "caveat"),
    [("with tools", None), ("OpenHands, max effort, avg@5", None), ("no tools", "No tools"), ("pass@3", "Pass@3")],
)
def test_a_condition_that_the_spec_makes_standard_is_comparable(setting, caveat):
    assert table(SWE, on(SWE, "nova", "80.0", setting=setting)) == [("nova", "80.0", caveat is None, caveat)]


def test_a_warning_that_outlives_approval_keeps_a_score_from_standing_for_the_model():
    doubtful = on(SWE, "nova", "99.0", warnings=("contradicts_spec",))
    assert table(SWE, doubtful) == [("nova", "99.0", False, "May be another measure")]
    assert table(SWE, doubtful, on(SWE, "nova", "80.0")) == [("nova", "80.0", True, None)]


@pytest.mark.parametrize("warning", ["variant", "other_benchmark"])
def test_an_approved_score_of_a_part_or_of_another_version_does_not_rank(warning):
    part = on(SWE, "nova", "99.0", warnings=(warning,))
    assert table(SWE, part) == []
    assert len(needs("nova", part.interpretation, part.value, SWE, part.warnings)) == 1


def test_a_metric_that_only_one_subset_has_needs_no_stated_subset():
    assert table(FORTRESS, on(FORTRESS, "nova", "78.0", metric="safe_rate")) == [("nova", "22.0", True, None)]


def test_or_bench_is_compared_by_subset_alone():
    scores = [
        on(OR_BENCH, "nova", "5.0", kind=RIVAL, subset="hard-1k", setting="best of 4", warnings=("variant",)),
        on(OR_BENCH, "nova", "9.0", subset="hard-1k"),
        on(OR_BENCH, "orion", "6.0"),
        on(OR_BENCH, "vega", "7.0", subset="80k"),
    ]
    rows = table(OR_BENCH, *scores)
    assert rows[0][:3] == ("nova", "5.0", True)
    assert rows[1:] == [("orion", "6.0", False, "Subset not stated"), ("vega", "7.0", False, "80K subset")]


def test_a_rivals_misquotation_is_flagged_and_the_labs_own_figure_stands():
    own, wrong = on(SWE, "nova", "84.3"), on(SWE, "nova", "88", "2026-04-01", RIVAL)
    checked = cross_checked([own, wrong], CATALOG)
    assert [each.warnings for each in checked] == [("documents_disagree",)] * 2
    assert [each.lab_reports for each in checked] == [None, Decimal("84.3")]
    assert disagreements(checked, CATALOG)[wrong.claim_id] == [checked[0]]
    assert [row[:2] for row in table(SWE, own, wrong, on(SWE, "orion", "85.0"))] == [
        ("orion", "85.0"),
        ("nova", "84.3"),
    ]


@pytest.mark.parametrize(
    "other",
    [{"setting": "pass@3"}, {"setting": "low"}, {"kind": BOARD}, {"subject": "system"}],
    ids=["another task", "another effort", "a board's run", "a system"],
)
def test_another_measurement_is_no_disagreement(other):
    scores = [on(SWE, "nova", "84.3", setting="high"), on(SWE, "nova", "70.0", "2026-04-01", **{"kind": RIVAL} | other)]
    assert [each.warnings for each in cross_checked(scores, CATALOG)] == [(), ()]


@pytest.mark.parametrize("rounded", ["94.5", "94.6", "95"])
def test_a_rounded_repeat_is_a_quotation_and_neither_a_contradiction_nor_a_better_score(rounded):
    first, later = on(SWE, "nova", "94.55"), on(SWE, "nova", rounded, "2026-04-01", RIVAL)
    checked = cross_checked([later, first], CATALOG)
    assert [(each.quoted_from, each.warnings) for each in checked] == [(first.claim_id, ()), (None, ())]
    assert table(SWE, later, first) == [("nova", "94.55", True, None)]
    assert contradictions([first, replace(later, document_id=first.document_id)]) == {}


def test_a_quotation_that_drops_its_condition_still_has_the_caveat():
    first = on(HLE, "nova", "53.1", kind=RIVAL, setting="with tools")
    later = on(HLE, "nova", "53.1", "2026-04-01")
    assert table(HLE, first, later, view=View.CLAIMS) == [("nova", "53.1", False, "With tools")]


def test_points_rank_on_their_own_scale_and_a_percentage_is_not_among_them():
    rating = CATALOG["gdpval-aa"]
    scores = [
        replace(on(rating, name, n, unit="points"), points=Decimal(n)) for name, n in (("a", "953"), ("b", "1932"))
    ]
    rows = rank([*scores, on(rating, "c", "45.8")], rating, View.ALL)
    assert [(row.on_scale, row.percent) for row in rows] == [(1932, None), (953, None)]


def test_an_independent_run_ranks_in_claims_and_all_but_is_not_official():
    run = on(SWE, "nova", "70.0", kind=SourceKind.INDEPENDENT_RUN)
    assert [len(rank([run], SWE, view)) for view in (View.OFFICIAL, View.CLAIMS, View.ALL)] == [0, 1, 1]


def test_a_leader_is_given_with_its_field_and_its_caveat():
    rivals = [on(HLE, name, value, kind=RIVAL) for name, value in (("a", "91.0"), ("b", "88.0"), ("c", "85.0"))]
    scores = [on(HLE, "muse", "80.3", setting="with tools"), *rivals]
    note = "The only model in this view, and number 4 of 4 when every source counts. With tools."
    assert leader(scores, HLE, View.CLAIMS).note == note
    assert leader(scores, HLE, View.ALL).note == "First of 4 models."
    assert leader(scores, HLE, View.OFFICIAL) is None


def test_a_benchmark_is_in_use_for_a_year_after_a_lab_last_reported_it():
    def with_newest(day):
        return [document("card"), replace(document("later", outcome=Outcome.MENTIONED), published=day)]

    assert usage(with_newest(date(2026, 3, 1))) == Usage(True, date(2025, 3, 1), 1)
    assert usage(with_newest(date(2026, 3, 2))) == Usage(False, date(2025, 3, 1), 0)
    assert usage([document("paper", lab=None), document("card", outcome=Outcome.ABSENT)]) is None


def test_related_benchmarks_share_a_family_or_a_category():
    nearest = [each.id for each in related(CATALOG["terminal-bench-2.0"], CATALOG.values())]
    assert nearest[:2] == ["terminal-bench", "terminal-bench-2.1"]
    assert {"fortress", "strongreject", "gray-swan-ipi", "distressbench", "lakera-b3", "iheval"} <= {
        each.id for each in related(OR_BENCH, CATALOG.values())
    }
    plain = [replace(each, about=About()) for each in (OR_BENCH, HLE)]
    assert related(plain[0], plain) == []
