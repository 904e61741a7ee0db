"""Each model's name and aliases, parsed once into the parts that a printed name must agree with."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from orbench_etl.catalog.models_vocabulary import SettingRule, Vocabulary
from orbench_etl.domain.models import Model
from orbench_etl.registry.date_stamps import Dating
from orbench_etl.registry.lexicon import Lexicon
from orbench_etl.registry.names import Name, Parser, split_path
from orbench_etl.registry.text import name_key, plain

_LETTERS = re.compile(r"[^\W\d_]+")
_THOUSANDS = re.compile(r"\d+k")


@dataclass(frozen=True, eq=False)
class IndexedModel:
    """What holds for a model under all its names."""

    model: Model
    own: Name
    family: frozenset[str]
    """The words of its own name, and the letters of versions such as o3."""
    words: frozenset[str]
    sizes: frozenset[str]
    versions: frozenset[str]
    dating: Dating
    lab_words: frozenset[str]
    has_one_size: bool


@dataclass(frozen=True, eq=False)
class NameForm:
    entry: IndexedModel
    name: Name
    words: frozenset[str]
    required: frozenset[str]
    always_required: frozenset[str]
    """Without the words that a date stamp or a size can stand in for."""
    required_sizes: frozenset[str]

    @property
    def is_own(self) -> bool:
        return self.name is self.entry.own


class NameIndex:
    def __init__(self, models: Sequence[Model], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._rules: dict[str, list[SettingRule]] = defaultdict(list)
        for rule in vocabulary.settings:
            for word in rule.words:
                self._rules[word].append(rule)
        self.parser = Parser(vocabulary, _lexicon(models, vocabulary))
        self._sizes = {name_key(name): sizes.split() for name, sizes in vocabulary.sizes.items()}
        self._lab_words = self._words_of_labs(models)
        self.all_lab_words = frozenset().union(*self._lab_words.values())

        parsed = [(model, [self.parse(text) for text in (model.name, *model.aliases)]) for model in models]
        self.entries = {model.id: self._entry(model, names) for model, names in parsed}
        self._variants: dict[object, list[IndexedModel]] = defaultdict(list)
        for entry in self.entries.values():
            self._variants[self._core(entry.own)].append(entry)
        self.forms = [self._form(self.entries[model.id], name) for model, names in parsed for name in names]
        self.own_words = Counter(frozenset(entry.own.words) for entry in self.entries.values())
        self.by_versions: dict[tuple[str, ...], list[NameForm]] = defaultdict(list)
        for form in self.forms:
            self.by_versions[form.name.versions].append(form)

    def parse(self, text: str) -> Name:
        return next(self.parser.readings(text))

    def variants(self, entry: IndexedModel) -> Sequence[IndexedModel]:
        """The models, itself included, whose names differ from it only by a date or by a word such as Preview."""
        return self._variants[self._core(entry.own)]

    def rules(self, word: str) -> Sequence[SettingRule]:
        return self._rules.get("<n>k" if _THOUSANDS.fullmatch(word) else word, ())

    def kind(self, word: str) -> str | None:
        """What kind of setting the word can be, if any."""
        return next((rule.kind for rule in self.rules(word) if not rule.hosted_only), None)

    def _words_of_labs(self, models: Sequence[Model]) -> dict[str, frozenset[str]]:
        names: dict[str, set[str]] = defaultdict(set)
        for model in models:
            names[model.lab_id].update(_lab_names(model, self.vocabulary))
        return {lab: frozenset(w for name in each for w in self.parse(name).words) for lab, each in names.items()}

    def _entry(self, model: Model, names: list[Name]) -> IndexedModel:
        own, sizes = names[0], self._sizes.get(name_key(model.name), [])
        words = frozenset(word for name in names for word in name.words)
        has_total = any(not size.startswith("a") for size in sizes)
        return IndexedModel(
            model=model,
            own=own,
            family=frozenset((*own.words, *(version[0] for version in own.versions if version[0].isalpha()))),
            words=words,
            sizes=frozenset(sizes).union(*(name.sizes for name in names)),
            versions=frozenset(version for name in names for version in name.versions),
            dating=Dating.of(model.release_date, [stamp for name in names for stamp in name.stamps]),
            lab_words=self._lab_words[model.lab_id],
            has_one_size=has_total or not own.sizes or not self.vocabulary.size_tiers.isdisjoint(own.words),
        )

    def _core(self, name: Name) -> object:
        return frozenset(word for word in name.words if not self.kind(word)), name.versions, name.sizes

    def _form(self, entry: IndexedModel, name: Name) -> NameForm:
        parts = {*name.words, *name.versions, *name.sizes}
        required = {
            word
            for word in name.words
            if parts.isdisjoint(self.vocabulary.implied.get(word, ())) and not self._is_optional(word, entry, name)
        }
        undated_only = {w for w in required if self.kind(w) == "stage" and w not in entry.own.words}
        # The count of active parameters (A3B) adds nothing to the total.
        sizes = frozenset(size for size in name.sizes if not size.startswith("a") and not entry.has_one_size)
        always = required - undated_only - self.vocabulary.dropped_when_dated
        if name.sizes and name.versions:
            always -= self.vocabulary.size_tiers
        return NameForm(entry, name, frozenset(name.words), frozenset(required), frozenset(always), sizes)

    def _is_optional(self, word: str, entry: IndexedModel, name: Name) -> bool:
        kind = self.kind(word)
        if word in entry.own.words:
            return kind == "chat" and len(self.variants(entry)) == 1
        if word in self.vocabulary.base_words or (word in entry.lab_words and len(name.words) > 1):
            return bool(set(name.words) & set(entry.own.words) - {word})
        if kind == "stage":
            return set(entry.own.words) <= set(name.words)
        is_setting = kind is not None and word not in self.vocabulary.size_tiers
        return is_setting and not set(name.words).isdisjoint(entry.own.words)


def _lab_names(model: Model, vocabulary: Vocabulary) -> Iterable[str]:
    folders = (split_path(plain(alias))[0] for alias in model.aliases if "/" in alias)
    return model.lab_id, model.lab, *vocabulary.lab_words.get(model.lab_id, ()), *folders


def _lexicon(models: Sequence[Model], vocabulary: Vocabulary) -> Lexicon:
    names = " ".join(split_path(plain(text))[1] for model in models for text in (model.name, *model.aliases))
    labs = " ".join({plain(name) for model in models for name in _lab_names(model, vocabulary)})
    others = {word for rule in vocabulary.settings for word in rule.words} | vocabulary.hosts | vocabulary.base_words
    others |= vocabulary.derivative_words | vocabulary.system_words | vocabulary.guard_words
    return Lexicon({*_LETTERS.findall(names), "plus"}, others | set(_LETTERS.findall(labs)), vocabulary.synonyms)
