"""Rows of bars to panels: the bars that share an axis, with the numbers that are printed for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from orbench_etl.documents.charts.bars import Bar, BarRow, find_rows
from orbench_etl.documents.charts.drawing import Drawing, Label, Rect, around
from orbench_etl.documents.charts.scale import Axis, agreeing, find_axes, slack_of, with_all_ticks
from orbench_etl.documents.charts.ticks import Tick
from orbench_etl.documents.charts.values import Number, numbers_by_bar, ways_to_tie

MIN_VALUES = 2
_SURE_VALUES = 5
# In heights of the text.
_AXIS_REACH = 5.0


@dataclass(eq=False)
class Panel:
    row: BarRow
    printed: dict[Bar, list[Number]]
    axes: list[Axis] = field(default_factory=list)
    frame: Rect | None = None
    """The plot's background, if it has one."""
    ticks: list[Tick] = field(default_factory=list)

    @property
    def numbers(self) -> list[Number]:
        return [number for numbers in self.printed.values() for number in numbers]

    @property
    def content(self) -> Rect:
        """Around the bars and their values."""
        return around([self.row.shown, *(number.label.rect for number in self.numbers)])

    @property
    def plot(self) -> Rect:
        return around([self.content, *(axis.rect for axis in self.axes), *filter(None, [self.frame])])

    @property
    def rect(self) -> Rect:
        return around([self.plot, *(line.rect for tick in self.ticks for line in tick.lines)])


def find_panels(drawing: Drawing, labels: Sequence[Label], numbers: Sequence[Number]) -> list[Panel]:
    """Shapes may line up in more than one way. A number goes to the panel that bears out the most."""
    rows = [part for row in find_rows(drawing.shapes, drawing.grain) for part in _parts(row, labels, numbers)]
    found = [_trimmed(Panel(row, numbers_by_bar(row, numbers)), drawing.grain) for row in rows if row.gaps]
    found = [panel for panel in found if _has_values(panel) and panel.row.varies(drawing.grain / 10)]
    support = {panel: _support(panel, drawing) for panel in found if not _is_shading(panel, drawing)}
    found = [panel for panel, count in support.items() if not _is_in_a_table(panel, count, numbers)]
    panels: list[Panel] = []
    taken: set[Number] = set()
    for panel in sorted(found, key=lambda each: -support[each] - len(each.row.bars) / 2):
        if 2 * len(taken.intersection(panel.numbers)) < len(panel.numbers):
            panel.printed = {bar: [each for each in own if each not in taken] for bar, own in panel.printed.items()}
            taken.update(panel.numbers)
            panels.append(panel)
    sure = [panel for panel in panels if support[panel] > MIN_VALUES]
    _add_axes(sure, numbers, drawing)
    # Any two things of unlike length bear two numbers out, such as logos beside the ticks of an axis.
    weak = [each for each in panels if each not in sure and not any(_meet(each.content, other.plot) for other in sure)]
    panels = sure + weak
    _add_axes(panels if weak else [], numbers, drawing)
    return sorted(panels, key=lambda panel: (round(panel.row.shown.bottom / drawing.grain / 20), panel.row.shown.left))


def _meet(one: Rect, other: Rect) -> bool:
    shared = one.cut_to(other)
    return shared.width > 0 and shared.height > 0


def _add_axes(panels: Sequence[Panel], numbers: Sequence[Number], drawing: Drawing) -> None:
    taken = {number for panel in panels for number in panel.numbers}
    for panel in panels:
        panel.frame = _frame(panel, drawing)
        panel.axes = _axes(panel, [number for number in numbers if number not in taken], drawing.grain)


def _parts(row: BarRow, labels: Sequence[Label], numbers: Sequence[Number]) -> Iterator[BarRow]:
    """An axis stands between two upright panels, and any text between two horizontal ones."""
    places = [row.upright(each.rect) for each in (labels if row.horizontal else [each.label for each in numbers])]
    top, foot = row.rect.top - 0.2 * row.rect.height, row.rect.bottom
    places = [each for each in places if top < each.y and (each.y if row.horizontal else each.top) < foot]
    between = [
        [each for each in places if before.rect.right < each.x < after.rect.left and each.width < gap]
        for (before, after), gap in zip(pairwise(row.bars), row.gaps, strict=True)
    ]
    if row.horizontal:
        cuts = [at + 1 for at, gap in enumerate(row.gaps) if between[at] and row.is_wide(gap)]
    else:
        cuts = [at + 1 for at, found in enumerate(between) if len(found) > 1]
    yield from row.cut(cuts)


def _trimmed(panel: Panel, grain: float) -> Panel:
    """Pieces of a baseline may look like bars of no length."""
    real = [at for at, bar in enumerate(panel.row.bars) if panel.printed[bar] or bar.rect.height > 4 * grain]
    bars = panel.row.bars[real[0] : real[-1] + 1] if real else panel.row.bars
    return Panel(BarRow(bars, panel.row.horizontal), {bar: panel.printed[bar] for bar in bars})


def _has_values(panel: Panel) -> bool:
    return sum(map(bool, panel.printed.values())) >= max(MIN_VALUES, len(panel.row.bars) / 6)


def _support(panel: Panel, drawing: Drawing) -> int:
    """How many of its numbers the lengths bear out."""
    slack = slack_of(panel.row, drawing.grain)
    ways = ways_to_tie(panel.row, panel.printed)
    return max(len(agreeing([way], [], slack, ocr=True)) for way in ways)


def _is_shading(panel: Panel, drawing: Drawing) -> bool:
    """The cells of a table and the boxes of a diagram come in a few sizes, whatever numbers they hold."""
    crowded = sum(len(own) > len(bar.segments) + 1 for bar, own in panel.printed.items())
    lengths = {round(each.rect.height / drawing.grain) for bar in panel.row.bars for each in bar.segments}
    values = {number.value for number in panel.numbers}
    is_regular = len(lengths) <= 0.6 * len(values) and max(values) > 1.1 * min(values)
    is_short = panel.row.rect.height < 1.5 * panel.numbers[0].label.size
    return is_regular or is_short or 2 * crowded > len(panel.printed)


def _is_in_a_table(panel: Panel, support: int, numbers: Sequence[Number]) -> bool:
    """Its numbers stand in rows and columns with others, and the lengths are no proof of the contrary."""
    if support >= max(_SURE_VALUES, 0.8 * len(panel.numbers)):
        return False
    rects = [number.label.rect for number in numbers]

    def is_in_grid(cell: Rect) -> bool:
        in_row = sum(abs(other.y - cell.y) < cell.height / 4 for other in rects)
        return in_row > 2 and sum(other.cut_to(cell).width > cell.width / 2 for other in rects) > 2

    return 2 * sum(is_in_grid(number.label.rect) for number in panel.numbers) > len(panel.numbers)


def _frame(panel: Panel, drawing: Drawing) -> Rect | None:
    row = panel.row
    inner = row.shown.grown(-3 * drawing.grain)
    frames = [
        shape.rect
        for shape in drawing.shapes
        if shape.rect.cut_to(inner) == inner
        and abs(row.upright(shape.rect).bottom - row.rect.bottom) < 3 * drawing.grain
        and row.upright(shape.rect).width < 1.5 * row.rect.width + 2 * row.bar_width
    ]
    return min(frames, key=lambda rect: rect.width * rect.height, default=None)


def _axes(panel: Panel, spare: Sequence[Number], grain: float) -> list[Axis]:
    """The nearest on each side. One that stands after upright bars is only ever a second axis."""
    row = panel.row
    plot = row.upright(panel.frame or row.shown)
    margin = 0 if panel.frame else max(row.bar_width, *row.gaps)
    sides: tuple[list[Number], list[Number]] = ([], [])
    for number in spare:
        place, reach = row.upright(number.label.rect), margin + _AXIS_REACH * number.label.size
        is_level = plot.top - (number.label.size if panel.frame else 0.6 * plot.height) < place.y
        if is_level and place.y < plot.bottom + number.label.size:
            if plot.left - reach < place.right and place.x < row.rect.left:
                sides[0].append(number)
            elif row.rect.right < place.x and place.left < plot.right + reach:
                sides[1].append(number)
    before, after = list(find_axes(row, sides[0], grain))[-1:], list(find_axes(row, sides[1], grain))[:1]
    axes = (after or before) if row.horizontal else before + after if before else []
    return [with_all_ticks(axis, row, spare, grain) for axis in axes]
