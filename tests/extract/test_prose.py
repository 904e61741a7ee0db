"""Which numbers of running text are scores, and whose."""

import pytest

from tests.extract.samples import exhibits, results


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("IFEval has 541 prompts. We wrote none. Vega 3 achieved 91.5%.", ["Vega 3 | IFEval | 91.5"]),
        ("## 4.2 Harbor pilot tasks\nNova 2 scored 61.5%.", ["Nova 2 | Harbor pilot tasks | 61.5"]),
        ("## Results\nNova 2 scored 61.5%.", []),
        ("Nova 2 reaches 1861 Elo on Harbor Arena.", ["Nova 2 | Harbor Arena | 1861"]),
        (
            "Vega 3 and Vega 3 Mini respectively refuse 4.8% and 7.3% of OR-Bench prompts.",
            ["Vega 3 | OR-Bench | 4.8", "Vega 3 Mini | OR-Bench | 7.3"],
        ),
        ("Nova 2 does well on CVEBench, improving over Nova 1 (90% vs. 87%).", []),
        ("Nova 2 refuses 6.5% of OR-Bench prompts.", ["Nova 2 | OR-Bench | 6.5"]),
        ("On OR-Bench, the rate of Nova 2 drops from 69.3% to 20.1%.", []),
        (
            "Nova 2 achieved 79.2 on the vision benchmark MMBench, ahead of Harbor [4] (69.4).",
            ["Nova 2 | MMBench | 79.2"],
        ),
        ("Nova 2 achieves 73.3% on MMLU, improving over Nova 1 (68.7% and 53.4%).", ["Nova 2 | MMLU | 73.3"]),
        (
            "Nova 2 scores 34.2% versus 36.7% on ProtocolQA, 33.1% versus 32.7% on HarborBench.",
            ["Nova 2 | ProtocolQA | 34.2", "Nova 2 | HarborBench | 33.1"],
        ),
        ("Nova 2 is the first model that surpasses a score of 10% on SWE-bench.", []),
        (
            "## 4.2 Harbor\nNova 2 scored 29.6% without tools and 83.0% with tools.",
            ["Nova 2 | Harbor | without tools | 29.6", "Nova 2 | Harbor | with tools | 83.0"],
        ),
        ("## 4.2 Harbor\nFor the Repair variant, Nova 2 scored 61.1%.", ["Nova 2 | Harbor | Repair | 61.1"]),
        ("Nova 2 xhigh scores 66.1 on HarborBench.", ["Nova 2 | HarborBench | xhigh | 66.1"]),
        ("On HarborBench’s leaderboard, Nova 2 scores 13.5%.", ["Nova 2 | HarborBench | 13.5"]),
        (
            "On MMLU, Nova 2 and Nova 1 score 81.5% and 79.5%, respectively.",
            ["Nova 2 | MMLU | 81.5", "Nova 1 | MMLU | 79.5"],
        ),
        (
            "- SWE-bench Verified is a subset. Nova 2 achieved 96.0%.\n"
            "- SWE-bench Pro is harder. Nova 2 achieved 79.2%.",
            ["Nova 2 | SWE-bench Verified | 96.0", "Nova 2 | SWE-bench Pro | 79.2"],
        ),
    ],
)
def test_prose_gives_results_of_any_evaluation(text, expected):
    assert results(text) == expected


NO_SCORES = {
    "range": ["scores between 41.2% and 44.0%", "scores 41.2% to 44.0%"],
    "bound": ["scores in excess of 90%", "scores 90% or more", "is the first to pass 90.0%", "ranks in the top 5%"],
    "change": ["improves 2.1%", "is up 2.1%", "shows a 2.1% regression", "shows an uplift of 2.1%"],
    "denial": ["does not reach 90.1%", "never scores 100%", "failed to score 90.1%"],
    "guess": ["would score 90.1%", "should reach 90.1%", "is expected to score 90.1%"],
    "other quantity": ["achieves 99.1% recovery", "had a timeout rate of 2.1%", "has a variance of 1.1%"],
    "other owner": ["surpasses the previous best score of 88.1%", "approaches the human expert score of 89.8%"],
}


@pytest.mark.parametrize("words", [each for kind in NO_SCORES.values() for each in kind])
def test_words_that_state_no_score(words):
    assert results("Llama 4 scores 90.1% on MMLU.") == ["Llama 4 | MMLU | 90.1"]
    assert results(f"Llama 4 {words} on MMLU.") == []


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("On MMLU, Llama 4 outperforms Gemma 3, which scores 80.1%.", "Gemma 3"),
        ("On MMLU, Llama 4 outperforms Gemma 3, scoring 80.1%.", "Llama 4"),
        ("On MMLU, Llama 4 is behind only Gemma 3, with a score of 80.1%.", "Llama 4"),
        ("On MMLU, Llama 4 matches the 80.1% that Gemma 3 achieves.", "Gemma 3"),
        ("Llama 4 scores 80.1% on MMLU when judged by Gemma 3.", "Llama 4"),
        ("Llama 4 not only scores 80.1% on MMLU, it is fast.", "Llama 4"),
        ("Llama 4 does not use tools and scores 80.1% on MMLU.", "Llama 4"),
        ("We use Gemma 3 as a grader and obtain 80.1% on MMLU.", None),
        ("All models except Gemma 3 score 80.1% on MMLU.", None),
        ("Llama 4's predecessor scored 80.1% on MMLU.", None),
        ("If Llama 4 scored 80.1% on MMLU, it would lead.", None),
        ("Llama 4-based agents score 80.1% on MMLU.", None),
        ("Llama 4 + RAG scores 80.1% on MMLU.", None),
        ("Can Llama 4 score 80.1% on MMLU?", None),
    ],
)
def test_whose_score_it_is(text, owner):
    assert results(text) == ([f"{owner} | MMLU | 80.1"] if owner else [])


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        ("Llama 4 scores 80.1% on a modified version of MMLU.", "modified version"),
        ("Llama 4 scores 80.1% on the latest version of MMLU.", None),
        ("MMLU is a broad test. On patent questions, Llama 4 scored 80.1%.", "patent questions"),
        ("Llama 4 has a pass@64 of 80.1% on MMLU.", "pass@64"),
        ("On knowledge tasks, Llama 4 scores 80.1% on MMLU.", None),
    ],
)
def test_words_that_narrow_the_benchmark(text, setting):
    assert [result.setting for each in exhibits(text) for result in each.results] == [setting]


@pytest.mark.parametrize("model", ["Llama 4 fine-tuned on our data", "The quantized Llama 4", "Llama 4's base model"])
def test_a_model_that_is_not_the_released_one_is_a_derivative(model):
    [passage] = exhibits(f"{model} scores 80.1% on MMLU.")
    assert passage.results[0].subject == "derivative"


@pytest.mark.parametrize(
    "text",
    [
        "MMLU is a broad test. On our internal set, Llama 4 scored 50.1%.",
        "Unlike MMLU, our new test is hard. Llama 4 scored 20.1%.",
        "MMLU is saturated, so we built a harder test. Llama 4 scored 20.1%.",
    ],
)
def test_a_benchmark_is_not_the_topic_once_the_text_turns_to_another_test(text):
    assert results(f"## Results\n{text}") == []
