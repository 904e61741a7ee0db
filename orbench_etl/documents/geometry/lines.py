"""Words to lines, and each line to runs: the stretches of words that may be cells."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import pairwise
from operator import attrgetter

from orbench_etl.documents import line_roles, numbers
from orbench_etl.documents.model import Mark, Span, Text, VerticalRule, Word

# All distances are in heights of the text.
SAME_LINE = 0.33
TOUCHING = 0.08
RAISED = 0.18
SMALLER = 0.88
MARK_WIDTH = 0.3
CELL_GAP = 0.7
UNSPACED_CELL_GAP = 0.25
WIDER_THAN_A_SPACE = 0.4
EXTRA_AFTER_A_STOP = 0.08
# In word spaces of the same line.
JUSTIFIED_STRETCH = 1.7
SENTENCE_SPACE = 2.6

_JOINS_LEFT = ("±", "%", "(", "[", "（", "↑", "↓", "▲", "▼", "+/", "/", "|", *numbers.FOOTNOTE_SIGNS)
_JOINS_RIGHT = ("±", "+/-", "~", "≈", "<", ">", "$", "↑", "↓")
_MAY_BE_VALUE = re.compile(r"\W{0,5}\d|\W{1,5}$|(?i:n[/.]?[ar]|tbd)")
# Money, a number with its unit, a pair that lacks its first number, a number whose interval wraps, a power of ten,
# and a number whose note has a footnote.
_QUANTITY = re.compile(
    r"\W{0,2}[$€£¥]\s?\d[\d,.]*[kKM]?\W{0,2}|[\d,.]+\s?(?:[x×]|m?s|min|h|pts|pp)\W{0,2}"
    r"|[-–—]{1,2} ?[/|] ?(?:[\d.]+%?|[-–—]{1,2})\W?|[\d.]+%? ?(?:\(? ?±|\([\d.]+%?,?)"
    r"|[\d.]+ ?× ?10\S{0,3}|\d+\.\d+%? ?\([^()]+\)\d{1,2}"
)
_LEFT, _SPACED = attrgetter("left"), attrgetter("spaced")


class Run:
    __slots__ = ("bottom", "is_dash", "is_value", "left", "right", "string", "top", "words")

    def __init__(self, words: Sequence[Word]) -> None:
        first = words[0]
        self.words = words
        self.left, self.right, self.top, self.bottom = first.left, words[-1].right, first.top, first.bottom
        self.string = " ".join([word.text for word in words]) if len(words) > 1 else first.text
        self.is_value, self.is_dash = _kind(self.string) if _MAY_BE_VALUE.match(self.string) else (False, False)
        """A value is a number with whatever belongs to it, or a dash in its place."""

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def size(self) -> float:
        return self.bottom - self.top

    @property
    def is_number(self) -> bool:
        return self.is_value and not self.is_dash

    def overlap(self, left: float, right: float) -> float:
        """Negative where there is a gap between them."""
        return (self.right if self.right < right else right) - (self.left if self.left > left else left)


@lru_cache(maxsize=8192)
def _kind(string: str) -> tuple[bool, bool]:
    is_dash = numbers.is_placeholder(string)
    return is_dash or numbers.cell_value(string) is not None or bool(_QUANTITY.fullmatch(string)), is_dash


class Line:
    def __init__(self, runs: list[Run], top: float, bottom: float) -> None:
        self.runs = runs
        self.top, self.bottom = top, bottom
        self.size, self.middle = bottom - top, (top + bottom) / 2
        self.left, self.right = runs[0].left, runs[-1].right
        self.is_layout_text = runs[0].words[0].source is not None
        self.words = [word for run in runs for word in run.words]
        self.string = " ".join([run.string for run in runs])
        self.is_caption = self.string[0] in "TFC[表图" and line_roles.caption_of(self.string) is not None

    @cached_property
    def is_prose(self) -> bool:
        """One stretch of running text, however far its spaces were stretched to justify it."""
        if len(self.runs) > 1:
            gaps = sorted([b.left - a.right for a, b in pairwise(self.words)])
            if gaps[-1] > min(2 * CELL_GAP * self.size, SENTENCE_SPACE * gaps[len(gaps) // 5]):
                return False
        return line_roles.reads_as_prose(self.string)

    def gap_to(self, below: "Line") -> float:
        return (below.top - self.bottom) / max(self.size, below.size)


def text_of(words: Iterable[Word], separators: Iterable[str] | None = None) -> Text:
    """`separators` follow the words one for one, and are spaces if none are given."""
    strings, spans, marks, at = [], [], [], 0
    following = iter(separators or ())
    for word in words:
        end = at + len(word.text)
        box = None if word.source else word.shown or (word.left, word.top, word.right, word.bottom)
        spans.append(Span(at, end, box, word.source, word.offset))
        if word.mark:
            marks.append(Mark(end, word.mark))
        separator = next(following, " ")
        strings.append(word.text + separator)
        at = end + len(separator)
    return Text("".join(strings).rstrip(), tuple(spans), tuple(marks))


def make_lines(words: Iterable[Word], verticals: Sequence[VerticalRule] = ()) -> list[Line]:
    rows: list[list[Word]] = []
    level = reach = 0.0
    for word in sorted(words, key=_baseline):
        size = word.bottom - word.top
        baseline = word.bottom - 0.2 * size
        if rows and baseline - level <= SAME_LINE * (size if size > reach else reach):
            rows[-1].append(word)
        else:
            rows.append([word])
            level, reach = baseline, size
    for row in rows:
        row.sort(key=_LEFT)
    for above, below in pairwise(rows):
        if above[0].bottom > below[0].top + _height(below[0]) / 4:
            _lower_raised_signs(above, below)
    return [_line(_mended(row), verticals) for row in rows if row]


def _height(word: Word) -> float:
    return word.bottom - word.top


def _baseline(word: Word) -> float:
    return 0.8 * word.bottom + 0.2 * word.top


def _lower_raised_signs(above: list[Word], below: list[Word]) -> None:
    """A footnote's sign that was drawn apart from its word is still raised, small and touching."""
    for sign in [word for word in above if len(word.text) <= 3]:
        at = bisect_left(below, sign.left, key=_LEFT)
        before, after = below[max(at - 1, 0)], below[min(at, len(below) - 1)]
        if _height(sign) >= SMALLER * _height(before) or sign.bottom < before.top + _height(before) / 4:
            continue
        if at and abs(sign.left - before.right) < 2 * TOUCHING * _height(before) and not before.mark:
            below[at - 1] = replace(before, mark=sign.text)
        elif at == len(below) or abs(after.left - sign.right) > 4 * TOUCHING * _height(after):
            continue
        elif after.text[0].isdigit() and at:
            below[at] = replace(after, mark=after.mark or sign.text)
        else:
            # It opens a footnote.
            shown = (sign.left, sign.top, sign.right, sign.bottom)
            below.insert(at, replace(sign, top=after.top, bottom=after.bottom, spaced=True, shown=sign.shown or shown))
        above.remove(sign)


def _mended(words: list[Word]) -> list[Word]:
    """Joins a word that was drawn in pieces, and drops the second printing that imitates bold type or a shadow."""
    mended = words[:1]
    for word in words[1:]:
        last = mended[-1]
        gap, size = word.left - last.right, word.bottom - word.top
        if gap > TOUCHING * size:
            mended.append(word)
        elif gap < -TOUCHING * size and word.text in last.text and word.right < last.right + size / 4:
            last.bold = last.bold or word.text == last.text
        elif gap < -TOUCHING * size and word.text.startswith(last.text) and word.left < last.left + size / 4:
            mended[-1] = word
        elif _is_rest_of(last, word) and gap > -TOUCHING * size:
            mended[-1] = replace(last, text=last.text + word.text, right=word.right, mark=word.mark, spaced=word.spaced)
        else:
            mended.append(word)
    return mended


def _is_rest_of(last: Word, word: Word) -> bool:
    are_two_numbers = last.text[-1].isdigit() and word.text[0].isdigit()
    is_small_print = (last.text[-1].isdigit() or len(last.text) > 1) and _height(word) < SMALLER * _height(last)
    return not (last.spaced or last.mark or last.shown or are_two_numbers or is_small_print)


def _line(words: list[Word], verticals: Sequence[VerticalRule]) -> Line:
    tallest = sorted(words, key=_height)[len(words) * 3 // 4]
    size, middle = _height(tallest), (tallest.top + tallest.bottom) / 2
    gaps = [b.left - a.right - MARK_WIDTH * size * len(a.mark) for a, b in pairwise(words)]
    limit = CELL_GAP * size
    usual = sorted(gaps)[len(gaps) // 4] if gaps else 0.0
    is_stretched = JUSTIFIED_STRETCH * usual > limit and usual < 2 * limit and not tallest.source
    if is_stretched and line_roles.reads_as_prose(" ".join([word.text for word in words])):
        limit = min(JUSTIFIED_STRETCH * usual, 2 * limit)
    # Where the page prints its spaces, a gap without one parts two cells.
    spaces = sum(map(_SPACED, words[:-1]))
    prints_spaces = spaces and 2 * spaces >= sum([gap <= limit for gap in gaps])
    unspaced = UNSPACED_CELL_GAP * size if prints_spaces else limit
    walls = sorted([rule.x for rule in verticals if rule.top < middle < rule.bottom]) if verticals else []
    runs: list[Run] = []
    start = 0
    for at, gap in enumerate(gaps):
        before = words[at]
        is_apart = gap > (limit if before.spaced or before.mark else unspaced)
        if (is_apart and not _is_split_interval(before, words[at + 1], gap / size)) or (
            walls and bisect_right(walls, before.right - 0.5) != bisect_right(walls, words[at + 1].left + 0.5)
        ):
            runs += _runs(words[start : at + 1])
            start = at + 1
    return Line(runs + _runs(words[start:]), tallest.top, tallest.bottom)


def _is_split_interval(before: Word, word: Word, gap: float) -> bool:
    if gap < CELL_GAP and before.text[-1] in "0123456789%/":
        return word.text[0] in "±%/↑↓" or before.text[-1] == "/" or _height(word) < SMALLER * _height(before)
    return gap < 2 * CELL_GAP + 0.2 and (word.text.startswith("±") or before.text.endswith("±"))


def is_wider_than_a_space(before: Word, word: Word) -> bool:
    """In a PDF, whose tables may be set so tightly that cells are half the height of the text apart."""
    size = _height(word)
    is_monospaced = abs((word.right - word.left) / len(word.text) - (word.left - before.right)) < size / 50
    gap = word.left - before.right - MARK_WIDTH * size * len(before.mark)
    gap -= EXTRA_AFTER_A_STOP * size * (before.text[-1] in ".:?")
    return gap > WIDER_THAN_A_SPACE * size and not (before.spaced or word.source or is_monospaced)


def _runs(words: list[Word]) -> list[Run]:
    """Numbers that stand a mere space apart are still separate cells."""
    if len(words) > 1 and _MAY_BE_VALUE.match(words[0].text):
        label, cells = trailing_values(words)
        if not label:
            return cells
    return [Run(words)]


def trailing_values(words: Sequence[Word]) -> tuple[list[Word], list[Run]]:
    """The words before the numbers at the end, and those numbers, each with its interval or note."""
    groups: list[list[Word]] = []
    depth = 0
    for word in words:
        if groups and (depth > 0 or _belongs_to(groups[-1], word)):
            is_bare_note = not depth and len(groups[-1]) == 1 and _is_subscript(groups[-1][0], word)
            groups[-1].append(replace(word, text=f"({word.text})") if is_bare_note else word)
        else:
            groups.append([word])
        if not word.text.isalnum():
            depth = max(depth + sum(map(word.text.count, "([")) - sum(map(word.text.count, ")]")), 0)
    cells: list[Run] = []
    while groups and (run := Run(groups[-1])).is_value:
        cells.append(run)
        groups.pop()
    return [word for group in groups for word in group], cells[::-1]


def _is_subscript(number: Word, word: Word) -> bool:
    """A small number that hangs on a score, as its deviation does, says what one in brackets would."""
    is_touching = word.left - number.right < UNSPACED_CELL_GAP * _height(number)
    return is_touching and number.text[-1].isdigit() and word.text.replace(".", "", 1).isdigit() and not word.source


def _belongs_to(group: list[Word], word: Word) -> bool:
    last = group[-1].text
    if word.text.startswith(_JOINS_LEFT) or (last.endswith(("/", "|")) and (len(group) > 1 or len(last) > 1)):
        return True
    if "×" in (last, word.text) and group[0].text[0].isdigit() and word.left - group[-1].right <= _height(word) / 2:
        return word.text == "×" or word.text.startswith("10")
    is_small_print = _height(word) < 0.9 * _height(group[0]) and word.text.lstrip("+−-")[:1].isdigit()
    is_uneven_interval = word.text.startswith("+") and "/" in word.text
    is_open = last.endswith(_JOINS_RIGHT) and (len(last) == 1 or last[-1] not in "↑↓")
    return is_small_print or is_uneven_interval or is_open
