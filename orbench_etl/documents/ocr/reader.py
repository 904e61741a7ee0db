"""What OCR is shown: the part of a PDF page that has no text of its own, or a picture file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import pypdfium2
from PIL import Image, ImageDraw

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.geometry.layout import lay_out
from orbench_etl.documents.model import FlowDocument, Word
from orbench_etl.documents.ocr.engine import LONGEST_SIDE, read_words
from orbench_etl.documents.ocr.images import NO_TEXT, open_picture
from orbench_etl.documents.ocr.scans import is_legible
from orbench_etl.domain.claims import Box

_SURVEY_PIXELS = 800
_PAPER_BRIGHTNESS = 235
_MARGIN_PIXELS = 10
_THICKER_THAN_A_RULE = re.compile(rb"\x01{4,}")
_MAX_LINE_POINTS = 40
"""Anything taller is a watermark, and painting it out would hide the picture under it."""
_MAX_SCALE = 4.0
"""288 dots per inch. Finer renderings read no better, and take longer."""


def read_page_pictures(page: pypdfium2.PdfPage) -> list[Word]:
    """The words that are only pictured on the page, with boxes in points."""
    area = _pictured_area(page)
    if area is None:
        return []
    left, top, right, bottom = area
    width, height = page.get_size()
    scale = min(_MAX_SCALE, LONGEST_SIDE / max(right - left, bottom - top))
    image = _without_text(page, scale, crop=(left, height - bottom, width - right, top))
    return _moved(read_words(image), 1 / scale, left, top)


def read_picture_file(data: bytes) -> FlowDocument:
    """Boxes are in pixels. A tall screenshot is read in overlapping strips, since shrinking it would blur it."""
    image = open_picture(data)
    strip = max(LONGEST_SIDE, image.width)
    overlap = strip // 10
    words: list[Word] = []
    for top in range(0, max(image.height - overlap, 1), strip - overlap):
        bottom = min(top + strip, image.height)
        first, last = top and top + overlap / 2, bottom - (overlap / 2 if bottom < image.height else 0)
        found = _moved(read_words(image.crop((0, top, image.width, bottom))), 1, 0, top)
        words += [word for word in found if first <= (word.top + word.bottom) / 2 < last]
    if not words:
        raise UnreadableError(NO_TEXT)
    return FlowDocument(lay_out(words, ocr=True))


def _pictured_area(page: pypdfium2.PdfPage) -> Box | None:
    """Around all ink that is neither real text nor a rule."""
    width, height = page.get_size()
    scale = _SURVEY_PIXELS / max(width, height, 1)
    ink = _without_text(page, scale).convert("L").point(lambda shade: 255 * (shade < _PAPER_BRIGHTNESS))
    if not (down := _extent(ink.getprojection()[1])):
        return None
    if not (across := _extent(ink.crop((0, down[0], ink.width, down[1])).getprojection()[0])):
        return None
    left, top = (max((side[0] - _MARGIN_PIXELS) / scale, 0) for side in (across, down))
    right, bottom = ((side[1] + _MARGIN_PIXELS) / scale for side in (across, down))
    return left, top, min(right, width), min(bottom, height)


def _extent(inked: Sequence[int]) -> tuple[int, int] | None:
    runs = [run.span() for run in _THICKER_THAN_A_RULE.finditer(bytes(inked))]
    return (runs[0][0], runs[-1][1]) if runs else None


def _without_text(page: pypdfium2.PdfPage, scale: float, crop: Box = (0, 0, 0, 0)) -> Image.Image:
    """The page with its real text painted out, since reading that again would only cost time."""
    bitmap = page.render(scale=scale, crop=crop)
    image: Image.Image = bitmap.to_pil().convert("RGB")
    text, positions, pen = page.get_textpage(), bitmap.get_posconv(page), ImageDraw.Draw(image)
    for index in range(text.count_rects() if is_legible(text.get_text_range()) else 0):
        left, bottom, right, top = text.get_rect(index)
        if min(right - left, top - bottom) < _MAX_LINE_POINTS:
            across, down = zip(positions.to_bitmap(left, top), positions.to_bitmap(right, bottom), strict=True)
            pen.rectangle((min(across) - 2, min(down) - 2, max(across) + 2, max(down) + 2), fill="white")
    return image


def _moved(words: Iterable[Word], scale: float, left: float, top: float) -> list[Word]:
    return [
        replace(
            word,
            left=left + word.left * scale,
            top=top + word.top * scale,
            right=left + word.right * scale,
            bottom=top + word.bottom * scale,
        )
        for word in words
    ]
