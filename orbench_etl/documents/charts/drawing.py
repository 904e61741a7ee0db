"""What the chart reader works on, whether it came from a PDF page, an SVG element or a raster picture."""

import cmath
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from orbench_etl.documents.model import Span, Text, join
from orbench_etl.domain.claims import Box

LEVEL_DEGREES = 8
PHRASE_GAP = 0.75
"""In heights of the text. A wider gap parts two labels."""


class Rect(NamedTuple):
    """Any unit will do, if it is the same across and down."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def box(self) -> Box:
        return round(self.left, 2), round(self.top, 2), round(self.right, 2), round(self.bottom, 2)

    def holds(self, other: "Rect") -> bool:
        """Whether the other's centre lies inside."""
        return self.left <= other.x <= self.right and self.top <= other.y <= self.bottom

    def grown(self, margin: float) -> "Rect":
        return Rect(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def cut_to(self, other: "Rect") -> "Rect":
        """Its width or height is negative if they do not meet."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Rect(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def distance(self, other: "Rect") -> float:
        shared = self.cut_to(other)
        return math.hypot(min(shared.width, 0), min(shared.height, 0))

    def stood_up(self) -> "Rect":
        """As seen when the page is turned so that bars which run to the right run upward."""
        return Rect(self.top, -self.right, self.bottom, -self.left)


def around(rects: Iterable[Rect]) -> Rect:
    left, top, right, bottom = zip(*rects, strict=True)
    return Rect(min(left), min(top), max(right), max(bottom))


def around_points(points: Iterable[complex]) -> Rect:
    across, down = zip(*[(point.real, point.imag) for point in points], strict=True)
    return Rect(min(across), min(down), max(across), max(down))


@dataclass(frozen=True, eq=False)
class Token:
    """A word at any angle. Points are x + yj, and `start` and `end` are the ends of its middle line."""

    text: Text
    start: complex
    end: complex
    size: float

    @cached_property
    def direction(self) -> complex:
        return (self.end - self.start) / abs(self.end - self.start) if self.end != self.start else 1 + 0j

    @cached_property
    def rect(self) -> Rect:
        half = self.direction * 0.5j * self.size
        return around_points((self.start - half, self.start + half, self.end - half, self.end + half))

    def placed(self) -> Text:
        """With its box on every character, beside any offsets that it has in a source."""
        box = self.rect.box
        spans = [replace(span, box=box) for span in self.text.spans]
        return replace(self.text, spans=(*spans, Span(0, len(self.text.string), box)))

    def part(self, start: int, end: int) -> "Token":
        """Some of its characters, with their share of its length."""
        step = (self.end - self.start) / len(self.text.string)
        spans = tuple(
            Span(max(span.start - start, 0), min(span.end, end) - start, None, span.source, span.offset + skipped)
            for span in self.text.spans
            if span.start < end and span.end > start
            for skipped in [max(start - span.start, 0)]
        )
        text = Text(self.text.string[start:end], spans)
        return Token(text, self.start + start * step, self.start + end * step, self.size)


@dataclass(frozen=True, eq=False)
class Label:
    """Words that follow one another closely on one line."""

    tokens: tuple[Token, ...]

    @cached_property
    def rect(self) -> Rect:
        return around(token.rect for token in self.tokens)

    @cached_property
    def size(self) -> float:
        return max(token.size for token in self.tokens)

    @cached_property
    def string(self) -> str:
        return " ".join(token.text.string for token in self.tokens)

    @property
    def direction(self) -> complex:
        return self.tokens[0].direction

    @cached_property
    def angle(self) -> float:
        """In degrees, anticlockwise as it is seen."""
        return -math.degrees(cmath.phase(self.direction))

    @property
    def is_level(self) -> bool:
        return abs(self.angle) < LEVEL_DEGREES


def labels_of(tokens: Iterable[Token]) -> list[Label]:
    """`tokens` come in the order in which they were written."""
    runs: list[list[Token]] = []
    for token in tokens:
        if runs and follows(runs[-1][-1], token):
            runs[-1].append(token)
        else:
            runs.append([token])
    return [Label(tuple(run)) for run in runs]


def follows(last: Token, token: Token) -> bool:
    size = max(last.size, token.size)
    step = (token.start - last.end) / last.direction / size
    return abs(token.direction - last.direction) < 0.2 and -0.3 < step.real < PHRASE_GAP and abs(step.imag) < 0.35


def text_of(lines: Sequence[Label]) -> Text:
    """The lines of one label. A name that was wrapped at a hyphen is joined again."""
    text = Text()
    for line in lines:
        is_wrapped = text.string.endswith("-") and not text.string.endswith(" -")
        is_wrapped |= line.string.startswith("-") and not line.string.startswith("- ")
        text = join([text, join(token.placed() for token in line.tokens)], "" if is_wrapped else " ")
    return text


@dataclass(frozen=True, slots=True)
class Fill:
    """How a bar or a legend's swatch looks."""

    colour: tuple[float, float, float]
    pattern: tuple[float, ...] = ()
    """Empty for a plain fill. Otherwise numbers from 0 to 1, of which like patterns have like ones."""


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    rect: Rect
    is_block: bool = True
    """Whether it is a rectangle, perhaps with rounded corners, as a bar is."""
    colour: tuple[int, ...] | None = None
    """As a vector drawing states it, where that alone makes the shape's look."""


@dataclass(frozen=True)
class Drawing:
    labels: Sequence[Label]
    shapes: Sequence[Shape]
    grain: float
    """How far apart two edges may be that were meant to be level."""
    fill_of: Callable[[Shape], Fill]
    """May be dear, so it is asked only where there is a legend."""
    likeness: Callable[[Shape, Shape], float] | None = None
    """How alike two logos look, up to 1. None where there are no pixels to compare."""
    ocr: bool = False
    on_page: bool = False
    """Whether a page's other text is among the labels."""
