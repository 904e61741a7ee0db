"""An exhibit's stored cells, laid out as the rows of an HTML table."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from orbench_etl.documents.evidence.excerpt import Excerpt, ExcerptCell, Highlight
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import UNSPECIFIED_SUBSET, Subject
from orbench_etl.domain.exhibits import CellRole, Exhibit, GridCell, Result
from orbench_etl.pipeline.review.exhibits import Number
from orbench_etl.pipeline.review.mapping import shared_terms
from orbench_etl.registry.registry import Registry
from orbench_etl.web.labels import metric_name, subset_name

_WORD = re.compile(r"[^\W_]+")
_ROWS_AROUND = 12
_NO_LABELS = (CellRole.VALUE, CellRole.OTHER, CellRole.BAND)


def grid_rows(exhibit: Exhibit) -> list[list[GridCell]]:
    """Each row's own cells, with empty ones in the gaps. No cell reaches from the header into the body."""
    by_place = {(cell.row, cell.column): cell for cell in exhibit.cells}
    height, width = _size(exhibit)
    taken: set[tuple[int, int]] = set()
    rows: list[list[GridCell]] = [[] for _ in range(height)]
    for row, column in ((row, column) for row in range(height) for column in range(width)):
        if (row, column) in taken:
            continue
        cell = by_place.get((row, column)) or GridCell(row, column, "", CellRole.OTHER)
        if row < exhibit.header_rows < row + cell.row_span:
            cell = replace(cell, row_span=exhibit.header_rows - row)
        # A cell's extent may enclose another cell, which must keep its own column.
        if any(place in taken or (place in by_place and place != (row, column)) for place in _places(cell)):
            cell = replace(cell, row_span=1, column_span=1)
        taken.update(_places(cell))
        rows[row].append(cell)
    return rows


def read_as(label: GridCell, numbers: Iterable[Number], registry: Registry, catalog: Mapping[str, Benchmark]) -> str:
    """What all the claims under a label have in common, and the label does not print."""
    claims = [each.claim for each in numbers if each.claim]
    if not claims:
        return ""
    first, parts = claims[0], list[str]()

    def is_shared(name: str) -> bool:
        return len({getattr(claim, name) for claim in claims}) == 1

    if label.role is CellRole.MODEL and is_shared("model_id"):
        model = registry.get(first.model_id) if first.model_id else None
        parts.append(model.name if model else "no model")
        parts += [first.subject] * (is_shared("subject") and first.subject != Subject.MODEL)
    elif label.role is CellRole.BENCHMARK and is_shared("benchmark") and (benchmark := catalog.get(first.benchmark)):
        parts.append(benchmark.name)
        parts += [subset_name(first.subset, benchmark)] * (is_shared("subset") and first.subset != UNSPECIFIED_SUBSET)
        parts += [metric_name(first.metric, benchmark)] * (is_shared("metric") and len(benchmark.metrics) > 1)
    elif label.role not in (CellRole.MODEL, CellRole.SETTING):
        return ""
    parts, printed = [*parts, *shared_terms(claims)], _words(label.text)
    return "" if _words(" ".join(parts)) == printed else " · ".join(each for each in parts if _words(each) != printed)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def excerpt_of(exhibit: Exhibit, result: Result) -> Excerpt:
    """The header and the rows around one result, with its cell and its labels marked."""
    by_place = {place: cell for row in grid_rows(exhibit) for cell in row for place in _places(cell)}
    height, width = _size(exhibit)
    rows: list[tuple[ExcerptCell, ...]] = []
    for row in range(height):
        if row < exhibit.header_rows or abs(row - (result.row or 0)) <= _ROWS_AROUND:
            cells = dict.fromkeys(by_place[row, column] for column in range(width))
            is_header = row < exhibit.header_rows
            rows.append(
                tuple(_shown(cell, row, _highlight(exhibit, cell, result), is_header=is_header) for cell in cells)
            )
        elif not rows or rows[-1]:
            rows.append(())
    return Excerpt(rows=tuple(rows))


def _shown(cell: GridCell, row: int, role: Highlight | None, *, is_header: bool) -> ExcerptCell:
    """A cell that spans rows is printed in its first."""
    return ExcerptCell(*((cell.text, role) if cell.row == row else ("", None)), cell.column_span, is_header)


def _highlight(exhibit: Exhibit, cell: GridCell, result: Result) -> Highlight | None:
    in_row = result.row in range(cell.row, cell.row + cell.row_span)
    in_column = result.column in range(cell.column, cell.column + cell.column_span)
    if in_row and in_column:
        return Highlight.VALUE
    if cell.row < exhibit.header_rows:
        return Highlight.COLUMN_HEADER if in_column and cell.text else None
    return Highlight.ROW_LABEL if in_row and cell.role not in _NO_LABELS and not cell.skipped else None


def _size(exhibit: Exhibit) -> tuple[int, int]:
    cells = exhibit.cells
    return max((each.row + each.row_span for each in cells), default=0), max(
        (each.column + each.column_span for each in cells), default=0
    )


def _places(cell: GridCell) -> Iterator[tuple[int, int]]:
    columns = range(cell.column, cell.column + cell.column_span)
    return ((row, column) for row in range(cell.row, cell.row + cell.row_span) for column in columns)


def realigned(printed: Excerpt, exhibit: Exhibit, result: Result) -> Excerpt | None:
    """A table whose header lacks its empty first cell, with that cell put back. None if the header is in its place.

    As printed, each number of such a table would stand under the next model's name.
    """
    headers = [cell.text for cell in exhibit.cells if _highlight(exhibit, cell, result) is Highlight.COLUMN_HEADER]
    for row in (row for row in printed.rows if row and row[0].is_header):
        texts = [cell.text for cell in row for _ in range(cell.colspan)]
        column = result.column or 0
        if headers and column and texts[column - 1 : column] == headers[-1:] != texts[column : column + 1]:
            corner = ExcerptCell("", is_header=True)
            return Excerpt(
                rows=tuple(
                    (corner, *(each if each[-1].text else each[:-1])) if each is row else each for each in printed.rows
                )
            )
    return None
