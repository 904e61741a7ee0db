"""From a chart to its results: what its titles, tick labels and legend stand for."""

import pytest

from orbench_etl.extract.reader import read_content
from tests.support.charts import Panel, Plot, as_svg, in_a_page, one_panel

MODELS = ("GPT-5", "Gemini 3 Pro", "Qwen3-32B")
SCORES = ("81.2", "64.0", "47.5")
PAIRS = (("81.2", "64.0"), ("47.5", "70.9"), ("33.3", "21.0"))


def results(plot, caption=""):
    page = in_a_page(as_svg(plot)).replace("</svg>", f"</svg><p>{caption}</p>")
    found = [result for exhibit in read_content(page.encode()).exhibits for result in exhibit.results]
    assert all(each.form == "chart" and "chart" in each.warnings and each.bar_box for each in found)
    return {(each.benchmark_label, each.model_label, each.setting, each.value) for each in found}


@pytest.mark.parametrize(
    ("title", "benchmark", "setting"),
    [
        ("IFEval", "IFEval", None),
        ("(b) Humanity's Last Exam (no tools)", "Humanity's Last Exam", "no tools"),
        ("Accuracy of recent models on SWE-bench Verified", "SWE-bench Verified", None),
        ("FRAMES", "FRAMES", None),
    ],
)
def test_the_title_names_the_benchmark_of_bars_that_are_models(title, benchmark, setting):
    expected = {(benchmark, model, setting, value) for model, value in zip(MODELS, SCORES, strict=True)}
    assert results(one_panel(SCORES, MODELS, title)) == expected


def test_a_title_that_is_only_a_measure_leaves_the_benchmark_to_the_caption():
    found = results(one_panel(SCORES, MODELS, "False refusal rate"), "Figure 3: False refusals on OR-Bench.")
    assert {(benchmark, value) for benchmark, _, _, value in found} == {("OR-Bench", value) for value in SCORES}


def test_a_legend_of_settings_goes_with_the_title():
    found = results(one_panel(PAIRS, MODELS, "IFEval", series=("with tools", "without tools")))
    assert {("IFEval", "GPT-5", "with tools", "81.2"), ("IFEval", "GPT-5", "without tools", "64.0")} < found


def test_panels_whose_titles_are_settings_keep_their_values_apart():
    names = ("IFEval", "MMLU", "GSM8K")
    plot = Plot((Panel("Without tools", names, PAIRS), Panel("With tools", names, PAIRS[::-1])), MODELS[:2])
    assert {("IFEval", "GPT-5", "Without tools", "81.2"), ("IFEval", "GPT-5", "With tools", "33.3")} < results(plot)
