"""Finding room in a chart for dots, and for a name beside its dot. Units are the drawing's, and y points up."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""

DOT_RADIUS = 5.0
# Text is measured at the larger size that phones give it.
TEXT_HEIGHT = 14.0
_CHARACTER_WIDTH = 7.2
_SAMPLE_STEP = 4.0
_FARTHEST_MOVE = 28

_BESIDE = ((9, 0), (-9, 0), (6, 13), (6, -13), (-6, 13), (-6, -13))
_WITH_A_LEADER = tuple(
    sorted(
        ((side * dx, dy) for dx in (8, 22, 40) for dy in (-24, -16, 16, 24, 38, 54, 70, 86, 102) for side in (1, -1)),
        key=lambda offset: math.hypot(*offset),
    )
)


@dataclass(frozen=True, slots=True)
class Spot:
    anchor: Point
    leftwards: bool
    leader_end: Point | None
    """Where a thin line from the dot ends, for a name that does not stand right beside it."""


class LabelPlacer:
    def __init__(self, bounds: Box, dots: Iterable[Point], line: Sequence[Point]) -> None:
        self._bounds = bounds
        self._dots = list(dots)
        self._solid = [_around(dot, DOT_RADIUS) for dot in self._dots]
        self._lines = [_around(point, 1) for start, end in pairwise(line) for point in _along(start, end)]

    def place(self, dot: Point, text: str) -> Spot | None:
        """The nearest free spot, which is then taken. A name is left out sooner than be read as another dot's."""
        x, y = dot
        crowded = sum(math.dist((x, y), other) < 3 * DOT_RADIUS for other in self._dots) > 1
        for dx, dy in (*(() if crowded else _BESIDE), *_WITH_A_LEADER):
            box = _text_box((x + dx, y + dy), text, leftwards=dx < 0)
            end = None if (dx, dy) in _BESIDE else (x + dx - math.copysign(2, dx), y + dy - math.copysign(4, dy))
            leader = (
                [_around(p, 1) for p in _along((x, y), end) if math.dist(p, (x, y)) > 2 * DOT_RADIUS] if end else []
            )
            if self._has_room_for(box) and not any(_touches(piece, self._solid) for piece in leader):
                self._solid += [box, *leader]
                return Spot((x + dx, y + dy), dx < 0, end)
        return None

    def _has_room_for(self, box: Box) -> bool:
        left, bottom, right, top = self._bounds
        inside = box[0] >= left and box[1] >= bottom and box[2] <= right and box[3] <= top + TEXT_HEIGHT
        return inside and not _touches(box, self._solid) and not _touches(box, self._lines)


def side_by_side(dots: Sequence[Point], size: float, bounds: tuple[float, float]) -> list[Point | None]:
    """Each dot in turn, moved sideways as little as keeps it clear of those before it. Its value never moves."""
    moves = sorted(range(-_FARTHEST_MOVE, _FARTHEST_MOVE + 1), key=abs)
    placed: list[Point | None] = []
    for x, y in dots:
        level = [other[0] for other in placed if other and abs(other[1] - y) < size]
        spots = (x + move for move in moves if move == 0 or bounds[0] <= x + move <= bounds[1])
        placed.append(next(((spot, y) for spot in spots if all(abs(spot - other) >= size for other in level)), None))
    return placed


def _text_box(anchor: Point, text: str, *, leftwards: bool) -> Box:
    x, y = anchor
    width = len(text) * _CHARACTER_WIDTH
    left = x - width if leftwards else x
    return left, y - TEXT_HEIGHT / 2, left + width, y + TEXT_HEIGHT / 2


def _around(point: Point, radius: float) -> Box:
    return point[0] - radius, point[1] - radius, point[0] + radius, point[1] + radius


def _along(start: Point, end: Point) -> Iterator[Point]:
    steps = max(1, math.ceil(math.dist(start, end) / _SAMPLE_STEP))
    for step in range(steps + 1):
        yield start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps


def _touches(box: Box, others: Iterable[Box]) -> bool:
    return any(
        box[0] < right and left < box[2] and box[1] < top and bottom < box[3] for left, bottom, right, top in others
    )
