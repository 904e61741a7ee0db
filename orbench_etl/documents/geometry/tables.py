"""A draft to a full grid, with the header of an earlier page where it has none of its own."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from orbench_etl.documents.geometry.columns import ColumnExtent, Columns
from orbench_etl.documents.geometry.drift import has_drifted, header_intervals
from orbench_etl.documents.geometry.lines import Line
from orbench_etl.documents.geometry.rows import BodyCell, BodyRow, body_rows, header_rows
from orbench_etl.documents.geometry.table_detection import CORNER, Draft
from orbench_etl.documents.model import Table, Text, join


def build_table(draft: Draft, *, ocr: bool = False) -> Table:
    head = header_rows(draft.head, draft)
    rows = _grid([*head, *body_rows(draft)], len(draft.columns.columns))
    doubtful = draft.columns.ragged or has_drifted(draft.head, draft.columns)
    return Table(rows, header_rows=len(head), ocr=ocr, rebuilt=True, doubtful=doubtful)


def _grid(rows: Sequence[BodyRow], width: int) -> tuple[tuple[Text, ...], ...]:
    texts: dict[BodyCell, Text] = {}
    grid = []
    for row in rows:
        cells = [Text() for _ in range(width)]
        for cell in sorted(row.cells.values(), key=lambda cell: cell.extent[0] - cell.extent[1]):
            if cell not in texts:
                lines = groupby(cell.pieces, key=lambda piece: piece[0].top)
                texts[cell] = join((join(run.text() for _, run in pieces) for _, pieces in lines), "\n")
            first, last = cell.extent
            cells[first : last + 1] = [texts[cell]] * (last + 1 - first)
        grid.append(tuple(cells))
    return tuple(grid)


def lacks_header(table: Table, draft: Draft) -> bool:
    numeric = [index for index, column in enumerate(draft.columns.columns) if column.is_numeric]
    headed = sum(any(row[index].string for row in table.rows[: table.header_rows]) for index in numeric)
    return 2 * headed < len(numeric)


def with_header_lines(table: Table, draft: Draft, lines: Sequence[Line]) -> Table:
    """`lines` stand on the page before. In a PDF the columns are at the same places there, but not in text."""
    columns = _columns_of_header(lines, draft.columns) if draft.rows[0].is_layout_text else draft.columns
    if columns is None:
        return table
    carried = _with_rows(
        table, _grid(header_rows(lines, replace(draft, columns=columns, rules=[])), len(columns.columns))
    )
    return table if lacks_header(carried, draft) else carried


def _columns_of_header(lines: Sequence[Line], ours: Columns) -> Columns | None:
    """Our columns, moved under the headers, if there is just one header for each."""
    places = [interval for interval, text in header_intervals(lines) if not CORNER.match(text)]
    values = ours.columns[ours.first_value :]
    if len(places) != len(values):
        return None
    labels = [ColumnExtent(-1 - at, -at, column.runs) for at, column in enumerate(ours.columns[: ours.first_value])]
    return Columns([*labels, *(ColumnExtent(*place, x.runs) for place, x in zip(places, values, strict=True))], {})


def with_header_of(table: Table, draft: Draft, earlier: Table, earlier_draft: Draft) -> Table:
    """Layout text shifts its columns from page to page, so equally many columns are matched by their order."""
    ours, theirs = draft.columns, earlier_draft.columns
    count = len(ours.columns) - ours.first_value
    if count != len(theirs.columns) - theirs.first_value:
        is_repeated = _last_header(earlier, theirs.first_value) != earlier.rows[: earlier.header_rows]
        return table if is_repeated else with_header_lines(table, draft, earlier_draft.head)
    rows = []
    for row in _last_header(earlier, theirs.first_value):
        corner = [*(Text() for _ in range(ours.first_value)), *row[: theirs.first_value]]
        rows.append((*corner[len(corner) - ours.first_value :], *row[-count:]))
    return _with_rows(table, rows)


def _last_header(table: Table, first_value: int) -> Sequence[tuple[Text, ...]]:
    """Nothing, where a second header inside the table leaves it open which one goes on."""
    for row in table.rows[table.header_rows :]:
        names = {cell.string for cell in row[first_value:] if cell.string[:1].isupper()}
        if len(names) > 1 and 2 * len(names) > len(row) - first_value:
            return [row]
    return table.rows[: table.header_rows]


def _with_rows(table: Table, rows: Sequence[tuple[Text, ...]]) -> Table:
    count = len(rows)
    return replace(table, rows=(*rows, *table.rows), header_rows=(table.header_rows or 0) + count, carried_rows=count)
