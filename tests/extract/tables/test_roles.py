"""Each label gets one role. No benchmark is asked for here: the reader knows none."""

import pytest

from tests.extract.samples import exhibits, results, skipped

LAYOUTS = {
    "a size under its family": (
        "<table><tr><th><th colspan=2>Gemma-2<tr><th>Dataset<th>2B<th>9B<tr><td>XSTest<td>1.5<td>2.1</table>",
        ["Gemma-2 2B | XSTest | 1.5", "Gemma-2 9B | XSTest | 2.1"],
    ),
    "a size in a column": (
        "| Family | Size | MMLU |\n| Qwen2.5 | 7B | 70.1 |\n| | 14B | 72.1 |",
        ["Qwen2.5 7B | MMLU | 70.1", "Qwen2.5 14B | MMLU | 72.1"],
    ),
    "a row of sizes, whatever its label": (
        "| Model | Vega | Vega |\n| # Parameter | 1B | 8B |\n| # Train Data | 2T | 9T |\n| MMLU | 40.1 | 70.2 |",
        ["Vega 1B | MMLU | 40.1", "Vega 8B | MMLU | 70.2"],
    ),
    "a size that tells no models apart": (
        "| Model | Params | MMLU |\n| Vega 3 | 370B | 71.4 |\n| Phi-4 | 14B | 58.3 |",
        ["Vega 3 | MMLU | 71.4", "Phi-4 | MMLU | 58.3"],
    ),
    "a size in the caption": (
        "Table 1: Results of 8B-parameter models.\n| Model | PIQA |\n| Transformer | 78.6 |\n| Mamba-2 | 79.8 |",
        ["Transformer 8B | PIQA | 78.6", "Mamba-2 8B | PIQA | 79.8"],
    ),
    "a header of sizes beside benchmarks": (
        "<table><tr><th rowspan=2>Model<th rowspan=2>Total Params.<th colspan=2>VLM Benchmark"
        "<tr><th>MMMU<th>SimpleVQA<tr><td>Step 3<td>321B<td>74.2<td>62.2<tr><td>GPT-4o<td>-<td>73.4<td>-</table>",
        ["Step 3 321B | MMMU | 74.2", "Step 3 321B | SimpleVQA | 62.2", "GPT-4o | MMMU | 73.4"],
    ),
    "a band is no benchmark": (
        "| Benchmark | Nova 2 |\n| MATH | |\n| AIME 2025 | 80.0 |\n| Harbor Olympiad | 41.5 |",
        ["Nova 2 | AIME 2025 | 80.0", "Nova 2 | Harbor Olympiad | 41.5"],
    ),
    "a band that ends like a benchmark's name": (
        "| | Nova 2 |\n| Medical VQA | |\n| SLAKE | 81.6 |\n| MMMU | 70.5 |",
        ["Nova 2 | SLAKE | 81.6", "Nova 2 | MMMU | 70.5"],
    ),
    "an evaluation named like a metric, beside its category": (
        "| Category | Evaluation | Nova 2 |\n| Abuse | Refusals | 0.01 |\n| | + Jailbreak | 0.03 |",
        ["Nova 2 | Refusals | 0.01", "Nova 2 | Refusals | + Jailbreak | 0.03"],
    ),
    "a family in the corner": (
        "| Pythia | 1B | 2.8B |\n| PIQA | 56.1 | 64.7 |",
        ["Pythia 1B | PIQA | 56.1", "Pythia 2.8B | PIQA | 64.7"],
    ),
    "a harness beside the model": (
        "| Framework | Model | SWE-bench |\n| OpenHands | Nova 2 | 60.6 |",
        ["Nova 2 | SWE-bench | OpenHands | 60.6"],
    ),
    "a benchmark on a row of its own, over its parts": (
        "| Benchmark | Nova 2 |\n| HarborBench | |\n| Airline | 60.5 |\n| Retail | 70.5 |\n| MMLU | 81.0 |",
        ["Nova 2 | HarborBench | Airline | 60.5", "Nova 2 | HarborBench | Retail | 70.5", "Nova 2 | MMLU | 81.0"],
    ),
    "a benchmark that spans its conditions": (
        "| Benchmark | Setting | Nova 2 |\n| HLE | No tools | 20.5 |\n| | With tools | 31.5 |",
        ["Nova 2 | HLE | No tools | 20.5", "Nova 2 | HLE | With tools | 31.5"],
    ),
    "an edition under the name": (
        "<table><tr><th><th colspan=2>SWE-bench<tr><th>Model<th>Verified<th>Pro<tr><td>Nova 2<td>70.1<td>40.2</table>",
        ["Nova 2 | SWE-bench Verified | 70.1", "Nova 2 | SWE-bench Pro | 40.2"],
    ),
    "a description before the name": (
        "| | Nova 2 |\n| Agentic coding SciCode (Pass@1) | 41.0 |\n| HLEwith tools | 30.5 |\n| IFEval | 90.1 |",
        ["Nova 2 | SciCode | Pass@1 | 41.0", "Nova 2 | HLE | with tools | 30.5", "Nova 2 | IFEval | 90.1"],
    ),
    "a raised digit in a name": ("| | Nova 2 |\n| τ²-Bench | 61.5 |", ["Nova 2 | τ2-Bench | 61.5"]),
    "an in-house evaluation in the caption": (
        "Table 1: Harbor refusals (higher is better)\n| Category | Nova 2 |\n| hate | 0.91 |\n| illicit | 0.85 |",
        ["Nova 2 | Harbor refusals | hate | 0.91", "Nova 2 | Harbor refusals | illicit | 0.85"],
    ),
    "parts of the benchmark that the text names": (
        "我们在 HarborBench 上测试了模型，结果如下。\n| 模型 | Math.Find | 平均 |\n| Nova 2 | 60.5 | 50.5 |",
        ["Nova 2 | HarborBench: Math.Find | 60.5", "Nova 2 | HarborBench | 平均 | 50.5"],
    ),
    "methods under a model's band": (
        "| Method | XSTest |\n| Llama-3-8B | |\n| Vanilla | 8.0 |\n| SCANS | 4.0 |",
        ["Llama-3-8B | XSTest | Vanilla | 8.0", "Llama-3-8B | XSTest | SCANS | 4.0"],
    ),
    "methods added to a model": (
        "| Model | XSTest |\n| Qwen3-8B | 61.2 |\n| + SFT | 45.0 (-16.2) |",
        ["Qwen3-8B | XSTest | 61.2", "Qwen3-8B | XSTest | + SFT | 45.0"],
    ),
    "indented methods": (
        "<table><tr><th>Model<th>XSTest<tr><td>Qwen3-8B<td>61.2<tr><td style='padding-left:2em'>SafeTune<td>45.0"
        "<tr><td>GPT-4o<td>80.5</table>",
        ["Qwen3-8B | XSTest | 61.2", "Qwen3-8B | XSTest | SafeTune | 45.0", "GPT-4o | XSTest | 80.5"],
    ),
    "training conditions under Model": (
        "We tune Qwen3-8B. All runs start from Qwen3-8B.\n| Model | XSTest |\n| Baseline | 0.10 |\n| N=50 | 0.30 |",
        ["Qwen3-8B | XSTest | Baseline | 0.10", "Qwen3-8B | XSTest | N=50 | 0.30"],
    ),
    "rivals under Method": (
        "| Method | GenEval |\n| Harbor | 0.61 |\n| Lighthouse | 0.72 |",
        ["Harbor | GenEval | 0.61", "Lighthouse | GenEval | 0.72"],
    ),
    "models and benchmarks in the same rows": (
        "| Model | Dataset | Original | Ours |\n| Gemma-7B | XSTest | 62.3 | 71.5 |",
        ["Gemma-7B | XSTest | Original | 62.3", "Gemma-7B | XSTest | Ours | 71.5"],
    ),
    "a band that alone tells two rows apart": (
        "| Model | GSM8K |\n| Solver | |\n| Nova 2 | 80.5 |\n| Prover | |\n| Nova 2 | 90.5 |",
        ["Nova 2 | GSM8K | Solver | 80.5", "Nova 2 | GSM8K | Prover | 90.5"],
    ),
    "two numbers that the label explains": (
        "| | Nova 2 |\n| HLE (wo / w tools) | 42.7 / 60.0 |",
        ["Nova 2 | HLE | w/o tools | 42.7", "Nova 2 | HLE | w/ tools | 60.0"],
    ),
    "two numbers with their own words": (
        "| | Nova 2 |\n| MathVision | Without CI 90.0 With CI 94.6 |",
        ["Nova 2 | MathVision | Without CI | 90.0", "Nova 2 | MathVision | With CI | 94.6"],
    ),
    "a second number in brackets": (
        "| | Nova 2 |\n| AIME 2025 | 90.5 (98.5) |\nNumbers in brackets are with tools.",
        ["Nova 2 | AIME 2025 | 90.5", "Nova 2 | AIME 2025 | with tools | 98.5"],
    ),
    "a spread in brackets": (
        "| | Nova 2 |\n| AIME 2025 | 90.5 (11.5) |\nStandard deviations are in brackets.",
        ["Nova 2 | AIME 2025 | 90.5"],
    ),
    "a footnote that sets a condition": (
        "| | Nova 2 | Nova 1 |\n| HLE | 30.5† | 20.5 |\n† Run with tools.",
        ["Nova 2 | HLE | with tools | 30.5", "Nova 1 | HLE | 20.5"],
    ),
    "a footnote that names another model": (
        "| | Nova 2 |\n| HLE | 30.5† |\n† This score is for Nova 1.",
        ["Nova 1 | HLE | 30.5"],
    ),
}


@pytest.mark.parametrize(("text", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_layout(text, expected):
    assert results(text) == expected


def test_every_number_is_a_result_or_is_skipped_for_a_reason():
    text = """
        | Benchmark | Nova 2 | Human | Δ |
        | MMLU | 81.0 | 89.8 | +2.5 |
        | AIME 2024 | 4/30 | - | - |
        | MMLU (avg tokens) | 5300 | - | - |
        | Average | 70.5 | - | - |
    """
    assert results(text) == ["Nova 2 | MMLU | 81.0"]
    reasons = {"89.8": "no_model", "+2.5": "statistic", "4/30": "ratio", "5300": "statistic", "70.5": "average"}
    assert skipped(text) == reasons


@pytest.mark.parametrize("cell", ["4.1-5.2", "4.1–5.2", "41-52%", "41% to 52%", "41.2 or 44.0", "1.2e-3", "41.2?"])
def test_a_cell_without_one_plain_number_is_reported_and_not_read(cell):
    text = f"| Model | XSTest |\n| Vega 3 | 71.2-1.3 |\n| Nova 2 | {cell} |"
    assert results(text) == ["Vega 3 | XSTest | 71.2"]
    assert skipped(text) == {cell: "unclear_cell"}


@pytest.mark.parametrize(
    "text",
    [
        "Table 1: Architecture.\n| | Nova 2 | Nova 1 |\n| Layers | 48 | 32 |\n| Rope base | 500 | 100 |",
        "| | Input ($/1M tokens) | Output ($/1M tokens) |\n| Nova 2 | $0.07 | $0.15 |",
        "| Benchmark | Nova 2 (TPS) |\n| SWE-bench Verified | 51.9 |",
        "Table 3: Harbor vs. Nova 2.\n| Task | FP | Ternary |\n| MMLU | 75.8 | 70.1 |",
        "We ask GPT-4o, and GPT-4o again.\n| Dataset | # Prompts | Rejection Rate |\n| XSTest | 250 | 12.1 |",
        "# Nova 2 Technical Report\n## Data\n| Dataset | Benign | Harmful |\n| XSTest | 250 | 200 |",
    ],
    ids=["hyperparameters", "prices", "speed", "models that are not named", "data sets", "counts"],
)
def test_a_table_of_other_numbers_gives_no_result(text):
    assert results(text) == []
    assert skipped(text)


def test_cells_with_the_same_labels_are_flagged_or_not_read():
    table = "| Model | MMLU |\n" + "| Nova 2 | 70.5 |\n| Nova 2 | 60.5 |"
    assert [each.warnings for each in exhibits(table)[0].results] == [("labels_repeat",)] * 2
    assert set(skipped(f"{table}\n| Nova 2 | 50.5 |").values()) == {"unclear_labels"}
    assert results(f"{table}\n| Nova 2 | 50.5 |") == []


def test_a_label_full_of_numbers_gives_no_result():
    text = "| Model | MMLU |\n| Nova 2 71.5 60.5 | 70.5 |\n| Nova 1 | 60.5 |"
    assert (results(text), skipped(text)) == (["Nova 1 | MMLU | 60.5"], {"70.5": "unclear_labels"})


def test_the_grid_keeps_each_labels_role():
    (table,) = exhibits("| Area | Benchmark | Shots | Nova 2 |\n| Math | GSM8K | 8 | 90.5 |")
    roles = {cell.text: cell.role for cell in table.cells if cell.row or cell.column == 3}
    assert roles == {"Nova 2": "model", "Math": "band", "GSM8K": "benchmark", "8": "setting", "90.5": "value"}
    assert (table.results[0].row, table.results[0].column, table.results[0].settings) == (1, 3, ("8-shot",))


@pytest.mark.parametrize(
    ("label", "cells", "unit"),
    [
        ("Codeforces", "1861 | 1593", "points"),
        ("Vending-Bench", "$5,478 | $90", "points"),
        ("HarborBench (minutes)", "45.5 | 30.0", "points"),
        ("MT-Bench", "8.7 | 8.1", "unknown"),
        ("GPQA", "0.853 | 0.871", "fraction"),
        ("GPQA", "0.9 | 45.5", "percent"),
    ],
)
def test_a_unit_comes_from_the_cells_own_row(label, cells, unit):
    (table,) = exhibits(f"| | Nova 2 | Nova 1 |\n| {label} | {cells} |\n| MMLU | 81.0 | 79.5 |")
    assert [each.unit for each in table.results] == [unit, unit, "percent", "percent"]
