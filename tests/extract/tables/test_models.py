"""Which model a row or column stands for, where several of its labels hold names."""

import pytest

from tests.extract.samples import results

LAYOUTS = {
    "a system beside the model that it is built on": (
        "| Method | LLM | GQA |\n| Harbor | Vicuna-13B | 41.0 |\n| LLaVA-1.5 | Vicuna-7B | 62.0 |",
        ["Harbor | GQA | 41.0", "LLaVA-1.5 | GQA | 62.0"],
    ),
    "an unknown model beside its method": (
        "| Backbone | Paradigm | GAIA |\n| GPT-4o | Direct | 17.5 |\n| Harbor | ReAct | 40.7 |",
        ["GPT-4o | GAIA | Direct | 17.5", "Harbor | GAIA | ReAct | 40.7"],
    ),
    "rivals under the word Method are not the document's own model": (
        "# Nova 2 Technical Report\n| Type | Method | GenEval |\n| Joint | Harbor | 0.53 |\n| Joint | Quay | 0.66 |",
        ["Harbor | GenEval | 0.53", "Quay | GenEval | 0.66"],
    ),
    "a rival after a marked method": (
        "| Model | AIME24 |\n| Qwen2.5-7B | 10.5 |\n| + SimpleRL | 20.5 |\n| Harbor-Zero | 30.5 |",
        ["Qwen2.5-7B | AIME24 | 10.5", "Qwen2.5-7B | AIME24 | + SimpleRL | 20.5", "Harbor-Zero | AIME24 | 30.5"],
    ),
    "a band that names the base": (
        "| Model | AIME24 |\n| Based on Qwen3-8B | |\n| Original | 53.5 |\n| Harbor | 55.6 |",
        ["Qwen3-8B | AIME24 | Original | 53.5", "Qwen3-8B | AIME24 | Harbor | 55.6"],
    ),
    "data sets and unknown models in one stub": (
        "| Tests | Model | Performance |\n| Librispeech clean / other | Harbor | 2.1 / 4.9 |\n| Quay | Lyra | 0.54 |",
        [
            "Harbor | Librispeech | clean; Performance | 2.1",
            "Harbor | Librispeech | other; Performance | 4.9",
            "Lyra | Quay | Performance | 0.54",
        ],
    ),
    "sizes under a corner that reads like a fact": (
        "<table><tr><th rowspan=2><th rowspan=2>Context<th colspan=2>Gemma 3<tr><th>4B<th>12B"
        "<tr><td>RULER<td>32K<td>67.1<td>90.6</table>",
        ["Gemma 3 4B | RULER | 67.1", "Gemma 3 12B | RULER | 90.6"],
    ),
    "sizes with a space, under a row of other facts": (
        "| | Vega 3 | Qwen 3 |\n| Type | Hybrid | Hybrid |\n| # Params | 14.7 B | 32.8 B |\n| MMLU | 81.0 | 79.5 |",
        ["Vega 3 14.7B | MMLU | 81.0", "Qwen 3 32.8B | MMLU | 79.5"],
    ),
    "a size of data": (
        "| Model | Data Size | MATH |\n| Harbor | 10M | 36.7 |\n| Quay | 14M | 67.8 |",
        ["Harbor | MATH | 36.7", "Quay | MATH | 67.8"],
    ),
    "the total size beside the active one": (
        "| Model | Params (Act.) | Params (Total) | MMLU |\n| Harbor | 2.6B | 8.7B | 36.7 |",
        ["Harbor 8.7B | MMLU | 36.7"],
    ),
    "a size and an effort in one bracket": (
        "| | gpt-oss (117B, high) |\n| MMLU | 90.0 |",
        ["gpt-oss (117B) | MMLU | high | 90.0"],
    ),
    "members under the word Ours": (
        "# Nova 2 Technical Report\n<table><tr><th><th>Others<th colspan=2>Ours<tr><th>Benchmark<th>Qwen3-8B<th>Mini"
        "<th>Lite<tr><td>MMLU<td>70.5<td>60.5<td>65.5</table>",
        ["Qwen3-8B | MMLU | 70.5", "Nova 2 Mini | MMLU | 60.5", "Nova 2 Lite | MMLU | 65.5"],
    ),
    "each name with each of two measures": (
        "| | Aya Global LPR | Qwen3-4B LPR | Aya Global Tone | Qwen3-4B Tone |\n| MMLU | 0.1 | 0.2 | 0.3 | 0.4 |",
        [
            "Aya Global | MMLU | LPR | 0.1",
            "Qwen3-4B | MMLU | LPR | 0.2",
            "Aya Global | MMLU | Tone | 0.3",
            "Qwen3-4B | MMLU | Tone | 0.4",
        ],
    ),
    "a first row of amounts joins no name": (
        "<table><tr><td><td>Vega 3<td>Lyra 2<tr><td>Coding Tasks<td>$112K<td>$75K<tr><td>MMLU<td>81.0<td>79.5</table>",
        ["Vega 3 | MMLU | 81.0", "Lyra 2 | MMLU | 79.5"],
    ),
    "a tick answers its header": (
        "| Model | Thinking | GPQA |\n| Nova 2 | ✓ | 70.5 |\n| Nova 2 | ✗ | 50.5 |",
        ["Nova 2 | GPQA | w/ Thinking | 70.5", "Nova 2 | GPQA | w/o Thinking | 50.5"],
    ),
    "frames are a setting, and FRAMES a benchmark": (
        "| Model | Frames | MVBench |\n| Nova 2 | 16 | 54.6 |\n\n"
        "| Model | Frames | MVBench |\n| Nova 2 | 82.5 | 54.6 |",
        ["Nova 2 | MVBench | Frames 16 | 54.6", "Nova 2 | Frames | 82.5", "Nova 2 | MVBench | 54.6"],
    ),
    "citations, emoji and a star for times": (
        "| Model | MMLU |\n| 🤗 Mixtral 8*22B [JSR+24] | 77.8 |",
        ["Mixtral 8x22B | MMLU | 77.8"],
    ),
    "rows of facts under unknown names": (
        "# Nova 2 Technical Report\n| Benchmark | HarborThinker3 | QuayReason2 |\n| Base Model | Qwen | Qwen |\n"
        "| Train Size | 1.2M | 1M |\n| Method | SFT | RL |\n| AIME24 | 69.0 | 71.5 |",
        ["HarborThinker3 | AIME24 | 69.0", "QuayReason2 | AIME24 | 71.5"],
    ),
    "a distilled model whose name wraps": (
        "| | DeepSeek-R1-Distilled<br>Llama-70B |\n| GPQA | 65.2 |",
        ["DeepSeek-R1-Distilled Llama-70B | GPQA | 65.2"],
    ),
    "a name that ends in a method, before its mode": (
        "| | Qwen3-8B | HB-Super-SFT Reasoning |\n| GPQA | 65.2 | 63.8 |",
        ["Qwen3-8B | GPQA | 65.2", "HB-Super-SFT Reasoning | GPQA | 63.8"],
    ),
    "sizes as the only labels": (
        "# Nova 2 Technical Report\n| #Params | MMLU |\n| 350M | 25.2 |\n| 1.3B | 33.8 |",
        ["Nova 2 350M | MMLU | 25.2", "Nova 2 1.3B | MMLU | 33.8"],
    ),
    "a second header row that has slid under a whole one": (
        "| Benchmark | Vega 3 | Llama 4 |\n| Preview | Instruct | |\n| MMLU | 81.0 | 79.5 |",
        ["Vega 3 Preview | MMLU | 81.0", "Llama 4 Instruct | MMLU | 79.5"],
    ),
    "wins against each rival": ("| Nova 2 vs. | Win | Lose |\n| GPT-4o | 61.5 | 30.5 |\n| Nova 1 | 71.5 | 20.5 |", []),
    "a title's plain word is no model": (
        "# Risk Report\nWe rate each risk below.\n| Evaluation | Score |\n| HarborBench | 61.5 |",
        [],
    ),
    "a teacher is not the model that was measured": (
        "| Teacher | Student | MMLU |\n| Llama 3.1 70B | Llama 3.2 1B | 42.2 |",
        ["Llama 3.2 1B | MMLU | 42.2"],
    ),
    "nor is a grader": ("| Grader | MMLU |\n| GPT-4o | 42.2 |\n| Gemma 3 27B | 42.1 |", []),
}


@pytest.mark.parametrize(("text", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_layout(text, expected):
    assert results(text) == expected
