"""Printed name to model. It matches only what it can explain, and otherwise abstains with suggestions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from orbench_etl.catalog.models_vocabulary import load_vocabulary
from orbench_etl.domain.models import Match, Model
from orbench_etl.registry.candidates import ModelCandidate, candidates, leftover_words
from orbench_etl.registry.dated_versions import choose, is_launching, is_out
from orbench_etl.registry.name_index import IndexedModel, NameForm, NameIndex
from orbench_etl.registry.names import Name
from orbench_etl.registry.sizes import sizes_agree, unconfirmed_sizes
from orbench_etl.registry.subjects import subject_of
from orbench_etl.registry.suggestions import Suggester
from orbench_etl.registry.text import is_damaged, name_key

LONGEST_NAME = 200
# What a board or a router appends to an API id: `_high`, `_16K`, `:free`.
_RUN_SUFFIX = re.compile(r"(?:_(?:[a-z]+|\d+K)|(?::[a-z-]+)+)$")


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    name: Name
    found: list[ModelCandidate]


class Resolver:
    def __init__(self, models: Sequence[Model], curated_aliases: frozenset[str] = frozenset()) -> None:
        self.index = NameIndex(models, load_vocabulary())
        self._suggester = Suggester(self.index)
        self._curated = curated_aliases
        self._aliases: dict[str, set[IndexedModel]] = {}
        self._names: dict[str, set[IndexedModel]] = {}
        for entry in self.index.entries.values():
            for alias in entry.model.aliases:
                self._aliases.setdefault(name_key(alias), set()).add(entry)
            for text in (entry.model.name, entry.model.id, *entry.model.former_ids):
                self._names.setdefault(name_key(text), set()).add(entry)

    def ask(self, text: str) -> Question:
        readings = self.index.parser.readings(text[:LONGEST_NAME])
        likeliest = next(readings)
        if found := candidates(likeliest, self.index):
            return Question(text, likeliest, found)
        others = [Question(text, name, found) for name in readings if (found := candidates(name, self.index))]
        return others[0] if len(others) == 1 else Question(text, likeliest, [])

    def match(self, text: str, as_of: date | None) -> Match:
        question = self.ask(text)
        if is_damaged(text) or len(text) > LONGEST_NAME:
            return self._abstain(question, as_of, "The text is damaged, or too long to be a name. Check the document.")
        if entry := self._aliased(question, as_of):
            moving = len(question.found) > 1 and not question.name.stamps and not question.name.path
            match = self.answer(question, entry, f"It is an alias of {entry.model.name}.", moving)
            return replace(match, doubt=self._doubt(question, entry, as_of))
        if question.found:
            choice = choose(question.name, question.found, as_of, self.index)
            if choice.chosen:
                reason = _why(question.name, choice.chosen, choice.reason)
                match = self.answer(question, choice.chosen.entry, reason, choice.moving)
                return replace(match, doubt=self._doubt(question, choice.chosen.entry, as_of))
            if choice.moving or not (entry := self._named(text, as_of)):
                return self._abstain(question, as_of, choice.reason, choice.moving)
        if entry := self._named(text, as_of):
            return self.answer(question, entry, f"It is the name or an id of {entry.model.name}.")
        return self._abstain(question, as_of)

    def answer(self, question: Question, entry: IndexedModel, reason: str, moving: bool = False) -> Match:
        words = next((each.settings for each in question.found if each.entry is entry), ())
        setting = ", ".join(filter(None, (" ".join(words), *question.name.settings))) or None
        # A curator may point a fine-tune's name at its parent, which does not make it the released model.
        is_curated = self._curated and not self._curated.isdisjoint(map(name_key, entry.model.aliases))
        released_as = entry.own.words if is_curated else entry.words
        subject = subject_of(question.text, question.name, entry, released_as, self.index)
        return Match(entry.model.id, reason, (), setting, subject, moving)

    def similar(self, name: Name) -> list[NameForm]:
        return self._suggester.ranked(name)

    def _aliased(self, question: Question, as_of: date | None) -> IndexedModel | None:
        """An alias is a fixed id, so it settles what the name alone would leave open. Hosts may stand before it."""
        if (
            len(question.found) > 1
            and question.name.has_brackets
            and "mode" in map(self.index.kind, question.name.marked)
        ):
            return None
        whole = question.text
        splits = [text.split("/") for text in (whole, _RUN_SUFFIX.sub("", whole))]
        for text in ("/".join(pieces[start:]) for pieces in splits for start in range(len(pieces))):
            if len(entries := self._aliases.get(name_key(text), set())) == 1:
                (entry,) = entries
                if text != whole and text.endswith(splits[1][-1]) and self._suffix_names_another(question, entry):
                    return None
                is_sound = text == whole or any(each.entry is entry for each in question.found)
                return entry if is_sound and is_out(entry, as_of) else None
        return None

    def _suffix_names_another(self, question: Question, entry: IndexedModel) -> bool:
        """As in `nova-2:thinking`, where there is a Nova 2 Thinking."""
        suffix = _RUN_SUFFIX.search(question.text)
        words = set(self.index.parse(suffix[0]).words if suffix else ()).difference(entry.own.words)
        return any(not words.isdisjoint(each.entry.own.words) for each in question.found)

    def _doubt(self, question: Question, entry: IndexedModel, as_of: date | None) -> str | None:
        name = question.name
        if typos := self.index.parser.typos(question.text):
            return f"'{typos[0]}' was taken for a typo."
        if sizes := unconfirmed_sizes(name, entry):
            return f"The registry cannot confirm the size {'-'.join(sorted(sizes)).upper()}."
        if implied := [word for each in question.found if each.entry is entry for word in sorted(each.implied)]:
            return f"The name does not say '{' '.join(implied)}'."
        if "latest" in name.words and as_of is None:
            return "Without a date, 'latest' may have meant another model."
        if not (entry.lab_words | entry.words | self.index.vocabulary.hosts).issuperset(name.path):
            return "It stands in an unknown folder, so it may be someone's fine-tune."
        return None

    def _named(self, text: str, as_of: date | None) -> IndexedModel | None:
        key = name_key(text)
        entries = [entry for entry in self._names.get(key, ()) if is_launching(entry, as_of, self.index)]
        return entries[0] if key and len(entries) == 1 else None

    def _abstain(self, question: Question, as_of: date | None, reason: str = "", moving: bool = False) -> Match:
        name = question.name
        agreeing = sorted((each.entry for each in question.found), key=lambda entry: _likelihood(entry, name, as_of))
        similar = self.similar(name)
        ids = dict.fromkeys(entry.model.id for entry in (*agreeing, *(form.entry for form in similar)))
        reason = reason or (self._difference(name, similar[0]) if similar else "No model has a name like it.")
        return Match(None, reason, tuple(ids), None, subject_of(question.text, name, None, (), self.index), moving)

    def _difference(self, name: Name, form: NameForm) -> str:
        entry = form.entry
        if name.versions != form.name.versions:
            fault = "the version differs" if name.versions else "it gives no version"
        elif not sizes_agree(name, form):
            fault = "the size differs" if name.sizes else "it gives no size"
        elif leftover := leftover_words(name, form, self.index):
            fault = f"'{' '.join(leftover)}' is left over"
        elif missing := form.required.difference(name.words):
            fault = f"it lacks '{' '.join(sorted(missing))}'"
        elif name.denies_thinking != entry.own.denies_thinking:
            fault = "only one of the two is a thinking model"
        else:
            fault = "it stands under another lab's name"
        return f"The closest is {entry.model.name}, but {fault}."


def _likelihood(entry: IndexedModel, name: Name, as_of: date | None) -> tuple[bool, bool, int]:
    """The newest snapshot that was out comes first."""
    newness = (entry.model.release_date or date.min).toordinal()
    return not all(map(entry.dating.allows, name.stamps)), not is_out(entry, as_of), -newness


def _why(name: Name, chosen: ModelCandidate, dating: str) -> str:
    parts = ["name", *(["version"] if name.versions else []), *(["size"] if name.sizes else [])]
    agreed = f"{', '.join(parts[:-1])} and {parts[-1]} agree" if len(parts) > 1 else "name agrees"
    through = "" if chosen.form.is_own else "an alias of "
    return f"Its {agreed} with {through}{chosen.entry.model.name}{f', and {dating}' if dating else ''}."
