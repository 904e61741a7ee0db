"""What an arrival may change about a document. A reviewer's word beats an import's, and an import's beats a guess."""

from sqlmodel import Session, col, select

from orbench_etl.domain.arrivals import Arrival
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.pipeline.review.audit_log import edited_fields
from orbench_etl.store.tables.documents import Document, Revision

UNTITLED = "Untitled"
_FIELDS = ("lab_id", "kind", "title", "published", "url", "source_id", "licence", "attribution")


def describe(session: Session, document: Document, revision: Revision, arrival: Arrival) -> list[str]:
    """Returns the fields in which a reviewer's correction stood against what the arrival states.

    A guess fills only what is empty, so that a title or a date does not flip between two links to one file.
    """
    differing = {name for name in arrival.stated if getattr(arrival, name) != getattr(document, name)}
    overruled = differing & edited_fields(session, document.id) if differing else set()
    stated = set(arrival.stated) - overruled
    if "published" in differing and not _is_first_edition(session, revision):
        stated.discard("published")  # A later edition does not make the document, or its scores, any newer.
    for name in _FIELDS:
        value = getattr(arrival, name)
        is_open = name not in document.stated and getattr(document, name) in (None, UNTITLED, DocumentKind.OTHER)
        if value and (is_open or name in stated):
            setattr(document, name, value)
    document.stated = sorted({*document.stated, *stated})
    document.about = document.about or list(arrival.about)
    if arrival.benchmark:
        document.kind, document.benchmark = DocumentKind.LEADERBOARD, arrival.benchmark
        document.source_id, document.as_of = arrival.source_id, arrival.as_of
    return sorted(overruled)


def _is_first_edition(session: Session, revision: Revision) -> bool:
    query = select(Revision.sha256).where(Revision.document_id == revision.document_id)
    return session.exec(query.order_by(col(Revision.first_seen_at))).first() == revision.sha256
