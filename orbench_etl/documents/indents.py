"""The indents of row labels in tables that are given by markup."""

from collections.abc import Sequence
from dataclasses import replace

from orbench_etl.documents.model import Text

MIN_INDENT = 0.35
_LABEL_COLUMNS = 3
# Ordinary spaces only pad the markup.
_EMS = {"\xa0": 0.25, "\u2002": 0.5, "\u2003": 1.0, "\u2009": 0.2, "\u3000": 1.0}

Grid = tuple[tuple[Text, ...], ...]


def leading_ems(text: str) -> float:
    return sum(_EMS.get(space, 0) for space in text[: len(text) - len(text.lstrip())])


def from_column_edges(rows: Grid, header_rows: int) -> Grid:
    """With each indent counted from the least of its column, and none in the header or among the numbers."""
    moved: dict[int, Text] = {}
    for column, cells in enumerate(zip(*rows, strict=True)):
        if any(cell.indent for cell in cells):
            edge = _edge(rows[header_rows:], column)
            for at, cell in enumerate(cells):
                indent = round(cell.indent - edge, 1) if at >= header_rows and column < _LABEL_COLUMNS else 0.0
                if cell.indent and id(cell) not in moved:
                    moved[id(cell)] = replace(cell, indent=indent if indent >= MIN_INDENT else 0.0)
    return tuple(tuple(moved.get(id(cell), cell) for cell in row) for row in rows) if moved else rows


def _edge(body: Sequence[Sequence[Text]], column: int) -> float:
    return min((row[column].indent for row in body if row[column].string and row[0] is not row[-1]), default=0.0)
