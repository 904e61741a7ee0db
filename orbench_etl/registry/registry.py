"""The registry as its users see it: look-up, matching with the curator's choices, search and proposals."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

from orbench_etl.catalog.models_vocabulary import load_vocabulary
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.domain.models import Match, Model
from orbench_etl.registry.layers import RegistryContents
from orbench_etl.registry.names import split_path
from orbench_etl.registry.resolver import Resolver
from orbench_etl.registry.text import is_damaged, name_key, plain, slug

_SUGGESTIONS = 5
_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")


class Registry:
    def __init__(self, contents: RegistryContents, lab_names: dict[str, str] | None = None) -> None:
        self.contents = contents
        self.models = tuple(contents.models.values())
        self.capability_as_of = contents.capability_as_of
        self.lab_names = (lab_names or {}) | {model.lab_id: model.lab for model in self.models}
        self._by_id = {old: model for model in self.models for old in model.former_ids} | contents.models
        self._rejected: dict[str, set[str]] = {}
        for key, model_id in contents.rejected:
            if model := self.get(model_id):
                self._rejected.setdefault(key, set()).add(model.id)

    @classmethod
    def of(cls, models: Sequence[Model]) -> "Registry":
        return cls(RegistryContents({model.id: model for model in models}))

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.models, frozenset(key for source_id, key in self.contents.aliases if source_id is None))

    def get(self, model_id: str) -> Model | None:
        return self._by_id.get(model_id)

    def known(self, model_id: str, remedy: str = "Find it with `orbench models list`.") -> Model:
        if model := self.get(model_id):
            return model
        close = ", ".join(each.id for each in self.search(model_id, 3))
        raise NotFoundError(f"No model has the id {model_id}. {f'Close to it: {close}. ' if close else ''}{remedy}")

    def lab_id(self, text: str) -> str | None:
        """The lab that goes by this id or name."""
        spelt = {name_key(each) for each in (text, _BRACKETS.sub("", text))} - {""}
        other_names = load_vocabulary().lab_words
        for lab_id, lab in self.lab_names.items():
            if not spelt.isdisjoint(map(name_key, (lab_id, lab, *other_names.get(lab_id, ())))):
                return lab_id
        return None

    def match(self, name: str, as_of: date | None = None, source_id: str | None = None) -> Match:
        key = name_key(name) if self._rejected or self.contents.aliases else ""
        if curated := self._curated(name, key, source_id):
            return curated
        match, rejected = self.resolver.match(name, as_of), self._rejected.get(key, set())
        if match.model_id in rejected:
            match = replace(match, model_id=None, reason=f"A curator ruled that it is not {match.model_id}.")
        return replace(match, suggestions=tuple(x for x in match.suggestions if x not in rejected)[:_SUGGESTIONS])

    def match_as(self, name: str, model_id: str | None) -> Match:
        """A reviewer chose the model, or none. The name still gives its setting and subject."""
        model = self.get(model_id) if model_id else None
        if model is None:
            reason = "A reviewer said that it is no model of the registry."
            return replace(self.resolver.match(name, None), model_id=None, reason=reason, doubt=None)
        entry = self.resolver.index.entries[model.id]
        return self.resolver.answer(self.resolver.ask(name), entry, "A reviewer chose this model for the document.")

    def search(self, text: str, limit: int = 10) -> list[Model]:
        """For text typed so far: its match, then names that hold it whole, then piece by piece, then look-alikes."""
        pieces = [name_key(piece) for piece in text.split()]
        holding = [model for model, keys in self._searchable if all(piece in keys for piece in pieces)]
        typed = name_key(text)
        holding.sort(key=lambda model: (not name_key(model.name).startswith(typed), typed not in name_key(model.name)))
        match = self.resolver.match(text, None)
        ids = dict.fromkeys((match.model_id, *(model.id for model in holding), *match.suggestions))
        return [self._by_id[each] for each in ids if each][:limit]

    def propose(self, label: str, lab_id: str | None, published: date | None, about: Sequence[str] = ()) -> Model:
        """An entry for a reviewer to accept. Only a model that the document is about gets its lab and its date."""
        name = self._without_settings(label)
        is_own = any(_begins_with(name, each) for each in about)
        lab = (lab_id if is_own else None) or self.lab_of_family(name) or ""
        return Model(self.free_id(name), name, lab, self.lab_names.get(lab, lab), published if is_own else None)

    def free_id(self, name: str) -> str:
        stem = slug(name) or "model"
        ids = (stem, *(f"{stem}-no{number}" for number in range(2, len(self._by_id) + 3)))
        return next(each for each in ids if each not in self._by_id)

    def lab_of_family(self, name: str) -> str | None:
        """The lab whose models begin with the same word."""
        index = self.resolver.index
        first = index.parse(name).words[:1]
        labs = Counter(entry.model.lab_id for entry in index.entries.values() if entry.own.words[:1] == first)
        return labs.most_common(1)[0][0] if labs else None

    def _curated(self, name: str, key: str, source_id: str | None) -> Match | None:
        alias = self.contents.aliases.get((source_id, key)) or self.contents.aliases.get((None, key))
        model = self.get(alias[1]) if alias and not is_damaged(name) else None
        if not model or model.id in self._rejected.get(key, ()):
            return None
        question = self.resolver.ask(name)
        moving = "latest" in question.name.words or len(question.found) > 1
        entry = self.resolver.index.entries[model.id]
        return self.resolver.answer(question, entry, f"A curator made it an alias of {model.name}.", moving)

    def _without_settings(self, label: str) -> str:
        index = self.resolver.index

        def unless_setting(found: re.Match[str]) -> str:
            inner = index.parse(found[1])
            is_setting = all(index.kind(word) == "mode" or word in index.all_lab_words for word in inner.words)
            return "" if is_setting and not (inner.versions or inner.sizes or inner.stamps) else found[0]

        name = " ".join(label.split()).rstrip("*†‡ ")
        name = name.rpartition("/")[2] if split_path(plain(name))[0] else name
        return _BRACKETS.sub(unless_setting, name).strip() or name

    @cached_property
    def _searchable(self) -> list[tuple[Model, str]]:
        newest = sorted(self.models, key=lambda model: model.release_date or date.min, reverse=True)
        return [(m, " ".join(map(name_key, (m.name, m.id, m.lab, *m.aliases, *m.former_ids)))) for m in newest]


def _begins_with(name: str, family: str) -> bool:
    """Nova 2 Mini is of the family Nova 2. Nova 2.5 and Nova 25 are not."""
    words, first = (re.findall(r"[0-9]+(?:\.[0-9]+)*|[^\W\d_]+", each.casefold()) for each in (name, family))
    return bool(first) and words[: len(first)] == first
