"""A table's body lines to rows: wrapped cells are joined, and a label centred on several rows is given to each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from statistics import median

from orbench_etl.documents.geometry.headers import Extent, Placed, place_headers
from orbench_etl.documents.geometry.lines import Line, Run
from orbench_etl.documents.geometry.table_detection import Draft

# A wrapped line is at most this far from its row, in distances between rows.
WRAPPED = 0.8
# How far a centred label may be off the middle of its rows, in rows.
OFF_MIDDLE = 0.55
# In heights of the text.
MAX_WRAP_GAP = 1.1
CLEARLY = 0.12
MAX_LABEL_LINES = 4
# More than fit on a page: such a list has no centred labels, and searching for them would take too long.
MAX_LABELS = 150

_GOES_ON = re.compile(r"[a-z(\[)±%&/-]|\d+-shot|[^(]*\)$")
_IS_UNFINISHED = re.compile(r"(?:[-&/,]|\b(?:and|of|for|with))$|\([^)]*$")


@dataclass(eq=False)
class BodyCell:
    extent: Extent
    pieces: list[tuple[Line, Run]] = field(default_factory=list)

    @property
    def middle(self) -> float:
        return (self.pieces[0][0].middle + self.pieces[-1][0].middle) / 2


@dataclass(eq=False)
class BodyRow:
    line: Line
    cells: dict[int, BodyCell] = field(default_factory=dict)
    """By first column."""

    def has_room(self, placed: Placed) -> bool:
        taken = {first for first, cell in self.cells.items() if any(run.is_value for _, run in cell.pieces)}
        return not any(run.is_value and extent[0] in taken for run, extent in placed)

    def add(self, line: Line, placed: Placed) -> None:
        for run, extent in placed:
            cell = self.cells.setdefault(extent[0], BodyCell(extent))
            cell.pieces.append((line, run))
            cell.pieces.sort(key=lambda piece: (piece[0].top, piece[1].left))


def header_rows(lines: Sequence[Line], draft: Draft) -> list[BodyRow]:
    rows = []
    for line, placed in zip(lines, place_headers(lines, draft.columns, draft.rules), strict=False):
        rows.append(BodyRow(line))
        rows[-1].add(line, placed)
    return rows


def body_rows(draft: Draft) -> list[BodyRow]:
    rows = _data_rows(draft)
    loose = [line for line in draft.body if line not in draft.rows and not _join_lone_value(draft, rows, line)]
    for column in reversed(range(draft.columns.first_value)):
        loose = _share_centred_labels(draft, rows, loose, column)
    loose = _join_wrapped(draft, rows, [line for line in loose if not line.words[0].turned])
    others: list[BodyRow] = []
    for _, group in groupby(loose, key=lambda line: sum(row.line.middle < line.middle for row in rows)):
        others += _rows_between(draft, list(group))
    return sorted([*rows, *others], key=lambda row: row.line.middle)


def _place(draft: Draft, run: Run) -> Extent:
    columns = draft.columns
    if run in columns.places:
        return columns.places[run]
    under = columns.under(run) or [columns.nearest(run)]
    return under[0], under[-1]


def _data_rows(draft: Draft) -> list[BodyRow]:
    """Cells that are centred beside taller ones stand on lines of their own, which overlap."""
    rows: list[BodyRow] = []
    pitch = median([below.middle - above.middle for above, below in pairwise(draft.rows)] or [0.0])
    for line in draft.rows:
        placed = [(run, draft.columns.places[run]) for run in line.runs if run in draft.columns.places]
        reach = max((1.1 if line.runs[0].is_value else 0.9) * line.size, pitch / 2)
        is_near = bool(rows) and line.middle - rows[-1].line.middle < reach
        if not (is_near and rows[-1].has_room(placed)):
            rows.append(BodyRow(line))
        rows[-1].add(line, placed)
    return rows


def _join_lone_value(draft: Draft, rows: list[BodyRow], line: Line) -> bool:
    """A number whose cell has a second line stands a little above its row."""
    placed = [(run, _place(draft, run)) for run in line.runs]
    nearest = min(rows, key=lambda row: abs(row.line.middle - line.middle))
    is_near = abs(nearest.line.middle - line.middle) < 1.3 * line.size
    if not (is_near and line.runs[0].is_value and line.right > draft.columns.values_left and nearest.has_room(placed)):
        return False
    nearest.add(line, placed)
    return True


def _share_centred_labels(draft: Draft, rows: list[BodyRow], loose: list[Line], column: int) -> list[Line]:
    """Returns the loose lines without the runs that found their rows."""
    if all(any(cell.extent[0] <= column <= cell.extent[1] for cell in row.cells.values()) for row in rows):
        return loose
    used: set[Run] = set()
    for section in _sections(draft, rows, loose, column):
        members = [row for row in rows if row.line in section]
        labels = _labels(draft, members, [line for line in loose if line in section], column)
        for label, group in _groups(labels, members, is_ruled=len(members) < len(rows) and bool(draft.rules)):
            used.update(run for _, run in label.pieces)
            for row in group:
                row.cells[column] = label
    remains = (Line([run for run in line.runs if run not in used], line.top, line.bottom) for line in loose)
    return [line for line in remains if line.runs]


def _sections(draft: Draft, rows: list[BodyRow], loose: list[Line], column: int) -> list[list[Line]]:
    """Stretches that no label of the column can reach out of: rules, headers and wider labels end them."""
    columns = draft.columns
    lines = sorted([*loose, *(row.line for row in rows)], key=lambda line: line.middle)
    spans = ((row.line, cell.extent) for row in rows for cell in row.cells.values())
    wide = {line for line, (first, last) in spans if first <= column <= last and first < last}
    sections: list[list[Line]] = [[]]
    for above, line in zip([None, *lines], lines, strict=False):
        is_header = line in loose and any(
            r.right > columns.values_left and not _GOES_ON.match(r.string) for r in line.runs
        )
        is_barrier = is_header or line in wide
        if is_barrier or (above and draft.ruled_between(above, line, columns.columns[column].centre)):
            sections.append([])
        if not is_barrier:
            sections[-1].append(line)
    return sections


def _labels(draft: Draft, rows: list[BodyRow], loose: list[Line], column: int) -> list[BodyCell]:
    """The column's text as single lines, from the top down."""
    pieces = [(line, run) for line in loose for run in line.runs if _place(draft, run) == (column, column)]
    cells = [BodyCell((column, column), [piece]) for piece in pieces]
    cells += [row.cells[column] for row in rows if column in row.cells]
    return sorted(cells, key=lambda cell: cell.middle)


def _groups(lines: list[BodyCell], rows: list[BodyRow], is_ruled: bool) -> list[tuple[BodyCell, list[BodyRow]]]:
    """Labels and their rows, if the labels are centred. Labels on the first row of their group are left there."""
    if not lines or not rows or len(lines) > MAX_LABELS:
        return []
    found = _by_repetition(lines, rows) or _partition(tuple(lines), tuple(rows), {})
    if _are_top_aligned(lines, rows) and not (found and _wraps_plainly(found)):
        return []
    if found is None and is_ruled and all(a.pieces[-1][0].gap_to(b.pieces[0][0]) < 0.6 for a, b in pairwise(lines)):
        return [(_joined(lines), rows)]
    return found or []


def _by_repetition(lines: list[BodyCell], rows: list[BodyRow]) -> list[tuple[BodyCell, list[BodyRow]]]:
    """Where the labels further in repeat, as methods do for each model, an outer label need not be centred."""
    column = lines[0].extent[0] + 1
    runs = [row.cells[column].pieces[0][1] for row in rows if column in row.cells]
    names = [run.string for run in runs if not run.is_value]
    period = len(set(names))
    if len(names) < len(rows) or not 1 < period < len(rows) or names != names[:period] * (len(rows) // period):
        return []
    groups = [rows[at : at + period] for at in range(0, len(rows), period)]
    shares = [[cell for cell in lines if each[0].line.top < cell.middle < each[-1].line.bottom] for each in groups]
    are_labels = all(a.pieces[-1][0].gap_to(b.pieces[0][0]) <= MAX_WRAP_GAP for s in shares for a, b in pairwise(s))
    if not (are_labels and all(shares) and sum(map(len, shares)) == len(lines)):
        return []
    return [(_joined(share), group) for share, group in zip(shares, groups, strict=True)]


def _are_top_aligned(lines: list[BodyCell], rows: list[BodyRow]) -> bool:
    """Each label starts on a row, and a row without one follows a row that has a label of the next level."""
    column = lines[0].extent[0]
    starts = [row.cells[column] for row in rows if column in row.cells]
    wraps = all(b in starts or a.pieces[-1][0].gap_to(b.pieces[0][0]) < 0.6 for a, b in pairwise(lines))
    nests = all(column in b.cells or column + 1 in a.cells for a, b in pairwise(rows))
    return lines[0] in rows[0].cells.values() and wraps and nests


def _wraps_plainly(groups: list[tuple[BodyCell, list[BodyRow]]]) -> bool:
    joins = [(a[1].string, b[1].string) for label, _ in groups for a, b in pairwise(label.pieces)]
    return bool(joins) and all(_runs_on(upper, lower) for upper, lower in joins)


def _joined(lines: Sequence[BodyCell]) -> BodyCell:
    return BodyCell(lines[0].extent, [piece for cell in lines for piece in cell.pieces])


_Partition = list[tuple[BodyCell, list[BodyRow]]] | None


def _partition(
    lines: tuple[BodyCell, ...], rows: tuple[BodyRow, ...], seen: dict[tuple[int, int], _Partition]
) -> _Partition:
    """Splits the rows so that each label, of as few lines as will do, is at the middle of its share."""
    if not lines or not rows:
        return None if lines or rows else []
    key = (len(lines), len(rows))
    if key not in seen:
        seen[key] = None
        for count in range(1, min(len(lines), MAX_LABEL_LINES) + 1):
            if count > 1 and lines[count - 2].pieces[-1][0].gap_to(lines[count - 1].pieces[0][0]) > 1.1:
                break
            label = _joined(lines[:count])
            for size in _centred_sizes(label, rows):
                is_clear = len(lines) == count or lines[count].middle > rows[size - 1].line.middle
                rest = _partition(lines[count:], rows[size:], seen) if is_clear else None
                if rest is not None:
                    seen[key] = [(label, list(rows[:size])), *rest]
                    return seen[key]
    return seen[key]


def _centred_sizes(label: BodyCell, rows: Sequence[BodyRow]) -> list[int]:
    top = rows[0].line
    errors = [(abs((top.middle + row.line.middle) / 2 - label.middle), size) for size, row in enumerate(rows, 1)]
    return [size for error, size in sorted(errors) if error <= OFF_MIDDLE * top.size]


def _join_wrapped(draft: Draft, rows: list[BodyRow], loose: list[Line]) -> list[Line]:
    """Returns the lines that are no part of a row of numbers."""
    pitch = median([b.line.middle - a.line.middle for a, b in pairwise(rows)] or [0.0])
    owners = {row.line: row for row in rows}
    lines = sorted([*loose, *owners], key=lambda line: line.middle)
    for at, (before, line) in enumerate(pairwise(lines)):
        if line not in owners and before in owners:
            end = next((index for index in range(at + 2, len(lines)) if lines[index] in owners), len(lines) - 1)
            if _continues(draft, owners[before], lines[at : end + 1], pitch):
                owners[line] = owners[before]
    for line, after in reversed(list(pairwise(lines))):
        if line not in owners and after in owners and _begins(draft, owners[after], line, after):
            owners[line] = owners[after]
    for line in loose:
        if line in owners:
            owners[line].add(line, [(run, _place(draft, run)) for run in line.runs])
    return [line for line in loose if line not in owners]


def _continues(draft: Draft, row: BodyRow, lines: Sequence[Line], pitch: float) -> bool:
    """Whether `lines[1]` goes on with the row of `lines[0]`. The lines reach to the next row, if there is one."""
    before, line, after = lines[0], lines[1], lines[2:]
    extents = [_place(draft, run) for run in line.runs]
    if draft.ruled_between(before, line) or draft.columns.ragged or any(last > first for first, last in extents):
        return False
    gap, widest_after = before.gap_to(line), max((a.gap_to(b) for a, b in pairwise(lines[1:])), default=float("inf"))
    if gap > MAX_WRAP_GAP or gap > widest_after + 2 * CLEARLY:
        return False
    above = [row.cells[first].pieces[-1][1].string if first in row.cells else "" for first, _ in extents]
    if all(_runs_on(text, run.string) for text, run in zip(above, line.runs, strict=True)) or gap < -CLEARLY:
        return True
    notes = [
        _runs_on(text, run.string)
        for text, run in zip(above, line.runs, strict=True)
        if run.right > draft.columns.values_left
    ]
    if len(notes) > 1:
        return all(notes)
    is_close = line.middle - before.middle < WRAPPED * pitch and gap + CLEARLY < widest_after
    return is_close or not after or (draft.ruled_between(line, after[-1]) and _is_ruled_by_row(draft))


def _runs_on(upper: str, lower: str) -> bool:
    return bool(_IS_UNFINISHED.search(upper) or _GOES_ON.match(lower))


def _is_ruled_by_row(draft: Draft) -> bool:
    return 2 * sum(draft.ruled_between(above, below) for above, below in pairwise(draft.rows)) > len(draft.rows)


def _begins(draft: Draft, row: BodyRow, line: Line, after: Line) -> bool:
    """Whether the line is the start of the labels of the row below it."""
    extents = [_place(draft, run) for run in line.runs]
    if draft.ruled_between(line, after) or line.gap_to(after) > 0.6 or any(last > first for first, last in extents):
        return False
    if line.gap_to(after) < -0.1:
        return True
    if any(first >= draft.columns.first_value for first, _ in extents):
        return False
    below = [row.cells[first].pieces[0][1].string if first in row.cells else "" for first, _ in extents]
    has_label = any(first < draft.columns.first_value for first in row.cells)
    return not has_label or all(
        _IS_UNFINISHED.search(run.string) or text.startswith(("(", "-"))
        for run, text in zip(line.runs, below, strict=True)
    )


def _rows_between(draft: Draft, lines: list[Line]) -> list[BodyRow]:
    """Bands, and a header that is repeated or changed inside the table."""
    edge = draft.columns.values_left
    heading = [index for index, line in enumerate(lines) if sum(run.right > edge for run in line.runs) > 1]
    start, end = (heading[0], heading[-1] + 1) if heading else (0, 0)
    while heading and end < len(lines) and lines[end].left > edge and lines[end - 1].gap_to(lines[end]) < 0.6:
        end += 1
    rows = header_rows(lines[start:end], draft)
    for line in (*lines[:start], *lines[end:]):
        rows.append(BodyRow(line))
        is_band = len(line.runs) == 1
        whole = (0, len(draft.columns.columns) - 1)
        rows[-1].add(line, [(run, whole if is_band else _place(draft, run)) for run in line.runs])
    return rows
