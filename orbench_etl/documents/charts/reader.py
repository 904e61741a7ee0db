"""The way into the chart reader: a drawing to a grid for each panel, and a refusal for what cannot be trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from orbench_etl.documents import line_roles
from orbench_etl.documents.charts import titles
from orbench_etl.documents.charts.bars import Bar
from orbench_etl.documents.charts.drawing import Drawing, Label, around, text_of
from orbench_etl.documents.charts.legends import Legend, LegendEntry, find_legends, match_series, names_on_bars
from orbench_etl.documents.charts.panels import Panel, find_panels
from orbench_etl.documents.charts.scale import agreeing, slack_of
from orbench_etl.documents.charts.ticks import Lines, Tick, find_ticks
from orbench_etl.documents.charts.values import BarValue, numbers_among, part_numbers, ways_to_tie
from orbench_etl.documents.model import Chart, Picture, Table, Text, join
from orbench_etl.documents.numbers import cell_value
from orbench_etl.domain.claims import Box

LENGTHS_DISAGREE = "The lengths of the bars contradict their printed values."
COLOURS_ALIKE = "Two entries of the legend cannot be told apart."
UNNAMED_BARS = "No label or legend entry says what some of the bars stand for."
NO_BAR = "Some of the printed values could not be tied to a bar."

# In heights of a panel.
_FIGURE_GAP = 0.8
_LEGEND_REACH = 1.0


@dataclass
class Charts:
    blocks: list[Table | Picture] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    """The text that belongs to the charts, and is not to be read again as tables or paragraphs."""


@dataclass(frozen=True)
class _Cell:
    value: BarValue
    tick: Tick | None
    series: LegendEntry | None


def read_charts(drawing: Drawing) -> Charts:
    labels = list(part_numbers(drawing.labels))
    panels = find_panels(drawing, labels, numbers_among(labels))
    return _Reader(drawing, labels, panels).read() if panels else Charts()


class _Reader:
    """Gives each label one role, the surest first: value, axis tick, tick label, legend entry, title."""

    def __init__(self, drawing: Drawing, labels: list[Label], panels: list[Panel]) -> None:
        self._drawing, self._panels = drawing, panels
        self._prose = titles.running_text(labels)
        self._free = [label for label in labels if label not in self._prose]
        self._untitled: set[Panel] = set()
        self._taken: dict[Panel | None, list[Label]] = defaultdict(list)

    def read(self) -> Charts:
        for panel in self._panels:
            self._take(panel, (number.label for number in panel.numbers))
            self._take(panel, (tick.label for axis in panel.axes for tick in axis.ticks))
        bars = {segment.shape for panel in self._panels for bar in panel.row.bars for segment in bar.segments}
        marks = [shape for shape in self._drawing.shapes if shape not in bars]
        legends = [each for each in find_legends(self._free, marks) if self._is_a_legend(each)]
        keyed = [
            line for legend in legends if _is_near(legend, self._panels) for entry in legend for line in entry.lines
        ]
        self._take(None, keyed)
        for panel in self._panels:
            panel.ticks = find_ticks(panel.row, self._not_titles_below(panel), marks)
            self._take(panel, (line for tick in panel.ticks for line in tick.lines))
        axis_titles = {panel: self._axis_titles(panel) for panel in self._panels}
        self._share_axis_titles(axis_titles)
        headings = self._headings(legends)
        charts = Charts()
        for panel in self._panels:
            self._borrow_ticks(panel, headings[panel])
            cells, refusal = self._cells(panel, legends)
            if _is_a_chart(panel, cells, refusal):
                blocks = list(_tables(self._drawing, panel, cells, headings[panel], axis_titles[panel]))
                is_spoiled = sum(
                    bool(cell.string) for each in blocks for row in each.rows[1:] for cell in row[1:]
                ) < len(cells)
                reason = refusal or (UNNAMED_BARS if is_spoiled else None)
                charts.blocks += [*blocks, *([_refused(panel, headings[panel], legends, reason)] if reason else [])]
                charts.labels += self._taken[panel]
        charts.labels += self._taken[None] if charts.blocks else []
        return charts

    def _take(self, panel: Panel | None, labels: Iterable[Label]) -> None:
        taken = dict.fromkeys(labels)
        self._taken[panel] += taken
        self._free = [label for label in self._free if label not in taken]

    def _is_a_legend(self, legend: Legend) -> bool:
        """Logos beside the tick labels of horizontal bars are none, and nor is a tick label after a stray mark."""
        for panel in self._panels:
            row = panel.row
            places = [row.upright(entry.lines[0].rect) for entry in legend]
            feet = [each for each in places if 0 < each.top - row.rect.bottom < 14 * min(each.width, each.height)]
            if row.horizontal and sum(row.rect.left < each.x < row.rect.right for each in feet) == len(legend):
                return False
        return len(legend) > 1 or legend[0].key.is_block

    def _not_titles_below(self, panel: Panel) -> list[Label]:
        """Text between two rows of panels belongs to the nearer."""
        foot = panel.row.shown.bottom
        lower = [each.plot for each in self._panels if each.plot.top > foot]
        return [
            label
            for label in self._free
            if not label.is_level
            or not any(0 <= plot.distance(label.rect) < min(label.rect.top - foot, label.size) for plot in lower)
        ]

    def _axis_titles(self, panel: Panel) -> list[Lines]:
        """One for each axis. The axis after a panel may be the next panel's own."""
        shared = [tick for other in self._panels if other is not panel and other.axes for tick in other.axes[0].ticks]
        panel.axes[1:] = [axis for axis in panel.axes[1:] if axis.ticks[0] not in shared]
        found = [titles.axis_title(panel, axis, self._free) for axis in panel.axes]
        found = found or [titles.axis_title(panel, None, self._free)]
        self._take(panel, (line for lines in found for line in lines))
        return found

    def _share_axis_titles(self, axis_titles: dict[Panel, list[Lines]]) -> None:
        """In a row of panels whose values are of one kind, only the first may have the title."""
        for panel, own in axis_titles.items():
            row = [
                each for each in self._panels if abs(each.row.rect.bottom - panel.row.rect.bottom) < self._drawing.grain
            ]
            named = [each for each in row if any(axis_titles[each])]
            are_alike = all(1 < max(number.value for number in each.numbers) <= 100 for each in row)
            if (
                not any(own)
                and named[:1] == row[:1]
                and len({axis_titles[each][0] for each in named}) == 1
                and are_alike
            ):
                own[0] = axis_titles[row[0]][0]

    def _headings(self, legends: Sequence[Legend]) -> dict[Panel, dict[Bar, tuple[Lines, ...]]]:
        """For each bar, the titles that stand over it or under it, the nearest first."""
        numbers = [label for label in self._free if cell_value(label.string)]
        blocks = titles.blocks_of(label for label in self._free if label not in numbers and len(label.string) > 2)
        prose = [label.rect for label in self._prose if self._drawing.on_page]
        above = {panel: titles.titles_above(panel, blocks, self._panels, prose) for panel in self._panels}
        blocks = [block for block in blocks if not any(block is each.lines for own in above.values() for each in own)]
        own = {
            panel: found + titles.titles_below(panel, blocks, is_titled=bool(found)) for panel, found in above.items()
        }
        for panel, found in own.items():
            self._take(panel, (line for title in found for line in title.lines))
        blocks = [block for block in blocks if block[0] in self._free]
        sections = [label for label in self._free if line_roles.heading_level(label.string)]
        stops = prose + [label.rect for label in (*numbers, *sections) if self._drawing.on_page]
        headings: dict[Panel, dict[Bar, tuple[Lines, ...]]] = {}
        for figure in _figures(self._panels):
            rects = [panel.rect for panel in figure]
            rects += [titles.rect_of(title.lines) for panel in figure for title in own[panel]]
            keys = [entry.rect for legend in legends for entry in legend if _is_near(legend, figure)]
            below_keys = titles.figure_titles(around(rects), blocks, stops)
            others = [panel.rect for panel in self._panels if panel not in figure]
            shared = below_keys or titles.figure_titles(around(rects + keys), blocks, stops + others)
            # Among titled panels, one without a title has lost it, and would pass for the whole figure's subject.
            if sum(bool(own[panel]) for panel in figure) > len(figure) / 2:
                self._untitled |= {panel for panel in figure if not own[panel]}
            for panel in figure:
                headings[panel] = {
                    bar: (*(title.lines for title in own[panel] if bar in title.bars), *shared)
                    for bar in panel.row.bars
                }
        return headings

    def _borrow_ticks(self, panel: Panel, headings: dict[Bar, tuple[Lines, ...]]) -> None:
        """Titled panels that share their categories print them once."""
        if panel.ticks or not all(headings.values()):
            return
        for other in self._panels:
            pairs = dict(zip(other.row.bars, panel.row.bars, strict=False))
            is_alike = other.row.horizontal == panel.row.horizontal and len(other.row.bars) == len(panel.row.bars)
            is_lined_up = all(abs(a.rect.x - b.rect.x) < self._drawing.grain for a, b in pairs.items())
            if len(other.ticks) > 1 and is_alike and is_lined_up and (panel.row.horizontal or panel.axes):
                panel.ticks = [Tick(tick.lines, tuple(pairs[bar] for bar in tick.bars)) for tick in other.ticks]
                return

    def _cells(self, panel: Panel, legends: Sequence[Legend]) -> tuple[list[_Cell], str | None]:
        """The values that can be trusted, and why there are no more."""
        tied, values = _checked_values(panel, self._drawing)
        figure = next(each for each in _figures(self._panels) if panel in each)
        near = [legend for legend in legends if not self._drawing.on_page or _is_near(legend, figure)]
        series = match_series(self._drawing, panel.row, values, near)
        if not any(series.values()) and any(len(tick.bars) > 1 for tick in panel.ticks):
            series = names_on_bars(values, self._free)
        ticks = {bar: tick for tick in panel.ticks for bar in tick.bars}
        if any(len(tick.bars) > 1 for tick in panel.ticks):
            # In a group, a bar's series is that of its foot. A darker tip may look like another series.
            feet = {entry for each in values if each.is_lowest for entry in series[each]}
            series |= {each: [] for each in values if not each.is_lowest and feet.intersection(series[each])}
        cells = [
            _Cell(each, ticks.get(each.bar), series[each][0] if len(series[each]) == 1 else None) for each in values
        ]
        named = [cell for cell in cells if _is_named(cell, panel, bool(series[cell.value]))]
        named = [cell for cell in named if panel not in self._untitled or (cell.tick and cell.series)]
        if len(values) < len(tied):
            return named, LENGTHS_DISAGREE
        if len(named) < len(cells):
            return named, COLOURS_ALIKE if any(len(entries) > 1 for entries in series.values()) else UNNAMED_BARS
        decimals = {each.number.decimals for each in tied}
        loose = [each for each in numbers_among(self._free) if panel.content.holds(each.label.rect)]
        loose += set(panel.numbers) - {each.number for each in tied}
        return named, NO_BAR if not tied or any(each.decimals in decimals for each in loose) else None


def _checked_values(panel: Panel, drawing: Drawing) -> tuple[list[BarValue], list[BarValue]]:
    """The best way to tie numbers to bars, and those of its values that the lengths bear out."""
    row = panel.row
    runs = [tick.bars for tick in panel.ticks if len(tick.bars) > 1]
    # Each bar with a label of its own may belong to either of two axes.
    runs = runs or ([] if panel.ticks and len(panel.axes) > 1 else row.groups)
    run_of = {bar: at for at, run in enumerate(runs) for bar in run}
    options = []
    for way in ways_to_tie(row, panel.printed):
        groups: dict[object, list[BarValue]] = defaultdict(list)
        for value in way:
            groups[run_of.get(value.bar, value.bar)].append(value)
        slack = slack_of(row, drawing.grain)
        options.append((way, agreeing(list(groups.values()), panel.axes, slack, ocr=drawing.ocr)))
    return max(options, key=lambda option: len(option[1]))


def _is_a_chart(panel: Panel, cells: Sequence[_Cell], refusal: str | None) -> bool:
    """Boxes with numbers may line up by chance. A chart has an axis, or names and more than two plain numbers."""
    names = [cell.series.lines for cell in cells if cell.series] + [tick.lines for tick in panel.ticks]
    is_named = sum(any(map(str.isalpha, lines[0].string)) for lines in names) > (len(panel.ticks) > 1)
    are_scores = all(each.decimals or each.label.string.endswith("%") for each in panel.numbers)
    valued = sum(map(bool, panel.printed.values()))
    if panel.axes or (is_named and valued > 2):
        return True
    return refusal != LENGTHS_DISAGREE and are_scores and (is_named or (not panel.ticks and valued > 2))


def _is_named(cell: _Cell, panel: Panel, is_in_legend: bool) -> bool:
    """A bar needs a tick label where others have one, and a legend entry unless the tick label is its alone."""
    names = (*(cell.tick.lines if cell.tick else ()), *(cell.series.lines if cell.series else ()))
    if any("\ufffd" in line.string for line in names):
        return False
    if cell.series:
        return bool(cell.tick) or not panel.ticks
    is_plain = len(cell.value.bar.segments) == 1
    if cell.value.is_part:
        return False
    return (
        cell.tick is not None and len(cell.tick.bars) == 1 and cell.value.is_lowest and (is_plain or not is_in_legend)
    )


def _figures(panels: Sequence[Panel]) -> list[list[Panel]]:
    figures: list[list[Panel]] = []
    for panel in panels:
        reach = _FIGURE_GAP * max(panel.rect.height, panel.rect.width * panel.row.horizontal)
        joined = [each for each in figures if any(other.rect.distance(panel.rect) < reach for other in each)]
        figures = [each for each in figures if each not in joined] + [[*(o for each in joined for o in each), panel]]
    return figures


def _is_near(legend: Legend, figure: Sequence[Panel]) -> bool:
    place = around(entry.rect for entry in legend)
    return any(
        place.distance(panel.rect) < _LEGEND_REACH * max(panel.rect.height, panel.rect.width / 2) for panel in figure
    )


def _tables(
    drawing: Drawing, panel: Panel, cells: Sequence[_Cell], headings: dict[Bar, tuple[Lines, ...]], axes: list[Lines]
) -> Iterator[Table]:
    """One for each part of the panel that has a title or an axis of its own."""
    slack = slack_of(panel.row, drawing.grain)
    parts: dict[tuple[tuple[Lines, ...], Lines], list[_Cell]] = defaultdict(list)
    for cell in cells:
        group = [each.value for each in cells if each.tick is cell.tick]
        axis = next((at for at, each in enumerate(panel.axes) if each.allows(group, slack)), 0)
        parts[headings[cell.value.bar], axes[axis]].append(cell)
    for (names, axis_title), part in parts.items():
        repeats = Counter((cell.tick, cell.series) for cell in part)
        spoiled = {tick for (tick, _), count in repeats.items() if count > 1}
        sound = [cell for cell in part if cell.tick not in spoiled]
        # If most groups hold a series twice, the colours do not stand for series at all.
        if 2 * len(sound) >= len(part):
            table = _table(
                sound,
                tuple(text_of(each) for name in names for each in titles.parted(name)),
                text_of(axis_title) if axis_title else None,
            )
            yield replace(table, ocr=drawing.ocr, box=panel.rect.box)


def _table(cells: Sequence[_Cell], names: tuple[Text, ...], axis: Text | None) -> Table:
    ticks = list(dict.fromkeys(cell.tick for cell in cells))
    series = list(dict.fromkeys(cell.series for cell in cells))
    at = {(cell.tick, cell.series): cell.value for cell in cells}
    rows = [(Text(), *(entry.text() if entry else Text() for entry in series))]
    bars: list[tuple[Box | None, ...]] = [(None,) * len(rows[0])]
    for tick in ticks:
        values = [at.get((tick, entry)) for entry in series]
        printed = (text_of([value.number.label]) if value else Text() for value in values)
        rows.append((_tick_text(tick) if tick else Text(), *printed))
        bars.append((None, *(value.segment.shape.rect.box if value else None for value in values)))
    caption = join([*names, *filter(None, [axis])], ". ")
    chart = Chart(names, axis, tuple(bars))
    return Table(tuple(rows), header_rows=1, caption=caption if caption.string else None, chart=chart)


def _tick_text(tick: Tick) -> Text:
    """Without the tick mark, which OCR may read as a dash at its end."""
    text = text_of(tick.lines)
    return replace(text, string=text.string.rstrip(" -–—") or text.string)


def _refused(panel: Panel, headings: dict[Bar, tuple[Lines, ...]], legends: Sequence[Legend], reason: str) -> Picture:
    names = [lines for own in headings.values() for lines in own] + [tick.lines for tick in panel.ticks]
    names += [entry.lines for legend in legends if _is_near(legend, [panel]) for entry in legend]
    return Picture("; ".join(dict.fromkeys(text_of(lines).string for lines in names)), panel.rect.box, reason)
