"""Puts a document's claims back as they were before an import, another revision or a merge."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlmodel import Session, col, or_, select

from orbench_etl.domain.claims import LIVE, Status
from orbench_etl.domain.errors import StaleError
from orbench_etl.pipeline.extraction.readings import mark_due
from orbench_etl.pipeline.review.audit_log import last_in_force, record_claim, record_document, state_of, undone_among
from orbench_etl.review.decisions import ClaimState, DocumentState, Moved, MovedClaim, Step
from orbench_etl.review.vocabulary import REVISION_POLICY, Action, is_policy
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import Document


def all_claims(session: Session, document: Document) -> Sequence[Claim]:
    return session.exec(select(Claim).where(Claim.document_id == document.id).order_by(Claim.id)).all()


def as_they_stand(claims: Iterable[Claim]) -> Moved:
    fields = set(MovedClaim.model_fields)
    return Moved(claims={each.id: MovedClaim(**each.model_dump(include=fields)) for each in claims})


def put_back(session: Session, claim: Claim, earlier: MovedClaim, since: Decision, step: Step) -> None:
    """Comparing the claim with another revision may have flagged or superseded it."""
    while (
        (last := last_in_force(session, claim))
        and last.reviewer == REVISION_POLICY
        and (last.id or 0) > (since.id or 0)
    ):
        _take_back(session, claim, last, step)
    claim.sqlmodel_update(earlier.model_dump(exclude={"flags"}))
    claim.set_flags(set(earlier.flags) if claim.status in LIVE else set())


def take_back_revision(session: Session, document: Document, decision: Decision, step: Step) -> None:
    """The claims of the revision that `decision` replaced stand again. The caller makes that one current."""
    _check_undecided(session, document, decision, only_claims=True)
    earlier = Moved(**decision.before["moved"]).claims
    for claim in all_claims(session, document):
        if claim.id in earlier:
            put_back(session, claim, earlier[claim.id], decision, step)
        else:
            claim.missing_from = decision.before["sha256"]
            _retire(session, claim, step, "Its revision was made current by a step that is now undone.")
    mark_due(session, document.id)


def take_back_document(session: Session, document: Document, decision: Decision, step: Step) -> None:
    """Archived bytes stay for good, so the document is set aside until it is brought in again."""
    if document.source_id:
        raise StaleError(f"A crawl has since found {document.title} too. Nothing was undone. Set it aside instead.")
    _check_undecided(session, document, decision, only_claims=False)
    record_document(session, step, Action.UNDO, document, DocumentState(set_aside=True), undoes=decision.id)
    for claim in all_claims(session, document):
        _retire(session, claim, step, "The import of its document was undone.")


def bring_back(session: Session, document: Document) -> bool:
    """A document whose import was undone has arrived again. False for any other, and for junk that was set aside."""
    history = select(Decision).where(Decision.document_id == document.id).order_by(col(Decision.id).desc())
    undo = (
        next((each for each in session.exec(history) if "set_aside" in each.after), None)
        if document.set_aside
        else None
    )
    if undo is None or undo.action != Action.UNDO:
        return False
    step = Step(REVISION_POLICY, "The document was brought in again.")
    record_document(session, step, Action.UNDO, document, DocumentState(set_aside=False), undoes=undo.id)
    for claim in all_claims(session, document):
        if (last := last_in_force(session, claim)) and last.step == undo.step:
            _take_back(session, claim, last, step)
    return True


def _check_undecided(session: Session, document: Document, since: Decision, *, only_claims: bool) -> None:
    copies = select(Document.id).where(Document.merged_into == document.id)
    its_own = or_(Decision.document_id == document.id, col(Decision.document_id).in_(copies))
    later = session.exec(select(Decision).where(its_own, col(Decision.id) > (since.id or 0))).all()
    undone = undone_among(session, [each.id for each in later])
    for each in later:
        if each.id in undone or each.action in (Action.UNDO, Action.IMPORT):
            continue
        by_a_person = not is_policy(each.reviewer) and (each.claim_id or not only_claims)
        if by_a_person or each.action == Action.MERGE_DOCUMENTS:
            raise StaleError(
                f"{document.title} has been worked on since, by {each.reviewer}. Nothing was undone. Undo that first."
            )


def _retire(session: Session, claim: Claim, step: Step, why: str) -> None:
    """In the policy's name, since nobody has judged the claim."""
    if claim.status in LIVE:
        policy = replace(step, reviewer=REVISION_POLICY, reason=why)
        record_claim(session, policy, Action.SUPERSEDE, claim, state_of(claim).to(Status.SUPERSEDED))


def _take_back(session: Session, claim: Claim, decision: Decision, step: Step) -> None:
    state = ClaimState.from_stored(decision.before, claim.model_label)
    record_claim(session, step, Action.UNDO, claim, state, undoes=decision.id)
