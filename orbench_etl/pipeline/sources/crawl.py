"""Crawls sources and records what they gave. Extraction is a step of its own."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from importlib.metadata import version

from sqlmodel import col, delete, select

from orbench_etl.catalog.labs import load_labs, unknown_lab_note
from orbench_etl.crawl.http.robots import PRODUCT
from orbench_etl.crawl.process import CrawlerStoppedError, run_crawl
from orbench_etl.crawl.protocol import Pause, Plan, Politeness, Progress, Record, Role, SourceReport, Visit
from orbench_etl.crawl.recrawl import judged_for_silence
from orbench_etl.documents.metadata.describe import FrontMatter, Hints
from orbench_etl.domain.sources import Access, FetchOutcome, Source, SourceType
from orbench_etl.pipeline.ingest.metadata import MetadataReader
from orbench_etl.pipeline.sources.health import unchecked_documents, unfetched_documents
from orbench_etl.pipeline.sources.state import ingest_visits, record_source, remembered
from orbench_etl.store.home import Home
from orbench_etl.store.tables.sources import HostPause, SourceState

DEFAULT_SINCE = date(2023, 1, 1)
DEFAULT_CAP = 500
_MANUAL = "It has `access: manual`, so it is never requested."


@dataclass
class CrawlSummary:
    outcomes: Counter[str] = field(default_factory=Counter)
    """Of the sources."""
    new_documents: int = 0
    new_revisions: int = 0
    """Of documents that were held already."""
    unchanged: int = 0
    not_fetched: int = 0
    failures: dict[str, str] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)

    def counts(self) -> dict[str, int]:
        return {
            "sources": self.outcomes.total(),
            "failed_sources": len(self.failures),
            "new_documents": self.new_documents,
            "new_revisions": self.new_revisions,
            "unchanged_documents": self.unchanged,
            "unfetched_documents": self.not_fetched,
        }

    def line(self, title: str) -> str:
        outcomes = ", ".join(f"{self.outcomes[each]} {each.words}" for each in FetchOutcome if self.outcomes[each])
        missing = f", {self.not_fetched} could not be fetched (see `orbench status`)" if self.not_fetched else ""
        return (
            f"{title}: {outcomes or 'none'}. Documents: {self.new_documents} new, {self.new_revisions} revised, "
            f"{self.unchanged} unchanged{missing}."
        )


def crawl_sources(
    home: Home, sources: Iterable[Source], progress: Callable[[int, int], None] | None = None
) -> CrawlSummary:
    """A source that fails is recorded and reported. Only a fault of the home itself, such as a full disk, is raised."""
    listed = list(sources)
    enabled = [source for source in listed if source.enabled]
    _forget(home, [source.id for source in listed if not source.enabled])
    if not enabled:
        return CrawlSummary()
    # One crawl at a time, so that each host's limits hold across runs and machines.
    with home.lock("crawl"), MetadataReader() as metadata:
        recorder = _Recorder(home, enabled, metadata, progress)
        recorder.take(
            [record for source in enabled if source.access is Access.MANUAL for record in _manual_records(source)]
        )
        if crawled := [source for source in enabled if source.access is Access.CRAWL]:
            plan = replace(_plan(home, crawled), snapshots_url=home.snapshots.url)
            try:
                with closing(run_crawl(plan, remembered(home, crawled, datetime.now(UTC)))) as batches:
                    for batch in batches:
                        recorder.take(batch)
            except CrawlerStoppedError as error:
                recorder.take([SourceReport(each, FetchOutcome.FAILED, str(error)) for each in recorder.unreported])
    covered = {source.id for source in enabled}
    gaps = [each.source_id for each in unfetched_documents(home)] + [
        each.source_id for each in unchecked_documents(home)
    ]
    return replace(recorder.summary, not_fetched=sum(source_id in covered for source_id in gaps))


def check_source(home: Home, source: Source, cap: int) -> tuple[SourceReport, list[Visit]]:
    """Tries a source as on a first crawl, and stores nothing. It need not be enabled."""
    if source.access is Access.MANUAL:
        return SourceReport(source.id, FetchOutcome.MANUAL, _manual_cause(source)), []
    with home.lock("crawl"):
        records = [record for batch in run_crawl(_plan(home, [replace(source, cap=cap)])) for record in batch]
    report = next(record for record in records if isinstance(record, SourceReport))
    visits = [record for record in records if isinstance(record, Visit) and record.is_document]
    return judged_for_silence(report, source, None, datetime.now(UTC)), visits


def user_agent(contact: str | None) -> str:
    reachable = " ".join((contact or "").encode("ascii", errors="replace").decode().split())
    purpose = "collects published benchmark scores"
    about = f"{purpose}; contact: {reachable}" if reachable else purpose
    return f"{PRODUCT}/{version(PRODUCT)} ({about}) Scrapy/{version('scrapy')}"


def _plan(home: Home, sources: Sequence[Source]) -> Plan:
    settings = home.settings
    since, cap = settings.crawl_since or DEFAULT_SINCE, settings.crawl_cap or DEFAULT_CAP
    with home.read() as session:
        pauses = session.exec(select(HostPause).where(HostPause.until > datetime.now(UTC))).all()
    return Plan(
        tuple(replace(source, since=source.since or since, cap=source.cap or cap) for source in sources),
        Politeness(user_agent(settings.contact), settings.crawl_delay, settings.crawl_timeout),
        pauses={pause.host: pause.until for pause in pauses},
    )


def _forget(home: Home, source_ids: list[str]) -> None:
    """A disabled source is no longer failing."""
    if source_ids:
        with home.write() as session:
            session.connection().execute(delete(SourceState).where(col(SourceState.id).in_(source_ids)))


def _manual_cause(source: Source) -> str:
    return f"{_MANUAL} {source.terms or ''}".strip()


def _manual_records(source: Source) -> Iterator[Record]:
    yield SourceReport(source.id, FetchOutcome.MANUAL, _manual_cause(source))
    if source.kind is SourceType.DOCUMENT:
        hints = Hints(source.title, source.published, source.document_kind, source.about)
        yield Visit(Role.DOCUMENT, source.url, source.id, FetchOutcome.MANUAL, _MANUAL, hints=hints, lab=source.lab)


class _Recorder:
    def __init__(
        self,
        home: Home,
        sources: Sequence[Source],
        metadata: MetadataReader,
        progress: Callable[[int, int], None] | None,
    ) -> None:
        self.summary = CrawlSummary()
        self.unreported = {source.id for source in sources}
        self._home = home
        self._sources = {source.id: source for source in sources}
        self._metadata = metadata
        self._progress = progress
        self._labs = load_labs(home.path)

    def take(self, records: Sequence[Record]) -> None:
        """One transaction. Front matter is read before it, so that other writers never wait for a PDF."""
        visits = [(record, self._front_matter(record)) for record in records if isinstance(record, Visit)]
        if any(not isinstance(record, Progress) for record in records):
            self._store(visits, records)
        self.summary.unchanged += sum(each.is_document and each.outcome is FetchOutcome.UNCHANGED for each, _ in visits)
        marks = [record for record in records if isinstance(record, Progress)]
        if marks and self._progress:
            self._progress(marks[-1].done, marks[-1].total)

    def _store(self, visits: list[tuple[Visit, FrontMatter | None]], records: Sequence[Record]) -> None:
        now = datetime.now(UTC)
        with self._home.write() as session:
            for ingested in ingest_visits(session, visits, self._sources, now):
                self.summary.new_documents += ingested.new_document
                self.summary.new_revisions += ingested.new_revision and not ingested.new_document
                self.summary.unchanged += not ingested.new_revision
            for record in records:
                if isinstance(record, SourceReport):
                    self._note(record_source(session, record, self._sources[record.source_id], now))
                elif isinstance(record, Pause):
                    session.merge(HostPause(host=record.host, until=record.until))

    def _front_matter(self, visit: Visit) -> FrontMatter | None:
        if visit.body is None:
            return None
        return visit.body.front_matter or self._metadata.read(self._home.snapshots.get(visit.body.sha256))

    def _note(self, report: SourceReport) -> None:
        self.unreported.discard(report.source_id)
        self.summary.outcomes[report.outcome] += 1
        if report.outcome.is_failure:
            self.summary.failures[report.source_id] = report.cause or report.outcome.words
        quiet = report.cause if report.outcome is FetchOutcome.GONE_QUIET else None
        lab_note = unknown_lab_note(self._sources[report.source_id].lab, self._labs)
        if notes := " ".join(filter(None, (quiet, *report.notes, lab_note))):
            self.summary.notes[report.source_id] = notes
