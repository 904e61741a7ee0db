"""The charts of an inline SVG element. Boxes are in its own units, and each value has its offset in the source too."""

import math
import re
import zlib
from collections.abc import Iterator, Mapping
from statistics import fmean, median

from bs4 import Tag
from bs4.element import PreformattedString
from fontTools.misc.transform import Identity, Transform
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from PIL import ImageColor

from orbench_etl.documents.charts.drawing import Drawing, Fill, Rect, Shape, Token, around_points, labels_of
from orbench_etl.documents.charts.outlines import shapes_of
from orbench_etl.documents.charts.reader import read_charts
from orbench_etl.documents.charts.svg_styles import Style, Styles, length, numbers_in, transform_of
from orbench_etl.documents.html.elements import attribute
from orbench_etl.documents.model import Picture, Table
from orbench_etl.documents.offsets import unstamp

MAX_ELEMENTS = 5000
_MAX_PATH_CHARACTERS = 20_000
_NOT_PAINTED = frozenset(
    {"defs", "clippath", "mask", "pattern", "symbol", "marker", "style", "title", "desc", "script"}
)
_EVERYWHERE = Rect(-1e9, -1e9, 1e9, 1e9)
_REFERENCE = re.compile(r"""url\(\s*['"]?#([^'")\s]+)""")
# In heights of the text. No font is loaded, so widths are those of a usual one.
_GRAIN = 0.04
_LETTER_WIDTH = 0.55
_NARROW_LETTER_WIDTH = 0.3
_NARROW_LETTERS = frozenset(" .,:;'()-/|!Iijlft")
_MIDDLE = {"middle": 0.0, "central": 0.0, "hanging": 0.45, "text-before-edge": 0.55, "text-after-edge": -0.55}
_MIDDLE_ABOVE_BASELINE = -0.3


def svg_charts(svg: Tag) -> list[Table | Picture]:
    elements = svg.find_all(True)
    if len(elements) > MAX_ELEMENTS or sum(each.name == "text" for each in elements) < 3:
        return []
    painter = _Painter(svg)
    painter.paint_children(svg, Identity, painter.styles.of(svg, {}), _EVERYWHERE)
    if not painter.tokens:
        return []
    grain = _GRAIN * median(token.size for line in painter.tokens for token in line)
    labels = [label for line in painter.tokens for label in labels_of(line)]
    return read_charts(Drawing(labels, list(painter.fills), grain, painter.fills.__getitem__)).blocks


class _Painter:
    def __init__(self, svg: Tag) -> None:
        self.styles = Styles(svg)
        self.tokens: list[list[Token]] = []
        self.fills: dict[Shape, Fill] = {}
        self._named: Mapping[str, Tag] = {attribute(tag, "id"): tag for tag in svg.find_all(id=True)}
        self._painted: dict[Rect, Shape] = {}

    def paint_children(self, parent: Tag, outer: Transform, inherited: Style, clip: Rect) -> None:
        for tag in parent.find_all(True, recursive=False):
            style = self.styles.of(tag, inherited)
            if tag.name in _NOT_PAINTED or _is_hidden(style):
                continue
            matrix = outer.transform(transform_of(tag, style))
            shown = clip.cut_to(self._clip(style, matrix))
            if tag.name == "text":
                lines = self._lines(tag, matrix, style)
                self.tokens += [line for line in lines if line and shown.holds(line[0].rect)]
            elif outlines := _outlines(tag, matrix):
                self._paint(outlines, style, shown)
            else:
                self.paint_children(tag, matrix, style, shown)

    def _referred(self, value: str) -> Tag | None:
        reference = _REFERENCE.match(value)
        return self._named.get(reference[1]) if reference else None

    def _clip(self, style: Style, matrix: Transform) -> Rect:
        path = self._referred(style.get("clip-path", ""))
        parts = [] if path is None or attribute(path, "clippathunits") == "objectBoundingBox" else path.find_all(True)
        outlines = (each for tag in parts for each in _outlines(tag, matrix.transform(transform_of(tag, {}))))
        points = [point for outline in outlines for point in outline]
        return around_points(points) if points else _EVERYWHERE

    def _paint(self, outlines: list[list[complex]], style: Style, clip: Rect) -> None:
        if style.get("fill") in ("none", "transparent"):
            return
        fill = self._fill(style)
        for shape in shapes_of(outlines, clip):
            # Hatching may be painted over a plain fill.
            under = self._painted.setdefault(shape.rect, shape)
            is_hatching = under is not shape and fill.pattern
            self.fills[under] = Fill(self.fills[under].colour, fill.pattern) if is_hatching else fill

    def _fill(self, style: Style) -> Fill:
        """A pattern, or a colour that only a style sheet elsewhere knows, is told from others by its name."""
        paint = style.get("fill") or style.get("class") or "black"
        paint = style.get("color", paint) if paint == "currentColor" else paint
        opacity = length(style.get("fill-opacity"), 1) * length(style.get("opacity"), 1)
        if colour := _colour(paint, opacity):
            return Fill(colour)
        server = self._referred(paint)
        parts = [self.styles.of(tag, {}) for tag in server.find_all(True)] if server else []
        if stops := [colour for part in parts if (colour := _colour(part.get("stop-color", ""), opacity))]:
            red, green, blue = map(fmean, zip(*stops, strict=True))
            return Fill((red, green, blue))
        ground = _colour(parts[0].get("fill", ""), opacity) if parts else None
        name = zlib.crc32(paint.encode())
        return Fill(ground or (0, 0, 0), tuple(float(name >> bit & 1) for bit in range(32)))

    def _lines(self, text: Tag, matrix: Transform, style: Style) -> Iterator[list[Token]]:
        """A line is aligned as a whole, and ends where a span gives a position of its own."""
        at, line, line_style = 0j, "", style
        for tag, own, words in self._runs(text, style):
            size = length(own.get("font-size"), 16)
            if tag is not None and any(tag.has_attr(name) for name in ("x", "y", "dy")):
                yield _tokens(line, at, line_style, matrix)
                x = length(attribute(tag, "x"), at.real + _width(line) * size) + length(attribute(tag, "dx"), 0, size)
                y = length(attribute(tag, "y"), at.imag) + length(attribute(tag, "dy"), 0, size)
                at, line = complex(x, y), ""
            line, line_style = line + words, line_style if line.strip() else own
        yield _tokens(line, at, line_style, matrix)

    def _runs(self, tag: Tag, style: Style) -> Iterator[tuple[Tag | None, Style, str]]:
        yield tag, style, ""
        for child in tag.children:
            if isinstance(child, Tag):
                own = self.styles.of(child, style)
                if child.name not in _NOT_PAINTED and not _is_hidden(own):
                    yield from self._runs(child, own)
            elif not isinstance(child, PreformattedString):
                yield None, style, str(child)


def _is_hidden(style: Style) -> bool:
    is_clear = not length(style.get("opacity"), 1) or not length(style.get("fill-opacity"), 1)
    is_struck = "line-through" in style.get("text-decoration", "")
    return is_clear or is_struck or style.get("display") == "none" or style.get("visibility") == "hidden"


def _colour(paint: str, opacity: float) -> tuple[float, float, float] | None:
    """As it looks on white."""
    if paint.startswith("rgba(") and len(parts := numbers_in(paint)) == 4:
        paint, opacity = f"rgb({parts[0]:.0f},{parts[1]:.0f},{parts[2]:.0f})", opacity * parts[3]
    try:
        red, green, blue = (255 + opacity * (channel - 255) for channel in ImageColor.getrgb(paint)[:3])
    except ValueError:
        return None
    return red, green, blue


def _outlines(tag: Tag, matrix: Transform) -> list[list[complex]]:
    x, y, width, height, radius = (length(attribute(tag, name), 0) for name in ("x", "y", "width", "height", "r"))
    if tag.name == "circle":
        x, y = (length(attribute(tag, name), 0) - radius for name in ("cx", "cy"))
        width = height = 2 * radius
    if tag.name in ("rect", "circle"):
        outlines = [[(x, y), (x + width, y), (x + width, y + height), (x, y + height)]]
    elif tag.name == "polygon":
        sides = numbers_in(attribute(tag, "points"))
        outlines = [list(zip(sides[::2], sides[1::2], strict=False))]
    else:
        outlines = _path(attribute(tag, "d")) if tag.name == "path" else []
    return [[complex(*matrix.transformPoint(point)) for point in outline] for outline in outlines]


def _path(commands: str) -> list[list[tuple[float, float]]]:
    pen = RecordingPen()
    try:
        parse_path(commands if len(commands) < _MAX_PATH_CHARACTERS else "", pen)
    except (ValueError, IndexError, ArithmeticError):
        return []
    outlines: list[list[tuple[float, float]]] = []
    for command, points in pen.value:
        if command == "moveTo" or not outlines:
            outlines.append([])
        outlines[-1] += [point for point in points if all(map(math.isfinite, point))]
    return outlines


def _width(string: str) -> float:
    return sum(_NARROW_LETTER_WIDTH if letter in _NARROW_LETTERS else _LETTER_WIDTH for letter in string)


def _tokens(stamped: str, at: complex, style: Style, matrix: Transform) -> list[Token]:
    size, words = length(style.get("font-size"), 16), [unstamp(word) for word in stamped.split()]
    shown_size = size * math.hypot(matrix.yx, matrix.yy)
    if not 0 < shown_size < 1e6:
        return []
    share = {"middle": 0.5, "end": 1.0}.get(style.get("text-anchor", ""), 0.0)
    baseline = style.get("dominant-baseline") or style.get("alignment-baseline") or ""
    x = at.real - share * size * _width(" ".join(word.string for word in words))
    y = at.imag + size * _MIDDLE.get(baseline, _MIDDLE_ABOVE_BASELINE)
    tokens = []
    for word in words:
        start, end = (complex(*matrix.transformPoint((x + step, y))) for step in (0, size * _width(word.string)))
        tokens.append(Token(word, start, end, shown_size))
        x += size * _width(word.string + " ")
    return tokens
