"""Header lines to cells: headers that touch are parted, and the lines of a wrapped one are joined."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from orbench_etl.documents.geometry.columns import Columns, Extent
from orbench_etl.documents.geometry.drafts import CORNER, SECTION_NAME
from orbench_etl.documents.geometry.drift import find_anchors, names_in, one_for_each_column
from orbench_etl.documents.geometry.lines import Line, Run, is_wider_than_a_space
from orbench_etl.documents.geometry.ruling import Ruling
from orbench_etl.documents.geometry.spans import BARE_SIZE, Placed, Stack, place_line, stacks_of, under
from orbench_etl.documents.model import Word

# In heights of the text.
ALIGNED = 0.6
EXACTLY_ALIGNED = 0.15


_NAME_WITH_NUMBER = re.compile(r"[A-Z](?:.*\d.*|\S*-\S*|[a-z]+[A-Z]\w*)")


@dataclass(eq=False)
class Cell:
    extent: Extent
    runs: list[Run]


def header_rows(lines: Sequence[Line], columns: Columns, ruling: Ruling) -> tuple[list[list[Cell]], bool]:
    """The header's rows, in which a wrapped header is one cell, and whether they could be parted otherwise."""
    if columns.ragged:
        return _by_order(lines, columns), False
    stacks = stacks_of(columns)
    lines = _without_empty_columns([_parted_at_gaps(line, stacks) for line in lines], stacks)
    anchors = find_anchors(lines, columns) if lines and lines[0].is_layout_text else None
    for index, interval in anchors.intervals.items() if anchors else ():
        stacks[index].left, stacks[index].right = interval
    lines = _with_groups_on_top(lines, stacks)
    placed: list[Placed] = []
    for count, line in enumerate(reversed(lines), start=1):
        if anchors and count <= anchors.lines:
            runs = _parted(line, stacks).runs
        elif anchors and (upper := one_for_each_column(line, anchors, columns)):
            runs = _moved_over(upper, line, stacks)
        else:
            runs = [
                x
                for run in line.runs
                for x in ([run] if _is_under_names(run, lines[:-count], stacks) else _cut(run, stacks, line.size))
            ]
        placed.append(place_line(runs, line, stacks, ruling))
    return _levels(placed, columns, ruling), bool(anchors and anchors.doubtful)


def _parted_at_gaps(line: Line, stacks: Sequence[Stack]) -> Line:
    """Headers that are closer than cells usually are, but further apart than words."""
    runs: list[Run] = []
    for run in line.runs:
        words = run.words
        cuts = [at for at in range(1, len(words)) if is_wider_than_a_space(words[at - 1], words[at])]
        cuts = [at for at in cuts if not any(x.left < words[at - 1].right and words[at].left < x.right for x in stacks)]
        runs += [Run(words[start:end]) for start, end in pairwise([0, *cuts, len(words)])] if cuts else [run]
    return Line(runs, line.top, line.bottom) if len(runs) > len(line.runs) else line


def _without_empty_columns(lines: list[Line], stacks: Sequence[Stack]) -> list[Line]:
    """Leaves out the header of a column that holds no text, lest it be given to a neighbour that has its own."""
    runs = [run for line in lines for run in line.runs]
    if not runs or lines[0].is_layout_text:
        return lines
    lowest = {at: run.bottom for run in runs for at in under(run, stacks)}
    spare = []
    for run in (run for run in runs if not under(run, stacks)):
        after = sum(stack.centre < run.centre for stack in stacks)
        beside = [lowest.get(at) for at in (after - 1, after) if 0 <= at < len(stacks) and stacks[at].holds_values]
        if beside and all(bottom is not None and bottom < run.bottom + run.size / 2 for bottom in beside):
            spare.append(run)
    gone = {
        run for run in runs for each in spare if not under(run, stacks) and abs(run.centre - each.centre) < run.size
    }
    return [Line(kept, x.top, x.bottom) for x in lines if (kept := [run for run in x.runs if run not in gone])]


def _with_groups_on_top(lines: list[Line], stacks: Sequence[Stack]) -> list[Line]:
    """Some authors print the headers of groups beneath those of the columns."""
    if len(lines) != 2 or lines[0].is_layout_text:
        return lines
    upper, lower = lines
    names = [run.string for run in upper.runs]
    is_off = all(all(stack.misfit(run.left, run.right) > run.size / 3 for stack in stacks) for run in lower.runs)
    if not is_off or len(set(names)) == len(names) or 2 * len(lower.runs) > len(upper.runs) or len(lower.runs) < 2:
        return lines
    runs = [Run(run.words) for run in lower.runs]
    for run in runs:
        run.top, run.bottom = upper.top - lower.size, upper.top
    return [Line(runs, upper.top - lower.size, upper.top), upper]


def _levels(placed: Sequence[Placed], columns: Columns, ruling: Ruling) -> list[list[Cell]]:
    """`placed` are the lines from the bottom up. A cell with nothing over it reaches to the top of the header."""
    levels: dict[Cell, int] = {}
    tops: dict[int, Cell] = {}
    for below, line in zip([[], *placed], placed, strict=False):
        is_own_row = _are_two_rows(line, below, columns)
        for run, extent in line:
            lower = {tops[at] for at in range(extent[0], extent[1] + 1) if at in tops}
            cell = next(iter(lower)) if len(lower) == 1 else None
            is_ruled = cell is not None and _is_ruled_off(run, cell.runs[0], ruling)
            if cell and cell.extent == extent and not (is_ruled or is_own_row or SECTION_NAME.search(run.string)):
                cell.runs.insert(0, run)
            else:
                cell = Cell(extent, [run])
                levels[cell] = max((levels[each] + 1 for each in lower), default=0)
                tops.update(dict.fromkeys(range(extent[0], extent[1] + 1), cell))
    height = max(levels.values(), default=-1) + 1
    rows: list[list[Cell]] = [[] for _ in range(height)]
    for cell, level in levels.items():
        first, last = cell.extent
        over = [at for x, at in levels.items() if at > level and x.extent[0] <= last and first <= x.extent[1]]
        for at in range(level, min(over, default=height)):
            rows[height - 1 - at].append(cell)
    return rows


def _is_ruled_off(upper: Run, lower: Run, ruling: Ruling) -> bool:
    """By a rule that is wider than the words, and so is no mere underline."""
    return ruling.parts(upper.middle, lower.middle, upper.left - 1, upper.right + 1, fills=False)


def _are_two_rows(upper: Placed, lower: Placed, columns: Columns) -> bool:
    """Whether the lower line is a row of sizes, or has a label of its own."""
    cells = [run for run, extent in lower if extent[0] >= columns.first_value]
    if len(cells) < max(2, 0.7 * len(columns.numeric)) or any(run.string.endswith("-") for run, _ in upper):
        return False
    corners = [run.string for line in (upper, lower) for run, extent in line[:1] if extent[0] < columns.first_value]
    is_one_corner = len(corners) < 2 or corners[1][0] == "(" or corners[1][0].islower()
    has_own_label = not is_one_corner and not all(map(CORNER.fullmatch, corners))
    return has_own_label or all(BARE_SIZE.fullmatch(run.string) for run in cells)


def _parted(line: Line, stacks: Sequence[Stack]) -> Line:
    def column(word: Word) -> int:
        return max(
            (at for at, x in enumerate(stacks) if not x.stray),
            key=lambda at: Run([word]).overlap(stacks[at].left, stacks[at].right),
        )

    return Line(
        [Run(list(words)) for run in line.runs for _, words in groupby(run.words, column)], line.top, line.bottom
    )


def _moved_over(upper: dict[int, Run], line: Line, stacks: Sequence[Stack]) -> list[Run]:
    """The line's runs, with each header set straight over its column."""
    first = next(iter(upper.values())).left
    labels = [Run(words) for run in line.runs if (words := [word for word in run.words if word.left < first])]
    for at, run in upper.items():
        run.left, run.right = stacks[at].left, stacks[at].right
    return [*labels, *upper.values()]


def _by_order(lines: Sequence[Line], columns: Columns) -> list[list[Cell]]:
    """Headers count off against the columns, even where the line has overflowed into the next."""
    count = len(columns.columns)
    start = max(range(len(lines)), key=lambda index: len(lines[index].runs), default=0)
    runs = [run for line in lines[start:] for run in line.runs]
    if len(runs) not in (count, count - 1) or (len(runs) < count and runs[0].left <= columns.columns[0].left):
        return []
    return [[Cell((index, index), [run]) for index, run in enumerate(runs, start=count - len(runs))]]


def _is_under_names(run: Run, above: Sequence[Line], stacks: Sequence[Stack]) -> bool:
    """Whether the run is a phrase in a PDF that describes several columns, each of which is named above it."""
    below = under(run, stacks)
    if run.words[0].source or not above or len(below) < 2 or not all(word.text.isalpha() for word in run.words):
        return False
    names = [under(each, stacks) for each in above[-1].runs]
    is_off = any(
        abs((x.left + x.right) / 2 - stacks[at].centre) > ALIGNED * run.size
        for at, x in ((below[0], run.words[0]), (below[-1], run.words[-1]))
    )
    return is_off and all([at] in names for at in below)


def _cut(run: Run, stacks: Sequence[Stack], size: float) -> list[Run]:
    """Parts headers that nearly touch. Above other headers, words that merely lie over two columns stay together."""
    below = [stacks[index] for index in under(run, stacks) if not stacks[index].stray] if len(run.words) > 1 else []
    if (
        below
        and not below[0].holds_values
        and run.left > below[0].left + size
        and not CORNER.fullmatch(run.words[0].text)
    ):
        below.pop(0)
    if len(below) < 2:
        return [run]
    if (
        run.words[0].source
        and len(names := names_in(run)) >= max(3, len(below))
        and (moved := _set_over_columns(names, stacks))
    ):
        return moved
    is_lowest = not any(stack.text for stack in below if stack.holds_values)
    cuts = _best_cuts(run.words, below)
    if not cuts:
        return [run]
    pieces = [Run(run.words[start:end]) for start, end in pairwise([0, *cuts, len(run.words)])]
    worst = max(stack.misfit(piece.left, piece.right) for piece, stack in zip(pieces, below, strict=True)) / size
    exact = (
        len(pieces) > 2 or (not run.words[0].source and below[0].text == below[1].text)
    ) and worst < EXACTLY_ALIGNED
    offs = (abs(piece.centre - stack.centre) for piece, stack in zip(pieces, below, strict=True))
    exact |= not run.words[0].source and max(offs) < EXACTLY_ALIGNED * size
    in_title_case = run.words[0].source and all(word.text[0].isupper() for word in run.words)
    exact |= bool(in_title_case) and len(pieces) == len(run.words) > 2 and worst < 1.5 * ALIGNED
    are_names = all(_NAME_WITH_NUMBER.fullmatch(piece.string) for piece in pieces)
    return pieces if ((is_lowest or are_names) and worst < 5 * ALIGNED) or exact else [run]


def _set_over_columns(names: list[Run], stacks: Sequence[Stack]) -> list[Run]:
    """Squeezed names of layout text, moved over the nearest stretch of as many columns."""
    values = [stack for stack in stacks if stack.holds_values and not stack.stray]
    stretches = [list(zip(names, values[at:], strict=False)) for at in range(len(values) - len(names) + 1)]
    best = min(stretches, key=lambda pairs: sum(x.misfit(run.left, run.right) for run, x in pairs), default=[])
    for run, stack in best:
        run.left, run.right = stack.left, stack.right
    return [run for run, _ in best]


def _best_cuts(words: Sequence[Word], stacks: Sequence[Stack]) -> list[int]:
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
