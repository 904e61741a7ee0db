"""The pages, the embeddable tables and the feed of a release, rendered from templates."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from orbench_etl.curate.rankings import needs
from orbench_etl.domain.ledger import Ledger, Score, View
from orbench_etl.publish.changes import Change, in_brief
from orbench_etl.publish.data.formats import FORMATS, as_text
from orbench_etl.publish.data.package import terms
from orbench_etl.publish.data.schema import SCHEMA_VERSION, TABLES
from orbench_etl.publish.site import urls
from orbench_etl.publish.site.benchmark_page import BenchmarkPage
from orbench_etl.publish.text import DEMO_NOTICE, MAIN_BENCHMARK, counted, printable, short_quote, shown_value, web_url
from orbench_etl.review.vocabulary import is_policy

_STATIC_FILES = ("site.css", "site.js", "icon.svg")
_MONTHS = "January February March April May June July August September October November December"


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    """One release in the change list and the feed."""

    release: str
    created_at: datetime
    changes: Sequence[Change]

    @property
    def urn(self) -> str:
        return uuid.uuid5(uuid.NAMESPACE_URL, f"orbench-etl:release:{self.release}").urn


def page_files(ledger: Ledger, history: Sequence[HistoryEntry]) -> dict[str, bytes]:
    """`history` starts with the release that is being built."""
    tracked = sorted((each for each in ledger.benchmarks if each.tracked), key=lambda b: (b.id != MAIN_BENCHMARK, b.id))
    shared = {"demo": ledger.demo, "edition": history[0], "tracked": tracked}
    written = {name: files("orbench_etl.publish").joinpath("static", name).read_bytes() for name in _STATIC_FILES}
    written[urls.CHANGES_PAGE] = _render("changes.html", shared, history=history)
    written[urls.FEED] = _render("feed.xml", shared, history=history)
    for benchmark in tracked:
        written |= _benchmark_files(BenchmarkPage(ledger, benchmark), shared)
    front = urls.benchmark_page(tracked[0].id) if tracked else urls.CHANGES_PAGE
    return written | {urls.FRONT_PAGE: written[front]}


def _benchmark_files(facts: BenchmarkPage, shared: dict[str, Any]) -> dict[str, bytes]:
    name = facts.benchmark.id
    embeds = {
        urls.embed_page(name, view): _render("embed.html", shared, facts=facts, shown=facts.views[view])
        for view in View
    }
    return embeds | {
        urls.benchmark_page(name): _render("benchmark.html", shared, facts=facts, charts=_charts(facts)),
        urls.evidence_page(name): _render("evidence.html", shared, facts=facts),
    }


def _charts(facts: BenchmarkPage) -> dict[str, Markup | None]:
    if not facts.entries:
        return {"over_time": None, "tradeoff": None}
    from orbench_etl.publish.site import charts

    return {"over_time": charts.over_time(facts), "tradeoff": charts.tradeoff(facts)}


def _render(template: str, shared: dict[str, Any], **context: object) -> bytes:
    return _environment().get_template(template).render(shared, **context).encode()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("orbench_etl.publish"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_finalized,
    )
    environment.filters |= {"percent": _percent, "printed": _printed, "day": _day, "month": _month, "text": as_text}
    environment.filters |= {"counted": counted, "web_url": web_url, "short_quote": short_quote, "in_brief": in_brief}
    environment.tests["policy"] = is_policy
    environment.globals |= {"address": urls, "needs": needs, "terms": terms(), "DEMO_NOTICE": DEMO_NOTICE}
    environment.globals |= {"TABLES": TABLES, "FORMATS": FORMATS, "SCHEMA_VERSION": SCHEMA_VERSION}
    return environment


def _finalized(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return printable(value)
    return "" if value is None else value


def _percent(value: Decimal) -> str:
    return f"{value:f}%"


def _printed(score: Score) -> str:
    return shown_value(score.value, score.value_pct, score.interpretation.metric)


def _month(day: date, short: bool = False) -> str:
    """Not by strftime, which follows the machine's language."""
    return f"{_MONTHS.split()[day.month - 1][: 3 if short else None]} {day.year}"


def _day(day: date, short: bool = False) -> str:
    return f"{day.day} {_month(day, short)}"
