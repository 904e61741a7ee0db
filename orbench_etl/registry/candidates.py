"""Which models a parsed name could mean: versions, sizes and words agree, and every other word is explained."""

from dataclasses import dataclass

from orbench_etl.catalog.models_vocabulary import SettingRule
from orbench_etl.registry.name_index import IndexedModel, NameForm, NameIndex
from orbench_etl.registry.names import Name
from orbench_etl.registry.sizes import sizes_agree

_FIRST_VERSION = ("1",)


@dataclass(frozen=True, slots=True)
class ModelCandidate:
    form: NameForm
    settings: tuple[str, ...]
    """The words of the printed name that say how the model was run."""
    implied: frozenset[str] = frozenset()
    """The words of the model's name that the printed name only implies."""

    @property
    def entry(self) -> IndexedModel:
        return self.form.entry


def candidates(name: Name, index: NameIndex) -> list[ModelCandidate]:
    """One for each model, whatever its date; through its own name where that agrees."""
    found: dict[IndexedModel, ModelCandidate] = {}
    words = frozenset(name.words)
    named = words | index.all_lab_words.intersection(name.path)
    implied = _implied_words(name) - named
    every = named | implied
    for form in _forms_of_version(name, index):
        if form.always_required <= every and form.entry not in found and _agrees(name, every, form, index):
            settings = tuple(word for word in name.words if word not in form.words and index.kind(word) == "mode")
            found[form.entry] = ModelCandidate(form, settings, implied & form.required)
    return list(found.values())


def _implied_words(name: Name) -> frozenset[str]:
    """Where a lab ships an Instruct and a Thinking model, boards call them "(Non-reasoning)" and "(Reasoning)"."""
    if name.denies_thinking:
        return frozenset({"instruct"})
    return frozenset({"thinking"} if "reasoning" in name.words else ())


def leftover_words(name: Name, form: NameForm, index: NameIndex) -> list[str]:
    """Before the family, a word names a host or else a fine-tune ("Chat-Nova"). Settings come after it."""
    entry, vocabulary = form.entry, index.vocabulary
    naming = {word for word in form.words if word in entry.own.words or not index.kind(word)}
    start = next((place for place, word in enumerate(name.words) if word in naming), 0)

    def is_explained(place: int, word: str) -> bool:
        if word in naming or word in entry.lab_words or word in vocabulary.base_words:
            return True
        if word in vocabulary.hosts and (place < start or word in name.marked):
            return True
        is_setting = word in form.words or any(_applies(rule, name, place, entry, index) for rule in index.rules(word))
        return place >= start and is_setting

    return [word for place, word in enumerate(name.words) if not is_explained(place, word)]


def _forms_of_version(name: Name, index: NameIndex) -> list[NameForm]:
    """A first version often goes unnumbered, in the registry or in print."""
    forms = index.by_versions.get(name.versions, [])
    if name.versions == _FIRST_VERSION:
        return forms + [form for form in index.by_versions.get((), []) if not form.entry.versions]
    if not name.versions:
        return forms + [form for form in index.by_versions.get(_FIRST_VERSION, []) if _needs_no_number(form, index)]
    return forms


def _needs_no_number(form: NameForm, index: NameIndex) -> bool:
    """A size, or a tier that no other version has, tells it from its successors. The family's name alone does not."""
    return form.is_own and (bool(form.name.sizes) or (len(form.words) > 1 and index.own_words[form.words] == 1))


def _agrees(name: Name, named: frozenset[str], form: NameForm, index: NameIndex) -> bool:
    entry = form.entry
    if not all(_may_lack(word, name, entry, index) for word in form.required - named):
        return False
    if not sizes_agree(name, form) or not (form.words or form.name.versions):
        return False
    if name.denies_thinking and not index.vocabulary.thinking_words.isdisjoint(entry.own.words):
        return False
    if entry.own.denies_thinking and not name.denies_thinking:
        return False
    return not _is_under_another_lab(name, entry, index) and not leftover_words(name, form, index)


def _may_lack(word: str, name: Name, entry: IndexedModel, index: NameIndex) -> bool:
    if word in index.vocabulary.size_tiers:
        return bool(name.sizes)
    return bool(name.stamps) and all(map(entry.dating.states, name.stamps))


def _is_under_another_lab(name: Name, entry: IndexedModel, index: NameIndex) -> bool:
    """One lab's copy of another's weights is likely its own fine-tune. An unknown folder is taken for a host."""
    folder = frozenset(name.path) - {"ai"}
    is_lab = bool(folder) and folder <= index.all_lab_words
    return is_lab and folder.isdisjoint(entry.lab_words | entry.words | index.vocabulary.hosts)


def _applies(rule: SettingRule, name: Name, place: int, entry: IndexedModel, index: NameIndex) -> bool:
    released = entry.model.release_date
    if _is_among(entry, rule.never_for) or (rule.since and released and released < rule.since):
        return False
    if rule.hosted_only:
        is_served = name.path or any(index.kind(word) == "chat" for word in name.words)
        return bool(name.sizes and is_served)
    if rule.bare_for is None or _is_among(entry, rule.bare_for):
        return True
    beside = not rule.beside.isdisjoint(name.words[max(place - 1, 0) : place + 2])
    return beside or (name.words[place] in name.marked and rule.in_brackets)


def _is_among(entry: IndexedModel, families: tuple[str, ...]) -> bool:
    return any(entry.family.issuperset(family.split()) for family in families)
