"""What a reviewer can decide about claims. Each call lands whole or not at all."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlmodel import Session, col, select

from orbench_etl.domain.claims import LIVE, Status
from orbench_etl.domain.errors import InputError, NotFoundError, StaleError
from orbench_etl.domain.identity import label_key
from orbench_etl.pipeline.catalog.edits import edits_in_force, take_back_step
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.review.audit_log import (
    last_in_force,
    record_claim,
    standing_decision,
    state_of,
    take_back_label,
    undone_among,
)
from orbench_etl.registry.layers import EditAction
from orbench_etl.review.decisions import ClaimState, Step
from orbench_etl.review.validation import check_range
from orbench_etl.review.vocabulary import ON_LABELS, REVISION_POLICY, Action, Flag, Origin, is_policy
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.decisions import Decision

Seen = Mapping[str, int | None]
"""Claim ids, each with the version that the reviewer saw. Without one, only their own decisions can be changed."""
Who = str | Step


def approve(home: Home, seen: Seen, by: Who, *, model_id: str | None = None, reason: str | None = None) -> int:
    """Approve the claims, accepting any proposed change, and return how many that changed."""
    step, model_id = Step.by(by, reason), known_model_id(home, model_id)
    _match_unmatched(home, seen)
    count = 0
    with home.write() as session:
        for claim_id, version in seen.items():
            claim = get_claim(session, claim_id)
            repeats = claim.status == Status.APPROVED and model_id in (None, claim.model_id)
            if repeats and not claim.flags and version is None:
                continue
            check_open(session, claim, version, step)
            state = approved_state(claim)
            approve_as_state(session, step, claim, replace(state, model_id=model_id or state.model_id))
            count += 1
    return count


def reject(home: Home, seen: Seen, by: Who, *, reason: str | None = None) -> int:
    """The document does not say this."""
    return _close(home, seen, Step.by(by, reason), Action.REJECT, Status.REJECTED)


def withdraw(home: Home, seen: Seen, by: Who, *, reason: str | None = None) -> int:
    """The document said this once, and its publisher took it back."""
    return _close(home, seen, Step.by(by, reason), Action.WITHDRAW, Status.WITHDRAWN)


def keep(home: Home, seen: Seen, by: Who, *, reason: str | None = None) -> int:
    """Clear the flags of decided claims, and leave each as it was decided."""
    step = Step.by(by, reason)
    with home.write() as session:
        for claim_id, version in seen.items():
            claim = get_claim(session, claim_id)
            _check_fresh(session, claim, version, step)
            if claim.status == Status.PENDING or not claim.flags:
                raise InputError(f"Claim {claim.id} is not a decided claim with a flag, so there is nothing to keep.")
            record_claim(session, step, Action.KEEP, claim, replace(state_of(claim), flags=()))
    return len(seen)


def undo(home: Home, seen: Seen, by: Who, *, reason: str | None = None, with_registry: bool = True) -> list[str]:
    """Take back each claim's last decision, by appending another. Returns the claims to look at again.

    A model, an alias, a settled name or a mapped line that came with it goes too, once no decision of its step stands.
    Without `with_registry`, changes to existing models stay.
    """
    step, claims, earlier_steps = Step.by(by, reason), [], set()
    with home.write() as session:
        for claim_id, version in seen.items():
            claim = get_claim(session, claim_id)
            _check_fresh(session, claim, version, step)
            decision = last_in_force(session, claim)
            if decision is None or decision.reviewer == REVISION_POLICY or claim.duplicate_of:
                raise InputError(f"Claim {claim.id} has no reviewer's decision to undo.")
            claims.append(_undo(session, claim, decision, step))
            earlier_steps.add(decision.step)
        changed = [_take_back_the_rest(session, each, step, with_registry) for each in earlier_steps if each]
    for document_id in [None] if any(changed) else {claim.document_id for claim in claims}:
        resolve_claims(home, document_id)
    return [claim.id for claim in claims]


def get_claim(session: Session, claim_id: str) -> Claim:
    claim = session.get(Claim, claim_id)
    if claim is None:
        raise NotFoundError(f"No claim has the id {claim_id}. `orbench claims list` shows the ids.")
    return claim


def known_model_id(home: Home, model_id: str | None) -> str | None:
    return load_registry(home).known(model_id).id if model_id else None


def approved_state(claim: Claim) -> ClaimState:
    """The claim as approving leaves it. A better label may mean another model."""
    label, meaning = (
        claim.proposal if Flag.CHANGE_PROPOSED in claim.flags else (claim.model_label, claim.interpretation)
    )
    models = (claim.model_id, claim.matched_id) if label == claim.model_label else (claim.matched_id, claim.model_id)
    state = state_of(claim).to(Status.APPROVED)
    return replace(state, model_label=label, model_id=models[0] or models[1], interpretation=meaning)


def approve_as_state(
    session: Session, step: Step, claim: Claim, state: ClaimState, action: Action = Action.APPROVE
) -> None:
    check_range(claim.value, state.interpretation.unit)
    _check_published_once(session, claim, state)
    record_claim(session, step, action, claim, state)


def check_open(session: Session, claim: Claim, version: int | None, step: Step) -> None:
    """Refuse a decision on a stale view, or on a claim whose place another has taken."""
    _check_fresh(session, claim, version, step)
    if claim.corrects and claim.status == Status.WITHDRAWN:
        raise InputError(
            f"Claim {claim.id} is a correction that was taken back. Undo its withdrawal, or decide {claim.replaces}."
        )
    if claim.status == Status.SUPERSEDED:
        raise InputError(
            f"Claim {claim.id} is superseded by a correction, a revision or a merge. "
            f"Decide the claim that took its place. `orbench claims show {claim.id}` names it."
        )


def take_back(session: Session, claim: Claim, decision: Decision, step: Step) -> None:
    """Put the claim back as it was before its last decision. One that was typed in is withdrawn."""
    if decision.action == Action.ADD:
        record_claim(session, step, Action.UNDO, claim, state_of(claim).to(Status.WITHDRAWN), undoes=decision.id)
        return
    before = ClaimState.from_stored(decision.before, claim.model_label)
    flags = {*before.flags, *state_of(claim).flags}
    if before.status == Status.PENDING:
        flags -= {Flag.CHANGE_PROPOSED, Flag.MODEL_DIFFERS}
    if claim.missing and not flags & {Flag.NO_LONGER_PRINTED, Flag.MISSED_BY_EXTRACTOR}:
        flags.add(Flag.NO_LONGER_PRINTED)
    if before.status == Status.APPROVED:
        _check_published_once(session, claim, before)
    record_claim(session, step, Action.UNDO, claim, replace(before, flags=tuple(flags)), undoes=decision.id)


def standing_in_step(session: Session, step_id: str) -> Sequence[Decision]:
    """The step's decisions that have not been undone, newest first."""
    made = session.exec(select(Decision).where(Decision.step == step_id).order_by(col(Decision.id).desc())).all()
    undone = undone_among(session, [each.id for each in made])
    return [each for each in made if each.id not in undone]


def _check_fresh(session: Session, claim: Claim, version: int | None, step: Step) -> None:
    if version == claim.version:
        return
    standing = standing_decision(session, claim)
    if version is None:
        is_open = claim.status == Status.PENDING or claim.flagged
        if is_open or standing is None or standing.reviewer == step.reviewer or is_policy(standing.reviewer):
            return
    if standing and claim.status != Status.PENDING:
        news = f"is already {claim.status}, by {standing.reviewer} at {standing.decided_at:%Y-%m-%d %H:%M} UTC"
    else:
        news = "has changed since you saw it"
    remedy = "Look at it again." if version else f"To overrule that, give the id as {claim.id}@{claim.version}."
    raise StaleError(f"Claim {claim.id} {news}. Nothing was recorded. {remedy}")


def _check_published_once(session: Session, claim: Claim, state: ClaimState) -> None:
    """A number that was typed in can equal one that was read."""
    query = select(Claim).where(Claim.document_id == claim.document_id, Claim.value == claim.value)
    for other in session.exec(query.where(Claim.benchmark == claim.benchmark, Claim.id != claim.id)):
        is_approved = other.status == Status.APPROVED and Origin.TYPED in (claim.origin, other.origin)
        same_model = (label_key(other.model_label), other.model_id) == (label_key(state.model_label), state.model_id)
        if is_approved and same_model and other.interpretation == state.interpretation:
            raise InputError(
                f"The document's claim {other.id} publishes this score already. Reject {claim.id}, or that one first."
            )


def _match_unmatched(home: Home, seen: Seen) -> None:
    """A run stores claims as it reads, and matches their names only at its end."""
    with home.read() as session:
        claims = [get_claim(session, claim_id) for claim_id in seen]
    for document_id in {claim.document_id for claim in claims if claim.match_reason is None}:
        resolve_claims(home, document_id)


def _close(home: Home, seen: Seen, step: Step, action: Action, status: Status) -> int:
    count = 0
    with home.write() as session:
        for claim_id, version in seen.items():
            claim = get_claim(session, claim_id)
            if claim.status == status and not claim.flags and version is None:
                continue
            check_open(session, claim, version, step)
            record_claim(session, step, action, claim, state_of(claim).to(status))
            count += 1
    return count


def _undo(session: Session, claim: Claim, decision: Decision, step: Step) -> Claim:
    """Undoing a correction, from either side, withdraws the typed claim and brings back the one before it."""
    if decision.action == Action.CORRECT:
        query = select(Claim).where(Claim.document_id == claim.document_id, Claim.replaces == claim.id)
        for typed in session.exec(query.where(Claim.origin == Origin.TYPED)).all():
            if typed.status == Status.SUPERSEDED:
                raise InputError(f"The correction {typed.id} has been superseded in its turn, so it cannot be undone.")
            if typed.status in LIVE:
                _check_fresh(session, typed, None, step)
                while last := last_in_force(session, typed):
                    take_back(session, typed, last, step)
    take_back(session, claim, decision, step)
    corrected = get_claim(session, claim.replaces) if decision.action == Action.ADD and claim.replaces else None
    if corrected and (last := last_in_force(session, corrected)) and last.action == Action.CORRECT:
        take_back(session, corrected, last, step)
    return corrected or claim


def _take_back_the_rest(session: Session, step_id: str, step: Step, with_registry: bool) -> bool:
    """Returns whether the registry changed."""
    standing = standing_in_step(session, step_id)
    if any(each.claim_id for each in standing):
        return False
    for decision in standing:
        if decision.action in ON_LABELS:
            take_back_label(session, decision, step)
    only_added = all(each.action is EditAction.ADD for each in edits_in_force(session, step_id))
    return (with_registry or only_added) and take_back_step(session, step_id, step)
