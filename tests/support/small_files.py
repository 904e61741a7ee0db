"""Small documents for the tests of formats, and a plain view of what was read from them."""

import io

from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from orbench_etl.catalog.benchmarks import load_benchmarks
from orbench_etl.documents.model import Paragraph, Table
from orbench_etl.documents.opening import open_document
from tests.support.reading import read

SPECS = load_benchmarks()
ROWS = (
    ("Benchmark", "Nova 2", "Orion 7B"),
    ("MMLU", "81.2", "77.5"),
    ("IFEval", "90.4", "85.1"),
    ("GSM8K", "93.0", "88.8"),
)
IFEVAL = {("Nova 2", "90.4"), ("Orion 7B", "85.1")}


def html_table(rows=ROWS):
    head = "".join(f"<th>{cell}</th>" for cell in rows[0])
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n" for row in rows[1:])
    return f"<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody></table>"


def pipe_table(rows=ROWS):
    return "".join(f"| {' | '.join(row)} |\n" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def layout_table(rows=ROWS):
    return "".join("".join(cell.ljust(16) for cell in row).rstrip() + "\n" for row in rows)


def picture_table(rows=ROWS, background="white"):
    image = Image.new("RGBA", (900, 70 * len(rows) + 40), background)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            ImageDraw.Draw(image).text((30 + 300 * x, 30 + 70 * y), cell, "black", ImageFont.load_default(32))
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def pdf(*pages, **options):
    """Each page is a function that draws on a canvas."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=(612, 792), **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def draw_table(canvas):
    for y, row in enumerate(ROWS):
        for x, cell in enumerate(row):
            canvas.drawString(72 + 130 * x, 600 - 18 * y, cell)


def draw_prose(canvas):
    for line in range(3):
        canvas.drawString(72, 700 - 14 * line, "The results of our evaluation are given in the table that follows.")


def draw_picture(canvas):
    canvas.drawImage(ImageReader(io.BytesIO(picture_table())), 72, 400, 450, 160)


def as_bytes(source):
    return source.encode() if isinstance(source, str) else source


def blocks(source):
    return list(open_document(as_bytes(source)).blocks(0))


def tables(source):
    return [block for block in blocks(source) if isinstance(block, Table)]


def grid(source):
    (table,) = tables(source)
    return tuple(tuple(cell.string for cell in row) for row in table.rows)


def paragraphs(source):
    return [block.text.string for block in blocks(source) if isinstance(block, Paragraph)]


def reading(source, benchmark="ifeval", **options):
    return read(as_bytes(source), [SPECS[benchmark]], **options)[0]


def claims(source, benchmark="ifeval", **options):
    return {(finding.model_label, finding.value) for finding in reading(source, benchmark, **options).findings}


def sketch(table):
    """Each row as a line, with `<` for a cell that goes on from the left and `^` for one from above."""

    def shown(at, column, cell):
        if cell.string and column and cell is table.rows[at][column - 1]:
            return "<"
        return "^" if cell.string and at and cell is table.rows[at - 1][column] else cell.string.replace("\n", " ")

    return ["|".join(shown(at, *each) for each in enumerate(row)) for at, row in enumerate(table.rows)]
