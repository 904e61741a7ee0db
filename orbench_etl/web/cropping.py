"""Which part of a page to show, so that a number, its row label and its column header are all large."""

from collections.abc import Sequence

from PIL import Image

from orbench_etl.domain.claims import Box

# In points. A line of a paper takes about 12.
_ABOVE = 64
_BELOW = 56
_SIDE_MARGIN = 14
_NARROWEST = 300
_LONGEST_GAP = 220
"""Between a header and a row, beyond which the rows between are left out."""
_AT_A_CUT = 36
_TALLEST_LINE = 16
_PAPER_WIDTH = 612
_LIGHTEST_INK = 200


def strips(marks: Sequence[Box], ink: Image.Image, width: float, height: float) -> list[Box]:
    """One band across the page, or several where the marks are far apart. All have the same left and right."""
    # Boxes on a picture file or a poster are in larger numbers than those on a sheet of paper.
    unit = max(width / _PAPER_WIDTH, 1)
    bands = [
        (_between_lines(ink, top, -1, height), _between_lines(ink, bottom, 1, height))
        for top, bottom in _bands(marks, unit, height)
    ]
    extents = [*(extent for band in bands if (extent := _inked(ink, band, width))), *((m[0], m[2]) for m in marks)]
    left, right = min(extent[0] for extent in extents), max(extent[1] for extent in extents)
    margin = max(_SIDE_MARGIN * unit, (_NARROWEST * unit - (right - left)) / 2)
    return [(max(left - margin, 0), top, min(right + margin, width), bottom) for top, bottom in bands]


def ink_of(picture: Image.Image) -> Image.Image:
    """A small mask of what is printed, from which the page's empty margins can be told."""
    return picture.convert("L").point(lambda level: 255 * (level < _LIGHTEST_INK)).reduce(4)


def padded(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _bands(marks: Sequence[Box], unit: float, height: float) -> list[tuple[float, float]]:
    ordered = sorted(marks, key=lambda mark: mark[1])
    bands, top, bottom = [], ordered[0][1] - _ABOVE * unit, ordered[0][3]
    for mark in ordered[1:]:
        if mark[1] - bottom > _LONGEST_GAP * unit:
            bands.append((top, bottom + _AT_A_CUT * unit))
            top = mark[1] - _AT_A_CUT * unit
        bottom = max(bottom, mark[3])
    bands.append((top, bottom + _BELOW * unit))
    return [(max(top, 0), min(bottom, height)) for top, bottom in bands if top < height and bottom > 0] or [(0, height)]


def _between_lines(ink: Image.Image, edge: float, outwards: int, height: float) -> float:
    """The edge, moved out to the nearest blank so that it cuts no line of text in half."""
    scale = ink.height / height
    for step in range(round(_TALLEST_LINE * scale)):
        row = int(edge * scale) + outwards * step
        if 0 <= row < ink.height and ink.crop((0, row, ink.width, row + 1)).getbbox() is None:
            return (row + (outwards > 0)) / scale
    return edge


def _inked(ink: Image.Image, band: tuple[float, float], width: float) -> tuple[float, float] | None:
    scale = ink.width / width
    found = ink.crop((0, int(band[0] * scale), ink.width, int(band[1] * scale) + 1)).getbbox()
    return (found[0] / scale, found[2] / scale) if found else None
