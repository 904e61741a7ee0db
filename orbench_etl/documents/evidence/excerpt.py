"""The table or passage around a number, as plain data with the number, its row label and its header marked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, takewhile

from orbench_etl.documents.model import Block, Picture, Span, Table, Text, distinct
from orbench_etl.documents.numbers import cell_value, fills_value_cell

_ROWS_AROUND = 12
_LINES_AROUND = 3
_CHARACTERS_AROUND = 600


class Highlight(StrEnum):
    VALUE = "value"
    ROW_LABEL = "row_label"
    COLUMN_HEADER = "column_header"
    BAR = "bar"


@dataclass(frozen=True, slots=True)
class Segment:
    text: str
    role: Highlight | None = None


@dataclass(frozen=True, slots=True)
class ExcerptCell:
    text: str
    role: Highlight | None = None
    colspan: int = 1
    is_header: bool = False
    marks: str = ""
    """Footnote signs, to be shown raised after the text."""


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Either `rows` or `segments` is filled. Nothing in it is markup: whoever shows it must escape it."""

    rows: tuple[tuple[ExcerptCell, ...], ...] = ()
    """An empty row stands for rows that were left out."""
    segments: tuple[Segment, ...] = ()
    preformatted: bool = False
    """The segments are lines of the source, whose spaces line up the columns."""


def excerpt_of_quote(quote: str) -> Excerpt:
    return Excerpt(segments=(Segment(quote),))


def excerpt_at(
    blocks: Sequence[Block], source: str, numbers: Sequence[tuple[int, int]], quote: str, *, is_plain: bool
) -> Excerpt:
    """Around the first of `numbers`, which are offsets in the source. With more, their whole table is given.

    Layout text is shown as it stands, so that the reviewer sees the columns and not our reading of them.
    """
    start, end = numbers[0]
    for block in blocks:
        if isinstance(block, Table):
            if cell := _find_cell(block, start):
                places = {number: place for number in numbers if (place := _find_cell(block, number[0]))}
                roles = _roles(block, *cell, quote) | {
                    id(block.rows[r][c]): Highlight.VALUE for r, c in places.values()
                }
                if is_plain and "|" not in source[source.rfind("\n", 0, start) + 1 : start]:
                    return _source_table(block, roles, source, [(*number, Highlight.VALUE) for number in places])
                return _grid(block, roles, cell[0], _ROWS_AROUND if len(numbers) == 1 else len(block.rows))
        elif not isinstance(block, Picture) and (span := _span_at(block.text, start)):
            at = span.start + start - span.offset
            return Excerpt(segments=_passage(block.text.string, at, at + end - start))
    # A later reader may cut the document otherwise, but the anchor still leads to the source.
    first, last = _whole_lines(source, start, end)
    first, last = max(first, start - _CHARACTERS_AROUND), min(last, end + _CHARACTERS_AROUND)
    return Excerpt(segments=_segments(source, first, last, [(start, end, Highlight.VALUE)]), preformatted=True)


def _span_at(text: Text, offset: int) -> Span | None:
    spans = (span for span in text.spans if span.source)
    return next((span for span in spans if 0 <= offset - span.offset < span.end - span.start), None)


def _find_cell(table: Table, offset: int) -> tuple[int, int] | None:
    places = ((row, column, cell) for row, cells in enumerate(table.rows) for column, cell in enumerate(cells))
    return next(((row, column) for row, column, cell in places if _span_at(cell, offset)), None)


def _holds_scores(cells: Sequence[Text]) -> bool:
    return any(cell_value(cell.string) for cell in cells[1:])


def _header_count(table: Table) -> int:
    if table.header_rows is not None:
        return table.header_rows
    leading = list(takewhile(lambda cells: not _holds_scores(cells), table.rows))
    # A section band may stand between the header and the first scores.
    while len(leading) > 1 and len(distinct(leading[-1])) == 1 and leading[-1][0].string:
        leading.pop()
    return len(leading)


def _roles(table: Table, row: int, column: int, quote: str) -> dict[int, Highlight]:
    """By the identity of each cell, since a spanning cell stands in several places."""
    cells = table.rows[row]
    labels = takewhile(lambda cell: not fills_value_cell(cell.string), cells[:column])
    headers = _headers(table, row, column, quote)
    roles = {id(cell): Highlight.ROW_LABEL for cell in distinct(labels)}
    roles |= {id(cell): Highlight.COLUMN_HEADER for cell in distinct(headers)}
    return roles | {id(cells[column]): Highlight.VALUE}


def _headers(table: Table, row: int, column: int, quote: str) -> list[Text]:
    """The cells that the claim was read under: a header may be repeated lower down, or have slid sideways."""
    rows = [cells for cells in table.rows[:row] if not _holds_scores(cells)]
    above = [cells[column] for cells in rows if cells[column] is not cells[0]]
    # Of equal headers, the last one stays, and it is the nearest.
    nearest = {" ".join(cell.string.split()): cell for cell in distinct(above)}
    named = {cell.string: cell for cells in rows for cell in cells if cell.string in quote.split(" | ")}
    if len(named) == 1 and named.keys().isdisjoint(nearest):
        return list(named.values())
    quoted = [cell for words, cell in nearest.items() if words in quote]
    return quoted or [cells[column] for cells in table.rows[: min(_header_count(table), row)]]


def _grid(table: Table, roles: Mapping[int, Highlight], row: int, around: int) -> Excerpt:
    headers = min(_header_count(table), row)
    rows: list[tuple[ExcerptCell, ...]] = []
    for index, cells in enumerate(table.rows):
        if index < headers or abs(index - row) <= around:
            rows.append(tuple(_cells(cells, roles, is_header=index < headers)))
        elif not rows or rows[-1]:
            rows.append(())
    return Excerpt(rows=tuple(rows))


def _cells(row: Sequence[Text], roles: Mapping[int, Highlight], *, is_header: bool) -> Iterable[ExcerptCell]:
    for key, run in groupby(row, id):
        cell, *rest = run
        marks = ",".join(mark.text for mark in cell.marks)
        if cell.string:
            yield ExcerptCell(cell.string, roles.get(key), 1 + len(rest), is_header, marks)
        else:
            yield from [ExcerptCell("", is_header=is_header)] * (1 + len(rest))


def _source_table(
    table: Table, roles: Mapping[int, Highlight], source: str, value: list[tuple[int, int, Highlight]]
) -> Excerpt:
    cells = distinct(cell for row in table.rows for cell in row)
    spans = [(span.offset, span.offset + span.end - span.start, roles.get(id(c))) for c in cells for span in c.spans]
    first, last = _whole_lines(source, min(span[0] for span in spans), max(span[1] for span in spans))
    marked = [(start, end, role) for start, end, role in spans if role and role is not Highlight.VALUE]
    return Excerpt(segments=_segments(source, first, last, marked + value), preformatted=True)


def _passage(text: str, start: int, end: int) -> tuple[Segment, ...]:
    first, last = max(start - _CHARACTERS_AROUND, 0), min(end + _CHARACTERS_AROUND, len(text))
    cut = (Segment("…"),)
    return cut * (first > 0) + _segments(text, first, last, [(start, end, Highlight.VALUE)]) + cut * (last < len(text))


def _whole_lines(source: str, start: int, end: int) -> tuple[int, int]:
    """With a few more on each side, which hold the caption and the notes."""
    for _ in range(_LINES_AROUND + 1):
        start = max(source.rfind("\n", 0, start), 0)
        end = following if (following := source.find("\n", end + 1)) >= 0 else len(source)
    return start + (source[start : start + 1] == "\n"), end


def _segments(text: str, first: int, last: int, marked: Iterable[tuple[int, int, Highlight]]) -> tuple[Segment, ...]:
    parts: list[Segment] = []
    for start, end, role in sorted(marked):
        if start < first:
            continue
        if parts and parts[-1].role is role and text[first:start] == " ":
            parts[-1] = Segment(parts[-1].text + text[first:end], role)
        else:
            parts += [Segment(text[first:start]), Segment(text[start:end], role)]
        first = end
    parts.append(Segment(text[first:last]))
    return tuple(Segment(part.text.replace("\f", ""), part.role) for part in parts if part.text)
