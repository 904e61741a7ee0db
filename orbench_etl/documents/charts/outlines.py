"""Closed outlines of vector drawings to shapes."""

from collections.abc import Iterable, Iterator, Sequence

from orbench_etl.documents.charts.drawing import Rect, Shape, around, around_points

Colour = tuple[int, ...] | None

_MIN_FILLED_SHARE = 0.75


def shapes_of(outlines: Sequence[Sequence[complex]], clip: Rect, colour: Colour = None) -> Iterator[Shape]:
    """One path may hold all the bars of a series, or all the strokes of a logo. Curves count by their controls."""
    parts = [(around_points(points), _is_block(points)) for points in outlines if len(points) > 2]
    if parts and not all(is_block for _, is_block in parts):
        parts = [(around(rect for rect, _ in parts), False)]
    return clipped(parts, clip, colour)


def clipped(parts: Iterable[tuple[Rect, bool]], clip: Rect, colour: Colour = None) -> Iterator[Shape]:
    """An axis that does not start at zero cuts its bars off."""
    for rect, is_block in parts:
        shown = rect.cut_to(clip)
        if shown.width >= 0 and shown.height >= 0:
            yield Shape(shown, is_block, colour)


def _is_block(points: Sequence[complex]) -> bool:
    rect = around_points(points)
    area = abs(sum((a.conjugate() * b).imag for a, b in zip(points, [*points[1:], points[0]], strict=True))) / 2
    return area >= _MIN_FILLED_SHARE * rect.width * rect.height - 1e-6
