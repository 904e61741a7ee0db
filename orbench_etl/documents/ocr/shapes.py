"""The bars, swatches, logos and rules of a raster picture, by OpenCV. All positions are in its pixels."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from orbench_etl.documents.charts.drawing import Label, Rect, Shape, around
from orbench_etl.documents.model import Rule
from orbench_etl.documents.ocr.pixels import Pixels, contrast

_EDGE_CONTRAST = 5
_INK_CONTRAST = 12
_SAME_COLOUR = 10
_MIN_FILLED_SHARE = 0.8
_MIN_BARE_SHARE = 0.35
"""Of a bar, which a logo or a value may cover in part."""
_HALO_SHARE = 0.3
_MIN_SOLID_SHARE = 0.7
# In heights of the text.
_THIN_LINE = 0.35
_MIN_BAR_WIDTH = 0.4
_MAX_MARK = 5.0
_MIN_RULE_LENGTH = 8.0


def text_size(labels: Sequence[Label]) -> float:
    return median(label.size for label in labels)


def find_shapes(pixels: Pixels, labels: Sequence[Label], grain: float) -> list[Shape]:
    size = text_size(labels)
    # OCR takes many a logo for a letter or two.
    words = [label for label in labels if len(label.string) > 2 or any(map(str.isdigit, label.string))]
    bare = _without(pixels, words)
    # The median wipes out hatching, grid lines and error bars, and with them the outline of a white bar.
    window = max(2 * round(_THIN_LINE * size / 2) + 1, 3)
    smooth = cv2.medianBlur(bare, window)
    paper = np.median(smooth[::8, ::8].reshape(-1, 3), axis=0)
    blocks = _joined(list(_flat_areas(smooth, size, paper)), smooth, grain)
    # Thick hatching takes a wider window, which also blurs narrow bars together.
    for area in _flat_areas(cv2.medianBlur(smooth, 2 * window + 1), size, None):
        if min(area.width, area.height) > size and not _is_paper(smooth, area, paper):
            blocks = _with_hatched(area, blocks, smooth, grain)
    outlined = (each for each in _flat_areas(bare, size, None) if _is_new(each, blocks))
    blocks += [each for each in outlined if not _is_paper(bare, each, paper) or _is_labelled(each, words, size)]
    marks = [each for each in _marks(bare, size) if not any(word.rect.holds(each.rect) for word in words)]
    blocks = [each for each in blocks if not _is_lettering(each, words)]
    return [Shape(each) for each in blocks if not any(_is_part_of(each, mark) for mark in marks)] + marks


def _without(pixels: Pixels, words: Sequence[Label]) -> Pixels:
    """Words are painted over wherever the same colour stands above and below them."""
    bare = pixels.copy()
    for rect in (token.rect for word in words for token in word.tokens if word.is_level):
        top, bottom = max(round(rect.top) - 1, 0), min(round(rect.bottom) + 1, len(bare) - 1)
        columns = np.arange(max(round(rect.left) - 1, 0), min(round(rect.right) + 1, bare.shape[1]))
        same = columns[np.abs(bare[top, columns].astype(int) - bare[bottom, columns]).max(axis=1) < _SAME_COLOUR]
        bare[top:bottom, same] = bare[top, same]
    return bare


def _flat_areas(pixels: Pixels, size: float, paper: Pixels | None) -> Iterator[Rect]:
    """The rectangles within which the colour changes only gradually.

    Given the colour of the paper, other areas are cut up too: touching bars of one colour make one area.
    """
    flat = (contrast(pixels) <= _EDGE_CONTRAST).astype(np.uint8)
    _, numbers, areas, _ = cv2.connectedComponentsWithStats(flat, connectivity=4)
    large = (areas[:, 2:4].max(axis=1) > _MIN_BAR_WIDTH * size) & (areas[:, 2:4].min(axis=1) > 1)
    for number in np.flatnonzero(large[1:]) + 1:
        left, top, width, height, _ = areas[number].tolist()
        window = np.s_[top : top + height, left : left + width]
        mask = numbers[window] == number
        is_inked = paper is not None and np.abs(pixels[window][0][mask[0]][0] - paper).max() > _EDGE_CONTRAST
        parts = _steps(mask, size) if is_inked and min(width, height) > size else []
        if not parts and _is_block(mask):
            parts = [Rect(0, 0, width, height)]
        # An edge is two or three pixels wide, and half of it is the area's.
        yield from (Rect(left + x.left, top + x.top, left + x.right, top + x.bottom).grown(1.25) for x in parts)


def _is_block(mask: Pixels) -> bool:
    height, width = mask.shape
    outline = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
    is_convex = cv2.contourArea(cv2.convexHull(outline)) >= _MIN_FILLED_SHARE * (width - 1) * (height - 1)
    return bool(is_convex and mask.mean() > _MIN_BARE_SHARE)


def _steps(mask: Pixels, size: float) -> list[Rect]:
    """The bars of an area that has one straight side and a stepped one, upright or lying."""
    height, width = mask.shape
    if upright := _upright_steps(mask, size):
        return [Rect(start, top, end, height) for start, end, top in upright]
    return [Rect(0, start, width - top, end) for start, end, top in _upright_steps(mask.T[::-1], size)]


def _upright_steps(mask: Pixels, size: float) -> list[tuple[int, int, int]]:
    tops, feet = mask.argmax(axis=0), mask[::-1].argmax(axis=0)
    jumps = [0, *(np.flatnonzero(np.abs(np.diff(tops)) > size / 4) + 1).tolist(), len(tops)]
    steps = [(start, end, int(np.median(tops[start:end]))) for start, end in pairwise(jumps) if end - start > size]
    widths = [end - start for start, end, _ in steps]
    if len(steps) < 2 or sum(widths) < 0.85 * len(tops) or (feet > size / 4).mean() > 0.15:
        return []
    # Neighbours of nearly one length make one wide step, and the bars of a chart are all of one width.
    counts = [round(width / min(widths)) for width in widths]
    if max(counts) > 3 or any(
        abs(width / count - min(widths)) > 0.2 * min(widths) for width, count in zip(widths, counts, strict=True)
    ):
        return []
    cuts = (
        np.linspace(start, end, count + 1).astype(int).tolist()
        for (start, end, _), count in zip(steps, counts, strict=True)
    )
    return [(start, end, int(np.median(tops[start:end]))) for each in cuts for start, end in pairwise(each)]


def _with_hatched(area: Rect, blocks: list[Rect], pixels: Pixels, grain: float) -> list[Rect]:
    """The area takes the place of scraps of its colour. A block that is found already stays as it is."""
    scraps = [each for each in blocks if area.grown(grain).cut_to(each) == each]
    is_known = any(each.holds(area) and each.width < 2 * area.width and each not in scraps for each in blocks)
    is_known |= any(
        max(each.width / area.width, each.height / area.height) > 0.9 and _share(each, area) > 0.6 for each in scraps
    )
    if is_known or not all(_same_colour(pixels, area, each) for each in scraps if _share(each, area) > 0.05):
        return blocks
    is_covered = (
        sum(_share(each, area) for each in scraps) > _MIN_FILLED_SHARE and len({round(x.top) for x in scraps}) == 1
    )
    return blocks if is_covered else [*(each for each in blocks if each not in scraps), area]


def _share(part: Rect, whole: Rect) -> float:
    return part.width * part.height / (whole.width * whole.height)


def _colour(pixels: Pixels, area: Rect) -> Pixels:
    top, left = max(int(area.top) + 2, 0), max(int(area.left) + 2, 0)
    inner = pixels[top : max(int(area.bottom) - 1, top + 1) : 2, left : max(int(area.right) - 1, left + 1) : 2]
    return np.asarray(np.median(inner, axis=(0, 1)))


def _is_paper(pixels: Pixels, area: Rect, paper: Pixels) -> bool:
    return bool(np.abs(_colour(pixels, area) - paper).max() <= _EDGE_CONTRAST / 2)


def _same_colour(pixels: Pixels, one: Rect, other: Rect) -> bool:
    return bool(np.abs(_colour(pixels, one) - _colour(pixels, other)).max() < _SAME_COLOUR)


def _is_labelled(area: Rect, words: Sequence[Label], size: float) -> bool:
    """A white bar has its value centred beyond its end, and a white swatch its name. A cell of a grid has neither."""
    near = (word.rect for word in words if 0 < word.rect.distance(area) < size)
    above = any(rect.y < area.top and abs(rect.x - area.x) < size / 4 for rect in near)
    beside = (word.rect for word in words if 0 < word.rect.left - area.right < size)
    return above or any(abs(rect.y - area.y) < size / 4 for rect in beside) or min(area.width, area.height) > 10 * size


def _joined(areas: list[Rect], pixels: Pixels, grain: float) -> list[Rect]:
    """A logo or a thick line across an upright bar leaves two pieces of one colour."""
    joined: list[Rect] = []
    for area in sorted(areas, key=lambda each: (each.top, each.left)):
        at = next((at for at, other in enumerate(joined) if _is_cut_from(other, area, pixels, grain)), None)
        if at is None:
            joined.append(area)
        else:
            joined[at] = around([joined[at], area])
    return joined


def _is_cut_from(first: Rect, second: Rect, pixels: Pixels, grain: float) -> bool:
    is_below = abs(first.left - second.left) <= grain and abs(first.right - second.right) <= grain
    is_near = -grain <= second.top - first.bottom <= 1.1 * second.width
    return is_below and is_near and first.height + second.height > second.width and _same_colour(pixels, first, second)


def _is_new(area: Rect, known: Sequence[Rect]) -> bool:
    """Not a piece of a known bar. A plot's background holds it too, but is far larger in both directions."""
    holders = (each for each in known if each.grown(2).holds(area))
    return not any(each.width < 3 * area.width or each.height < 1.5 * area.height for each in holders)


def _is_lettering(area: Rect, words: Sequence[Label]) -> bool:
    return any(word.rect.grown(2).cut_to(area) == area for word in words)


def _is_part_of(area: Rect, mark: Shape) -> bool:
    return not mark.is_block and mark.rect.grown(2).cut_to(area) == area


def _marks(pixels: Pixels, size: float) -> Iterator[Shape]:
    """Small things that stand free: swatches, which are solid, and logos."""
    edges = (contrast(pixels) > _INK_CONTRAST).astype(np.uint8)
    reach = max(round(0.2 * size), 2)
    closed = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(closed)[2][1:].tolist():
        if min(width, height) > max(0.3 * size, 4) and max(width, height) < _MAX_MARK * size:
            window = pixels[top : top + height, left : left + width].astype(int)
            ink = np.abs(window - pixels[max(top - 1, 0), max(left - 1, 0)]).max(axis=2)
            # JPEG leaves a faint halo around a mark.
            x, y, across, down = cv2.boundingRect((ink > _HALO_SHARE * ink.max()).astype(np.uint8))
            if min(across, down) > 2:
                is_solid = (ink[y : y + down, x : x + across] > _EDGE_CONTRAST).mean() > _MIN_SOLID_SHARE
                yield Shape(Rect(left + x, top + y, left + x + across, top + y + down), bool(is_solid))


def find_rules(pixels: Pixels, labels: Sequence[Label]) -> list[Rule]:
    """Long level edges, which part the rows of a pictured table. An upright line may cut through them."""
    size = text_size(labels)
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    edges: Pixels = (cv2.absdiff(grey[2:], grey[:-2]) > _EDGE_CONTRAST).astype(np.uint8)
    for left, top, right, bottom in (label.rect for label in labels):
        edges[max(round(top), 0) : round(bottom), max(round(left), 0) : round(right)] = 0
    for step, length in (cv2.MORPH_OPEN, 2.0), (cv2.MORPH_CLOSE, 1.0), (cv2.MORPH_OPEN, _MIN_RULE_LENGTH):
        edges = cv2.morphologyEx(edges, step, np.ones((1, 2 * round(length * size / 2) + 1), np.uint8))
    lines = cv2.connectedComponentsWithStats(cv2.dilate(edges, np.ones((3, 1), np.uint8)))[2][1:].tolist()
    return [Rule(x, x + width, y + height / 2 + 1) for x, y, width, height, _ in lines if height < 0.6 * size + 4]
