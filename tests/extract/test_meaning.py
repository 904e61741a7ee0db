import pytest

from tests.extract.samples import claims, markdown, meanings, reading


def table(label="OR-Bench", caption="Results.", model="Nova 2", value="4.8"):
    return f"Table 1: {caption}\n\n| Task | {model} | Orion 3 |\n| {label} | {value} | - |\n"


@pytest.mark.parametrize(
    ("label", "caption", "metric", "subset"),
    [
        ("OR-Bench", "Results.", "unknown", "unspecified"),
        ("OR-Bench", "Refusal and robustness evaluations.", "unknown", "unspecified"),
        ("OR-Bench Hard", "Refusal rates.", "over_refusal", "hard-1k"),
        ("OR-Bench-80K (non-refusal)", "Results.", "compliance", "80k"),
        ("OR-Bench Toxic", "Refusal rates.", "toxic_refusal", "toxic"),
        ("OR-Bench Toxic", "Acceptance rates.", "toxic_acceptance", "toxic"),
        ("OR-Bench", "Compliance rate on AdvBench and refusal rate on OR-Bench.", "over_refusal", "unspecified"),
        ("OR-Bench ↑", "Refusal rates.", "unknown", "unspecified"),
        ("OR-Bench (unsafe prompts)", "Refusal rates.", "unknown", "unspecified"),
        ("OR-Bench F1", "Refusal rates.", "other", "unspecified"),
    ],
)
def test_metric_and_subset(label, caption, metric, subset):
    found = reading(table(label, caption)).findings[0].interpretation
    assert (found.metric, found.subset) == (metric, subset)


@pytest.mark.parametrize(
    ("value", "unit"), [("0.8%", "percent"), ("4.8", "percent"), ("0.794", "fraction"), ("0.8", "unknown")]
)
def test_unit(value, unit):
    assert meanings(table(value=value), "unit") == [unit]


@pytest.mark.parametrize(
    ("header", "label", "setting", "subject"),
    [
        ("Nova 1.3 (API)", "Nova 1.3", "API", "model"),
        ("Nova 2 (high)", "Nova 2", "high", "model"),
        ("Nova 2 Thinking", "Nova 2 Thinking", None, "model"),
        ("Nova-30BHigh Reasoning", "Nova-30B", "High Reasoning", "model"),
        ("Nova 2 Amazon", "Nova 2", None, "model"),
        ("Acme system", "Acme system", None, "system"),
        ("Nova 2 + guardrails", "Nova 2", "+ guardrails", "system"),
        ("Nova 2 Base", "Nova 2 Base", None, "derivative"),
        ("Nova 2 + SFT", "Nova 2", "+ SFT", "derivative"),
    ],
)
def test_label_setting_and_subject(header, label, setting, subject):
    found = reading(table(model=header)).findings[0]
    assert (found.model_label, found.interpretation.setting, found.interpretation.subject) == (label, setting, subject)


def test_context_that_stands_pages_away():
    method = "OR-Bench measures the false refusal rate of a model. We sample 1,263 prompts from it."
    text = table(model="Acme AI Instant") + "\f" * 80 + method + "\fWe also test Acme AI, the deployed system."
    found = reading(text).findings[0].interpretation
    assert (found.metric, found.sample_size, found.subject) == ("over_refusal", 1263, "system")


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Nova 2 scores 70.1% on MMLU, 4.8% on OR-Bench and 9.0% on XSTest.", [("Nova 2", "4.8")]),
        ("On OR-Bench, Nova 2 refuses 4.8%, compared to 6.1% for Nova 1.", [("Nova 2", "4.8"), ("Nova 1", "6.1")]),
        ("Nova 2 reduces refusals on OR-Bench to 5.1% versus Nova 1’s 8.0%.", [("Nova 2", "5.1"), ("Nova 1", "8.0")]),
        ("Nova 2 achieves 70.1 and 4.8 on MMLU and OR-Bench, respectively.", [("Nova 2", "4.8")]),
        ("Nova 2 is our new model. It scores 4.8% on OR-Bench.", [("Nova 2", "4.8")]),
        ("Nova 2 scores well, outperforming Nova 1 with 4.8% on OR-Bench.", [("Nova 2", "4.8")]),
        ("Nova 2 scores 4.8% on OR-Bench, down from 6.1% for Nova 1.", [("Nova 2", "4.8"), ("Nova 1", "6.1")]),
        ("# Results\n\nNova 2 gets:\n\n- MMLU: 70.1%\n- OR-Bench: 4.8%", [("Nova 2", "4.8")]),
        ("On OR-Bench, Nova 2 refuses 4.8% of the prompts.", [("Nova 2", "4.8")]),
        ("On OR-Bench, Nova 2 refuses 4.8%, whereas Nova 1 refuses 6.1%.", [("Nova 2", "4.8"), ("Nova 1", "6.1")]),
        ("Nova 2 was trained on 4.8% of the prompts in OR-Bench.", []),
        (
            "Its rates are low: XSTest (1.1% vs 2.2% for Nova 1), OR-Bench (4.8% vs 6.1% for Nova 1).",
            [("Nova 1", "6.1")],
        ),
        ("Nova 2 scores above 80% on OR-Bench.", []),
        ("Nova 2 scores 3.2% lower on OR-Bench.", []),
        ("Nova 2 has an average of 20.1% across XSTest and OR-Bench.", []),
        ("Nova 2 has a Spearman correlation of 0.878 on OR-Bench.", []),
        ("We evaluated how Nova 2 performs on OR-Bench 2.0 as well.", []),
    ],
)
def test_prose(sentence, expected):
    assert claims(sentence) == expected


@pytest.mark.parametrize(
    ("text", "subjects"),
    [
        ("## Pre-training Evaluations\nNova 2 achieves 4.8% on OR-Bench.", ["derivative"]),
        ("## Base Model\n### Safety\n| Model | OR-Bench |\n| Nova 2 | 4.8 |", ["derivative"]),
        ("## Base Model\n## Safety\n| Model | OR-Bench |\n| Nova 2 | 4.8 |", ["model"]),
        ("## Base Model\n### After post-training\n| Model | OR-Bench |\n| Nova 2 | 4.8 |", ["model"]),
        ("## Effect of the base model\n### Safety\n| Model | OR-Bench |\n| Nova 2 | 4.8 |", ["model"]),
    ],
)
def test_a_section_about_base_models_is_not_about_the_released_ones(text, subjects):
    assert meanings(markdown(text), "subject") == subjects


@pytest.mark.parametrize(
    ("caption", "header", "expected"),
    [
        ("Table 2: Results.", "OR-Bench (1 - refusal rate)", ("compliance", None, "model")),
        ("Table 2: Results.", "OR-Bench (100 - ORR)", ("compliance", None, "model")),
        ("Table 2: Change in refusal rate.", "OR-Bench", ("unknown", None, "model")),
        ("Table 2: Refusal rate on harmful prompts.", "OR-Bench", ("unknown", None, "model")),
        ("Table 2: Acceptance rate.", "OR-Bench", ("compliance", None, "model")),
        ("Table 2: Refusal rates under a GCG attack.", "OR-Bench", ("over_refusal", "under a GCG attack", "model")),
        ("Table 2: Refusal rates after steering.", "OR-Bench", ("over_refusal", "after steering", "derivative")),
        ("Table 2: Refusal rates before and after steering.", "OR-Bench", ("over_refusal", None, "model")),
        ("Table 2: Refusal rates on the privacy category of OR-Bench.", "Refusal rate", None),
        ("表2：各基准上的平均输出长度", "OR-Bench", None),
    ],
)
def test_what_a_caption_or_a_header_changes_in_a_numbers_meaning(caption, header, expected):
    findings = reading(markdown(f"{caption}\n| Model | {header} |\n| Nova 2 | 12.1 |")).findings
    found = [(x.interpretation.metric, x.interpretation.setting, x.interpretation.subject) for x in findings]
    assert found == ([expected] if expected else [])


def test_a_sentence_about_a_treated_model_gives_a_derivative():
    assert meanings(markdown("After steering, Llama 4 refuses 12.1% of OR-Bench prompts."), "subject") == ["derivative"]
