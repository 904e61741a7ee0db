"""The characters inside a box of a PDF page, from pdfplumber: a second reader, which shares no code with the first."""

import io
import logging
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from typing import Any

import pypdfium2

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.evidence.pdf import page_index
from orbench_etl.documents.pdf.pdfium import open_pdf
from orbench_etl.domain.claims import Box

_SLACK_POINTS = 0.5
# Of a character's height: a wider gap, or a greater step in the baseline, ends a word.
_WORD_GAP = 0.15
_BASELINE_STEP = 0.15
_KEPT_PAGES = 16

# pdfminer complains about harmless quirks of fonts and colours on almost every page.
logging.getLogger("pdfminer").setLevel(logging.ERROR)

_Character = tuple[str, Box, bool]
"""Its text, its box on the page as shown, and whether it is level."""


def text_in_box(data: bytes, page: int, box: Box) -> str:
    """Raised text is set off by a space, so that 4.8 with a footnote 2 does not read 4.82."""
    left, top = box[0] - _SLACK_POINTS, box[1] - _SLACK_POINTS
    right, bottom = box[2] + _SLACK_POINTS, box[3] + _SLACK_POINTS
    text = ""
    last: Box | None = None
    for character, place, is_level in _characters(data, page):
        if left <= (place[0] + place[2]) / 2 <= right and top <= (place[1] + place[3]) / 2 <= bottom:
            if last and text.endswith(character) and _is_printed_again(last, place):
                continue
            text += " " * bool(last and is_level and _ends_word(last, place)) + character
            last = place
    return text


def _is_printed_again(last: Box, following: Box) -> bool:
    near = min(last[2] - last[0], last[3] - last[1]) / 3
    return abs(following[0] - last[0]) < near and abs(following[1] - last[1]) < near


def _ends_word(last: Box, following: Box) -> bool:
    height = last[3] - last[1]
    is_smaller = following[3] - following[1] < 0.9 * height
    is_raised = is_smaller and last[3] - following[3] > _BASELINE_STEP * height
    return is_raised or following[0] - last[2] > _WORD_GAP * height or following[0] < last[0]


@lru_cache(maxsize=1)
def _read_pages(data: bytes) -> dict[int, list[_Character]]:
    """Of the latest document, since its claims are checked one after another and a page takes 0.2 s."""
    return {}


def _characters(data: bytes, page: int) -> list[_Character]:
    pages = _read_pages(data)
    found = pages.get(page)
    if found is None:
        if len(pages) >= _KEPT_PAGES:
            pages.clear()
        found = pages[page] = _read_page(data, page)
    return found


def _read_page(data: bytes, page: int) -> list[_Character]:
    """pdfplumber gets a copy of the one page, which spares it the whole file's page tree and any damage there."""
    import pdfplumber

    copy = io.BytesIO()
    with open_pdf(data) as pdf, closing(pypdfium2.PdfDocument.new()) as single:
        single.import_pages(pdf, [page_index(page, len(pdf))])
        with closing(single[0]) as sheet:
            # pdfplumber counts from the media box, and recorded boxes from the corner of what is shown.
            shown = sheet.get_bbox()
            sheet.set_mediabox(*shown)
            sheet.set_cropbox(*shown)
        single.save(copy)
    try:
        with pdfplumber.open(copy) as plumbed:
            height = float(plumbed.pages[0].height)
            return [
                (text, (each.x0, height - each.y1, each.x1, height - each.y0), abs(each.matrix[1]) < each.matrix[0] / 9)
                for each in _leaves(plumbed.pages[0].layout)
                if (text := each.get_text()).isprintable() and text.strip()
            ]
    except pdfplumber.utils.exceptions.PdfminerException as error:
        raise UnreadableError(f"Page {page} of the PDF is damaged. Print it to a new PDF.") from error


def _leaves(container: Iterable[Any]) -> Iterator[Any]:
    from pdfminer.layout import LTChar, LTContainer

    for each in container:
        if isinstance(each, LTContainer):
            yield from _leaves(each)
        elif isinstance(each, LTChar):
            yield each
