"""Numbers that follow a label too closely to have become runs of their own."""

import re
from collections.abc import Sequence

from orbench_etl.documents.geometry.lines import Line, Run, is_wider_than_a_space, trailing_values

NEIGHBOUR_LINES = 4


_ENDS_AS_VALUE = re.compile(r" \W?(?:\d[\d.,]*|[-–—])\S?(?: ?[(\[±].{1,24})?$")


def free_crowded_values(lines: Sequence[Line]) -> None:
    """Parts labels from the numbers after them, where the lines nearby show those to be cells."""
    crowded = {
        index: [(run, *trailing_values(run.words)) for run in runs]
        for index, line in enumerate(lines)
        if (runs := [run for run in line.runs if not run.is_value and _ENDS_AS_VALUE.search(run.string[-40:])])
    }
    standing = [[run for run in line.runs[1:] if run.is_value] for line in lines]
    for index, found in crowded.items():
        line = lines[index]
        near = [at for at in range(index - NEIGHBOUR_LINES, index + NEIGHBOUR_LINES + 1) if 0 <= at < len(lines)]
        rows = [standing[at] for at in near if at != index and standing[at]]
        tight = [cells for at in near if at != index for _, _, cells in crowded.get(at, ()) if cells]
        for run, label, cells in found:
            is_name = run is not line.runs[0] and len(cells) == 1 and not standing[index]
            is_in_a_cell = (
                run is not line.runs[0]
                and any(run.left < x.right < cells[0].left + 1 for row in rows for x in row if cells)
            ) or any(x.is_number and x.left < run.left for x in line.runs[1:])
            if (
                label
                and cells
                and not (is_in_a_cell or is_name)
                and (count := _count_cells(line, cells, len(standing[index]), rows, tight))
            ):
                rest = Run([*label, *(word for cell in cells[:-count] for word in cell.words)])
                at = line.runs.index(run)
                line.runs[at : at + 1] = [rest, *cells[-count:]]


def _count_cells(line: Line, cells: list[Run], own: int, rows: list[list[Run]], tight: list[list[Run]]) -> int:
    """A number is a cell if it lines up, or else completes its row. The 2.0 of "Terminal-Bench 2.0" does neither."""
    missing = max(map(len, rows), default=0) - own
    if not own and len(cells) == 1 and (line.is_prose or len(rows) < 2 or missing > 1):
        return 0
    count = 0
    for cell in reversed(cells):
        before = line.words[line.words.index(cell.words[0]) - 1]
        is_among_cells = len(cells) > 1 and ("." in cell.string or cell.is_dash)
        is_plain = is_among_cells or is_wider_than_a_space(before, cell.words[0])
        partners = sum(any(_lines_up(cell, other) for other in row) for row in tight)
        in_a_block = is_plain and len(cells) + own > 1 and 2 * partners > max(len(tight), len(rows))
        if not in_a_block and not (count < missing and any(_lines_up(cell, other) for row in rows for other in row)):
            break
        count += 1
    if line.is_layout_text and len(tight) > 1 and not line.is_prose:
        # Where every row is squeezed, the row with the fewest numbers shows how many cells each has.
        shared = min(len(cells), *map(len, tight))
        if shared > 2 and shared > count and all("." in cell.string for cell in cells[-shared:]):
            return shared
    is_shifted = line.is_layout_text and own + len(cells) > 1 and len(cells) >= missing > count
    if is_shifted and "." in cells[-missing].string and cells[-missing].right > min(row[0].left for row in rows):
        return missing
    return 0 if line.is_prose and count < 3 else count


def _lines_up(run: Run, other: Run) -> bool:
    return run.overlap(other.left, other.right) > 0.5 * min(run.right - run.left, other.right - other.left)
