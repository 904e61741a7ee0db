import gzip
import io
import quopri
import random
import zipfile

import pytest

from orbench_etl.documents.detect import Format, detect
from orbench_etl.documents.limits import MAX_BYTES, MAX_ELEMENTS, MAX_PAGES
from tests.support.small_files import (
    IFEVAL,
    claims,
    draw_picture,
    draw_prose,
    draw_table,
    html_table,
    layout_table,
    paragraphs,
    pdf,
    picture_table,
    pipe_table,
    reading,
)


def zipped():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<!DOCTYPE html><p>Hello", Format.HTML),
        ("<?xml version='1.0'?>\n<!-- saved from url -->\n<html><pre>\n## Usage\n\n</pre>", Format.HTML),
        (html_table(), Format.HTML),
        ('<div align="center"><img src="logo.png"></div>\n\n## Results\n\nGood.', Format.MARKDOWN),
        ("<p>Nova</p>\n\n" + pipe_table(), Format.MARKDOWN),
        ("---\nlicense: mit\n---\nNova is a model.", Format.MARKDOWN),
        ("Model | IFEval\n--- | ---\nNova | 90.4", Format.MARKDOWN),
        ("Results\n\n" + html_table(), Format.MARKDOWN),
        ("Nova scores **90.4** on IFEval.", Format.MARKDOWN),
        ("# Nova\nA file that starts with %PDF-1.7 is a PDF.", Format.MARKDOWN),
        ("Usage\n# Load the model\nmodel.generate(**inputs)\nResults\n" + pipe_table(), Format.TEXT),
        ("## A prompt\n\nthat a report quotes\fPage two", Format.TEXT),
        (layout_table(), Format.TEXT),
    ],
)
def test_the_format_is_told_from_the_content(source, expected):
    assert detect(source.encode()).format is expected


def test_a_pdf_may_have_junk_before_and_after_it():
    assert claims(b"\r\n" + pdf(draw_table) + b"\0" * 5000) == IFEVAL


BAD_FILES = {
    "empty": (lambda: b"", "empty"),
    "blank": (lambda: b"\xef\xbb\xbf \r\n\t", "empty"),
    "zeros": (lambda: bytes(5000), "empty"),
    "junk": (lambda: random.Random(1).randbytes(5000), "binary"),
    "oversized": (lambda: b"%PDF-1.7" + bytes(MAX_BYTES), "limit of 100 MB"),
    "encrypted": (lambda: pdf(draw_table, encrypt="secret"), "encrypted"),
    "truncated": (lambda: pdf(draw_table)[:900], "truncated"),
    "truncated update": (lambda: pdf(draw_table) + b"\n20 0 obj\n<< /Length 900 >>\nstream\nabc", "truncated"),
    "damaged": (lambda: b"%PDF-1.7\nnothing\nstartxref\n9\n%%EOF", "damaged"),
    "endless pdf": (lambda: pdf(*[lambda canvas: None] * (MAX_PAGES + 1)), "limit is 2,000"),
    "endless text": (lambda: "page\f" * (MAX_PAGES + 1), "limit is 2,000"),
    "scan": (lambda: pdf(draw_picture), "--ocr"),
    "scan with a typed cover": (lambda: pdf(draw_prose, draw_picture, draw_picture), "--ocr"),
    "text of a scan": (lambda: "\f\f\f", "--ocr"),
    "picture": (picture_table, "--ocr"),
    "nested": (lambda: "<html>" + "<div>" * 100_000 + "IFEval", "nested deeper"),
    "nested inline": (lambda: "<p>" + "<span><b>" * 5000 + "IFEval", "nested deeper"),
    "nested in markdown": (lambda: "# Nova\n\n" + "<div>" * 5000, "nested deeper"),
    "nested quotations": (lambda: "# Nova\n\n" + ">" * 500 + " IFEval", "nested deeper"),
    "too many elements": (lambda: "<html>" + "<br>" * (MAX_ELEMENTS + 1), "elements"),
    "huge spans": (lambda: "<table>" + "<tr><td colspan=1000 rowspan=1000>1<td>2" * 1000 + "</table>", "cells"),
    "truncated page": (lambda: "<html>" + html_table().partition("5.1")[0], "truncated"),
    "office": (zipped, "save it as a PDF"),
    "gzip": (lambda: gzip.compress(b"text"), "gzip"),
    "pointer": (lambda: "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9", "Git LFS"),
    "challenge": (lambda: "<html><title>Just a moment...</title><div id=cf></div>", "bot challenge"),
    "captcha": (lambda: "<html><h1>example.org</h1><p>Verify you are human by completing the action.", "bot challenge"),
    "shell": (lambda: "<html><title>Nova</title><nav>Home</nav><div id=app></div><script src=a.js></script>", "shell"),
    "error page": (lambda: "<html><h1>404 Not Found</h1><hr>nginx", "error message"),
    "error reply": (lambda: '{"error": "Repository not found"}', "error message"),
    "no text": (lambda: "<html><body></body></html>", "no text"),
}


@pytest.mark.parametrize(("make", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_is_unreadable_with_its_cause(make, cause):
    result = reading(make())
    assert result.outcome == "unreadable"
    assert cause in result.cause


def test_a_pdf_that_only_restricts_printing_is_read():
    from reportlab.lib.pdfencrypt import StandardEncryption

    assert claims(pdf(draw_table, encrypt=StandardEncryption("", "owner", canPrint=0))) == IFEVAL


@pytest.mark.parametrize(
    "page",
    [
        "<html><p>" + "The model was asked to verify you are human, and it declined. " * 20,
        "<html><script></script><noscript>Please enable JavaScript</noscript><p>This card has moved to another page.",
    ],
)
def test_a_real_page_is_not_taken_for_a_placeholder(page):
    assert reading(page).outcome == "absent"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize(
    "source",
    [
        '<html><meta charset="utf-8"><h1>Évaluation – Nova</h1>\n' + html_table(),
        "# Évaluation – Nova\n\n" + pipe_table(),
        "Évaluation – Nova\n\n" + layout_table(),
    ],
    ids=["html", "markdown", "text"],
)
def test_a_file_reads_the_same_however_it_was_saved(source, line_end, encoding):
    assert claims(source) == IFEVAL
    assert reading(source.replace("\n", line_end).encode(encoding)) == reading(source)


@pytest.mark.parametrize(
    ("declared", "encoding", "words"),
    [
        ("gb2312", "gbk", "评测结果"),
        ("Shift_JIS", "cp932", "評価の結果"),
        ("windows-1251", "cp1251", "Результаты"),
        ("iso-8859-1", "cp1252", "“Résultats”"),
        ("gb2312", "utf-8", "评测结果"),
        ("no-such-charset", "utf-8", "Résultats"),
    ],
)
def test_a_declared_charset_is_used_unless_the_bytes_say_otherwise(declared, encoding, words):
    page = f'<html><meta http-equiv="Content-Type" content="text/html; charset={declared}"><p>{words}'
    assert paragraphs(page.encode(encoding)) == [words]


def test_a_page_saved_as_a_single_file_is_read():
    head = b'From: <Saved>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="B"\r\n\r\n--B\r\n'
    part = b"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
    page = quopri.encodestring(f"<html>{html_table()}".encode()).replace(b"90.4", b"90=\r\n.4")
    assert claims(head + part + page + b"\r\n--B--\r\n") == IFEVAL


@pytest.mark.parametrize(
    "prologue", ["", '<?xml version="1.0"?>\n<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "x">\n']
)
def test_an_svg_file_is_markup(prologue):
    assert detect(f"{prologue}<svg><text>90.4</text></svg>".encode()).format == "html"


def test_a_readme_may_open_with_an_svg_logo():
    assert detect(f"<svg></svg>\n\n## Results\n\n{pipe_table()}".encode()).format == "markdown"
