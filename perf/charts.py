"""What charts cost: vector ones as a share of `--everything`, and OCR in time and memory.

python -m perf.charts [PDF...]    (default: the lab PDFs of the labelled corpus)
"""

import io
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from PIL import Image, ImageDraw

from orbench_etl.documents.charts.pdf import read_page_charts
from orbench_etl.documents.pdf import reader
from orbench_etl.extract.reader import read_content
from perf.extraction import lab_pdfs, measure
from tests.support.charts import by_matplotlib, random_plot

MAX_ADDED_SHARE = 0.25
MAX_MEGABYTES = 1500
MAX_SHARE_OF_OCR = 0.25
"""What passing over a picture may cost, beside reading a chart. The start of the command is left out of both."""


def added_share(files: list[str]) -> float:
    """The time in the chart reader, over all the other time that reading everything takes."""
    in_charts = 0.0

    def timed(*arguments: Any) -> Any:
        nonlocal in_charts
        began = time.process_time()
        found = read_page_charts(*arguments)
        in_charts += time.process_time() - began
        return found

    began = time.process_time()
    with patch.object(reader, "read_page_charts", timed):
        pages = sum(len(read_content(Path(file).read_bytes()).texts) for file in files)
    rest = time.process_time() - began - in_charts
    print(f"{pages} pages: {in_charts:.1f} CPU s for charts, {rest:.1f} for the rest")
    return in_charts / rest


def pictures() -> dict[str, bytes]:
    chart = by_matplotlib(random_plot(1), "png")
    huge = Image.open(io.BytesIO(chart)).resize((9400, 6300))
    logo = Image.new("RGB", (1200, 630), "white")
    ImageDraw.Draw(logo).ellipse((450, 165, 750, 465), "navy")
    photograph = Image.frombytes("RGB", (400, 300), random.Random(1).randbytes(360_000)).resize((2400, 1800))
    return {
        "chart": chart,
        "chart of 59 megapixels": _saved(huge, "PNG"),
        "photograph": _saved(photograph, "JPEG"),
        "logo": _saved(logo, "PNG"),
        "oversized": _saved(Image.new("1", (20_000, 20_000)), "PNG"),
        "truncated": chart[: len(chart) // 2],
    }


def _saved(image: Image.Image, file_format: str) -> bytes:
    output = io.BytesIO()
    image.save(output, file_format, compress_level=1)
    return output.getvalue()


def ocr_checks() -> list[tuple[str, float, float]]:
    command = [str(Path(sys.executable).with_name("orbench")), "extract", "--everything", "--ocr", "--json"]
    results = {}
    with TemporaryDirectory() as folder:
        # A child inherits its parent's peak memory, so the large pictures are made in another process.
        with ProcessPoolExecutor(1) as maker:
            made = maker.submit(pictures).result()
        for name, data in made.items():
            Path(folder, name).write_bytes(data)
            seconds, megabytes = results[name] = measure([*command, str(Path(folder, name))])
            print(f"{name:<26}{seconds:8.1f} CPU s{megabytes:8.0f} MB")
    passed_over = max(seconds for name, (seconds, _) in results.items() if "chart" not in name)
    start = results["oversized"][0]
    return [
        ("Largest process with OCR, MB", max(megabytes for _, megabytes in results.values()), MAX_MEGABYTES),
        ("Passed over / read", (passed_over - start) / (results["chart"][0] - start), MAX_SHARE_OF_OCR),
    ]


def main() -> int:
    files = sys.argv[1:] or lab_pdfs()
    if not files:
        raise SystemExit("There is no corpus beside the checkout. Name some PDFs.")
    checks = ocr_checks() if find_spec("rapidocr") else []
    checks.append(("Vector charts / the rest", added_share(files), MAX_ADDED_SHARE))
    for name, value, limit in checks:
        print(f"{name:<30}{value:8.2f}  (at most {limit})")
    return int(any(value > limit for _, value, limit in checks))


if __name__ == "__main__":
    sys.exit(main())
