"""Small documents, and what they give."""

import io
import textwrap

from reportlab.pdfgen.canvas import Canvas

from orbench_etl.catalog.benchmarks import load_benchmarks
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
