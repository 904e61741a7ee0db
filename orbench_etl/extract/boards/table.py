"""An official leaderboard's table. Its rows are published without review, so any surprise in its shape stops it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.html.tables import NO_CELL
from orbench_etl.documents.model import Table, Text, distinct
from orbench_etl.documents.opening import open_document
from orbench_etl.domain.benchmarks import Benchmark, Board
from orbench_etl.domain.claims import UNSPECIFIED_SUBSET, Finding, Form, Interpretation, Place, Unit
from orbench_etl.domain.documents import Notice, Outcome, Reading
from orbench_etl.domain.errors import BoardError
from orbench_etl.domain.warnings import BOARD_CELL_SKIPPED, BOARD_ROW_SKIPPED

_MODEL, _IGNORED = "(model)", "(ignored)"
_FILLER_WORDS = frozenset({"rate", "in", "percent", "pct"})
_VALUE = re.compile(r"([-−]?[0-9]+(?:[.,][0-9]+)?) ?%?(?: ?± ?([0-9.]+) ?%?)?[*†‡]*")
_NO_VALUE = re.compile(r"[-–—]*|n/?a|tbd", re.IGNORECASE)
_MEDALS = "🥇🥈🥉🏆 "
# With this many rows, scores that never pass 1 are fractions, whatever the board used to print.
_ROWS_THAT_SHOW_THE_UNIT = 5


@dataclass(frozen=True, slots=True)
class _Column:
    header: str
    meaning: str | None
    """A metric's id, the model, or ignored; None if the header is not understood."""


def read_board(data: bytes, benchmark: Benchmark) -> Reading:
    """One finding for each row and metric. Raises BoardError; one bad row or cell only gives a notice."""
    vocabulary = _vocabulary(_board_of(benchmark))
    table = _board_table(_tables(data), vocabulary)
    columns = _columns(table, vocabulary)
    _check_columns(columns, benchmark)
    results = [result for row in table.rows[_header_rows(table) :] for result in _read_row(row, columns, benchmark)]
    findings, repeats = _without_repeats([result for result in results if isinstance(result, Finding)])
    _check_values(findings, benchmark)
    notices = [result for result in results if isinstance(result, Notice)]
    return Reading(benchmark.id, Outcome.CLAIMS, tuple(findings), notices=(*notices, *repeats))


def _key(header: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", header).casefold())
    return "".join(word for word in words if word not in _FILLER_WORDS) or header.strip()


def _board_of(benchmark: Benchmark) -> Board:
    if benchmark.board is None:
        raise BoardError(f"The spec of {benchmark.id} has no `board:` section. Add one that names the board's headers.")
    return benchmark.board


def _vocabulary(board: Board) -> dict[str, str]:
    groups = [(_IGNORED, board.ignored), (_MODEL, board.model), *board.metrics.items()]
    return {_key(header): meaning for meaning, headers in groups for header in headers}


def _tables(data: bytes) -> list[Table]:
    try:
        document = open_document(data)
        blocks = [block for index in range(len(document.texts)) for block in document.blocks(index)]
        document.close()
    except UnreadableError as error:
        raise BoardError(f"The leaderboard cannot be read. {error}") from error
    return [block for block in blocks if isinstance(block, Table)]


def _board_table(tables: Sequence[Table], vocabulary: dict[str, str]) -> Table:
    if not tables:
        raise BoardError("The leaderboard's page holds no table. Point the source at the file that holds the table.")
    with_scores = [table for table in tables if any(map(_is_metric, _columns(table, vocabulary)))]
    if len(with_scores) > 1:
        raise BoardError(
            f"The leaderboard's page holds {len(with_scores)} tables of scores, and it is not clear which one counts. "
            "Point the source at a file that holds only that table."
        )
    return with_scores[0] if with_scores else max(tables, key=lambda table: len(table.rows))


def _header_rows(table: Table) -> int:
    return table.header_rows or 1


def _columns(table: Table, vocabulary: dict[str, str]) -> list[_Column]:
    headers, body = table.rows[: _header_rows(table)], table.rows[_header_rows(table) :]
    columns = []
    for index, cells in enumerate(zip(*headers, strict=True)):
        if all(cell is NO_CELL for cell in cells):
            break
        header = " ".join(" ".join(cell.string for cell in distinct(cells)).split())
        is_blank = not header and not any(row[index].string.strip(_MEDALS) for row in body)
        columns.append(_Column(header, _IGNORED if is_blank else vocabulary.get(_key(header))))
    return columns


def _is_metric(column: _Column) -> bool:
    return column.meaning not in (None, _MODEL, _IGNORED)


def _check_columns(columns: Sequence[_Column], benchmark: Benchmark) -> None:
    remedy = f"Look at the page, then list each header under `board:` in the spec of {benchmark.id}."
    if unknown := [repr(column.header) for column in columns if column.meaning is None]:
        headers = f"headers {', '.join(unknown)} are" if len(unknown) > 1 else f"header {unknown[0]} is"
        raise BoardError(f"The leaderboard's column {headers} not understood. {remedy}")
    by_meaning = defaultdict(list)
    for column in columns:
        by_meaning[column.meaning].append(repr(column.header))
    for needed, name in (_MODEL, "model"), (benchmark.ranking.metric, benchmark.ranking.metric):
        if needed not in by_meaning:
            found = ", ".join(repr(column.header) for column in columns)
            raise BoardError(f"The leaderboard has no {name} column: its headers are {found}. {remedy}")
    for meaning, same in by_meaning.items():
        if meaning != _IGNORED and len(same) > 1:
            raise BoardError(f"The leaderboard's column headers {' and '.join(same)} mean the same. {remedy}")


def _read_row(row: Sequence[Text], columns: Sequence[_Column], benchmark: Benchmark) -> Iterator[Finding | Notice]:
    cells = [cell for cell in row if cell is not NO_CELL]
    quote = " | ".join(" ".join(cell.string.split()) for cell in cells)
    # With a cell missing or added, every value after it would stand under the wrong header.
    if len({id(cell) for cell in cells}) != len(columns):
        yield Notice(BOARD_ROW_SKIPPED, detail=f"This row does not have {len(columns)} cells: {quote}")
        return
    model = next(cell for cell, column in zip(cells, columns, strict=True) if column.meaning == _MODEL)
    if not (label := " ".join(model.string.split()).strip(_MEDALS)):
        yield Notice(BOARD_ROW_SKIPPED, detail=f"This row names no model: {quote}")
        return
    for cell, column in zip(cells, columns, strict=True):
        if not _is_metric(column):
            continue
        if value := _VALUE.fullmatch(cell.string):
            place = Place(Form.TABLE, quote, anchor=cell.anchor(*value.span(1)), locator=f'column "{column.header}"')
            yield _finding(label, value, str(column.meaning), place, benchmark)
        elif column.meaning == benchmark.ranking.metric or not _NO_VALUE.fullmatch(cell.string):
            yield Notice(BOARD_CELL_SKIPPED, detail=f"{label} has {cell.string!r} under {column.header!r}.")


def _finding(label: str, value: re.Match[str], metric: str, place: Place, benchmark: Benchmark) -> Finding:
    unit = Unit.PERCENT if "%" in value[0] else _board_of(benchmark).unit
    meaning = Interpretation(metric, _subset_of(metric, benchmark), unit=unit)
    digits = value[1].replace(",", ".").replace("−", "-")
    return Finding(label, digits, meaning, place, interval=value[2] and f"±{value[2]}")


def _subset_of(metric: str, benchmark: Benchmark) -> str:
    """The board's own subset, unless the metric can only be measured on another."""
    possible = [subset.id for subset in benchmark.subsets if not subset.metrics or metric in subset.metrics]
    if benchmark.ranking.subset and benchmark.ranking.subset in possible:
        return benchmark.ranking.subset
    return possible[0] if len(possible) == 1 else UNSPECIFIED_SUBSET


def _without_repeats(findings: Sequence[Finding]) -> tuple[list[Finding], list[Notice]]:
    """A model that is listed twice with different scores gets neither."""
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.model_label, finding.interpretation.metric].append(finding)
    torn = dict.fromkeys(label for (label, _), group in groups.items() if len({each.value for each in group}) > 1)
    notices = [Notice(BOARD_ROW_SKIPPED, detail=f"{label} is listed twice, with different scores.") for label in torn]
    return [group[0] for (label, _), group in groups.items() if label not in torn], notices


def _check_values(findings: Sequence[Finding], benchmark: Benchmark) -> None:
    ranked = [finding for finding in findings if finding.interpretation.metric == benchmark.ranking.metric]
    if not ranked:
        raise BoardError("The leaderboard's table is empty: no row has a score. Look at the page; it may be broken.")
    are_fractions = all(float(each.value) <= 1 and "%" not in each.place.quote for each in ranked)
    if are_fractions and _board_of(benchmark).unit is Unit.PERCENT and len(ranked) >= _ROWS_THAT_SHOW_THE_UNIT:
        raise BoardError("No score on the leaderboard is above 1, so they may not be percentages. Look at the page.")
