"""A reviewer's corrections to documents: their lab, kind, title and date, and merging two into one."""

from collections.abc import Sequence
from datetime import date

from sqlmodel import Session, col, select, update

from orbench_etl.catalog.labs import load_labs
from orbench_etl.domain.claims import Status
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.identity import label_key
from orbench_etl.pipeline.history import append, record
from orbench_etl.pipeline.ingesting import get_document
from orbench_etl.pipeline.reading import read_documents
from orbench_etl.pipeline.reconciling import LIVE
from orbench_etl.pipeline.resolving import resolve_claims
from orbench_etl.review.joining import contradicts
from orbench_etl.review.validating import reviewer_name
from orbench_etl.review.vocabulary import Action, Origin
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim, interpretation_from
from orbench_etl.store.tables.documents import Address, Document, Revision, StoredReading


def edit_document(
    home: Home,
    document_id: str,
    reviewer: str,
    *,
    lab_id: str | None = None,
    kind: DocumentKind | None = None,
    title: str | None = None,
    published: date | None = None,
    reason: str | None = None,
) -> None:
    """Set the fields that are given. No later crawl overwrites them."""
    reviewer = reviewer_name(reviewer)
    given = {"lab_id": lab_id, "kind": kind, "title": (title or "").strip(), "published": published}
    labs = load_labs(home.path)
    with home.write() as session:
        document = get_document(session, document_id)
        changes = {name: value for name, value in given.items() if value and value != getattr(document, name)}
        if not changes:
            raise InputError("That changes nothing. Give another lab, kind, title or date.")
        if "lab_id" in changes and lab_id not in labs:
            raise InputError(f"The catalog has no lab {lab_id!r}. Use a lab's id, or add the lab to the home.")
        before = {name: _as_text(getattr(document, name)) for name in changes}
        after = {name: _as_text(value) for name, value in changes.items()}
        document.sqlmodel_update(changes | {"stated": sorted({*document.stated, *changes})})
        append(session, Action.EDIT_DOCUMENT, reviewer, reason, document.id, before, after)
    resolve_claims(home, document.id)


def merge_documents(home: Home, duplicate_id: str, into_id: str, reviewer: str, *, reason: str | None = None) -> None:
    """The duplicate's addresses, revisions and claims pass to the other, whose current revision stays current."""
    reviewer = reviewer_name(reviewer)
    with home.write() as session:
        duplicate, kept = get_document(session, duplicate_id), get_document(session, into_id)
        if duplicate.id == kept.id:
            raise InputError(f"{duplicate_id} and {into_id} are one document already.")
        if duplicate.benchmark != kept.benchmark:
            raise InputError("An official leaderboard can be merged only with another copy of that leaderboard.")
        _merge_claims(session, duplicate, kept, reviewer)
        _merge_revisions(session, duplicate, kept)
        for name in ("lab_id", "published", "url", "source_id"):
            setattr(kept, name, getattr(kept, name) or getattr(duplicate, name))
        duplicate.merged_into = kept.id
        append(session, Action.MERGE_DOCUMENTS, reviewer, reason, duplicate.id, {}, {"merged_into": kept.id})
    read_documents(home, [kept.id])
    resolve_claims(home, kept.id)


def _as_text(value: object) -> str | None:
    return None if value is None else str(value)


def _merge_claims(session: Session, duplicate: Document, kept: Document, reviewer: str) -> None:
    held = list(_claims(session, kept))
    for claim in _claims(session, duplicate):
        claim.document_id = kept.id
        twin = next((each for each in held if _are_twins(each, claim)), None)
        if twin:
            held.remove(twin)
            _fold_twins(session, twin, claim, reviewer)


def _claims(session: Session, document: Document) -> Sequence[Claim]:
    return session.exec(select(Claim).where(Claim.document_id == document.id).order_by(Claim.id)).all()


def _are_twins(one: Claim, other: Claim) -> bool:
    if Origin.TYPED in (one.origin, other.origin) or one.duplicate_of or other.duplicate_of:
        return False
    prints = {(claim.benchmark, label_key(claim.model_label), claim.value) for claim in (one, other)}
    return len(prints) == 1 and not contradicts(interpretation_from(one.reading), interpretation_from(other.reading))


def _fold_twins(session: Session, held: Claim, incoming: Claim, reviewer: str) -> None:
    """The twin that carries a decision stands for both."""
    standing, folded = (incoming, held) if held.status == Status.PENDING != incoming.status else (held, incoming)
    if folded.status != Status.PENDING and (standing.status, standing.model_id) != (folded.status, folded.model_id):
        raise InputError(
            f"Claims {held.id} ({held.status}) and {incoming.id} ({incoming.status}) are the same number, "
            "but were decided differently. Undo one of the decisions, then merge."
        )
    folded.duplicate_of = standing.id
    if folded.status in LIVE:
        reason = f"Its document was merged with another, where it is claim {standing.id}."
        record(session, folded, Action.SUPERSEDE, reviewer, reason, status=Status.SUPERSEDED)


def _merge_revisions(session: Session, duplicate: Document, kept: Document) -> None:
    for revision in session.exec(select(Revision).where(Revision.document_id == duplicate.id)).all():
        if not session.get(Revision, (kept.id, revision.sha256)):
            session.add(Revision(document_id=kept.id, **revision.model_dump(exclude={"document_id"})))
    session.exec(update(Address).where(col(Address.document_id) == duplicate.id).values(document_id=kept.id))
    # The claims that came over have not been compared with this document's revision, so it is due again.
    session.exec(update(StoredReading).where(col(StoredReading.document_id) == kept.id).values(method=""))
