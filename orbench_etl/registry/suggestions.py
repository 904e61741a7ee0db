"""Ranks the models that a name resembles. A suggestion is for a person to judge; it never makes a match."""

from rapidfuzz import fuzz, process

from orbench_etl.registry.name_index import NameForm, NameIndex
from orbench_etl.registry.names import Name

_SHORTLIST = 16
_LEAST_LIKENESS = 55
_POINTS_FOR_STAMP = 12
_POINTS_FOR_VERSION = 6
_POINTS_FOR_SIZE = 4


class Suggester:
    def __init__(self, index: NameIndex) -> None:
        self._index = index
        distinct = {(self._text(form.name), form.entry): form for form in reversed(index.forms)}
        self._forms = list(distinct.values())
        self._texts = [text for text, _ in distinct]
        self._by_word: dict[str, dict[int, str]] = {}
        for place, form in enumerate(self._forms):
            for word in (*form.name.words[:2], *(v for v in form.name.versions if v[0].isalpha())):
                self._by_word.setdefault(word, {})[place] = self._texts[place]

    def ranked(self, name: Name) -> list[NameForm]:
        """The closest form of each model, best first."""
        text, family = self._text(name), self._family(name)
        if family:
            near = process.extract(text, family, scorer=fuzz.token_set_ratio, limit=_SHORTLIST)
        else:
            near = process.extract(text, self._texts, scorer=fuzz.ratio, limit=_SHORTLIST, score_cutoff=_LEAST_LIKENESS)
        scored = [
            ((score + fuzz.ratio(text, other)) / 2 + _points(name, self._forms[place]), -place)
            for other, score, place in near
        ]
        forms = (self._forms[-place] for _, place in sorted(scored, reverse=True))
        best: dict[str, NameForm] = {}
        for form in forms:
            best.setdefault(form.entry.model.id, form)
        return list(best.values())

    def _family(self, name: Name) -> dict[int, str]:
        texts: dict[int, str] = {}
        for word in (*name.words, *name.versions):
            if not self._index.kind(word):
                texts |= self._by_word.get(word, {})
        return texts

    def _text(self, name: Name) -> str:
        words = {word for word in name.words if self._index.kind(word) not in ("chat", "plain")}
        return " ".join((*sorted(words), *name.versions, *sorted(name.sizes)))


def _points(name: Name, form: NameForm) -> int:
    return (
        _POINTS_FOR_STAMP * any(map(form.entry.dating.allows, name.stamps))
        + _POINTS_FOR_VERSION * (name.versions == form.name.versions)
        + _POINTS_FOR_SIZE * bool(name.sizes & form.entry.sizes)
    )
