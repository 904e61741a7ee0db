"""Writes decisions, the only way in which a claim's status changes, and reads them back."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from sqlmodel import Session, col, select

from orbench_etl.domain.claims import Status
from orbench_etl.domain.ledger import Cause
from orbench_etl.review.vocabulary import REVISION_POLICY, Action
from orbench_etl.store.tables.claims import Claim, Decision


def state_of(claim: Claim) -> dict[str, Any]:
    """All that a decision can change, and so all that undoing it must put back."""
    decided = {"status": claim.status, "model_id": claim.model_id, "decision_id": claim.decision_id}
    return decided | asdict(claim.interpretation) | {"flags": list(claim.flags)}


def record(
    session: Session, claim: Claim, action: Action, reviewer: str, reason: str | None = None, **changes: Any
) -> Decision:
    """Apply `changes` to the claim and append the decision. It stands, unless `changes` names another that does."""
    before = state_of(claim)
    flags = set(changes.pop("flags", ()))
    claim.sqlmodel_update(changes)
    claim.set_flags(flags)
    claim.version += 1
    if before["status"] == Status.APPROVED != claim.status:
        claim.left_because = Cause.SOURCE if reviewer == REVISION_POLICY else Cause.REVIEWER

    printed = {name: getattr(claim, name) for name in ("benchmark", "model_label", "value", "sha256")}
    after = {name: value for name, value in state_of(claim).items() if name != "decision_id"}
    decision = append(session, action, reviewer, reason, claim.document_id, before, printed | after, claim)
    if "decision_id" not in changes:
        claim.decision_id = decision.id
    return decision


def append(
    session: Session,
    action: Action,
    reviewer: str,
    reason: str | None,
    document_id: str,
    before: dict[str, Any],
    after: dict[str, Any],
    claim: Claim | None = None,
) -> Decision:
    session.flush()
    decision = Decision(
        action=action,
        reviewer=reviewer,
        decided_at=datetime.now(UTC).replace(microsecond=0),
        reason=(reason or "").strip() or None,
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
