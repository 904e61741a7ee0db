"""The labels at the foot of bars: level, wrapped, slanted or turned, and for one bar each or for a group."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise

from orbench_etl.documents.charts.bars import Bar, BarRow
from orbench_etl.documents.charts.drawing import Label, Rect, Shape, around, around_points

Lines = tuple[Label, ...]
_Anchor = Callable[[Lines], float]
"""The place along the baseline from which a slanted label hangs."""

# In heights of the text.
_REACH = 2.4
_SIDEWAYS_REACH = 14.0
_LINE_GAP = 0.9
_TIGHT_LINE_GAP = 0.35
_OFF_CENTRE = 0.4
_LINE_PITCH = 1.7
_MAX_LINES = 4
_STEEP_DEGREES = 80


@dataclass(frozen=True, eq=False)
class Tick:
    lines: Lines
    bars: tuple[Bar, ...]


def find_ticks(row: BarRow, labels: Sequence[Label], shapes: Sequence[Shape]) -> list[Tick]:
    below = [each for each in labels if row.upright(each.rect).y > row.rect.bottom + 0.3 * each.size]
    if row.horizontal:
        return _across(row, [each for each in below if each.is_level], _SIDEWAYS_REACH) or _along_bars(row, labels)
    foot = _foot(row, shapes)
    lanes = row.rect.grown(row.bar_width / 2)
    below = [each for each in below if each.rect.right > lanes.left and each.rect.left < lanes.right]
    near = [each for each in below if each.rect.top < foot + _REACH * each.size * (1 if each.is_level else 2)]
    turned = [each for each in near if not each.is_level]
    if 2 * len(turned) <= len(near):
        return _level(row, [each for each in below if each.is_level], foot)
    if abs(turned[len(turned) // 2].angle) > _STEEP_DEGREES:
        return _across(row, [each for each in below if not each.is_level], _SIDEWAYS_REACH)
    bottom = max(each.rect.bottom for each in turned)
    return _slanted(row, [each for each in below if _is_slanted(each) and each.rect.top < bottom])


def _is_slanted(label: Label) -> bool:
    return not label.is_level and abs(label.angle) <= _STEEP_DEGREES


def _foot(row: BarRow, shapes: Sequence[Shape]) -> float:
    """The baseline, or the lower edge of logos that stand between it and the labels."""
    reach = row.rect._replace(top=row.rect.bottom, bottom=row.rect.bottom + 1.2 * row.bar_width)
    logos = [each.rect for each in shapes if reach.holds(each.rect) and each.rect.top > row.rect.bottom]
    logos = [each for each in logos if each.height < 1.2 * row.bar_width and each.width < 2 * each.height]
    return max(each.bottom for each in logos) if len(logos) >= 0.7 * len(row.bars) else row.rect.bottom


def share_out(row: BarRow, blocks: Sequence[Lines]) -> list[Tick]:
    """Gives each label the bars that it is centred on, or that begin where it does. Other bars get none."""
    return _share(row, {lines: row.upright(around(line.rect for line in lines)) for lines in blocks})


def _share(row: BarRow, places: Mapping[Lines, Rect]) -> list[Tick]:
    blocks = sorted(places, key=lambda lines: places[lines].x)
    middles = [places[lines].x for lines in blocks]
    pitches = [after - before for before, after in pairwise(middles)]
    # Among evenly spaced labels none is missing, so a group that is off centre only lacks a series.
    reach = min(pitches) / 2 if len(pitches) > 1 and max(pitches) < 1.1 * min(pitches) else 0
    ticks = []
    for lines, part in zip(blocks, row.cut([_cut_between(row, *pair) for pair in pairwise(middles)]), strict=False):
        place = places[lines]
        if part.bars and (
            abs(place.x - part.rect.x) < max(0.6 * row.bar_width, 0.27 * part.rect.width)
            or (abs(place.left - part.rect.left) < lines[0].size and place.right < part.rect.right)
            or (len(row.bars) > len(blocks) + 1 and all(abs(bar.rect.x - place.x) < reach for bar in part.bars))
        ):
            ticks.append(Tick(lines, part.bars))
    return ticks


def _cut_between(row: BarRow, left: float, right: float) -> int:
    """The first bar of the second label. A group that lacks a series has a hole, so the widest gap may not be it."""
    middle, half = (left + right) / 2, row.bar_width / 2
    gaps = [
        (row.is_wide(gap) and before.rect.right <= middle <= after.rect.left, round(gap / half), at + 1)
        for at, ((before, after), gap) in enumerate(zip(pairwise(row.bars), row.gaps, strict=True))
        if after.rect.left > left and before.rect.right < right
    ]
    if not gaps:
        return sum(bar.rect.x < middle for bar in row.bars)
    return max(gaps, key=lambda gap: (*gap[:2], -abs(row.bars[gap[2]].rect.left - middle)))[2]


def _slots(row: BarRow) -> list[list[tuple[Bar, ...]]]:
    """What one label may stand for: a bar, or a group."""
    return [[(bar,) for bar in row.bars], *([row.groups] if len(row.groups) > 1 else [])]


def _centre(bars: Sequence[Bar]) -> float:
    return (bars[0].rect.left + bars[-1].rect.right) / 2


def _level(row: BarRow, labels: Sequence[Label], foot: float) -> list[Tick]:
    first = min(labels, key=lambda each: each.rect.top, default=None)
    if first is None or first.rect.top > foot + _REACH * first.size:
        return []
    heads = [each for each in labels if each.rect.y < first.rect.y + 0.75 * first.size]
    rest = [each for each in labels if each not in heads and each.rect.top < first.rect.top + 8 * first.size]
    blocks = [[head] for head in _parted_heads(row, heads)]
    centres = [block[0].rect.x for block in blocks]
    for label in sorted(rest, key=lambda each: each.rect.top):
        parts = _parted(label, centres) or [label]
        is_alone = len(parts) < 3 and not any(abs(o.rect.y - label.rect.y) < o.size / 2 for o in rest if o != label)
        # The title of the axis may stand right under the middle label, but further off than a wrapped line.
        is_title = is_alone and abs(label.rect.x - row.rect.x) < label.size and len(blocks) > 1
        for part in parts:
            block = min(blocks, key=lambda each: abs(each[0].rect.x - part.rect.x))
            if _continues(block, part, _TIGHT_LINE_GAP if is_title else _LINE_GAP):
                block.append(part)
    return share_out(row, [tuple(block) for block in blocks])


def _continues(block: Sequence[Label], line: Label, most_gap: float) -> bool:
    head, size = block[0].rect, max(block[-1].size, line.size)
    is_aligned = abs(line.rect.x - head.x) < size or abs(line.rect.left - head.left) < _OFF_CENTRE * size
    return is_aligned and line.rect.top - block[-1].rect.bottom < most_gap * size and len(block) < _MAX_LINES


def _parted_heads(row: BarRow, heads: list[Label]) -> list[Label]:
    """Labels that nearly touch come as one. They are parted if every bar, or every group, then has its own."""
    if len(heads) == len(row.groups) and (len(heads) > 1 or len(row.bars) < 4):
        return heads
    for slots in _slots(row):
        centres = [_centre(slot) for slot in slots]
        parts = [part for head in heads for part in _parted(head, centres) or [head]]
        if len(heads) < len(parts) and 0.8 * len(slots) <= len(parts) <= len(slots):
            return parts
    return heads


def _parted(label: Label, centres: Sequence[float]) -> list[Label] | None:
    """The cuts between words that leave a part centred on each place that the label runs over."""
    places = sorted(x for x in centres if label.rect.left < x < label.rect.right)
    runs = groupby(label.tokens, key=lambda token: min(places, key=lambda x: abs(x - token.rect.x), default=0.0))
    parts = [(x, Label(tuple(tokens))) for x, tokens in runs]
    is_centred = all(abs(part.rect.x - x) < _OFF_CENTRE * label.size for x, part in parts)
    return [part for _, part in parts] if len(parts) == len(places) > 1 and is_centred else None


def _across(row: BarRow, labels: Sequence[Label], reach: float) -> list[Tick]:
    """Text that runs toward the baseline. Of each line, the label nearest to the bars counts."""
    places = {each: row.upright(each.rect) for each in labels}
    lines: list[Label] = []
    for label in sorted(labels, key=lambda each: places[each].top):
        place = places[label]
        is_beside = row.rect.left - label.size < place.x < row.rect.right + label.size
        is_behind = any(abs(place.x - places[line].x) < 0.6 * label.size for line in lines)
        is_further = bool(lines) and place.top > max(places[line].bottom for line in lines) + label.size
        if is_beside and not is_behind and not is_further and place.top < row.rect.bottom + reach * label.size:
            lines.append(label)
    lines.sort(key=lambda line: places[line].x)
    for slots in _slots(row):
        own = _nearest_lines(row, lines, slots)
        if len(own) == len(slots) and all(_is_centred(row, tick) for tick in own):
            return own
    blocks: list[list[Label]] = []
    for line in lines:
        if blocks and places[line].left - places[blocks[-1][-1]].right < _TIGHT_LINE_GAP * line.size:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return share_out(row, [_in_reading_order(block) for block in blocks]) if blocks else []


def _nearest_lines(row: BarRow, lines: Sequence[Label], slots: Sequence[tuple[Bar, ...]]) -> list[Tick]:
    runs = groupby(lines, key=lambda line: min(slots, key=lambda slot: abs(_centre(slot) - row.upright(line.rect).x)))
    return [Tick(_in_reading_order(list(run)), slot) for slot, run in runs]


def _is_centred(row: BarRow, tick: Tick) -> bool:
    place = row.upright(around(line.rect for line in tick.lines))
    return abs(place.x - _centre(tick.bars)) < _OFF_CENTRE * tick.lines[0].size + 0.1 * row.bar_width


def _in_reading_order(lines: Sequence[Label]) -> Lines:
    return tuple(sorted(lines, key=lambda line: (line.tokens[0].start / lines[0].direction).imag))


def _along_bars(row: BarRow, labels: Sequence[Label]) -> list[Tick]:
    """Web pages print a horizontal bar's name above it or on it, flush with the baseline."""
    flush = [each for each in labels if each.is_level and abs(each.rect.left - row.shown.left) < 1.5 * each.size]
    ticks = []
    for bar, gap in zip(row.bars, [min(row.gaps), *row.gaps], strict=True):
        own = [each for each in flush if bar.rect.left - min(gap, 2 * each.size) < each.rect.y < bar.rect.right]
        if len(own) != 1:
            return []
        ticks.append(Tick((own[0],), (bar,)))
    return ticks


def _slanted(row: BarRow, labels: Sequence[Label]) -> list[Tick]:
    """A slanted label hangs from its upper end or from its middle, and its lines may be as far apart as two labels."""
    if not labels:
        return []
    direction = sorted(labels, key=lambda each: each.angle)[len(labels) // 2].direction
    rising = direction.imag < 0
    lines = sorted(labels, key=lambda each: (_midpoint(each) / direction).imag, reverse=not rising)
    anchors: list[_Anchor] = [
        lambda block: _outline(block, direction).x,
        lambda block: _outline(block, direction)[2 if rising else 0],
        lambda block: (block[0].tokens[-1].end if rising else block[-1].tokens[0].start).real,
    ]
    # The labels of the next panel may slant in under this one.
    lanes = row.rect.grown(min(row.gaps) / 2 + 0.2 * row.bar_width)
    fits = [
        (*_fit_lines(own, [_centre(slot) for slot in slots], anchor, direction), slots)
        for anchor in anchors
        for own in (lines, [line for line in lines if lanes.left < anchor((line,)) < lanes.right])
        for slots in _slots(row)
    ]
    worst, blocks, slots = min(fits, key=lambda fit: fit[0])
    pitch = min(_centre(after) - _centre(before) for before, after in pairwise(slots))
    if worst > min(0.45 * pitch, 1.2 * lines[0].size):
        return _slanted_for_groups(row, lines, anchors, direction)
    return [Tick(_in_reading_order(block), slot) for block, slot in zip(blocks, slots, strict=True)]


def _slanted_for_groups(
    row: BarRow, lines: Sequence[Label], anchors: Sequence[_Anchor], direction: complex
) -> list[Tick]:
    """Where groups lack some of their bars, the labels say where the groups are. They are far apart."""
    blocks: list[Lines] = []
    while lines:
        *_, block = _blocks_from(lines, direction)
        blocks.append(_in_reading_order(block))
        lines = lines[len(block) :]
    options = []
    for anchor in anchors:
        points = {block: anchor(block) for block in blocks}
        ticks = _share(row, {block: Rect(x, 0, x, 0) for block, x in points.items()})
        if len(ticks) == len(blocks) and all(len(tick.bars) > 1 for tick in ticks):
            options.append((sum(abs(points[tick.lines] - _centre(tick.bars)) for tick in ticks), ticks))
    return min(options, key=lambda option: option[0])[1] if options else []


def _midpoint(label: Label) -> complex:
    return (label.tokens[0].start + label.tokens[-1].end) / 2


def _fit_lines(
    lines: Sequence[Label], centres: Sequence[float], anchor: _Anchor, direction: complex
) -> tuple[float, tuple[Lines, ...]]:
    """Deals the lines out to the places in order, so that the label that hangs furthest from its place is least off."""

    @cache
    def best(line: int, place: int) -> tuple[float, float, tuple[Lines, ...]]:
        if line == len(lines) or place == len(centres):
            return 0.0 if line == len(lines) and place == len(centres) else float("inf"), 0.0, ()
        options = []
        for block in _blocks_from(lines[line : line + _MAX_LINES], direction):
            worst, total, rest = best(line + len(block), place + 1)
            off = abs(anchor(block) - centres[place])
            options.append((max(worst, off), total + off, (block, *rest)))
        return min(options, key=lambda option: (option[0] == float("inf"), option[1]))

    worst, _, blocks = best(0, 0)
    return worst, blocks


def _blocks_from(lines: Sequence[Label], direction: complex) -> Iterator[Lines]:
    yield (lines[0],)
    for count, (before, line) in enumerate(pairwise(lines), start=2):
        if abs(((_midpoint(line) - _midpoint(before)) / direction).imag) > _LINE_PITCH * line.size:
            return
        yield tuple(lines[:count])


def _outline(lines: Lines, direction: complex) -> Rect:
    """Around the slanted rectangle that holds the lines."""
    ends = [(end / direction, line.size) for line in lines for end in (line.tokens[0].start, line.tokens[-1].end)]
    level = around_points(end + side * size for end, size in ends for side in (-0.5j, 0.5j))
    return around_points(
        complex(x, y) * direction for x in (level.left, level.right) for y in (level.top, level.bottom)
    )
