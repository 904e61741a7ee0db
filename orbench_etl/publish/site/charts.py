"""The two charts of a benchmark's page. Each is drawn once; its marks say in which views they show."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from markupsafe import Markup
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from orbench_etl.curate.rankings import SOURCES_OF_VIEW, RankableScore
from orbench_etl.domain.benchmarks import Metric
from orbench_etl.domain.ledger import SourceKind, View
from orbench_etl.publish.site.benchmark_page import BenchmarkPage, ViewSummary
from orbench_etl.publish.site.canvas import Canvas, canvas
from orbench_etl.publish.site.chart_labels import Point
from orbench_etl.publish.site.urls import evidence_link

# Shape as well as colour tells the sources apart.
_MARKERS = {SourceKind.OFFICIAL_LEADERBOARD: "o", SourceKind.LAB_CLAIM: "s", SourceKind.THIRD_PARTY: "^"}
_DAYS_IN_A_YEAR = 365.25
_MOST_TICKS = 5
_ROOM_BELOW_ZERO = 0.04
"""The best scores crowd at zero, and their names need a place."""


def over_time(facts: BenchmarkPage) -> Markup | None:
    """Every dated score, with the line of who held number one."""
    dated = {entry: (_year(entry.date), float(entry.value_pct)) for entry in facts.entries if entry.date}
    if not dated:
        return None
    starts = [_year(period.start) for view in facts.views.values() for period in view.records]
    years = [*starts, *(x for x, _ in dated.values())]
    first, last = int(min(years)), int(max(years)) + 1
    with canvas("over-time", "Model’s release, or date of the document", _axis_title(facts.metric)) as chart:
        chart.axes.set_xlim(first, last)
        chart.axes.xaxis.set_major_locator(MaxNLocator(_MOST_TICKS, integer=True))
        chart.axes.xaxis.set_major_formatter(StrMethodFormatter("{x:.0f}"))
        chart.axes.set_ylim(_percent_axis(chart.axes.yaxis, (y for _, y in dated.values())))
        for entry, point in dated.items():
            views = [view for view in View if entry.score.source_kind in SOURCES_OF_VIEW[view]]
            _dot(chart, entry, point, _shown_in(views), f"{entry.value_pct:f}%, {entry.date}")
        for view in facts.views.values():
            _number_one(chart, view, dated, until=max(years))
        return chart.svg(f"{facts.metric.name} over time, one dot for each score")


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
        chart.axes.set_xlim(_percent_axis(chart.axes.xaxis, (x for x, _ in points)))
        chart.axes.set_ylim(_percent_axis(chart.axes.yaxis, (y for _, y in points)))
        for (claim_id, best), views in shown.items():
            if (entry := rows.get(claim_id)) and entry.companion:
                figures = f"{entry.value_pct:f}% and {entry.companion.value_pct:f}%"
                _dot(chart, entry, _pair(entry), _shown_in(views) + ("" if best else " beaten"), figures)
        for view in facts.views.values():
            _front(chart, view)
        return chart.svg(f"{facts.metric.name} against {facts.companion.name.lower()}, one dot for each model")


def _number_one(chart: Canvas, view: ViewSummary, dated: dict[RankableScore, Point], until: float) -> None:
    if not view.records:
        return
    steps = [
        (_year(day) if day else until, float(period.entry.value_pct))
        for period in view.records
        for day in (period.start, period.end)
    ]
    holders = [period.entry for period in reversed(view.records)]
    named = [((_year(entry.date), float(entry.value_pct)), _name(entry)) for entry in holders if entry.date]
    dots = [point for entry, point in dated.items() if entry.score.source_kind in SOURCES_OF_VIEW[view.view]]
    chart.labelled_line(steps, named, dots, _shown_in([view.view]))


def _front(chart: Canvas, view: ViewSummary) -> None:
    if view.tradeoffs:
        named = [(_pair(entry), _name(entry)) for entry in view.tradeoffs]
        dots = [_pair(row) for row in view.rows if row.companion]
        chart.labelled_line([point for point, _ in named], named, dots, _shown_in([view.view]))


def _dot(chart: Canvas, entry: RankableScore, point: Point, classes: str, figures: str) -> None:
    kind = entry.score.source_kind
    classes = f"{kind} {classes}" + ("" if entry.comparable else " apart")
    chart.dot(point, _MARKERS[kind], classes, evidence_link(entry.score), f"{_name(entry)}: {figures}")


def _percent_axis(axis: Axis, values: Iterable[float]) -> tuple[float, float]:
    """Set ticks from zero to a round number above the values, and return the limits of the axis."""
    ticks = MaxNLocator(_MOST_TICKS, steps=[1, 2, 2.5, 5, 10]).tick_values(0, max(1.0, *values))
    axis.set_ticks(ticks)
    axis.set_major_formatter(StrMethodFormatter("{x:g}%"))
    return -_ROOM_BELOW_ZERO * float(ticks[-1]), float(ticks[-1])


def _axis_title(metric: Metric) -> str:
    return f"{metric.name} ({metric.better} is better)"


def _shown_in(views: Iterable[View]) -> str:
    return " ".join(["by-view", *(f"in-{view}" for view in views)])


def _pair(entry: RankableScore) -> Point:
    return float(entry.value_pct), float(entry.companion.value_pct if entry.companion else "nan")


def _name(entry: RankableScore) -> str:
    return entry.score.model_name or entry.model_id


def _year(day: date) -> float:
    return day.year + (day.timetuple().tm_yday - 1) / _DAYS_IN_A_YEAR
