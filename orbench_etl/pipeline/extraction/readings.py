"""Each document's outcome for each benchmark that it was read for."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, select, update

from orbench_etl.domain.documents import Outcome
from orbench_etl.store.tables.documents import Document, StoredReading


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
    """Joins a document to the stored readings of its current revision."""
    return and_(
        StoredReading.document_id == Document.id, StoredReading.sha256 == Document.sha256, StoredReading.current
    )


def readings_by_document(
    session: Session, document_ids: Collection[str] | None = None, benchmark: str | None = None
) -> Iterator[DocumentReadings]:
    """A document whose current revision has not been read is left out."""
    query = select(StoredReading).where(is_current_reading(), col(Document.merged_into).is_(None))
    if document_ids is not None:
        query = query.where(col(Document.id).in_(document_ids))
    if benchmark:
        query = query.where(StoredReading.benchmark == benchmark)
    rows = session.exec(query.order_by(StoredReading.document_id, StoredReading.benchmark))
    for document_id, own in groupby(rows, key=lambda row: row.document_id):
        stored = {row.benchmark: _reading(row) for row in own}
        yield DocumentReadings(document_id, list(stored), stored, [])


def current_readings(
    session: Session, document_ids: Collection[str] | None = None, benchmark: str | None = None
) -> Iterator[DocumentReading]:
    """By document and benchmark, those that are absent included."""
    for document in readings_by_document(session, document_ids, benchmark):
        yield from map(document.reading, document.benchmarks)


def methods_of(session: Session, document: Document) -> dict[str, str]:
    """How the document's current revision was read, by benchmark."""
    query = select(StoredReading.benchmark, StoredReading.method).where(
        is_current_reading(), Document.id == document.id
    )
    return dict(session.exec(query).all())


def mark_due(session: Session, document_id: str) -> None:
    """The next run compares the document's claims with its revision again."""
    session.exec(update(StoredReading).where(col(StoredReading.document_id) == document_id).values(method=""))


def _reading(row: StoredReading) -> DocumentReading:
    return DocumentReading(
        row.document_id, row.benchmark, Outcome(row.outcome), row.cause, row.in_headline, row.mentions, row.notices
    )
