"""What a page paints besides text: areas, pictures and straight lines, in the order of painting."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, repeat

import pypdfium2
from pypdfium2 import raw

from orbench_etl.documents.model import Rule, VerticalRule
from orbench_etl.documents.pdf import calls
from orbench_etl.documents.pdf.calls import F0, F1, F2, F3, FLOATS, I0, I1, I2, I3, INTS
from orbench_etl.documents.pdf.matrices import Matrix, chained, levelling, moved_box, to_shown
from orbench_etl.domain.claims import Box

# In points.
MAX_RULE_THICKNESS = 2.5
MIN_RULE_LENGTH = 3.0
MIN_GRID_SIDE = 8.0
# A path of more segments is a curve or a drawn letter, and a form of more objects is a plot.
MAX_SEGMENTS = 400
MAX_FORM_PATHS = 3000
MAX_FORM_DEPTH = 15
MAX_RULES = 600
_RECTANGLE_SEGMENTS = 5
_WHITE = 250
_UNMOVED: Matrix = (1, 0, 0, 1, 0, 0)

Colour = tuple[int, int, int, int]
"""Red, green, blue and opacity, each up to 255."""


@dataclass(slots=True)
class Area:
    box: Box
    order: int
    colour: Colour | None
    """None for a picture or a gradient."""
    is_rectangle: bool = False
    is_picture: bool = False


@dataclass(slots=True)
class Form:
    """The page, or a group of objects with coordinates of its own."""

    matrix: Matrix
    handle: int = 0
    parent: "Form | None" = None


@dataclass
class Drawing:
    """All boxes are on the page as shown."""

    areas: list[Area] = field(default_factory=list)
    lines: list[Box] = field(default_factory=list)
    """Level or upright, and of no thickness."""
    slashes: list[Box] = field(default_factory=list)
    """Around each slanted stroke that stands alone."""
    texts: dict[int, tuple[int, Form]] = field(default_factory=dict)
    """Each text object's place in the order of painting, and what holds it."""
    count: int = 0


def drawing_of(page: pypdfium2.PdfPage) -> Drawing:
    drawing = Drawing()
    count = raw.FPDFPage_CountObjects(page)
    objects = list(map(calls.page_object, repeat(calls.address(page.raw)), range(count)))
    _read_objects(drawing, objects, Form(to_shown(page)), depth=0)
    return drawing


def largest_picture(page: pypdfium2.PdfPage) -> float:
    """Its area, in square points."""
    count = raw.FPDFPage_CountObjects(page)
    waiting = [(list(map(calls.page_object, repeat(calls.address(page.raw)), range(count))), _UNMOVED)]
    largest = 0.0
    while waiting:
        objects, matrix = waiting.pop()
        kinds = list(map(calls.object_type, objects))
        if max(kinds, default=0) < raw.FPDF_PAGEOBJ_IMAGE:
            continue
        for handle, kind in zip(objects, kinds, strict=True):
            if kind == raw.FPDF_PAGEOBJ_IMAGE:
                left, top, right, bottom = _bounds(handle, matrix)
                largest = max(largest, (right - left) * (bottom - top))
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                inner = list(map(calls.form_object, repeat(handle), range(calls.form_size(handle))))
                waiting.append((inner, _matrix(handle, matrix)))
    return largest


def _read_objects(drawing: Drawing, objects: list[int], form: Form, depth: int) -> None:
    kinds = list(map(calls.object_type, objects))
    is_plot = depth > 0 and kinds.count(raw.FPDF_PAGEOBJ_PATH) > MAX_FORM_PATHS
    for handle, kind in zip(objects, kinds, strict=True):
        drawing.count += 1
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            drawing.texts[handle] = (drawing.count, form)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            if not is_plot:
                _read_path(drawing, handle, form.matrix)
        elif kind != raw.FPDF_PAGEOBJ_FORM:
            box = _bounds(handle, form.matrix)
            drawing.areas.append(Area(box, drawing.count, None, is_picture=kind == raw.FPDF_PAGEOBJ_IMAGE))
        elif depth < MAX_FORM_DEPTH:
            inner = list(map(calls.form_object, repeat(handle), range(calls.form_size(handle))))
            _read_objects(drawing, inner, Form(_matrix(handle, form.matrix), handle, form), depth + 1)


def _bounds(handle: int, matrix: Matrix) -> Box:
    calls.object_bounds(handle, F0, F1, F2, F3)
    return moved_box(matrix, FLOATS[0], FLOATS[1], FLOATS[2], FLOATS[3])


def _matrix(handle: int, outer: Matrix) -> Matrix:
    calls.object_matrix(handle, F0)
    a, b, c, d, e, f = FLOATS
    return chained((a, b, c, d, e, f), outer)


def _read_path(drawing: Drawing, handle: int, matrix: Matrix) -> None:
    left, top, right, bottom = box = _bounds(handle, matrix)
    if right - left < MIN_RULE_LENGTH and bottom - top < MIN_RULE_LENGTH:
        return
    calls.path_mode(handle, I0, I1)
    is_filled, is_stroked = INTS[0], INTS[1]
    known = (calls.fill_colour if is_filled else calls.stroke_colour)(handle, I0, I1, I2, I3)
    colour = (INTS[0], INTS[1], INTS[2], INTS[3]) if known else None
    if colour and not colour[3] and not (is_filled and is_stroked):
        return
    if min(right - left, bottom - top) <= MAX_RULE_THICKNESS:
        drawing.lines.append(_centre_line(box))
        return
    size = calls.path_size(handle)
    is_large = max(right - left, bottom - top) >= MIN_GRID_SIDE
    may_hold_rules = is_large and size <= MAX_SEGMENTS and (is_stroked or size > _RECTANGLE_SEGMENTS)
    outlines = list(_straight_outlines(handle, size, matrix)) if may_hold_rules else []
    if is_stroked:
        _add_strokes(drawing, outlines)
    if is_filled:
        _add_fills(drawing, outlines, Area(box, drawing.count, colour, size == _RECTANGLE_SEGMENTS))


_Outline = list[tuple[float, float]]


def _straight_outlines(handle: int, size: int, outer: Matrix) -> Iterator[_Outline]:
    """The corners of each part of a path, up to the first curve."""
    a, b, c, d, e, f = _matrix(handle, outer)
    outline: _Outline = []
    for index in range(size):
        segment = calls.path_segment(handle, index)
        kind = calls.segment_type(segment)
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            return
        if kind == raw.FPDF_SEGMENT_MOVETO and outline:
            yield outline
            outline = []
        calls.segment_point(segment, F0, F1)
        x, y = FLOATS[0], FLOATS[1]
        outline.append((a * x + c * y + e, b * x + d * y + f))
    if outline:
        yield outline


def _add_strokes(drawing: Drawing, outlines: list[_Outline]) -> None:
    for outline in outlines:
        for (x0, y0), (x1, y1) in pairwise(outline):
            box = (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
            if abs(x1 - x0) < 1 or abs(y1 - y0) < 1:
                drawing.lines.append(_centre_line(box))
            elif len(outline) == 2:
                drawing.slashes.append(box)


def _add_fills(drawing: Drawing, outlines: list[_Outline], whole: Area) -> None:
    """One path may hold all the rules or shaded cells of a table."""
    if len(outlines) < 2 or any(len(outline) > _RECTANGLE_SEGMENTS for outline in outlines):
        drawing.areas.append(whole)
        return
    for outline in outlines:
        xs, ys = zip(*outline, strict=True)
        box = (min(xs), min(ys), max(xs), max(ys))
        if min(box[2] - box[0], box[3] - box[1]) <= MAX_RULE_THICKNESS:
            drawing.lines.append(_centre_line(box))
        else:
            drawing.areas.append(Area(box, whole.order, whole.colour))


def _centre_line(box: Box) -> Box:
    left, top, right, bottom = box
    if right - left >= bottom - top:
        return left, (top + bottom) / 2, right, (top + bottom) / 2
    return (left + right) / 2, top, (left + right) / 2, bottom


def rules_of(drawing: Drawing, angle: int = 0) -> tuple[list[Rule], list[VerticalRule]]:
    """As seen when text at this angle is level. Pieces that touch are joined: word processors rule cell by cell."""
    matrix = levelling(angle)
    lines = [moved_box(matrix, *line) for line in drawing.lines] if angle else drawing.lines
    level = _joined([(top, left, right) for left, top, right, bottom in lines if top == bottom])
    upright = _joined([(left, top, bottom) for left, top, _, bottom in lines if top != bottom])
    edges: dict[Colour, list[tuple[float, float, float]]] = {}
    for area in drawing.areas:
        if area.is_rectangle and area.colour and min(area.colour[:3]) < _WHITE:
            left, top, right, bottom = moved_box(matrix, *area.box) if angle else area.box
            edges.setdefault(area.colour, []).extend(((top, left, right), (bottom, left, right)))
    fills = _joined([edge for same in edges.values() for edge in _outer_edges(same)])
    rules = [Rule(left, right, y) for y, left, right in level] + [Rule(x0, x1, y, fill=True) for y, x0, x1 in fills]
    return rules, [VerticalRule(top, bottom, x) for x, top, bottom in upright]


def _outer_edges(edges: list[tuple[float, float, float]]) -> list[tuple[float, float, float]]:
    """Without those where two areas of one colour meet. Tops and bottoms alternate in the list."""
    tops, bottoms = ({(round(y), round(left)) for y, left, _ in edges[side::2]} for side in (0, 1))
    return [edge for edge in edges if (key := (round(edge[0]), round(edge[1]))) not in tops or key not in bottoms]


def _joined(pieces: list[tuple[float, float, float]]) -> list[tuple[float, float, float]]:
    """Each is a place across the line, and its start and end along it. Only the longest are kept."""
    joined: list[tuple[float, float, float]] = []
    last = None
    for level, start, end, place in sorted((round(place), start, end, place) for place, start, end in pieces):
        if level == last and start <= joined[-1][2] + 1:
            joined[-1] = (joined[-1][0], joined[-1][1], max(joined[-1][2], end))
        else:
            joined.append((place, start, end))
        last = level
    long = (piece for piece in joined if piece[2] - piece[1] >= MIN_RULE_LENGTH)
    return sorted(long, key=lambda piece: piece[1] - piece[2])[:MAX_RULES]
