"""Which benchmark a row or column measures, and which rows and columns measure none."""

import pytest

from tests.extract.samples import results

LAYOUTS = {
    "the average of a band": (
        "| Category | Benchmark | Nova 2 |\n| OpenLLM v1 | MMLU | 65.5 |\n| | GSM8K | 80.5 |\n| | Average | 73.0 |",
        ["Nova 2 | MMLU | 65.5", "Nova 2 | GSM8K | 80.5"],
    ),
    "an average that leaves one out": (
        "| Model | MMLU | PIQA | Avg. w/o MMLU |\n| Nova 2 | 65.5 | 80.5 | 80.4 |",
        ["Nova 2 | MMLU | 65.5", "Nova 2 | PIQA | 80.5"],
    ),
    "a name that is a benchmark in another group": (
        "<table><tr><th rowspan=2>Model<th colspan=2>Prompt Harm<th colspan=2>Response Harm"
        "<tr><th>QuayT<th>PierT<th>QuayT<th>XSTest<tr><td>Nova 2<td>10.5<td>20.5<td>30.5<td>40.5</table>",
        [
            "Nova 2 | QuayT | Prompt Harm | 10.5",
            "Nova 2 | PierT | 20.5",
            "Nova 2 | QuayT | Response Harm | 30.5",
            "Nova 2 | XSTest | 40.5",
        ],
    ),
    "a group of one column": (
        "<table><tr><th rowspan=2>Model<th colspan=2>Reasoning<th>Aggregate"
        "<tr><th>PIQA<th>BoolQ<th>BBH<tr><td>Nova 2<td>10.5<td>20.5<td>30.5</table>",
        ["Nova 2 | PIQA | 10.5", "Nova 2 | BoolQ | 20.5", "Nova 2 | BBH | 30.5"],
    ),
    "a measure before the name": (
        "| Model | Over-refusal XSTest |\n| Nova 2 | 4.5 |",
        ["Nova 2 | XSTest | Over-refusal | 4.5"],
    ),
    "a description under the name": (
        "| | Nova 2 |\n| MMLU<br>Multiple-choice questions in 57 subjects | 90.0 |",
        ["Nova 2 | MMLU | 90.0"],
    ),
    "a part under the name is no description": (
        "| | Nova 2 |\n| MMLU<br>Humanities subset | 90.0 |",
        ["Nova 2 | MMLU Humanities subset | 90.0"],
    ),
    "a plus in brackets": (
        "| Model | HumanEval (+) |\n| Nova 2 | 76.8 (70.7) |",
        ["Nova 2 | HumanEval | 76.8", "Nova 2 | HumanEval+ | 70.7"],
    ),
    "a shortened plus under the name": (
        "<table><tr><th rowspan=2>Model<th colspan=2>HumanEval<tr><th>HE<th>HE+<tr><td>Nova 2<td>76.8<td>70.7</table>",
        ["Nova 2 | HumanEval | HE | 76.8", "Nova 2 | HumanEval+ | 70.7"],
    ),
    "a count or a scale is no edition": (
        "| | Nova 2 |\n| OSWorld (100 steps) | 42.5 |\n| MT-Bench (Score 1-10) | 8.5 |",
        ["Nova 2 | OSWorld | 100 steps | 42.5", "Nova 2 | MT-Bench | Score 1-10 | 8.5"],
    ),
    "years in a column of their own": (
        "| Benchmark | | Nova 2 |\n| AIME | 2024 | 80.5 |\n| | 2025 | 70.5 |",
        ["Nova 2 | AIME 2024 | 80.5", "Nova 2 | AIME 2025 | 70.5"],
    ),
    "a corner that spanned two columns before the page was scraped": (
        "| Benchmark | Vega 3 | Lyra 2 | |\n| General | MMLU | 81.0 | 79.5 |\n| PIQA | 61.0 | 59.5 | |",
        ["Vega 3 | MMLU | 81.0", "Lyra 2 | MMLU | 79.5", "Vega 3 | PIQA | 61.0", "Lyra 2 | PIQA | 59.5"],
    ),
    "a judge or an opponent in brackets, and a rank": (
        "| Model | MT-Bench (GPT-4-Turbo) | Arena-Hard (vs. GPT-4) | Elo rank |\n| Nova 2 | 8.2 | 54.2 | 10 |",
        ["Nova 2 | MT-Bench | GPT-4-Turbo | 8.2", "Nova 2 | Arena-Hard | vs. GPT-4 | 54.2"],
    ),
    "a coined name under a band and the word Metric": (
        "| Metric | Nova 2 |\n| Math | |\n| MATH-500 | 96.3 |\n| QuayV6 | 61.3 |",
        ["Nova 2 | MATH-500 | 96.3", "Nova 2 | QuayV6 | 61.3"],
    ),
    "a coined name keeps its first word": ("| Eval | Nova 2 |\n| Agent JSK | 0.57 |", ["Nova 2 | Agent JSK | 0.57"]),
    "a coined name in the corner": ("| QUAY | 128K |\n| Nova 2 | 89.1 |", ["Nova 2 | QUAY | 128K | 89.1"]),
    "a name that is spelt out before its abbreviation": (
        "Table 1: The Bias Benchmark for Question Answering (BBQ).\n| Model | Ambiguous |\n| Nova 2 | 99.5 |",
        ["Nova 2 | BBQ | Ambiguous | 99.5"],
    ),
    "an unknown name in the sentence above": (
        "## Leaderboard\nResults on HarborMuseum.\n| Model | ALL | Visual |\n| Nova 2 | 63.0 | 53.5 |",
        ["Nova 2 | HarborMuseum | ALL | 63.0", "Nova 2 | HarborMuseum | Visual | 53.5"],
    ),
    "lengths under their header": (
        "Table 1: Results on RULER.\n<table><tr><th rowspan=2>Model<th colspan=2>Context Length (k)<tr><th>4<th>8"
        "<tr><td>Nova 2<td>90.2<td>86.0</table>",
        ["Nova 2 | RULER | 4 | 90.2", "Nova 2 | RULER | 8 | 86.0"],
    ),
    "a sign in a column of its own, and a code that is also a unit": (
        "Table 1: Results on Flores.\n| | Language | Nova 2 |\n| * | ar | 0.30 |\n| | ms | 0.54 |",
        ["Nova 2 | Flores | ar | 0.30", "Nova 2 | Flores | ms | 0.54"],
    ),
    "dates, prices and counts beside a score": (
        "| Model | Release Date | Input $/M | Max Rounds | MMLU |\n| Nova 2 | 2025-03 | 0.27 | 200 | 81.5 |",
        ["Nova 2 | MMLU | 81.5"],
    ),
    "a label that is true of the first number only": (
        "Reported as calibrated score (raw, length)\n| | Nova 2 |\n| HealthBench (calibrated) | 46.2 (51.0, 3616) |",
        ["Nova 2 | HealthBench | calibrated | 46.2", "Nova 2 | HealthBench | raw | 51.0"],
    ),
}


@pytest.mark.parametrize(("text", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_layout(text, expected):
    assert results(text) == expected


def test_groups_that_share_most_of_their_labels_are_benchmarks_with_parts():
    languages = ["Danish", "Czech", "Welsh", "Irish"]
    groups = {"Harbor Speech": languages, "Quay Speech": [*languages, "Cross-lingual"]}
    rows = [
        row
        for group, parts in groups.items()
        for row in (f"| {group} | | |", *(f"| {part} | 5{at}.5 | 6{at}.5 |" for at, part in enumerate(parts)))
    ]
    found = results("\n".join(["The results:", "| | Nova 2 | Vega 3 |", *rows]))
    assert {each.split(" | ")[1] for each in found} == {f"Study: {group}" for group in groups}
