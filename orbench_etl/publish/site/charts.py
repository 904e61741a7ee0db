"""The two charts of a benchmark's page. Each is drawn once; its marks say in which views they show."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from markupsafe import Markup
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from orbench_etl.curate.rankings import RankableScore
from orbench_etl.domain.benchmarks import Metric
from orbench_etl.domain.ledger import SourceKind, View
from orbench_etl.publish.site.benchmark_page import BenchmarkPage, ViewSummary
from orbench_etl.publish.site.canvas import Canvas, Shape, canvas
from orbench_etl.publish.site.chart_labels import Point
from orbench_etl.publish.site.render import month, shown_figure
from orbench_etl.publish.site.urls import evidence_link

# Shape as well as colour tells the sources apart.
_MARKERS: dict[SourceKind, Shape] = {
    SourceKind.OFFICIAL_LEADERBOARD: "circle",
    SourceKind.INDEPENDENT_RUN: "down",
    SourceKind.LAB_CLAIM: "square",
    SourceKind.THIRD_PARTY: "up",
}
_DAYS_IN_A_YEAR = 365.25
_MOST_TICKS = 5
_MONTHS_BETWEEN_TICKS = (1, 2, 3, 6, 12, 24, 60, 120, 1200, 12_000)
_MARGIN = 0.04
"""The best scores crowd at one end, and their names need a place."""


@dataclass(frozen=True, slots=True)
class TimeChart:
    svg: Markup
    kinds: dict[SourceKind, list[View]]
    """The sources that have dots, and the views in which they do."""
    moved: int
    crowded_out: int
    undated: int
    with_hollow_dots: list[View]


def over_time(facts: BenchmarkPage) -> TimeChart | None:
    """Each score at its own date, with the line of who held number one."""
    views: dict[str, list[View]] = defaultdict(list)
    for view, entries in facts.entries.items():
        for entry in entries:
            views[entry.score.claim_id].append(view)
    periods = [period for shown in facts.views.values() for period in shown.records]
    # Where dots compete for a place, record holders come first, then the scores that stand for their models.
    ranked = [row for shown in facts.views.values() for row in shown.rows]
    candidates = [*(period.entry for period in periods), *ranked, *(e for each in facts.entries.values() for e in each)]
    scores = {entry.score.claim_id: entry for entry in candidates}
    wanted = {key: (_year(e.score.date), float(e.on_scale)) for key, e in scores.items() if e.score.date}
    if not wanted:
        return None
    years = [*(_year(period.start) for period in periods), *(x for x, _ in wanted.values())]
    with canvas(
        "over-time", "Date of the document, or a board’s date for the model", _axis_title(facts.metric)
    ) as chart:
        chart.axes.set_xlim(_time_axis(chart.axes.xaxis, min(years), max(years)))
        chart.axes.set_ylim(_value_axis(chart.axes.yaxis, facts.metric, [y for _, y in wanted.values()]))
        dots = {key: point for key, point in zip(wanted, chart.spread(list(wanted.values())), strict=True) if point}
        kinds: dict[SourceKind, set[View]] = defaultdict(set)
        for key, point in dots.items():
            entry = scores[key]
            _dot(chart, entry, point, _shown_in(views[key]), f"{shown_figure(entry)}, {entry.score.date}")
            kinds[entry.score.source_kind].update(views[key])
        for shown in facts.views.values():
            _number_one(chart, shown, {key: dot for key, dot in dots.items() if shown.view in views[key]}, max(years))
        return TimeChart(
            svg=chart.svg(f"{facts.metric.name} over time, one dot for each score"),
            kinds={kind: sorted(kinds[kind]) for kind in SourceKind if kind in kinds},
            moved=sum(dots[key] != wanted[key] for key in dots),
            crowded_out=len(wanted) - len(dots),
            undated=len(scores) - len(wanted),
            with_hollow_dots=sorted({view for key in dots if not scores[key].comparable for view in views[key]}),
        )


def tradeoff(facts: BenchmarkPage) -> Markup | None:
    """The ranked metric against its companion, with the best trade-offs joined and named."""
    shown: dict[tuple[str, bool], list[View]] = defaultdict(list)
    rows = {row.score.claim_id: row for view in facts.views.values() for row in view.rows if row.companion}
    for view in facts.views.values():
        for row in view.rows:
            shown[row.score.claim_id, row in view.tradeoffs].append(view.view)
    if not rows or facts.companion is None:
        return None
    points = [_pair(row) for row in rows.values()]
    with canvas("tradeoff", _axis_title(facts.metric), _axis_title(facts.companion)) as chart:
        chart.axes.set_xlim(_value_axis(chart.axes.xaxis, facts.metric, [x for x, _ in points]))
        chart.axes.set_ylim(_value_axis(chart.axes.yaxis, facts.companion, [y for _, y in points]))
        for (claim_id, best), views in shown.items():
            if (entry := rows.get(claim_id)) and entry.companion:
                figures = f"{shown_figure(entry)} and {shown_figure(entry.companion)}"
                _dot(chart, entry, _pair(entry), _shown_in(views) + ("" if best else " beaten"), figures)
        for view in facts.views.values():
            _front(chart, view)
        return chart.svg(f"{facts.metric.name} against {facts.companion.name.lower()}, one dot for each model")


def _number_one(chart: Canvas, view: ViewSummary, dots: dict[str, Point], until: float) -> None:
    if not view.records:
        return
    steps = [
        (_year(day) if day else until, float(period.entry.on_scale))
        for period in view.records
        for day in (period.start, period.end)
    ]
    holders = [period.entry for period in reversed(view.records)]
    named = [(dots[entry.score.claim_id], _name(entry)) for entry in holders if entry.score.claim_id in dots]
    chart.labelled_line(steps, named, list(dots.values()), _shown_in([view.view]))


def _front(chart: Canvas, view: ViewSummary) -> None:
    if view.tradeoffs:
        named = [(_pair(entry), _name(entry)) for entry in view.tradeoffs]
        dots = [_pair(row) for row in view.rows if row.companion]
        chart.labelled_line([point for point, _ in named], named, dots, _shown_in([view.view]))


def _dot(chart: Canvas, entry: RankableScore, point: Point, classes: str, figures: str) -> None:
    kind = entry.score.source_kind
    classes = f"{kind} {classes}" + ("" if entry.comparable else " apart")
    title = f"{_name(entry)}: {figures}" + (f". {entry.caveat}" if entry.caveat else "")
    chart.dot(point, _MARKERS[kind], classes, evidence_link(entry.score), title)


def _value_axis(axis: Axis, metric: Metric, values: Sequence[float]) -> tuple[float, float]:
    """Set round ticks around the values, and return the limits of the axis. Dots, unlike bars, need no zero."""
    low, high, is_percent = min(values), max(values), metric.scale == "percent"
    if high - low < 1:
        low, high = low - 0.5, high + 0.5
    ticks = [float(tick) for tick in MaxNLocator(_MOST_TICKS, steps=[1, 2, 2.5, 5, 10]).tick_values(low, high)]
    ticks = [tick for tick in ticks if 0 <= tick <= 100] if is_percent else ticks
    axis.set_ticks(ticks)
    axis.set_major_formatter(StrMethodFormatter("{x:g}%" if is_percent else "{x:g}"))
    low, high = min([low, *ticks]), max([high, *ticks])
    return low - _MARGIN * (high - low), high


def _time_axis(axis: Axis, first: float, last: float) -> tuple[float, float]:
    """Set ticks at whole months or years, and return the limits of the axis."""
    margin = max(_MARGIN * (last - first), 1 / 12)
    first, last = first - margin, last + margin
    step = next(step for step in _MONTHS_BETWEEN_TICKS if (last - first) * 12 / step < _MOST_TICKS)
    months = [count for count in range(int(first * 12) + 1, int(last * 12) + 1) if count % step == 0]
    days = [date(count // 12, count % 12 + 1, 1) for count in months if date.min.year <= count // 12 <= date.max.year]
    axis.set_ticks(
        [_year(day) for day in days], [month(day, short=True) if step < 12 else str(day.year) for day in days]
    )
    return first, last


def _axis_title(metric: Metric) -> str:
    return f"{metric.name} ({metric.better} is better)"


def _shown_in(views: Iterable[View]) -> str:
    return " ".join(["by-view", *(f"in-{view}" for view in views)])


def _pair(entry: RankableScore) -> Point:
    return float(entry.on_scale), float(entry.companion.on_scale if entry.companion else "nan")


def _name(entry: RankableScore) -> str:
    return entry.score.model_name or entry.model_id


def _year(day: date) -> float:
    return day.year + (day.timetuple().tm_yday - 1) / _DAYS_IN_A_YEAR
