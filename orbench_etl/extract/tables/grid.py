"""A table's grid as panels: each number with the labels of its row, the headers of its column and its bands."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import groupby, pairwise

from orbench_etl.documents import line_roles, numbers
from orbench_etl.documents.model import Table, Text, distinct, join
from orbench_etl.extract import benchmark_names, model_names, vocabulary
from orbench_etl.extract.benchmark_names import Evidence
from orbench_etl.extract.tables.cells import holds_value
from orbench_etl.extract.tables.labels import ANSWER, Axis, Kind, Label, kind_of
from orbench_etl.extract.tables.repairs import Row
from orbench_etl.extract.tables.sections import Section, fact_label, is_data, sections_of

Mend = Callable[[Text], str]

MAX_CORNER_WORDS = 3

SIZE_HEADER = re.compile(r"\bsize\b|param|^#\s?T?P$|^scale$|参数", re.I)
_PERCENTAGE = re.compile(r"\d\d\.\d")
_GROUP_HEADER = re.compile(
    r"\b(?:models|llms|family|series|baselines|benchmarks|(?:open|closed)[ -](?:weights?|source)|proprietary)$"
    r"|^(?:others|ours)$",
    re.I,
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


def panels(table: Table, rows: Sequence[Row], mend: Mend) -> Iterator[Panel]:
    """`rows` are the table's, after any repair. `mend` puts a label's wrapped lines on one line."""
    carried = {id(cell) for row in rows[: table.carried_rows] for cell in row}
    for section in sections_of(rows, table.header_rows):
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


def _is_title(row: Row, column: int = 0) -> bool:
    """Whether a header's cell runs from the labels on over the numbers."""
    if len(row) < 3 or row[column] is not row[0] or row[0] is not row[1] or not row[0].string:
        return False
    return len(distinct(row)) == 1 or (row[0] is row[2] and len(row[0].string.split()) > MAX_CORNER_WORDS)


def _header_text(head: Sequence[Row], column: int) -> str:
    cells = (row[column] for at, row in enumerate(head) if not _is_title(row, column) and not fact_label(head, at))
    return line_roles.cleaned(" ".join(cell.string for cell in distinct(cells)))


def _column_groups(section: Section) -> Iterator[tuple[list[int], list[int]]]:
    """The columns of labels and of numbers, for each of the tables that stand side by side in one grid."""
    data = [row for row in section.body if is_data(row)]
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
    is_setting = vocabulary.NUMERIC_SETTING.fullmatch(header) and not any(map(_PERCENTAGE.match, cells))
    if not is_named and (is_setting or SIZE_HEADER.search(header)):
        return follows_results and not is_setting
    if not header and not follows_results and cells and all(map(benchmark_names.is_edition, cells)):
        return False
    if not cells:
        return is_named or (follows_results and bool(header))
    return 2 * values >= len(cells) or (is_named and (values > 0 or follows_results))


def _is_label_header(header: str) -> bool:
    """Words after the numbers are remarks, unless their header says otherwise."""
    return bool(vocabulary.NUMERIC_SETTING.fullmatch(header) or vocabulary.METRIC_HEADER.fullmatch(header))


def _panel(section: Section, stub: list[int], numeric: list[int], carried: set[int], mend: Mend) -> Panel:
    headers = [_header_text(section.head, column) for column in stub]
    if len(headers) == 1 and vocabulary.ATTRIBUTE_HEADER.search(headers[0]) and not SIZE_HEADER.search(headers[0]):
        headers = [""]  # The only labels are no mere remarks. The corner speaks of the header beside it.
    facts = [fact_label(section.head, at) for at in range(len(section.head))]
    panel = Panel(
        corner=" | ".join(filter(None, dict.fromkeys(headers))),
        titles=[mend(row[0]) for row in section.head if _is_title(row)],
        columns=_under_lone_group([_column_axis(section.head, facts, x, carried, mend) for x in numeric]),
    )
    made: dict[int, Label] = {}
    for (row, bands), cells in zip(_banded(section.body, mend), _filled_down(section.body, stub), strict=True):
        for (cell, shared), header in zip(cells, headers, strict=True):
            if id(cell) not in made and _is_label(cell.string):
                made[id(cell)] = Label(cell, mend(cell), (cell,), shared, header)
        panel.rows.append(Axis(tuple(dict.fromkeys(made[id(cell)] for cell, _ in cells if id(cell) in made)), bands))
        panel.entries += [
            NumberCell(row[column], panel.rows[-1], axis)
            for column, axis in zip(numeric, panel.columns, strict=True)
            if row[column].string and not (column and row[column] is row[column - 1])
        ]
    return panel


def _is_label(text: str) -> bool:
    """A dash is none, and neither is a footnote's sign that stands apart from its label. A tick answers its header."""
    return bool(ANSWER.fullmatch(text)) or (any(map(str.isalnum, text)) and not numbers.is_placeholder(text))


def _banded(body: Sequence[Row], mend: Mend) -> Iterator[tuple[Row, tuple[Label, ...]]]:
    """Each row of numbers with the bands over it. Bands that follow each other nest, and replace the innermost."""
    bands: tuple[Label, ...] = ()
    for are_numbers, rows in groupby(body, key=is_data):
        if are_numbers:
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
        cells = [row[column] for column in stub] if is_data(row) else []
        first = next((at for at, cell in enumerate(cells) if cell.string), 0)
        if first and above:
            cells[:first] = above[:first]
        filled += [cells] if is_data(row) else []
        above = cells
    uses = Counter(key for cells in filled for key in {id(cell) for cell in cells})
    return [[(cell, uses[id(cell)] > 1) for cell in cells] for cells in filled]


def _extent(row: Row, column: int) -> tuple[int, ...]:
    """A header such as "Other models" is a group's, even where nothing shows how far it reaches."""
    if _GROUP_HEADER.search(row[column].string):
        return ()
    return tuple(at for at, cell in enumerate(row) if cell is row[column])


def _under_lone_group(columns: list[Axis]) -> list[Axis]:
    """A benchmark's name that is centred over its parts looks like the first line of the middle one's header."""
    labels = [axis.labels[0] for axis in columns if len(axis.labels) == 1]
    named = [at for at, label in enumerate(labels) if label.benchmark is Evidence.STRONG]
    if len(labels) < max(len(columns), 3) or len(named) != 1 or abs(2 * named[0] + 1 - len(labels)) > 1:
        return columns
    middle = labels[named[0]]
    name = middle.text.string.partition("\n")[0]
    part = middle.string.removeprefix(f"{name} ")
    is_alone = [label for label in labels if "\n" in label.text.string] == [middle] and part != middle.string
    are_parts = not any(label.benchmark for label in labels if label is not middle)
    if (
        not (is_alone and are_parts and benchmark_names.evidence(name) is Evidence.STRONG)
        or kind_of(part) is Kind.METRIC
    ):
        return columns
    group = replace(middle, string=name, shared=True)
    return [Axis((group, replace(label, string=part) if label is middle else label)) for label in labels]


def _has_groups(row: Row, column: int) -> bool:
    """Whether the row is a level of the header, in which the cell over this one column is a group too."""
    return any(a is b and a.string and a is not row[column] and a is not row[0] for a, b in pairwise(row))


def _column_axis(head: Sequence[Row], facts: Sequence[str], column: int, carried: set[int], mend: Mend) -> Axis:
    """Header cells that cover the same columns are the wrapped lines of one header."""
    stack = {
        id(row[column]): at for at, row in enumerate(head) if row[column].string and not _is_title(row, column)
    }.values()
    labels = []
    names = [at for at in stack if benchmark_names.evidence(head[at][column].string) is Evidence.STRONG]
    is_in_levels = bool(names) and any(_has_groups(head[at], column) for at in list(stack)[:-1])
    for (extent, fact, _), members in groupby(
        stack, key=lambda at: (_extent(head[at], column), facts[at], at * is_in_levels)
    ):
        cells = tuple(head[at][column] for at in members)
        text = join((cell for cell in cells if not numbers.is_placeholder(cell.string)), "\n")
        if text.string:
            labels.append(
                Label(
                    text,
                    mend(text),
                    cells,
                    extent != (column,),
                    fact,
                    carried=id(cells[0]) in carried,
                    is_fact=bool(fact),
                )
            )
    return Axis(tuple(labels))
