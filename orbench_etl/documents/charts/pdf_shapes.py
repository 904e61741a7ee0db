"""The shapes of a PDF page, exactly: each part of a path, without its stroke, and cut to its clipping path."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import repeat

import pypdfium2
from pypdfium2 import raw

from orbench_etl.documents.charts.drawing import Rect, Shape, around_points
from orbench_etl.documents.charts.outlines import clipped, shapes_of
from orbench_etl.documents.pdf import calls
from orbench_etl.documents.pdf.calls import F0, F1, F2, F3, FLOATS, I0, I1, I2, I3, INTS
from orbench_etl.documents.pdf.drawing import MAX_FORM_DEPTH, MAX_FORM_PATHS, MAX_SEGMENTS
from orbench_etl.documents.pdf.matrices import Matrix, chained, moved_box, to_shown

_RECTANGLE_SEGMENTS = (4, 5, 6)


@dataclass
class PageShapes:
    shapes: list[Shape] = field(default_factory=list)
    lone_forms: list[Rect] = field(default_factory=list)
    """Forms that hold one path, as a letter does that matplotlib draws outside its font."""


def page_shapes(page: pypdfium2.PdfPage) -> PageShapes:
    found = PageShapes()
    objects = map(calls.page_object, repeat(calls.address(page.raw)), range(raw.FPDFPage_CountObjects(page)))
    _read(found, objects, to_shown(page), Rect(0, 0, *page.get_size()), depth=0)
    # Hatching is painted over a plain fill, and then neither colour alone says how the shape looks.
    colours = defaultdict(set)
    for shape in found.shapes:
        colours[shape.rect.box].add(shape.colour)
    found.shapes = [replace(x, colour=None) if len(colours[x.rect.box] - {None}) > 1 else x for x in found.shapes]
    return found


def _read(found: PageShapes, objects: Iterable[int], matrix: Matrix, outer: Rect, depth: int) -> None:
    for handle in objects:
        kind = calls.object_type(handle)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            continue
        clip = _clip(handle, matrix, outer)
        if kind == raw.FPDF_PAGEOBJ_PATH:
            found.shapes += _path(handle, matrix, clip)
        elif kind != raw.FPDF_PAGEOBJ_FORM:
            found.shapes += clipped([(_bounds(handle, matrix), True)], clip)
        elif depth < MAX_FORM_DEPTH and (size := calls.form_size(handle)) <= MAX_FORM_PATHS:
            if size == 1:
                found.lone_forms.append(_bounds(handle, matrix))
            inner = map(calls.form_object, repeat(handle), range(size))
            _read(found, inner, _matrix(handle, matrix), clip, depth + 1)


def _path(handle: int, outer: Matrix, clip: Rect) -> Iterator[Shape]:
    """A rectangle that is only outlined is a bar too."""
    size = calls.path_size(handle)
    calls.path_mode(handle, I0, I1)
    is_filled, is_stroked = INTS[0], INTS[1]
    colour = tuple(INTS) if calls.fill_colour(handle, I0, I1, I2, I3) else None
    is_clear = colour and not colour[3]
    if size < 4 or not ((is_filled and not is_clear) or (is_stroked and size in _RECTANGLE_SEGMENTS)):
        return iter(())
    if size > MAX_SEGMENTS:
        return clipped([(_bounds(handle, outer), False)], clip)
    segments = map(calls.path_segment, repeat(handle), range(size))
    return shapes_of(_outlines(segments, _matrix(handle, outer)), clip, colour if is_filled else None)


def _outlines(segments: Iterable[int], matrix: Matrix) -> list[list[complex]]:
    a, b, c, d, e, f = matrix
    outlines: list[list[complex]] = []
    for segment in segments:
        if not outlines or calls.segment_type(segment) == raw.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        calls.segment_point(segment, F0, F1)
        x, y = FLOATS[0], FLOATS[1]
        outlines[-1].append(complex(a * x + c * y + e, b * x + d * y + f))
    return outlines


def _clip(handle: int, matrix: Matrix, clip: Rect) -> Rect:
    paths = calls.object_clip(handle)
    for path in range(calls.clip_count(paths)):
        if 0 < (size := calls.clip_size(paths, path)) <= MAX_SEGMENTS:
            outlines = _outlines(map(calls.clip_segment, repeat(paths), repeat(path), range(size)), matrix)
            clip = clip.cut_to(around_points(point for outline in outlines for point in outline))
    return clip


def _bounds(handle: int, matrix: Matrix) -> Rect:
    calls.object_bounds(handle, F0, F1, F2, F3)
    return Rect(*moved_box(matrix, FLOATS[0], FLOATS[1], FLOATS[2], FLOATS[3]))


def _matrix(handle: int, outer: Matrix) -> Matrix:
    calls.object_matrix(handle, F0)
    a, b, c, d, e, f = FLOATS
    return chained((a, b, c, d, e, f), outer)
