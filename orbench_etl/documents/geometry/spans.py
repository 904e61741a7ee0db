"""Which columns each run of a header's line stands over. Lines are placed from the bottom up.

A run is the lowest header of its column, the upper line of a wrapped one, or the header of a group of columns.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from orbench_etl.documents.geometry.columns import Columns, Extent
from orbench_etl.documents.geometry.drafts import SECTION_NAME
from orbench_etl.documents.geometry.lines import Line, Run
from orbench_etl.documents.geometry.ruling import Ruling

# In heights of the text.
ALIGNED = 0.3
ALIGNED_IN_TEXT = 1.3
RULE_REACH = 1.1
# How far off its group's centre a header may be, in distances between columns.
OFF_CENTRE = 0.42
OFF_CENTRE_IN_TEXT = 0.7
OFF_CENTRE_IF_NEEDED = 1.0
# What a group gains by a column whose header means something alone, beside 1 for one whose header does not.
GAIN = 0.4

BARE_SIZE = re.compile(r"[AE]?\d+(?:\.\d+)?[BMT](?:-A\d+B)?", re.I)
_END_OF_A_NAME = re.compile(r"-\w.*|\([^()]*\)")

Placed = list[tuple[Run, Extent]]


@dataclass
class Stack:
    """A column with the header cells that are known so far."""

    left: float
    right: float
    holds_values: bool
    stray: bool
    cells: tuple[float, float]
    """The edges of the column's own cells, whatever the headers' are."""
    text: str = ""
    upper: Run | None = None
    bottom: float = 0.0
    """Of its lowest header."""
    group: Extent | None = None

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def misfit(self, left: float, right: float) -> float:
        return min(abs((left + right) / 2 - self.centre), abs(left - self.left), abs(right - self.right))

    def lies_under(self, run: Run) -> bool:
        """Whether its header ends below the run, and does not stand beside it."""
        return self.holds_values and self.upper is not None and self.upper.top > run.bottom - run.size / 4


def stacks_of(columns: Columns) -> list[Stack]:
    return [
        Stack(x.left, x.right, at >= columns.first_value or x.is_numeric, columns.is_stray(at), (x.left, x.right))
        for at, x in enumerate(columns.columns)
    ]


def under(run: Run, stacks: Sequence[Stack]) -> list[int]:
    return [index for index, stack in enumerate(stacks) if stack.left < run.right and stack.right > run.left]


def place_line(runs: Sequence[Run], line: Line, stacks: list[Stack], ruling: Ruling) -> Placed:
    """Also adds the runs to the stacks."""
    extents = _seeds(runs, stacks, line.size)
    if extents and any(stack.lies_under(run) for run in (runs[0], runs[-1]) for stack in stacks):
        extents = _Groups(extents, stacks, line, ruling).best()
    for run, (first, last) in extents.items():
        for stack in stacks[first : last + 1]:
            stack.bottom = stack.bottom if stack.upper else run.bottom
            stack.text, stack.upper = f"{run.string} {stack.text}".strip(), run
            if first < last:
                stack.group = (first, last)
            elif run.left <= stack.centre <= run.right or stack.misfit(run.left, run.right) < ALIGNED * run.size:
                stack.left, stack.right = min(stack.left, run.left), max(stack.right, run.right)
    return list(extents.items())


def _seeds(runs: Sequence[Run], stacks: Sequence[Stack], size: float) -> dict[Run, Extent]:
    """The columns that each run plainly stands over. A header whose column has no numbers is left out."""
    claims = {run: under(run, stacks) for run in runs}
    for before, after in pairwise(runs):
        if claims[before] and claims[after] and claims[before][-1] == claims[after][0]:
            stack = stacks[claims[after][0]]
            is_later = after.overlap(stack.left, stack.right) > before.overlap(stack.left, stack.right)
            if len(claims[before]) > 1 and (is_later or len(claims[after]) == 1):
                claims[before].pop()
            elif len(claims[after]) > 1:
                claims[after].pop(0)
    for run, claim in claims.items():
        # A long header over numbers may reach over the labels' column, whose longest label sets its width.
        if len(claim) > 1 and not stacks[claim[0]].holds_values and run.left > stacks[claim[0]].left + size:
            claim.pop(0)
    taken = {index for claim in claims.values() for index in claim}
    for run in (run for run in runs if not claims[run]):
        near = sorted(range(len(stacks)), key=lambda at: -run.overlap(stacks[at].left, stacks[at].right))[:2]
        free = [at for at in near if at not in taken]
        is_outside = run.left > stacks[-1].right + 4 * size or run.right < stacks[0].left - 3 * size
        if len(free) == 2 and _stands_between(run, stacks[min(free)], stacks[max(free)]):
            claims[run] = sorted(free)
        elif free and not is_outside and (free[0] == near[0] or not stacks[free[0]].text):
            claims[run] = free[:1]
        taken.update(claims[run])
    return {run: (claim[0], claim[-1]) for run, claim in claims.items() if claim}


def _stands_between(run: Run, left: Stack, right: Stack) -> bool:
    is_centred = abs(run.centre - (left.centre + right.centre) / 2) < (right.centre - left.centre) / 8
    return is_centred and left.holds_values and right.holds_values and left.right < run.left < right.left


class _Groups:
    """Chooses the extents of all runs of a line at once, since each limits its neighbours."""

    def __init__(self, seeds: dict[Run, Extent], stacks: Sequence[Stack], line: Line, ruling: Ruling) -> None:
        self._seeds, self._stacks, self._line, self._ruling = seeds, stacks, line, ruling
        values = [stack for stack in stacks if stack.holds_values]
        self._pitch = (values[-1].centre - values[0].centre) / (len(values) - 1) if len(values) > 1 else 1e9
        self._aligned = (ALIGNED_IN_TEXT if line.is_layout_text else ALIGNED) * line.size
        texts = [stack.text for stack in values]
        self._needs_group = [bool(BARE_SIZE.fullmatch(x.text)) or texts.count(x.text) > 1 for x in stacks]
        self._gutter = min((b.left - a.right for a, b in pairwise(stacks)), default=0.0)

    def best(self) -> dict[Run, Extent]:
        stacks = self._stacks
        drawn = {run: x for run in self._seeds if (x := self._ruled(run) or self._walled(run) or self._whole(run))}
        self._seeds = self._seeds | drawn
        over = [run for run, (_, last) in self._seeds.items() if stacks[last].lies_under(run)]
        wide = self._choose(drawn, GAIN)
        covered = {at for run in over for at in range(wide[run][0], wide[run][1] + 1)}
        fills_line = len(over) > 1 and all(
            at in covered for at, x in enumerate(stacks) if x.lies_under(over[0]) and not x.stray
        )
        plain = {run: wide[run] for run in over if self._heads_group(run, wide[run], run in drawn)}
        if 2 * len(plain) >= len(over) or (fills_line and all(wide[run][0] < wide[run][1] for run in over)):
            return wide
        # Most of the line is the upper halves of wrapped headers.
        return self._choose(drawn | {run: x for run, x in plain.items() if not self._line.is_layout_text}, -GAIN / 4)

    def _heads_group(self, run: Run, extent: Extent, is_drawn: bool) -> bool:
        """Whether the run cannot be the upper line of one column's header."""
        first, last = self._seeds[run]
        stack = self._stacks[first]
        if extent[0] == extent[1] or not stack.upper:
            return False
        is_ruled_off = self._ruling.parts(run.middle, stack.upper.middle, run.left - 1, run.right + 1)
        is_off = first < last or stack.group is not None or not self._is_aligned(run, stack)
        return is_drawn or is_ruled_off or is_off or bool(SECTION_NAME.search(run.string))

    def _is_aligned(self, run: Run, stack: Stack) -> bool:
        below = stack.upper or run
        own = min(abs(run.centre - below.centre), abs(run.left - below.left), abs(run.right - below.right))
        return min(own, stack.misfit(run.left, run.right)) <= min(self._aligned, self._pitch / 4)

    def _choose(self, drawn: dict[Run, Extent], gain: float) -> dict[Run, Extent]:
        best: dict[int, tuple[float, list[Extent]]] = {-1: (0.0, [])}
        for run, seed in self._seeds.items():
            step: dict[int, tuple[float, list[Extent]]] = {}
            for score, (start, end) in [(0.0, drawn[run])] if run in drawn else self._options(run, gain):
                for reached, (total, extents) in best.items():
                    if (reached < start or (start, end) == drawn.get(run, seed)) and (
                        end not in step or total + score > step[end][0]
                    ):
                        step[end] = (total + score - 9 * (reached >= start), [*extents, (start, end)])
            best = step
        return dict(zip(self._seeds, max(best.values())[1], strict=True))

    def _options(self, run: Run, gain: float) -> Iterator[tuple[float, Extent]]:
        stacks = self._stacks
        first, last = self._seeds[run]
        stack = stacks[last]
        is_alone = first == last and self._is_aligned(run, stack) and stack.group is None
        yield (max(gain, 0) + self._needs_group[last] if is_alone else -1.0), (first, last)
        if not stack.lies_under(run):
            return
        if first == last and (
            run.string.endswith("-")
            or (is_alone and _END_OF_A_NAME.fullmatch(stack.text) and not self._needs_group[last])
        ):
            return
        taken = {at for other, (start, end) in self._seeds.items() if other is not run for at in range(start, end + 1)}

        def reach(indexes: range) -> Iterator[int]:
            for at in indexes:
                # In layout text a header that is centred beside two others has a line of its own, between theirs.
                is_beside = stack.upper is not None and 0 < stacks[at].bottom <= stack.upper.top + run.size / 4
                if (
                    at in taken
                    or is_beside
                    or not (stacks[at].lies_under(run) or (stacks[at].stray and not stacks[at].text))
                ):
                    return
                yield at

        ends = [last, *reach(range(last + 1, len(stacks)))]
        for start in (first, *reach(range(first - 1, -1, -1))):
            for end in ends:
                error = self._error(run, start, end) if start < end else None
                if error is not None:
                    yield sum(gain + self._needs_group[at] for at in range(start, end + 1)) - error, (start, end)

    def _error(self, run: Run, start: int, end: int) -> float | None:
        """How badly the run is placed over the group; None if it cannot head it."""
        stacks, group = self._stacks, self._stacks[start : end + 1]
        cuts_a_group = any(x.group and (x.group[0] < start or x.group[1] > end) for x in group)
        texts = [stack.text for stack in group if stack.text]
        is_walled = any(group[0].centre < x < group[-1].centre for x in self._ruling.walls(run.middle))
        if cuts_a_group or is_walled or len(set(texts)) < len(texts):
            return None
        first, last = group[0], group[-1]
        centres = [(first.left + last.right) / 2, (first.centre + last.centre) / 2]
        if all(stack.cells[0] <= stack.centre <= stack.cells[1] for stack in group):
            centres.append((first.cells[0] + last.cells[1]) / 2)
        # A column whose cells are flush with one side reaches to its neighbour on the other.
        if end + 1 < len(stacks) and self._is_flush(group, 0):
            centres.append((first.left + stacks[end + 1].left - min(self._gutter, 2 * run.size)) / 2)
        if start and self._is_flush(group, 1):
            centres.append((stacks[start - 1].right + min(self._gutter, 2 * run.size) + last.right) / 2)
        offset = min(abs(run.centre - centre) for centre in centres) / self._pitch
        is_needed = all(self._needs_group[start : end + 1])
        limit = OFF_CENTRE_IF_NEEDED if is_needed else OFF_CENTRE_IN_TEXT if self._line.is_layout_text else OFF_CENTRE
        if offset <= limit:
            return offset * (0.9 if self._line.is_layout_text else 1.5)
        is_flush = (
            abs(run.left - first.left) < ALIGNED * run.size
            and first.upper is not None
            and abs(run.centre - first.upper.centre) > 0.1
        )
        return 0.7 if is_flush else None

    @staticmethod
    def _is_flush(group: Sequence[Stack], side: int) -> bool:
        edges = [((x.upper.left, x.upper.right)[side], x.cells[side]) for x in group if x.upper]
        return all(abs(header - cells) < 1 for header, cells in edges)

    def _ruled(self, run: Run) -> Extent | None:
        """The columns over a short rule that underlines this header alone."""
        stacks = self._stacks
        for rule in self._ruling.between(run.middle, run.bottom + RULE_REACH * run.size):
            is_underline = abs(rule.left - run.left) < 1 and abs(rule.right - run.right) < 1
            if rule.left < run.centre < rule.right and not is_underline:
                covered = [index for index, stack in enumerate(stacks) if rule.left <= stack.centre <= rule.right]
                is_alone = sum(rule.left < other.centre < rule.right for other in self._seeds) == 1
                is_centred = (
                    abs(run.centre - (rule.left + rule.right) / 2) < self._pitch / 2 or run.left < rule.left + run.size
                )
                if is_alone and is_centred and covered and all(stacks[at].lies_under(run) for at in covered):
                    return covered[0], covered[-1]
        return None

    def _whole(self, run: Run) -> Extent | None:
        """All the numbers' columns, for a title that is centred on the table with its labels."""
        stacks = self._stacks
        values = [at for at, stack in enumerate(stacks) if stack.holds_values]
        is_centred = abs(run.centre - (stacks[0].left + stacks[-1].right) / 2) < self._aligned
        if self._line.is_layout_text and values and not any(self._needs_group[values[0] :]):
            off = abs(run.centre - (stacks[values[0]].left + stacks[-1].right) / 2)
            is_centred |= len(run.words) > 3 or off < 1.5 * self._pitch
        is_title = len(self._seeds) == 1 and len(run.words) > 1 and is_centred and len(under(run, stacks)) > 1
        return (values[0], values[-1]) if is_title and all(stacks[at].lies_under(run) for at in values) else None

    def _walled(self, run: Run) -> Extent | None:
        """The columns between the vertical rules on both sides of a header that has that room to itself."""
        stacks, walls = self._stacks, self._ruling.walls(run.middle)
        left = max((x for x in walls if x < run.centre), default=None)
        right = min((x for x in walls if x > run.centre), default=stacks[-1].right + run.size / 2)
        if left is None or sum(left < other.centre < right for other in self._seeds) > 1:
            return None
        covered = [at for at, stack in enumerate(stacks) if left < stack.centre < right]
        if not covered or (len(covered) > 1 and not all(stacks[at].lies_under(run) for at in covered)):
            return None
        below = stacks[covered[0]].upper
        is_closed = below is not None and len(self._ruling.walls(below.middle)) > len(walls)
        is_centred = abs(run.centre - (left + right) / 2) < ALIGNED * run.size and not run.string.endswith("-")
        return (covered[0], covered[-1]) if is_centred or is_closed or len(covered) == 1 else None
