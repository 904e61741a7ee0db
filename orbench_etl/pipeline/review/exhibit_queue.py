"""The queue by exhibit: each document's tables, charts and passages that have claims waiting, the largest first."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy.orm import defer
from sqlmodel import Session, String, and_, case, cast, col, func, select, tuple_

from orbench_etl.domain.claims import Status, Subject
from orbench_etl.pipeline.review.priority import IS_BEST_SIGHTING, catch_up_with_decisions
from orbench_etl.pipeline.review.queue import QueueFilter, conditions_of
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim, Sighting
from orbench_etl.store.tables.documents import Document
from orbench_etl.store.tables.exhibits import StoredExhibit, StoredResult

DOCUMENTS_A_PAGE = 8
_ORDER = (col(Claim.document_priority), col(Claim.document_id))


@dataclass(frozen=True)
class Waiting:
    """An exhibit's waiting claims."""

    document_id: str
    exhibit: StoredExhibit | None
    """None for those that are decided one by one: flagged claims, and a leaderboard's rows."""
    results: int
    claims: int
    warned: int
    unmatched: int
    priority: int
    claim_id: str
    """Of one of them."""


@dataclass(frozen=True)
class DocumentsPage:
    documents: list[tuple[Document, list[Waiting]]]
    number: int
    has_more: bool


def documents_waiting(home: Home, wanted: QueueFilter, number: int) -> DocumentsPage:
    """Its cost does not grow with the queue, so the pages are not counted. One past the end gives the first."""
    catch_up_with_decisions(home)
    number = max(number, 1)
    with home.read() as session:
        query = _documents(wanted).offset((number - 1) * DOCUMENTS_A_PAGE).limit(DOCUMENTS_A_PAGE + 1)
        ids = session.exec(query).all()
        shown = ids[:DOCUMENTS_A_PAGE]
        documents = {each.id: each for each in session.exec(select(Document).where(col(Document.id).in_(shown)))}
        waiting = _waiting(session, wanted, shown)
    if not ids and number > 1:
        return documents_waiting(home, wanted, 1)
    rows = [(documents[each], [row for row in waiting if row.document_id == each]) for each in shown]
    return DocumentsPage(rows, number, len(ids) > len(shown))


def first_waiting(home: Home, wanted: QueueFilter, *, avoiding: Collection[str] = ()) -> Waiting | None:
    """The documents in `avoiding` come only when nothing else is left."""
    with home.read() as session:
        queries = (_documents(wanted, col(Claim.document_id).not_in(avoiding)), _documents(wanted))
        found = next(filter(None, (session.exec(query.limit(1)).first() for query in queries)), None)
        return next(iter(_waiting(session, wanted, [found])), None) if found else None


def next_waiting(
    home: Home, wanted: QueueFilter, document_id: str, exhibit_id: str, *, avoiding: Collection[str] = ()
) -> Waiting | None:
    """The document's next exhibit, or the first of the next document that nobody else is in. None at the end."""
    with home.read() as session:
        exhibit, results = _exhibits(session, [exhibit_id]).get(exhibit_id, (None, 0))
        later = [
            each
            for each in _waiting(session, wanted, [document_id])
            if _rank(each.exhibit, each.results) > _rank(exhibit, results)
        ]
        if later:
            return later[0]
        priority = session.exec(select(Claim.document_priority).where(Claim.document_id == document_id)).first() or 0
        beyond = (tuple_(*_ORDER) > (priority, document_id), col(Claim.document_id).not_in(avoiding))
        found = session.exec(_documents(wanted, *beyond).limit(1)).first()
        return next(iter(_waiting(session, wanted, [found])), None) if found else None


def _documents(wanted: QueueFilter, *more: Any) -> Any:
    return select(Claim.document_id).where(*conditions_of(wanted), *more).group_by(*_ORDER).order_by(*_ORDER)


def _waiting(session: Session, wanted: QueueFilter, document_ids: Sequence[str]) -> list[Waiting]:
    is_open = and_(Claim.status == Status.PENDING, col(Claim.missing_from).is_(None))
    claims = (
        select(Claim.id, Claim.document_id, Claim.priority)
        .add_columns(
            case((is_open, Sighting.exhibit_id)).label("exhibit_id"),
            case(((cast(Claim.warnings, String) != "[]") | col(Claim.flagged), 1)).label("warned"),
            case((and_(col(Claim.model_id).is_(None), Claim.subject == Subject.MODEL), 1)).label("unmatched"),
        )
        .join(Sighting, IS_BEST_SIGHTING)
        .where(*conditions_of(wanted), col(Claim.document_id).in_(document_ids))
        .subquery()
        .c
    )
    sums = (
        func.count(),
        func.count(claims.warned),
        func.count(claims.unmatched),
        func.min(claims.priority),
        func.min(claims.id),
    )
    query: Any = select(claims.document_id, claims.exhibit_id).add_columns(*sums)
    rows = session.connection().execute(query.group_by(claims.document_id, claims.exhibit_id)).all()
    exhibits = _exhibits(session, [row.exhibit_id for row in rows])
    waiting = [
        Waiting(document_id, *exhibits.get(exhibit_id, (None, 0)), *rest) for document_id, exhibit_id, *rest in rows
    ]
    return sorted(waiting, key=lambda each: _rank(each.exhibit, each.results))


def _exhibits(session: Session, ids: Collection[str]) -> dict[str, tuple[StoredExhibit | None, int]]:
    results = select(func.count()).where(StoredResult.exhibit_id == StoredExhibit.id).scalar_subquery()
    query = select(StoredExhibit, results).where(col(StoredExhibit.id).in_(ids)).options(defer(StoredExhibit.data))  # type: ignore[arg-type]
    return {exhibit.id: (exhibit, count) for exhibit, count in session.exec(query)}


def _rank(exhibit: StoredExhibit | None, results: int) -> tuple[int, int, str]:
    """By what does not change while a reviewer works. A card's main table comes first, and settles most names."""
    return (-results, exhibit.position, exhibit.id) if exhibit else (1, 0, "")
