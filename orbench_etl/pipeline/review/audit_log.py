"""Writes decisions, the only way in which a claim's status changes, and reads them back."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any

from sqlmodel import Session, col, select

from orbench_etl.domain.claims import Status
from orbench_etl.domain.identity import label_key
from orbench_etl.domain.ledger import Cause
from orbench_etl.review.decisions import (
    ClaimState,
    DocumentState,
    Event,
    MappedLine,
    Moved,
    Overrides,
    SettledName,
    Step,
)
from orbench_etl.review.vocabulary import REVISION_POLICY, RUN_POLICY, Action, Flag, is_policy
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import Document

_LEAVE_THE_STANDING_DECISION = (Action.KEEP, Action.UNDO, Action.MAP)


def state_of(claim: Claim) -> ClaimState:
    flags, overrides = tuple(map(Flag, claim.flags)), Overrides.model_validate(claim.overrides)
    return ClaimState(
        Status(claim.status),
        claim.model_label,
        claim.model_id,
        claim.interpretation,
        flags,
        overrides,
        claim.decision_id,
    )


def record_claim(
    session: Session, step: Step, action: Action, claim: Claim, state: ClaimState, *, undoes: int | None = None
) -> None:
    """Put the claim into `state`, and append the decision."""
    before, after = state_of(claim), state.stored()
    if state.model_label != claim.model_label:
        claim.read_label = None if claim.label_as_read == state.model_label else claim.label_as_read
    claim.status, claim.model_label, claim.model_id = state.status, state.model_label, state.model_id
    claim.overrides, claim.decision_id = state.overrides.stored(), after.pop("decision_id")
    claim.interpret(state.interpretation)
    claim.set_flags(set(state.flags))
    claim.version += 1
    if before.status == Status.APPROVED != state.status:
        claim.left_because = Cause.SOURCE if step.reviewer == REVISION_POLICY else Cause.REVIEWER

    printed = {name: getattr(claim, name) for name in ("benchmark", "value", "sha256")}
    decision = _decision(step, action, claim.document_id, before.stored(), printed | after)
    decision.claim_id, decision.model_id, decision.undoes = claim.id, claim.model_id, undoes
    _append(session, decision)
    if action not in _LEAVE_THE_STANDING_DECISION:
        claim.decision_id = decision.id


def record_document(
    session: Session,
    step: Step,
    action: Action,
    document: Document,
    state: DocumentState,
    *,
    moved: Moved | None = None,
    undoes: int | None = None,
) -> None:
    """Give the document the facts that `state` sets, and append the decision."""
    changes = state.model_dump(exclude_unset=True)
    before = DocumentState(**{name: getattr(document, name) for name in changes})
    document.sqlmodel_update(changes)
    decision = _decision(step, action, document.id, _with_moved(before, moved), state.stored())
    decision.undoes = undoes
    _append(session, decision)


def record_name(session: Session, step: Step, document_id: str, name: SettledName) -> None:
    decision = _decision(step, Action.SETTLE_NAME, document_id, {}, name.stored())
    decision.model_id = name.model_id
    _append(session, decision)


def record_line(session: Session, step: Step, document_id: str, line: MappedLine) -> None:
    _append(session, _decision(step, Action.MAP_LINE, document_id, {}, line.stored()))


def take_back_label(session: Session, decision: Decision, step: Step) -> None:
    """Undo a settled name or a mapped line."""
    undo = _decision(step, Action.UNDO, decision.document_id, {}, decision.after)
    undo.model_id, undo.undoes = decision.model_id, decision.id
    _append(session, undo)


def record_import(
    session: Session,
    step: Step,
    document_id: str,
    event: Event,
    before: DocumentState,
    after: DocumentState,
    moved: Moved | None,
) -> None:
    _append(
        session,
        _decision(step, Action.IMPORT, document_id, _with_moved(before, moved), after.stored() | event.stored()),
    )


def record_event(home: Home, action: Action, subject: str, by: str | Step | None) -> None:
    """A release, a rollback, or a benchmark that is tracked or no longer. Without `by`, a run did it."""
    step = Step.by(by) if by else Step(RUN_POLICY)
    with home.write() as session:
        _append(session, _decision(step, action, None, {}, Event(subject=subject).stored()))


def decisions_on(session: Session, claim_id: str) -> list[Decision]:
    """Oldest first."""
    return list(session.exec(select(Decision).where(Decision.claim_id == claim_id).order_by(col(Decision.id))))


def last_in_force(session: Session, claim: Claim) -> Decision | None:
    """The claim's latest decision that has not been undone."""
    in_force: list[Decision] = []
    for decision in decisions_on(session, claim.id):
        in_force = in_force[:-1] if decision.action == Action.UNDO else [*in_force, decision]
    return in_force[-1] if in_force else None


def in_force_on_documents(session: Session, action: Action, document_ids: Collection[str]) -> list[Decision]:
    """Oldest first."""
    query = select(Decision).where(Decision.action == action, col(Decision.document_id).in_(document_ids))
    found = session.exec(query.order_by(col(Decision.id))).all()
    undone = undone_among(session, [each.id for each in found]) if found else set()
    return [each for each in found if each.id not in undone]


def undone_among(session: Session, decision_ids: Collection[int | None]) -> set[int | None]:
    undos = select(Decision.undoes).where(Decision.action == Action.UNDO, col(Decision.undoes).in_(decision_ids))
    return set(session.exec(undos))


def edited_fields(session: Session, document_id: str) -> set[str]:
    """The fields of a document that a reviewer has corrected."""
    edits = in_force_on_documents(session, Action.EDIT_DOCUMENT, [document_id])
    return {name for edit in edits for name in edit.after}


def settled_names(session: Session, document_ids: Collection[str]) -> dict[tuple[str, str], str | None]:
    """The models that reviewers chose, by document and label key. A document's own choice beats a merged copy's."""
    copies = select(Document.id, Document.merged_into).where(col(Document.merged_into).in_(document_ids))
    kept = dict(session.exec(copies).all())
    decisions = in_force_on_documents(session, Action.SETTLE_NAME, [*document_ids, *kept])
    return {
        (
            kept.get(each.document_id or "") or each.document_id or "",
            label_key(each.after["model_label"]),
        ): each.model_id
        for each in sorted(decisions, key=lambda each: each.document_id not in kept)
    }


def standing_decision(session: Session, claim: Claim) -> Decision | None:
    return session.get(Decision, claim.decision_id) if claim.decision_id else None


def _with_moved(before: DocumentState, moved: Moved | None) -> dict[str, Any]:
    return before.stored() | ({"moved": moved.stored()} if moved else {})


def _decision(
    step: Step, action: Action, document_id: str | None, before: dict[str, Any], after: dict[str, Any]
) -> Decision:
    return Decision(
        action=action,
        reviewer=step.reviewer,
        decided_at=datetime.now(UTC).replace(microsecond=0),
        reason=step.reason,
        reason_is_public=not is_policy(step.reviewer),
        step=step.id,
        exhibit_id=step.exhibit_id,
        document_id=document_id,
        before=before,
        after=after,
    )


def _append(session: Session, decision: Decision) -> None:
    session.flush()
    session.add(decision)
    session.flush()
