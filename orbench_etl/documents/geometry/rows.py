"""A table's body lines to rows. Each line of numbers is a row; the other lines are bands, headers or parts of cells."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from orbench_etl.documents.geometry.columns import Extent
from orbench_etl.documents.geometry.drafts import CORNER, NOTE, Draft
from orbench_etl.documents.geometry.headers import Cell, header_rows
from orbench_etl.documents.geometry.labels import Slot, assign_labels
from orbench_etl.documents.geometry.lines import SMALLER, Line, Run
from orbench_etl.documents.geometry.spans import BARE_SIZE

# In heights of the text.
OVERLAPPING = 0.9
MAX_WRAP_GAP = 1.1


_OPEN_ENDS = ("/", "±")
_SECOND_SCORE = re.compile(r"[\d.]+%? ?\(")


@dataclass(eq=False)
class Row:
    middle: float
    size: float
    cells: list[Cell] = field(default_factory=list)
    is_barrier: bool = False
    """A band or a header, across which no label reaches."""

    def add(self, run: Run, extent: Extent) -> None:
        for cell in self.cells:
            if cell.extent[0] <= extent[1] and extent[0] <= cell.extent[1]:
                cell.runs.append(run)
                return
        self.cells.append(Cell(extent, [run]))

    def is_filled_at(self, extent: Extent) -> bool:
        """Whether a value stands there that does not go on in the next line."""
        runs = [run for cell in self.cells if cell.extent[0] == extent[0] for run in cell.runs]
        return any(run.is_value for run in runs) and not runs[-1].string.endswith(_OPEN_ENDS)


def body_rows(draft: Draft) -> list[Row]:
    return _Body(draft).rows()


class _Body:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._columns = draft, draft.columns
        self._is_ruled_by_row = draft.is_ruled_by_row
        self._rows: list[Row] = []
        self._owners: dict[Run, Row] = {}
        """Of labels that share a line with part of a row's other cells."""
        self._labels: list[tuple[Run, Row | None]] = []
        """The runs left of the numbers, each with the row on whose line it stands."""

    def rows(self) -> list[Row]:
        draft = self._draft
        for line in draft.rows:
            self._add_numbers(line)
        numbers, rows = set(draft.rows), list(self._rows)
        for is_row, group in groupby(draft.body, key=lambda line: line in numbers):
            if not is_row:
                self._add_words(list(group), rows)
        self._rows.sort(key=lambda row: row.middle)
        bands = [band for column in reversed(range(self._columns.first_value)) for band in self._label_column(column)]
        return sorted([*self._rows, *bands], key=lambda row: row.middle)

    def _put(self, line: Line, row: Row, *, is_own_line: bool) -> None:
        columns = self._columns
        for run in line.runs:
            extent = columns.place(run)
            if extent[0] < columns.first_value and not (extent[1] >= columns.first_value and run.is_value):
                self._labels.append((run, row if is_own_line else None))
                self._owners[run] = row
            elif is_own_line and not any(cell.extent[1] >= extent[0] for cell in row.cells[-1:]):
                row.cells.append(Cell(extent, [run]))
            else:
                row.add(run, (columns.nearest(run),) * 2 if not is_own_line else extent)

    def _add_numbers(self, line: Line) -> None:
        """Two lines share a row only where cells of different heights are centred, or where the lower holds changes."""
        last = self._rows[-1] if self._rows else None
        if last and self._is_part_of(last, line):
            has_label = any(row is last for _, row in self._labels[-4:])
            is_fuller = len(line.runs) > len(last.cells) + has_label
            self._put(line, last, is_own_line=False)
            if is_fuller:
                last.middle = line.middle
                self._labels[-8:] = [(run, None if row is last else row) for run, row in self._labels[-8:]]
        else:
            self._rows.append(Row(line.middle, line.size))
            self._put(line, self._rows[-1], is_own_line=True)

    def _is_part_of(self, row: Row, line: Line) -> bool:
        columns = self._columns
        step = (line.middle - row.middle) / max(row.size, line.size)
        if step > 1 + MAX_WRAP_GAP + line.is_layout_text or self._draft.is_ruled(row.middle, line.middle):
            return False
        values = [run for run in line.runs if run.is_value and not columns.is_label(run)]
        is_bare = not columns.is_label(line.runs[0])
        if is_bare and all(run.string[0] in "+−-↑↓" and run.is_number for run in values) and line.size < row.size:
            return True
        if (
            len(values) == 1
            and len(columns.numeric) > 2
            and NOTE.search(line.string)
            and row.is_filled_at(columns.place(values[0]))
        ):
            return True
        if any(row.is_filled_at(columns.place(run)) for run in values):
            return False
        if any(cell.runs[-1].string.endswith(_OPEN_ENDS) for cell in row.cells):
            return True
        if line.is_layout_text:
            has_label = any(each is row for _, each in self._labels[-4:])
            return step <= 1 and (is_bare or not has_label) and columns.first_value == 1
        return step < OVERLAPPING or (step < 1.5 * OVERLAPPING and self._is_ruled_by_row)

    def _add_words(self, lines: list[Line], rows: Sequence[Row]) -> None:
        """`lines` stand between two of the `rows` of numbers, or before the first or after the last."""
        draft = self._draft
        at = bisect_left(rows, lines[0].middle, key=lambda row: row.middle)
        above, below = rows[at - 1] if at else None, rows[at] if at < len(rows) else None
        bottom = above.middle if above else 0.0
        own: list[Line] = []
        for line in lines:
            first, last = self._columns.place(line.runs[0])
            if (
                len(line.runs) == 1
                and 0 < first < last
                and not any(x and self._overlaps(line, x) for x in (above, below))
            ):
                own.append(line)
            elif not draft.heads(line) or line.runs[0].words[0].turned:
                self._labels += [(run, below if self._has_lost(below, line) else None) for run in line.runs]
            elif not own and (row := self._owner(line, above, below, bottom)):
                self._put(line, row, is_own_line=False)
                bottom = line.middle
            elif below and self._overlaps(line, below):
                self._put(line, below, is_own_line=False)
            else:
                own.append(line)
        self._add_own_rows(own, is_first=above is None)

    def _has_lost(self, row: Row | None, line: Line) -> bool:
        """In layout text a raised sign may lift a row's labels to the line above its numbers."""
        is_next = (
            row is not None and line.is_layout_text and len(line.runs) > 1 and row.middle - line.middle <= line.size
        )
        return is_next and all(each is not row for _, each in self._labels)

    def _overlaps(self, line: Line, row: Row) -> bool:
        is_near = abs(line.middle - row.middle) < OVERLAPPING * max(line.size, row.size)
        return is_near and not self._draft.is_ruled(*sorted((line.middle, row.middle)))

    def _owner(self, line: Line, above: Row | None, below: Row | None, bottom: float) -> Row | None:
        """The row of whose cells the line is a part. `bottom` is the height of the upper row's last line so far."""
        draft, columns = self._draft, self._columns
        runs = draft.heads(line)
        near = sorted((row for row in (above, below) if row), key=lambda row: abs(row.middle - line.middle))
        if columns.ragged:
            return None
        if self._overlaps(line, near[0]):
            return near[0]
        if above and len(line.runs) == 1 and len(columns.numeric) > 2 and _SECOND_SCORE.match(line.string):
            return None if draft.is_ruled(above.middle, line.middle) else above
        if all(run.is_number for run in runs):
            is_free = not any(near[0].is_filled_at(columns.place(run)) for run in runs)
            is_near = abs(near[0].middle - line.middle) < 1.3 * line.size
            return (
                near[0] if is_free and is_near and not draft.is_ruled(*sorted((line.middle, near[0].middle))) else None
            )
        if any(len(columns.under(run)) > 1 and not NOTE.search(run.string) for run in runs):
            return None
        is_next = above and line.middle - bottom <= (1 + MAX_WRAP_GAP) * above.size
        if above and is_next and not draft.is_ruled(bottom, line.middle) and self._goes_on(line, above, below, bottom):
            return above
        in_words = all(not columns.columns[columns.nearest(run)].is_numeric for run in runs)
        is_empty = below is not None and not any(x.extent == columns.place(run) for run in runs for x in below.cells)
        if below and (in_words or is_empty) and below.middle - line.middle <= 1.5 * line.size:
            return None if draft.is_ruled(line.middle, below.middle) else below
        return None

    def _goes_on(self, line: Line, above: Row, below: Row | None, bottom: float) -> bool:
        columns, runs = self._columns, self._draft.heads(line)
        are_amounts = all(run.string[0].isdigit() and not NOTE.search(run.string) for run in runs)
        is_named = columns.is_label(line.runs[0]) and line.string[0].isupper() and line.size >= SMALLER * above.size
        if CORNER.fullmatch(line.runs[0].string) or (are_amounts and is_named and len(runs) > 1):
            return False
        if line.size < SMALLER * above.size or all(NOTE.search(run.string) for run in runs) or not below:
            return True
        if all(not columns.columns[columns.nearest(run)].is_numeric for run in runs):
            return line.middle - bottom <= below.middle - line.middle
        is_closer = line.middle - bottom < 0.8 * (below.middle - line.middle)
        is_boxed_in = self._draft.is_ruled(line.middle, below.middle) and self._is_ruled_by_row
        is_few = 2 * len(runs) <= len(columns.numeric) or len(runs) == len(line.runs)
        is_lower_case = all(not run.string[0].isupper() for run in runs)
        return (
            is_boxed_in
            or (is_closer and (is_lower_case or len(runs) > 1) and is_few)
            or (is_lower_case and is_few and len(runs) < len(columns.numeric))
        )

    def _add_own_rows(self, lines: list[Line], *, is_first: bool) -> None:
        """Bands, rows of words or of a lone number, and a header that is repeated or changed inside the table."""
        draft, whole = self._draft, (0, len(self._columns.columns) - 1)
        header: list[Line] = []
        for line in lines:
            is_labelled = self._columns.is_label(line.runs[0]) and not CORNER.fullmatch(line.runs[0].string)
            is_wrapped = bool(header) and header[-1].gap_to(line) < 0.5 and not draft.ruled_between(header[-1], line)
            if (
                not is_first
                and not is_labelled
                and not line.runs[0].is_value
                and (len(line.runs) > 1 or (is_wrapped and len(self._columns.under(line.runs[0])) == 1))
            ):
                header.append(line)
                continue
            self._add_header(header)
            header = []
            is_in_a_column = (
                line.string[0].isdigit() and "." in line.words[0].text and len(self._columns.under(line.runs[0])) == 1
            )
            if len(line.runs) == 1 and not line.runs[0].is_value and not is_in_a_column:
                self._rows.append(Row(line.middle, line.size, [Cell(whole, line.runs)], is_barrier=True))
            else:
                self._add_row_of_words(line)
        self._add_header(header)

    def _add_row_of_words(self, line: Line) -> None:
        row = Row(line.middle, line.size)
        self._rows.append(row)
        heads = self._draft.heads(line)
        self._labels += [(run, row) for run in line.runs if run not in heads]
        for cells in header_rows([Line(heads, line.top, line.bottom)], self._columns, self._draft.ruling)[0]:
            row.cells += cells

    def _add_header(self, lines: list[Line]) -> None:
        for index, cells in enumerate(header_rows(lines, self._columns, self._draft.ruling)[0] if lines else ()):
            self._rows.append(Row(lines[0].middle + index / 100, lines[0].size, cells, is_barrier=True))

    def _label_column(self, column: int) -> list[Row]:
        """Gives the rows their cells in one column, and returns the bands that stood in it."""
        bands = []
        whole = (0, len(self._columns.columns) - 1)
        slots = self._slots(column)
        for label in assign_labels(slots, is_layout_text=self._draft.rows[0].is_layout_text) if slots else ():
            last = max(self._columns.place(run)[1] for run in label.runs)
            taken = [cell.extent[0] for row in label.rows for cell in row.cells]
            cell = Cell(
                (column, max(min([last, self._columns.first_value - 1, *(x - 1 for x in taken)]), column)), label.runs
            )
            for row in label.rows:
                row.cells.append(cell)
            if not label.rows:
                bands.append(Row(label.runs[0].middle, label.runs[0].size, [Cell(whole, label.runs)], is_barrier=True))
        return bands

    def _slots(self, column: int) -> list[Slot[Row]]:
        columns = self._columns
        mine = [(run, row) for run, row in self._labels if columns.place(run)[0] == column]
        if not mine:
            return []
        elsewhere = {row for run, row in self._labels if row and columns.place(run)[0] != column}
        slots = {
            row: Slot(
                row.middle,
                row.size,
                row,
                None,
                is_told_apart=bool(inner),
                is_sized=any(BARE_SIZE.fullmatch(x.runs[0].string) for x in inner),
                is_labelled=bool(inner) or row in elsewhere,
                has_scores=any(x.runs[0].is_number for x in row.cells),
            )
            for row in self._rows
            if not row.is_barrier
            for inner in [[cell for cell in row.cells if cell.extent[0] < columns.first_value]]
        }
        loose = []
        for run, row in mine:
            row = row or self._row_level_with(run)
            if row and row in slots and (held := slots[row].run):
                slots[row].run = Run(sorted([*held.words, *run.words], key=lambda word: word.left))
                columns.places[slots[row].run or run] = (column, columns.place(run)[1])
            elif row and row in slots:
                slots[row].run = run
                slots[row].is_told_apart &= columns.place(run)[1] == column
            else:
                loose.append(Slot[Row](run.middle, run.size, None, run, owner=self._owners.get(run)))
        ordered = sorted([*slots.values(), *loose], key=lambda slot: slot.middle)
        barriers = [row.middle for row in self._rows if row.is_barrier]
        left = columns.columns[column].centre
        right = columns.columns[column + 1].centre
        for above, slot in pairwise(ordered):
            is_barred = bisect_left(barriers, above.middle) != bisect_left(barriers, slot.middle)
            slot.under_edge = is_barred or self._draft.ruling.parts(above.middle, slot.middle, left, right)
            slot.under_rule = slot.under_edge and (
                is_barred or self._draft.ruling.parts(above.middle, slot.middle, left, right, fills=False)
            )
        _part_repeats(ordered, column)
        return ordered

    def _row_level_with(self, run: Run) -> Row | None:
        at = bisect_left(self._rows, run.middle - run.size / 5, key=lambda row: row.middle)
        return self._rows[at] if at < len(self._rows) and self._rows[at].middle < run.middle + run.size / 5 else None


def _part_repeats(slots: Sequence[Slot[Row]], column: int) -> None:
    """Where the labels further in repeat, as methods do for each model, each round is a group, as if ruled off."""
    rows = [(at, slot.row) for at, slot in enumerate(slots) if slot.row]
    inner = [
        [x.runs[0].string for x in row.cells if x.extent[0] == column + 1 and not x.runs[0].is_value] for _, row in rows
    ]
    period = next((at for at in range(2, len(inner)) if inner[at] == inner[0]), 0)
    if not period or not all(inner) or inner != inner[:period] * (len(inner) // period):
        return
    starts = [at for at, _ in rows[period::period]]
    is_level = all(slots[at - 1].row for at in starts)
    if is_level and all(any(slot.run for slot in slots[a:b]) for a, b in pairwise([0, *starts, len(slots)])):
        for at in starts:
            slots[at].under_rule = slots[at].under_edge = True
