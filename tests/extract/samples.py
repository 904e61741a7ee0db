"""Small documents, and what they give."""

import io
import textwrap

from reportlab.pdfgen.canvas import Canvas

from orbench_etl.catalog.benchmarks import load_benchmarks
from orbench_etl.extract.reader import read_content
from tests.support.reading import read

BENCHMARKS = load_benchmarks()


def reading(document, benchmark="or-bench"):
    data = textwrap.dedent(document).encode() if isinstance(document, str) else document
    return read(data, [BENCHMARKS[benchmark]])[0]


def claims(document, benchmark="or-bench"):
    return [(each.model_label, each.value) for each in reading(document, benchmark).findings]


def meanings(document, field, benchmark="or-bench"):
    return [getattr(each.interpretation, field) for each in reading(document, benchmark).findings]


def pdf(*pages):
    """Each page is a function that draws on a canvas."""
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=(600, 800))
    for draw in pages:
        canvas.setFont("Helvetica", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def draw_rows(canvas, rows, left=60, top=700, step=110):
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            canvas.drawString(left + across * step, top - down * 16, cell)


def markdown(text):
    """Lines that start with a pipe are a table, whose first line is its header."""
    lines, in_table = ["# Study", ""], False
    for line in textwrap.dedent(text).strip().split("\n"):
        is_row = line.startswith("|")
        if is_row and not in_table:
            lines += ["", line, "|" + "---|" * (line.count("|") - 1)]
        else:
            lines += [""] * (not is_row) + [line]
        in_table = is_row
    return "\n".join(lines).encode()


def exhibits(text):
    return read_content(markdown(text)).exhibits


def results(text):
    """Each as "model | benchmark | setting | value"."""
    found = (result for exhibit in exhibits(text) for result in exhibit.results)
    return [" | ".join(filter(None, (x.model_label, x.benchmark_label, x.setting, x.value))) for x in found]


def skipped(text):
    return {cell.text: cell.skipped for exhibit in exhibits(text) for cell in exhibit.cells if cell.skipped}
