"""Reads the documents that are due: each snapshot once, and then claims from its stored results.

Each snapshot and each document is committed as it is done, so that a rerun resumes.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, select

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.documents import Outcome
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.domain.warnings import LIMIT_REACHED
from orbench_etl.extract.claims import readings as readings_of
from orbench_etl.extract.version import EXTRACTOR_VERSION
from orbench_etl.pipeline.catalog.benchmarks import benchmarks
from orbench_etl.pipeline.extraction.changes import warn_of_other_benchmarks
from orbench_etl.pipeline.extraction.contents import load_revision, snapshots_of, store_content
from orbench_etl.pipeline.extraction.pool import read_contents
from orbench_etl.pipeline.extraction.readings import is_current_reading, is_current_state, methods_of
from orbench_etl.pipeline.extraction.reconcile import apply_readings
from orbench_etl.pipeline.sources.health import mark_failed
from orbench_etl.store.home import Home
from orbench_etl.store.tables.documents import BenchmarkSet, Document, Picture, ReadingState, StoredReading
from orbench_etl.store.tables.exhibits import StoredContent

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Unreadable:
    document_id: str
    title: str
    url: str | None
    source_id: str | None
    cause: str


@dataclass
class ReadSummary:
    snapshots: int = 0
    """Those that were parsed."""
    documents: int = 0
    """Those whose claims were brought up to date."""
    new_claims: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    """One for each document and benchmark."""
    unreadable: list[Unreadable] = field(default_factory=list)


class _Specs:
    """The catalog at one moment. Any spec may change a match, tracked or not, since the longest name wins."""

    def __init__(self, home: Home) -> None:
        self.catalog = tuple(benchmarks(home).values())
        self.tracked = [each for each in self.catalog if each.tracked]
        digest = hashlib.sha256(" ".join(sorted(each.digest for each in self.catalog)).encode()).hexdigest()
        self.method = f"{EXTRACTOR_VERSION} {digest[:16]}"

    def due(self, methods: dict[str, str]) -> list[Benchmark]:
        return [each for each in self.tracked if methods.get(each.id) != self.method]


def is_read_for_claims() -> ColumnElement[bool]:
    """A board is read by its spec instead."""
    return and_(col(Document.merged_into).is_(None), col(Document.benchmark).is_(None), ~col(Document.set_aside))


def read_documents(
    home: Home, document_ids: Collection[str] | None = None, progress: Progress | None = None
) -> ReadSummary:
    parsed = read_snapshots(home, document_ids, progress)
    summary = derive_claims(home, document_ids, progress)
    summary.snapshots, summary.unreadable = parsed.snapshots, parsed.unreadable + summary.unreadable
    return summary


def document_ids_of(home: Home, labs: Container[str | None]) -> set[str]:
    with home.read() as session:
        return {each for each, lab_id in session.exec(select(Document.id, Document.lab_id)) if lab_id in labs}


def unread_snapshots(home: Home, document_ids: Collection[str] | None = None) -> dict[str, str]:
    """The current revisions and their pictures that today's reader has not read, each with a document that holds it."""
    pictures = select(col(Picture.sha256), Document.id).where(Picture.revision_sha256 == Document.sha256)
    queries = (
        select(Document.sha256, Document.id).where(~_is_read(home, Document.sha256)),
        pictures.where(~_is_read(home, Picture.sha256)),
    )
    with home.read() as session:
        return {
            sha256: document_id
            for query in queries
            for sha256, document_id in session.exec(query.where(is_read_for_claims()).order_by(Document.id))
            if sha256 and (document_ids is None or document_id in document_ids)
        }


def read_snapshots(
    home: Home, document_ids: Collection[str] | None = None, progress: Progress | None = None
) -> ReadSummary:
    """The dear half: bytes to exhibits and results. It knows no benchmark."""
    unread, summary, settings = unread_snapshots(home, document_ids), ReadSummary(), home.settings
    if not unread:
        return summary
    contents = read_contents(
        _snapshots(home, unread, summary),
        ocr=settings.ocr,
        workers=settings.workers,
        seconds=settings.read_seconds,
        memory_mb=settings.read_memory_mb,
    )
    for sha256, content in contents:
        hit_limit = any(notice.name == LIMIT_REACHED for notice in content.notices)
        with home.write() as session:
            store_content(session, sha256, content, reader_method(home, hit_limit=hit_limit))
        summary.snapshots += 1
        if progress:
            progress(summary.snapshots, len(unread))
    _fail_sources(home, summary)
    return summary


def derive_claims(
    home: Home, document_ids: Collection[str] | None = None, progress: Progress | None = None
) -> ReadSummary:
    """The cheap half: stored results to the readings and claims of the tracked benchmarks. It opens no snapshot."""
    specs, summary = _Specs(home), ReadSummary()
    due = [each for each in _due_for_claims(home, specs) if document_ids is None or each in document_ids]
    for done, document_id in enumerate(due, 1):
        _derive(home, document_id, specs, summary)
        if progress:
            progress(done, len(due))
    _fail_sources(home, summary)
    return summary


def unreadable_documents(home: Home) -> list[Unreadable]:
    query = select(Document, StoredReading.cause).where(
        is_current_reading(),
        StoredReading.outcome == Outcome.UNREADABLE,
        col(Document.merged_into).is_(None),
        ~col(Document.set_aside),
    )
    with home.read() as session:
        found = {document.id: _unreadable(document, cause) for document, cause in session.exec(query)}
    return [found[each] for each in sorted(found)]


def reader_method(home: Home, *, hit_limit: bool = False) -> str:
    """A snapshot that passed a limit is read again when the limits change."""
    settings = home.settings
    parts = [EXTRACTOR_VERSION, *(["ocr"] if settings.ocr else [])]
    parts += [f"seconds={settings.read_seconds}", f"megabytes={settings.read_memory_mb}"] if hit_limit else []
    return " ".join(parts)


def _is_read(home: Home, sha256: object) -> ColumnElement[bool]:
    is_current = col(StoredContent.method).in_([reader_method(home), reader_method(home, hit_limit=True)])
    return select(StoredContent.sha256).where(col(StoredContent.sha256) == sha256, is_current).exists()


def _snapshots(home: Home, unread: dict[str, str], summary: ReadSummary) -> Iterator[tuple[str, bytes]]:
    for sha256, document_id in unread.items():
        try:
            yield sha256, home.snapshots.get(sha256)
        except NotFoundError as error:
            with home.read() as session:
                document = session.get_one(Document, document_id)
            if document.sha256 == sha256:  # A lost picture only stays unread.
                summary.unreadable.append(_unreadable(document, str(error)))


def _due_for_claims(home: Home, specs: _Specs) -> list[str]:
    query = (
        select(Document.id, ReadingState.benchmark_set_id)
        .outerjoin(ReadingState, is_current_state())
        .where(is_read_for_claims(), _is_read(home, Document.sha256))
    )
    with home.read() as session:
        done = {each.id for each in session.exec(select(BenchmarkSet)) if not specs.due(each.methods)}
        rows = session.exec(query.order_by(Document.id))
        return [document_id for document_id, set_id in rows if specs.tracked and set_id not in done]


def _derive(home: Home, document_id: str, specs: _Specs, summary: ReadSummary) -> None:
    with home.read() as session:
        document = session.get_one(Document, document_id)
        due, basis = specs.due(methods_of(session, document)), _basis(session, document)
        if not due or (document.sha256 not in dict(basis)):
            return
        content, ids = load_revision(session, document.sha256)
    readings = readings_of(content, due, specs.catalog)
    with home.write() as session:
        sha256, document = document.sha256, session.get_one(Document, document_id)
        if document.sha256 != sha256 or document.merged_into or _basis(session, document) != basis:
            return  # It moved on meanwhile. The next run takes it as it is now.
        summary.new_claims += apply_readings(session, document, readings, specs.method, ids)
        warn_of_other_benchmarks(session, document, content, specs.catalog)
    summary.documents += 1
    summary.outcomes.update(reading.outcome for reading in readings)
    if failed := [reading for reading in readings if reading.outcome is Outcome.UNREADABLE]:
        summary.unreadable.append(_unreadable(document, failed[0].cause))


def _basis(session: Session, document: Document) -> Sequence[tuple[str, str]]:
    """The stored contents that the document's claims follow from, and how each was read."""
    is_its_own = col(StoredContent.sha256).in_(snapshots_of(session, document.sha256))
    return session.exec(
        select(StoredContent.sha256, StoredContent.method).where(is_its_own).order_by(StoredContent.sha256)
    ).all()


def _fail_sources(home: Home, summary: ReadSummary) -> None:
    for failure in summary.unreadable:
        if failure.source_id:
            mark_failed(home, failure.source_id, f"{failure.url or failure.title} could not be read. {failure.cause}")


def _unreadable(document: Document, cause: str | None) -> Unreadable:
    return Unreadable(document.id, document.title, document.url, document.source_id, cause or "The cause is unknown.")
