"""Words and their boxes from a picture, by rapidocr. It is an optional extra, loaded on first use."""

import cmath
import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from statistics import median
from typing import TYPE_CHECKING, Any

from orbench_etl.documents.errors import OcrMissingError
from orbench_etl.documents.model import Word

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 2000
"""In pixels. The engine shrinks anything larger."""

_INSTALL = "Install the extra with `pip install 'orbench-etl[ocr]'`, or leave out --ocr."
# The detector pads each line. Without the padding, lines of one paragraph do not overlap.
_PADDING_SHARE = 0.12
_LONG_LINE = 8
"""Times its height."""
_MIN_SLOPE = 0.003

Corners = Sequence[tuple[float, float]]
"""Clockwise from the top left."""


def require_ocr() -> None:
    if not (find_spec("rapidocr") and find_spec("onnxruntime")):
        raise OcrMissingError(f"OCR is not installed. {_INSTALL}")


def read_words(image: "Image") -> list[Word]:
    """Boxes are in pixels from the top left corner."""
    result = _engine()(image.convert("RGB"), use_cls=False)
    if not getattr(result, "txts", None):
        return []
    boxes = _levelled(result.boxes.tolist(), image.width / 2, image.height / 2)
    return [word for text, box in zip(result.txts, boxes, strict=True) for word in _split(text, box)]


@cache
def _engine() -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        from rapidocr import RapidOCR
    except ImportError as error:
        raise OcrMissingError(f"OCR cannot be loaded ({error}). {_INSTALL}") from error
    return RapidOCR(params={"Global.log_level": "error", "Global.max_side_len": LONGEST_SIDE})


def _levelled(boxes: Sequence[Corners], x: float, y: float) -> Sequence[Corners]:
    """A sheet that lay askew is turned back about its centre, or one row would run into the next."""
    tops = [(complex(*box[1]) - complex(*box[0]), abs(complex(*box[3]) - complex(*box[0]))) for box in boxes]
    # Only long lines show their slope. Short ones get a level box from the detector.
    slopes = [cmath.phase(top) for top, height in tops if abs(top) > _LONG_LINE * height]
    slope = median(slopes) if slopes else 0
    if abs(slope) < _MIN_SLOPE:
        return boxes
    centre, turn = complex(x, y), cmath.rect(1, -slope)
    turned = (((complex(*corner) - centre) * turn + centre for corner in box) for box in boxes)
    return [[(corner.real, corner.imag) for corner in box] for box in turned]


def _split(line: str, corners: Corners) -> Iterator[Word]:
    """The engine gives lines, so each word gets its share of the line's width."""
    across, down = zip(*corners, strict=True)
    left, top, right, bottom = min(across), min(down), max(across), max(down)
    if bottom - top > 1.5 * (right - left) and len(line) > 2:
        # Turned text, such as the title of a chart's axis, would cut through every row beside it.
        return
    # The model knows Chinese too, and takes the dash of an empty cell for the character "one".
    line = "—" if line == "一" else line
    padding = _PADDING_SHARE * (bottom - top)
    width = (right - left) / max(len(line), 1)
    for word in re.finditer(r"\S+", line):
        # A space is narrower than the average character.
        start, end = word.start() - (0.25 if word.start() else 0), min(word.end() + 0.25, len(line))
        yield Word(word[0], left + start * width, top + padding, left + end * width, bottom - padding)
