import io
import random
import sys
from importlib.util import find_spec

import pytest
from PIL import Image, ImageDraw

from orbench_etl.documents.errors import OcrMissingError
from orbench_etl.documents.ocr import reader
from orbench_etl.documents.ocr.images import NO_TEXT, open_picture
from orbench_etl.domain.progress import PROGRESS_LOG
from orbench_etl.pipeline.extraction.pool import read_contents
from tests.support.shared import SHARED, needs_shared
from tests.support.small_files import (
    IFEVAL,
    ROWS,
    claims,
    draw_picture,
    draw_prose,
    draw_table,
    pdf,
    picture_table,
    reading,
)

needs_ocr = pytest.mark.skipif(not find_spec("rapidocr"), reason="the ocr extra is not installed")


def test_without_the_extra_the_batch_stops_and_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    with pytest.raises(OcrMissingError, match="make install EXTRAS=ocr"):
        list(read_contents([(1, b"text")], ocr=True))


def test_pages_of_real_text_are_not_shown_to_the_engine(monkeypatch):
    monkeypatch.setattr(reader, "read_lines", lambda pixels: pytest.fail("OCR ran"))
    assert claims(pdf(draw_prose, draw_table, lambda canvas: None), ocr=True) == IFEVAL


@needs_ocr
@pytest.mark.parametrize("kind", ["photograph", "logo", "strip"])
def test_a_picture_that_can_hold_no_result_is_not_shown_to_the_engine(monkeypatch, kind):
    monkeypatch.setattr(reader, "read_lines", lambda pixels: pytest.fail("OCR ran"))
    image = Image.new("RGB", (3000, 8) if kind == "strip" else (800, 500), "white")
    if kind == "photograph":
        image = Image.frombytes("RGB", (200, 125), random.Random(1).randbytes(75_000)).resize(image.size)
    ImageDraw.Draw(image).ellipse((300, 150, 500, 350), "navy")
    assert reading(_png(image), ocr=True).cause == NO_TEXT


@needs_ocr
@pytest.mark.parametrize("fault", ["limit of 60,000,000 pixels", "damaged or truncated"])
def test_a_bad_picture_is_refused_with_its_cause_before_the_engine_runs(monkeypatch, fault):
    monkeypatch.setattr(reader, "read_lines", lambda pixels: pytest.fail("OCR ran"))
    data = _png(Image.new("1", (9000, 9000))) if "limit" in fault else picture_table()[:3000]
    assert fault in reading(data, ocr=True).cause


@pytest.mark.parametrize(("ink", "paper"), [("black", (255, 255, 255)), ("white", (0, 0, 0))])
def test_lettering_on_nothing_is_put_on_paper_that_shows_it(ink, paper):
    image = Image.new("RGBA", (400, 100))
    ImageDraw.Draw(image).text((20, 20), "IFEval 90.4", ink, font_size=32)
    assert open_picture(_png(image)).getpixel((0, 0)) == paper


def _png(image):
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


@needs_ocr
def test_a_scan_is_read_and_every_claim_warns(caplog):
    caplog.set_level("INFO", PROGRESS_LOG)
    findings = reading(pdf(draw_picture), ocr=True).findings
    assert "OCR of page 1 of 1" in caplog.messages
    assert {(each.model_label, each.value) for each in findings} == IFEVAL
    assert all("ocr" in each.warnings and each.place.form == "ocr" for each in findings)
    left, top, right, bottom = next(each.place.box for each in findings if each.value == "90.4")
    assert left < 250 < right < left + 50
    assert top < 326 < bottom < top + 25


@needs_ocr
@pytest.mark.slow
def test_a_transparent_picture_file_is_read():
    assert claims(picture_table(background=(0, 0, 0, 0)), ocr=True) == IFEVAL


@needs_ocr
@pytest.mark.slow
def test_a_sheet_that_lay_askew_keeps_its_rows():
    rows = [("Table 1: The results of our evaluation of both of the models",), ("",), *ROWS]
    askew = io.BytesIO()
    Image.open(io.BytesIO(picture_table(rows))).rotate(4, Image.BICUBIC, True, fillcolor="white").save(askew, "PNG")
    assert claims(askew.getvalue(), ocr=True) == IFEVAL


@needs_ocr
@pytest.mark.slow
def test_a_table_far_down_a_tall_screenshot_is_read_with_its_boxes_in_the_file_s_pixels():
    tall = Image.new("RGB", (900, 3000), "white")
    tall.paste(Image.open(io.BytesIO(picture_table())), (0, 2400))
    findings = reading(_png(tall), ocr=True).findings
    assert {(each.model_label, each.value) for each in findings} == IFEVAL
    assert all(2560 < each.place.box[1] < 2590 for each in findings)


@needs_ocr
@needs_shared
@pytest.mark.slow
def test_a_real_card_whose_table_is_a_picture():
    data = (SHARED / "corpus" / "docs" / "gemini-3-pro-card.pdf").read_bytes()
    assert claims(data, "gpqa-diamond") == set()
    assert claims(data, "gpqa-diamond", ocr=True) == {
        ("Gemini 3 Pro", "91.9"),
        ("Gemini 2.5 Pro", "86.4"),
        ("Claude Sonnet 4.5", "83.4"),
        ("GPT-5.1", "88.1"),
    }
