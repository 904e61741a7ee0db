"""Repairs for tables that lost their spanning cells, as pipe tables and scraped pages do."""

from collections import Counter
from collections.abc import Sequence

from orbench_etl.documents import numbers
from orbench_etl.documents.model import Table, Text
from orbench_etl.extract import benchmark_names, model_names, vocabulary

Row = tuple[Text, ...]


def repaired(table: Table) -> Sequence[Row]:
    rows = [row for row in table.rows if any(cell.string for cell in row)]
    if not rows or table.rebuilt:
        return table.rows
    start = _usual_start(rows)
    if start is None:
        return table.rows
    first = next(index for index, row in enumerate(table.rows) if _holds_numbers(row))
    head = _repaired_header(table.rows[:first], start) if table.header_rows in (None, 0, first) else table.rows[:first]
    return [*head, *(_realigned(row, start) for row in table.rows[first:])]


def _holds_numbers(row: Row) -> bool:
    return any(numbers.cell_value(cell.string) for cell in row[1:])


def _first_value(row: Row) -> int:
    """A year stands among the labels."""
    values = (at for at, cell in enumerate(row) if at and numbers.fills_value_cell(cell.string))
    return next((at for at in values if not benchmark_names.is_edition(row[at].string)), len(row))


def _trailing_gaps(row: Row) -> int:
    return next((count for count, cell in enumerate(reversed(row)) if cell.string), 0)


def _usual_start(rows: Sequence[Row]) -> int | None:
    """The column at which the numbers start in the rows that are full to their end."""
    starts = Counter(_first_value(row) for row in rows if _holds_numbers(row) and row[-1].string)
    return starts.most_common(1)[0][0] if starts else None


def _shifted(row: Row, by: int) -> Row:
    return (*(Text() for _ in range(by)), *row[: len(row) - by])


def _realigned(row: Row, start: int) -> Row:
    """A row that stood under a spanning label has slid left into that label's place."""
    by = start - _first_value(row)
    return _shifted(row, by) if row[0].string and 0 < by <= _trailing_gaps(row) and _holds_numbers(row) else row


def _repaired_header(head: Sequence[Row], start: int) -> list[Row]:
    if len(head) == 1 and _has_wide_corner(head[0], start):
        return [(*head[0][:1] * start, *head[0][1 : len(head[0]) - start + 1])]
    for index, row in enumerate(head):
        if _has_slid_left(row, start):
            # A row above that is short has slid too, by an amount that nothing shows.
            return [
                *(tuple(Text() for _ in row) if _trailing_gaps(upper) else upper for upper in head[:index]),
                _shifted(row, _trailing_gaps(row)),
                *head[index + 1 :],
            ]
    return [_spread(row, head[index + 1 :], start) for index, row in enumerate(head)]


def _has_wide_corner(row: Row, start: int) -> bool:
    """A corner that spanned the columns of labels: one name for each column of numbers follows it at once."""
    names = row[1 : len(row) - _trailing_gaps(row)]
    is_corner = vocabulary.is_header(row[0].string) and not any(vocabulary.is_header(cell.string) for cell in names)
    return start > 1 and is_corner and len(names) == len(row) - start and all(cell.string for cell in names)


def _has_slid_left(row: Row, start: int) -> bool:
    """A header that lacks its empty corner: it starts at the left edge, and is short by the corner's width."""
    gaps = _trailing_gaps(row)
    names = row[: len(row) - gaps]
    if not 0 < gaps <= start or len(names) < 2 or not all(cell.string for cell in names):
        return False
    return len(names) == len(row) - start and not (
        vocabulary.is_header(row[0].string) and not model_names.is_surely_model(row[0].string)
    )


def _spread(row: Row, below: Sequence[Row], start: int) -> Row:
    """Markdown has no spanning cells, so a group's name is followed by empty ones."""
    is_upper = any(all(cell.string for cell in lower[start:]) for lower in below)
    if not is_upper or not row[start].string:
        return row
    cells = list(row)
    for index in range(start + 1, len(cells)):
        cells[index] = cells[index] if cells[index].string else cells[index - 1]
    return tuple(cells)
