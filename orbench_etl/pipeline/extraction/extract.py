"""Extracts from the documents that are due, and commits each as it is done, so that a rerun resumes."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from dataclasses import dataclass, field

from sqlmodel import col, select

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.documents import Outcome, Reading
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.domain.warnings import LIMIT_REACHED
from orbench_etl.extract.version import EXTRACTOR_VERSION
from orbench_etl.pipeline.catalog.benchmarks import tracked_benchmarks
from orbench_etl.pipeline.extraction.pool import read_all
from orbench_etl.pipeline.extraction.readings import is_current_reading as is_current_reading
from orbench_etl.pipeline.extraction.readings import is_current_state
from orbench_etl.pipeline.extraction.reconcile import apply_readings
from orbench_etl.pipeline.sources.health import mark_failed
from orbench_etl.store.home import Home
from orbench_etl.store.tables.documents import BenchmarkSet, Document, ReadingState, StoredReading


@dataclass(frozen=True)
class Unreadable:
    document_id: str
    title: str
    url: str | None
    source_id: str | None
    cause: str


@dataclass
class ReadSummary:
    documents: int = 0
    new_claims: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    """One for each document and benchmark."""
    unreadable: list[Unreadable] = field(default_factory=list)


def due_documents(home: Home, labs: Container[str | None] | None = None) -> dict[str, str]:
    """The id and revision of each document that some tracked benchmark has not been read from, by today's method."""
    tracked = tracked_benchmarks(home)
    query = (
        select(Document.id, Document.sha256, Document.lab_id, ReadingState.benchmark_set_id)
        .outerjoin(ReadingState, is_current_state())
        .where(col(Document.merged_into).is_(None), col(Document.benchmark).is_(None), ~col(Document.set_aside))
    )
    methods = [_method(home, tracked, hit_limit) for hit_limit in (False, True)]
    with home.read() as session:
        sets = session.exec(select(BenchmarkSet))
        done = {each.id for each in sets if all(each.methods.get(benchmark.id) in methods for benchmark in tracked)}
        return {
            document_id: sha256
            for document_id, sha256, lab_id, set_id in session.exec(query.order_by(Document.id))
            if tracked and set_id not in done and (labs is None or lab_id in labs)
        }


def read_documents(
    home: Home, document_ids: Collection[str] | None = None, progress: Callable[[int, int], None] | None = None
) -> ReadSummary:
    due = due_documents(home)
    if document_ids is not None:
        due = {each: due[each] for each in document_ids if each in due}
    summary = ReadSummary()
    if not due:
        return summary
    tracked, settings = tracked_benchmarks(home), home.settings
    results = read_all(
        _snapshots(home, due, summary),
        tracked,
        ocr=settings.ocr,
        workers=settings.workers,
        seconds=settings.read_seconds,
        memory_mb=settings.read_memory_mb,
    )
    for document_id, readings in results:
        _commit(home, document_id, due[document_id], list(zip(tracked, readings, strict=True)), summary)
        if progress:
            progress(summary.documents, len(due))
    for failure in summary.unreadable:
        if failure.source_id:
            mark_failed(home, failure.source_id, f"{failure.url or failure.title} could not be read. {failure.cause}")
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


def _snapshots(home: Home, due: dict[str, str], summary: ReadSummary) -> Iterator[tuple[str, bytes]]:
    for document_id, sha256 in due.items():
        try:
            yield document_id, home.snapshots.get(sha256)
        except NotFoundError as error:
            with home.read() as session:
                summary.unreadable.append(_unreadable(session.get_one(Document, document_id), str(error)))


def _commit(
    home: Home, document_id: str, sha256: str, readings: Sequence[tuple[Benchmark, Reading]], summary: ReadSummary
) -> None:
    with home.write() as session:
        document = session.get_one(Document, document_id)
        if document.sha256 != sha256 or document.merged_into:
            return  # It moved on while it was being read. The next run reads what it is now.
        hit_limit = any(notice.name == LIMIT_REACHED for _, reading in readings for notice in reading.notices)
        method = _method(home, [benchmark for benchmark, _ in readings], hit_limit)
        summary.new_claims += apply_readings(session, document, [reading for _, reading in readings], method, {})
    summary.documents += 1
    summary.outcomes.update(reading.outcome for _, reading in readings)
    if failed := [reading for _, reading in readings if reading.outcome is Outcome.UNREADABLE]:
        summary.unreadable.append(_unreadable(document, failed[0].cause))


def _method(home: Home, tracked: Sequence[Benchmark], hit_limit: bool) -> str:
    settings = home.settings
    parts = [EXTRACTOR_VERSION, hashlib.sha256(" ".join(each.digest for each in tracked).encode()).hexdigest()]
    parts += ["ocr"] if settings.ocr else []
    parts += [f"seconds={settings.read_seconds}", f"megabytes={settings.read_memory_mb}"] if hit_limit else []
    return " ".join(parts)


def _unreadable(document: Document, cause: str | None) -> Unreadable:
    return Unreadable(document.id, document.title, document.url, document.source_id, cause or "The cause is unknown.")
