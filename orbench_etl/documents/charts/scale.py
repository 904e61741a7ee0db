"""The check of printed values against the lengths of their bars. A length never becomes a value."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median

from orbench_etl.documents.charts.bars import BarRow
from orbench_etl.documents.charts.drawing import Rect, around
from orbench_etl.documents.charts.values import BarValue, Number

MIN_TICKS = 3
# Of the longest bar. Charts from design tools are drawn by eye.
_TOLERANCE = 0.04
_MAX_FITTED = 40
_MIN_TO_OUTVOTE = 4


@dataclass(frozen=True, slots=True)
class Scale:
    slope: float
    intercept: float
    logarithmic: bool = False

    def length(self, value: float) -> float:
        return self.intercept + self.slope * (math.log(max(value, 1e-9)) if self.logarithmic else value)

    def allows(self, value: BarValue, slack: float, factor: float = 1) -> bool:
        """A value was rounded for print, and the bar was not."""
        rounding = 0.5 * 10**-value.number.decimals
        low, high = (self.length(factor * (value.number.value + step)) for step in (-rounding, rounding))
        return max(low, 0) - slack <= value.length <= max(high, 0) + slack


@dataclass(frozen=True, eq=False)
class Axis:
    ticks: tuple[Number, ...]
    scale: Scale

    @property
    def rect(self) -> Rect:
        return around(tick.label.rect for tick in self.ticks)

    def allows(self, values: Sequence[BarValue], slack: float) -> bool:
        """An axis of fractions may carry bars that are labelled in percent, and the reverse."""
        return any(all(self.scale.allows(each, slack, factor) for each in values) for factor in (1, 0.01, 100))


def slack_of(row: BarRow, grain: float) -> float:
    return _TOLERANCE * row.rect.height + grain


def find_axes(row: BarRow, candidates: Sequence[Number], grain: float) -> Iterator[Axis]:
    """Lines of numbers that rise with the bars."""
    lines: list[list[Number]] = []
    for number in sorted(candidates, key=lambda each: row.upright(each.label.rect).left):
        if lines and row.upright(number.label.rect).left < row.upright(lines[-1][0].label.rect).right:
            lines[-1].append(number)
        else:
            lines.append([number])
    for line in lines:
        points = {each: (each.value, row.rect.bottom - row.upright(each.label.rect).y) for each in line}
        for scale in _fits(list(points.values())):
            ticks = [each for each, (value, length) in points.items() if _is_on(scale, value, length, each, grain)]
            if len(ticks) >= max(MIN_TICKS, 0.7 * len(line)):
                yield Axis(tuple(ticks), scale)
                break


def with_all_ticks(axis: Axis, row: BarRow, candidates: Sequence[Number], grain: float) -> Axis:
    """An axis may go on far beyond the longest bar."""
    line = row.upright(axis.rect)
    places = {each: row.upright(each.label.rect) for each in candidates if each not in axis.ticks}
    beyond = [each for each, place in places.items() if line.left < place.x < line.right and place.y < line.top]
    more = [
        each for each in beyond if _is_on(axis.scale, each.value, row.rect.bottom - places[each].y, each, 2 * grain)
    ]
    return Axis((*axis.ticks, *more), axis.scale)


def _is_on(scale: Scale, value: float, length: float, tick: Number, grain: float) -> bool:
    return abs(scale.length(value) - length) < 0.3 * tick.label.size + grain


def agreeing(groups: Sequence[Sequence[BarValue]], axes: Sequence[Axis], slack: float, *, ocr: bool) -> list[BarValue]:
    """The values that their bars bear out. Each group may have a scale of its own, unless an axis gives one.

    One value out of place spoils its group, since the labels may have slipped. With OCR it is more likely a misread
    digit, and the others stand if they are many.
    """
    everything = [value for group in groups for value in group]
    shared = _best_fit(everything, slack)
    if len(axes) < 2 and all(len(group) == 1 for group in groups):
        groups = [everything]
    kept: list[BarValue] = []
    for group in groups:
        if axes:
            options = [[each for each in group if axis.allows([each], slack)] for axis in axes]
        else:
            own = _best_fit(group, slack) if len(group) > 1 else []
            options = [[each for each in group if each in shared], own]
        best = max(options, key=len)
        is_outvoted = ocr and len(best) >= max(_MIN_TO_OUTVOTE - bool(axes), 0.7 * len(group))
        kept += best if len(best) == len(group) or is_outvoted else []
    return kept


def _best_fit(values: Sequence[BarValue], slack: float) -> list[BarValue]:
    """The most values that one rising scale explains. The axis need not start at zero."""
    lengths = [each.length for each in values]
    printed = [each.number.value for each in values]
    if len(values) < 2 or (max(lengths) - min(lengths) < slack / 2 and max(printed) <= 1.05 * min(printed)):
        return list(values)
    scales = _fits(list(zip(printed, lengths, strict=True)))
    return max(([each for each in values if scale.allows(each, slack)] for scale in scales), key=len, default=[])


def _fits(points: Sequence[tuple[float, float]]) -> Iterator[Scale]:
    """By medians, so that a wrong point does not bend the line. Only values of very unlike size get a logarithm."""
    points = points[:: len(points) // _MAX_FITTED + 1]
    values = [value for value, _ in points]
    for logarithmic in (False, True) if len(points) > 3 and 0 < 30 * min(values) < max(values) else (False,):
        line = [(math.log(value) if logarithmic else value, length) for value, length in points]
        slopes = [(b[1] - a[1]) / (b[0] - a[0]) for a, b in combinations(line, 2) if a[0] != b[0]]
        if slopes and (slope := median(slopes)) > 0:
            yield Scale(slope, median(length - slope * value for value, length in line), logarithmic)
