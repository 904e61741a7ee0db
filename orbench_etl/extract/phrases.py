"""A spec's plain words to patterns that allow for the ways in which documents spell them."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

_PARTS = re.compile(r"[A-Z]{2,}(?=[A-Z][a-z])|[A-Z]?[a-z]+|[A-Z]+|\d+|[^\s\-_]")
_JOINT = r"[\s\-_]{0,3}"
_MAX_ABBREVIATION = 4
# It has no spaces, so any of its characters may start or end a word. Their own range takes 5 ms to compile.
_CHINESE = r"[^\x00-\xff]"


def name_parts(name: str) -> list[str]:
    """XSTest is XS and Test, so that "XS-Test" and "xstest" are both found."""
    return _PARTS.findall(name)


def _cue(phrase: str) -> str:
    if phrase.isupper() and phrase.isalpha() and len(phrase) <= _MAX_ABBREVIATION:
        return "(?-i:" + r"\.?".join(phrase) + "s?)"
    return _JOINT.join(map(re.escape, re.split(r"[\s\-_]+", phrase))) + r"(?:s|d|ed|ing)?"


@lru_cache(maxsize=512)
def cue_pattern(phrases: tuple[str, ...]) -> re.Pattern[str]:
    """Any of the phrases as whole words, in any case and with a plain ending. Abbreviations keep their capitals."""
    choices = "|".join(map(_cue, sorted(phrases, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?:(?<![A-Za-z\d])|(?={_CHINESE}))(?:{choices})(?:(?![A-Za-z\d])|(?<={_CHINESE}))", re.I)


def find_cues(text: str, cues: Mapping[str, tuple[str, ...]]) -> list[tuple[str, re.Match[str]]]:
    """Each id whose cue stands in the text. A cue inside a longer one does not count: "non-refusal" is no refusal."""
    found = [(key, match) for key, phrases in cues.items() for match in cue_pattern(phrases).finditer(text)]
    return [(key, match) for key, match in found if not _is_inside(match, (other for _, other in found))]


def _is_inside(match: re.Match[str], others: Iterable[re.Match[str]]) -> bool:
    return any(
        other.start() <= match.start() and match.end() <= other.end() and len(other[0]) > len(match[0])
        for other in others
    )
