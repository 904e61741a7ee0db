"""A page's characters from pdfium, in pieces: words, or parts of them, of one style."""

import ctypes
import math
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, pairwise, repeat
from operator import ne, or_, sub

import pypdfium2
from pypdfium2 import raw

from orbench_etl.documents.pdf import calls
from orbench_etl.documents.pdf.calls import D0, D1, DOUBLES, F0, FLOATS
from orbench_etl.documents.pdf.matrices import Matrix, levelling, moved_box
from orbench_etl.domain.claims import Box

# In heights of the text.
ASCENT = 0.8
_WIDEST_LETTERS = 0.6
_WIDEST_PHRASE = 0.52
# In points.
_TOUCHING = 0.6
_SUBSCRIPT_DROP = 1.5

_BOLD = re.compile(rb"bold|black|heavy|demi|medi(?!um)|cmbx|sfbx|cmb10|-bd|[a-z]TB$", re.I)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_STRETCH = re.compile(r"\S+")
_LINE = re.compile(r"[^\r\n]+")
# Most of a page is running text, whose words in lower case need no boxes of their own.
_PROSE = re.compile(r" (?:the|and|of|to|that|we|is|are|with) [a-z]++ [a-z]++ ")
_ROW = re.compile(r"\.\d++%? \d")
_PHRASE = re.compile(r"[a-z]++(?:,? [a-z]++)+[,.]?(?!\S)|\S++")
_MIN_PROSE_CHARACTERS = 45
_LINE_END_HYPHEN = "\ufffe"


@dataclass(frozen=True, slots=True)
class _Font:
    is_bold: bool
    is_drawn: bool
    """Its glyphs are drawings or bitmaps in the PDF (Type 3), as in plots and old TeX documents."""


@dataclass(slots=True, eq=False)
class Style:
    """Of one text object."""

    handle: int
    size: float
    angle: int
    """Anticlockwise, on the page as shown."""
    baseline: float
    top: float
    font: _Font


@dataclass(slots=True, eq=False)
class Piece:
    """`left`, `right` and the style's baseline are seen along the piece's own line of writing."""

    text: str
    left: float
    right: float
    style: Style
    box: Box
    """On the page as shown."""
    index: int
    """Of its first character in pdfium's text."""
    after: str = ""
    """A space if the page prints one next, a line feed if pdfium only supposes a break, and else empty."""
    is_cut: bool = False
    """Part of it lies outside its clipping path."""


def pieces_of(text_page: pypdfium2.PdfTextPage, shown: Matrix) -> list[Piece]:
    """In the order of painting, which pdfium changes only within a line."""
    return _Characters(text_page, shown).pieces()


class _Characters:
    def __init__(self, text_page: pypdfium2.PdfTextPage, shown: Matrix) -> None:
        self._page = calls.address(text_page.raw)
        self._shown = shown
        self._styles: dict[int, Style] = {}
        self._fonts: dict[int, _Font] = {}
        self._text = _text_of(text_page)

    def pieces(self) -> list[Piece]:
        spans = [
            match.span()
            for line in _LINE.finditer(self._text)
            for match in (_PHRASE if _is_prose(line[0]) else _STRETCH).finditer(self._text, *line.span())
        ]
        return self._with_unmapped_marked(self._pieces(spans))

    def _pieces(self, spans: list[tuple[int, int]]) -> list[Piece]:
        """Most stretches between white space are one piece, which their first and last characters show."""
        text, page, styles, is_added = self._text, self._page, self._styles, calls.char_is_added
        firsts, lasts = [start for start, _ in spans], [end - 1 for _, end in spans]
        lefts, rights = calls.char_boxes(page, firsts)[::4], calls.char_boxes(page, lasts)[2::4]
        handles, last_handles = (map(calls.char_object, repeat(page), ends) for ends in (firsts, lasts))
        is_unturned, shift = self._shown[0] == 1, self._shown[4]
        pieces: list[Piece] = []
        for (start, end), left, right, handle, last in zip(spans, lefts, rights, handles, last_handles, strict=True):
            if not handle:
                continue
            style, string = styles.get(handle) or self._style(handle, start), text[start:end]
            after = " " if text[end : end + 1] == " " and not is_added(page, end) else "\n"
            widest = _WIDEST_PHRASE if " " in string else _WIDEST_LETTERS
            if (
                handle == last
                and is_unturned
                and not style.angle
                and 0 < right - left < widest * style.size * (end - start + 1)
            ):
                left, right, top = left + shift, right + shift, style.top
                pieces.append(Piece(string, left, right, style, (left, top, right, top + style.size), start, after))
            elif " " in string:
                pieces += self._pieces([match.span() for match in _STRETCH.finditer(text, start, end)])
            elif parts := list(self._parts(start, end)):
                parts[-1].after = after
                pieces += parts
        return pieces

    def _parts(self, start: int, end: int) -> Iterator[Piece]:
        """A gap, a step back, or a step up or down ends a piece. In a number, so does a change of text object."""
        boxes = calls.char_boxes(self._page, range(start, end))
        lefts, tops, rights, bottoms = boxes[::4], boxes[1::4], boxes[2::4], boxes[3::4]
        steps = zip(map(sub, lefts[1:], rights), map(sub, bottoms[1:], bottoms), map(sub, tops[1:], tops), strict=True)
        is_cut = [
            not (-2 * _TOUCHING < gap < _TOUCHING and -_TOUCHING < rise < _TOUCHING and drop > -_SUBSCRIPT_DROP)
            for gap, rise, drop in steps
        ]
        if not self._text[start:end].rstrip(".,").isalpha():
            handles = list(map(calls.char_object, repeat(self._page), range(start, end)))
            is_cut = list(map(or_, is_cut, map(ne, handles, handles[1:])))
        for first, stop in pairwise([0, *compress(range(1, end - start), is_cut), end - start]):
            if handle := calls.char_object(self._page, start + first):
                style = self._styles.get(handle) or self._style(handle, start + first)
                sides = (
                    min(lefts[first:stop]),
                    min(bottoms[first:stop]),
                    max(rights[first:stop]),
                    max(tops[first:stop]),
                )
                yield self._piece(start + first, start + stop, style, moved_box(self._shown, *sides))

    def _piece(self, start: int, end: int, style: Style, box: Box) -> Piece:
        text = self._text[start:end]
        if not style.angle:
            return Piece(text, box[0], box[2], style, (box[0], style.top, box[2], style.top + style.size), start)
        calls.char_origin(self._page, start, D0, D1)
        a, b, c, d, e, f = self._shown
        cos, _, minus_sin, _, _, _ = levelling(style.angle)
        left = (a * DOUBLES[0] + c * DOUBLES[1] + e) * cos + (b * DOUBLES[0] + d * DOUBLES[1] + f) * minus_sin
        # The middle of a slanted piece is the middle of the box around it.
        right = (box[0] + box[2]) * cos + (box[1] + box[3]) * minus_sin - left
        return Piece(text, left, right, style, box, start)

    def _style(self, handle: int, index: int) -> Style:
        calls.char_matrix(self._page, index, F0)
        a, b, c, d, e, f = FLOATS
        g, h, i, j, k, m = self._shown
        across, up = a * g + b * i, -(a * h + b * j)
        size = calls.char_font_size(self._page, index)
        if size < 0:
            across, up, size = -across, -up, -size
        size *= abs(a * d - b * c) / (math.hypot(a, b) or 1)
        baseline = e * h + f * j + m
        angle = round(math.degrees(math.atan2(up, across))) % 360 if up or across < 0 else 0
        if angle in (1, 359):
            angle = 0
        elif angle:
            _, sin, _, cos, _, _ = levelling(angle)
            baseline = (e * g + f * i + k) * sin + baseline * cos
        font = self._fonts.get(address := calls.text_font(handle)) or self._font(address)
        if font.is_drawn:
            size = self._drawn_size(index, size)
        style = self._styles[handle] = Style(handle, size, angle, baseline, baseline - ASCENT * size, font)
        return style

    def _drawn_size(self, index: int, stated: float) -> float:
        """A font of drawn glyphs may have a scale of its own."""
        left, top, right, bottom = calls.char_boxes(self._page, [index])
        seen = max(top - bottom, right - left)
        return stated if seen / 3 < stated < 12 * seen else seen

    def _font(self, address: int) -> _Font:
        name, length = ctypes.create_string_buffer(256), ctypes.c_size_t()
        calls.font_name(address, name, len(name))
        calls.font_data(address, None, 0, ctypes.addressof(length))
        font = self._fonts[address] = _Font(bool(_BOLD.search(name.value.rpartition(b"+")[2])), not length.value)
        return font

    def _with_unmapped_marked(self, pieces: list[Piece]) -> list[Piece]:
        """Where a font does not say what a glyph means, pdfium gives its code. In drawn fonts that is ASCII."""
        is_unmapped, page = calls.char_is_unmapped, self._page
        for piece in compress(pieces, map(is_unmapped, repeat(page), [piece.index for piece in pieces])):
            if not piece.style.font.is_drawn:
                letters = enumerate(piece.text, piece.index)
                piece.text = "".join("\ufffd" if is_unmapped(page, at) else letter for at, letter in letters)
        return pieces


def _is_prose(line: str) -> bool:
    return len(line) >= _MIN_PROSE_CHARACTERS and bool(_PROSE.search(line)) and not _ROW.search(line)


def _text_of(text_page: pypdfium2.PdfTextPage) -> str:
    """One character for each of pdfium's."""
    count = max(text_page.count_chars(), 0)
    text = str(text_page.get_text_range())
    if len(text) != count:
        codes = map(calls.char_code, repeat(calls.address(text_page.raw)), range(count))
        text = "".join([chr(code) if code <= sys.maxunicode else "\ufffd" for code in codes])
        text = re.sub("\x02", lambda x: "-" if raw.FPDFText_IsHyphen(text_page, x.start()) else x[0], text)
    return _UNPRINTABLE.sub("\ufffd", text.replace(_LINE_END_HYPHEN, "-"))
