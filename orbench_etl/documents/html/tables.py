"""<table> elements as full grids."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from bs4 import Tag

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.html.cells import cell_text
from orbench_etl.documents.html.elements import HEADINGS, attribute, child_tags
from orbench_etl.documents.html.stacked_rows import unstacked
from orbench_etl.documents.html.styles import style_of
from orbench_etl.documents.html.text import text_of
from orbench_etl.documents.indents import from_column_edges
from orbench_etl.documents.limits import MAX_CELLS
from orbench_etl.documents.model import Block, Paragraph, Table, Text, distinct

NO_CELL = Text()
"""Fills up a row that is too short. A cell that is there but empty is another object."""

_SECTIONS = ("thead", "tbody", "tfoot")
_MAX_SPAN = 1000


@dataclass
class HtmlRow:
    cells: list[Tag] = field(default_factory=list)
    section: Tag | None = None

    def is_in(self, name: str) -> bool:
        return self.section is not None and self.section.name == name


def is_page_layout(table: Tag) -> bool:
    """A table that only positions other things, such as two result tables side by side."""
    if table.find("pre") or attribute(table, "role") == "presentation":
        return True
    if any(_has_rows_and_columns(inner) for inner in table.find_all("table")):
        return True
    return not _has_rows_and_columns(table) and bool(table.find([*HEADINGS, "p", "img"]) and not table.find("th"))


def _has_rows_and_columns(table: Tag) -> bool:
    return sum(len(row.cells) > 1 for row in _rows(table)) > 1


def table_blocks(table: Tag) -> list[Block]:
    """The table, then the notes that its foot holds."""
    # A foot may be written before the body, and is shown after it.
    rows = sorted(_rows(table), key=lambda row: row.is_in("tfoot"))
    notes = [row for row in rows if row.is_in("tfoot") and len(row.cells) == 1]
    rows = [row for row in rows if not (row.is_in("tfoot") and len(row.cells) == 1)]
    caption = table.find("caption", recursive=False)
    grid = grid_of(rows, caption=text_of(caption, " ") if caption else None)
    return [*([grid] if grid else []), *(Paragraph(text_of(row.cells[0], " ")) for row in notes)]


def grid_of(rows: Sequence[HtmlRow], caption: Text | None = None, *, doubtful: bool = False) -> Table | None:
    placed = _placed(rows)
    # A band with colspan=100 must not add columns of its own.
    starts = [column for row in placed for column, cell in row.items() if row.get(column - 1) is not cell]
    width = max(starts, default=-1) + 1
    _check_size(width * len(placed))
    grid = [tuple(row.get(column, NO_CELL) for column in range(width)) for row in placed]
    kept = [(row, cells) for row, cells in zip(rows, grid, strict=True) if distinct(cells)]
    if not kept:
        return None
    header_rows = _header_rows(kept)
    cells = from_column_edges(tuple(cells for _, cells in kept), header_rows or 1)
    pairs = enumerate(pairwise(row for row, _ in kept), start=1)
    ruled = frozenset(at for at, (above, row) in pairs if above.section is not row.section or _has_rule_above(row))
    return unstacked(Table(cells, header_rows or None, caption, doubtful=doubtful, ruled_above=ruled))


def _has_rule_above(row: HtmlRow) -> bool:
    cell = row.cells[-1]
    borders = (style_of(tag).get("border-top", "0") for tag in (cell, cell.parent or cell))
    return "ltx_border_t" in attribute(cell, "class") or any(not x.startswith(("0", "none")) for x in borders)


def _rows(table: Tag) -> list[HtmlRow]:
    """Cells without a <tr> make a row too, as they do in a browser."""
    rows = [HtmlRow()]
    for part, section in _parts(table, None):
        if part.name not in ("td", "th"):
            rows.append(HtmlRow(section=section))
        else:
            rows[-1].cells.append(part)
    return [row for row in rows if row.cells]


def _parts(tag: Tag, section: Tag | None) -> Iterator[tuple[Tag, Tag | None]]:
    for child in child_tags(tag):
        if child.name == "table":
            continue
        inner = child if child.name in _SECTIONS else section
        if child.name in ("td", "th", "tr", *_SECTIONS):
            yield child, inner
        yield from _parts(child, inner)
        if child.name == "tr":
            yield child, inner


def _placed(rows: Sequence[HtmlRow]) -> list[dict[int, Text]]:
    placed: list[dict[int, Text]] = [{} for _ in rows]
    covered = 0
    for index, row in enumerate(rows):
        column = 0
        for cell in row.cells:
            while column in placed[index]:
                column += 1
            across = _span(cell, "colspan") or 1
            down = _rows_covered(rows, index, _span(cell, "rowspan"))
            _check_size(covered := covered + across * down)
            text = cell_text(cell)
            for lower in placed[index : index + down]:
                lower.update(dict.fromkeys(range(column, column + across), text))
            column += across
    return placed


def _rows_covered(rows: Sequence[HtmlRow], index: int, rowspan: int) -> int:
    """A rowspan ends with its section, and 0 means "to the end of it"."""
    count = 1
    while count != rowspan and index + count < len(rows) and rows[index + count].section is rows[index].section:
        count += 1
    return count


def _span(cell: Tag, name: str) -> int:
    digits = re.match(r"\W*([0-9]{1,9})", attribute(cell, name) or attribute(cell, f"aria-{name}"))
    return min(int(digits[1]), _MAX_SPAN) if digits else 1


def _header_rows(rows: Sequence[tuple[HtmlRow, Sequence[Text]]]) -> int:
    count = 0
    for row, texts in rows:
        is_band = count > 0 and len(distinct(texts)) == 1 and bool(texts[0].string)
        if is_band or not (row.is_in("thead") or all(map(_is_header, row.cells))):
            break
        count += 1
    # Where every row is made of <th>, the tag says nothing.
    return 0 if count == len(rows) > 1 and not rows[-1][0].is_in("thead") else count


def _is_header(cell: Tag) -> bool:
    return cell.name == "th" or attribute(cell, "role") == "columnheader" or not cell.get_text(strip=True)


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise UnreadableError(f"A table has more than the limit of {MAX_CELLS:,} cells. Save the page without it.")
