"""Writes decisions, the only way in which a claim's status changes, and reads them back."""

from datetime import UTC, datetime
from typing import Any

from sqlmodel import Session, col, select

from orbench_etl.domain.claims import Status
from orbench_etl.domain.ledger import Cause
from orbench_etl.review.decisions import ClaimState, DocumentState, Step
from orbench_etl.review.vocabulary import REVISION_POLICY, Action, Flag
from orbench_etl.store.tables.claims import Claim, Decision
from orbench_etl.store.tables.documents import Document

Stored = dict[str, Any]


def state_of(claim: Claim) -> ClaimState:
    flags = tuple(map(Flag, claim.flags))
    return ClaimState(Status(claim.status), claim.model_id, claim.interpretation, flags, claim.decision_id)


def record_claim(session: Session, step: Step, action: Action, claim: Claim, state: ClaimState) -> None:
    """Put the claim into `state`, and append the decision. After `keep` and `undo`, an earlier decision stands."""
    before, after = state_of(claim), state.stored()
    claim.status, claim.model_id, claim.decision_id = state.status, state.model_id, after.pop("decision_id")
    claim.interpret(state.interpretation)
    claim.set_flags(set(state.flags))
    claim.version += 1
    if before.status == Status.APPROVED != state.status:
        claim.left_because = Cause.SOURCE if step.reviewer == REVISION_POLICY else Cause.REVIEWER

    printed = {name: getattr(claim, name) for name in ("benchmark", "model_label", "value", "sha256")}
    decision = _append(session, step, action, before.stored(), printed | after, claim.document_id, claim)
    if action not in (Action.KEEP, Action.UNDO):
        claim.decision_id = decision.id


def record_document(session: Session, step: Step, action: Action, document: Document, state: DocumentState) -> None:
    """Give the document the facts that `state` sets, and append the decision."""
    changes = state.model_dump(exclude_unset=True)
    before = DocumentState(**{name: getattr(document, name) for name in changes})
    document.sqlmodel_update(changes)
    _append(session, step, action, before.stored(), state.stored(), document.id)


def _append(
    session: Session,
    step: Step,
    action: Action,
    before: Stored,
    after: Stored,
    document_id: str,
    claim: Claim | None = None,
) -> Decision:
    session.flush()
    decision = Decision(
        action=action,
        reviewer=step.reviewer,
        decided_at=datetime.now(UTC).replace(microsecond=0),
        reason=step.reason,
        document_id=document_id,
        claim_id=claim.id if claim else None,
        model_id=claim.model_id if claim else None,
        before=before,
        after=after,
    )
    session.add(decision)
    session.flush()
    return decision


def decisions_on(session: Session, claim_id: str) -> list[Decision]:
    """Oldest first."""
    return list(session.exec(select(Decision).where(Decision.claim_id == claim_id).order_by(col(Decision.id))))


def edited_fields(session: Session, document_id: str) -> set[str]:
    """The fields of a document that a reviewer has corrected."""
    query = select(Decision.after).where(Decision.document_id == document_id, Decision.action == Action.EDIT_DOCUMENT)
    return {name for after in session.exec(query) for name in after}


def standing_decision(session: Session, claim: Claim) -> Decision | None:
    return session.get(Decision, claim.decision_id) if claim.decision_id else None
