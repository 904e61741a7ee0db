"""Which rows each line of a column of labels belongs to.

A label may wrap, stand beside several rows, or head the rows below it as a band. Every way of cutting the column's
lines into such cells has a cost, from how well each label is aligned with its rows and how its lines read on, and
the cheapest wins.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from operator import itemgetter
from typing import Generic, TypeVar

from orbench_etl.documents.geometry.lines import Run

MAX_LABEL_LINES = 7
MAX_GROUP_ROWS = 60
# In heights of the text.
MAX_WRAP_GAP = 1.1
MAX_HANGING = 2.1
# Costs. One is that of a label which is off its place by a height of the text.
EMPTY = 0.6
UNLABELLED = 1.2
SHARED_BY_LIKE_ROWS = 1.5
SHARED_BY_UNLABELLED_ROW = 0.5
BAND = 0.9
PLAIN_BAND = 0.3
UNLIKELY_WRAP = 1.0
WRAP_OVER_ROWS = 0.7
OTHER_ALIGNMENT = 0.45
OFF_IN_ITS_BOX = 0.4
SPLIT_BOX = 0.5
STRAY = 2.0
NEVER = 1000.0

_GOES_ON = re.compile(
    r"[(\[)（&/]|-\w|[^(]*\)$|(?:Base|Chat|Instruct)$"
    r"|(?:w/|w/o|with|without|and|of|for|Tasks|Models|Benchmarks|Mode|v?\d[\d.]*[BK]?)(?: |$)"
)
_IS_UNFINISHED = re.compile(r"(?:[-&/,:+]|\b(?:and|of|for|with|the))$|\([^)]*$")

_PHRASE = re.compile(r"[A-Z][a-z-]+ [a-z]{3}")

Row = TypeVar("Row")


@dataclass(eq=False)
class Slot(Generic[Row]):
    """One height in the column: a row, a line of a label, or both."""

    middle: float
    size: float
    row: Row | None = None
    run: Run | None = None
    is_told_apart: bool = False
    """The row has a label further in, so that it may share this one with its neighbours."""
    is_sized: bool = False
    """That label is a size, so this column names models, each in a line of its own."""
    is_labelled: bool = False
    """The row has a label in another column."""
    has_scores: bool = False
    owner: Row | None = None
    """The row with whose other cells a label shares its line."""
    under_rule: bool = False
    under_edge: bool = False
    """Of a rule or a fill."""


@dataclass
class Label(Generic[Row]):
    runs: list[Run]
    rows: list[Row]
    """None of them for a band."""


def _off_middle(runs: Sequence[Run], rows: Sequence[Slot[Row]]) -> float:
    return abs(runs[0].middle + runs[-1].middle - rows[0].middle - rows[-1].middle) / 2


def _off_top(runs: Sequence[Run], rows: Sequence[Slot[Row]]) -> float:
    return abs(runs[0].middle - rows[0].middle)


def _off_bottom(runs: Sequence[Run], rows: Sequence[Slot[Row]]) -> float:
    return abs(runs[-1].middle - rows[-1].middle) + (len(rows) > 1) * rows[0].size


def _describes(name: Run, below: Run) -> bool:
    """A name in bold type, over a phrase that says what it is."""
    return name.words[0].bold > below.words[0].bold and bool(_PHRASE.match(below.string))


def _reads_on(upper: Slot[Row], lower: Slot[Row]) -> bool:
    assert upper.run and lower.run
    is_cut = _IS_UNFINISHED.search(upper.run.string) or _GOES_ON.match(lower.run.string)
    return bool(is_cut) or _describes(upper.run, lower.run)


def _starts_anew(above: Sequence[Slot[Row]], slot: Slot[Row]) -> bool:
    """A line level with a row, under a label that is level with the row before and has plainly wrapped."""
    if len(above) < 2 or not slot.row or not above[-2].row or above[-1].row or not above[-1].run:
        return False
    has_wrapped = _reads_on(above[-2], above[-1]) or above[-1].run.string[0].islower()
    return has_wrapped and not _reads_on(above[-1], slot)


def assign_labels(slots: Sequence[Slot[Row]], *, is_layout_text: bool) -> list[Label[Row]]:
    """`slots` are one column's, from the top down."""
    if all(slot.run and slot.row for slot in slots) and not any(slot.is_told_apart for slot in slots):
        return [Label([slot.run], [slot.row]) for slot in slots if slot.run and slot.row]
    column = _Column(slots, is_layout_text)
    return min((column.cheapest(usual) for usual in range(3)), key=lambda found: found[0])[1]


class _Column(Generic[Row]):
    def __init__(self, slots: Sequence[Slot[Row]], is_layout_text: bool) -> None:
        self._slots = slots
        self._is_layout_text = is_layout_text
        steps = sorted(b.middle - a.middle for a, b in pairwise(slots) if a.row and b.row)
        gaps = sorted(b.middle - a.middle for a, b in pairwise(slot for slot in slots if slot.row))
        self._pitch = steps[len(steps) // (4 if is_layout_text else 2)] if steps else gaps[0] if gaps else 0.0
        self._is_ruled = any(slot.under_rule for slot in slots[1:])
        self._boxes = list(accumulate(slot.under_edge for slot in slots))
        rows = Counter(box for box, slot in zip(self._boxes, slots, strict=True) if slot.row)
        alone = {box for box, count in rows.items() if count == 1}
        self._row_boxes = alone if len(alone) > max(1, len(rows) / 2) else set()
        """Where rules or fills part the rows one by one, all that stands with a row is its label."""
        runs = [slot for slot in slots if slot.run]
        self._right = max((slot.run.right for slot in slots if slot.run), default=0.0)
        self._is_all_bands = not slots[0].row and not any(slot.row for slot in runs) and self._has_room(0)
        self._is_label_a_box = self._has_a_label_a_box()
        self._cells = [list(self._cells_from(start)) for start in range(len(slots))]

    def _has_a_label_a_box(self) -> bool:
        """Whether rules part the rows into groups, most of which plainly have one label."""
        boxes = accumulate(slot.under_rule for slot in self._slots)
        groups = [[slot for _, slot in box] for _, box in groupby(zip(boxes, self._slots, strict=True), itemgetter(0))]
        plain = 0
        for group in groups:
            runs = [slot.run for slot in group if slot.run]
            is_together = all(b.middle - a.middle < (1 + MAX_WRAP_GAP) * a.size for a, b in pairwise(runs))
            plain += is_together and 0 < len(runs) < sum(slot.is_told_apart for slot in group)
        return len(groups) > 1 and 2 * plain > len(groups)

    def cheapest(self, usual: int) -> tuple[float, list[Label[Row]]]:
        """`usual` picks the alignment that costs nothing: middle, top or bottom."""
        count = len(self._slots)
        best = [(0.0, count)] * (count + 1)
        for start in reversed(range(count)):
            best[start] = min(
                (
                    min(
                        cost + OTHER_ALIGNMENT * (at != usual) * (1 + (end - start > 3))
                        for at, cost in enumerate(costs)
                    )
                    + best[end][0],
                    end,
                )
                for end, costs in self._cells[start]
            )
        labels, start = [], 0
        while start < count:
            slots = self._slots[start : best[start][1]]
            if runs := [slot.run for slot in slots if slot.run]:
                labels.append(Label(runs, [slot.row for slot in slots if slot.row]))
            start = best[start][1]
        return best[0][0] + (0, 0.01, 0.2)[usual], labels

    def _cells_from(self, start: int) -> list[tuple[int, list[float]]]:
        """Where a cell that starts at this slot could end, and its cost under each alignment."""
        slots, first = self._slots, self._slots[start]
        if not first.run:
            cells = [(start + 1, [self._empty_cost(start)] * 3)]
        else:
            cells = [] if first.row else [(start + 1, [self._band_cost(start, first)] * 3)]
        runs: list[Slot[Row]] = []
        rows: list[Slot[Row]] = []
        cost, crosses_edge, unlikely = self._opening_cost(start), False, 0
        for end in range(start + 1, min(start + MAX_GROUP_ROWS, len(slots)) + 1):
            slot = slots[end - 1]
            if end > start + 1 and slot.under_rule:
                break
            crosses_edge |= end > start + 1 and slot.under_edge
            if slot.run:
                is_boxed = not crosses_edge and self._boxes[start] in self._row_boxes
                wrap = self._wrap_cost(runs[-1], slot) if runs and not is_boxed else 0.0
                wrap += WRAP_OVER_ROWS * (not is_boxed and _starts_anew(runs, slot))
                cost, unlikely = cost + wrap, unlikely + (wrap >= UNLIKELY_WRAP) * (1 + slot.is_sized)
                runs.append(slot)
            if slot.row:
                cost += self._sharing_cost(rows[-1], slot) if rows else 0.0
                rows.append(slot)
            if cost >= NEVER or len(runs) > MAX_LABEL_LINES or (len(rows) > 1 and cost > 3 + len(rows) / 2):
                break
            if len(runs) > 1 and not rows and end < len(slots) and not any(x.owner for x in runs):
                cells.append((end, [cost + max(self._band_cost(end - 1, first), BAND)] * 3))
            if runs and rows:
                fills_box = (
                    self._is_ruled and (first.under_rule or not start) and (end == len(slots) or slots[end].under_rule)
                )
                offs = self._misalignments([slot.run for slot in runs if slot.run], rows, fills_box)
                strays = sum(x.owner is not None and all(x.owner is not y.row for y in rows) for x in runs)
                strays += crosses_edge and len(rows) == 1
                strays += len(rows) > 1 and len(runs) == 1 and self._has_own_row(slots.index(runs[0], start))
                is_plain = self._is_label_a_box and fills_box and unlikely < 2
                split = SPLIT_BOX * (self._is_label_a_box and not fills_box)
                cells.append((end, [cost / (1 + 3 * is_plain) + split + off + STRAY * strays for off in offs]))
        return cells

    def _opening_cost(self, index: int) -> float:
        """Of a label that begins with what reads as the rest of the line above it."""
        slot, above = self._slots[index], self._slots[index - 1]
        if not index or not slot.run or not above.run or slot.under_edge:
            return 0.0
        if slot.row and slot.is_told_apart and _describes(above.run, slot.run):
            return UNLIKELY_WRAP
        if slot.row:
            is_close = slot.middle - above.middle < min(0.9 * self._pitch, 1.3 * slot.size)
            return UNLIKELY_WRAP / 4 if is_close and slot.is_told_apart and not above.row else 0.0
        is_rest = _GOES_ON.match(slot.run.string) or slot.run.string[0].islower() > above.run.string[0].islower()
        return UNLIKELY_WRAP / 2 if is_rest or _IS_UNFINISHED.search(above.run.string) else 0.0

    def _misalignments(self, runs: list[Run], rows: list[Slot[Row]], fills_box: bool) -> list[float]:
        # In layout text a label's height is rounded to whole lines, and other columns' lines may be set in between.
        slack = 0.5 if self._is_layout_text and (len(rows) > 1 or len(runs) > 1) else 0.1
        middle = _off_middle(runs, rows)
        offs = [max(middle - slack * rows[0].size, middle / 10), _off_top(runs, rows), _off_bottom(runs, rows)]
        offs = [max(off, 0) / rows[0].size for off in offs]
        if len(rows) > 2:
            offs[0] /= len(rows) ** 0.5 / 1.5
        return [min(off, OFF_IN_ITS_BOX) for off in offs] if fills_box else offs

    def _empty_cost(self, index: int) -> float:
        slot = self._slots[index]
        if not slot.is_labelled:
            return UNLABELLED
        if not slot.is_told_apart:
            return 0.0
        # Under a band of this column the rows need no label in it.
        band = next((at for at in range(index - 1, max(index - MAX_GROUP_ROWS, -1), -1) if self._slots[at].run), None)
        if band is None:
            return EMPTY if slot.has_scores else 0.0
        return 0.0 if self._has_own_row(band) else EMPTY

    def _has_room(self, index: int) -> bool:
        """Whether the line overlaps neither of its neighbours."""
        slot = self._slots[index]
        near = self._slots[max(index - 1, 0) : index + 2]
        return all(
            abs(other.middle - slot.middle) > 0.9 * min(slot.size, other.size) for other in near if other is not slot
        )

    def _has_own_row(self, index: int) -> bool:
        """Whether the rows make way for the line, as they do for a band and not for a label beside them."""
        if self._slots[index].row or not self._has_room(index):
            return False
        if self._is_layout_text or not 0 < index < len(self._slots) - 1:
            return self._is_all_bands
        above, below = self._slots[index - 1], self._slots[index + 1]
        return bool(above.row and below.row) and below.middle - above.middle > 1.6 * self._pitch

    def _band_cost(self, index: int, first: Slot[Row]) -> float:
        """`index` is that of the band's last line."""
        slots, slot = self._slots, self._slots[index]
        assert slot.run and first.run
        if slot.run.words[0].turned or slot.owner or self._boxes[index] in self._row_boxes or not self._has_room(index):
            return 10 * BAND
        if index + 1 == len(slots):
            return 2 * BAND
        if slots[index + 1].under_edge and (slot.under_edge or not index):
            return 0.0
        if slots[index + 1].is_told_apart and self._has_own_row(index):
            return PLAIN_BAND
        below = slots[index + 1].run
        cost = BAND + UNLIKELY_WRAP * bool(
            _GOES_ON.match(first.run.string) or _IS_UNFINISHED.search(slot.run.string.rstrip(":"))
        )
        stands_out = below is not None and (
            slot.run.words[0].bold > below.words[0].bold or below.left - slot.run.left > slot.size * 0.9
        )
        return min(cost, PLAIN_BAND) if (stands_out and slots[index + 1].row) or not index else cost

    def _wrap_cost(self, upper: Slot[Row], lower: Slot[Row]) -> float:
        assert upper.run and lower.run
        step = lower.run.middle - upper.run.middle
        if step > (1 + MAX_WRAP_GAP) * max(upper.size, lower.size):
            return NEVER
        a, b = upper.run, lower.run
        if min(abs(a.left - b.left), abs(a.centre - b.centre), abs(a.right - b.right)) > MAX_HANGING * a.size:
            return 2 * UNLIKELY_WRAP
        reads_on = _reads_on(upper, lower)
        if upper.row and lower.row:
            if not (upper.is_told_apart and lower.is_told_apart):
                return NEVER
            return WRAP_OVER_ROWS / 2 if reads_on else 2 * WRAP_OVER_ROWS
        is_close = step < 0.9 * self._pitch or abs(lower.middle - upper.middle) < 0.9 * upper.size
        if reads_on or is_close:
            return 0.0
        if b.string[0].islower():
            return UNLIKELY_WRAP / 4
        # A table that has bands opens with one. In one that does not, a full line goes on in the next.
        is_full = self._is_layout_text and self._slots[0].row and not lower.row and a.right > self._right - 2 * a.size
        return UNLIKELY_WRAP / 2 if not (upper.row or lower.row) else UNLIKELY_WRAP * (1 - 0.25 * bool(is_full))

    def _sharing_cost(self, upper: Slot[Row], lower: Slot[Row]) -> float:
        if upper.is_told_apart and lower.is_told_apart:
            return 0.0
        return SHARED_BY_LIKE_ROWS if upper.is_labelled or lower.is_labelled else SHARED_BY_UNLABELLED_ROW
