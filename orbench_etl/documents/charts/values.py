"""Which labels are numbers, and which bar each of them is printed for."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from orbench_etl.documents import numbers
from orbench_etl.documents.charts.bars import Bar, BarRow, Segment
from orbench_etl.documents.charts.drawing import Label, Rect, Token

# Values that touch come as one word. Each has as many decimals as the next.
_RUN_TOGETHER = [re.compile(rf"(?:\d{{1,3}}\.\d{{{decimals}}}%?)") for decimals in (1, 2, 3)] + [re.compile(r"\d+%")]
# OCR reads the tick mark of an axis as a dash.
_BESIDE_TICK_MARK = re.compile(r"([\d.]+%?) ?[-–—]")
# An error bar, a note or a logo may stand between a bar and its value.
_REACH_IN_LINES = 3.0
_REACH_IN_LENGTHS = 0.25


@dataclass(frozen=True, eq=False)
class Number:
    label: Label
    value: float
    decimals: int


@dataclass(frozen=True, eq=False)
class BarValue:
    number: Number
    bar: Bar
    segment: Segment
    length: float
    """What the number should be in proportion to."""
    is_part: bool = False
    """It is a share of its stack, and means nothing without the name of its series."""

    @property
    def is_lowest(self) -> bool:
        return self.segment is self.bar.segments[0]


def part_numbers(labels: Iterable[Label]) -> Iterator[Label]:
    """The values of neighbouring bars may stand as close as the words of one label."""
    for label in labels:
        if mark := _BESIDE_TICK_MARK.fullmatch(label.string):
            yield Label((label.tokens[0].part(0, len(mark[1])),))
            continue
        tokens = [part for token in label.tokens for part in _parted(token)]
        if len(tokens) > 1 and all(
            token.text.string[0].isdigit() and _number_in(token.text.string) for token in tokens
        ):
            yield from (Label((token,)) for token in tokens)
        else:
            yield label


def _parted(token: Token) -> list[Token]:
    string = token.text.string
    for pattern in _RUN_TOGETHER if string[0].isdigit() else ():
        found = list(pattern.finditer(string))
        if len(found) > 1 and "".join(each[0] for each in found) == string:
            return [token.part(*each.span()) for each in found]
    return [token]


def _number_in(string: str) -> numbers.PrintedNumber | None:
    printed = numbers.cell_value(string.removeprefix("$"))
    return printed if printed and not printed.signed else None


def numbers_among(labels: Iterable[Label]) -> list[Number]:
    found = ((label, _number_in(label.string)) for label in labels)
    return [Number(label, float(each.value), len(each.value.partition(".")[2])) for label, each in found if each]


def numbers_by_bar(row: BarRow, candidates: Sequence[Number]) -> dict[Bar, list[Number]]:
    """The numbers on each bar and the first beyond it, from the baseline outward."""
    places = {number: row.upright(number.label.rect) for number in candidates}
    found = {}
    for bar in row.bars:
        lane = [each for each, place in places.items() if _is_in_lane(place, bar.rect)]
        lane.sort(key=lambda each: -places[each].y)
        inside = [each for each in lane if places[each].y > bar.rect.top]
        beyond = [each for each in lane[len(inside) :] if _is_within_reach(row, bar, each)]
        found[bar] = inside + beyond[:1]
    return found


def _is_in_lane(place: Rect, bar: Rect) -> bool:
    return abs(place.x - bar.x) < 0.45 * bar.width and place.y < bar.bottom


def _is_within_reach(row: BarRow, bar: Bar, number: Number) -> bool:
    """Beside horizontal bars, the values may stand in a column beyond the longest."""
    end = row.rect.top if row.horizontal else bar.rect.top
    reach = _REACH_IN_LINES * number.label.size + _REACH_IN_LENGTHS * row.rect.height
    return end - row.upright(number.label.rect).bottom < reach


def ways_to_tie(row: BarRow, printed: dict[Bar, list[Number]]) -> list[list[BarValue]]:
    """A stack's numbers give its parts, or the level that each reaches; or its upper part is only a track."""
    usual = Counter(number.decimals for bar in row.bars for number in printed[bar]).most_common(1)
    ways: list[list[BarValue]] = [[], [], []]
    for bar in (bar for bar in row.bars if printed[bar]):
        nearest = _at_end(bar, bar.segments[0], _nearest(row, bar.segments[0], printed[bar], usual[0][0]))
        is_stack = len(bar.segments) > 1
        ways[0] += _parts(row, bar, printed[bar]) if is_stack else [nearest]
        ways[1] += _levels(bar, printed[bar]) if is_stack else [nearest]
        ways[2].append(nearest)
    return ways


def _nearest(row: BarRow, segment: Segment, printed: Sequence[Number], decimals: int) -> Number:
    """OCR may take a logo for a digit, so a number with the usual decimals comes first."""
    end = segment.rect.top
    return min(printed, key=lambda each: (each.decimals < decimals, abs(row.upright(each.label.rect).y - end)))


def _at_end(bar: Bar, segment: Segment, number: Number) -> BarValue:
    return BarValue(number, bar, segment, bar.rect.bottom - segment.rect.top)


def _parts(row: BarRow, bar: Bar, printed: Sequence[Number]) -> Iterator[BarValue]:
    for segment in bar.segments:
        inside = [each for each in printed if segment.rect.holds(row.upright(each.label.rect))]
        if len(inside) == 1:
            yield BarValue(inside[0], bar, segment, segment.rect.height, is_part=True)


def _levels(bar: Bar, printed: Sequence[Number]) -> list[BarValue]:
    if len(printed) != len(bar.segments):
        return []
    return [_at_end(bar, segment, number) for segment, number in zip(bar.segments, printed, strict=True)]
