"""The scores in one cell, each with the words that set it apart from the cell's others."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from orbench_etl.documents import line_roles
from orbench_etl.documents import numbers as documents_numbers
from orbench_etl.documents.numbers import PrintedNumber
from orbench_etl.extract import vocabulary

_NO_SEPARATOR = re.compile(r"\(.*?\)|\+/-|/(?=[-−]\d)|n/a|w/o?", re.I)
_LIST = re.compile(r"[^()/|.;:]+(?:[/|][^()/|.;:,]+)+")
_LINES_OF_A_SCORE = re.compile(r".+(?:\n(?!\s*\d+(?:\.\d|\s|%|$)).+)*")
MAX_LISTED_WORDS = 3

Score = tuple[PrintedNumber, str]


def scores_in(text: str, labels: Sequence[str], piece: tuple[int, int] | None = None) -> list[Score]:
    """`labels` may explain "80.1 / 85.2". `piece` says which of how many such numbers is wanted."""
    pieces = [match.span() for match in re.finditer(r"[^/|]+", _NO_SEPARATOR.sub(lambda m: "_" * len(m[0]), text))]
    if len(pieces) > 1 or piece:
        numbers = [documents_numbers.leading_value(text, start, end) for start, end in pieces]
        names = _wanted(len(numbers), labels, piece)
        return [(number, name) for number, name in zip(numbers, names, strict=False) if number and name is not None]
    lines = [documents_numbers.leading_value(text, *match.span()) for match in _LINES_OF_A_SCORE.finditer(text)]
    if len(lines) == 1 and lines[0] and documents_numbers.cell_value(text):
        return [(lines[0], _note(lines[0].rest))]
    return [(line, note) for line in lines if line and (note := _note(line.rest, must_be_known=True))]


def _wanted(count: int, labels: Sequence[str], piece: tuple[int, int] | None) -> list[str | None]:
    """A setting for each number that is a score. Numbers that no label explains are not read."""
    if piece:
        return ["" if (at, count) == piece else None for at in range(count)]
    lists = (re.split("[/|]", match[0].replace("w/", "w∕")) for label in labels for match in _LIST.finditer(label))
    for names in (names for names in lists if len(names) == count):
        first, *rest = (name.replace("w∕", "w/").split() for name in names)
        short = [" ".join(words) for words in (first[-MAX_LISTED_WORDS:], *(each[:MAX_LISTED_WORDS] for each in rest))]
        if any(vocabulary.SETTING.search(name) for name in short) and not any(map(vocabulary.STATISTIC.search, short)):
            return [*short]
        if vocabulary.MEASURE.fullmatch(first[-1] if first else ""):
            return [""]
    return []


def _note(rest: str, must_be_known: bool = False) -> str:
    text = line_roles.cleaned(rest)
    is_known = text.startswith("(") or vocabulary.RUN_SETTING.search(text)
    return text.strip("()[] ") if re.search("[A-Za-z]{2}", text) and (is_known or not must_be_known) else ""


def without_glued_footnote(printed: PrintedNumber, peers: Sequence[PrintedNumber], page_text: str) -> PrintedNumber:
    """Layout text has no raised type, so 66.0 with footnote 11 arrives as 66.011 among numbers of one decimal."""
    usual, count = Counter(_decimals(peer) for peer in peers).most_common(1)[0]
    extra = _decimals(printed) - usual
    if not usual or not 0 < extra <= 2 or count < max(2, len(peers) - 2) or printed.percent:
        return printed
    mark = printed.value[-extra:]
    if not has_footnote(page_text, mark):
        return printed
    return replace(printed, value=printed.value[:-extra], end=printed.end - extra, signs=mark)


def has_footnote(page_text: str, mark: str) -> bool:
    """In layout text, a footnote's number stands on a line of its own."""
    return bool(re.search(rf"^\s*{mark}\s*\n\s+\w", page_text, re.M))


def _decimals(printed: PrintedNumber) -> int:
    return len(printed.value.partition(".")[2])
