"""Whether a label stands for a model, a system around one, or something derived from one."""

import re
from collections.abc import Sequence
from functools import lru_cache

from orbench_etl.domain.claims import Subject
from orbench_etl.extract import vocabulary
from orbench_etl.extract.context import DocumentContext

_UNGUARDED = re.compile(r"\b(?:without|w/o|no)\b[\w\s-]*", re.I)
_OF_BASE_MODELS = re.compile(
    r"\b(?:base|pre-?trained) (?:[\w-]+ )?(?:models?|checkpoints?)|\bafter pre-?training"
    r"|\bpre-?training (?:evaluation|results?|benchmarks?|performance)",
    re.I,
)
_SECTION_OF_BASE_MODELS = re.compile(
    r"\b(?:(?:base|pre-?trained) (?:language )?models?|pre-?training) (?:evaluations?|results|benchmarks|performance)$"
    r"|^[\d. ]*(?:base|pre-?trained) (?:language )?models?$",
    re.I,
)
_OF_TUNED_MODELS = re.compile(r"instruct|post-?train|chat|fine-?tuned|aligned", re.I)
_RUN_ON_THE_SYSTEM = re.compile(r"(?:deployed|production|full) system|with (?:\w+ )?(?:guardrails|safeguards)", re.I)


def subject_of(
    model: str, said: Sequence[str], titles: tuple[str, ...], source: DocumentContext, *, derived: bool = False
) -> Subject:
    """`said` are the settings and the labels around the model's, and `titles` are the exhibit's and its sections'."""
    worded = {_worded_subject(words) for words in (model, *said)}
    if Subject.SYSTEM in worded or source.calls_a_system(model):
        return Subject.SYSTEM
    return (
        Subject.DERIVATIVE
        if derived or Subject.DERIVATIVE in worded or _is_among_base_models(model, titles)
        else Subject.MODEL
    )


@lru_cache(maxsize=4096)
def _worded_subject(label: str) -> Subject:
    words = _UNGUARDED.sub("", label)
    if vocabulary.SYSTEM.search(words):
        return Subject.SYSTEM
    return Subject.DERIVATIVE if vocabulary.DERIVED.search(words) else Subject.MODEL


@lru_cache(maxsize=1024)
def _is_among_base_models(model: str, titles: tuple[str, ...]) -> bool:
    own, *sections = titles
    is_said = _OF_BASE_MODELS.search(own) or any(map(_SECTION_OF_BASE_MODELS.search, sections))
    return bool(is_said) and not _OF_TUNED_MODELS.search(" ".join((*titles, model)))


def is_run_on_a_system(footnote: str) -> bool:
    return bool(_RUN_ON_THE_SYSTEM.search(_UNGUARDED.sub("", footnote)))
