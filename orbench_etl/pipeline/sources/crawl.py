"""Crawls sources and records what they gave. Extraction is a step of its own."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from sqlmodel import col, delete

from orbench_etl.catalog.labs import load_labs, unknown_lab_note
from orbench_etl.crawl.process import CrawlerStoppedError, run_crawl
from orbench_etl.crawl.protocol import Pause, Progress, Record, SourceReport, Visit
from orbench_etl.crawl.recrawl import judged_for_silence
from orbench_etl.documents.metadata.describe import FrontMatter
from orbench_etl.domain.sources import FetchOutcome, Source, outcomes_in_words
from orbench_etl.pipeline.ingest.metadata import MetadataReader
from orbench_etl.pipeline.sources.health import unchecked_documents, unfetched_documents
from orbench_etl.pipeline.sources.planning import plan_crawl
from orbench_etl.pipeline.sources.state import ingest_visits, record_source, remembered
from orbench_etl.store.home import Home
from orbench_etl.store.tables.sources import HostPause, SourceState


@dataclass
class CrawlSummary:
    by_source: dict[str, FetchOutcome] = field(default_factory=dict)
    new_documents: int = 0
    new_revisions: int = 0
    """Of documents that were held already."""
    unchanged: int = 0
    not_fetched: int = 0
    failures: dict[str, str] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)

    def mark_failed(self, source_id: str, cause: str) -> None:
        """For a source that was fetched, and whose content was then refused."""
        self.by_source[source_id] = FetchOutcome.FAILED
        self.failures[source_id] = cause

    @property
    def outcomes(self) -> Counter[str]:
        return Counter(self.by_source.values())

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
        return summary_line(title, self.outcomes, self.counts())


def summary_line(title: str, outcomes: Counter[str], counts: Mapping[str, int]) -> str:
    """`counts` is what `CrawlSummary.counts` gives."""
    unfetched = counts["unfetched_documents"]
    missing = f", {unfetched} not fetched (see `orbench status`)" if unfetched else ""
    return (
        f"{title}: {outcomes_in_words(outcomes)}. Documents: {counts['new_documents']} new, "
        f"{counts['new_revisions']} revised, {counts['unchanged_documents']} unchanged{missing}."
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
        plan, left_out = plan_crawl(home, enabled)
        recorder = _Recorder(home, [*enabled, *plan.sources], metadata, progress)
        recorder.take(left_out)
        if plan.sources:
            plan = replace(plan, snapshots_url=home.snapshots.url)
            try:
                with closing(run_crawl(plan, remembered(home, plan.sources, datetime.now(UTC)))) as batches:
                    for batch in batches:
                        recorder.take(batch)
            except CrawlerStoppedError as error:
                recorder.take([SourceReport(each, FetchOutcome.FAILED, str(error)) for each in recorder.unreported])
    covered = {source.id for source in enabled}
    gaps = [each.source_id for each in unfetched_documents(home)] + [
        each.source_id for each in unchecked_documents(home)
    ]
    return replace(recorder.summary, not_fetched=sum(source_id in covered for source_id in gaps))


def check_sources(
    home: Home, sources: Sequence[Source], cap: int, progress: Callable[[int, int], None] | None = None
) -> list[tuple[SourceReport, list[Visit]]]:
    """Tries sources as on a first crawl, and stores nothing. They need not be enabled."""
    with home.lock("crawl"):
        plan, records = plan_crawl(home, [replace(source, cap=cap) for source in sources])
        for batch in run_crawl(replace(plan, complete=frozenset())) if plan.sources else ():
            records += batch
            _show_progress(batch, progress)
    reports = {record.source_id: record for record in records if isinstance(record, SourceReport)}
    visits = [record for record in records if isinstance(record, Visit) and record.is_document]
    now = datetime.now(UTC)
    return [
        (judged_for_silence(reports[x.id], x, None, now), [visit for visit in visits if visit.source_id == x.id])
        for x in sources
    ]


def _show_progress(records: Sequence[Record], progress: Callable[[int, int], None] | None) -> None:
    marks = [record for record in records if isinstance(record, Progress)]
    if marks and progress:
        progress(marks[-1].done, marks[-1].total)


def _forget(home: Home, source_ids: list[str]) -> None:
    """A disabled source is no longer failing."""
    if source_ids:
        with home.write() as session:
            session.connection().execute(delete(SourceState).where(col(SourceState.id).in_(source_ids)))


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
        unchanged = (each for each, _ in visits if each.outcome is FetchOutcome.UNCHANGED and not each.body)
        self.summary.unchanged += sum(each.is_document for each in unchanged)
        _show_progress(records, self._progress)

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
        self.summary.by_source[report.source_id] = report.outcome
        if report.outcome.is_failure:
            self.summary.failures[report.source_id] = report.cause or report.outcome.words
        quiet = report.cause if report.outcome in (FetchOutcome.GONE_QUIET, FetchOutcome.DEFERRED) else None
        lab_note = unknown_lab_note(self._sources[report.source_id].lab, self._labs)
        if notes := " ".join(filter(None, (quiet, *report.notes, lab_note))):
            self.summary.notes[report.source_id] = notes
