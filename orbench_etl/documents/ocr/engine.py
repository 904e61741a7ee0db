"""rapidocr, which is an optional extra and is loaded on first use."""

import os
from functools import cache
from importlib.util import find_spec
from typing import Any

from orbench_etl.documents.errors import OcrMissingError

LINE_PIXELS = 48
"""The height at which a line is recognised."""
# Short lines are padded to this width. The library's 320 triples the time for a table of numbers.
_LEAST_LINE_WIDTH = 96
# The library takes one for each core of the machine, and idle ones spin.
_MAX_THREADS = 2

_INSTALL = "In the checkout, run `make install EXTRAS=ocr`, or leave out --ocr."


def require_ocr() -> None:
    if not all(map(find_spec, ("rapidocr", "onnxruntime", "cv2"))):
        raise OcrMissingError(f"OCR is not installed. {_INSTALL}")


@cache
def engine() -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        from rapidocr import RapidOCR
    except ImportError as error:
        raise OcrMissingError(f"OCR cannot be loaded ({error}). {_INSTALL}") from error
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return RapidOCR(
        params={
            "Global.log_level": "error",
            "Global.use_preprocess_img": False,
            "Global.return_word_box": True,
            "Rec.rec_img_shape": [3, LINE_PIXELS, _LEAST_LINE_WIDTH],
            "EngineConfig.onnxruntime.intra_op_num_threads": min(cores or 1, _MAX_THREADS),
        }
    )
