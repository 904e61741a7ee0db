"""A PDF's pages as pictures, and the characters inside a box, straight from pdfium."""

import io
from collections.abc import Iterator
from dataclasses import dataclass

import pypdfium2
from PIL.Image import Image

from orbench_etl.documents.ocr.images import open_picture
from orbench_etl.documents.pdf.pdfium import open_pdf
from orbench_etl.domain.claims import Box
from orbench_etl.domain.errors import NotFoundError

_MAX_SIDE_PIXELS = 5000
# pdfium converts positions to whole pixels, so it is asked about a very fine bitmap.
_PIXELS_PER_POINT = 20
_SLACK_POINTS = 0.5
# Of a character's height: a wider gap, or a greater step in the baseline, ends a word.
_WORD_GAP = 0.15
_BASELINE_STEP = 0.15


@dataclass(frozen=True, slots=True)
class RenderedPage:
    png: bytes
    width: float
    """In the unit of the recorded boxes: points for a PDF, pixels for a picture file."""
    height: float


def page_index(page: int, count: int) -> int:
    if not 1 <= page <= count:
        raise NotFoundError(f"The document has no page {page}. Its pages are 1 to {count}.")
    return page - 1


def page_count(data: bytes) -> int:
    with open_pdf(data) as pdf:
        return len(pdf)


def page_text(data: bytes, page: int | None) -> str:
    with open_pdf(data) as pdf:
        indexes = range(len(pdf)) if page is None else [page_index(page, len(pdf))]
        text = "\n".join(_plain_text(pdf[index]) for index in indexes)
    return text.replace("\r\n", "\n").replace("\ufffe", "-\n")


def _plain_text(page: pypdfium2.PdfPage) -> str:
    try:
        return str(page.get_textpage().get_text_range())
    finally:
        page.close()


def render_page(data: bytes, page: int, scale: float) -> RenderedPage:
    with open_pdf(data) as pdf:
        sheet = pdf[page_index(page, len(pdf))]
        width, height = sheet.get_size()
        bitmap = sheet.render(scale=min(scale, _MAX_SIDE_PIXELS / max(width, height)))
        image = bitmap.to_pil().copy()
        # Left to the garbage collector, it might be freed in another thread, outside the lock.
        bitmap.close()
        sheet.close()
    return RenderedPage(_png(image), width, height)


def render_picture(data: bytes) -> RenderedPage:
    image = open_picture(data)
    width, height = image.size
    image.thumbnail((_MAX_SIDE_PIXELS, _MAX_SIDE_PIXELS))
    return RenderedPage(_png(image), width, height)


def _png(image: Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def text_in_box(data: bytes, page: int, box: Box) -> str:
    """Raised text is set off by a space, so that 4.8 with a footnote 2 does not read 4.82."""
    text = ""
    last: Box | None = None
    with open_pdf(data) as pdf:
        sheet = pdf[page_index(page, len(pdf))]
        for character, place in _characters_in(sheet, box):
            text += " " * bool(last and _ends_word(last, place)) + character
            last = place
        sheet.close()
    return text


def _characters_in(page: pypdfium2.PdfPage, box: Box) -> Iterator[tuple[str, Box]]:
    width, height = (round(side * _PIXELS_PER_POINT) for side in page.get_size())
    positions = pypdfium2.PdfPosConv(page, (0, 0, width, height, 0))
    across, down = zip(
        positions.to_page(*(round((side - _SLACK_POINTS) * _PIXELS_PER_POINT) for side in box[:2])),
        positions.to_page(*(round((side + _SLACK_POINTS) * _PIXELS_PER_POINT) for side in box[2:])),
        strict=True,
    )
    text = page.get_textpage()
    for index in range(text.count_chars()):
        left, bottom, right, top = text.get_charbox(index, loose=True)
        if min(across) <= (left + right) / 2 <= max(across) and min(down) <= (bottom + top) / 2 <= max(down):
            character = chr(pypdfium2.raw.FPDFText_GetUnicode(text, index))
            xs, ys = zip(positions.to_bitmap(left, top), positions.to_bitmap(right, bottom), strict=True)
            if character.isprintable() and not character.isspace():
                yield character, (min(xs), min(ys), max(xs), max(ys))


def _ends_word(last: Box, following: Box) -> bool:
    height = last[3] - last[1]
    if abs(following[0] - last[0]) < 1 and abs(following[2] - last[2]) < 1:
        # Text that runs up or down the page.
        return False
    is_raised = last[3] - following[3] > _BASELINE_STEP * height and following[3] - following[1] < 0.9 * height
    return is_raised or following[0] - last[2] > _WORD_GAP * height or following[2] < last[0]
