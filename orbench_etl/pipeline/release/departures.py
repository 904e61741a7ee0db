"""Reads from the store what became of each claim that lost its approval."""

from collections import defaultdict

from sqlmodel import Session, col, func, select

from orbench_etl.domain.claims import LIVE, Status
from orbench_etl.domain.departures import Departure, Fate
from orbench_etl.review.vocabulary import Action, is_policy
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.decisions import Decision

_FATE_OF_STATUS: dict[str, Fate] = {
    Status.PENDING: Fate.REOPENED,
    Status.REJECTED: Fate.REJECTED,
    Status.WITHDRAWN: Fate.WITHDRAWN,
}


def read_fates(session: Session) -> dict[str, Departure]:
    has_left = (Claim.status != Status.APPROVED, col(Claim.left_because).is_not(None))
    last_decisions = select(func.max(Decision.id)).join(Claim, col(Claim.id) == Decision.claim_id).where(*has_left)
    query = (
        select(Claim, Decision)
        .join(Decision, col(Decision.claim_id) == Claim.id)
        .where(col(Decision.id).in_(last_decisions.group_by(col(Decision.claim_id)).correlate(None)))
    )
    successors = _Successors(session)
    return {claim.id: _departure(claim, decision, successors) for claim, decision in session.exec(query).all()}


class _Successors:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._replacements: dict[str | None, list[str]] = defaultdict(list)
        query = select(Claim.id, Claim.replaces).where(col(Claim.replaces).is_not(None)).order_by(Claim.id)
        for claim_id, replaced in session.exec(query):
            self._replacements[replaced].append(claim_id)

    def standing_for(self, claim_id: str) -> Claim | None:
        """The claim itself if it is live, or the live one at the end of its corrections, revisions and merges."""
        waiting, seen = [claim_id], set()
        while waiting:
            claim = self._session.get(Claim, waiting.pop(0))
            if claim is None or claim.id in seen:
                continue
            if claim.status in LIVE and not claim.duplicate_of:
                return claim
            seen.add(claim.id)
            waiting += [claim.duplicate_of] if claim.duplicate_of else self._replacements[claim.id]
        return None


def _departure(claim: Claim, decision: Decision, successors: _Successors) -> Departure:
    fate = _fate(claim, decision)
    start = claim.replaces if fate is Fate.CORRECTION_UNDONE else None if fate is Fate.REOPENED else claim.id
    standing = successors.standing_for(start) if start else None
    return Departure(
        fate=fate,
        on=decision.decided_at.date(),
        reason=None if is_policy(decision.reviewer) else decision.public_reason,
        successor=standing.id if standing and standing.status == Status.APPROVED else None,
        awaits_review=bool(standing and standing.status == Status.PENDING),
    )


def _fate(claim: Claim, decision: Decision) -> Fate:
    if claim.duplicate_of:
        return Fate.MERGED
    if claim.status == Status.SUPERSEDED:
        return Fate.REVISED if is_policy(decision.reviewer) else Fate.CORRECTED
    if claim.status == Status.WITHDRAWN and decision.action == Action.UNDO and claim.replaces:
        return Fate.CORRECTION_UNDONE
    return _FATE_OF_STATUS[claim.status]
