"""Only what a reader of a PDF sees is read."""

import io

import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from orbench_etl.documents.evidence.locate import text_at
from orbench_etl.domain.claims import Form, Place
from tests.support.small_files import ROWS, draw_table, grid, paragraphs, pdf, tables


def extra_row(canvas, mode=0):
    for x, cell in enumerate(("MATH", "55.5", "44.4")):
        canvas.drawString(72 + 130 * x, 528, cell, mode=mode)


def patch(canvas, colour, box=(60, 524, 400, 16)):
    canvas.saveState()
    canvas.setFillColor(colour)
    canvas.rect(*box, stroke=0, fill=1)
    canvas.restoreState()


def picture(canvas, colour, box=(60, 524, 400, 16)):
    canvas.drawImage(ImageReader(Image.new("RGB", (40, 40), colour)), *box)


def clip(canvas, shape, *box):
    path = canvas.beginPath()
    getattr(path, shape)(*box)
    canvas.clipPath(path, stroke=0)


def in_a_small_form(canvas):
    canvas.beginForm("row", 0, 0, 50, 50)
    extra_row(canvas)
    canvas.endForm()
    canvas.doForm("row")


HIDDEN = {
    "white": lambda c: (c.setFillColor("white"), extra_row(c)),
    "white in CMYK": lambda c: (c.setFillColorCMYK(0, 0, 0, 0), extra_row(c)),
    "as its ground": lambda c: (patch(c, "navy"), c.setFillColor("navy"), extra_row(c)),
    "transparent": lambda c: (c.setFillAlpha(0), extra_row(c)),
    "unpainted": lambda c: extra_row(c, mode=3),
    "under a patch": lambda c: (extra_row(c), patch(c, "white")),
    "under a black bar": lambda c: (extra_row(c), patch(c, "black")),
    "under a picture": lambda c: (extra_row(c), picture(c, "white")),
    "clipped": lambda c: (clip(c, "rect", 0, 540, 600, 200), extra_row(c)),
    "clipped by a round path": lambda c: (clip(c, "ellipse", 60, 0, 3000, 540), extra_row(c)),
    "outside its form": in_a_small_form,
    "off the page": lambda c: (c.translate(700, 0), extra_row(c)),
    "tiny": lambda c: (c.setFont("Helvetica", 0.5), extra_row(c)),
    "struck as a row": lambda c: (extra_row(c), c.line(66, 532, 400, 532)),
    "struck cell by cell": lambda c: (extra_row(c), *(c.line(x, 532, x + 34, 532) for x in (72, 198, 328))),
}
SEEN = {
    "white on dark": lambda c: (patch(c, "navy"), c.setFillColor("white"), extra_row(c)),
    "white on a picture": lambda c: (picture(c, "navy"), c.setFillColor("white"), extra_row(c)),
    "grey": lambda c: (c.setFillGray(0.75), extra_row(c)),
    "highlighted": lambda c: (extra_row(c), c.setFillAlpha(0.3), c.rect(60, 524, 400, 16, stroke=0, fill=1)),
    "outlined": lambda c: (c.setFillColor("white"), extra_row(c, mode=1)),
    "underlined": lambda c: (extra_row(c), c.line(72, 526.5, 360, 526.5)),
    "drawn twice": lambda c: (extra_row(c), c.translate(0.4, 0.3), extra_row(c)),
    "painted over and printed again": lambda c: (extra_row(c), patch(c, "white"), extra_row(c)),
}


def with_row(draw):
    return pdf(lambda canvas: (draw_table(canvas), draw(canvas)))


@pytest.mark.parametrize("how", HIDDEN)
def test_a_row_that_nobody_sees(how):
    data = with_row(HIDDEN[how])
    assert (grid(data), paragraphs(data)) == (ROWS, [])


@pytest.mark.parametrize("how", SEEN)
def test_a_row_that_only_seems_hidden(how):
    assert grid(with_row(SEEN[how])) == (*ROWS, ("MATH", "55.5", "44.4"))


def test_a_value_that_replaces_a_covered_one_is_read_and_verified():
    data = with_row(lambda c: (patch(c, "white", (198, 560, 40, 14)), c.drawString(202, 564, "91.4")))
    cell = tables(data)[0].rows[2][1]
    assert cell.string == "91.4"
    assert "91.4" in text_at(data, Place(Form.TABLE, "", page=1, box=cell.box())).split()


@pytest.mark.parametrize("is_beneath", [False, True])
def test_the_text_layer_of_a_scan_stays(is_beneath):
    def draw(canvas):
        if not is_beneath:
            picture(canvas, "ivory", (0, 0, 612, 792))
        for y, row in enumerate(ROWS):
            for x, cell in enumerate(row):
                canvas.drawString(72 + 130 * x, 600 - 18 * y, cell, mode=0 if is_beneath else 3)
        if is_beneath:
            picture(canvas, "ivory", (0, 0, 612, 792))

    assert grid(pdf(draw)) == ROWS


def test_a_number_that_the_edge_of_a_scrolling_table_cuts_is_no_number():
    def draw(canvas):
        clip(canvas, "rect", 0, 0, 342, 792)
        for y, row in enumerate([("Task", "Nova", "A"), ("MMLU", "81.2", "77"), ("MATH", "55.5", "44")]):
            for x, cell in enumerate(row):
                canvas.drawString(72 + 130 * x, 600 - 18 * y, cell)

    assert [row[2] for row in grid(pdf(draw))[1:]] == ["77\ufffd", "44\ufffd"]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_boxes_verify_on_a_cropped_and_rotated_page(rotation):
    document, changed = pypdfium2.PdfDocument(with_row(extra_row)), io.BytesIO()
    document[0].set_cropbox(40, 542, 500, 700)
    document[0].set_rotation(rotation)
    document.save(changed)
    document.close()
    data = changed.getvalue()
    assert grid(data) == ROWS
    for cell in (cell for row in tables(data)[0].rows[1:] for cell in row[1:]):
        assert text_at(data, Place(Form.TABLE, "", page=1, box=cell.box())) == cell.string


def test_line_numbers_in_the_margin_are_dropped():
    def draw(canvas):
        draw_table(canvas)
        for line in range(30):
            canvas.drawRightString(50, 708 - 18 * line, str(95 + line))

    assert (grid(pdf(draw)), paragraphs(pdf(draw))) == (ROWS, [])
