"""Whether a name is the released chat model, a base model or fine-tune, or a guarded system."""

import re
from collections.abc import Iterable

from orbench_etl.domain.claims import Subject
from orbench_etl.registry.name_index import IndexedModel, NameIndex
from orbench_etl.registry.names import Name
from orbench_etl.registry.text import name_key, plain

_JOINERS = frozenset({"plus", "with"})
_NEGATIONS = frozenset({"no", "without"})
_ADDITION = re.compile(r"\s\+\s*\w")


def subject_of(
    text: str, name: Name, entry: IndexedModel | None, released_as: Iterable[str], index: NameIndex
) -> Subject:
    """`released_as` holds the words under which the lab itself released the model; they say nothing against it."""
    vocabulary, words = index.vocabulary, set(name.words).difference(released_as)
    if _NEGATIONS.isdisjoint(name.words):
        is_joined = not _JOINERS.isdisjoint(name.words)
        if words & vocabulary.system_words or (is_joined and words & vocabulary.guard_words):
            return Subject.SYSTEM
    if words & vocabulary.derivative_words or not vocabulary.base_words.isdisjoint(name.words):
        return Subject.DERIVATIVE
    if entry is None:
        return Subject.DERIVATIVE if _ADDITION.search(text) else Subject.MODEL
    return Subject.DERIVATIVE if _is_base_repository(text, name, entry, index) else Subject.MODEL


def _is_base_repository(text: str, name: Name, entry: IndexedModel, index: NameIndex) -> bool:
    """Where a lab publishes lab/x and lab/x-instruct, lab/x holds the base weights."""
    if not (name.path or "hf" in name.words) or _has_chat_word(name, index):
        return False
    repositories = {alias: _has_chat_word(index.parse(alias), index) for alias in entry.model.aliases if "/" in alias}
    spelt = (
        plain(alias) if name.path else alias.rpartition("/")[2] for alias, chat in repositories.items() if not chat
    )
    return any(repositories.values()) and any(name_key(alias) in name_key(text) for alias in spelt)


def _has_chat_word(name: Name, index: NameIndex) -> bool:
    return any(index.kind(word) == "chat" for word in name.words)
