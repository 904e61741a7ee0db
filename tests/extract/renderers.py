"""A random table as a PDF, layout text, HTML or Markdown, in a random style."""

import io
import random

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import BaseDocTemplate, Frame, FrameBreak, PageTemplate, Paragraph, Spacer, Table

from tests.extract.random_tables import RandomTable

CAPTION = "Table 2: Refusal rates (%) of the models that we compare."
PROSE = (
    "We ran each of the models with the same prompts and the same grader, and we kept the settings that their makers "
    "recommend. The results are in line with those of the earlier reports, which used 3 runs for each of the tasks. "
)
PAGE_HEIGHT = 700


def as_pdf(table: RandomTable, rng: random.Random) -> bytes:
    font, size = rng.choice(["Helvetica", "Times-Roman"]), rng.choice([7, 8, 9, 10])
    grid, width = _flowable(table, rng, font, size)
    text = ParagraphStyle("text", fontName=font, fontSize=10, leading=12, alignment=rng.choice([0, 4]))
    prose, caption = Paragraph(PROSE * 2, text), Paragraph(CAPTION, text)
    setting = rng.choice(["alone", "alone", "left column", "right column", "page break"])
    matter = [caption, Spacer(1, 8), grid] if rng.random() < 0.5 else [grid, Spacer(1, 8), caption]
    story = [prose, Spacer(1, 14), *matter, Spacer(1, 14), Paragraph(PROSE, text)]
    width = max(width, 240) + 12
    frames = [Frame(40, 40, width, PAGE_HEIGHT - 80)]
    if setting == "page break":
        header = size * 1.2 * 2 * table.header_rows + 30
        story = [Spacer(1, PAGE_HEIGHT - 92 - header - rng.randint(0, 2) * size * 2), grid, Spacer(1, 8), caption]
    elif setting != "alone":
        frames.append(Frame(50 + width, 40, width, PAGE_HEIGHT - 80))
        beside = [Paragraph(PROSE * 6, text)]
        story = [*story, FrameBreak(), *beside] if setting == "left column" else [*beside, FrameBreak(), *story]
    output = io.BytesIO()
    pagesize = (90 + width * len(frames), PAGE_HEIGHT)
    BaseDocTemplate(output, pagesize=pagesize, pageTemplates=[PageTemplate(frames=frames)]).build(story)
    return output.getvalue()


def _flowable(table, rng, font, size):
    alignment, padding = rng.choice([0, 1, 1, 2]), rng.choice([3, 4, 6, 10])
    spanning = {(top, left) for top, left, _, right in table.spans if right > left}

    def cell(row, column, text):
        how = 1 if (row, column) in spanning and column else alignment if column >= table.label_columns else 0
        style = ParagraphStyle("cell", fontName=font, fontSize=size, leading=size * 1.2, alignment=how)
        return Paragraph(
            text.replace("\n", "<br/>").replace("^2", f'<super size="{size * 0.7}" rise="{size * 0.35}">2</super>'),
            style,
        )

    def width(row, column):
        lines = [] if (row, column) in spanning else table.rows[row][column].split("\n")
        return max((stringWidth(line, font, size) for line in lines), default=0) + 2 * padding + 1

    widths = [max(width(row, column) for row in range(len(table.rows))) for column in range(len(table.rows[0]))]
    style = [("SPAN", (left, top), (right, bottom)) for top, left, bottom, right in table.spans]
    style += [(side, (0, 0), (-1, -1), padding) for side in ("LEFTPADDING", "RIGHTPADDING")]
    style += [
        (side, (0, 0), (-1, -1), gap) for gap in [rng.choice([0.5, 2, 4])] for side in ("TOPPADDING", "BOTTOMPADDING")
    ]
    style += [("VALIGN", (0, 0), (-1, -1), rng.choice(["TOP", "MIDDLE", "MIDDLE"])), *_rules(table, rng)]
    style += [("VALIGN", (0, 0), (-1, table.header_rows - 1), rng.choice(["TOP", "MIDDLE", "BOTTOM"]))]
    cells = [[cell(row, column, text) for column, text in enumerate(texts)] for row, texts in enumerate(table.rows)]
    return Table(cells, colWidths=[max(each, 3 * size) for each in widths], style=style), sum(widths) + 3 * size


def _rules(table, rng):
    last = table.header_rows - 1
    booktabs = [("LINEABOVE", (0, 0), (-1, 0), 0.8, "black"), ("LINEBELOW", (0, -1), (-1, -1), 0.8, "black")]
    booktabs += [("LINEBELOW", (0, last), (-1, last), 0.4, "black")]
    return rng.choice([[], booktabs, booktabs, [("GRID", (0, 0), (-1, -1), 0.4, "black")]])


def as_text(table: RandomTable, rng: random.Random) -> bytes:
    gap, align = " " * rng.randint(2, 6), rng.choice([str.ljust, str.center, str.rjust])
    wide = {(top, left): right for top, left, _, right in table.spans if right > left}
    widths = [
        max(
            len(line)
            for at, row in enumerate(table.rows)
            for line in (row[column].split("\n") if (at, column) not in wide else ["1234"])
        )
        for column in range(len(table.rows[0]))
    ]
    lines = []
    for at, row in enumerate(table.rows):
        for depth in range(max(cell.count("\n") for cell in row) + 1):
            pieces, column = [], 0
            while column < len(row):
                last = wide.get((at, column), column)
                how = str.ljust if column < table.label_columns else str.center if last > column else align
                room = sum(widths[column : last + 1]) + len(gap) * (last - column)
                pieces.append(how([*row[column].split("\n"), ""][depth], room))
                column = last + 1
            lines.append(gap.join(pieces).rstrip())
    return "\n\n".join(["\f" + PROSE[:118] + "\n" + PROSE[118:], "\n".join(lines), CAPTION]).encode()


def as_html(table: RandomTable, rng: random.Random) -> bytes:
    spans = {(top, left): (bottom - top + 1, right - left + 1) for top, left, bottom, right in table.spans}
    covered = {
        (r, c)
        for top, left, bottom, right in table.spans
        for r in range(top, bottom + 1)
        for c in range(left, right + 1)
    }
    header_tag, rows = rng.choice(["th", "td"]), []
    for at, row in enumerate(table.rows):
        tag = header_tag if at < table.header_rows else "td"
        cells = [
            '<{0} rowspan="{2}" colspan="{3}">{1}</{0}>'.format(tag, _marked_up(text), *spans.get((at, column), (1, 1)))
            for column, text in enumerate(row)
            if (at, column) in spans or (at, column) not in covered
        ]
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return (
        f"<html><body><p>{PROSE}</p><table><caption>{CAPTION}</caption>{''.join(rows)}</table></body></html>".encode()
    )


def as_markdown(table: RandomTable, rng: random.Random) -> bytes:
    bold = rng.choice(["{}", "**{}**"])
    lines = [
        "| " + " | ".join(bold.format(_marked_up(x).replace("*", "\\*")) if x else "" for x in row) + " |"
        for row in table.rows
    ]
    lines.insert(1, "|---" * len(table.rows[0]) + "|")
    return "\n\n".join(["# Results", PROSE, "\n".join(lines), CAPTION]).encode()


def _marked_up(text):
    return text.replace("\n", "<br>").replace("^2", "<sup>2</sup>")
