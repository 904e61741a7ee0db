"""A PDF's pages as pictures and as plain text, straight from pdfium."""

import io
from dataclasses import dataclass

import pypdfium2
from PIL.Image import Image

from orbench_etl.documents.ocr.images import open_picture
from orbench_etl.documents.pdf.pdfium import open_pdf
from orbench_etl.domain.errors import NotFoundError

_MAX_SIDE_PIXELS = 5000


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
