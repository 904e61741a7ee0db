"""Many tables typeset in one run of pdflatex, Chromium or LibreOffice, one to a page, and read back cell by cell."""

import html
import re
import shutil
import subprocess
import unicodedata
from collections import Counter
from pathlib import Path

from orbench_etl.documents.model import Table
from orbench_etl.documents.opening import open_document

PROSE = (
    "We ran each of the models with the same prompts and the same grader, and we kept the settings that their makers "
    "recommend. The results are in line with those of the earlier reports, which used 3 runs for each of the tasks. "
)
PROGRAMS = {"latex": "pdflatex", "chromium": "chromium", "libreoffice": "soffice"}
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_TEX = {"\\": "/", "~": r"$\sim$", "^": " ", "±": r"$\pm$", "↑": r"$\uparrow$", "↓": r"$\downarrow$", "†": r"\dag{}"}


def is_installed(tool):
    return shutil.which(PROGRAMS[tool]) is not None


def typeset(tool, tables, rng, folder: Path) -> bytes:
    if tool == "latex":
        (folder / "tables.tex").write_text(_latex(tables, rng))
        command = ["pdflatex", "-interaction=batchmode", "tables.tex"]
    elif tool == "chromium":
        (folder / "tables.html").write_text(_web_page(tables, rng))
        command = ["chromium", "--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"]
        command += [f"--user-data-dir={folder}/profile", "--no-pdf-header-footer", "--print-to-pdf=tables.pdf"]
        command += ["tables.html"]
    else:
        (folder / "tables.fodt").write_text(_office_document(tables, rng))
        command = ["soffice", f"-env:UserInstallation={folder.as_uri()}/profile", "--convert-to", "pdf", "tables.fodt"]
    subprocess.run(command, cwd=folder, capture_output=True, timeout=300, check=True)
    return (folder / "tables.pdf").read_bytes()


def _cells(table):
    """For each row: the column, text, height and width of each cell. A cell under a taller one has no text."""
    starts = {(top, left): (bottom - top + 1, right - left + 1) for top, left, bottom, right in table.spans}
    owners = _owners(table)
    for at, row in enumerate(table.rows):
        yield [
            (column, text if owner[0] == at else None, *starts.get(owner, (1, 1)))
            for column, text in enumerate(row)
            if (owner := owners.get((at, column), (at, column)))[1] == column
        ]


def _owners(table):
    return {
        (row, column): (top, left)
        for top, left, bottom, right in table.spans
        for row in range(top, bottom + 1)
        for column in range(left, right + 1)
    }


def _caption(number):
    return f"Table {number}: Scores of the models that we compare."


def _latex(tables, rng):
    pages = []
    for number, table in enumerate(tables, start=1):
        in_column = len(table.rows[0]) < 8 and rng.random() < 0.4
        font = rng.choice([r"\fontfamily{ptm}", r"\fontfamily{cmr}", r"\fontfamily{phv}", r"\fontfamily{ppl}"])
        fitted = r"\resizebox{\linewidth}{!}" if len(table.rows[0]) > 6 and rng.random() < 0.5 else r"\fitted"
        parts = [_caption(number), f"{fitted}{{{_tabular(table, rng)}}}"]
        matter = r"\begin{center}" + r"\par\medskip ".join(parts[:: rng.choice([1, -1])]) + r"\end{center}"
        beside = [f"{PROSE}\n\n{matter}\n\n{PROSE}", PROSE * 9][:: rng.choice([1, -1])]
        page = r"\twocolumn " + r"\newpage ".join(beside) if in_column else rf"\onecolumn {PROSE * 2}{matter}{PROSE}"
        pages.append(font + r"\selectfont " + page + r"\clearpage")
    preamble = r"""\documentclass{article}\usepackage[a4paper,margin=2cm]{geometry}\usepackage[table]{xcolor}
        \usepackage{booktabs,multirow,makecell,adjustbox}\setlength\columnsep{18pt}
        \newcommand\fitted[1]{\adjustbox{max width=\linewidth,max totalheight=.75\textheight}{#1}}"""
    return "\n".join([preamble, r"\begin{document}", *pages, r"\end{document}"])


def _tabular(table, rng):
    style = rng.choice(["booktabs", "booktabs", "booktabs", "bars", "grid"])
    bar, rule = "|" * (style == "grid"), r"\midrule" if style == "booktabs" else r"\hline"
    columns = [rng.choice("lllc")] * table.label_columns + [rng.choice("cccrl")] * (
        len(table.rows[0]) - table.label_columns
    )
    bars = [bar or "|" * (style == "bars" and at == table.label_columns - 1) for at in range(len(columns))]
    wraps, rules_groups, shades = rng.choice(["c", "b", "t"]), rng.random() < 0.7, rng.random() < 0.3
    lines = [
        rf"\setlength\tabcolsep{{{rng.choice([2.5, 4, 6, 6])}pt}}\renewcommand\arraystretch{{{rng.choice([1, 1.2])}}}"
    ]
    lines += [rf"\begin{{tabular}}{{{bar}{''.join(map(str.__add__, columns, bars))}}}", rule.replace("mid", "top")]
    rows = list(_cells(table))
    for at, row in enumerate(rows):
        texts = []
        for column, text, height, width in row:
            side = columns[column] if width == 1 else "c" if column or len(table.rows) % 2 else "l"
            cell = _tex(text or "")
            cell = (
                rf"\makecell[{side}{wraps if at < table.header_rows and wraps != 'c' else ''}]{{{cell}}}"
                if r"\\" in cell
                else cell
            )
            cell = rf"\textbf{{{cell}}}" if at < table.header_rows and shades else cell
            cell = rf"\multirow{{{height}}}{{*}}{{{cell}}}" if height > 1 and text else cell
            frame = bar * (not column) + side + bars[column + width - 1]
            texts.append(rf"\multicolumn{{{width}}}{{{frame}}}{{{cell}}}" if width > 1 else cell)
        lines.append(r"\rowcolor{gray!15}" * (shades and len(row) == 1) + " & ".join(texts) + r" \\{}"[:3])
        below = rows[at + 1] if at + 1 < len(rows) else []
        if not below:
            lines.append(rule.replace("mid", "bottom"))
        elif style == "grid":
            lines += [rf"\cline{{{x + 1}-{x + width}}}" for x, text, _, width in below if text is not None]
        elif at < table.header_rows - 1:
            short = r"\cmidrule(lr)" if style == "booktabs" else r"\cline"
            groups = [(x, width) for x, text, height, width in row if text and width > 1 == height and rules_groups]
            lines += [rf"{short}{{{x + 1}-{x + width}}}" for x, width in groups]
        elif at == table.header_rows - 1 or (rules_groups and _starts_group(row, below)):
            lines.append(rule)
    return "\n".join([*lines, r"\end{tabular}"])


def _starts_group(row, below):
    return (
        len(row) == 1
        or len(below) == 1
        or (below[0][1] is not None and below[0][2] > 1)
        or row[0][2] > 1 == below[0][2]
    )


def _tex(text):
    text, _, raised = text.partition("^")
    escaped = re.sub(r"[\\~±↑↓†]|[&%$#_{}]|[<>|]|^[\[*]|(?<=\n)[\[*]", lambda x: _escaped(x[0]), text)
    return escaped.replace("\n", r"\\") + (f"$^{{{raised}}}$" if raised else "")


def _escaped(character):
    return _TEX.get(character) or (
        f"${character}$" if character in "<>|" else f"{{{character}}}" if character in "[*" else "\\" + character
    )


def _web_page(tables, rng):
    styles, pages = [], []
    for number, table in enumerate(tables, start=1):
        border = rng.choice(
            ["border:1px solid #ccc", "border-bottom:1px solid #ccc", "border-bottom:1px solid #ccc", ""]
        )
        font = f"{rng.choice([10, 12, 13])}px/{rng.choice([1.2, 1.5])} {rng.choice(['sans-serif', 'serif'])}"
        styles.append(
            f"#t{number}{{font:{font};width:{rng.choice(['auto', 'auto', '100%'])};"
            f"max-width:{len(table.rows[0]) * rng.choice([90, 200])}px}}"
            f"#t{number} :is(td,th){{{border};padding:{rng.choice([2, 6])}px {rng.choice([5, 8, 13])}px}}"
            f"#t{number} .v{{text-align:{rng.choice(['left', 'center', 'center', 'right'])}}}"
            f"#t{number} td{{vertical-align:{rng.choice(['middle', 'middle', 'top'])}}}"
            f"#t{number} th{{vertical-align:{rng.choice(['middle', 'middle', 'bottom'])}}}"
            f"#t{number} tr:nth-child(2n) .v{{background:{rng.choice(['none', 'none', '#f1f3f5'])}}}"
        )
        rows = []
        for at, row in enumerate(_cells(table)):
            tag = "th" if at < table.header_rows else "td"
            cells = (
                f"<{tag} rowspan={height} colspan={width} "
                f'class="{"v" * (x >= table.label_columns and width == 1)}">{_marked_up(text)}'
                for x, text, height, width in row
                if text is not None
            )
            rows.append("<tr>" + "".join(cells))
        pages.append(
            f"<section><p>{PROSE}<p>{_caption(number)}<table id=t{number}>{''.join(rows)}</table><p>{PROSE}</section>"
        )
    fixed = "@page{size:420mm 594mm}section{break-after:page}table{border-collapse:collapse}p{max-width:700px}"
    return f"<!doctype html><meta charset=utf-8><style>{fixed}{''.join(styles)}</style>{''.join(pages)}"


def _marked_up(text):
    return re.sub(r"\^(.*)", r"<sup>\1</sup>", html.escape(text).replace("\n", "<br>"))


def _office_document(tables, rng):
    styles, pages = [], []
    for number, table in enumerate(tables, start=1):
        size = rng.choice([8, 9, 10])
        border = rng.choice(
            [
                'fo:border="0.5pt solid #000000"',
                'fo:border="0.5pt solid #000000"',
                'fo:border-bottom="0.5pt solid #000000"',
            ]
        )
        longest = [
            max(len(x) for row in table.rows for x in re.split(r"\s", row[at])) for at in range(len(table.rows[0]))
        ]
        widths = [
            (count + (9 if at < table.label_columns else 2)) * size * 0.62 + 8 for at, count in enumerate(longest)
        ]
        styles += [
            _style(f"t{number}", "table", f'style:width="{sum(widths)}pt" table:align="left"'),
            _style(
                f"c{number}",
                "table-cell",
                f'{border} fo:padding="2.8pt" style:vertical-align="{rng.choice(["top", "middle"])}"',
            ),
            *(_style(f"w{number}x{at}", "table-column", f'style:column-width="{x}pt"') for at, x in enumerate(widths)),
        ]
        text = f'<style:text-properties fo:font-size="{size}pt"/>'
        for name, side in (("l", "start"), ("v", rng.choice(["start", "center", "center", "end"])), ("s", "center")):
            styles.append(_style(f"{name}{number}", "paragraph", f'fo:text-align="{side}"', text))
        columns = "".join(f'<table:table-column table:style-name="w{number}x{at}"/>' for at in range(len(widths)))
        rows = "".join(_office_row(table, number, row) for row in _cells(table))
        pages.append(
            f'<text:p text:style-name="first">{PROSE}</text:p><text:p/><text:p>{_caption(number)}</text:p>'
            f'<table:table table:style-name="t{number}">{columns}{rows}</table:table><text:p/><text:p>{PROSE}</text:p>'
        )
    names = " ".join(
        f'xmlns:{x}="urn:oasis:names:tc:opendocument:xmlns:{x}:1.0"' for x in ("office", "style", "text", "table")
    )
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {names} office:version="1.2" '
        'xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0" '
        'office:mimetype="application/vnd.oasis.opendocument.text"><office:automatic-styles>'
        '<style:page-layout style:name="big"><style:page-layout-properties fo:page-width="594mm" '
        'fo:page-height="594mm" fo:margin="20mm"/></style:page-layout><style:style style:name="up" style:family="text">'
        '<style:text-properties style:text-position="super 58%"/></style:style>'
        + _style("first", "paragraph", 'fo:break-before="page"')
        + f"{''.join(styles)}</office:automatic-styles><office:master-styles>"
        '<style:master-page style:name="Standard" style:page-layout-name="big"/></office:master-styles>'
        f"<office:body><office:text>{''.join(pages)}</office:text></office:body></office:document>"
    )


def _style(name, family, properties, more=""):
    return (
        f'<style:style style:name="{name}" style:family="{family}">'
        f"<style:{family}-properties {properties}/>{more}</style:style>"
    )


def _office_row(table, number, row):
    cells = []
    for column, text, height, width in row:
        if text is not None:
            kind = "l" if column < table.label_columns else "s" if width > 1 else "v"
            words = _marked_up(text).replace("<br>", "<text:line-break/>")
            words = words.replace("<sup>", '<text:span text:style-name="up">').replace("</sup>", "</text:span>")
            cells.append(
                f'<table:table-cell table:style-name="c{number}" table:number-rows-spanned="{height}" '
                f'table:number-columns-spanned="{width}"><text:p text:style-name="{kind}{number}">{words}</text:p>'
                "</table:table-cell>"
            )
        cells += ["<table:covered-table-cell/>"] * (width - (text is not None))
    return f"<table:table-row>{''.join(cells)}</table:table-row>"


def printed_cells(table):
    """Each number of a table, with the letters and digits of its row's and its column's labels."""
    owners = _owners(table)
    grid = [[owners.get((at, x), (at, x)) for x in range(len(row))] for at, row in enumerate(table.rows)]
    return _labelled(grid, lambda place: table.rows[place[0]][place[1]].partition("^")[0], table.header_rows)


def read_cells(data):
    """The same for the tables of each page."""
    document = open_document(data)
    pages = []
    for index in range(len(document.texts)):
        pages.append(Counter())
        for table in document.blocks(index):
            if isinstance(table, Table):
                texts = {id(cell): cell.string for row in table.rows for cell in row}
                pages[-1] += _labelled([list(map(id, row)) for row in table.rows], texts.get, table.header_rows or 0)
    document.close()
    return pages


def _labelled(grid, text_of, header_rows):
    def letters(places):
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", "".join(map(text_of, dict.fromkeys(places))))))

    def is_number(place):
        return bool(re.fullmatch(r"[\d.,]+(?![\w-])[^A-Za-z]*", text_of(place).split("\n")[0]))

    body = [row for row in grid[header_rows:] if any(map(is_number, row[1:]))]
    first = min((at for row in body for at, place in enumerate(row) if at and is_number(place)), default=0)
    found, labels = Counter(), body[0][:first] if body else []
    for row in body:
        # A group's label that is printed once holds for the rows beneath it.
        blanks = next((at for at, place in enumerate(row[:first]) if text_of(place)), first)
        labels = [*labels[:blanks], *row[blanks:first]]
        for at, place in enumerate(row[first:], start=first):
            if is_number(place) and place != row[at - 1]:
                found[
                    _NUMBER.search(text_of(place))[0], letters(labels), letters(x[at] for x in grid[:header_rows])
                ] += 1
    return found
