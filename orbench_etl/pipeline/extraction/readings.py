"""Each document's outcome for each benchmark that it was read for. `absent` is derived, and not stored."""

import hashlib
import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, delete, insert, select, update

from orbench_etl.domain.documents import Outcome, Reading
from orbench_etl.store.tables.documents import BenchmarkSet, Document, ReadingState, StoredReading


@dataclass(frozen=True, slots=True)
class DocumentReading:
    document_id: str
    benchmark: str
    outcome: Outcome
    cause: str | None = None
    in_headline: bool = False
    mentions: list[dict[str, Any]] = field(default_factory=list)
    notices: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class DocumentReadings:
    """All the readings of a document's current revision, without an object for each benchmark that is absent."""

    document_id: str
    benchmarks: Collection[str]
    """Those that it was read for, in order."""
    stored: dict[str, DocumentReading]
    absent_notices: list[dict[str, Any]]
    """The benchmarks that are not in `stored` are absent, with these notices."""

    def reading(self, benchmark: str) -> DocumentReading:
        return self.stored.get(benchmark) or DocumentReading(
            self.document_id, benchmark, Outcome.ABSENT, notices=self.absent_notices
        )


def is_current_reading() -> ColumnElement[bool]:
    """Joins a document to the stored readings of its current revision. Most that are `absent` are not stored."""
    return and_(
        StoredReading.document_id == Document.id, StoredReading.sha256 == Document.sha256, StoredReading.current
    )


def is_current_state() -> ColumnElement[bool]:
    """Joins a document to its reading state, if its current revision has been read."""
    return and_(ReadingState.document_id == Document.id, ReadingState.sha256 == Document.sha256)


def readings_by_document(
    session: Session, document_ids: Collection[str] | None = None, benchmark: str | None = None
) -> Iterator[DocumentReadings]:
    """A document whose current revision has not been read is left out."""
    wanted: list[Any] = [col(Document.merged_into).is_(None)]
    if document_ids is not None:
        wanted.append(col(Document.id).in_(document_ids))
    is_stored = and_(is_current_reading(), *([StoredReading.benchmark == benchmark] if benchmark else []))
    query = (
        select(ReadingState, StoredReading)
        .join(Document, is_current_state())
        .outerjoin(StoredReading, is_stored)
        .where(*wanted)
        .order_by(ReadingState.document_id)
    )

    @cache
    def benchmarks_in(set_id: str) -> Collection[str]:
        return dict.fromkeys(
            each for each in session.get_one(BenchmarkSet, set_id).methods if benchmark in (None, each)
        )

    for state, rows in groupby(session.exec(query.execution_options(yield_per=500)), key=itemgetter(0)):
        if benchmarks := benchmarks_in(state.benchmark_set_id):
            stored = {row.benchmark: _reading(row) for _, row in rows if row}
            yield DocumentReadings(state.document_id, benchmarks, stored, state.notices)


def current_readings(
    session: Session, document_ids: Collection[str] | None = None, benchmark: str | None = None
) -> Iterator[DocumentReading]:
    """By document and benchmark, those that are absent included."""
    for document in readings_by_document(session, document_ids, benchmark):
        yield from map(document.reading, document.benchmarks)


def methods_of(session: Session, document: Document) -> dict[str, str]:
    """How the document's current revision was read, by benchmark."""
    state = session.get(ReadingState, document.id)
    if state is None or state.sha256 != document.sha256:
        return {}
    return session.get_one(BenchmarkSet, state.benchmark_set_id).methods


def mark_due(session: Session, document_id: str) -> None:
    """The next run compares the document's claims with its revision again."""
    if state := session.get(ReadingState, document_id):
        benchmarks = session.get_one(BenchmarkSet, state.benchmark_set_id).methods
        state.benchmark_set_id = _set_id(session, dict.fromkeys(benchmarks, ""))


def store_readings(session: Session, document: Document, readings: Sequence[Reading], method: str) -> set[str]:
    """Returns the benchmarks whose claims were compared with this revision before."""
    methods, benchmarks = methods_of(session, document), {reading.benchmark for reading in readings}
    its_own = col(StoredReading.document_id) == document.id
    replaced = (its_own, col(StoredReading.sha256) == document.sha256, col(StoredReading.benchmark).in_(benchmarks))
    unreadable = select(StoredReading.benchmark).where(*replaced, StoredReading.outcome == Outcome.UNREADABLE)
    compared = methods.keys() - set(session.exec(unreadable)) if methods else set()
    if not methods:
        session.exec(update(StoredReading).where(its_own).values(current=False))
    session.exec(delete(StoredReading).where(*replaced))

    notices = next((each.notices for each in readings if each.outcome is Outcome.ABSENT), ())
    shared = [asdict(notice) for notice in notices]
    if any(held == method for benchmark, held in methods.items() if benchmark not in benchmarks):
        shared = session.get_one(ReadingState, document.id).notices  # Other benchmarks still rely on them.
    if rows := [_row(document, each) for each in readings if not _is_only_absent(each, shared)]:
        session.exec(insert(StoredReading), params=rows)
    set_id = _set_id(session, methods | dict.fromkeys(benchmarks, method))
    session.merge(
        ReadingState(document_id=document.id, sha256=document.sha256, benchmark_set_id=set_id, notices=shared)
    )
    return compared


def _is_only_absent(reading: Reading, notices: list[dict[str, Any]]) -> bool:
    says_more = reading.outcome is not Outcome.ABSENT or reading.mentions or reading.in_headline
    return not says_more and [asdict(notice) for notice in reading.notices] == notices


def _row(document: Document, reading: Reading) -> dict[str, Any]:
    return {
        "document_id": document.id,
        "sha256": document.sha256,
        "benchmark": reading.benchmark,
        "current": True,
        "outcome": reading.outcome,
        "cause": reading.cause,
        "in_headline": reading.in_headline,
        "mentions": [asdict(mention) for mention in reading.mentions],
        "notices": [asdict(notice) for notice in reading.notices],
        "read_at": datetime.now(UTC),
    }


def _set_id(session: Session, methods: dict[str, str]) -> str:
    methods = dict(sorted(methods.items()))
    set_id = hashlib.sha256(json.dumps(methods).encode()).hexdigest()
    if session.get(BenchmarkSet, set_id) is None:
        session.add(BenchmarkSet(id=set_id, methods=methods))
        session.flush()
    return set_id


def _reading(row: StoredReading) -> DocumentReading:
    return DocumentReading(
        row.document_id, row.benchmark, Outcome(row.outcome), row.cause, row.in_headline, row.mentions, row.notices
    )
