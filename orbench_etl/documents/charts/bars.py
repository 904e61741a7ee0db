"""Shapes to bars, and bars to rows that stand on one baseline. Horizontal bars are stood up, and read the same way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from orbench_etl.documents.charts.drawing import Rect, Shape, around

# In widths of a bar.
_SAME_EDGE = 0.04
_SAME_WIDTH = 0.15
_GROUP_GAP = 0.3
# In grains.
_MIN_WIDTH = 3

_Item = TypeVar("_Item")


@dataclass(frozen=True, eq=False)
class Segment:
    shape: Shape
    rect: Rect
    """The part of the shape that no lower segment covers, stood up."""


@dataclass(frozen=True, eq=False)
class Bar:
    segments: tuple[Segment, ...]
    """From the baseline outward. A bar that is not stacked has one."""

    @cached_property
    def rect(self) -> Rect:
        return around(segment.rect for segment in self.segments)


@dataclass(frozen=True, eq=False)
class BarRow:
    bars: tuple[Bar, ...]
    horizontal: bool

    def upright(self, rect: Rect) -> Rect:
        """A rectangle of the page, in the terms of the bars' own."""
        return rect.stood_up() if self.horizontal else rect

    @cached_property
    def rect(self) -> Rect:
        return around(bar.rect for bar in self.bars)

    @cached_property
    def shown(self) -> Rect:
        """Around the bars on the page."""
        return around(segment.shape.rect for bar in self.bars for segment in bar.segments)

    @property
    def bar_width(self) -> float:
        return self.bars[0].rect.width

    @cached_property
    def gaps(self) -> list[float]:
        return [after.rect.left - before.rect.right for before, after in pairwise(self.bars)]

    def is_wide(self, gap: float) -> bool:
        return gap > min(self.gaps) + _GROUP_GAP * self.bar_width

    @cached_property
    def groups(self) -> list[tuple[Bar, ...]]:
        """The runs of bars that stand close together."""
        return [part.bars for part in self.cut([at + 1 for at, gap in enumerate(self.gaps) if self.is_wide(gap)])]

    def cut(self, starts: Sequence[int]) -> list["BarRow"]:
        return [BarRow(self.bars[a:b], self.horizontal) for a, b in pairwise([0, *starts, len(self.bars)])]

    def varies(self, grain: float) -> bool:
        """The shaded cells of a table line up too, but are all of one length."""
        lengths = [bar.segments[0].rect.height for bar in self.bars]
        return max(lengths) - min(lengths) > grain


def find_rows(shapes: Sequence[Shape], grain: float) -> list[BarRow]:
    rows = []
    for horizontal in (False, True):
        blocks = [Segment(each, each.rect.stood_up() if horizontal else each.rect) for each in shapes if each.is_block]
        bars = list(_bars([block for block in blocks if block.rect.width > _MIN_WIDTH * grain], grain))
        for level in _runs(bars, lambda bar: bar.rect.bottom, lambda bar: 2.5 * grain):
            for alike in _runs(level, lambda bar: bar.rect.width, lambda bar: _SAME_WIDTH * bar.rect.width + grain):
                rows.append(BarRow(tuple(sorted(alike, key=lambda bar: bar.rect.left)), horizontal))
    return [row for row in rows if row.gaps and min(row.gaps) > -row.bar_width / 2 and row.varies(grain)]


def _bars(blocks: Sequence[Segment], grain: float) -> Iterator[Bar]:
    def slack(block: Segment) -> float:
        return grain + min(_SAME_EDGE * block.rect.width, 2 * grain)

    for flush in _runs(blocks, lambda block: block.rect.left, slack):
        for lane in _runs(flush, lambda block: block.rect.right, slack):
            yield from _stacks(lane, grain)


def _stacks(lane: Sequence[Segment], grain: float) -> Iterator[Bar]:
    """A stack's segments are drawn end to end, or all from the baseline with the shortest in front."""
    levels = _runs(lane, lambda block: -block.rect.bottom, lambda block: grain)
    stack: list[Segment] = []
    for block in (block for level in levels for block in sorted(level, key=lambda block: -block.rect.top)):
        if stack and block.rect.bottom < stack[-1].rect.top - 4 * grain:
            yield Bar(tuple(stack))
            stack = []
        if not stack:
            stack.append(block)
        elif block.rect.top < stack[-1].rect.top - grain:
            stack.append(Segment(block.shape, block.rect._replace(bottom=stack[-1].rect.top)))
    yield Bar(tuple(stack))


def _runs(items: Sequence[_Item], key: Callable[[_Item], float], slack: Callable[[_Item], float]) -> list[list[_Item]]:
    """Sorted by the key, and parted wherever it jumps."""
    runs: list[list[_Item]] = []
    for item in sorted(items, key=key):
        if runs and key(item) - key(runs[-1][-1]) <= slack(item):
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs
