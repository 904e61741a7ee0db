"""What an arrival may change about a document: its facts, and which revision is current."""

from dataclasses import dataclass
from datetime import date

from sqlmodel import Session, col, select

from orbench_etl.domain.arrivals import Arrival
from orbench_etl.domain.claims import Status
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.pipeline.review.audit_log import edited_fields
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.documents import Document, Revision

UNTITLED = "Untitled"
_FIELDS = ("lab_id", "kind", "title", "published", "url", "source_id", "licence", "attribution")


@dataclass(frozen=True)
class ByHand:
    """How a person brought a file in. A crawl has none of this."""

    corrects: bool = False
    """Its facts replace those of a crawl or an earlier import. An upload only fills gaps."""
    edition_of: str | None = None
    """The document of which it is said to be a new edition."""


def describe(
    session: Session, document: Document, revision: Revision, arrival: Arrival, *, corrects: bool
) -> list[str]:
    """Returns the fields that stay as they are against what the arrival states.

    A reviewer's word beats an import's, and an import's beats a guess. A guess fills only what is empty, so that a
    title or a date does not flip between two links to one file.
    """
    empty = {name for name in _FIELDS if getattr(document, name) in (None, UNTITLED, DocumentKind.OTHER)}
    empty -= set(document.stated)
    differing = {name for name in arrival.stated if getattr(arrival, name) != getattr(document, name)} - empty
    overruled = differing & edited_fields(session, document.id) if differing and corrects else differing
    stated = set(arrival.stated) - overruled
    if "published" in differing and not _is_first_edition(session, revision):
        stated.discard("published")  # A later edition does not make the document, or its scores, any newer.
        overruled = overruled - {"published"}
    for name in empty | stated:
        if value := getattr(arrival, name):
            setattr(document, name, value)
    document.stated = sorted({*document.stated, *stated})
    document.about = document.about or list(arrival.about)
    if arrival.benchmark:
        document.kind, document.benchmark = DocumentKind.LEADERBOARD, arrival.benchmark
        document.source_id, document.as_of, document.run_by = arrival.source_id, arrival.as_of, arrival.run_by
    return sorted(overruled)


def why_only_archived(
    session: Session, document: Document, revision: Revision, arrival: Arrival, by_hand: ByHand | None, *, is_new: bool
) -> str | None:
    """Why the revision does not become the current one. A person may well hand in an old edition."""
    if document.benchmark and not arrival.benchmark:
        return "an official leaderboard is read only from its source, since no reviewer checks its rows"
    dated = revision.published if by_hand or "published" in arrival.stated else None
    current = edition_date(session, document)
    if dated and current and dated < current:
        return f"it is dated {dated}, before the current edition, of {current}"
    if not is_new:
        return "it is an edition that another has replaced"
    is_later = dated and current and dated > current
    if by_hand and not (by_hand.corrects or by_hand.edition_of or is_later) and _has_approvals(session, document):
        return "nothing shows that it is newer than the current edition, whose approved scores it could replace"
    return None


def edition_date(session: Session, document: Document) -> date | None:
    """Of the current revision. The first has the document's date, which a reviewer may have corrected."""
    current = session.get_one(Revision, (document.id, document.sha256))
    is_stated = "published" in document.stated and _is_first_edition(session, current)
    return document.published if is_stated else current.published


def edition_held_back(session: Session, document: Document, mistyped: date | None) -> Revision | None:
    """The newest edition that was only archived because the current one was dated `mistyped`, and is no longer."""
    current, now = session.get_one(Revision, (document.id, document.sha256)), edition_date(session, document)
    query = select(Revision).where(Revision.document_id == document.id, Revision.first_seen_at > current.first_seen_at)
    later = session.exec(query.order_by(col(Revision.published).desc())) if mistyped and now != mistyped else ()
    return next(
        (each for each in later if each.published and mistyped and (now or date.min) <= each.published < mistyped), None
    )


def _has_approvals(session: Session, document: Document) -> bool:
    approved = select(Claim.id).where(Claim.document_id == document.id, Claim.status == Status.APPROVED)
    return session.exec(approved.limit(1)).first() is not None


def _is_first_edition(session: Session, revision: Revision) -> bool:
    query = select(Revision.sha256).where(Revision.document_id == revision.document_id)
    return session.exec(query.order_by(col(Revision.first_seen_at))).first() == revision.sha256
