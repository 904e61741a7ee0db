"""Makes two documents one, keeping every decision and every old id."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlmodel import Session, col, select, update

from orbench_etl.domain.claims import LIVE, Status
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.identity import label_key
from orbench_etl.pipeline.extraction.readings import mark_due
from orbench_etl.pipeline.review.audit_log import edited_fields, record_claim, record_document, state_of
from orbench_etl.review.decisions import DocumentState, Step
from orbench_etl.review.same_claim import contradicts
from orbench_etl.review.vocabulary import Action, Origin
from orbench_etl.store.tables.claims import Claim, interpretation_from
from orbench_etl.store.tables.documents import Address, Document, Revision

Fold = tuple[Claim, Claim]
"""A claim that stands, and the twin that it stands for."""


class DecidedDifferentlyError(InputError):
    def __init__(self, one: Claim, other: Claim) -> None:
        super().__init__(
            f"Claims {one.id} ({one.status}) and {other.id} ({other.status}) are the same number, "
            "but were decided differently. Undo one of the decisions, then merge."
        )


def merge(session: Session, duplicate: Document, kept: Document, step: Step) -> None:
    """The kept document's revision stays current, and is due to be read again. A refusal changes nothing."""
    incoming = _claims(session, duplicate)
    folds = list(_folds(_claims(session, kept), incoming))
    for claim in incoming:
        claim.document_id = kept.id
    for standing, folded in folds:
        folded.duplicate_of = standing.id
        if folded.status in LIVE:
            why = f"Its document was merged with another, where it is claim {standing.id}."
            state = state_of(folded).to(Status.SUPERSEDED)
            record_claim(session, replace(step, reason=why), Action.SUPERSEDE, folded, state)
    _take_revisions(session, duplicate, kept)
    _take_description(session, duplicate, kept, step)
    record_document(session, step, Action.MERGE_DOCUMENTS, duplicate, DocumentState(merged_into=kept.id))


def _claims(session: Session, document: Document) -> Sequence[Claim]:
    return session.exec(select(Claim).where(Claim.document_id == document.id).order_by(Claim.id)).all()


def _folds(held: Sequence[Claim], incoming: Sequence[Claim]) -> Iterator[Fold]:
    """Of two twins, the one that carries a decision stands for both."""
    corrections = {each.corrects: each for each in (*held, *incoming) if each.corrects and each.status in LIVE}
    unpaired = list(held)
    for claim in incoming:
        twin = next((each for each in unpaired if _are_duplicates(each, claim)), None)
        if twin is None:
            continue
        unpaired.remove(twin)
        standing, folded = (claim, twin) if twin.status == Status.PENDING != claim.status else (twin, claim)
        ours, theirs = corrections.get(standing.id, standing), corrections.get(folded.id, folded)
        if folded.status != Status.PENDING and _verdict(ours) != _verdict(theirs):
            raise DecidedDifferentlyError(ours, theirs)
        yield standing, folded
        if theirs is not folded:
            yield ours, theirs


def _are_duplicates(one: Claim, other: Claim) -> bool:
    if one.corrects or other.corrects or one.duplicate_of or other.duplicate_of:
        return False
    prints = {
        (each.benchmark, label_key(each.model_label), each.value, each.origin == Origin.TYPED) for each in (one, other)
    }
    return len(prints) == 1 and not contradicts(interpretation_from(one.reading), interpretation_from(other.reading))


def _verdict(claim: Claim) -> tuple[object, ...]:
    return claim.status, claim.model_id, claim.value, claim.interpretation if claim.corrects else None


def _take_revisions(session: Session, duplicate: Document, kept: Document) -> None:
    for revision in session.exec(select(Revision).where(Revision.document_id == duplicate.id)).all():
        if not session.get(Revision, (kept.id, revision.sha256)):
            session.add(Revision(document_id=kept.id, **revision.model_dump(exclude={"document_id"})))
    session.exec(update(Address).where(col(Address.document_id) == duplicate.id).values(document_id=kept.id))
    mark_due(session, kept.id)


def _take_description(session: Session, duplicate: Document, kept: Document, step: Step) -> None:
    """A reviewer's word beats an import's, and an import's beats a guess."""
    edited = edited_fields(session, duplicate.id) - edited_fields(session, kept.id)
    taken = edited | (set(duplicate.stated) - set(kept.stated))
    if edited:
        state = DocumentState(**{name: getattr(duplicate, name) for name in edited})
        record_document(
            session, replace(step, reason=f"As corrected on {duplicate.id}."), Action.EDIT_DOCUMENT, kept, state
        )
    for name in ("lab_id", "kind", "title", "published", "url", "source_id"):
        if name in taken or getattr(kept, name) is None:
            setattr(kept, name, getattr(duplicate, name))
    kept.stated = sorted({*kept.stated, *taken})
