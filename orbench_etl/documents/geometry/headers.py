"""Header lines to cells: which columns each run of words stands over."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from orbench_etl.documents.geometry.columns import Columns
from orbench_etl.documents.geometry.drift import find_anchors
from orbench_etl.documents.geometry.lines import Line, Run
from orbench_etl.documents.model import Rule, Word

# In heights of the text.
ALIGNED = 0.6
EXACTLY_ALIGNED = 0.15
WIDER_THAN_A_SPACE = 0.36
RULE_REACH = 1.1
# How far off its group's centre a spanning header may be, in distances between columns.
OFF_CENTRE = 0.42
OFF_CENTRE_IN_TEXT = 0.7

_BARE_SIZE = re.compile(r"[AE]?\d+(?:\.\d+)?[BMT](?:-A\d+B)?", re.I)
_NAME_WITH_NUMBER = re.compile(r"[A-Z](?:.*\d.*|\S*-\S*|[a-z]+[A-Z]\w*)")

Extent = tuple[int, int]
Placed = list[tuple[Run, Extent]]


@dataclass
class _Stack:
    """A column with the header cells that are known so far, from the bottom up."""

    left: float
    right: float
    numeric: bool
    stray: bool
    cells: tuple[float, float]
    """The edges of the column's own cells, whatever the headers' are."""
    text: str = ""
    top: float = float("inf")
    group: Extent | None = None

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def may_be_grouped(self) -> bool:
        """Not while its header is only the end of a wrapped name, such as "-Instruct" or "(high)"."""
        return self.numeric and bool(self.text) and not re.fullmatch(r"-.*|\([^()]*\)", self.text)

    def misfit(self, left: float, right: float) -> float:
        return min(abs((left + right) / 2 - self.centre), abs(left - self.left), abs(right - self.right))


def place_headers(lines: Sequence[Line], columns: Columns, rules: Sequence[Rule]) -> list[Placed]:
    """One row of cells for each line. Wrapped lines stay apart: the reader of the table joins them."""
    if columns.ragged:
        return _by_order(lines, columns)
    stacks = [
        _Stack(x.left, x.right, x.is_numeric, columns.is_stray(at), (x.left, x.right))
        for at, x in enumerate(columns.columns)
    ]
    anchors = find_anchors(lines, columns) if lines and lines[0].is_layout_text else None
    for index, interval in anchors.intervals.items() if anchors else ():
        stacks[index].left, stacks[index].right = interval
    rows: list[Placed] = []
    for count, line in enumerate(reversed(lines), start=1):
        placed = _place_line(_parted(line, stacks) if anchors and count <= anchors.lines else line, stacks, rules)
        for run, (first, last) in placed:
            for stack in stacks[first : last + 1]:
                stack.text, stack.top = f"{run.string} {stack.text}".strip(), line.top
                if first < last:
                    stack.group = (first, last)
                elif run.left <= stack.centre <= run.right:
                    stack.left, stack.right = min(stack.left, run.left), max(stack.right, run.right)
        rows.insert(0, placed)
    return rows


def _parted(line: Line, stacks: Sequence[_Stack]) -> Line:
    def column(word: Word) -> int:
        return max(
            (at for at, x in enumerate(stacks) if not x.stray),
            key=lambda at: Run([word]).overlap(stacks[at].left, stacks[at].right),
        )

    return Line(
        [Run(list(words)) for run in line.runs for _, words in groupby(run.words, column)], line.top, line.bottom
    )


def _by_order(lines: Sequence[Line], columns: Columns) -> list[Placed]:
    """Headers count off against the columns, even where the line has overflowed into the next."""
    count = len(columns.columns)
    start = max(range(len(lines)), key=lambda index: len(lines[index].runs), default=0)
    runs = [run for line in lines[start:] for run in line.runs]
    if len(runs) not in (count, count - 1) or (len(runs) < count and runs[0].left <= columns.columns[0].left):
        return []
    return [[(run, (index, index)) for index, run in enumerate(runs, start=count - len(runs))]]


def _place_line(line: Line, stacks: list[_Stack], rules: Sequence[Rule]) -> Placed:
    runs = [piece for run in line.runs for piece in _cut(run, stacks, line.size)]
    seeds = _seeds(runs, stacks, line.size)
    ruled = {run: extent for run in seeds if (extent := _ruled_extent(run, line, stacks, rules))}
    if not _heads_groups(seeds, stacks, line.size):
        return list((seeds | ruled).items())
    seeds |= ruled
    options = [[(0.0, seeds[run])] if run in ruled else _extents(run, seeds, stacks, line) for run in seeds]
    return list(zip(seeds, _best_partition(options) or seeds.values(), strict=True))


def _under(run: Run, stacks: Sequence[_Stack]) -> list[int]:
    return [index for index, stack in enumerate(stacks) if run.overlap(stack.left, stack.right) > 0]


def _cut(run: Run, stacks: Sequence[_Stack], size: float) -> list[Run]:
    """Parts headers that nearly touch. Above other headers, words that merely lie over two columns stay together."""
    under = [stacks[index] for index in _under(run, stacks) if not stacks[index].stray]
    if len(under) < 2 or len(run.words) < 2:
        return [run]
    is_lowest = not any(stack.text for stack in under if stack.numeric)
    cuts = _best_cuts(run.words, under)
    if not cuts:
        return [run]
    pieces = [Run(run.words[start:end]) for start, end in pairwise([0, *cuts, len(run.words)])]
    worst = max(stack.misfit(piece.left, piece.right) for piece, stack in zip(pieces, under, strict=True)) / size
    gap = min(after.left - before.right for before, after in pairwise(pieces)) / size
    is_wide = gap > WIDER_THAN_A_SPACE and not run.words[0].source and not any(word.spaced for word in run.words)
    in_title_case = all(word.text[0].isupper() for word in run.words) and all(stack.numeric for stack in under)
    exact = len(pieces) > 2 and worst < (2 * ALIGNED if in_title_case and run.words[0].source else EXACTLY_ALIGNED)
    are_names = all(_NAME_WITH_NUMBER.fullmatch(piece.string) for piece in pieces)
    return (
        pieces
        if ((is_lowest or are_names) and worst < 5 * ALIGNED) or exact or (is_wide and worst < ALIGNED)
        else [run]
    )


def _best_cuts(words: Sequence[Word], stacks: Sequence[_Stack]) -> list[int]:
    """The places between words that leave each column the piece that fits it best."""
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
    for stack in stacks:
        best = {
            end: min(
                (cost + stack.misfit(words[start].left, words[end - 1].right), [*cuts, start])
                for start, (cost, cuts) in best.items()
                if start < end
            )
            for end in range(min(best, default=len(words)) + 1, len(words) + 1)
        }
    return best[len(words)][1][1:] if len(words) in best else []


def _seeds(runs: Sequence[Run], stacks: Sequence[_Stack], size: float) -> dict[Run, Extent]:
    """The columns that each run plainly stands over. A header whose column has no numbers is left out."""
    claims = {run: _under(run, stacks) for run in runs}
    for index, stack in enumerate(stacks):
        rivals = [run for run in runs if index in claims[run]]
        for run in rivals:
            if len(claims[run]) > 1 and run is not max(rivals, key=lambda r: r.overlap(stack.left, stack.right)):
                claims[run].remove(index)
    taken = {index for claim in claims.values() for index in claim}
    for run in (run for run in runs if not claims[run]):
        nearest = max(range(len(stacks)), key=lambda at: run.overlap(stacks[at].left, stacks[at].right))
        is_outside = run.left > stacks[-1].right + 3 * size or run.right < stacks[0].left - size
        if nearest not in taken and not is_outside:
            claims[run] = [nearest]
            taken.add(nearest)
    return {run: (claim[0], claim[-1]) for run, claim in claims.items() if claim}


def _ruled_extent(run: Run, line: Line, stacks: Sequence[_Stack], rules: Sequence[Rule]) -> Extent | None:
    """The columns over a short rule that underlines this header alone."""
    for rule in rules:
        if line.middle < rule.y < line.bottom + RULE_REACH * line.size and rule.left < run.centre < rule.right:
            covered = [index for index, stack in enumerate(stacks) if rule.left <= stack.centre <= rule.right]
            alone = sum(rule.left < other.centre < rule.right for other in line.runs) == 1 and run in line.runs
            if alone and covered and all(stacks[at].numeric and stacks[at].text for at in covered):
                return covered[0], covered[-1]
    return None


def _heads_groups(seeds: dict[Run, Extent], stacks: Sequence[_Stack], size: float) -> bool:
    """Whether the line names groups of columns, and is not just the upper line of some wrapped headers."""
    below = [stack.text for stack in stacks if stack.may_be_grouped]
    over = {run: extent for run, extent in seeds.items() if stacks[extent[1]].may_be_grouped}
    if not over or len(over) >= len(below):
        return False
    covered = {at for first, last in over.values() for at in range(first, last + 1)}
    bare = (stack.text for at, stack in enumerate(stacks) if stack.may_be_grouped and at not in covered)
    if any(below.count(text) > 1 or _BARE_SIZE.fullmatch(text) for text in bare):
        return True
    return any(
        first < last or stacks[first].group or stacks[first].misfit(run.left, run.right) > _pitch(stacks) / 4
        for run, (first, last) in over.items()
    )


def _pitch(stacks: Sequence[_Stack]) -> float:
    centres = [stack.centre for stack in stacks if stack.numeric]
    return (centres[-1] - centres[0]) / (len(centres) - 1) if len(centres) > 1 else float("inf")


def _extents(run: Run, seeds: dict[Run, Extent], stacks: Sequence[_Stack], line: Line) -> list[tuple[float, Extent]]:
    """The groups that the run could head, each with a score that favours wide and well centred ones."""
    first, last = seeds[run]
    taken = {at for other, (start, end) in seeds.items() if other is not run for at in range(start, end + 1)}

    def reach(indexes: range) -> Iterator[int]:
        for at in indexes:
            stack = stacks[at]
            if at in taken or not stack.may_be_grouped or stack.top < line.middle:
                return
            yield at

    options = [(0.0, (first, last))]
    if not stacks[last].may_be_grouped:
        return options
    for start in (first, *reach(range(first - 1, -1, -1))):
        for end in (last, *reach(range(last + 1, len(stacks)))):
            error = _group_error(run, stacks, (start, end), line.size)
            if error is not None:
                options.append((end - start + 1 - error, (start, end)))
    return options


def _group_error(run: Run, stacks: Sequence[_Stack], extent: Extent, size: float) -> float | None:
    start, end = extent
    group = stacks[start : end + 1]
    cuts_a_group = any(stack.group and (stack.group[0] < start or stack.group[1] > end) for stack in group)
    if cuts_a_group or len({stack.text for stack in group}) < len(group):
        return None
    centres: tuple[float, ...] = ((group[0].left + group[-1].right) / 2, (group[0].centre + group[-1].centre) / 2)
    if all(stack.cells[0] <= stack.centre <= stack.cells[1] for stack in group):
        centres += ((group[0].cells[0] + group[-1].cells[1]) / 2,)
    offset = min(abs(run.centre - centre) for centre in centres)
    is_worse = offset > min(abs(run.centre - stack.centre) for stack in group) + _pitch(stacks) / 4
    error = offset / (_pitch(stacks) * (OFF_CENTRE_IN_TEXT if run.words[0].source else OFF_CENTRE))
    if error <= 1 and not is_worse:
        return error * 0.9
    is_flush_left = abs(run.left - group[0].left) < EXACTLY_ALIGNED * size
    return 0.95 if is_flush_left else None


def _best_partition(options: Sequence[list[tuple[float, Extent]]]) -> list[Extent]:
    best: dict[int, tuple[float, list[Extent]]] = {-1: (0.0, [])}
    for choices in options:
        step: dict[int, tuple[float, list[Extent]]] = {}
        for score, (start, end) in choices:
            for reached, (total, extents) in best.items():
                if reached < start and (end not in step or total + score > step[end][0]):
                    step[end] = (total + score, [*extents, (start, end)])
        best = step
    return max(best.values())[1] if best else []
