"""A table's columns, from how the cells of its rows of numbers line up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from orbench_etl.documents import numbers
from orbench_etl.documents.geometry.lines import Line, Run

# A cell that overlaps no column still joins a free one this near, in heights of the text.
NEAR = 1.6
NEAR_A_DASH = 3.5
FLUSH = 0.05
STRAY_SHARE = 0.2
RAGGED_SHARE = 0.2


@dataclass(eq=False)
class ColumnExtent:
    left: float
    right: float
    runs: list[Run] = field(default_factory=list)

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def is_numeric(self) -> bool:
        return 2 * sum(run.is_value for run in self.runs) >= len(self.runs) > 0

    def add(self, run: Run) -> None:
        """A dash is often centred in a column of numbers that are not, so it says little about the column's edges."""
        if all(_is_dash(each) for each in self.runs) and not _is_dash(run):
            self.left, self.right = run.left, run.right
        elif not _is_dash(run) and run.overlap(self.left, self.right) > -(self.right - self.left):
            self.left, self.right = min(self.left, run.left), max(self.right, run.right)
        self.runs.append(run)


def _is_dash(run: Run) -> bool:
    return numbers.is_placeholder(run.string)


@dataclass
class Columns:
    columns: list[ColumnExtent]
    places: dict[Run, tuple[int, int]]
    """The first and last column of each run that has a place."""
    ragged: bool = False
    """Cells were parted by tabs or spaces and do not line up, so only their order says where they belong."""

    @property
    def numeric(self) -> list[ColumnExtent]:
        return [column for column in self.columns if column.is_numeric]

    @property
    def first_value(self) -> int:
        """The first column of numbers that has a label to its left, or else the first of all."""
        numeric = [index for index, column in enumerate(self.columns) if column.is_numeric]
        labelled = [index for index in numeric if index > numeric.index(index)]
        return (labelled or numeric or [len(self.columns) - 1])[0]

    @property
    def values_left(self) -> float:
        return self.columns[self.first_value].left

    def is_stray(self, index: int) -> bool:
        """So few rows have a cell there that it may be no column at all, but a footnote's sign."""
        return len(self.columns[index].runs) < STRAY_SHARE * max(len(column.runs) for column in self.columns)

    def under(self, run: Run) -> list[int]:
        return [index for index, column in enumerate(self.columns) if run.overlap(column.left, column.right) > 0]

    def nearest(self, run: Run) -> int:
        return max(range(len(self.columns)), key=lambda at: run.overlap(self.columns[at].left, self.columns[at].right))

    def match(self, other: "Columns") -> bool:
        """Whether both have the same columns of numbers."""
        ours, theirs = self.numeric, other.numeric
        if self.ragged or other.ragged:
            return len(ours) == len(theirs)
        hits = [[a for a in ours if min(a.right, b.right) > max(a.left, b.left)] for b in theirs]
        return len(ours) == len(theirs) and all(len(hit) == 1 for hit in hits)


def fit_columns(rows: Sequence[Line], others: Sequence[Line] = ()) -> Columns:
    """`others` are the body's lines without numbers. Their labels may form a column of their own on the left."""
    if _is_ragged(rows):
        return _by_order(rows)
    _part_crowded_labels(rows)
    columns: list[ColumnExtent] = []
    spanning: dict[Run, list[ColumnExtent]] = {}
    for line in sorted(rows, key=lambda line: (-len(line.runs), sum(map(_is_dash, line.runs)))):
        _fit_line(line, columns, spanning)
    _add_outer_column(columns, others)
    columns.sort(key=lambda column: column.centre)
    places = {run: (index, index) for index, column in enumerate(columns) for run in column.runs}
    for run, covered in spanning.items():
        indexes = [columns.index(column) for column in covered]
        places[run] = (min(indexes), max(indexes))
    return Columns(columns, places)


def _part_crowded_labels(rows: Sequence[Line]) -> None:
    """Cuts a group's label from the row's label beside it, where that starts just where most rows' labels do."""
    starts = [run.left for line in rows for run in line.runs if not run.is_value]
    for index, line in enumerate(rows):
        words = line.runs[0].words
        beside = [row.left for row in (*rows[max(index - 1, 0) : index], *rows[index + 1 : index + 2])]
        for at in range(1, len(words)):
            flush = [start for start in starts if abs(words[at].left - start) < FLUSH * line.size]
            if len(flush) > max(2, len(rows) / 2) or sum(start in flush for start in beside) == 2:
                line.runs[:1] = [Run(words[:at]), Run(words[at:])]
                break


def _fit_line(line: Line, columns: list[ColumnExtent], spanning: dict[Run, list[ColumnExtent]]) -> None:
    columns.sort(key=lambda column: column.centre)
    if len(line.runs) == len(columns) and _fills_in_order(line, columns):
        for run, column in zip(line.runs, columns, strict=True):
            column.add(run)
        return
    hits = {run: [column for column in columns if run.overlap(column.left, column.right) > 0] for run in line.runs}
    free = [column for column in columns if not any(column in hit for hit in hits.values())]
    for run, hit in hits.items():
        near = [column for column in free if _may_join(run, column, line.size) and column.is_numeric == run.is_value]
        if len(hit) > 1:
            spanning[run] = hit
        elif hit:
            hit[0].add(run)
        elif len(near) == 1 or (near and _is_dash(run)):
            nearest = max(near, key=lambda column: run.overlap(column.left, column.right))
            nearest.add(run)
            free.remove(nearest)
        else:
            columns.append(ColumnExtent(run.left, run.right, [run]))


def _fills_in_order(line: Line, columns: Sequence[ColumnExtent]) -> bool:
    """Layout text sometimes sets a number right after its neighbour, far from its own column."""
    crowded = [False, *(after.left - before.right <= line.size / 2 for before, after in pairwise(line.runs))]
    return all(
        is_crowded or _may_join(run, column, line.size)
        for run, column, is_crowded in zip(line.runs, columns, crowded, strict=True)
    )


def _may_join(run: Run, column: ColumnExtent, size: float) -> bool:
    has_dash = _is_dash(run) or all(map(_is_dash, column.runs))
    return run.overlap(column.left, column.right) > -(NEAR_A_DASH if has_dash else NEAR) * size


def _add_outer_column(columns: list[ColumnExtent], others: Sequence[Line]) -> None:
    edge = min(column.left for column in columns)
    outside = [line.runs[0] for line in others if line.runs[0].right < edge]
    if outside:
        columns.append(ColumnExtent(min(run.left for run in outside), max(run.right for run in outside), outside))


def _value_runs(line: Line) -> list[Run]:
    count = next((at for at, run in enumerate(reversed(line.runs)) if not run.is_value), len(line.runs))
    return line.runs[len(line.runs) - count :]


def _full_rows(rows: Sequence[Line]) -> list[Line]:
    counts = Counter(len(_value_runs(line)) for line in rows)
    usual = max(counts, key=lambda count: (counts[count], count))
    return [line for line in rows if len(_value_runs(line)) == usual]


def _is_ragged(rows: Sequence[Line]) -> bool:
    """Rows with equally many numbers, in which a number stands under another row's label or next number."""
    full = [_value_runs(line) for line in _full_rows(rows)]
    clashes = sum(
        any(
            a.overlap(b.left, b.right) > 0
            for a, b in (*zip(above[1:], below, strict=False), *zip(above, below[1:], strict=False))
        )
        for above, below in pairwise(full)
    )
    starts = [runs[0].left for runs in full if runs]
    labels = [line.runs[0].right for line in rows if not line.runs[0].is_value]
    is_under_a_label = min(starts, default=0) < max(labels, default=0)
    return is_under_a_label and clashes > RAGGED_SHARE * len(full) and 2 * len(full) > len(rows)


def _by_order(rows: Sequence[Line]) -> Columns:
    """A row with a cell missing gives no numbers, since nothing shows which cell it is."""
    full = _full_rows(rows)
    first = _value_runs(full[0])
    columns = [ColumnExtent(full[0].left, first[0].left - 1), *(ColumnExtent(run.left, run.right) for run in first)]
    places = {run: (0, 0) for line in rows for run in line.runs[: len(line.runs) - len(_value_runs(line))]}
    for line in full:
        for index, run in enumerate(_value_runs(line), start=1):
            places[run] = (index, index)
            columns[index].runs.append(run)
    return Columns(columns, places, ragged=True)
