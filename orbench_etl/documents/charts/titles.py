"""The titles of panels, of their value axes, and of whole figures."""

import re
from collections.abc import Iterable, Sequence

from orbench_etl.documents import line_roles
from orbench_etl.documents.charts.bars import Bar
from orbench_etl.documents.charts.drawing import Label, Rect, around
from orbench_etl.documents.charts.panels import Panel
from orbench_etl.documents.charts.scale import Axis
from orbench_etl.documents.charts.ticks import Lines, Tick, share_out
from orbench_etl.documents.numbers import cell_value

# In heights of the text.
_REACH = 4.5
_AXIS_TITLE_REACH = 2.5
_LINE_GAP = 0.6
_MAX_LINES = 3
_SUBTITLE_STEP = 1.15
_MIN_PROSE_WORDS = 9
_SENTENCE_CASE = re.compile(r"[A-Z][a-z-]+ [a-z]{3}")


def running_text(labels: Sequence[Label]) -> set[Label]:
    """The lines of paragraphs and of a figure's caption."""
    level = sorted((label for label in labels if label.is_level), key=lambda label: label.rect.top)
    found = {label for label in level if line_roles.caption_of(label.string)}
    for at, label in enumerate(level):
        if label in found or line_roles.reads_as_prose(label.string, _MIN_PROSE_WORDS):
            for below in level[at + 1 : at + 12]:
                if _is_next_line(label, below) and abs(below.size - label.size) < 0.1 * label.size:
                    found |= {label, below}
    return found


def _is_next_line(above: Label, below: Label) -> bool:
    size = max(above.size, below.size)
    is_aligned = abs(above.rect.x - below.rect.x) < size or abs(above.rect.left - below.rect.left) < 1.6 * size
    return is_aligned and above.rect.y < below.rect.top < above.rect.bottom + _LINE_GAP * size


def blocks_of(labels: Iterable[Label]) -> list[Lines]:
    """Level labels, with the lines of a wrapped one together."""
    blocks: list[list[Label]] = []
    for label in sorted((each for each in labels if each.is_level), key=lambda each: each.rect.top):
        block = next((each for each in blocks if _wraps_to(each, label)), None)
        if block:
            block.append(label)
        else:
            blocks.append([label])
    return [tuple(block) for block in blocks]


def _wraps_to(block: Sequence[Label], line: Label) -> bool:
    is_larger = line.size > _SUBTITLE_STEP * block[-1].size and not line.string.startswith("(")
    return len(block) < _MAX_LINES and not is_larger and _is_next_line(block[-1], line)


def parted(lines: Lines) -> list[Lines]:
    """A title, and its subtitle in smaller type or sentence case if it has one."""
    for at in range(1, len(lines)):
        is_smaller = _SUBTITLE_STEP * lines[at].size < lines[0].size and not lines[at].string.startswith("(")
        if is_smaller or _SENTENCE_CASE.match(lines[at].string):
            return [lines[:at], lines[at:]]
    return [lines]


def rect_of(lines: Lines) -> Rect:
    return around(line.rect for line in lines)


def axis_title(panel: Panel, axis: Axis | None, labels: Sequence[Label]) -> Lines:
    """The text that runs along the axis, on its outer side."""
    row = panel.row
    edge = row.upright(axis.rect if axis else panel.plot)
    is_before = edge.x < row.rect.x if axis else not row.horizontal
    along = [each for each in labels if (each.is_level if row.horizontal else abs(each.angle) > 80)]
    found: list[Label] = []
    for label in sorted(along, key=lambda each: abs(row.upright(each.rect).x - edge.x)):
        place = row.upright(label.rect)
        gap = edge.left - place.right if is_before else place.left - edge.right
        reach = _LINE_GAP if found else _AXIS_TITLE_REACH if axis else 1.3 * _AXIS_TITLE_REACH
        is_next = -label.size < gap < reach * label.size or (bool(found) and edge.left < place.x < edge.right)
        if is_next and min(edge.top, row.rect.top) < place.y < row.rect.bottom and not cell_value(label.string):
            found.append(label)
            edge = around([edge, place])
    starts = {line: line.tokens[0].start / line.direction for line in found}
    return tuple(
        sorted(found, key=lambda line: (round((starts[line] - starts[found[0]]).imag / line.size), starts[line].real))
    )


def titles_above(panel: Panel, blocks: Sequence[Lines], panels: Sequence[Panel], stops: Sequence[Rect]) -> list[Tick]:
    """One title for the panel, or one for each part of it. A note inside the plot counts only if there is no other."""
    whole, content = panel.rect, panel.content
    level = [
        each.plot.top for each in panels if abs(each.row.shown.bottom - panel.row.shown.bottom) < 0.1 * whole.height
    ]
    others = [each for each in panels if each is not panel]
    candidates = [
        block
        for block in blocks
        if (rect := rect_of(block)).y < content.top
        and whole.left - block[0].size < rect.x
        and min(rect.x, rect.left + 2 * block[0].size) < whole.right
        and min(level) - rect.bottom < _REACH * block[0].size + (0 if panel.axes else content.height)
        and not any(_is_in_the_way(stop, rect, content) and stop.bottom < content.top for stop in stops)
        and not any(_is_in_the_way(other.plot, rect, content) or _is_over(rect, other, panel) for other in others)
    ]
    candidates.sort(key=lambda block: (rect_of(block).y > panel.plot.top, -rect_of(block).bottom))
    for nearest in candidates:
        line = [each for each in candidates if abs(each[0].rect.y - nearest[0].rect.y) < nearest[0].size]
        if len(line) > 1 and not panel.row.horizontal and len(parts := _over_parts(panel, line)) == len(line):
            return parts
        if len(line) == 1 and _heads(nearest, panel):
            return [Tick(nearest, panel.row.bars)]
    return []


def _is_in_the_way(other: Rect, title: Rect, content: Rect) -> bool:
    return title.y < other.bottom < content.y and other.left < title.x < other.right


def _is_over(title: Rect, other: Panel, panel: Panel) -> bool:
    """Whether it spans a neighbour too, as the title of the whole figure does."""
    is_beside = other.content.cut_to(panel.content).height > 0
    return is_beside and title.cut_to(other.row.shown).width > 0.1 * title.width


def _heads(title: Lines, panel: Panel) -> bool:
    rect, size = rect_of(title), title[0].size
    bounds = (panel.row.shown, panel.plot, panel.rect)
    if panel.row.horizontal and not panel.frame and not panel.axes:
        # Nothing shows how far the plot goes on beyond its longest bar.
        return True
    return any(abs(rect.x - each.x) < 0.15 * each.width or abs(rect.left - each.left) < 3 * size for each in bounds)


def _over_parts(panel: Panel, blocks: Sequence[Lines]) -> list[Tick]:
    """A part is made of whole groups."""
    row, starts = panel.row, [group[0] for group in panel.row.groups]
    parts = share_out(row, blocks)
    if len(parts) == len(blocks) and all(part.bars[0] in starts for part in parts):
        return parts
    # Titles may be flush left instead.
    blocks = sorted(blocks, key=lambda block: rect_of(block).left)
    firsts = [min(starts, key=lambda bar: abs(bar.rect.left - rect_of(block).left)) for block in blocks]
    is_flush = all(abs(bar.rect.left - rect_of(b).left) < 3 * b[0].size for bar, b in zip(firsts, blocks, strict=True))
    if not is_flush or firsts[0] is not starts[0] or len(set(firsts)) < len(firsts):
        return []
    runs = row.cut([row.bars.index(bar) for bar in firsts[1:]])
    return [Tick(block, run.bars) for block, run in zip(blocks, runs, strict=True)]


def titles_below(panel: Panel, blocks: Sequence[Lines], *, is_titled: bool) -> list[Tick]:
    """What stands beyond the tick labels: the name of the panel, or of each run of its bars.

    Under a panel that has a title, one label more is the title of whatever comes next.
    """
    row = panel.row
    foot = row.upright(panel.rect).bottom
    places = {block: row.upright(rect_of(block)) for block in blocks}
    beyond = [
        block
        for block, place in places.items()
        if -0.3 * block[0].size < place.top - foot < _AXIS_TITLE_REACH * block[0].size
        and row.rect.left < place.x < row.rect.right
    ]
    parts = share_out(row, beyond) if beyond and panel.ticks else []
    starts: set[Bar] = {tick.bars[0] for tick in panel.ticks}
    is_whole = sum(len(part.bars) for part in parts) == len(row.bars) and all(part.bars[0] in starts for part in parts)
    return parts if is_whole and is_titled < len(parts) < len(panel.ticks) else []


def figure_titles(figure: Rect, blocks: Sequence[Lines], stops: Iterable[Rect]) -> list[Lines]:
    """The lines above the panels and their legend, nearest first, up to whatever is no part of the figure."""
    above = [each for each in stops if each.bottom < figure.top and each.cut_to(figure).width > 0]
    ceiling = max((each.bottom for each in above), default=float("-inf"))
    top = figure.top
    found: list[Lines] = []
    for block in sorted(blocks, key=lambda each: -rect_of(each).bottom):
        rect = rect_of(block)
        is_next = ceiling < rect.y < figure.top and top - rect.bottom < _REACH * block[0].size
        beside = (each for each in map(rect_of, blocks) if each != rect and abs(each.y - rect.y) < block[0].size)
        is_alone = all(2 * each.width < rect.width or each.cut_to(figure).width < 0 for each in beside)
        if is_next and is_alone and rect.cut_to(figure).width > 0 and len(found) < _MAX_LINES:
            found.append(block)
            top = rect.top
    return found
