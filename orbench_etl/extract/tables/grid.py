"""A table's grid as panels: each number with the labels of its row, the headers of its column and its bands."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby, pairwise

from orbench_etl.documents import line_roles, numbers
from orbench_etl.documents.model import Table, Text, distinct, join
from orbench_etl.extract import benchmark_names, model_names, vocabulary
from orbench_etl.extract.benchmark_names import Evidence
from orbench_etl.extract.tables.cells import holds_value
from orbench_etl.extract.tables.labels import Axis, Kind, Label, kind_of
from orbench_etl.extract.tables.repairs import Row

Mend = Callable[[Text], str]

MAX_CORNER_WORDS = 3

SIZE_HEADER = re.compile(r"\bsize\b|param|^#\s?T?P$|^scale$|参数", re.I)
_SIZES = re.compile(rf"(?:[\s/()~-]*(?:{model_names.SIZE.pattern}))+\)?")
_GROUP_HEADER = re.compile(
    r"\b(?:models|llms|family|series|baselines|benchmarks|(?:open|closed)[ -](?:weights?|source)|proprietary)$", re.I
)


@dataclass(frozen=True, eq=False)
class NumberCell:
    cell: Text
    row: Axis
    column: Axis


@dataclass
class Panel:
    """The rows under one header. A table has several where it repeats its header, or two stand side by side."""

    corner: str
    """What heads the columns of labels."""
    titles: list[str]
    """Header rows that run across the whole table."""
    columns: list[Axis]
    rows: list[Axis] = field(default_factory=list)
    entries: list[NumberCell] = field(default_factory=list)


@dataclass(frozen=True)
class _Section:
    head: Sequence[Row]
    body: Sequence[Row]


def panels(table: Table, rows: Sequence[Row], mend: Mend) -> Iterator[Panel]:
    """`rows` are the table's, after any repair. `mend` puts a label's wrapped lines on one line."""
    carried = {id(cell) for row in rows[: table.carried_rows] for cell in row}
    for section in _sections(rows, table.header_rows):
        for stub, numeric in _column_groups(section):
            yield _panel(section, stub, numeric, carried, mend)


def has_axis_ticks(table: Table) -> bool:
    """A chart's labels line up like a table. Its axis gives it away: numbers that fall in equal steps."""
    for column in range(min(2, len(table.rows[0]))):
        cells = distinct(row[column] for row in table.rows)
        ticks = [Decimal(each.value) for cell in cells if (each := numbers.cell_value(cell.string))]
        steps = [above - below for above, below in pairwise(ticks)]
        is_labelled = column and sum(bool(re.search("[A-Za-z]", row[0].string)) for row in table.rows) >= len(ticks)
        if not is_labelled and any(a == b > 0 for a, b in pairwise(steps)) and len(set(steps)) <= len(steps) / 2 + 1:
            return True
    return False


def _is_data(row: Row) -> bool:
    cells = [cell.string for cell in row[1:] if cell is not row[0] and cell.string]
    return any(map(holds_value, cells)) or (bool(cells) and numbers.is_placeholder(cells[-1]) and _is_blank(cells))


def _is_blank(cells: Sequence[str]) -> bool:
    """A row of dashes, perhaps after a second label."""
    return all(map(numbers.is_placeholder, cells[1:]))


def _is_band(row: Row) -> bool:
    cells = distinct(row)
    if len(cells) != 1 or len(row) < 2 or numbers.fills_value_cell(cells[0].string):
        return False
    return row[0] is cells[0] or (len(row) > 2 and (row[-1] is cells[0] is row[-2] or row[1] is cells[0]))


def _sections(rows: Sequence[Row], header_rows: int | None) -> Iterator[_Section]:
    known = header_rows if header_rows is not None else int(bool(rows) and not _has_scores(rows[0]))
    head, body = list(rows[:known]), list[Row]()
    last_data: Row | None = None
    for row in rows[known:]:
        if last_data is None and _describes(row, head) and not _is_band(row):
            head.append(row)
        elif _is_data(row) and not (last_data is None and _names_sizes(row, head)):
            body.append(last_data := row)
        elif _is_band(row):
            body.append(row)
        elif last_data is None:
            head += [row] if _goes_on_heading(row, head) else []
        elif (repeats := _repeats_header(row, head)) or _is_new_header(row, head, last_data):
            yield _Section(head, body)
            head, body = [*(_upper_rows(head) if repeats else ()), row], [body[-1]] if _is_band(body[-1]) else []
            last_data = None
    yield _Section(head, body)


def _upper_rows(head: Sequence[Row]) -> list[Row]:
    """What still stands over a header's last row when that is printed again."""
    return [
        tuple(Text() if cell is last else cell for cell, last in zip(row, head[-1], strict=True)) for row in head[:-1]
    ]


def _has_scores(row: Row) -> bool:
    cells = [cell.string for cell in row[1:] if cell.string]
    is_header = vocabulary.is_header(row[0].string) and not any("." in cell for cell in cells)
    if _is_a_sweep(cells) and not (
        model_names.has_version(row[0].string or "-") or benchmark_names.evidence(row[0].string)
    ):
        return False
    return _is_data(row) and not is_header and all(map(numbers.fills_value_cell, cells))


def _is_a_sweep(cells: Sequence[str]) -> bool:
    """Settings rise from left to right, and start at 1 or below."""
    values = [float(each.value) for cell in cells if (each := numbers.cell_value(cell))]
    return len(values) == len(cells) > 2 and values[0] <= 1 and all(a < b for a, b in pairwise(values))


def _names_sizes(row: Row, head: Sequence[Row]) -> bool:
    """A second header row of bare versions, such as "2.5" under a family."""
    return (
        bool(head)
        and not any(re.search("[A-Za-z]", cell.string) for cell in row[:2])
        and (not row[0].string and len(distinct(head[-1])) < len(distinct(row)) and head[-1][-1] is head[-1][-2])
    )


def _goes_on_heading(row: Row, head: Sequence[Row]) -> bool:
    """False for a first row of results in words, under a header that is already whole."""
    at = int(not row[0].string and any(vocabulary.is_header(each[1].string) for each in head))
    is_own = bool(row[at].string) and all(row[at] is not each[at] for each in head)
    if not is_own or vocabulary.is_header(_first_label(row)):
        return True
    label = line_roles.cleaned(_first_label(row))
    is_whole = any(map(_names_models, head)) or model_names.is_surely_model(label) or kind_of(label) is Kind.STATISTIC
    return not is_whole


def _first_label(row: Row) -> str:
    return next((cell.string for cell in row[:2] if cell.string), "")


def _describes(row: Row, head: Sequence[Row]) -> bool:
    """Whether the row gives a fact, such as a size or a mode, about each of the models that the header names."""
    label = line_roles.cleaned(_first_label(row))
    if (
        not head
        or not label
        or any(
            benchmark_names.evidence(cell.string) is Evidence.STRONG for cell in row[2:] if cell.string[:1].isalpha()
        )
    ):
        return False
    if _lists_sizes(row) and not any(row[0] is each[0] and row[0].string for each in head):
        return True
    is_fact = line_roles.is_attribute(label) or (line_roles.is_mode(label) and not _holds_decimals(row))
    is_of_a_model = is_fact and bool(re.search(r"(?i)param|arch", label))
    return is_of_a_model or (
        is_fact and any(model_names.is_surely_model(cell.string) for each in head for cell in each[1:])
    )


def _lists_sizes(row: Row) -> bool:
    cells = [cell.string for cell in distinct(row)[1:] if not numbers.is_placeholder(cell.string)]
    return len(cells) > 1 and all(map(_SIZES.fullmatch, cells)) and not vocabulary.is_header(_first_label(row))


def _holds_decimals(row: Row) -> bool:
    return any(re.match(r"\d+\.\d+(?![\dA-Za-z])", cell.string) for cell in row[1:])


def _names_models(row: Row) -> bool:
    return 2 * sum(model_names.is_surely_model(cell.string) for cell in distinct(row[1:])) > len(row) - 1


def _repeats_header(row: Row, head: Sequence[Row]) -> bool:
    return bool(head) and len(row) > 2 and [cell.string for cell in row[1:]] == [cell.string for cell in head[-1][1:]]


def _is_new_header(row: Row, head: Sequence[Row], last_data: Row) -> bool:
    """Words where the numbers were: a header, unless they are a row's results in words, such as "Yes" or "5 of 9"."""
    values = (
        at for at, cell in enumerate(last_data) if holds_value(cell.string) or numbers.is_placeholder(cell.string)
    )
    start = next((at for at in values if at), 1)
    cells = [cell.string for cell in distinct(row[start:]) if cell is not row[0]]
    if len(cells) < min(2, len(row) - start) or _describes(row, head):
        return False
    if _names_models(row):
        return True
    has_corner = all(vocabulary.is_header(cell.string) for cell in distinct(row[:start]))
    are_names = all(cell[0].isupper() and not re.search(r"\d\.\d\d?%|:|^(?:Yes|No)\b", cell) for cell in cells)
    return 2 * len(set(cells)) > len(cells) and (are_names or (has_corner and any(cell[0].isupper() for cell in cells)))


def _is_title(row: Row, column: int = 0) -> bool:
    """Whether a header's cell runs from the labels on over the numbers."""
    if len(row) < 3 or row[column] is not row[0] or row[0] is not row[1] or not row[0].string:
        return False
    return len(distinct(row)) == 1 or (row[0] is row[2] and len(row[0].string.split()) > MAX_CORNER_WORDS)


def _header_text(head: Sequence[Row], column: int) -> str:
    cells = (row[column] for at, row in enumerate(head) if not _is_title(row, column) and not _fact(head, at))
    return line_roles.cleaned(" ".join(cell.string for cell in distinct(cells)))


def _column_groups(section: _Section) -> Iterator[tuple[list[int], list[int]]]:
    """The columns of labels and of numbers, for each of the tables that stand side by side in one grid."""
    data = [row for row in section.body if _is_data(row)]
    stub: list[int] = []
    numeric: list[int] = []
    first = _header_text(section.head, 0) if data else ""
    for column in range(len(data[0]) if data else 0):
        header = _header_text(section.head, column)
        cells = [text for row in data if (text := row[column].string) and not numbers.is_placeholder(text)]
        if _holds_results(column, header, cells, follows_results=bool(numeric)):
            numeric.append(column)
        elif numeric and cells and header == first:
            yield stub, numeric
            stub, numeric = [column], []
        elif not numeric or _is_label_header(header):
            stub.append(column)
    if numeric:
        yield stub, numeric


def _holds_results(column: int, header: str, cells: Sequence[str], *, follows_results: bool) -> bool:
    values = sum(map(holds_value, cells))
    is_named = model_names.is_surely_model(header) or benchmark_names.evidence(header) is Evidence.STRONG
    if not column:
        return is_named and values == len(cells) > 0
    if not is_named and (vocabulary.NUMERIC_SETTING.fullmatch(header) or SIZE_HEADER.search(header)):
        return follows_results and not vocabulary.NUMERIC_SETTING.fullmatch(header)
    if not cells:
        return is_named or (follows_results and bool(header))
    return 2 * values >= len(cells) or (is_named and (values > 0 or follows_results))


def _is_label_header(header: str) -> bool:
    """Words after the numbers are remarks, unless their header says otherwise."""
    return bool(vocabulary.NUMERIC_SETTING.fullmatch(header) or vocabulary.METRIC_HEADER.fullmatch(header))


def _panel(section: _Section, stub: list[int], numeric: list[int], carried: set[int], mend: Mend) -> Panel:
    headers = [_header_text(section.head, column) for column in stub]
    if len(headers) == 1 and vocabulary.ATTRIBUTE_HEADER.search(headers[0]) and not SIZE_HEADER.search(headers[0]):
        headers = [""]  # The only labels are no mere remarks. The corner speaks of the header beside it.
    facts = [_fact(section.head, at) for at in range(len(section.head))]
    panel = Panel(
        corner=" ".join(dict.fromkeys(headers)),
        titles=[mend(row[0]) for row in section.head if _is_title(row)],
        columns=[_column_axis(section.head, facts, column, carried, mend) for column in numeric],
    )
    made: dict[int, Label] = {}
    for (row, bands), cells in zip(_banded(section.body, mend), _filled_down(section.body, stub), strict=True):
        for (cell, shared), header in zip(cells, headers, strict=True):
            if id(cell) not in made and cell.string and not numbers.is_placeholder(cell.string):
                made[id(cell)] = Label(cell, mend(cell), (cell,), shared, header)
        panel.rows.append(Axis(tuple(dict.fromkeys(made[id(cell)] for cell, _ in cells if id(cell) in made)), bands))
        panel.entries += [
            NumberCell(row[column], panel.rows[-1], axis)
            for column, axis in zip(numeric, panel.columns, strict=True)
            if row[column].string and not (column and row[column] is row[column - 1])
        ]
    return panel


def _banded(body: Sequence[Row], mend: Mend) -> Iterator[tuple[Row, tuple[Label, ...]]]:
    """Each row of numbers with the bands over it. Bands that follow each other nest, and replace the innermost."""
    bands: tuple[Label, ...] = ()
    for is_data, rows in groupby(body, key=_is_data):
        if is_data:
            yield from ((row, bands) for row in rows)
        else:
            texts = [distinct(row)[0] for row in rows]
            new = [Label(text, mend(text), (text,), shared=True, is_band=True) for text in texts]
            bands = (*bands[: max(len(bands) - len(new), 0)], *new)


def _filled_down(body: Sequence[Row], stub: list[int]) -> list[list[tuple[Text, bool]]]:
    """An empty label repeats the one above, where a label further in tells the rows apart."""
    filled: list[list[Text]] = []
    above: list[Text] = []
    for row in body:
        cells = [row[column] for column in stub] if _is_data(row) else []
        first = next((at for at, cell in enumerate(cells) if cell.string), 0)
        if first and above:
            cells[:first] = above[:first]
        filled += [cells] if _is_data(row) else []
        above = cells
    uses = Counter(key for cells in filled for key in {id(cell) for cell in cells})
    return [[(cell, uses[id(cell)] > 1) for cell in cells] for cells in filled]


def _extent(row: Row, column: int) -> tuple[int, ...]:
    """A header such as "Other models" is a group's, even where nothing shows how far it reaches."""
    if _GROUP_HEADER.search(row[column].string):
        return ()
    return tuple(at for at, cell in enumerate(row) if cell is row[column])


def _column_axis(head: Sequence[Row], facts: Sequence[str], column: int, carried: set[int], mend: Mend) -> Axis:
    """Header cells that cover the same columns are the wrapped lines of one header."""
    stack = {
        id(row[column]): at for at, row in enumerate(head) if row[column].string and not _is_title(row, column)
    }.values()
    labels = []
    for (extent, fact), members in groupby(stack, key=lambda at: (_extent(head[at], column), facts[at])):
        cells = tuple(head[at][column] for at in members)
        text = join((cell for cell in cells if not numbers.is_placeholder(cell.string)), "\n")
        if text.string:
            labels.append(Label(text, mend(text), cells, extent != (column,), fact, carried=id(cells[0]) in carried))
    return Axis(tuple(labels))


def _fact(head: Sequence[Row], at: int) -> str:
    return line_roles.cleaned(_first_label(head[at])) if _describes(head[at], head[:at]) else ""
