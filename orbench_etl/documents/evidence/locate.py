"""From a recorded place back to the archived bytes, for reviewers and for `orbench verify`.

Everything here may be called from any thread. Bytes that cannot be opened raise UnreadableError.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from orbench_etl.documents.decoding import earlier_texts, source_text
from orbench_etl.documents.detect import Format, detect, is_pdf, is_picture
from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.evidence import pdf
from orbench_etl.documents.evidence.characters import text_in_box
from orbench_etl.documents.evidence.excerpt import Excerpt, excerpt_at, excerpt_of_quote
from orbench_etl.documents.evidence.pdf import RenderedPage
from orbench_etl.documents.model import Block, Document
from orbench_etl.documents.offsets import SOURCE
from orbench_etl.documents.opening import open_document
from orbench_etl.domain.claims import Place
from orbench_etl.domain.errors import NotFoundError

__all__ = [
    "Excerpt",
    "RenderedPage",
    "excerpt",
    "is_pdf",
    "is_picture",
    "page_count",
    "page_text",
    "render_page",
    "text_at",
]

_ANCHOR = re.compile(rf"{SOURCE}:([0-9]{{1,12}})-([0-9]{{1,12}})")
_DIGITS_BEFORE = re.compile(r"(?:\d[.,]?)*\Z")
_DIGITS_AFTER = re.compile(r"(?:[.,]?\d)*")
_MARKUP_IN_A_NUMBER = re.compile(r"<[^<>]*>|\\(?=\.)|\*\*")
_REST_OF_CSV_CELL = re.compile(r"[^\d.,\n]{0,4}(?:±[^,\n]{1,12})?(?:,|\n|\Z)")
_JSON_START = re.compile(r'[\s\[]*\{\s*"')
_LONGEST_NUMBER = 30


def text_at(data: bytes, place: Place) -> str:
    """What stands at the place, found without the extractor. Empty if nothing does, as under a picture.

    A place with neither a box nor an anchor, such as that of a typed claim, gives its whole page.
    """
    try:
        if place.anchor:
            source, earlier_sources = _sources(data)
            found = _text_at_anchor(source, place.anchor)
            earlier = [number for text in earlier_sources if (number := _whole_number_at(text, place.anchor))]
            return " ".join(dict.fromkeys(filter(None, [found, *earlier])))
        if place.box and place.page and is_pdf(data):
            return text_in_box(data, place.page, place.box)
        return page_text(data, place.page)
    except NotFoundError:
        return ""


def page_count(data: bytes) -> int | None:
    """None for a format without pages, and for bytes that cannot be opened."""
    try:
        if is_pdf(data):
            return pdf.page_count(data)
        document = open_document(data)
    except UnreadableError:
        return None
    return len(document.texts) if document.paged else None


def page_text(data: bytes, page: int | None) -> str:
    """The plain text of one page, counted from 1; all of it for None, or in a format without pages."""
    if is_pdf(data):
        return pdf.page_text(data, page)
    if is_picture(data):
        return ""
    document = open_document(data)
    if page is None or not document.paged:
        return "\n".join(document.texts)
    return document.texts[pdf.page_index(page, len(document.texts))]


def render_page(data: bytes, page: int, scale: float = 2) -> RenderedPage:
    """A page of a PDF, or a picture file, in whose units the recorded boxes are given."""
    return pdf.render_picture(data) if is_picture(data) else pdf.render_page(data, page, scale)


def excerpt(data: bytes, place: Place, also: Sequence[Place] = ()) -> Excerpt:
    """The table or passage around the place, marked. For a PDF, whose page is rendered instead, the quote.

    With `also`, no row of the table is left out, and those places are marked too where they stand in it.
    """
    anchors = [_ANCHOR.fullmatch(each.anchor or "") for each in (place, *also)]
    if not anchors[0]:
        return excerpt_of_quote(place.quote)
    source = detect(data)
    numbers = [(int(anchor[1]), int(anchor[2])) for anchor in anchors if anchor]
    blocks: Sequence[Block] = ()
    # A board's data file is shown as it is written.
    if not (_JSON_START.match(source.text) or _fills_csv_cell(source.text, *numbers[0])):
        document = open_document(data)
        blocks = document.blocks(_page_of(document, place))
    return excerpt_at(blocks, source.text, numbers, place.quote, is_plain=source.format is Format.TEXT)


@lru_cache(maxsize=1)
def _sources(data: bytes) -> tuple[str, list[str]]:
    """A board has hundreds of anchors in one file, which is decoded once."""
    return source_text(data), earlier_texts(data)


def _fills_csv_cell(source: str, start: int, end: int) -> bool:
    """Then the commas around it are delimiters, and no part of the number."""
    is_after_comma = source[max(start - 2, 0) : start].removesuffix("$").endswith(",")
    starts_row = source[start - 1 : start] == "\n" and source[end : end + 1] == ","
    return (is_after_comma or starts_row) and bool(_REST_OF_CSV_CELL.match(source, end))


def _page_of(document: Document, place: Place) -> int:
    return min(max(place.page or 1, 1), len(document.texts)) - 1


def _whole_number_at(source: str, anchor: str) -> str:
    """Empty unless the anchor spans a number exactly, as it does in the text in which it was counted."""
    text, offsets = _text_at_anchor(source, anchor), _ANCHOR.fullmatch(anchor)
    return text if offsets and text[-1:].isdecimal() and text == source[int(offsets[1]) : int(offsets[2])] else ""


def _text_at_anchor(source: str, anchor: str) -> str:
    """Widened to the whole number, so that the 4.8 inside 14.85 can never pass for evidence."""
    offsets = _ANCHOR.fullmatch(anchor)
    if not offsets:
        return ""
    start, end = int(offsets[1]), int(offsets[2])
    if _fills_csv_cell(source, start, end):
        return source[start:end]
    before = _DIGITS_BEFORE.search(source[max(start - _LONGEST_NUMBER, 0) : start])
    after = _DIGITS_AFTER.match(source[end : end + _LONGEST_NUMBER])
    marked = _MARKUP_IN_A_NUMBER.sub("", source[start:end])
    return f"{before[0] if before else ''}{marked}{after[0] if after else ''}" if marked else ""
