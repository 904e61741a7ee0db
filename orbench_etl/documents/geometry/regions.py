"""A page to regions in reading order: its columns of text, and tables that stand beside text or each other."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from orbench_etl.documents import line_roles
from orbench_etl.documents.geometry.lines import Line, Run, holds_data, make_lines
from orbench_etl.documents.model import Rule, Word

# In heights of the text.
HALF_GUTTER = 0.3
MAX_GUTTER = 4
SAME_MARGIN = 1.6
TIGHT = 0.6
MIN_COLUMN_WIDTH = 11
MIN_PROSE_LINES = 3
MAX_DEPTH = 6


@dataclass(frozen=True)
class Region:
    lines: list[Line]
    rules: list[Rule]


@dataclass(frozen=True)
class _Gutter:
    x: float
    first: int
    end: int


def split_regions(words: Sequence[Word], rules: Sequence[Rule]) -> list[Region]:
    return _split(Region(make_lines(words), list(rules)), 0) if words else []


def _split(region: Region, depth: int) -> list[Region]:
    gutters = _gutters(region) if depth < MAX_DEPTH else ()
    gutter = max(gutters, key=lambda each: each.end - each.first, default=None)
    if gutter is None:
        return [region] if region.lines else []
    words = [word for line in region.lines[gutter.first : gutter.end] for word in line.words]
    parts = (
        Region(region.lines[: gutter.first], region.rules),
        Region(make_lines(w for w in words if w.left < gutter.x), [r for r in region.rules if r.left < gutter.x]),
        Region(make_lines(w for w in words if w.left >= gutter.x), [r for r in region.rules if r.right > gutter.x]),
        Region(region.lines[gutter.end :], region.rules),
    )
    return [piece for part in parts for piece in _split(part, depth + 1)]


def _gutters(region: Region) -> Iterator[_Gutter]:
    for x in _candidates(region):
        for first, end in _channels(region, x):
            if _parts_independent_matter(region, _Gutter(x, first, end)):
                yield _Gutter(x, first, end)


def _candidates(region: Region) -> list[float]:
    """Just beside running text, a caption or a table's rule that has something else next to it."""
    found: dict[int, float] = {}
    for line in region.lines:
        for before, after in pairwise(line.runs):
            if after.left - before.right < MAX_GUTTER * line.size and _is_running_text(before, line.size):
                found.setdefault(round((before.right + after.left) / 2), (before.right + after.left) / 2)
            elif _is_running_text(after, line.size) or line_roles.caption_of(after.string):
                found.setdefault(round(after.left), after.left - 1.1 * HALF_GUTTER * line.size)
            elif _is_running_text(before, line.size):
                found.setdefault(round(before.right), before.right + 1.1 * HALF_GUTTER * line.size)
    margin = min((line.left for line in region.lines), default=0)
    for line in region.lines:
        if line.left - margin > MIN_COLUMN_WIDTH * line.size and _is_running_text(line.runs[0], line.size):
            found.setdefault(round(line.left), line.left - 1.1 * HALF_GUTTER * line.size)
    for left, right in _rules_side_by_side(region.rules):
        found.setdefault(round(right.left), (left.right + right.left) / 2)
    return list(found.values())


def _is_running_text(run: Run, size: float) -> bool:
    return run.right - run.left > MIN_COLUMN_WIDTH * size and line_roles.reads_as_prose(run.string, least_words=5)


def _rules_side_by_side(rules: Sequence[Rule]) -> Iterator[tuple[Rule, Rule]]:
    for left, right in pairwise(sorted(rules, key=lambda rule: (round(rule.y), rule.left))):
        if abs(left.y - right.y) < 1 and left.right < right.left:
            yield left, right


def _channels(region: Region, x: float) -> Iterator[tuple[int, int]]:
    """The stretches of lines along which nothing crosses `x`."""
    lines = region.lines
    crossings = [rule.y for rule in region.rules if rule.left < x < rule.right]
    first = 0
    for index, line in enumerate(lines):
        if _crosses(line, x):
            yield first, index
            first = index + 1
        elif index == first and index and line.right < x and lines[index - 1].gap_to(line) < TIGHT:
            first += lines[index - 1].right > x  # The short last line of a paragraph that is as wide as the page.
        elif index and any(lines[index - 1].middle < y < line.middle for y in crossings):
            yield first, index
            first = index
    yield first, len(lines)


def _crosses(line: Line, x: float) -> bool:
    """A row with numbers on both sides crosses too, although no word of it does."""
    if any(run.overlap(x, x) > -HALF_GUTTER * line.size for run in line.runs):
        return True
    return (
        any(a.is_value and b.is_value and a.right < x < b.left for a, b in pairwise(line.runs)) and line.is_layout_text
    )


def _parts_independent_matter(region: Region, gutter: _Gutter) -> bool:
    lines = region.lines[gutter.first : gutter.end]
    left = _side(lines, lambda run: run.left < gutter.x)
    right = _side(lines, lambda run: run.left >= gutter.x)
    if len(left) < 2 or len(right) < 2 or _are_bare_numbers(right):
        return False
    if max(line.right - line.left for line in left) < MIN_COLUMN_WIDTH * left[0].size / 2:
        return False  # Bullets, or numbers in the margin.
    if all(any(line_roles.caption_of(line.string) for line in side) for side in (left, right)):
        return True
    if _is_text_column(left) or _is_text_column(right):
        return True
    return all(_is_ruled_table(side, region.rules, gutter.x) for side in (left, right))


def _side(lines: Sequence[Line], belongs: Callable[[Run], bool]) -> list[Line]:
    sides = (Line([run for run in line.runs if belongs(run)], line.top, line.bottom) for line in lines)
    return [line for line in sides if line.runs]


def _are_bare_numbers(lines: Sequence[Line]) -> bool:
    """Numbers with no labels of their own belong to the text on their left, however much it reads like prose."""
    rows = [line for line in lines if line.runs[-1].is_value]
    return len(rows) > 1 and all(line.runs[0].is_value for line in rows) and not _is_text_column(lines)


def _is_text_column(lines: Sequence[Line]) -> bool:
    full = [line for line in lines if len(line.runs) == 1 and _is_running_text(line.runs[0], line.size)]
    stacked = sum(
        above.gap_to(below) < TIGHT and abs(above.left - below.left) < SAME_MARGIN * above.size
        for above, below in pairwise(full)
    )
    if stacked < MIN_PROSE_LINES - 1:
        return False
    # A table's column of descriptions has other columns on its side of the gutter.
    margin = min(line.left for line in lines)
    return any(line.left - margin < 2 * SAME_MARGIN * line.size for line in full)


def _is_ruled_table(lines: Sequence[Line], rules: Sequence[Rule], x: float) -> bool:
    """Rules that run under labels and numbers alike, and stop short of the gutter."""
    rows = [line for line in lines if holds_data(line) and not line.runs[0].is_value]
    if not rows:
        return False
    reach = 2 * rows[0].size
    own = [
        rule
        for rule in rules
        if rule.left <= rows[0].left + 1 and rule.right >= rows[0].right - 1 and not rule.left < x < rule.right
    ]
    return sum(lines[0].top - reach < rule.y < lines[-1].bottom + reach for rule in own) > 1
