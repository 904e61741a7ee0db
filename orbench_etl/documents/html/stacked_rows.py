"""Rows that their author stacked into one with line breaks, as in `MGSM<br>MATH | 80.6<br>80.4`."""

from collections.abc import Sequence
from dataclasses import replace

from orbench_etl.documents.model import Mark, Table, Text
from orbench_etl.documents.numbers import cell_value, is_placeholder


def unstacked(table: Table) -> Table:
    """The lines might also be one wrapped label and two measures, so the result is doubtful."""
    rows = tuple(row for stack in table.rows for row in _rows_in(stack))
    return table if len(rows) == len(table.rows) else replace(table, rows=rows, doubtful=True, ruled_above=frozenset())


def _rows_in(row: tuple[Text, ...]) -> list[tuple[Text, ...]]:
    depth = row[-1].string.count("\n") + 1
    if depth == 1:
        return [row]
    columns = [_lines(cell) for cell in row]
    scores = [lines for lines in columns if _are_scores(lines)]
    labels = [lines for lines in columns if len(lines) > 1 and not _are_scores(lines)]
    if not scores or not labels or any(len(lines) != depth for lines in scores + labels):
        return [row]
    return [tuple(lines[index % len(lines)] for lines in columns) for index in range(depth)]


def _are_scores(lines: Sequence[Text]) -> bool:
    """A signed number under a score is its change, and belongs to it."""
    values = [cell_value(line.string) for line in lines if not is_placeholder(line.string)]
    return bool(values) and all(value and not value.signed for value in values)


def _lines(text: Text) -> list[Text]:
    lines = []
    start = 0
    for string in text.string.split("\n"):
        end = start + len(string)
        spans = (replace(s, start=s.start - start, end=s.end - start) for s in text.spans if start <= s.start < end)
        marks = (Mark(mark.at - start, mark.text) for mark in text.marks if start <= mark.at <= end)
        lines.append(Text(string, tuple(spans), tuple(marks)))
        start = end + 1
    return lines if len(lines) > 1 else [text]
