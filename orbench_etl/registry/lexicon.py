"""The known words, used to split words that run together, join broken ones and correct typos."""

import re
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

_SHORTEST_CORRECTED = 5
_SHORTEST_WITH_WRONG_VOWEL = 6
_MOST_LONE_LETTERS = 2
_DOUBLED = re.compile(r"(.)\1")
_VOWELS = re.compile("[aeiou]")


class Lexicon:
    def __init__(self, model_words: Set[str], other_words: Iterable[str], synonyms: Mapping[str, str]) -> None:
        self._correctable = sorted({word for word in model_words if len(word) >= _SHORTEST_CORRECTED})
        self._model_words = frozenset(model_words)
        self._synonyms = synonyms
        self._words = frozenset((*model_words, *other_words, *synonyms))
        self.split = lru_cache(maxsize=20_000)(self._split)
        self.is_typo = lru_cache(maxsize=20_000)(self._has_typo)

    def joins(self, left: str, right: str, *, leading: bool) -> bool:
        """Two known words stay two ("mini max"), except at the start of a name."""
        if left + right not in self._words:
            return False
        if leading and (left + right in self._model_words or len(right) <= 2):
            return True
        return not all(len(word) > 1 and word in self._words for word in (left, right))

    def _has_typo(self, letters: str) -> bool:
        return letters not in self._words and not self._segmented(letters) and self._corrected(letters) != letters

    def _split(self, letters: str) -> tuple[str, ...]:
        words = (letters,) if letters in self._words else self._segmented(letters) or (self._corrected(letters),)
        return tuple(self._synonyms.get(word, word) for word in words)

    def _segmented(self, letters: str) -> tuple[str, ...] | None:
        """The fewest known words that spell the letters."""
        best: dict[int, tuple[str, ...]] = {0: ()}
        for end in range(1, len(letters) + 1):
            options = [
                (*words, piece)
                for start, words in best.items()
                if (piece := letters[start:end]) in self._words or len(piece) == 1
            ]
            best[end] = min(options, key=lambda words: (_lone_letters(words), len(words)))
        words = best[len(letters)]
        if _lone_letters(words) > _MOST_LONE_LETTERS or (_lone_letters(words) and self._corrected(letters) != letters):
            return None
        return words

    def _corrected(self, word: str) -> str:
        near = process.extract(word, self._correctable, scorer=OSA.distance, score_cutoff=1, limit=2)
        return near[0][0] if len(near) == 1 and _is_typo(word, near[0][0]) else word


def _lone_letters(words: tuple[str, ...]) -> int:
    return sum(len(word) == 1 for word in words)


def _is_typo(typed: str, known: str) -> bool:
    """Swapped or doubled letters, or a wrong vowel. Another consonant, or one more, usually spells another family."""
    if typed[0] != known[0]:
        return False
    if sorted(typed) == sorted(known) or _DOUBLED.sub(r"\1", typed) == _DOUBLED.sub(r"\1", known):
        return True
    return len(known) >= _SHORTEST_WITH_WRONG_VOWEL and _VOWELS.sub("a", typed) == _VOWELS.sub("a", known)
