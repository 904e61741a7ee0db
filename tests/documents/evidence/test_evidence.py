import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.evidence.locate import excerpt, page_count, page_text, render_page, text_at
from orbench_etl.domain.claims import Form, Place
from orbench_etl.domain.errors import NotFoundError
from tests.support.small_files import (
    ROWS,
    as_bytes,
    draw_prose,
    draw_table,
    html_table,
    layout_table,
    pdf,
    picture_table,
    pipe_table,
    reading,
)

REPORT = pdf(draw_prose, draw_table)
TEXT = f"A first page.\n\fTable 1: Results\n\n{layout_table()}".encode()


def place_of(source, value="85.1"):
    return next(finding.place for finding in reading(source).findings if finding.value == value)


def changed(data, change):
    document = pypdfium2.PdfDocument(data)
    change(document[0])
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def turned_table(canvas):
    canvas.translate(700, 0)
    canvas.rotate(90)
    draw_table(canvas)


SOURCES = {
    "pdf": REPORT,
    "cropped pdf": changed(pdf(draw_table), lambda page: page.set_cropbox(30, 200, 600, 700)),
    "landscape pdf": changed(pdf(turned_table), lambda page: page.set_rotation(90)),
    "text": TEXT,
    "html in utf-16": f"<html><h1>Évaluation 🙂</h1>\r\n{html_table()}".encode("utf-16"),
    "markdown": f"# Nova\r\n\r\n{pipe_table()}".encode(),
}


@pytest.mark.parametrize("data", SOURCES.values(), ids=SOURCES)
def test_a_recorded_place_leads_back_to_its_number(data):
    assert text_at(data, place_of(data)) == "85.1"


def test_other_bytes_or_another_page_do_not_pass_for_evidence():
    assert text_at(TEXT.replace(b"85.1", b"85.15"), place_of(TEXT)) == "85.15"
    assert text_at(TEXT.replace(b" 85.1", b"185.1"), place_of(TEXT)) == "185.1"
    assert text_at(b"short", place_of(TEXT)) == ""
    assert text_at(REPORT, replace(place_of(REPORT), page=1)) == ""
    assert text_at(REPORT, replace(place_of(REPORT), page=9)) == ""


def test_a_raised_footnote_is_not_part_of_the_number():
    def draw(canvas):
        canvas.drawString(100, 700, "4.8")
        canvas.setFontSize(7)
        canvas.drawString(116.7, 704, "2")

    assert text_at(pdf(draw), Place(Form.TABLE, "", page=1, box=(100, 80, 122, 95))) == "4.8 2"


def test_pages():
    assert [page_count(as_bytes(each)) for each in (REPORT, TEXT, html_table(), b"%PDF-1.4")] == [2, 2, None, None]
    for data in REPORT, TEXT:
        assert "IFEval" in page_text(data, 2)
        assert "IFEval" not in page_text(data, 1)
        assert "IFEval" in text_at(data, Place(Form.TYPED, "", page=2))
        with pytest.raises(NotFoundError, match="pages are 1 to 2"):
            page_text(data, 0)


@pytest.mark.parametrize("name", ["pdf", "cropped pdf", "landscape pdf"])
def test_the_box_of_a_number_covers_ink_on_the_rendered_page(name):
    place = place_of(SOURCES[name])
    page = render_page(SOURCES[name], place.page)
    image = Image.open(io.BytesIO(page.png)).convert("L")
    assert image.size == (2 * page.width, 2 * page.height)
    left, top, right, bottom = (2 * side for side in place.box)
    assert image.crop((left, top, right, bottom)).getextrema()[0] < 100
    assert image.crop((right + 4, top, right + 40, bottom)).getextrema()[0] == 255


def test_a_picture_file_is_its_own_page():
    page = render_page(picture_table(), 1)
    assert (page.width, page.height) == (900, 320)
    with pytest.raises(UnreadableError, match="damaged"):
        render_page(picture_table()[:300], 1)


def test_many_threads_may_render_at_once():
    place = place_of(REPORT)
    with ThreadPoolExecutor(8) as threads:
        results = set(threads.map(lambda _: (render_page(REPORT, 2, 0.5), text_at(REPORT, place)), range(40)))
    assert len(results) == 1


def marked(parts):
    return [(part.role, part.text) for part in parts if part.role]


MARKED = [("column_header", "Orion 7B"), ("row_label", "IFEval"), ("value", "85.1")]


@pytest.mark.parametrize("source", [html_table(), "## Nova\n\n" + pipe_table(), "Nova\n" + pipe_table()])
def test_a_table_is_given_as_rows_with_the_cell_and_its_headers_marked(source):
    rows = excerpt(source.encode(), place_of(source)).rows
    assert tuple(tuple(cell.text for cell in row) for row in rows) == ROWS
    assert marked(cell for row in rows for cell in row) == MARKED


def test_a_header_that_has_slid_sideways_is_marked_where_it_stands():
    source = "Nova\n" + pipe_table([(*ROWS[0][1:], ""), *ROWS[1:]])
    rows = excerpt(source.encode(), place_of(source)).rows
    assert marked(cell for row in rows for cell in row) == MARKED


def test_layout_text_is_given_as_it_stands():
    shown = excerpt(TEXT, place_of(TEXT))
    assert shown.preformatted
    assert "Table 1: Results\n\n" + layout_table() in "".join(segment.text for segment in shown.segments)
    assert marked(shown.segments) == MARKED


def test_a_long_table_keeps_its_header_and_the_rows_nearby():
    source = html_table([ROWS[0], *[(f"Task {n}", "1.5", "2.5") for n in range(80)], ROWS[2]])
    rows = excerpt(source.encode(), place_of(source)).rows
    assert (len(rows), rows[1]) == (15, ())
    assert marked(cell for row in rows for cell in row) == MARKED


def test_several_numbers_are_marked_in_a_whole_table():
    source = html_table([ROWS[0], *[(f"Task {n}", "1.5", "2.5") for n in range(80)], ROWS[2]]).encode()
    rows = excerpt(source, place_of(source), also=[place_of(source, "90.4")]).rows
    assert len(rows) == 82
    assert [cell.text for cell in rows[-1] if cell.role == "value"] == ["90.4", "85.1"]
    segments = excerpt(TEXT, place_of(TEXT), also=[place_of(TEXT, "90.4")]).segments
    assert [segment.text for segment in segments if segment.role == "value"] == ["90.4", "85.1"]


def test_the_nearest_of_repeated_headers_is_marked():
    source = html_table([ROWS[0], ROWS[1], ROWS[0], ROWS[2]])
    rows = excerpt(source.encode(), place_of(source)).rows
    assert [row[2].role for row in rows] == [None, None, "column_header", "value"]


def test_a_sentence_is_given_as_plain_segments():
    source = "<html><p>Unlike &lt;b&gt;, Nova 2 scores <i>85.1</i>% on IFEval.</p>"
    segments = excerpt(source.encode(), place_of(source)).segments
    assert [segment.text for segment in segments] == ["Unlike <b>, Nova 2 scores ", "85.1", "% on IFEval."]


def test_an_anchor_that_the_reader_no_longer_reaches_is_shown_in_the_source():
    source = b"<html><p>Some words.</p><nav>85.1</nav>"
    assert marked(excerpt(source, Place(Form.PROSE, "", anchor="text:29-33")).segments) == [("value", "85.1")]
