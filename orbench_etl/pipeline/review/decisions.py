"""What a reviewer can decide about claims. Each call lands whole or not at all."""

from collections.abc import Mapping
from dataclasses import replace

from sqlmodel import Session, col, select

from orbench_etl.domain.claims import LIVE, Status
from orbench_etl.domain.errors import InputError, NotFoundError, StaleError
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.review.audit_log import decisions_on, record_claim, standing_decision, state_of
from orbench_etl.review.decisions import ClaimState, Step
from orbench_etl.review.same_claim import filled
from orbench_etl.review.validation import check_range
from orbench_etl.review.vocabulary import REVISION_POLICY, Action, Flag, Origin, is_policy
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim, Decision, interpretation_from

Seen = Mapping[str, int | None]
"""Claim ids, each with the version that the reviewer saw. Without one, only their own decisions can be changed."""


def approve(home: Home, seen: Seen, reviewer: str, *, model_id: str | None = None, reason: str | None = None) -> int:
    """Approve the claims, accepting any proposed change, and return how many that changed."""
    step, model_id = Step.by(reviewer, reason), known_model_id(home, model_id)
    _match_unmatched(home, seen)
    count = 0
    with home.write() as session:
        for claim_id, version in seen.items():
            claim = get_claim(session, claim_id)
            repeats = claim.status == Status.APPROVED and model_id in (None, claim.model_id)
            if repeats and not claim.flags and version is None:
                continue
            check_fresh(session, claim, version, step.reviewer)
            check_decidable(claim)
            check_range(claim.value, claim.interpretation.unit)
            meaning = claim.interpretation
            if Flag.CHANGE_PROPOSED in claim.flags:
                meaning = filled(meaning, interpretation_from(claim.reading))
            state = ClaimState(Status.APPROVED, model_id or claim.model_id or claim.matched_id, meaning)
            record_claim(session, step, Action.APPROVE, claim, state)
            count += 1
    return count


def reject(home: Home, seen: Seen, reviewer: str, *, reason: str | None = None) -> int:
    """The document does not say this."""
    return _close(home, seen, Step.by(reviewer, reason), Action.REJECT, Status.REJECTED)


def withdraw(home: Home, seen: Seen, reviewer: str, *, reason: str | None = None) -> int:
    """The document said this once, and its publisher took it back."""
    return _close(home, seen, Step.by(reviewer, reason), Action.WITHDRAW, Status.WITHDRAWN)


def keep(home: Home, seen: Seen, reviewer: str, *, reason: str | None = None) -> int:
    """Clear the flags of approved claims, and leave each as it was approved."""
    step = Step.by(reviewer, reason)
    with home.write() as session:
        for claim_id, version in seen.items():
            claim = get_claim(session, claim_id)
            check_fresh(session, claim, version, step.reviewer)
            if claim.status != Status.APPROVED or not claim.flags:
                raise InputError(f"Claim {claim.id} is not an approved claim with a flag, so there is nothing to keep.")
            record_claim(session, step, Action.KEEP, claim, state_of(claim).to(Status.APPROVED))
    return len(seen)


def undo(home: Home, seen: Seen, reviewer: str, *, reason: str | None = None) -> list[str]:
    """Take back each claim's last decision, by appending another. Returns the claims to look at again."""
    step = Step.by(reviewer, reason)
    with home.write() as session:
        claims = [_undo(session, get_claim(session, each), version, step) for each, version in seen.items()]
    for document_id in {claim.document_id for claim in claims}:
        resolve_claims(home, document_id)
    return [claim.id for claim in claims]


def get_claim(session: Session, claim_id: str) -> Claim:
    claim = session.get(Claim, claim_id)
    if claim is None:
        raise NotFoundError(f"No claim has the id {claim_id}. `orbench claims list` shows the ids.")
    return claim


def known_model_id(home: Home, model_id: str | None) -> str | None:
    if not model_id:
        return None
    model = load_registry(home).get(model_id)
    if model is None:
        raise NotFoundError(
            f"No model has the id {model_id}. Find it with `orbench models match`, or use `orbench models add`."
        )
    return model.id


def check_fresh(session: Session, claim: Claim, version: int | None, reviewer: str) -> None:
    """Refuse a decision that was made without knowing what the claim is now."""
    if version == claim.version:
        return
    standing = standing_decision(session, claim)
    if version is None:
        is_open = claim.status == Status.PENDING or claim.flagged
        if is_open or standing is None or standing.reviewer == reviewer or is_policy(standing.reviewer):
            return
    if standing and claim.status != Status.PENDING:
        news = f"is already {claim.status}, by {standing.reviewer} at {standing.decided_at:%Y-%m-%d %H:%M} UTC"
    else:
        news = "has changed since you saw it"
    remedy = "Look at it again." if version else f"To overrule that, give the id as {claim.id}@{claim.version}."
    raise StaleError(f"Claim {claim.id} {news}. Nothing was recorded. {remedy}")


def check_decidable(claim: Claim) -> None:
    if claim.corrects and claim.status == Status.WITHDRAWN:
        raise InputError(
            f"Claim {claim.id} is a correction that was taken back. Undo its withdrawal, or decide {claim.replaces}."
        )
    if claim.status == Status.SUPERSEDED:
        raise InputError(
            f"Claim {claim.id} is superseded by a correction, a revision or a merge. "
            f"Decide the claim that took its place; `orbench claims show {claim.id}` names it."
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
            if claim.status == status and version is None:
                continue
            check_fresh(session, claim, version, step.reviewer)
            check_decidable(claim)
            record_claim(session, step, action, claim, state_of(claim).to(status))
            count += 1
    return count


def _undo(session: Session, claim: Claim, version: int | None, step: Step) -> Claim:
    check_fresh(session, claim, version, step.reviewer)
    decision = _last_in_force(session, claim)
    if decision is None or decision.reviewer == REVISION_POLICY or claim.duplicate_of:
        raise InputError(f"Claim {claim.id} has no reviewer's decision to undo.")
    if decision.action == Action.CORRECT:
        return _undo_correction(session, claim, step)
    if decision.action == Action.ADD:
        record_claim(session, step, Action.UNDO, claim, state_of(claim).to(Status.WITHDRAWN))
        return _undo_correction(session, get_claim(session, claim.replaces), step) if claim.replaces else claim
    return _restore(session, claim, decision, step)


def _undo_correction(session: Session, corrected: Claim, step: Step) -> Claim:
    """Undoing a correction, from either side, withdraws the typed claim and brings back the one before it."""
    decision = _last_in_force(session, corrected)
    if decision is None or decision.action != Action.CORRECT:
        return corrected
    query = select(Claim).where(Claim.replaces == corrected.id, Claim.origin == Origin.TYPED)
    for typed in session.exec(query.where(col(Claim.status) != Status.WITHDRAWN)).all():
        if typed.status == Status.SUPERSEDED:
            raise InputError(f"The correction {typed.id} has been superseded in its turn, so it cannot be undone.")
        if typed.status in LIVE:
            check_fresh(session, typed, None, step.reviewer)
            record_claim(session, step, Action.UNDO, typed, state_of(typed).to(Status.WITHDRAWN))
    return _restore(session, corrected, decision, step)


def _restore(session: Session, claim: Claim, decision: Decision, step: Step) -> Claim:
    before = ClaimState.from_stored(decision.before)
    flags = {*before.flags, *state_of(claim).flags}
    if before.status == Status.PENDING:
        flags -= {Flag.CHANGE_PROPOSED, Flag.MODEL_DIFFERS}
    if claim.missing and not flags & {Flag.NO_LONGER_PRINTED, Flag.MISSED_BY_EXTRACTOR}:
        flags.add(Flag.NO_LONGER_PRINTED)
    record_claim(session, step, Action.UNDO, claim, replace(before, flags=tuple(flags)))
    return claim


def _last_in_force(session: Session, claim: Claim) -> Decision | None:
    in_force: list[Decision] = []
    for decision in decisions_on(session, claim.id):
        if decision.action == Action.UNDO:
            in_force = in_force[:-1]
        else:
            in_force.append(decision)
    return in_force[-1] if in_force else None
