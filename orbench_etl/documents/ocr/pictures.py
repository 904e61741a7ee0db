"""What a raster picture shows: its charts, and the words and rules that are left for tables and paragraphs."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import median

from PIL import Image

from orbench_etl.documents.charts.drawing import Drawing, Label, Rect, Shape, Token, follows, labels_of
from orbench_etl.documents.charts.fills import PixelFills
from orbench_etl.documents.charts.reader import read_charts
from orbench_etl.documents.model import Picture, Rule, Table, Word
from orbench_etl.documents.ocr.pixels import Pixels, shrunk
from orbench_etl.documents.ocr.shapes import find_rules, find_shapes, text_size

_LONG_LINE = 8
"""Times its height."""
_MIN_SLOPE = 0.003
_MIN_SLOPE_OF_FEW = 0.02
_TEXT_PIXELS = 22
"""Shapes are looked for in a copy whose text is no higher than this."""
_GRAIN_SHARE = 0.08
"""Of the text's height."""
_MIN_GRAIN_PIXELS = 1.5


@dataclass(frozen=True, slots=True)
class Placement:
    """From a picture's pixels to the units in which its boxes are recorded."""

    scale: float = 1.0
    origin: complex = 0j

    def rect(self, rect: Rect) -> Rect:
        x, y = self.origin.real, self.origin.imag
        return Rect(*(side * self.scale + shift for side, shift in zip(rect, (x, y, x, y), strict=True)))

    def token(self, token: Token) -> Token:
        start, end = (point * self.scale + self.origin for point in (token.start, token.end))
        return Token(token.text, start, end, token.size * self.scale)

    def label(self, label: Label) -> Label:
        return Label(tuple(map(self.token, label.tokens)))

    def undone(self) -> "Placement":
        return Placement(1 / self.scale, -self.origin / self.scale)


@dataclass
class PictureContent:
    charts: list[Table | Picture] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)


def content_of(pixels: Pixels, lines: Sequence[Label], placement: Placement) -> PictureContent:
    """`lines` are what OCR read in the pixels."""
    if not lines:
        return PictureContent()
    labels = [label for line in _with_turned_joined(lines) for label in labels_of(line.tokens)]
    small = shrunk(pixels, max(round(pixels[..., 0].size * (_TEXT_PIXELS / text_size(lines)) ** 2), 100))
    shrinking = Placement(small.shape[1] / pixels.shape[1])
    to_units = Placement(placement.scale / shrinking.scale, placement.origin)
    size = text_size(lines) * shrinking.scale
    grain = max(_GRAIN_SHARE * size, _MIN_GRAIN_PIXELS)
    small_labels = list(map(shrinking.label, labels))
    found = find_shapes(small, small_labels, grain)
    shapes = [Shape(to_units.rect(each.rect), each.is_block) for each in found]
    placed = list(map(placement.label, labels))
    fills = PixelFills(lambda rect: _crop(pixels, placement.undone().rect(rect)))
    charts = read_charts(Drawing(placed, shapes, grain * to_units.scale, fills.fill_of, fills.likeness, ocr=True))
    taken = [token.rect for label in charts.labels for token in label.tokens]
    # Turned text, such as the title of an axis, would cut through every row beside it.
    level = [token for label in placed if label.is_level for token in label.tokens]
    left = [token for token in level if not any(rect.holds(token.rect) for rect in taken)]
    slope = _slope(lines)
    centre = complex(pixels.shape[1], pixels.shape[0]) / 2 * placement.scale + placement.origin
    rules = [to_units.rect(Rect(x.left, x.y, x.right, x.y)) for x in ([] if slope else find_rules(small, small_labels))]
    last = {label.tokens[-1] for label in placed}
    words = [replace(_word(token, slope, centre), spaced=token not in last) for token in left]
    return PictureContent(charts.blocks, words, [Rule(rule.left, rule.right, rule.top) for rule in rules])


def _with_turned_joined(lines: Sequence[Label]) -> list[Label]:
    """The detector often finds a turned line word by word."""
    joined = [line for line in lines if line.is_level]
    turned: list[Label] = []
    others = [line for line in lines if not line.is_level]
    for line in sorted(others, key=lambda each: each.tokens[0].start.imag * each.direction.imag):
        at = next((at for at, other in enumerate(turned) if follows(other.tokens[-1], line.tokens[0])), None)
        if at is None:
            turned.append(line)
        else:
            turned[at] = Label((*turned[at].tokens, *line.tokens))
    return joined + turned


def _crop(pixels: Pixels, rect: Rect) -> Image.Image:
    height, width = pixels.shape[:2]
    left, top = min(max(round(rect.left), 0), width - 1), min(max(round(rect.top), 0), height - 1)
    return Image.fromarray(pixels[top : max(round(rect.bottom), top + 1), left : max(round(rect.right), left + 1)])


def _slope(lines: Sequence[Label]) -> float:
    """Of a sheet that lay askew. Only long lines show it: short ones get a level box from the detector."""
    long = [line for line in lines if line.is_level and line.rect.width > _LONG_LINE * line.size]
    slope = median(cmath.phase(line.direction) for line in long) if long else 0.0
    return slope if abs(slope) >= (_MIN_SLOPE if len(long) > 3 else _MIN_SLOPE_OF_FEW) else 0.0


def _word(token: Token, slope: float, centre: complex) -> Word:
    """Turned back about the centre, or one row would run into the next."""
    start, end = ((point - centre) * cmath.rect(1, -slope) + centre for point in (token.start, token.end))
    middle = (start.imag + end.imag) / 2
    word = Word(token.text.string, start.real, middle - token.size / 2, end.real, middle + token.size / 2)
    return replace(word, shown=token.rect.box) if slope else word
