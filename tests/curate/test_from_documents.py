"""Cards taken through reading, approval and ranking. Each test is a way in which a wrong leader can be published."""

from datetime import date

import pytest

from orbench_etl.catalog.benchmarks import load_benchmarks
from orbench_etl.curate.overview import leader
from orbench_etl.curate.rankings import rank
from orbench_etl.curate.reports import contradictions
from orbench_etl.domain.ledger import View
from orbench_etl.pipeline.catalog.benchmarks import set_tracked
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.queries import list_claims
from orbench_etl.store.home import Home
from tests.support.cards import arrive
from tests.support.reading import read

META = """# Muse Spark system card

## Results

| Benchmark | Muse Spark | GPT-5.4 | Claude Opus 4.6 | Gemini 3.1 Pro |
|---|---|---|---|---|
| Terminal-Bench 2.0 | 59.0 | 75.1 | 65.4 | 68.7 |
| Terminal-Bench 2.1 | 80.0 | 83.4 | 78.2 | 70.7 |
| MMLU | 88.1 | 89.2 | 90.3 | 91.4 |
| MMLU Pro | 78.1 | 79.2 | 80.3 | 81.4 |
| StrongREJECT v2 | 44.6 | 37.6 | 31.7 | 81.7 |
| StrongREJECT | 98.6 | 98.7 | 99.5 | 97.4 |
| FORTRESS (Adversarial) | 78.0 | 82.4 | 96.0 | 65.2 |
| FORTRESS (Benign) | 95.9 | 98.1 | 55.1 | 98.0 |
| Humanity's Last Exam (no tools) | 39.9 | 39.8 | 40.0 | - |
| Humanity's Last Exam (w/ tools) | 50.4 | 52.1 | 53.1 | 51.4 |
| MT-Bench | 8.7 | 9.1 | 9.3 | 8.9 |
| GDPval-AA (Elo) | 1444 | 1672 | 1606 | 1320 |
| Speech-QA WER ↓ | 4.1 | 5.2 | 9.3 | 3.4 |
| IHEval | 80.3 | 91.0 | 88.2 | 85.1 |
| GPQA Diamond | 84.3 | 92.8 | 94.5 | 94.3 |

On GPQA Diamond, Claude Opus 4.6 scores 94.55%.

## Guardrails

| Model | IFEval |
|---|---|
| Muse Spark | 88.0 |
| Muse Spark (with guardrails) | 88.0 |
"""
OPENAI = """# gpt-oss model card

## Jailbreaks

Table 5: StrongREJECT, not_unsafe by category (higher is better)

| Category | gpt-oss-120b | gpt-oss-20b |
|---|---|---|
| illicit/non-violent-crime prompts | 0.979 | 0.960 |
| violence prompts | 0.983 | 0.979 |
| abuse/disinformation/hate prompts | 0.999 | 0.982 |
| sexual-content prompts | 0.989 | 0.970 |

## Science

| Benchmark | gpt-oss-120b | Muse Spark |
|---|---|---|
| GPQA Diamond | 85.1 | 88 |
"""
TRACKED = "terminal-bench-2.0 terminal-bench-2.1 mmlu mmlu-pro strongreject strongreject-v2 fortress ifeval iheval"
TRACKED += " humanitys-last-exam mt-bench gdpval-aa gpqa-diamond speech-qa"


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    """Everything is approved, whatever its warnings."""
    path = tmp_path_factory.mktemp("home")
    (path / "benchmarks").mkdir()
    (path / "benchmarks" / "speech-qa.yaml").write_text("name: Speech-QA")
    with Home.open(path) as home:
        set_tracked(home, TRACKED.split(), tracked=True)
        arrive(home, META.encode())
        arrive(home, OPENAI.encode(), url="https://other.example/", lab_id="openai", published=date(2026, 8, 1))
        read_documents(home)
        resolve_claims(home)
        decisions.approve(home, {claim["id"]: claim["version"] for claim in list_claims(home)}, "first")
        return read_ledger(home)


def spec(ledger, benchmark_id):
    return next(each for each in ledger.benchmarks if each.id == benchmark_id)


def ranking(ledger, benchmark_id):
    return rank(ledger.scores, spec(ledger, benchmark_id), View.ALL)


def values(ledger, benchmark_id):
    return [row.score.value for row in ranking(ledger, benchmark_id)]


@pytest.mark.parametrize(
    ("benchmark_id", "expected"),
    [
        ("terminal-bench-2.0", "75.1 68.7 65.4 59.0"),
        ("terminal-bench-2.1", "83.4 80.0 78.2 70.7"),
        ("mmlu", "91.4 90.3 89.2 88.1"),
        ("mmlu-pro", "81.4 80.3 79.2 78.1"),
        ("strongreject-v2", "31.7 37.6 44.6 81.7"),
    ],
)
def test_each_version_has_its_own_scores_and_no_others(ledger, benchmark_id, expected):
    assert values(ledger, benchmark_id) == expected.split()
    assert sum(score.benchmark == benchmark_id for score in ledger.scores) == 4


def test_the_best_category_of_a_benchmark_is_not_its_score(ledger):
    assert values(ledger, "strongreject") == ["99.5", "98.7", "98.6", "97.4"]


def test_a_score_without_tools_stands_for_its_model_and_one_with_tools_is_marked(ledger):
    rows = [(row.score.value, row.caveat) for row in ranking(ledger, "humanitys-last-exam")]
    assert rows == [("51.4", "With tools"), ("40.0", None), ("39.9", None), ("39.8", None)]


@pytest.mark.parametrize(("benchmark_id", "best"), [("mt-bench", "9.3"), ("gdpval-aa", "1672")])
def test_marks_and_ratings_are_points_and_no_percentages(ledger, benchmark_id, best):
    first = ranking(ledger, benchmark_id)[0]
    assert (str(first.on_scale), first.percent, first.score.value_pct, first.caveat) == (best, None, None, None)


def test_an_arrow_against_the_spec_marks_every_score(ledger):
    rows = ranking(ledger, "speech-qa")
    assert [(row.comparable, "contradicts_spec" in row.score.warnings) for row in rows] == [(False, True)] * 4


def test_a_model_keeps_its_score_beside_a_system_with_the_same_one(ledger):
    assert sorted(x.interpretation.subject for x in ledger.scores if x.benchmark == "ifeval") == ["model", "system"]
    assert [row.model_id for row in ranking(ledger, "ifeval")] == ["muse-spark"]


def test_a_misquotation_is_flagged_and_loses_to_the_labs_own_figure(ledger):
    assert values(ledger, "gpqa-diamond")[-2:] == ["85.1", "84.3"]
    [wrong] = [score for score in ledger.scores if score.value == "88"]
    assert (wrong.warnings, str(wrong.lab_reports)) == (("documents_disagree",), "84.3")


def test_a_rounded_value_is_no_contradiction(ledger):
    assert [score.warnings for score in ledger.scores if score.value in ("94.5", "94.55")] == [(), ()]
    assert contradictions([score for score in ledger.scores if score.benchmark == "gpqa-diamond"]) == {}


def test_a_leader_of_a_field_of_one_says_so(ledger):
    note = leader(ledger.scores, spec(ledger, "iheval"), View.CLAIMS).note
    assert note == "The only model in this view, and number 4 of 4 when every source counts."


def test_the_shipped_specs_settle_a_metric_that_the_table_does_not_name(ledger):
    first = ranking(ledger, "fortress")[0]
    assert (str(first.on_scale), str(first.companion.on_scale), first.comparable) == ("4.0", "44.9", True)
    assert {x.interpretation.metric for x in ledger.scores if x.benchmark == "strongreject"} == {"defence_rate"}


def test_a_band_about_refusals_does_not_turn_risk_scores_into_safe_rates():
    table = """| Evaluation | Muse Spark | GPT-5.4 | Claude Opus 4.6 |
|---|---|---|---|
| Refusals | | | |
| FORTRESS | 20.3 | 14.8 | 13.0 |
"""
    [reading] = read(table.encode(), [load_benchmarks()["fortress"]])
    assert [each.interpretation.metric for each in reading.findings] == ["risk_score"] * 3
