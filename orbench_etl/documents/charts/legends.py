"""Legends, and which of their entries a bar belongs to: by its colour, its pattern or its logo."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from orbench_etl.documents.charts.bars import BarRow
from orbench_etl.documents.charts.drawing import Drawing, Fill, Label, Rect, Shape, around, text_of
from orbench_etl.documents.charts.values import BarValue
from orbench_etl.documents.model import Span, Text

# In heights of the text.
_MAX_KEY_GAP = 1.8
_KEY_HEIGHTS = (0.3, 2.2)
_MAX_KEY_WIDTH = 4.5
_ROW_PITCH = 3.0
# Distances between colours, whose channels run from 0 to 255.
_SAME_COLOUR = 4.0
_NEAR_COLOUR = 45.0
_SAME_PATTERN = 0.3
_PATTERN_MARGIN = 0.2
_SAME_LOGO = 0.75
_LOGO_MARGIN = 0.1


@dataclass(frozen=True, eq=False)
class LegendEntry:
    key: Shape
    lines: tuple[Label, ...]

    @property
    def rect(self) -> Rect:
        return around([self.key.rect, *(line.rect for line in self.lines)])

    def text(self) -> Text:
        """Its box takes in the swatch."""
        text = text_of(self.lines)
        return replace(text, spans=(*text.spans, Span(0, len(text.string), self.rect.box)))


Legend = Sequence[LegendEntry]


def find_legends(labels: Sequence[Label], shapes: Sequence[Shape]) -> list[Legend]:
    """`shapes` are those that are no bars."""
    level = [label for label in labels if label.is_level]
    keyed = {label: key for label in level if len(label.string) > 1 and (key := _key_before(label, shapes))}
    # OCR takes a logo for letters, which then seem to have the logo before them as their key.
    keyed = {label: key for label, key in keyed.items() if not any(o.rect.holds(label.rect) for o in keyed.values())}
    loose = [label for label in level if label not in keyed]
    legends: list[list[LegendEntry]] = []
    for entry in (LegendEntry(key, tuple(_lines_from(label, key, loose))) for label, key in keyed.items()):
        joined = [legend for legend in legends if any(_are_neighbours(entry, other) for other in legend)]
        legends = [legend for legend in legends if legend not in joined]
        legends.append([*(other for legend in joined for other in legend), entry])
    return list(legends)


def _key_before(label: Label, shapes: Sequence[Shape]) -> Shape | None:
    size, rect = label.size, label.rect
    keys = [
        shape
        for shape in shapes
        if -0.2 * size < rect.left - shape.rect.right < _MAX_KEY_GAP * size
        and _KEY_HEIGHTS[0] * size < shape.rect.height < _KEY_HEIGHTS[1] * size
        and _KEY_HEIGHTS[0] * size < shape.rect.width < _MAX_KEY_WIDTH * size
        and -0.4 * size < shape.rect.y - rect.y < 0.75 * size
    ]
    return max(keys, key=lambda key: (round(key.rect.right / size), key.rect.width * key.rect.height), default=None)


def _lines_from(first: Label, key: Shape, loose: Sequence[Label]) -> Iterator[Label]:
    yield first
    for line in loose:
        is_flush = abs(line.rect.left - first.rect.left) < 0.3 * first.size
        is_wrapped = key.rect.y > first.rect.y + 0.2 * first.size or not line.string[0].isupper()
        if is_flush and is_wrapped and first.rect.y < line.rect.top < first.rect.bottom + 0.45 * first.size:
            yield line
            return


def _are_neighbours(one: LegendEntry, other: LegendEntry) -> bool:
    size, a, b = one.lines[0].size, one.key.rect, other.key.rect
    in_a_row = abs(a.y - b.y) < 0.7 * size and one.rect.distance(other.rect) < 14 * size
    return in_a_row or (abs(a.height - b.height) < 0.2 * size and one.rect.distance(other.rect) < _ROW_PITCH * size)


def match_series(
    drawing: Drawing, row: BarRow, values: Sequence[BarValue], legends: Sequence[Legend]
) -> dict[BarValue, list[LegendEntry]]:
    """The entries that each bar may belong to. More than one means that they cannot be told apart.

    The legend that explains the most bars is the panel's, and of several such the nearest.
    """
    best: dict[BarValue, list[LegendEntry]] = {}
    for legend in sorted(legends, key=lambda each: around(entry.rect for entry in each).distance(row.shown)):
        found = {value: _by_stated_colour(value, legend) for value in values}
        if any(len(entries) != 1 for entries in found.values()):
            found = {value: _by_fill(drawing, value, legend) for value in values}
        if any(len(entries) != 1 for entries in found.values()):
            logos = {value: _by_logo(drawing, row, value, legend) for value in values}
            if sum(map(len, logos.values())) > sum(len(entries) == 1 for entries in found.values()):
                found = logos
        if sum(map(bool, found.values())) > sum(map(bool, best.values())):
            best = found
        if all(found.values()):
            break
    return {value: best.get(value, []) for value in values}


def names_on_bars(values: Sequence[BarValue], labels: Sequence[Label]) -> dict[BarValue, list[LegendEntry]]:
    """In place of a legend, each bar of a group may carry the name of its series."""
    found: dict[BarValue, list[LegendEntry]] = {}
    for value in values:
        shape = value.segment.shape
        own = [label for label in labels if shape.rect.holds(label.rect) and len(label.string) > 2]
        found[value] = [LegendEntry(Shape(own[0].rect), (own[0],))] if len(own) == 1 else []
    first = {entry.lines[0].string: entry for entries in reversed(found.values()) for entry in entries}
    return {value: [first[entry.lines[0].string] for entry in entries] for value, entries in found.items()}


def _by_stated_colour(value: BarValue, legend: Legend) -> list[LegendEntry]:
    """Spares a rendering of the page. Colours that differ too little to see are one."""
    colour = value.segment.shape.colour
    stated = {entry: entry.key.colour for entry in legend if entry.key.colour}
    if not colour or len(stated) < len(legend):
        return []
    return [entry for entry, key in stated.items() if math.dist(colour, key) <= _SAME_COLOUR]


def _by_fill(drawing: Drawing, value: BarValue, legend: Legend) -> list[LegendEntry]:
    """The nearest colour wins if the next is much further off. A pattern decides between like colours."""
    keys = {entry: drawing.fill_of(entry.key) for entry in legend if entry.key.is_block}
    if not keys:
        return []
    fill = drawing.fill_of(value.segment.shape)
    distances = {entry: math.dist(fill.colour, key.colour) for entry, key in keys.items()}
    least = min(distances.values())
    if least > _NEAR_COLOUR:
        return []
    alike = (entry for entry in sorted(keys, key=distances.__getitem__) if distances[entry] <= 2 * least + _SAME_COLOUR)
    near = list({entry.text().string: entry for entry in reversed(list(alike))}.values())
    unlike = {entry: _pattern_distance(fill, keys[entry]) for entry in near}
    closest = min(unlike.values())
    return [each for each in near if closest > _SAME_PATTERN or unlike[each] <= closest + _PATTERN_MARGIN]


def _pattern_distance(one: Fill, other: Fill) -> float:
    if len(one.pattern) != len(other.pattern):
        return 1.0
    return max((abs(a - b) for a, b in zip(one.pattern, other.pattern, strict=True)), default=0.0)


def _by_logo(drawing: Drawing, row: BarRow, value: BarValue, legend: Legend) -> list[LegendEntry]:
    """A logo on the bar or next to its end, which exactly one entry shows too."""
    likeness, bar = drawing.likeness, value.bar.rect
    if likeness is None or len(legend) < 2:
        return []
    lane = bar._replace(top=bar.top - 2 * bar.width, bottom=bar.bottom + bar.width)
    marks = [each for each in drawing.shapes if lane.holds(row.upright(each.rect)) and each is not value.segment.shape]
    marks = [each for each in marks if not any(entry.rect.holds(each.rect) for entry in legend)]
    logos = [each for each in marks if 0.25 * bar.width < max(each.rect.width, each.rect.height) < 1.5 * bar.width]
    scores = {entry: max((likeness(logo, entry.key) for logo in logos), default=0.0) for entry in legend}
    first, second = sorted(legend, key=lambda entry: -scores[entry])[:2]
    return [first] if scores[first] > max(_SAME_LOGO, scores[second] + _LOGO_MARGIN) else []
