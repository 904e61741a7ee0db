"""A table's columns, from how the cells of its rows of numbers line up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from orbench_etl.documents.geometry.lines import Line, Run, is_wider_than_a_space, trailing_values

# In heights of the text. A cell that overlaps no column still joins a free one this near.
NEAR = 0.4
NEAR_IN_TEXT = 1.6
NEAR_A_DASH = 3.5
FLUSH = 0.08
STRAY_SHARE = 0.2
RAGGED_SHARE = 0.2
FULL_SHARE = 0.6

Extent = tuple[int, int]
"""The first and last column of a cell."""


@dataclass(eq=False)
class Column:
    left: float
    right: float
    runs: list[Run] = field(default_factory=list)
    values: int = 0
    dashes: int = 0

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def is_numeric(self) -> bool:
        numbers = self.values - self.dashes
        return (
            numbers > 0 and 2 * numbers >= len(self.runs) - self.dashes
            if numbers
            else 0 < self.dashes == len(self.runs)
        )

    def add(self, run: Run) -> "Column":
        """A dash is often centred in a column of numbers that are not, so it says little about the column's edges."""
        if self.dashes == len(self.runs) and not run.is_dash:
            self.left, self.right = run.left, run.right
        elif not run.is_dash and run.overlap(self.left, self.right) > self.left - self.right:
            self.left, self.right = min(self.left, run.left), max(self.right, run.right)
        self.runs.append(run)
        self.values += run.is_value
        self.dashes += run.is_dash
        return self


class Columns:
    def __init__(self, columns: list[Column], places: dict[Run, Extent], *, ragged: bool = False) -> None:
        self.columns = columns
        self.places = places
        self.ragged = ragged
        """Cells were parted by tabs or spaces and do not line up, so only their order says where they belong."""
        self.doubtful = False
        numeric = [index for index, column in enumerate(columns) if column.is_numeric]
        self.numeric = [columns[index] for index in numeric]
        labelled = [index for count, index in enumerate(numeric) if index > count]
        self.first_value = (labelled or numeric or [len(columns) - 1])[0]
        """The first column of numbers that has a label to its left, or else the first of all."""
        self.values_left = columns[self.first_value].left

    def is_stray(self, index: int) -> bool:
        """So few rows have a cell there that it may be no column at all, but a footnote's sign."""
        return len(self.columns[index].runs) < STRAY_SHARE * max(len(column.runs) for column in self.columns)

    def under(self, run: Run) -> list[int]:
        return [index for index, x in enumerate(self.columns) if x.left < run.right and x.right > run.left]

    def nearest(self, run: Run) -> int:
        return max(range(len(self.columns)), key=lambda at: run.overlap(self.columns[at].left, self.columns[at].right))

    def place(self, run: Run) -> Extent:
        if run in self.places:
            return self.places[run]
        under = self.under(run) or [self.nearest(run)]
        return under[0], under[-1]

    def is_label(self, run: Run) -> bool:
        """Whether it stands in the columns left of the numbers."""
        if run in self.places:
            return self.places[run][1] < self.first_value
        reach = self.columns[self.first_value - 1].right if self.first_value else self.values_left
        return run.right <= self.values_left and run.left < reach

    def match(self, other: "Columns") -> bool:
        """Whether both have the same columns of numbers, of which one may leave a few empty."""
        few, many = sorted((self.numeric, other.numeric), key=len)
        if self.ragged or other.ragged:
            return len(few) == len(many)
        hits = [[a for a in many if min(a.right, b.right) > max(a.left, b.left)] for b in few]
        return len(few) >= 0.75 * len(many) and all(len(hit) == 1 for hit in hits)


def fit_columns(rows: Sequence[Line], loose: Iterable[Run] = ()) -> Columns:
    """`loose` are the body's runs on lines without numbers. Those left of the numbers may form columns of their own."""
    if _is_ragged(rows):
        return _by_order(rows)
    _part_crowded_labels(rows)
    columns, spanning = _fit(rows)
    if spanning and _mend_runs(rows, columns, spanning):
        columns, spanning = _fit(rows)
    _span_centred_values(rows, columns, spanning)
    edge = Columns(columns, {}).values_left
    for run in loose:
        if run.right < edge and not run.is_value:
            _add_loose_label(run, columns)
    columns.sort(key=lambda column: column.centre)
    indexes = {column: index for index, column in enumerate(columns)}
    places = {run: (index, index) for column, index in indexes.items() for run in column.runs}
    places |= {run: (indexes[covered[0]], indexes[covered[-1]]) for run, covered in spanning.items()}
    found = Columns(columns, places)
    found.doubtful = any(
        a.is_number and b.is_number and places[a][1] >= places[b][0] for line in rows for a, b in pairwise(line.runs)
    )
    return found


def as_list(columns: Columns, rows: Sequence[Line]) -> Columns:
    """One column for numbers that follow their labels one to a line, as at the ends of a chart's level bars."""
    if len(columns.numeric) < 2 or columns.first_value != 1 or any(_shape(line) != (False, True) for line in rows):
        return columns
    values = [line.runs[1] for line in rows]
    merged = Column(min(run.left for run in values), max(run.right for run in values), values, len(values))
    return Columns([columns.columns[0], merged], {run: (at, at) for line in rows for at, run in enumerate(line.runs)})


def _part_crowded_labels(rows: Sequence[Line]) -> None:
    """Cuts a group's label from the row's label beside it, where that starts just where most rows' labels do."""
    starts = Counter(round(run.left, 1) for line in rows for run in line.runs[:2] if not run.is_value)
    for edge in (edge for edge, count in starts.items() if count > max(2, len(rows) / 2)):
        for line in rows:
            words = line.runs[0].words
            for at in range(1, len(words)) if line.left < edge - 2 * line.size else ():
                is_apart = line.is_layout_text or is_wider_than_a_space(words[at - 1], words[at])
                if abs(words[at].left - edge) < FLUSH * line.size and is_apart:
                    line.runs[:1] = [Run(words[:at]), Run(words[at:])]


def _fit(rows: Sequence[Line]) -> tuple[list[Column], dict[Run, list[Column]]]:
    """The fullest rows lay the columns down, and the others fall in with them."""
    columns: list[Column] = []
    spanning: dict[Run, list[Column]] = {}
    shapes = Counter(map(_shape, rows)) if rows[0].is_layout_text and len(rows) > 3 else Counter()

    def goes_by_order(line: Line) -> bool:
        # Layout text may shift a row by a whole column, but rows that all lack one cell lack the same.
        return bool(shapes) and shapes[_shape(line)] > FULL_SHARE * len(rows)

    for line in sorted(rows, key=lambda line: (-len(line.runs), sum([run.is_dash for run in line.runs]))):
        if len(line.runs) == len(columns) and (goes_by_order(line) or _fills_in_order(line, columns)):
            for run, column in zip(line.runs, columns, strict=True):
                column.add(run)
        else:
            _fit_line(line, columns, spanning)
            columns.sort(key=lambda column: column.centre)
    return columns, spanning


def _shape(line: Line) -> tuple[bool, ...]:
    return tuple(run.is_value for run in line.runs)


def _span_centred_values(rows: Sequence[Line], columns: list[Column], spanning: dict[Run, list[Column]]) -> None:
    """A number in the gap between two columns, both of which its row leaves empty, stands for both."""
    for left, column, right in list(zip(columns, columns[1:], columns[2:], strict=False)):
        if len(column.runs) < min(len(left.runs), len(right.runs)) and left.is_numeric and right.is_numeric:
            heights = {round(run.middle) for run in (*left.runs, *right.runs)}
            is_squeezed = right.left - left.right < column.right - column.left + 2 * rows[0].size or len(
                rows
            ) > 4 * len(column.runs)
            if is_squeezed and left in columns and not any(round(run.middle) in heights for run in column.runs):
                spanning.update((run, [left, right]) for run in column.runs)
                columns.remove(column)
                for covered in spanning.values():
                    covered[:] = [each for each in covered if each is not column]


def _fit_line(line: Line, columns: list[Column], spanning: dict[Run, list[Column]]) -> None:
    hits = {run: [x for x in columns if x.left < run.right and x.right > run.left] for run in line.runs}
    for before, after in pairwise(line.runs):
        # Of two runs over one column, that which has another column gives way.
        if hits[before] and hits[after] and hits[before][-1] is hits[after][0]:
            if len(hits[before]) > 1 and (after.is_value or hits[after][0].is_numeric or len(hits[after]) > 1):
                hits[before].pop()
            elif len(hits[after]) > 1 or (after.is_value and not before.is_value):
                hits[after].pop(0)
    taken = {column for hit in hits.values() for column in hit}
    for run, hit in hits.items():
        if len(hit) > 1 and run.is_value:
            hit = [column for column in hit if column.is_numeric] or hit
        if len(hit) > 1:
            spanning[run] = hit
        elif hit:
            hit[0].add(run)
        else:
            near = [x for x in columns if x not in taken and x.is_numeric == run.is_value and _may_join(run, x, line)]
            if len(near) == 1 or (near and run.is_dash):
                taken.add(max(near, key=lambda column: run.overlap(column.left, column.right)).add(run))
            else:
                columns.append(Column(run.left, run.right).add(run))
                taken.add(columns[-1])


def _fills_in_order(line: Line, columns: Sequence[Column]) -> bool:
    """Layout text sometimes sets a number right after its neighbour, far from its own column."""
    right = float("-inf")
    for run, column, following in zip(line.runs, columns, [*columns[1:], None], strict=True):
        is_over = run.left < column.right and run.right > column.left
        if not (is_over or (line.is_layout_text and run.left - right <= line.size) or _may_join(run, column, line)):
            return False
        if following and run.right > following.left and not (run.is_value or following.is_numeric):
            return False
        right = run.right
    return True


def _may_join(run: Run, column: Column, line: Line) -> bool:
    has_dash = run.is_dash or column.dashes == len(column.runs)
    reach = NEAR_A_DASH if has_dash else NEAR_IN_TEXT if line.is_layout_text else NEAR
    return run.overlap(column.left, column.right) > -reach * line.size


def _mend_runs(rows: Sequence[Line], columns: list[Column], spanning: dict[Run, list[Column]]) -> bool:
    """Cuts runs that are two cells, and joins a cell that a wide space broke. Returns whether any changed."""
    crossings = Counter(pair for covered in spanning.values() for pair in pairwise(covered))
    homes = {run: column for column in columns for run in column.runs}
    changed = False
    for line in rows:
        runs: list[Run] = []
        for run in line.runs:
            pair = (homes.get(runs[-1]), homes.get(run)) if runs else (None, None)
            is_broken = pair[0] and pair[1] and not run.is_value and crossings[pair[0], pair[1]] > 2 * len(pair[1].runs)
            if is_broken and run.left - runs[-1].right < 1.5 * line.size:
                runs[-1] = Run([*runs[-1].words, *run.words])
                continue
            runs += _cut(run, spanning[run], line) if run in spanning and not run.is_value else [run]
        changed |= runs != line.runs
        line.runs = runs
    return changed


def _cut(run: Run, covered: Sequence[Column], line: Line) -> list[Run]:
    """At each word that starts just where the cells of its column do, or that lies alone over a column."""
    cuts = []
    for before, column in pairwise(covered):
        for at, (last, word) in enumerate(pairwise(run.words), start=1):
            flush = sum(abs(word.left - other.left) < FLUSH * line.size for other in column.runs)
            is_flush = flush > len(column.runs) / 2 and (flush > 2 or not line.is_layout_text)
            is_flush &= not word.text[0].isdigit() or any(other.string[0].isdigit() for other in column.runs)
            is_clear = last.right <= column.left and word.left >= before.right and word.right > column.left
            is_full = len(column.runs) > 2 and 2 * len(column.runs) > len(before.runs)
            is_inside = run.right < column.right + line.size and (column.is_numeric or word.text[0].isalnum())
            is_apart = word.left >= before.right and last.right <= column.right and is_wider_than_a_space(last, word)
            if is_flush or is_apart or (is_clear and is_full and is_inside and _is_like(Run(run.words[at:]), column)):
                cuts.append(at)
                break
    return (
        [Run(run.words[start:end]) for start, end in pairwise([0, *sorted(set(cuts)), len(run.words)])]
        if cuts
        else [run]
    )


def _is_like(run: Run, column: Column) -> bool:
    """Whether the column holds cells of its make, such as sizes or shots."""
    return run.is_value if column.is_numeric else any(_make(run) == _make(other) for other in column.runs)


def _make(run: Run) -> str:
    return "".join(filter(str.isalpha, run.string))


def _add_loose_label(run: Run, columns: list[Column]) -> None:
    hit = [column for column in columns if column.left < run.right and column.right > run.left]
    if not hit:
        columns.append(Column(run.left, run.right).add(run))
    elif len(hit) == 1 and not hit[0].is_numeric:
        hit[0].left, hit[0].right = min(hit[0].left, run.left), max(hit[0].right, run.right)


def _value_runs(line: Line) -> list[Run]:
    count = next((at for at, run in enumerate(reversed(line.runs)) if not run.is_value), len(line.runs))
    return line.runs[len(line.runs) - count :]


def _usual_count(rows: Sequence[Line]) -> int:
    counts = Counter(len(_value_runs(line)) for line in rows)
    return max(counts, key=lambda count: (counts[count], count))


def _is_ragged(rows: Sequence[Line]) -> bool:
    """Rows with equally many numbers, in which a number stands under another row's label or next number."""
    starts = [run.left for line in rows for run in line.runs[1:2] if run.is_value]
    if not starts or min(starts) >= max(line.runs[0].right for line in rows):
        return False
    usual = _usual_count(rows)
    full = [runs for line in rows if len(runs := _value_runs(line)) == usual]
    clashes = sum(
        any(
            a.overlap(b.left, b.right) > 0
            for a, b in (*zip(above[1:], below, strict=False), *zip(above, below[1:], strict=False))
        )
        for above, below in pairwise(full)
    )
    return clashes > RAGGED_SHARE * len(full) and 2 * len(full) > len(rows)


def _by_order(rows: Sequence[Line]) -> Columns:
    """A row with a cell missing keeps its numbers in its label, since nothing shows which cell it is."""
    usual = _usual_count(rows)
    columns = [Column(min(line.left for line in rows), 0.0)]
    places: dict[Run, Extent] = {}
    for line in rows:
        label, values = trailing_values(line.words)
        extra = [word for run in values[:-usual] for word in run.words]
        is_full = len(values) >= usual and not any("." in word.text for word in extra[1:])
        line.runs = (
            [Run(words) for words in [label + extra] if words] + values[-usual:] if is_full else [Run(line.words)]
        )
        places[line.runs[0]] = (0, 0)
        for index, run in enumerate(values[-usual:] if is_full else (), start=1):
            if index == len(columns):
                columns.append(Column(run.left, run.right))
            columns[index].runs.append(run)
            columns[index].values += 1
            places[run] = (index, index)
    columns[0].right = columns[1].left - 1 if len(columns) > 1 else rows[0].right
    return Columns(columns, places, ragged=True)
