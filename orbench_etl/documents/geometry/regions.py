"""A page to regions in reading order: its columns of text, and tables that stand beside text or each other."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from orbench_etl.documents import line_roles
from orbench_etl.documents.geometry.drafts import holds_data
from orbench_etl.documents.geometry.lines import Line, Run, make_lines
from orbench_etl.documents.geometry.ruling import Ruling
from orbench_etl.documents.model import Word

# In heights of the text.
HALF_GUTTER = 0.3
MAX_GUTTER = 4
SAME_MARGIN = 1.6
TIGHT = 0.6
MIN_COLUMN_WIDTH = 11
MIN_PROSE_LINES = 3
MAX_DEPTH = 6
MAX_CANDIDATES = 8


@dataclass(frozen=True)
class Region:
    lines: list[Line]
    ruling: Ruling


@dataclass(frozen=True)
class _Gutter:
    x: float
    first: int
    end: int


def split_regions(words: Sequence[Word], ruling: Ruling) -> list[Region]:
    return _split(Region(make_lines(words, ruling.verticals), ruling), 0)


def _split(region: Region, depth: int) -> list[Region]:
    gutter = _longest_gutter(region) if depth < MAX_DEPTH and len(region.lines) > 1 else None
    if gutter is None:
        return [region] if region.lines else []
    words = [word for line in region.lines[gutter.first : gutter.end] for word in line.words]
    ruling, x = region.ruling, gutter.x
    parts = (
        Region(region.lines[: gutter.first], ruling),
        Region(make_lines([w for w in words if w.left < x], ruling.verticals), ruling.within(float("-inf"), x)),
        Region(make_lines([w for w in words if w.left >= x], ruling.verticals), ruling.within(x, float("inf"))),
        Region(region.lines[gutter.end :], ruling),
    )
    return [piece for part in parts for piece in _split(part, depth + 1)]


def _longest_gutter(region: Region) -> _Gutter | None:
    gutters = [_Gutter(x, first, end) for x in _candidates(region) for first, end in _channels(region, x)]
    gutters.sort(key=lambda gutter: gutter.first - gutter.end)
    return next((x for x in gutters if x.end - x.first > 1 and _parts_independent_matter(region, x)), None)


def _candidates(region: Region) -> list[float]:
    """Just beside running text, a caption or a table's rules, where something else stands next to them."""
    found: list[float] = []
    margin = min(line.left for line in region.lines)
    for line in region.lines:
        room = 1.1 * HALF_GUTTER * line.size
        for before, after in pairwise(line.runs):
            if _is_running_text(after, line.size) or (after.string[0] in "TF[" and line_roles.caption_of(after.string)):
                found.append(after.left - room)
            if _is_running_text(before, line.size):
                is_narrow = after.left - before.right < MAX_GUTTER * line.size
                found.append((before.right + after.left) / 2 if is_narrow else before.right + room)
        labels = (b for a, b in pairwise(line.runs[:-1]) if a.is_value and b.string[0].isalpha() and not b.is_value)
        found += [run.left - 2 * room for run in labels if line.runs[-1].is_value]
        if line.left - margin > MIN_COLUMN_WIDTH * line.size and _is_running_text(line.runs[0], line.size):
            found.append(line.left - room)
    exact = {round(x): x for x in found}
    places = [exact[x] for x, _ in Counter(map(round, found)).most_common(MAX_CANDIDATES)]
    return places + _sides_of_rules(region, margin)


def _is_running_text(run: Run, size: float) -> bool:
    return run.right - run.left > MIN_COLUMN_WIDTH * size and line_roles.reads_as_prose(run.string, least_words=5)


def _sides_of_rules(region: Region, margin: float) -> list[float]:
    """A table has several rules of one length."""
    lines = region.lines
    size, far = lines[0].size, max(line.right for line in lines)
    rules = [x for x in region.ruling.between(lines[0].top - size, lines[-1].bottom + size) if not x.fill]
    lengths = Counter((round(x.left), round(x.right)) for x in rules if x.right - x.left > MIN_COLUMN_WIDTH * size / 2)
    frames = [ends for ends, count in lengths.most_common(MAX_CANDIDATES) if count > 1]
    return [x for left, right in frames for x in (left - 1.5, right + 1.5) if margin + 5 * size < x < far - 5 * size]


def _channels(region: Region, x: float) -> Iterator[tuple[int, int]]:
    """The stretches of lines along which nothing crosses `x`."""
    lines = region.lines
    crossings = Ruling(rule for rule in region.ruling.rules if rule.left < x < rule.right)
    first = 0
    for index, line in enumerate(lines):
        if _crosses(line, x):
            yield first, index
            first = index + 1
        elif index == first and index and line.right < x and lines[index - 1].gap_to(line) < TIGHT:
            first += lines[index - 1].right > x  # The short last line of a paragraph that is as wide as the page.
        elif index and crossings.rules and crossings.between(lines[index - 1].middle, line.middle):
            yield first, index
            first = index
    yield first, len(lines)


def _crosses(line: Line, x: float) -> bool:
    """A row with numbers on both sides crosses too, although no word of it does."""
    low, high = x - HALF_GUTTER * line.size, x + HALF_GUTTER * line.size
    before = None
    for run in line.runs:
        if run.right > low:
            return run.left < high or (line.is_layout_text and run.is_value and before is not None and before.is_value)
        before = run
    return False


def _parts_independent_matter(region: Region, gutter: _Gutter) -> bool:
    lines = region.lines[gutter.first : gutter.end]
    left = _side(lines, lambda run: run.left < gutter.x)
    right = _side(lines, lambda run: run.left >= gutter.x)
    if len(left) < 2 or len(right) < 2 or _are_bare_numbers(right):
        return False
    if max(line.right - line.left for line in left) < MIN_COLUMN_WIDTH * left[0].size / 2:
        return False  # Bullets, or numbers in the margin.
    if all(any(line.is_caption for line in side) for side in (left, right)):
        return True
    if _is_text_column(left) or _is_text_column(right) or _are_two_tables(left, right):
        return True
    ruled = [_is_ruled_table(side, region.ruling, gutter.x) for side in (left, right)]
    # Beside a ruled table, only a column of group labels is part of it.
    other = right if ruled[0] else left
    return all(ruled) or (any(ruled) and any(x.is_caption or x.is_prose or holds_data(x) for x in other))


def _side(lines: Sequence[Line], belongs: Callable[[Run], bool]) -> list[Line]:
    return [Line(runs, line.top, line.bottom) for line in lines if (runs := list(filter(belongs, line.runs)))]


def _are_bare_numbers(lines: Sequence[Line]) -> bool:
    """Numbers with no labels of their own belong to the text on their left, however much it reads like prose."""
    rows = [line for line in lines if line.runs[-1].is_value]
    return len(rows) > 1 and all(line.runs[0].is_value for line in rows) and not _is_text_column(lines)


def _are_two_tables(left: Sequence[Line], right: Sequence[Line]) -> bool:
    """Each has labels and a header of its own: the other's words again, or at another height."""
    headers = []
    for lines in (left, right):
        rows = [at for at, line in enumerate(lines) if holds_data(line)]
        heads = [line for line in lines[max(rows[0] - 3, 0) : rows[0]] if len(line.runs) > 1] if len(rows) > 1 else []
        if not heads or any(lines[at].runs[0].is_value for at in rows):
            return False
        headers.append((heads[-1], lines[rows[0]]))
    (one, first_row), (other, other_row) = headers
    is_staggered = other.middle >= first_row.top or one.middle >= other_row.top
    names, others = ([run.string for run in line.runs] for line in (one, other))
    is_repeated = names[0] == others[0] or (names[1:] == others[1:] and other.left < other_row.runs[0].right)
    return is_staggered or (is_repeated and one.left < first_row.runs[0].right)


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


def _is_ruled_table(lines: Sequence[Line], ruling: Ruling, x: float) -> bool:
    """Rules that run under labels and numbers alike, and stop short of the gutter."""
    rows = [line for line in lines if holds_data(line) and not line.runs[0].is_value]
    if not rows:
        return False
    reach = 2 * rows[0].size
    near = ruling.between(lines[0].top - reach, lines[-1].bottom + reach)
    own = [rule for rule in near if rule.left <= rows[0].left + 1 and rule.right >= rows[0].right - 1 and not rule.fill]
    return sum(not rule.left < x < rule.right for rule in own) > 1 and not any(
        rule.left < x < rule.right for rule in own
    )
