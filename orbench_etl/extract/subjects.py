"""Whether a label stands for a model, a system around one, or something derived from one."""

import re

from orbench_etl.domain.claims import Subject
from orbench_etl.extract import model_names, vocabulary
from orbench_etl.extract.candidates import Candidate
from orbench_etl.extract.context import DocumentContext
from orbench_etl.extract.prose import sentences

_UNGUARDED = re.compile(r"\b(?:without|w/o|no)\b[\w\s-]*", re.I)
_OF_BASE_MODELS = re.compile(
    r"\b(?:base|pre-?trained) (?:[\w-]+ )?(?:models?|checkpoints?)|\bafter pre-?training", re.I
)
_OF_TUNED_MODELS = re.compile(r"instruct|post-?train|chat|fine-?tuned|aligned", re.I)
_RUN_ON_THE_SYSTEM = re.compile(r"(?:deployed|production|full) system|with (?:\w+ )?(?:guardrails|safeguards)", re.I)
_SYSTEM_AFTER = (
    r"(?:,| is| \() ?(?:an?|the|our) (?:(?:deployed|production|full|complete|consumer|guarded) )+"
    r"(?:\w+ )?(?:system|product)\b| system(?! (?:card|prompt))\b"
)


def subject_of(candidate: Candidate, source: DocumentContext) -> Subject:
    said = _UNGUARDED.sub("", " ; ".join((candidate.model, *candidate.settings, *candidate.model_words)))
    is_noted = any(_RUN_ON_THE_SYSTEM.search(_UNGUARDED.sub("", note)) for note in candidate.place.footnotes)
    if vocabulary.SYSTEM.search(said) or is_noted or _is_called_a_system(candidate.model, source):
        return Subject.SYSTEM
    if candidate.derived or vocabulary.DERIVED.search(said) or _is_among_base_models(candidate):
        return Subject.DERIVATIVE
    return Subject.MODEL


def _is_among_base_models(candidate: Candidate) -> bool:
    title = sentences.first_of_caption(candidate.place.caption or "") or candidate.place.section or ""
    return bool(_OF_BASE_MODELS.search(title)) and not _OF_TUNED_MODELS.search(f"{title} {candidate.model}")


def _is_called_a_system(label: str, source: DocumentContext) -> bool:
    """ "Acme AI, the deployed system" makes "Acme AI Instant" one too. A model's name with a version never is."""
    words = label.split()
    if model_names.is_surely_model(label) or label == source.subject:
        return False
    names = (" ".join(words[:count]) for count in range(len(words), min(len(words), 2) - 1, -1))
    return any(
        re.search(rf"\b{re.escape(name)}(?:{_SYSTEM_AFTER})", page)
        for name in names
        for page in source.pages_with(name)
    )
