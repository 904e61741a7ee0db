"""Each document's outcome for each benchmark that it was read for."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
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


def is_current_reading() -> ColumnElement[bool]:
    """Joins a document to the stored readings of its current revision."""
    return and_(
        StoredReading.document_id == Document.id, StoredReading.sha256 == Document.sha256, StoredReading.current
    )


def current_readings(
    session: Session, document_ids: Collection[str] | None = None, benchmark: str | None = None
) -> Iterator[DocumentReading]:
    """By document and benchmark. A document whose current revision has not been read has none."""
    query = select(StoredReading).where(is_current_reading(), col(Document.merged_into).is_(None))
    if document_ids is not None:
        query = query.where(col(Document.id).in_(document_ids))
    if benchmark:
        query = query.where(StoredReading.benchmark == benchmark)
    for row in session.exec(query.order_by(StoredReading.document_id, StoredReading.benchmark)):
        yield DocumentReading(
            row.document_id, row.benchmark, Outcome(row.outcome), row.cause, row.in_headline, row.mentions, row.notices
        )


def mark_due(session: Session, document_id: str) -> None:
    """The next run compares the document's claims with its revision again."""
    session.exec(update(StoredReading).where(col(StoredReading.document_id) == document_id).values(method=""))
