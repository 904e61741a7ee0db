"""Makes two documents one, keeping every decision and every old id, and parts them again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlmodel import Session, col, delete, select, update

from orbench_etl.domain.claims import LIVE, Status
from orbench_etl.domain.errors import InputError, StaleError
from orbench_etl.domain.identity import label_key
from orbench_etl.pipeline.extraction.readings import mark_due
from orbench_etl.pipeline.extraction.reconcile import corrected_places
from orbench_etl.pipeline.extraction.sightings import UNLINKED, set_places
from orbench_etl.pipeline.ingest.reversal import all_claims, as_they_stand, put_back
from orbench_etl.pipeline.review.audit_log import last_in_force, record_claim, record_document, state_of
from orbench_etl.review.decisions import DocumentState, Merge, MovedClaim, Step
from orbench_etl.review.same_claim import contradicts
from orbench_etl.review.vocabulary import Action, Origin
from orbench_etl.store.tables.claims import Claim, Sighting, interpretation_from
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import Address, Document, Revision

Fold = tuple[Claim, Claim]
"""A claim that stands, and its duplicate in the other document."""


class DecidedDifferentlyError(InputError):
    def __init__(self, one: Claim, other: Claim) -> None:
        super().__init__(
            f"Claims {one.id} ({one.status}) and {other.id} ({other.status}) are the same number, "
            "but were decided differently. Undo one of the decisions, then merge."
        )


def merge(session: Session, duplicate: Document, kept: Document, step: Step) -> None:
    """The kept document keeps its facts and its revision, and is due to be read again. A refusal changes nothing."""
    incoming = all_claims(session, duplicate)
    folds = list(_folds(session, all_claims(session, kept), incoming))
    moved = Merge(
        claims=as_they_stand(incoming).claims,
        folded=[folded.id for _, folded in folds],
        addresses=list(session.exec(select(Address.address).where(Address.document_id == duplicate.id))),
        revisions=_copy_revisions(session, duplicate, kept),
    )
    _move_addresses(session, moved.addresses, kept)
    for claim in incoming:
        claim.document_id = kept.id
    for standing, folded in folds:
        folded.duplicate_of = standing.id
        if folded.status in LIVE:
            why = f"Its document was merged with another, where it is claim {standing.id}."
            record_claim(
                session, replace(step, reason=why), Action.SUPERSEDE, folded, state_of(folded).to(Status.SUPERSEDED)
            )
    _fill_gaps(session, duplicate, kept, step)
    record_document(session, step, Action.MERGE_DOCUMENTS, duplicate, DocumentState(merged_into=kept.id), moved=moved)
    mark_due(session, kept.id)


def unmerge(session: Session, decision: Decision, step: Step) -> None:
    """Give back what the merge moved. The caller undoes the merge's other decisions, and has both documents read.

    What a person has decided about a claim since the merge stays, and goes back with the claim.
    """
    duplicate, kept = (
        session.get_one(Document, each) for each in (decision.document_id, decision.after["merged_into"])
    )
    moved = Merge(**decision.before["moved"])
    own = set(session.exec(select(Revision.sha256).where(Revision.document_id == duplicate.id)))
    if kept.merged_into:
        raise StaleError(f"{kept.title} has since been merged into another document. Undo that merge first.")
    if kept.sha256 in moved.revisions:
        raise StaleError(f"An edition of {duplicate.title} is now the current one. Make another current first.")
    for claim in all_claims(session, kept):
        if claim.id in moved.folded:
            claim.duplicate_of = None
        if claim.id in moved.claims:
            put_back(session, claim, moved.claims[claim.id], decision, step)
            claim.document_id = duplicate.id
        elif claim.corrects in moved.claims:
            claim.document_id = duplicate.id
            claim.sha256 = (
                claim.sha256 if claim.sha256 in own else _resighted(session, claim, moved.claims[claim.corrects])
            )
    _move_addresses(session, moved.addresses, duplicate)
    in_use = select(Claim.sha256).where(Claim.document_id == kept.id)
    copied = (col(Revision.document_id) == kept.id, col(Revision.sha256).in_(moved.revisions))
    session.exec(delete(Revision).where(*copied, col(Revision.sha256).not_in(in_use)))
    record_document(session, step, Action.UNDO, duplicate, DocumentState(merged_into=None), undoes=decision.id)
    mark_due(session, kept.id)
    mark_due(session, duplicate.id)


def _resighted(session: Session, correction: Claim, corrected: MovedClaim) -> str:
    """A correction made since the merge stands where its claim stands in the duplicate."""
    query = select(Sighting).where(Sighting.claim_id == correction.corrects, Sighting.sha256 == corrected.sha256)
    places = [each.place for each in session.exec(query.order_by(col(Sighting.position)))]
    read_value = session.get_one(Claim, correction.corrects).value
    typed = corrected_places(places, read_value, correction.value)
    set_places(session, correction, corrected.sha256, [(place, UNLINKED) for place in typed])
    return corrected.sha256


def _folds(session: Session, held: Sequence[Claim], incoming: Sequence[Claim]) -> Iterator[Fold]:
    """Of two duplicates, the one that carries a person's decision stands for both."""
    corrections = {each.corrects: each for each in (*held, *incoming) if each.corrects and each.status in LIVE}

    def verdict_of(claim: Claim) -> Claim | None:
        """The claim or its correction, if it holds a decision that a merge must not overrule."""
        standing = corrections.get(claim.id, claim)
        return standing if standing.status not in (Status.PENDING, Status.SUPERSEDED) else None

    unpaired = [each for each in held if _can_fold(session, each)]
    for claim in (each for each in incoming if _can_fold(session, each)):
        same = next((each for each in unpaired if _are_duplicates(each, claim)), None)
        if same is None:
            continue
        unpaired.remove(same)
        ours, theirs = verdict_of(same), verdict_of(claim)
        if ours and theirs and _verdict(ours) != _verdict(theirs):
            raise DecidedDifferentlyError(ours, theirs)
        is_open = same.status == Status.PENDING and (theirs or (claim.overrides and not same.overrides))
        yield (claim, same) if is_open else (same, claim)
        if not is_open and theirs and theirs is not claim:
            yield ours or same, theirs


def _can_fold(session: Session, claim: Claim) -> bool:
    """A typed claim that was undone is as if it had never been typed."""
    is_undone = claim.origin == Origin.TYPED and last_in_force(session, claim) is None
    return not (claim.corrects or claim.duplicate_of or is_undone)


def _are_duplicates(one: Claim, other: Claim) -> bool:
    if (one.benchmark, one.value, label_key(one.model_label)) != (
        other.benchmark,
        other.value,
        label_key(other.model_label),
    ):
        return False
    return not contradicts(interpretation_from(one.reading), interpretation_from(other.reading))


def _verdict(claim: Claim) -> tuple[object, ...]:
    is_stated = claim.corrects or claim.overrides
    return claim.status, claim.model_id, claim.value, claim.interpretation if is_stated else None


def _copy_revisions(session: Session, duplicate: Document, kept: Document) -> list[str]:
    revisions = session.exec(select(Revision).where(Revision.document_id == duplicate.id)).all()
    lacking = [each for each in revisions if not session.get(Revision, (kept.id, each.sha256))]
    session.add_all(Revision(document_id=kept.id, **each.model_dump(exclude={"document_id"})) for each in lacking)
    return [each.sha256 for each in lacking]


def _move_addresses(session: Session, addresses: Sequence[str], to: Document) -> None:
    session.exec(update(Address).where(col(Address.address).in_(addresses)).values(document_id=to.id))


def _fill_gaps(session: Session, duplicate: Document, kept: Document, step: Step) -> None:
    """Only what the kept document lacks, and nobody has cleared."""
    empty = [name for name in ("lab_id", "published", "url", "source_id") if getattr(kept, name) is None]
    gaps = {name: getattr(duplicate, name) for name in empty if getattr(duplicate, name) and name not in kept.stated}
    if gaps:
        record_document(session, step, Action.EDIT_DOCUMENT, kept, DocumentState(**gaps))
