"""The abbreviations that a document explains, as in "OR-Bench-Hard (ORB-H)" or "CR: compliance rate"."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

MAX_FULL_CHARACTERS = 70

_SHORT = r"[A-Z][A-Za-z\d]{0,7}(?:[-.][A-Z\d][A-Za-z\d]{0,3})?"
_BRACKET = re.compile(r"\((?:(?:hereafter|denoted|abbreviated|short)(?: as)? )?([A-Za-z][\w .’'\n-]{1,60})[),;]")
_DEFINED = re.compile(
    r"(?:: | = | denotes | stands for | refers to | is short for | means )(?:the )?([A-Za-z][\w ’'-]{3,60})"
)
_SHORT_BEFORE = re.compile(rf"(?<![\w-])({_SHORT})[”\"’]? ?$")
_TOKEN = re.compile(rf"(?<![\w-]){_SHORT}(?![\w])")


class Abbreviations:
    def __init__(self, texts: Iterable[str]) -> None:
        self.full: dict[str, str] = {}
        """The first explanation of each."""
        self.full_name, self.spelt_out = cache(self._full_name), cache(self._spelt_out)
        for text in texts:
            for short, full in _explained(text):
                self.full.setdefault(short, " ".join(full.replace("-\n", "-").split()))

    def _full_name(self, label: str) -> str | None:
        """The label with its first word spelt out."""
        for head in re.match(r"\S*", label), re.match(r"[^\s_-]*", label):
            if head and head[0] in self.full:
                return self.full[head[0]] + label[head.end() :]
        return None

    def _spelt_out(self, words: str) -> str:
        """The words, followed by what their abbreviations stand for."""
        return " ; ".join((words, *(self.full[token] for token in _TOKEN.findall(words) if token in self.full)))


def _explained(text: str) -> Iterator[tuple[str, str]]:
    for match in _BRACKET.finditer(text):
        before = text[max(match.start() - MAX_FULL_CHARACTERS, 0) : match.start()].rstrip()
        if _is_short(match[1]) and (full := _full_form_ending(before, match[1])):
            yield match[1], full
        elif (short := _SHORT_BEFORE.search(before[-16:])) and (full := _full_form_starting(match[1], short[1])):
            yield short[1], full
    for match in _DEFINED.finditer(text):
        short = _SHORT_BEFORE.search(text[max(match.start() - 16, 0) : match.start()])
        if short and (full := _full_form_starting(match[1], short[1])):
            yield short[1], full


def _is_short(text: str) -> bool:
    return bool(re.fullmatch(_SHORT, text)) and sum(map(str.isupper, text)) > 1


def _letters(short: str) -> list[str]:
    return [re.escape(letter) for letter in short if letter.isalnum()]


def _holds_in_order(full: str, short: str) -> bool:
    letters = iter(full.lower())
    is_longer = len(full) > len(short) + 1 and len(full.split()) <= len(_letters(short)) + 1
    return (
        is_longer and full[0].lower() == short[0].lower() and all(x in letters for x in map(str.lower, _letters(short)))
    )


def _full_form_ending(before: str, short: str) -> str | None:
    """The fewest last words that hold its letters in order, the first of them at their start."""
    clause = re.split(r"[,;:()]|\. ", before)[-1]
    starts = reversed([word.start() for word in re.finditer(r"\S+", clause)])
    return next((clause[start:] for start in starts if _holds_in_order(clause[start:], short)), None)


def _full_form_starting(after: str, short: str) -> str | None:
    ends = (word.end() for word in re.finditer(r"\S+", after))
    return next((after[:end] for end in ends if _is_short(short) and _holds_in_order(after[:end], short)), None)
