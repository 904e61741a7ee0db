"""A leaderboard's rows as findings. They are published without review, so a surprise in its shape stops the board."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from orbench_etl.documents.model import Text
from orbench_etl.domain.benchmarks import Benchmark, Board
from orbench_etl.domain.claims import UNSPECIFIED_SUBSET, Finding, Form, Interpretation, Place, Unit
from orbench_etl.domain.documents import Notice, Outcome, Reading
from orbench_etl.domain.errors import BoardError, InputError
from orbench_etl.domain.identity import label_key
from orbench_etl.domain.warnings import BOARD_CELL_SKIPPED, BOARD_ROW_SKIPPED, CONFLICT, CONTRADICTS_SPEC
from orbench_etl.extract.boards.formats import BoardGrid, read_grids
from orbench_etl.inputs.dates import date_orders, parse_date

_MODEL, _SETTING, _DATE, _IGNORED, _OTHER = "(model)", "(setting)", "(date)", "(ignored)", "(other)"
_FILLER_WORDS = frozenset({"rate", "in", "percent", "pct"})
_VALUE = re.compile(r"\$?([-−]?[0-9]+(?:[.,][0-9]+)?)\s?%?(?:\s?± ?([0-9.]+) ?%?)?[*†‡]*")
_NO_VALUE = re.compile(r"[-–—]*|n/?a|tbd|nan|null|none", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_SAYS_NOTHING_ALONE = re.compile(r"[\d.,]+|true|false|yes|no", re.IGNORECASE)
# A data file that feeds a web page often holds each name as a link.
_MARKUP = re.compile(r"\[([^\[\]]*)\]\([^()]*\)|</?[a-z][^<>]*>|\*\*|&nbsp;")
_MEDALS = "🥇🥈🥉🏆 "
_LONGEST_QUOTED_CELL = 200
_MOST_HEADERS_NAMED = 20
# With this many rows, scores that never pass 1 are fractions, whatever the board used to print.
_ROWS_THAT_SHOW_THE_UNIT = 5


@dataclass(frozen=True, slots=True)
class _Column:
    header: str
    meaning: str | None
    """A metric's id or one of the roles above; None if the header is not understood."""
    date_orders: frozenset[str] = frozenset()
    groups_thousands: bool = False

    @property
    def is_metric(self) -> bool:
        return self.meaning not in (None, _MODEL, _SETTING, _DATE, _IGNORED, _OTHER)


def read_board(data: bytes, benchmark: Benchmark) -> Reading:
    """One finding for each row and metric. Raises BoardError; a row or cell that gives none has a notice."""
    board = _board_of(benchmark)
    vocabulary = _vocabulary(board)
    grid = _board_grid(read_grids(data, board.rows, lambda header: _key(header) in vocabulary), benchmark)
    columns = _columns(grid, benchmark)
    _check_columns(columns, benchmark)
    results = [result for row in grid.rows for result in _read_row(row, columns, benchmark)]
    findings, repeats = _runs_apart([result for result in results if isinstance(result, Finding)], benchmark)
    notices = [result for result in results if isinstance(result, Notice)]
    _check_values(findings, notices, benchmark)
    return Reading(benchmark.id, Outcome.CLAIMS, tuple(findings), notices=(*notices, *repeats))


def _key(header: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", header).casefold())
    return "".join(word for word in words if word not in _FILLER_WORDS) or header.strip()


def _board_of(benchmark: Benchmark) -> Board:
    if benchmark.board is None:
        raise BoardError(f"The spec of {benchmark.id} has no `board:` section. Add one that names the board's headers.")
    return benchmark.board


def _vocabulary(board: Board) -> dict[str, str]:
    roles = [(_IGNORED, board.ignored), (_MODEL, board.model), (_SETTING, board.setting), (_DATE, board.date)]
    return {_key(header): meaning for meaning, headers in (*roles, *board.metrics.items()) for header in headers}


def _board_grid(grids: Sequence[BoardGrid], benchmark: Benchmark) -> BoardGrid:
    if not grids:
        raise BoardError(
            "The leaderboard's page holds no table. Point the source at the file that holds the table, "
            "and for JSON or YAML give `board.rows` in the spec."
        )
    if not any(grid.headers for grid in grids):
        raise BoardError("The leaderboard's table is empty: it has no rows. Look at the file, and at `board.rows`.")
    metric_headers = {_key(header) for headers in _board_of(benchmark).metrics.values() for header in headers}
    with_scores = [grid for grid in grids if not metric_headers.isdisjoint(map(_key, grid.headers))]
    if len(with_scores) > 1:
        raise BoardError(
            f"The leaderboard's page holds {len(with_scores)} tables of scores, and it is not clear which one counts. "
            "Point the source at a file that holds only that table."
        )
    return with_scores[0] if with_scores else max(grids, key=lambda grid: len(grid.rows))


def _columns(grid: BoardGrid, benchmark: Benchmark) -> list[_Column]:
    board = _board_of(benchmark)
    vocabulary, unlisted = _vocabulary(board), _OTHER if board.other_columns == "ignore" else None
    columns = []
    for index, header in enumerate(grid.headers):
        texts = [row[index].string for row in grid.rows if index < len(row)]
        is_blank = not header and not any(text.strip(_MEDALS) for text in texts)
        meaning = _IGNORED if is_blank else vocabulary.get(_key(header), unlisted)
        orders = date_orders(texts) if meaning == _DATE else frozenset()
        columns.append(
            _Column(header, meaning, orders, benchmark.is_in_points(meaning or "") and _has_thousands(texts))
        )
    return columns


def _has_thousands(texts: Sequence[str]) -> bool:
    """1,470 is a rating, unless the column's other numbers show that its comma is a decimal one."""
    numbers = (value[1] for text in texts if (value := _VALUE.fullmatch(text)))
    return all(_THOUSANDS.fullmatch(number) for number in numbers if "," in number)


def _check_columns(columns: Sequence[_Column], benchmark: Benchmark) -> None:
    board = _board_of(benchmark)
    remedy = f"Look at the page, then list each header under `board:` in the spec of {benchmark.id}"
    if unknown := [column for column in columns if column.meaning is None]:
        headers = f"headers {_named(unknown)} are" if len(unknown) > 1 else f"header {_named(unknown)} is"
        raise BoardError(f"The leaderboard's column {headers} not understood. {remedy}, or `other_columns: ignore`.")
    by_meaning = defaultdict(list)
    for column in columns:
        by_meaning[column.meaning].append(repr(column.header))
    for needed in (_MODEL, benchmark.ranking.metric, board.setting and _SETTING, board.date and _DATE):
        if needed and needed not in by_meaning:
            name = str(needed).strip("()")
            raise BoardError(f"The leaderboard has no {name} column: its headers are {_named(columns)}. {remedy}.")
    for meaning, same in by_meaning.items():
        if meaning not in (_IGNORED, _OTHER, _SETTING) and len(same) > 1:
            raise BoardError(f"The leaderboard's column headers {' and '.join(same)} mean the same. {remedy}.")


def _named(columns: Sequence[_Column]) -> str:
    more = f" and {len(columns) - _MOST_HEADERS_NAMED} more" if len(columns) > _MOST_HEADERS_NAMED else ""
    return ", ".join(repr(column.header) for column in columns[:_MOST_HEADERS_NAMED]) + more


def _read_row(row: Sequence[Text], columns: Sequence[_Column], benchmark: Benchmark) -> Iterator[Finding | Notice]:
    # With a cell missing or added, every value after it would stand under the wrong header.
    if len(row) != len(columns):
        yield Notice(BOARD_ROW_SKIPPED, detail=f"This row does not have {len(columns)} cells: {_quote(row)}")
        return
    cells = [(cell, column) for cell, column in zip(row, columns, strict=True) if column.meaning != _OTHER]
    quote = _quote([cell for cell, _ in cells])
    model = next(cell for cell, column in cells if column.meaning == _MODEL)
    if not (label := _MARKUP.sub(r"\1", _plain(model)).strip(_MEDALS)):
        yield Notice(BOARD_ROW_SKIPPED, detail=f"This row names no model: {quote}")
        return
    try:
        dated = _date(cells)
    except InputError as error:
        yield Notice(BOARD_ROW_SKIPPED, detail=f"The date of {label} cannot be read: {error}")
        return
    for cell, column in cells:
        if not column.is_metric:
            continue
        if (value := _VALUE.fullmatch(cell.string)) and cell.spans:
            locator = f'column "{column.header}"'
            place = Place(Form.TABLE, quote, anchor=cell.anchor(*value.span(1)), locator=locator, dated=dated)
            yield _finding(label, value, column, _setting(cells), place, benchmark)
        elif column.meaning == benchmark.ranking.metric or not _NO_VALUE.fullmatch(cell.string):
            yield Notice(BOARD_CELL_SKIPPED, detail=f"{label} has {cell.string!r} under {column.header!r}.")


def _plain(cell: Text) -> str:
    return " ".join(cell.string.replace("\0", "\ufffd").split())


def _quote(cells: Sequence[Text]) -> str:
    return " | ".join(_plain(cell)[:_LONGEST_QUOTED_CELL] for cell in cells)


def _setting(cells: Sequence[tuple[Text, _Column]]) -> str | None:
    parts = (
        f"{column.header}: {text}" if _SAYS_NOTHING_ALONE.fullmatch(text) else text
        for cell, column in cells
        if column.meaning == _SETTING and (text := _plain(cell)).strip("-–—")
    )
    return "; ".join(parts) or None


def _date(cells: Sequence[tuple[Text, _Column]]) -> str | None:
    stated = ((cell.string, column) for cell, column in cells if column.meaning == _DATE)
    days = (parse_date(text, column.date_orders) for text, column in stated if not _NO_VALUE.fullmatch(text))
    return next((day.isoformat() for day in days), None)


def _finding(
    label: str, value: re.Match[str], column: _Column, setting: str | None, place: Place, benchmark: Benchmark
) -> Finding:
    metric = str(column.meaning)
    if benchmark.is_in_points(metric):
        unit = Unit.POINTS
    else:
        unit = Unit.PERCENT if "%" in value[0] else _board_of(benchmark).unit
    meaning = Interpretation(metric, _subset_of(metric, benchmark), setting, unit=unit)
    digits = value[1].replace(",", "" if column.groups_thousands else ".").replace("−", "-")
    warnings = (CONTRADICTS_SPEC,) if unit is Unit.POINTS and "%" in value[0] else ()
    return Finding(label, digits, meaning, place, interval=value[2] and f"±{value[2]}", warnings=warnings)


def _subset_of(metric: str, benchmark: Benchmark) -> str:
    """The board's own subset, unless the metric can only be measured on another."""
    possible = [subset.id for subset in benchmark.subsets if not subset.metrics or metric in subset.metrics]
    if benchmark.ranking.subset and benchmark.ranking.subset in possible:
        return benchmark.ranking.subset
    return possible[0] if len(possible) == 1 else UNSPECIFIED_SUBSET


def _runs_apart(findings: Sequence[Finding], benchmark: Benchmark) -> tuple[list[Finding], list[Notice]]:
    """Rows of one model and setting are told apart by their dates. If they still differ, a reviewer decides."""
    dated = [
        _with_date(finding) if len({each.place.dated for each in group}) > 1 else finding
        for group in _alike(findings)
        for finding in group
    ]
    kept, notices = [], []
    for group in _alike(dated):
        distinct = {finding.value: finding for finding in reversed(group)}
        warnings = (CONFLICT,) if len(distinct) > 1 else ()
        for finding in group:
            if distinct[finding.value] is finding:
                kept.append(replace(finding, warnings=(*finding.warnings, *warnings)))
            elif finding.interpretation.metric == benchmark.ranking.metric:
                notices.append(Notice(BOARD_ROW_SKIPPED, detail=f"This row repeats another: {finding.place.quote}"))
    return kept, notices


def _alike(findings: Sequence[Finding]) -> list[list[Finding]]:
    groups = defaultdict(list)
    for finding in findings:
        meaning = finding.interpretation
        groups[label_key(finding.model_label), meaning.metric, label_key(meaning.setting or "")].append(finding)
    return list(groups.values())


def _with_date(finding: Finding) -> Finding:
    parts = (finding.interpretation.setting, f"run of {finding.place.dated or 'no date'}")
    return replace(finding, interpretation=replace(finding.interpretation, setting="; ".join(filter(None, parts))))


def _check_values(findings: Sequence[Finding], notices: Sequence[Notice], benchmark: Benchmark) -> None:
    ranked = [finding for finding in findings if finding.interpretation.metric == benchmark.ranking.metric]
    if not ranked:
        example = f" {notices[0].detail}" if notices else ""
        raise BoardError(f"The leaderboard's table is empty: no row gives a score.{example} Look at the page.")
    are_fractions = all(float(each.value) <= 1 and "%" not in each.place.quote for each in ranked)
    if are_fractions and ranked[0].interpretation.unit is Unit.PERCENT and len(ranked) >= _ROWS_THAT_SHOW_THE_UNIT:
        raise BoardError(
            "No score on the leaderboard is above 1, so they may not be percentages. "
            "Look at the page; if they are fractions, write `unit: fraction` under `board:` in the spec."
        )
