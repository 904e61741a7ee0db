"""Random bar charts, drawn by matplotlib or written as SVG, and a plain view of what was read from a chart."""

import io
import random
from dataclasses import dataclass, replace
from html import escape

import matplotlib
from matplotlib.figure import Figure

from orbench_etl.documents.model import Picture, Table
from orbench_etl.documents.opening import open_document

MODELS = ("Nova 2", "Nova 2 mini", "Orion-7B", "Lyra 3.5 Pro", "Vega-R1", "Atlas 4", "Draco-72B-Chat", "Mira 1.5")
BENCHMARKS = ("MMLU", "IFEval", "GSM8K", "AIME 2025", "GPQA Diamond", "HumanEval", "SWE-bench Verified", "XSTest")
PALETTES = (
    ("#1f77b4", "#ff7f0e", "#2ca02c", "#d62728", "#9467bd"),
    ("#2f6bff", "#8c8c8c", "#aaaaaa", "#c8c8c8", "#e4e4e4"),
    ("#0b3954", "#087e8b", "#bfd7ea", "#ff5a5f", "#f4d35e"),
)
HATCHES = ("", "//", "\\\\", "||", "--")


@dataclass(frozen=True)
class Panel:
    title: str
    categories: tuple[str, ...]
    values: tuple[tuple[str | None, ...], ...]
    """For each category, one for each series."""


@dataclass(frozen=True)
class Plot:
    panels: tuple[Panel, ...]
    series: tuple[str, ...] = ("",)
    horizontal: bool = False
    stacked: bool = False
    hatched: bool = False
    inside: bool = False
    rotation: int = 0
    align: str = "center"
    floor: int = 0
    axis: bool = True
    grid: bool = False
    legend: str = "above"
    colours: tuple[str, ...] = PALETTES[0]
    lengths: tuple[tuple[float, ...], ...] | None = None
    """Of the first panel's bars, where they are to differ from its values."""

    def truth(self):
        return {
            (panel.title, category, name, value)
            for panel in self.panels
            for category, row in zip(panel.categories, panel.values, strict=True)
            for name, value in zip(self.series, row, strict=True)
            if value
        }

    def length(self, panel, category, series):
        if self.lengths and panel is self.panels[0]:
            return self.lengths[category][series]
        return float((panel.values[category][series] or "0").rstrip("%"))


def one_panel(values, categories=MODELS, title="IFEval", **options):
    rows = tuple(row if isinstance(row, tuple) else (row,) for row in values)
    return Plot((Panel(title, tuple(categories[: len(rows)]), rows),), **options)


def random_plot(seed):
    dice = random.Random(seed)
    kind = dice.choice(("plain", "grouped", "grouped", "stacked"))
    series = ("",) if kind == "plain" else tuple(dice.sample(MODELS, dice.randint(2, 3 if kind == "stacked" else 4)))
    names = MODELS if kind == "plain" else BENCHMARKS
    decimals, sign = dice.choice((0, 1, 1, 1, 2)), dice.choice(("", "", "%"))
    low, high = (14, 33) if kind == "stacked" else (dice.choice((12, 50)), 97)

    def value(may_lack):
        return None if may_lack and dice.random() < 0.08 else f"{dice.uniform(low, high):.{decimals}f}{sign}"

    def panel(title):
        categories = tuple(dice.sample(names, dice.randint(3, 5 if kind == "plain" else 4)))
        rows = (tuple(value(kind == "grouped" and at > 0) for at in range(len(series))) for _ in categories)
        return Panel(title, categories, tuple(rows))

    titles = dice.sample(BENCHMARKS if kind == "plain" else ("Without tools", "With tools"), dice.choice((1, 1, 2)))
    plot = Plot(tuple(map(panel, titles)), series, stacked=kind == "stacked", colours=dice.choice(PALETTES))
    rotation = dice.choice((0, 0, 30, 45, 90))
    return replace(
        plot,
        horizontal=dice.random() < 0.3,
        hatched=kind == "grouped" and dice.random() < 0.25,
        inside=plot.stacked or dice.random() < 0.2,
        rotation=rotation,
        align=dice.choice(("center", "right")) if rotation in (30, 45) else "center",
        floor=40 if low == 50 and dice.random() < 0.6 else 0,
        axis=dice.random() < 0.75,
        grid=dice.random() < 0.4,
        legend=dice.choice(("above", "beside", "below")),
    )


def by_matplotlib(plot, file_format):
    lanes = max(len(panel.categories) for panel in plot.panels) * (1 if plot.stacked else len(plot.series))
    along = max(0.62 * lanes, 1.55 * max(len(panel.categories) for panel in plot.panels))
    size = (5.5, 1.5 + 0.3 * lanes) if plot.horizontal else (along + 0.8, 4.4)
    figure = Figure(
        figsize=(size[0] * len(plot.panels) + 1.6 * (plot.legend == "beside"), size[1]), layout="constrained"
    )
    for axes, panel in zip(figure.subplots(1, len(plot.panels), squeeze=False)[0], plot.panels, strict=True):
        _draw_panel(axes, plot, panel)
    if len(plot.series) > 1:
        where = {"above": "outside upper center", "beside": "outside right center", "below": "outside lower center"}
        columns = 1 if plot.legend == "beside" else len(plot.series)
        figure.legend(*axes.get_legend_handles_labels(), loc=where[plot.legend], ncols=columns, fontsize=9)
    output = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(output, format=file_format, dpi=110)
    return in_a_page(output.getvalue().decode()).encode() if file_format == "svg" else output.getvalue()


def saved(draw):
    """A PDF of the axes that the function draws on."""
    figure, output = Figure(layout="constrained"), io.BytesIO()
    draw(figure.subplots())
    figure.savefig(output, format="pdf")
    return output.getvalue()


def _draw_panel(axes, plot, panel):
    count = 1 if plot.stacked else len(plot.series)
    places, base = range(len(panel.categories)), [0.0] * len(panel.categories)
    for at, name in enumerate(plot.series):
        lengths = [plot.length(panel, place, at) for place in places]
        shift = 0 if plot.stacked else (at - (count - 1) / 2) * 0.8 / count
        look = {"color": plot.colours[0 if plot.hatched else at], "hatch": HATCHES[at] if plot.hatched else None}
        draw = axes.barh if plot.horizontal else axes.bar
        bars = draw([place + shift for place in places], lengths, 0.8 / count, base, label=name, edgecolor="w", **look)
        inside = {"label_type": "center"} if plot.stacked else {"padding": -38 if plot.horizontal else -14}
        where = inside if plot.inside else {"padding": 2}
        axes.bar_label(bars, [row[at] or "" for row in panel.values], fontsize=8, **where)
        base = [sum(pair) for pair in zip(base, lengths, strict=True)] if plot.stacked else base
    categories, values = (axes.yaxis, axes.xaxis) if plot.horizontal else (axes.xaxis, axes.yaxis)
    turn = {} if plot.horizontal else {"rotation": plot.rotation, "ha": plot.align}
    categories.set_ticks(places, panel.categories, fontsize=9, **turn)
    (axes.set_xlim if plot.horizontal else axes.set_ylim)(plot.floor, 112)
    values.set_label_text("Score (%)")
    values.grid(plot.grid)
    values.set_visible(plot.axis)
    axes.set_axisbelow(True)
    axes.set_title(panel.title)


def in_a_page(svg):
    return f"<!doctype html><html><body><p>The figure gives our results.</p>{svg[svg.index('<svg') :]}</body></html>"


def as_svg(plot):
    """As a web page's chart library writes it: rounded bars, styles by class, and groups that are moved into place."""
    lanes = max(len(panel.categories) for panel in plot.panels) * (1 if plot.stacked else len(plot.series))
    along = max(lanes * (30 if plot.horizontal else 62), 0 if plot.horizontal else 580)
    width, height = (600, along + 150) if plot.horizontal else (along + 110, 520)
    fills = "".join(f".s{at}{{fill:{colour}}}" for at, colour in enumerate(plot.colours))
    parts = [f"<style>text{{font:12px sans-serif;fill:#111}}.title{{font-size:16px}}{fills}</style>"]
    for at, name in enumerate(plot.series if len(plot.series) > 1 else ()):
        key = f'<circle class="s{at}" cx="6" cy="6" r="6"/><text x="18" y="6" dy=".35em">{escape(name)}</text>'
        parts.append(f'<g transform="translate({60 + 135 * at} 12)">{key}</g>')
    for at, panel in enumerate(plot.panels):
        origin = f"{at * width + (160 if plot.horizontal else 70)},80"
        parts.append(f'<g transform="translate({origin})">{"".join(_svg_panel(plot, panel, along))}</g>')
    size = f'width="{width * len(plot.panels)}" height="{height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(parts)}</svg>'


def _svg_panel(plot, panel, along):
    reach = 380 if plot.horizontal else 300
    count, step = 1 if plot.stacked else len(plot.series), along / len(panel.categories)
    thickness = 0.75 * step / count

    def far(value):
        return max(value - plot.floor, 0) * reach / (105 - plot.floor)

    def text(words, place, out, anchor="middle", turn=0):
        x, y = (out, place) if plot.horizontal else (place, reach - out)
        where = f'transform="translate({x:.1f},{y:.1f}) rotate({-turn})" text-anchor="{anchor}"'
        return f'<text {where} dominant-baseline="central"><tspan>{escape(words)}</tspan></text>'

    yield f'<text class="title" y="-20">{escape(panel.title)}</text>'
    for tick in range(plot.floor, 101, 20) if plot.axis else ():
        yield text(str(tick), along + 14, far(tick)) if plot.horizontal else text(str(tick), -8, far(tick), "end")
    for row, category in enumerate(panel.categories):
        turn = 0 if plot.horizontal else plot.rotation
        yield text(category, (row + 0.5) * step, -12, "end" if plot.horizontal or turn else "middle", turn)
        start = 0
        for at, value in enumerate(panel.values[row]):
            place = (row + 0.125) * step + (0 if plot.stacked else at * thickness)
            length = far(plot.length(panel, row, at))
            box = (start, place, length, thickness - 2)
            box = box if plot.horizontal else (place, reach - start - length, thickness - 2, length)
            clear = 26 if plot.horizontal else 10
            out = start + length / 2 if plot.stacked else length - clear if plot.inside else length + clear
            if value:
                yield '<rect class="s{}" rx="2" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>'.format(at, *box)
                yield text(value, place + thickness / 2 - 1, out)
            start += length * plot.stacked


def by_chromium(page, plot, file_format):
    page.set_content(in_a_page(as_svg(plot)))
    if file_format == "png":
        return page.locator("svg").screenshot()
    size = page.locator("svg").bounding_box()
    return page.pdf(width=f"{size['width'] + 40}px", height=f"{size['height'] + 120}px")


def chart_blocks(data, **options):
    blocks = open_document(data, **options).blocks(0)
    charts = [block for block in blocks if isinstance(block, Table) and block.chart]
    return charts, [block.refusal for block in blocks if isinstance(block, Picture) and block.refusal]


def values_in(charts):
    """As Plot.truth gives them."""
    return {
        (table.chart.titles[0].string if table.chart.titles else "", row[0].string, name.string, cell.string)
        for table in charts
        for row in table.rows[1:]
        for name, cell in zip(table.rows[0][1:], row[1:], strict=True)
        if cell.string
    }
