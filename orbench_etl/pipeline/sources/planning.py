"""What a crawl is asked to do: which sources have their turn, in which order, and with which settings."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from importlib.metadata import version
from importlib.util import find_spec

from sqlmodel import select

from orbench_etl.crawl import services
from orbench_etl.crawl.http.robots import PRODUCT
from orbench_etl.crawl.protocol import Plan, Politeness, Record, Role, SourceReport, Visit
from orbench_etl.documents.metadata.describe import Hints
from orbench_etl.domain.hosts import host_of
from orbench_etl.domain.sources import Access, FetchOutcome, Source, SourceType
from orbench_etl.store.home import Home
from orbench_etl.store.tables.sources import HostPause, SourceState

DEFAULT_SINCE = date(2023, 1, 1)
DEFAULT_CAP = 500
# The rest of the run's 50 requests are for later pages of long lists.
GITHUB_SOURCES_WITHOUT_TOKEN = 30
_CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_MANUAL = "It has `access: manual`, so it is never requested."
_NO_TURN = (
    f"Without GITHUB_TOKEN, GitHub allows 60 requests an hour, so {GITHUB_SOURCES_WITHOUT_TOKEN} sources there are "
    "crawled in a run, and this one waits for its turn. Set GITHUB_TOKEN to crawl them all in every run."
)
_NO_EXTRA = "It has `render: true`, which needs Chromium and the `browser` extra. Run `make install EXTRAS=browser`."
_NO_CHROMIUM = (
    "It has `render: true`, and no Chromium was found. Install it, or name it in the setting `chromium_path`."
)


def plan_crawl(home: Home, sources: Sequence[Source]) -> tuple[Plan, list[Record]]:
    """The plan, and the outcomes of the sources that it leaves out."""
    settings = home.settings
    with home.read() as session:
        pauses = session.exec(select(HostPause).where(HostPause.until > datetime.now(UTC))).all()
        states = {row.id: row for row in session.exec(select(SourceState))}
    since, cap = settings.crawl_since or DEFAULT_SINCE, settings.crawl_cap or DEFAULT_CAP
    ordered = sorted(sources, key=lambda source: _last_turn(source, states.get(source.id)))
    chromium = _chromium(home) if any(source.render for source in sources) else None
    left_out = {report.source_id: report for report in _left_out(ordered, chromium)}
    crawled = [replace(x, since=x.since or since, cap=x.cap or cap) for x in ordered if x.id not in left_out]
    plan = Plan(
        tuple(crawled),
        Politeness(user_agent(settings.contact), settings.crawl_delay, settings.crawl_timeout),
        pauses={pause.host: pause.until for pause in pauses},
        complete=frozenset(source.id for source in crawled if _is_complete(source, states.get(source.id))),
        proxy_url=settings.proxy_url,
        chromium=chromium if any(source.render for source in crawled) else None,
    )
    return plan, [record for x in ordered if x.id in left_out for record in _records(x, left_out[x.id])]


def user_agent(contact: str | None) -> str:
    reachable = " ".join((contact or "").encode("ascii", errors="replace").decode().split())
    purpose = "collects published benchmark scores"
    about = f"{purpose}; contact: {reachable}" if reachable else purpose
    return f"{PRODUCT}/{version(PRODUCT)} ({about}) Scrapy/{version('scrapy')}"


def _last_turn(source: Source, state: SourceState | None) -> datetime:
    """Sources that were put off come first. The others keep the order of their file, unless they must take turns."""
    if state is None or (state.outcome == FetchOutcome.DEFERRED and not state.last_fetched_at):
        return datetime.min.replace(tzinfo=UTC)
    takes_turns = state.outcome == FetchOutcome.DEFERRED or _shares_github_allowance(source)
    return state.last_checked_at if takes_turns else datetime.max.replace(tzinfo=UTC)


def _is_complete(source: Source, state: SourceState | None) -> bool:
    if not (state and state.complete_since and source.since):
        return False
    return state.url == source.url and state.complete_since <= source.since


def _chromium(home: Home) -> str | None:
    chosen = home.settings.chromium_path
    names = (str(home.path / chosen.expanduser()),) if chosen else _CHROMIUM_NAMES
    return next(filter(None, map(shutil.which, names)), None)


def _left_out(sources: Sequence[Source], chromium: str | None) -> Iterator[SourceReport]:
    github_turns = 0
    for source in sources:
        if source.access is Access.MANUAL:
            yield SourceReport(source.id, FetchOutcome.MANUAL, f"{_MANUAL} {source.terms or ''}".strip())
        elif source.render and (lack := _what_rendering_lacks(chromium)):
            yield SourceReport(source.id, FetchOutcome.NEEDS_JAVASCRIPT, lack)
        elif _shares_github_allowance(source):
            github_turns += 1
            if github_turns > GITHUB_SOURCES_WITHOUT_TOKEN:
                yield SourceReport(source.id, FetchOutcome.DEFERRED, _NO_TURN)


def _what_rendering_lacks(chromium: str | None) -> str | None:
    if not find_spec("scrapy_playwright"):
        return _NO_EXTRA
    return None if chromium else _NO_CHROMIUM


def _shares_github_allowance(source: Source) -> bool:
    is_on_github = source.kind is SourceType.GITHUB_ORG and host_of(source.url) in (
        services.GITHUB,
        services.GITHUB_API,
    )
    return is_on_github and not services.token(services.GITHUB_TOKEN)


def _records(source: Source, report: SourceReport) -> Iterator[Record]:
    yield report
    if source.kind is SourceType.DOCUMENT:
        hints = Hints(source.title, source.published, source.document_kind, source.about)
        cause = _MANUAL if report.outcome is FetchOutcome.MANUAL else report.cause
        yield Visit(Role.DOCUMENT, source.url, source.id, report.outcome, cause, hints=hints, lab=source.lab)
