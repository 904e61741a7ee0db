"""The documents as the desk lists them, among them those that may hide a score in a chart."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlmodel import Session, String, cast, col, exists, func, or_, select

from orbench_etl.catalog.labs import load_labs
from orbench_etl.domain.claims import LIVE
from orbench_etl.domain.documents import Outcome
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.pipeline.extraction.pictures import UnreadPicture, unread_pictures
from orbench_etl.pipeline.extraction.readings import DocumentReading, current_readings, is_current_reading
from orbench_etl.pipeline.ingest.documents import get_document
from orbench_etl.pipeline.review.pagination import PAGE_SIZE, Pagination
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import AWAITS_REVIEW, Claim
from orbench_etl.store.tables.documents import Document, Picture, Revision, StoredReading


class Section(StrEnum):
    TO_LOOK_AT = "look"
    """The benchmark is mentioned without a claim, or a chart, a picture or a page was not read, and nobody checked."""
    WITH_CLAIMS = "claims"
    UNREADABLE = "unreadable"
    SET_ASIDE = "aside"
    ALL = "all"


@dataclass(frozen=True)
class DocumentSummary:
    document: Document
    readings: list[DocumentReading]
    claims: int
    """Pending or approved."""
    waiting: int
    pictures: list[UnreadPicture]


def documents_page(home: Home, section: Section, search: str, number: int) -> tuple[list[DocumentSummary], Pagination]:
    """Newest first."""
    order = (col(Document.published).desc().nulls_last(), Document.title, Document.id)
    with home.read() as session:
        conditions = [*_in_section(session, section), *_matching(home, search)]
        paging = Pagination.nearest(number, _count(session, conditions))
        query = select(Document).where(*conditions).order_by(*order).offset(paging.offset).limit(PAGE_SIZE)
        return _summaries(session, session.exec(query).all()), paging


def section_counts(home: Home, search: str = "") -> dict[Section, int]:
    with home.read() as session:
        return {
            section: _count(session, [*_in_section(session, section), *_matching(home, search)]) for section in Section
        }


def document_summary(home: Home, document_id: str) -> DocumentSummary:
    with home.read() as session:
        return _summaries(session, [get_document(session, document_id)])[0]


def revisions_of(home: Home, document_id: str) -> list[Revision]:
    """Newest first."""
    query = select(Revision).where(Revision.document_id == document_id).order_by(col(Revision.first_seen_at).desc())
    with home.read() as session:
        return list(session.exec(query))


def revision_bytes(home: Home, sha256: str) -> bytes:
    """Safe with a hash from a request: only what a document holds is looked up among the snapshots."""
    with home.read() as session:
        holders = (
            select(Revision.sha256).where(Revision.sha256 == sha256),
            select(Picture.url).where(Picture.sha256 == sha256),
        )
        if all(session.exec(query).first() is None for query in holders):
            raise NotFoundError(f"No document has a revision with the hash {sha256}.")
    return home.snapshots.get(sha256)


def _in_section(session: Session, section: Section) -> list[Any]:
    has_notices = cast(StoredReading.notices, String) != "[]"
    readings = {
        Section.TO_LOOK_AT: or_(
            StoredReading.outcome == Outcome.MENTIONED, (col(StoredReading.outcome) == Outcome.CLAIMS) & has_notices
        ),
        Section.WITH_CLAIMS: col(StoredReading.outcome) == Outcome.CLAIMS,
        Section.UNREADABLE: col(StoredReading.outcome) == Outcome.UNREADABLE,
    }
    conditions = [col(Document.merged_into).is_(None), col(Document.set_aside) == (section is Section.SET_ASIDE)]
    if section is Section.TO_LOOK_AT:
        has_lead = exists().where(is_current_reading(), readings[section])
        is_unchecked = func.coalesce(Document.checked_sha256, "") != Document.sha256
        return [*conditions, is_unchecked, or_(has_lead, col(Document.sha256).in_(unread_pictures(session)))]
    return conditions + ([exists().where(is_current_reading(), readings[section])] if section in readings else [])


def _matching(home: Home, search: str) -> list[Any]:
    columns = (Document.title, Document.url, Document.lab_id, Document.id)
    labs = load_labs(home.path).values()
    return [
        or_(
            *(col(column).icontains(word, autoescape=True) for column in columns),
            col(Document.lab_id).in_([lab.id for lab in labs if word.casefold() in lab.name.casefold()]),
        )
        for word in search.split()[:12]
    ]


def _count(session: Session, conditions: list[Any]) -> int:
    return session.exec(select(func.count()).select_from(Document).where(*conditions)).one()


def _summaries(session: Session, documents: Sequence[Document]) -> list[DocumentSummary]:
    ids = [document.id for document in documents]
    readings = defaultdict(list)
    for reading in current_readings(session, ids):
        readings[reading.document_id].append(reading)
    counted = select(Claim.document_id, func.count()).where(col(Claim.document_id).in_(ids)).group_by(Claim.document_id)
    claims, waiting = (
        dict(session.exec(counted.where(col(Claim.status).in_(LIVE))).all()),
        dict(session.exec(counted.where(AWAITS_REVIEW)).all()),
    )
    unread = unread_pictures(session, [document.sha256 for document in documents])
    return [
        DocumentSummary(
            each, readings[each.id], claims.get(each.id, 0), waiting.get(each.id, 0), unread.get(each.sha256, [])
        )
        for each in documents
    ]
