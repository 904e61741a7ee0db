"""The vector charts of a PDF page. Most pages have none, and are passed over after a look at their filled areas."""

import cmath
import io
import math
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from unicodedata import normalize

import pypdfium2
from PIL import Image

from orbench_etl.documents import line_roles
from orbench_etl.documents.charts.bars import BarRow, find_rows
from orbench_etl.documents.charts.drawing import Drawing, Rect, Shape, Token, around, labels_of
from orbench_etl.documents.charts.fills import PixelFills
from orbench_etl.documents.charts.pdf_shapes import page_shapes
from orbench_etl.documents.charts.reader import read_charts
from orbench_etl.documents.model import Block, Mark, Picture, Table, Text
from orbench_etl.documents.pdf.drawing import Area
from orbench_etl.documents.pdf.glyphs import Piece
from orbench_etl.domain.claims import Box

GRAIN_POINTS = 0.4

_GLYPH_FORM = re.compile(rb"/F\d+-[\w-]{1,80}-([A-Za-z]{2,20}|uni[0-9A-F]{4}|u[0-9A-F]{5}) \d+ 0 R")
_MAX_AREAS = 2000
_MARGIN_POINTS = 110
"""How far above and below its bars a chart's labels are looked for."""
_SCALE = 2.5
_MAX_SIDE_PIXELS = 3000
_MAX_MARK_LETTERS = 3
# In heights of the text.
_MIDDLE_ABOVE_BASELINE = 0.3
_WORD_GAP = 0.15
_RAISED = 0.2
_SMALLER = 0.9


def read_page_charts(
    page: pypdfium2.PdfPage, index: int, areas: Sequence[Area], pieces: list[Piece]
) -> tuple[list[Table | Picture], list[Piece]]:
    """The page's charts, and the pieces of its text that are no part of them."""
    rows = _rows_with_digits(areas, pieces)
    if not rows:
        return [], pieces
    found = page_shapes(page)
    top = min(row.shown.top - row.shown.height for row in rows) - _MARGIN_POINTS
    bottom = max(row.shown.bottom for row in rows) + _MARGIN_POINTS
    words = _words([piece for piece in pieces if top < piece.box[1] < bottom])
    tokens = _with_drawn_letters(page, index, list(words), found.lone_forms)
    pixels = PixelFills(_Rendering(page).crop)
    drawing = Drawing(labels_of(tokens), found.shapes, GRAIN_POINTS, pixels.fill_of, pixels.likeness, on_page=True)
    charts = read_charts(drawing)
    taken = [token.rect for label in charts.labels for token in label.tokens]
    if not taken:
        return charts.blocks, pieces
    bounds = around(taken)
    inside = (word for word in words if bounds.holds(word.rect))
    gone = {piece for word in inside if any(rect.holds(word.rect) for rect in taken) for piece in words[word]}
    return charts.blocks, [piece for piece in pieces if piece not in gone]


def with_figures(blocks: Sequence[Block], figures: Sequence[Block]) -> list[Block]:
    """Each chart goes before the nearest block under it, which is mostly its caption. Other figures go last."""
    places = {at: Rect(*box) for at, block in enumerate(blocks) if (box := _box_of(block))}
    before: dict[int, list[Block]] = defaultdict(list)
    for figure in figures:
        is_chart = isinstance(figure, Picture) or (isinstance(figure, Table) and figure.chart)
        rect = Rect(*box) if is_chart and (box := _box_of(figure)) else None
        under = {at: rect.distance(place) for at, place in places.items() if rect and place.top > rect.y}
        before[min(under, key=under.__getitem__, default=len(blocks))].append(figure)
    return [each for at, block in enumerate(blocks) for each in (*before[at], block)] + before[len(blocks)]


def _box_of(block: Block) -> Box | None:
    return block.box if isinstance(block, Table | Picture) else block.text.box()


def _rows_with_digits(areas: Sequence[Area], pieces: Sequence[Piece]) -> list[BarRow]:
    """Areas of one width and several lengths that stand on one line, with digits along two of them."""
    if not 1 < len(areas) <= _MAX_AREAS:
        return []
    rows = find_rows([Shape(Rect(*area.box)) for area in areas], GRAIN_POINTS)
    digits = [Rect(*piece.box) for piece in pieces if piece.text[-1] in "0123456789%"] if rows else []
    return [row for row in rows if _has_digits(row, digits)]


def _has_digits(row: BarRow, digits: Sequence[Rect]) -> bool:
    top = row.rect.top - row.rect.height / 2 - row.bar_width
    places = [place for place in map(row.upright, digits) if top < place.y < row.rect.bottom]
    return sum(any(bar.rect.left < place.x < bar.rect.right for place in places) for bar in row.bars) > 1


def _words(pieces: Sequence[Piece]) -> dict[Token, list[Piece]]:
    runs: list[list[Piece]] = []
    for piece in pieces:
        if runs and _adjoins(runs[-1], piece):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return {_token(run): run for run in runs}


def _adjoins(word: Sequence[Piece], piece: Piece) -> bool:
    """The values of two bars may touch or overlap, but then differ in size or level, or are both whole numbers."""
    first, last, style = word[0].style, word[-1], piece.style
    size, rise = max(first.size, style.size), first.baseline - style.baseline
    # A power is followed by a little space.
    most = 2 * _WORD_GAP if piece.text[0] == "-" and last.style.size < _SMALLER * style.size else _WORD_GAP
    # The letters of a ligature share one place.
    least = -0.9 if piece.text[0].isalpha() else -0.3
    if style.angle != first.angle or last.after == " " or not least < (piece.left - last.right) / size < most:
        return False
    if _is_raised(first.size, rise, piece) and not (last.text[-1].isdigit() and len(piece.text) > 2):
        return True
    if last.text[-1].isdigit() and piece.text[0].isdigit() and last.style is not style:
        return min(len(last.text), len(piece.text)) == 1 and abs(rise) < 0.02 * size
    return abs(rise) < _RAISED * size or abs(last.style.baseline - style.baseline) < 0.7 * size * (
        first.size < style.size
    )


def _is_raised(size: float, rise: float, piece: Piece) -> bool:
    return _RAISED * size < rise < 0.7 * size and piece.style.size < _SMALLER * size


def _token(word: Sequence[Piece]) -> Token:
    """Raised text is a footnote's sign, except after a single letter, where it is a power."""
    style = max((piece.style for piece in word), key=lambda each: each.size)
    string, marks = "", []
    for piece in word:
        is_raised = len(string) > 1 and _is_raised(style.size, style.baseline - piece.style.baseline, piece)
        if is_raised and len(piece.text) <= _MAX_MARK_LETTERS:
            marks.append(Mark(len(string), piece.text))
        else:
            string += " " * is_raised + piece.text + "\ufffd" * piece.is_cut
    turn, middle = cmath.rect(1, -math.radians(style.angle)), style.baseline - _MIDDLE_ABOVE_BASELINE * style.size
    start, end = complex(word[0].left, middle), complex(max(word[-1].right, word[0].left + 0.01), middle)
    return Token(Text(line_roles.searchable(string), marks=tuple(marks)), start * turn, end * turn, style.size)


def _with_drawn_letters(page: pypdfium2.PdfPage, index: int, tokens: list[Token], forms: Sequence[Rect]) -> list[Token]:
    """matplotlib draws a letter outside Latin-1, such as a Greek one, as a form that is named after it.

    pdfium does not tell which form has which name, so the letter is known only on a page that has one kind.
    """
    beside = {token: form for form in forms for token in tokens if _is_beside(form, token)}
    letters = _letters_in_form_names(page, index) if beside else set()
    if not letters:
        # A form that touches a word is a letter even so. One further off may be a legend's marker.
        beside = {token: form for token, form in beside.items() if token.rect.distance(form) < _WORD_GAP * token.size}
    letter = letters.pop() if len(letters) == 1 else "\ufffd"
    owners = {form: token for token, form in beside.items()}
    return [_with_letter(token, beside[token], letter) if token in owners.values() else token for token in tokens]


def _is_beside(form: Rect, token: Token) -> bool:
    rect, size = token.rect, token.size
    is_letter = 0.3 * size < form.width < 1.2 * size and 0.3 * size < form.height < 1.2 * size
    gap = min(abs(rect.left - form.right), abs(form.left - rect.right))
    return is_letter and gap < 0.5 * size and abs(rect.y - form.y) < 0.9 * size


def _with_letter(token: Token, form: Rect, letter: str) -> Token:
    space = " " * (token.rect.distance(form) > 0.3 * token.size)
    if form.x < token.rect.x:
        return replace(token, text=Text(letter + space + token.text.string), start=complex(form.left, token.start.imag))
    return replace(token, text=Text(token.text.string + space + letter), end=complex(form.right, token.end.imag))


def _letters_in_form_names(page: pypdfium2.PdfPage, index: int) -> set[str]:
    from fontTools.agl import toUnicode

    copy = io.BytesIO()
    with closing(pypdfium2.PdfDocument.new()) as single:
        single.import_pages(page.pdf, [index])
        single.save(copy)
    letters = (normalize("NFKC", toUnicode(name.decode())) for name in _GLYPH_FORM.findall(copy.getvalue()))
    return set(filter(str.isalpha, letters))


class _Rendering:
    """A fill may be a pattern, a gradient or half transparent, so it is taken from the page as it is shown."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page
        self._scale = min(_SCALE, _MAX_SIDE_PIXELS / max(page.get_size()))

    @cached_property
    def _image(self) -> Image.Image:
        with closing(self._page.render(scale=self._scale, draw_annots=False)) as bitmap:
            image: Image.Image = bitmap.to_pil().convert("RGB")
        return image

    def crop(self, rect: Rect) -> Image.Image:
        left, top, right, bottom = (round(side * self._scale) for side in rect)
        return self._image.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
