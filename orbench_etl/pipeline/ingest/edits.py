"""A reviewer's decisions about documents: their facts, their current revision, merging two, setting one aside."""

from sqlmodel import Session, col, select

from orbench_etl.catalog.labs import load_labs, unknown_lab_note
from orbench_etl.domain.claims import LIVE, Status
from orbench_etl.domain.errors import InputError, NotFoundError, StaleError
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.ingest.documents import get_document, make_current
from orbench_etl.pipeline.ingest.merge import merge
from orbench_etl.pipeline.ingest.precedence import edition_date, edition_held_back
from orbench_etl.pipeline.ingest.reversal import all_claims, as_they_stand
from orbench_etl.pipeline.review.audit_log import record_claim, record_document, state_of
from orbench_etl.review.decisions import DocumentState, Step
from orbench_etl.review.vocabulary import Action
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.documents import Document, Revision

FACT_NAMES = {"lab_id": "lab", "kind": "kind", "title": "title", "published": "date", "url": "address"}


def edit_document(
    home: Home, document_id: str, facts: DocumentState, by: str | Step, *, seen: DocumentState | None = None
) -> bool:
    """Set the facts that are given; None clears a lab or a date. No later crawl or import overwrites them.

    `seen` holds what the reviewer saw. Returns whether a corrected date made an archived edition the current one.
    """
    step, given = Step.by(by), facts.model_dump(exclude_unset=True)
    if not all(given.get(name, True) for name in ("title", "kind")):
        raise InputError("A document needs a title and a kind.")
    with home.write() as session:
        document = get_document(session, document_id)
        changes = {name: value for name, value in given.items() if value != getattr(document, name)}
        if not changes:
            raise InputError("That changes nothing. Give another lab, kind, title or date.")
        if doubt := unknown_lab_note(changes.get("lab_id"), load_labs(home.path)):
            raise InputError(doubt)
        if stale := [name for name in changes if seen and getattr(seen, name) != getattr(document, name)]:
            now = " and ".join(f"its {FACT_NAMES[name]} to {getattr(document, name) or 'none'}" for name in stale)
            raise StaleError(f"Somebody has since changed {now}. Nothing was recorded. Save again to overrule that.")
        dated = edition_date(session, document)
        state = DocumentState(**changes, stated=sorted({*document.stated, *changes}))
        record_document(session, step, Action.EDIT_DOCUMENT, document, state)
        if waiting := edition_held_back(session, document, dated):
            _switch(session, document, waiting.sha256, step)
    if waiting:
        read_documents(home, [document.id])
    resolve_claims(home, document.id)
    return waiting is not None


def switch_revision(home: Home, document_id: str, sha256: str, by: str | Step) -> None:
    """Make an archived revision the current one, and read it. The start of its hash is enough."""
    with home.write() as session:
        document = get_document(session, document_id)
        its_own = select(Revision.sha256).where(Revision.document_id == document.id)
        found = session.exec(its_own.where(col(Revision.sha256).startswith(sha256, autoescape=True))).all()
        if len(found) != 1:
            raise NotFoundError(f"Name one of the document's revisions: {', '.join(session.exec(its_own))}.")
        if document.benchmark or document.sha256 == found[0]:
            raise InputError(
                "That revision is the current one, or the document is a leaderboard, which follows its source."
            )
        _switch(session, document, found[0], Step.by(by))
    read_documents(home, [document.id])
    resolve_claims(home, document.id)


def merge_documents(home: Home, duplicate_id: str, into_id: str, by: str | Step, *, reason: str | None = None) -> None:
    """The duplicate's addresses, revisions and claims pass to the other, whose facts and current revision stay."""
    step = Step.by(by, reason)
    with home.write() as session:
        duplicate, kept = get_document(session, duplicate_id), get_document(session, into_id)
        if duplicate.id == kept.id:
            raise InputError(f"{duplicate_id} and {into_id} are one document already.")
        if duplicate.benchmark != kept.benchmark:
            raise InputError("An official leaderboard can be merged only with another copy of that leaderboard.")
        if kept.set_aside:
            raise InputError(f"{kept.title} is set aside. Undo that first.")
        merge(session, duplicate, kept, step)
    read_documents(home, [kept.id])
    resolve_claims(home, kept.id)


def set_aside(home: Home, document_id: str, by: str | Step) -> None:
    """For junk. It leaves the lists and the releases, and its pending claims are rejected. Its bytes stay."""
    step = Step.by(by)
    with home.write() as session:
        document = get_document(session, document_id)
        claims = session.exec(select(Claim).where(Claim.document_id == document.id, col(Claim.status).in_(LIVE))).all()
        if document.set_aside:
            raise InputError("The document is set aside already.")
        if any(claim.status == Status.APPROVED for claim in claims):
            raise InputError("The document has approved claims. Reject or withdraw them first.")
        for claim in claims:
            record_claim(session, step, Action.REJECT, claim, state_of(claim).to(Status.REJECTED))
        record_document(session, step, Action.SET_ASIDE, document, DocumentState(set_aside=True))


def check_pictures(home: Home, document_id: str, sha256: str | None, by: str | Step) -> None:
    """A reviewer has looked at all that was not read in this revision, and typed in any score that it holds."""
    with home.write() as session:
        document = get_document(session, document_id)
        if sha256 not in (None, document.sha256):
            raise StaleError("The document has a new revision, so nothing was recorded. Look at it again.")
        if document.checked_sha256 == document.sha256:
            raise InputError("This revision is marked as checked already.")
        state = DocumentState(checked_sha256=document.sha256)
        record_document(session, Step.by(by), Action.CHECK_PICTURES, document, state)


def _switch(session: Session, document: Document, sha256: str, step: Step) -> None:
    moved = as_they_stand(all_claims(session, document))
    record_document(session, step, Action.SWITCH_REVISION, document, DocumentState(sha256=sha256), moved=moved)
    make_current(session, document, sha256)
