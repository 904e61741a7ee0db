"""What OCR is shown: the part of a PDF page that has no text of its own, or a picture file."""

import logging
import re
from collections.abc import Sequence

import numpy as np
import pypdfium2
from PIL import Image, ImageDraw

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.geometry.layout import lay_out
from orbench_etl.documents.model import Block, FlowDocument, Word
from orbench_etl.documents.ocr.images import NO_TEXT, open_shrunk
from orbench_etl.documents.ocr.lines import read_lines
from orbench_etl.documents.ocr.pictures import Placement, content_of
from orbench_etl.documents.ocr.pixels import may_hold_results
from orbench_etl.documents.ocr.scans import is_legible
from orbench_etl.domain.claims import Box
from orbench_etl.domain.progress import PROGRESS_LOG

_progress = logging.getLogger(PROGRESS_LOG)

_READING_PIXELS = 6_000_000
_MAX_STRIPS = 4
_LONGEST_SIDE_OF_PAGE = 2400
_SURVEY_PIXELS = 800
_PAPER_BRIGHTNESS = 235
_MARGIN_PIXELS = 10
_THICKER_THAN_A_RULE = re.compile(rb"\x01{4,}")
_MAX_LINE_POINTS = 40
"""Anything taller is a watermark, and painting it out would hide the picture under it."""
_MAX_SCALE = 4.0
"""288 dots per inch. Finer renderings read no better, and take longer."""


def read_pictured(page: pypdfium2.PdfPage, index: int, printed: Sequence[Word]) -> list[Block]:
    """What is only pictured on the page, with boxes in points. `printed` are the words of the page's own text."""
    area = _pictured_area(page)
    if area is None:
        return []
    _progress.info("OCR of page %d of %d", index + 1, len(page.pdf))
    left, top, right, bottom = area
    width, height = page.get_size()
    scale = min(_MAX_SCALE, _LONGEST_SIDE_OF_PAGE / max(right - left, bottom - top))
    image = _without_text(page, scale, crop=(left, height - bottom, width - right, top))
    return _blocks(image, Placement(1 / scale, complex(left, top)), printed)


def read_picture_file(data: bytes) -> FlowDocument:
    """Boxes are in the file's own pixels. A tall screenshot keeps more of them than other pictures."""
    image, factor = open_shrunk(data, lambda width, height: _READING_PIXELS * min(max(height / width, 1), _MAX_STRIPS))
    _progress.info("OCR of a picture")
    blocks = _blocks(image, Placement(factor))
    if not blocks:
        raise UnreadableError(NO_TEXT)
    return FlowDocument(blocks)


def _blocks(image: Image.Image, placement: Placement, printed: Sequence[Word] = ()) -> list[Block]:
    pixels = np.asarray(image)
    content = content_of(pixels, read_lines(pixels) if may_hold_results(pixels) else [], placement)
    words = [word for word in content.words if not any(_overlaps(word, other) for other in printed)]
    return [*content.charts, *lay_out(words, content.rules, ocr=True)]


def _overlaps(word: Word, other: Word) -> bool:
    across = min(word.right, other.right) - max(word.left, other.left)
    down = min(word.bottom, other.bottom) - max(word.top, other.top)
    return across > 0 and down > (other.bottom - other.top) / 2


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
