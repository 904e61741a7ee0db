"""A table to entries: each number with the labels of its row, the headers of its column and its section's band."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby, pairwise

from orbench_etl.documents import line_roles, numbers
from orbench_etl.documents.model import Table, Text, distinct, join
from orbench_etl.extract import model_names, vocabulary
from orbench_etl.extract.tables.repairs import Row, is_data, repaired

Mend = Callable[[str], str]


@dataclass(frozen=True, eq=False)
class Label:
    text: Text
    string: str
    """On one line, and clean."""
    shared: bool = False
    """It stands for several rows or columns."""
    kind: str = ""
    """The header of a row label's column, such as "Model"."""
    carried: bool = False

    @property
    def numeric_setting(self) -> str | None:
        """A bare number takes its column's header: 5 under "# Shots" is "5-shot"."""
        text, header = model_names.tidy(self.string), vocabulary.NUMERIC_SETTING.fullmatch(self.kind)
        if not header or not numbers.cell_value(text):
            return None
        return f"{text}-shot" if header[1].lower().startswith("shot") else f"{header[1]} {text}"


@dataclass(frozen=True, eq=False)
class Axis:
    """The labels of one row or column, from the outermost in."""

    labels: tuple[Label, ...]
    band: Label | None = None

    @property
    def path(self) -> tuple[Label, ...]:
        return (self.band, *self.labels) if self.band else self.labels


@dataclass(frozen=True, eq=False)
class NumberCell:
    cell: Text
    row: Axis
    column: Axis


@dataclass
class Part:
    """The rows under one header. A table has several where it repeats its header, or two stand side by side."""

    corner: str
    rows: list[Axis] = field(default_factory=list)
    columns: list[Axis] = field(default_factory=list)
    entries: list[NumberCell] = field(default_factory=list)


def read_grid(table: Table, mend: Mend) -> list[Part]:
    """`mend` puts a label's wrapped lines on one line."""
    if table.rebuilt and _has_axis_ticks(table):
        return []
    rows = repaired(table)
    parts: list[Part] = []
    for number, (head, body) in enumerate(_sections(rows, table.header_rows)):
        carried = table.carried_rows if number == 0 else 0
        for stub, numeric in _panels(head, body):
            parts.append(_part(_Section(head, body, carried, mend), stub, numeric))
    return parts


def _has_axis_ticks(table: Table) -> bool:
    """A chart's labels line up like a table. Its axis gives it away: numbers that fall in equal steps."""
    for column in range(min(2, len(table.rows[0]))):
        cells = distinct(row[column] for row in table.rows)
        ticks = [Decimal(each.value) for cell in cells if (each := numbers.cell_value(cell.string))]
        steps = [above - below for above, below in pairwise(ticks)]
        is_labelled = column and sum(bool(re.search("[A-Za-z]", row[0].string)) for row in table.rows) >= len(ticks)
        if not is_labelled and any(a == b > 0 for a, b in pairwise(steps)) and len(set(steps)) <= len(steps) / 2 + 1:
            return True
    return False


def _is_band(row: Row) -> bool:
    cells = distinct(row)
    if len(cells) != 1 or len(row) < 2 or numbers.fills_value_cell(cells[0].string):
        return False
    return row[0] is cells[0] or (row[1] is cells[0] and (len(row) > 2 and row[-1] is cells[0]))


def _sections(rows: Sequence[Row], header_rows: int | None) -> Iterator[tuple[list[Row], list[Row]]]:
    known = header_rows if header_rows is not None else int(bool(rows) and not _has_scores(rows[0]))
    head, body = list(rows[:known]), list[Row]()
    for row in rows[known:]:
        if (is_data(row) and not _names_sizes(row, head, body)) or _is_band(row):
            body.append(row)
        elif not any(map(is_data, body)):
            head += [row] if _goes_on_heading(row, head) else []
        elif _is_new_header(row, head, next(each for each in reversed(body) if is_data(each))):
            yield head, body
            head, body = [row], [body[-1]] if _is_band(body[-1]) else []
    yield head, body


def _has_scores(row: Row) -> bool:
    cells = [cell.string for cell in row[1:] if cell.string]
    return is_data(row) and not vocabulary.CORNER.search(row[0].string) and all(map(numbers.fills_value_cell, cells))


def _names_sizes(row: Row, head: list[Row], body: list[Row]) -> bool:
    """A second header row of bare versions, such as "2.5" under a family."""
    return (
        bool(head)
        and not body
        and not any(re.search("[A-Za-z]", cell.string) for cell in row[:2])
        and (not row[0].string and len(distinct(head[-1])) < len(distinct(row)) and head[-1][-1] is head[-1][-2])
    )


def _goes_on_heading(row: Row, head: list[Row]) -> bool:
    """False for a first row of results in words, under a header that already names the models."""
    label = _first_label(row)
    at = int(not row[0].string and any(vocabulary.CORNER.fullmatch(each[1].string) for each in head))
    is_own = bool(row[at].string) and all(row[at] is not each[at] for each in head)
    is_header = not is_own or bool(vocabulary.CORNER.search(label)) or _describes(row, head)
    return is_header or not any(map(_names_models, head))


def _first_label(row: Row) -> str:
    return next((cell.string for cell in row[:2] if cell.string), "")


def _describes(row: Row, head: Sequence[Row]) -> bool:
    """Whether the row gives a fact, such as a size or a mode, about each of the models that the header names."""
    label = line_roles.cleaned(_first_label(row))
    names = (cell.string for each in head for cell in each[1:])
    return (line_roles.is_attribute(label) or line_roles.is_mode(label)) and any(
        map(model_names.is_surely_model, names)
    )


def _names_models(row: Row) -> bool:
    cells = distinct(row[1:])
    return 2 * sum(model_names.is_surely_model(cell.string) for cell in cells) > len(row) - 1


def _is_new_header(row: Row, head: Sequence[Row], last_data: Row) -> bool:
    """Words where the numbers were: a header, unless they are a row's results in words, such as "Yes" or "5 of 9"."""
    start = next(at for at, cell in enumerate(last_data) if at and _starts_with_value(cell.string))
    cells = [cell.string for cell in distinct(row[start:]) if cell is not row[0]]
    if len(cells) < min(2, len(row) - start) or _describes(row, head):
        return False
    if _names_models(row):
        return True
    has_corner = all(vocabulary.CORNER.search(cell.string) for cell in distinct(row[:start]))
    are_names = all(cell[0].isupper() and not re.search(r"\d\.\d\d?%|:|^(?:Yes|No)\b", cell) for cell in cells)
    return 2 * len(set(cells)) > len(cells) and (are_names or (has_corner and any(cell[0].isupper() for cell in cells)))


def _header_text(head: Sequence[Row], column: int) -> str:
    cells = (row[column] for at, row in enumerate(head) if not _is_title(row) and not _fact(head, at))
    return line_roles.cleaned(" ".join(cell.string for cell in distinct(cells)))


def _is_title(row: Row) -> bool:
    return len(distinct(row)) == 1 and len(row) > 2 and row[0] is row[-1]


def _panels(head: Sequence[Row], body: Sequence[Row]) -> Iterator[tuple[list[int], list[int]]]:
    """The columns of labels and of numbers, for each of the tables that stand side by side in one grid."""
    data = [row for row in body if is_data(row)]
    if not data:
        return
    stub: list[int] = []
    numeric: list[int] = []
    for column in range(len(data[0])):
        header = _header_text(head, column)
        cells = [row[column].string for row in data if row[column].string]
        is_numeric = bool(column) and 2 * sum(map(_starts_with_value, cells)) >= len(cells)
        if is_numeric and not vocabulary.NUMERIC_SETTING.fullmatch(header):
            numeric.append(column)
        elif numeric and header == _header_text(head, 0) and cells:
            yield stub, numeric
            stub, numeric = [column], []
        elif not numeric or not model_names.is_surely_model(header):
            stub.append(column)
        else:
            numeric.append(column)
    yield stub, numeric


def _starts_with_value(text: str) -> bool:
    return numbers.fills_value_cell(text) or numbers.fills_value_cell(text.split("\n")[0])


@dataclass(frozen=True)
class _Section:
    head: Sequence[Row]
    body: Sequence[Row]
    carried: int
    mend: Mend


def _part(section: _Section, stub: list[int], numeric: list[int]) -> Part:
    kinds = [_header_text(section.head, column) for column in stub]
    part = Part(" ".join(dict.fromkeys(kinds)), columns=[_column_axis(section, column) for column in numeric])
    band = None
    for cells, row in zip(_filled_down(section.body, stub), section.body, strict=True):
        if not is_data(row):
            text = distinct(row)[0]
            band = Label(text, section.mend(text.string), shared=True)
            continue
        labels = {
            id(cell): Label(cell, section.mend(cell.string), shared, kind)
            for (cell, shared), kind in zip(cells, kinds, strict=True)
            if cell.string and not numbers.is_placeholder(cell.string)
        }
        part.rows.append(Axis(tuple(labels.values()), band))
        part.entries += [
            NumberCell(row[column], part.rows[-1], axis)
            for column, axis in zip(numeric, part.columns, strict=True)
            if row[column].string and row[column] is not row[column - 1]
        ]
    return part


def _filled_down(body: Sequence[Row], stub: list[int]) -> list[list[tuple[Text, bool]]]:
    """An empty label repeats the one above, where a label further in tells the rows apart."""
    filled: list[list[Text]] = []
    for row in body:
        cells = [row[column] for column in stub] if is_data(row) else []
        first = next((at for at, cell in enumerate(cells) if cell.string), 0)
        above = filled[-1] if filled else []
        if first and above and above[first].string and above[first] is not above[first - 1]:
            cells[:first] = above[:first]
        filled.append(cells)
    uses = Counter(key for cells in filled for key in {id(cell) for cell in cells})
    return [[(cell, uses[id(cell)] > 1) for cell in cells] for cells in filled]


def _extent(row: Row, column: int) -> tuple[int, ...]:
    """A header such as "Other models" is a group's, even where nothing shows how far it reaches."""
    if vocabulary.GROUP_HEADER.search(row[column].string):
        return ()
    return tuple(at for at, cell in enumerate(row) if cell is row[column])


def _column_axis(section: _Section, column: int) -> Axis:
    """Header cells that cover the same columns are the wrapped lines of one header."""
    head = section.head
    stack = {id(row[column]): at for at, row in enumerate(head) if row[column].string}.values()
    labels = []
    for (extent, kind), members in groupby(stack, key=lambda at: (_extent(head[at], column), _fact(head, at))):
        rows = list(members)
        text = join((head[at][column] for at in rows), "\n")
        if not numbers.is_placeholder(text.string):
            labels.append(Label(text, section.mend(text.string), extent != (column,), kind, rows[0] < section.carried))
    return Axis(tuple(labels))


def _fact(head: Sequence[Row], at: int) -> str:
    return _first_label(head[at]) if _describes(head[at], head[:at]) else ""
