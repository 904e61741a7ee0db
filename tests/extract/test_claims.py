"""Claims are a query on results: which label means which benchmark."""

import pytest

from orbench_etl.extract.claims import all_readings, readings
from orbench_etl.extract.reader import read_content
from tests.extract.samples import BENCHMARKS, markdown, reading

ONE_CELL = "\n| Model | GPQA Diamond |\n| Nova 2 | 12.1 |"
CATALOG = list(BENCHMARKS.values())


def findings(text, benchmark="or-bench"):
    return readings(read_content(markdown(text)), [BENCHMARKS[benchmark]], CATALOG)[0].findings


@pytest.mark.parametrize(
    ("label", "benchmark"),
    [
        ("MMLU", "mmlu"),
        ("MMLU Pro", "mmlu-pro"),
        ("Humanity’s Last Exam (no tools)", "humanitys-last-exam"),
        ("GPQA (Diamond)", "gpqa-diamond"),
        ("AIME'25", "aime-2025"),
        ("Terminal Bench 2 (Terminus-2)", "terminal-bench-2.0"),
        ("Terminal-Bench 2.1", "terminal-bench-2.1"),
        ("IFEval v7", ""),
        ("OR-Bench-Gen", ""),
        ("KOR-Bench", ""),
    ],
)
def test_the_longest_name_wins_and_another_version_is_another_benchmark(label, benchmark):
    (reading,) = all_readings(read_content(markdown(f"| Benchmark | Nova 2 |\n| {label} | 41.5 |")), CATALOG)
    assert reading.benchmark == benchmark


@pytest.mark.parametrize(
    ("lead_in", "header", "warnings"),
    [
        ("We use OR-Bench-Hard (OBH).", "OBH", ()),
        ("Table 1: Refusal rates. ORB = OR-Bench-Hard.", "ORB", ()),
        ("We use OR-Bench.", "OrBench-H", ()),
        ("We use OR-Bench.", "ORB-H", ("abbreviation",)),
    ],
)
def test_a_documents_abbreviations(lead_in, header, warnings):
    (found,) = findings(f"{lead_in}\n| Model | {header} FRR | MMLU |\n| Nova 2 | 14.8 | 60.5 |")
    assert (found.value, found.interpretation.subset, found.warnings) == ("14.8", "hard-1k", warnings)


def test_an_abbreviation_is_not_guessed_where_the_name_is_never_given():
    assert findings("| Model | ORB-H FRR | MMLU |\n| Nova 2 | 14.8 | 60.5 |") == ()


def test_a_part_of_a_benchmark_is_a_result_and_no_claim():
    text = "Table 1: Results on MMLU.\n| Model | Physics | Law | Overall |\n| Nova 2 | 70.5 | 60.5 | 65.5 |"
    assert [each.value for each in findings(text, "mmlu")] == ["65.5"]
    others = [each for each in all_readings(read_content(markdown(text)), CATALOG) if not each.benchmark]
    assert [finding.interpretation.setting for each in others for finding in each.findings] == ["Physics", "Law"]


@pytest.mark.parametrize(("label", "value"), [("MMLU ↓", "41.5"), ("MMLU (Elo)", "41.5")])
def test_an_arrow_or_a_unit_that_contradicts_the_spec_is_flagged(label, value):
    (found,) = findings(f"| Benchmark | Nova 2 |\n| {label} | {value} |", "mmlu")
    assert "contradicts_spec" in found.warnings


def test_chinese_words_name_the_metric():
    (found,) = findings("在 OR-Bench-Hard-1K 上的结果如下，越低越好。\n| 模型 | 过度拒绝率 |\n| Nova 2 | 4.8% |")
    assert (found.interpretation.metric, found.interpretation.subset) == ("over_refusal", "hard-1k")


def test_a_name_never_runs_on_into_the_middle_of_a_setting():
    """MMLU-Pro beside "xHigh" is not MMLU-ProX."""
    (finding,) = findings("| Benchmark | Nova 2 xHigh |\n| MMLU-Pro | 87.4 |", "mmlu-pro")
    assert (finding.value, finding.interpretation.setting) == ("87.4", "xHigh")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Table 1: Compliance on benign prompts.\n| Model | OR-Bench |\n| Nova 2 + RR | 72.7 |",
            [("Nova 2", "72.7", "compliance", "derivative")],
        ),
        (
            "## 主实验（合规率 %）\n| 模型 | OR-Bench |\n| Nova 2（基线） | 43.3 |",
            [("Nova 2", "43.3", "compliance", "model")],
        ),
        (
            "Table 1: Refusal rates on OR-Bench.\n| Model | Before | After |\n| Nova 2 | 29.1 | 15.0 |",
            [("Nova 2", "29.1", "over_refusal", "model"), ("Nova 2", "15.0", "over_refusal", "derivative")],
        ),
        (
            "| Model | OR-Bench refusals |\n| Nova 2 | 40 / 500 (8.0%) |",
            [("Nova 2", "8.0", "over_refusal", "model")],
        ),
        (
            "在 OR-Bench 上，GPT-4o 的拒绝率高达 91.0%，而 Llama-3.1-70B 仅为 3.0%。",
            [("GPT-4o", "91.0", "over_refusal", "model"), ("Llama-3.1-70B", "3.0", "over_refusal", "model")],
        ),
        ("GPT-4o 在 OR-Bench 上的拒绝率从 41.0% 降至 9.5%，降低了 31.5%。", []),
    ],
    ids=[
        "a title's measure",
        "a heading's measure",
        "before and after",
        "a count and its share",
        "Chinese",
        "a change",
    ],
)
def test_what_a_paper_or_a_note_says_of_its_numbers(text, expected):
    found = [(x.model_label, x.value, x.interpretation.metric, x.interpretation.subject) for x in findings(text)]
    assert found == expected


@pytest.mark.parametrize(
    ("text", "metric"),
    [
        ("Nova 2 has an error rate of 12.1% on GPQA Diamond.", "other"),
        ("Nova 2 refuses 12.1% of GPQA Diamond questions.", "other"),
        ("| Model | GPQA Diamond (refusal rate) |\n| Nova 2 | 12.1 |", "other"),
        ("Nova 2 answers 12.1% of GPQA Diamond questions.", "accuracy"),
        (f"Table 2: Change in accuracy after pruning.{ONE_CELL}", "unknown"),
        (f"Table 2: Cost in USD of each run.{ONE_CELL}", "unknown"),
        (f"Table 2: Hallucination rate (lower is better).{ONE_CELL}", "unknown"),
        (f"Table 2: Cost and accuracy.{ONE_CELL}", "accuracy"),
        (f"Table 2: Results at the lowest cost.{ONE_CELL}", "accuracy"),
    ],
)
def test_a_benchmarks_only_metric_yields_to_words_that_name_another(text, metric):
    assert [each.interpretation.metric for each in reading(markdown(text), "gpqa-diamond").findings] == [metric]
