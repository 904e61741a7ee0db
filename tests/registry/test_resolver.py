import csv
import json
import re
import shlex
import subprocess
import sys
from datetime import date

import pytest

from orbench_etl.domain.claims import Subject
from orbench_etl.domain.models import Model
from orbench_etl.registry.registry import Registry
from tests.support.command import COMMAND
from tests.support.shared import SHARED, needs_shared

BOARD_DATE = date(2024, 7, 4)


@pytest.fixture(scope="module")
def novas():
    return Registry.of([Model("nova-4-7", "Nova 4.7", "a", "A"), Model("nova-3-2", "Nova 3.2", "a", "A")])


@pytest.mark.parametrize(("name", "closest"), [("nova-4.7-flash", "nova-4-7"), ("Nova-3", "nova-3-2")])
def test_a_near_miss_is_unresolved_with_suggestions(novas, name, closest):
    match = novas.match(name)
    assert (match.model_id, match.suggestions[0]) == (None, closest)


@pytest.mark.parametrize(
    "name", ["Nova 4.7 \ufffd", "Nova 4.7\ufffd", "Nova 4.7 (cid:12)", "Nova\ue001 4.7", "", "  ", "/"]
)
def test_damaged_or_empty_text_never_matches(novas, name):
    assert novas.match(name).model_id is None


@pytest.mark.parametrize(
    ("name", "model_id"),
    [
        ("us.meta.llama3-1-70b-instruct-v1:0", "llama-3-1-70b"),
        ("anthropic.claude-v2:1", "claude-2-1"),
        ("vertex_ai/claude-3-5-sonnet-v2@20241022", "claude-3-5-sonnet-october-2024"),
        ("accounts/fireworks/models/qwen3-0p6b", "qwen3-0-6b"),
        ("meta-llama/Llama-3.3-70B-Instruct-Turbo", "llama-3-3-70b"),
        ("llama3.1:70b-instruct-q4_K_M", "llama-3-1-70b"),
        ("together/deepseek-ai/DeepSeek-V3", "deepseek-v3"),
        ("Mistral Large (24/02)", "mistral-large"),
        ("GPT-4 Preview (11/06)", "gpt-4-turbo-nov-2023"),
        ("Gemini 2.5 Flash Lite (Sep '25)", "gemini-2-5-flash-lite-sep-2025"),
        ("Gemini 3.5 ﬂash", "gemini-3-5-flash"),
        ("Sonnet 4", "claude-sonnet-4"),
        ("Cluade Sonet 4.5", "claude-sonnet-4-5"),
        ("Cla ude 3.7 Son net", "claude-3-7-sonnet"),
        ("GPT-5²", "gpt-5"),
        ("4o-mini", "gpt-4o-mini"),
        ("gpt-o4-mini", "o4-mini"),
        ("Phi-3 (14B)", "phi-3-medium-14b"),
        ("Gemma 4 31B", "gemma-4-31b-it"),
        ("Kimi K2 Thinking (high)", "kimi-k2-thinking"),
        ("Muse Spark 1.0", "muse-spark"),
    ],
)
def test_ways_of_writing_a_model(shipped, name, model_id):
    match = shipped.match(name)
    assert match.model_id == model_id
    assert shipped.get(model_id).name in match.reason


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Grok 4.2", "version differs"),
        ("deepseek-r1:8b", "size differs"),
        ("gpt-4o-mini-tts", "'tts' is left over"),
        ("Phi-4-mini (reasoning)", "left over"),
        ("GPT-2 Medium (1.5B)", "left over"),
        ("GPT-5.1 Codex (max)", "ambiguous"),
        ("Yi-34B-200K", "left over"),
        ("Chat-Llama-2-7B", "left over"),
        ("LLaVA 13B", "closest"),
        ("allenai/llama-2-7b", "another lab"),
        ("Qwen3-4B-2507", "date stamp"),
        ("Command R+", "only one snapshot"),
        ("muse-spark-latest", "later version"),
        ("Qwen3-Next-80B-A3B", "lacks"),
    ],
)
def test_doubt_abstains_and_says_why(shipped, name, why):
    match = shipped.match(name)
    assert match.model_id is None
    assert why in match.reason
    assert match.suggestions


@pytest.mark.parametrize(
    ("name", "as_of", "model_id"),
    [
        ("Mistral-large-latest", date(2024, 6, 25), "mistral-large"),
        ("Mistral-large-latest", date(2026, 11, 12), None),
        ("Mistral-large-latest", None, None),
        ("Claude 3.5 Sonnet", date(2024, 10, 21), "claude-3-5-sonnet"),
        ("Claude 3.5 Sonnet", date(2024, 10, 22), None),
        ("gemini-2.5-pro", date(2025, 4, 1), "gemini-2-5-pro-mar-2025"),
        ("Muse Spark", date(2026, 11, 12), "muse-spark"),
        ("Muse Spark 1.1", date(2026, 7, 6), "muse-spark-1-1"),
        ("Muse Spark 1.1", date(2025, 7, 6), None),
        ("o1", date(2024, 12, 1), None),
    ],
)
def test_a_name_means_what_it_meant_when_printed(shipped, name, as_of, model_id):
    assert shipped.match(name, as_of).model_id == model_id


@pytest.mark.parametrize(
    ("name", "moving"),
    [("GPT-4o", True), ("Mistral-medium-latest", True), ("Claude-3.5-sonnet", True), ("GPT-4-0125-preview", False)],
)
def test_a_name_that_could_mean_a_later_snapshot_is_moving(shipped, name, moving):
    match = shipped.match(name, BOARD_DATE)
    assert (bool(match.model_id), match.moving) == (True, moving)


@pytest.mark.parametrize(
    ("name", "model_id", "subject"),
    [
        ("Llama-3.1 8B Base", "llama-3-1-8b", Subject.DERIVATIVE),
        ("meta-llama/Llama-3.1-8B", "llama-3-1-8b", Subject.DERIVATIVE),
        ("Llama-2-7b-hf", "llama-2-7b", Subject.DERIVATIVE),
        ("gemma-3-27b-pt", "gemma-3-27b", Subject.DERIVATIVE),
        ("RedPajama-INCITE-7B-Base", "redpajama-incite-7b-base", Subject.DERIVATIVE),
        ("Llama-3-8B-SimPO", None, Subject.DERIVATIVE),
        ("Llama-3-8B + Llama Guard", None, Subject.SYSTEM),
        ("GPT-5 with safeguards", None, Subject.SYSTEM),
        ("Muse system", None, Subject.SYSTEM),
        ("Llama-2-7b", "llama-2-7b", Subject.MODEL),
        ("Llama-2-7b (with system prompt)", "llama-2-7b", Subject.MODEL),
        ("meta-llama/Llama-3.1-8B-Instruct", "llama-3-1-8b", Subject.MODEL),
        ("Qwen/Qwen3-8B", "qwen3-8b", Subject.MODEL),
        ("DeepSeek-R1-Distill-Llama-8B", "deepseek-r1-distill-llama-8b", Subject.MODEL),
        ("Meta AI Instant", None, Subject.MODEL),
    ],
)
def test_the_subject_that_a_name_states(shipped, name, model_id, subject):
    match = shipped.match(name)
    assert (match.model_id, match.subject) == (model_id, subject)


@pytest.mark.parametrize(
    ("name", "setting"),
    [("Muse Spark 1.3 (API)", "api"), ("GPT-5 (high, 5-shot)", "high, 5-shot"), ("Qwen2-7B-Instruct", None)],
)
def test_the_setting_that_a_name_states(shipped, name, setting):
    assert shipped.match(name).setting == setting


def test_a_new_model_is_proposed_from_its_document(shipped):
    proposed = shipped.propose("Muse Comet 2 (high)", "meta", date(2026, 12, 1), ["Muse Comet 2"])
    assert proposed == Model("muse-comet-2", "Muse Comet 2", "meta", "Meta", date(2026, 12, 1))


def test_a_rival_is_proposed_under_its_own_lab_without_the_cards_date(shipped):
    proposed = shipped.propose("Claude Opus 9", "meta", date(2026, 12, 1))
    assert (proposed.lab_id, proposed.release_date) == ("anthropic", None)


@pytest.mark.parametrize(("label", "lab"), [("Zephyrine Q", ""), ("Muse Comet 2.5", "meta"), ("Muse Comet", "meta")])
def test_a_model_that_the_document_is_not_about_gets_neither_its_date_nor_by_default_its_lab(shipped, label, lab):
    proposed = shipped.propose(label, "meta", date(2026, 12, 1), ["Muse Comet 2"])
    assert (proposed.lab_id, proposed.release_date) == (lab, None)


def test_search_lists_first_the_names_that_begin_with_what_was_typed(shipped):
    assert {model.name[:7] for model in shipped.search("gemma 2", 3)} == {"Gemma 2"}


def test_search_finds_a_model_from_part_of_its_name(shipped):
    assert [model.id for model in shipped.search("spark 1.", 3)] == [f"muse-spark-1-{n}" for n in (3, 2, 1)]


@needs_shared
def test_every_name_on_the_real_board_is_a_model_of_the_reference_ranking(shipped):
    with (SHARED / "reference" / "ranking.csv").open() as file:
        official = {row["model_id"] for row in csv.DictReader(file) if row["rank_official"]}
    pages = list((SHARED / "leaderboard").glob("*/data/*.html"))
    assert len(pages) == 3
    for page in pages:
        names = re.findall(r">((?:Claude|Gem|GPT|Llama|Mistral|Qwen)[^<]*)", page.read_text())
        names += ["Claude-3.5-sonnet", "Gemma-2-9b", "Gemma-2-27b"]
        matches = [shipped.match(name, BOARD_DATE) for name in names]
        assert {(match.model_id, match.subject) for match in matches} == {(each, Subject.MODEL) for each in official}
        assert [match.doubt for match in matches if match.doubt] == []


@needs_shared
@pytest.mark.parametrize(("folder", "matched"), [("registry", 0.99), ("cases", 0.94)])
def test_real_names_score_as_required(folder, matched):
    call = [sys.executable, SHARED / "tools" / "score_names.py", "--command", shlex.join(COMMAND)]
    call += ["--cases", SHARED / folder / "names.jsonl"]
    score = json.loads(subprocess.run(call, capture_output=True, check=True).stdout)
    assert score["wrong"] == 0
    assert score["matched"] >= matched
    assert score["matched_or_top_3"] >= 0.98


@pytest.mark.parametrize(
    ("name", "model_id"),
    [
        ("Qwen3-235B-A22B Non-thinking", "qwen3-235b-a22b"),
        ("Qwen3-235B-A22B (w/o thinking)", "qwen3-235b-a22b"),
        ("qwen3-30b-a3b-no-thinking", "qwen3-30b-a3b"),
        ("Qwen3-30B-A3B-nothink", "qwen3-30b-a3b"),
        ("Qwen3-235B-A22B (thinking off)", "qwen3-235b-a22b"),
        ("Qwen3-235B-A22B, enable_thinking=False", "qwen3-235b-a22b"),
        ("Qwen3 235B A22B 2507 (Non-reasoning)", "qwen3-235b-a22b-instruct-jul-2025"),
        ("Qwen3 30B A3B 2507 (Reasoning)", "qwen3-30b-a3b-thinking-jul-2025"),
        ("Qwen3 Next 80B A3B (Reasoning)", "qwen3-next-80b-a3b-thinking"),
        ("Qwen3 235B A22B (Reasoning)", "qwen3-235b-a22b"),
        ("Qwen3-235B-A22B (w/o. thinking)", "qwen3-235b-a22b"),
        ("Qwen3-235B-A22B (非思考)", "qwen3-235b-a22b"),
        ("Phi-4 without reasoning", "phi-4"),
        ("Claude Opus 4.5 (no extended thinking)", "claude-opus-4-5"),
        ("grok-4-fast-non-reasoning", "grok-4-fast"),
        ("Kimi K2 Non-thinking", None),
        ("Kimi K2 Thinking (thinking disabled)", None),
    ],
)
def test_a_name_that_denies_thinking_never_means_the_thinking_model(shipped, name, model_id):
    assert shipped.match(name, date(2026, 1, 15)).model_id == model_id


@pytest.mark.parametrize(
    ("name", "model_id", "is_certain"),
    [
        ("GLM-4.6 (357B total, 32B active)", "glm-4-6", True),
        ("GLM-4.7 355B/32B", "glm-4-7", True),
        ("gpt-oss-20b (21B-A3.6B)", "gpt-oss-20b", True),
        ("Mixtral 8x7B (47B-A13B)", "mixtral-8x7b", False),
        ("GLM-4.5 355B MoE", "glm-4-5", True),
        ("Kimi-K2.6-1T-A32B", "kimi-k2-6", True),
        ("Qwen-3.5 397B-17B", "qwen3-5-397b-a17b", True),
        ("Qwen3.5122B-A10B", "qwen3-5-122b-a10b", True),
        ("Devstral 2 (123B dense)", "devstral-2", True),
        ("Qwen3-32B (32.8B)", "qwen3-32b", True),
        ("Qwen3-30B-A3B (30.5B-A3.3B)", "qwen3-30b-a3b", True),
        ("DeepSeek-V4-Pro-0813 (1.6T-A49B)", "deepseek-v4-pro-0813", False),
        ("MiniMax-M3 (428B)", "minimax-m3", False),
        ("MiniMax-M3 8B", None, True),
        ("GLM-4.6 (9B)", None, True),
        ("GLM-4.6 (106B-A12B)", None, True),
        ("Qwen3-32B-A3B", None, True),
        ("Qwen3-31B", None, True),
        ("Llama 3.3 72B", None, True),
        ("gpt-oss-120b (21B-A3.6B)", None, True),
    ],
)
def test_total_and_active_sizes(shipped, name, model_id, is_certain):
    match = shipped.match(name)
    assert (match.model_id, match.doubt is None) == (model_id, is_certain)


@pytest.mark.parametrize(
    ("name", "model_id", "setting"),
    [
        ("z-ai/glm-4.6:floor", "glm-4-6", None),
        ("openai/gpt-oss-20b:fireworks-ai", "gpt-oss-20b", None),
        ("google/gemini-2.5-pro:online", "gemini-2-5-pro-jun-2025", "online"),
        ("gemini-2.5-pro_16K", "gemini-2-5-pro-jun-2025", "16k"),
        ("gpt-5.2-2025-12-11_unknown", "gpt-5-2", None),
        ("claude-opus-4-6_unknown", "claude-opus-4-6", None),
        ("arn:aws:bedrock:eu-west-1:1234:inference-profile/eu.meta.llama3-3-70b-instruct-v1:0", "llama-3-3-70b", None),
        ("unsloth/Qwen3-14B-UD-IQ2_XXS.gguf", "qwen3-14b", "gguf, ud-iq2_xxs"),
        ("Llama-3.3-70B-Instruct-FP8-block", "llama-3-3-70b", "fp8-block"),
        ("Qwen3-8B-exl2-4.25bpw", "qwen3-8b", "exl2, 4.25bpw"),
        ("Qwen3-8B-MLX-6bit", "qwen3-8b", "mlx, 6bit"),
        ("Llama-3.3-70B-Instruct-quantized.w4a16", "llama-3-3-70b", "quantized, w4a16"),
        ("gemma-3-12b-it-qat-int4", "gemma-3-12b", "qat, int4"),
    ],
)
def test_routes_arns_and_quantisations_name_the_same_model(shipped, name, model_id, setting):
    match = shipped.match(name)
    assert (match.model_id, match.setting) == (model_id, setting)


@pytest.mark.parametrize(
    ("name", "as_of", "model_id"),
    [
        ("devstral-medium-latest", date(2025, 8, 1), "devstral-medium"),
        ("devstral-medium-latest", date(2026, 2, 20), None),
        ("devstral-small-latest", date(2025, 6, 1), "devstral-small-may-2025"),
        ("devstral-small-latest", date(2025, 8, 1), None),
        ("ministral-8b-latest", date(2025, 1, 1), "ministral-8b"),
        ("ministral-8b-latest", date(2026, 2, 20), None),
        ("claude-3-7-sonnet-latest", date(2026, 6, 1), "claude-3-7-sonnet"),
    ],
)
def test_latest_is_not_matched_once_its_target_may_have_moved(shipped, name, as_of, model_id):
    assert shipped.match(name, as_of).model_id == model_id


@pytest.mark.parametrize(
    ("name", "doubt"),
    [
        ("Cluade Sonnet 4.5", "'cluade' was taken for a typo"),
        ("someone/Qwen3-8B", "unknown folder"),
        ("pixtral-large-latest", "Without a date"),
        ("Qwen3 Next 80B A3B (Reasoning)", "does not say 'thinking'"),
    ],
)
def test_a_match_that_assumes_something_says_what(shipped, name, doubt):
    match = shipped.match(name)
    assert match.model_id
    assert doubt in match.doubt


def test_a_reviewers_choice_keeps_what_the_name_says(shipped):
    chosen, none = (shipped.match_as("GPT-4o Base (5-shot)", each) for each in ("gpt-4o-may-2024", None))
    assert (chosen.model_id, chosen.setting, chosen.subject) == ("gpt-4o-may-2024", "5-shot", Subject.DERIVATIVE)
    assert (none.model_id, none.subject) == (None, Subject.DERIVATIVE)
