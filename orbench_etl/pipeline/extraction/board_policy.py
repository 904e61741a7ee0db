"""Approves the rows of a leaderboard that leave no doubt."""

from collections import defaultdict
from collections.abc import Sequence

from sqlmodel import Session, select

from orbench_etl.domain.claims import Status
from orbench_etl.domain.identity import label_key
from orbench_etl.domain.models import Match
from orbench_etl.pipeline.extraction.reconcile import claims_of
from orbench_etl.pipeline.review.audit_log import record_claim, state_of
from orbench_etl.review.decisions import Step
from orbench_etl.review.same_claim import differs
from orbench_etl.review.vocabulary import BOARD_POLICY, Action, Flag, Origin, is_policy
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.decisions import Decision

_REASON = "The official board's checks passed, and the row's model resolved."


def approve_board_rows(session: Session, matched: Sequence[tuple[Claim, Match]]) -> int:
    """Returns how many it approved."""
    histories: dict[tuple[str, str], _History] = {}
    approved = 0
    for claim, match in matched:
        if not _is_clear(claim, match):
            continue
        if (board := (claim.document_id, claim.benchmark)) not in histories:
            histories[board] = _History(session, *board)
        row = histories[board].same_row(claim)
        # Whatever made a reviewer step in, such as another model or subject, may hold for the row's next value too.
        if any(each.id in histories[board].reviewed for each in row):
            continue
        if match.moving and any(each.value != claim.value for each in row):
            claim.set_flags({*claim.flags, Flag.MOVING_NAME_CHANGED})
            continue
        record_claim(session, Step(BOARD_POLICY, _REASON), Action.APPROVE, claim, state_of(claim).to(Status.APPROVED))
        approved += 1
    return approved


def _is_clear(claim: Claim, match: Match) -> bool:
    is_waiting = claim.origin == Origin.BOARD and claim.status == Status.PENDING and claim.model_id is not None
    return is_waiting and not (match.doubt or claim.warnings or claim.missing or claim.overrides)


class _History:
    """All the claims that a board has ever given."""

    def __init__(self, session: Session, document_id: str, benchmark: str) -> None:
        self._by_label: dict[str, list[Claim]] = defaultdict(list)
        self._by_model: dict[str | None, list[Claim]] = defaultdict(list)
        for claim in claims_of(session, document_id, benchmark):
            self._by_label[label_key(claim.model_label)].append(claim)
            self._by_model[claim.matched_id].append(claim)
        decided = select(Decision.claim_id, Decision.reviewer).join(Claim).where(Claim.document_id == document_id)
        self.reviewed = {claim_id for claim_id, reviewer in session.exec(decided) if not is_policy(reviewer)}

    def same_row(self, claim: Claim) -> list[Claim]:
        """The claim, and what earlier revisions gave in its place, under this spelling of its name or another."""
        return [claim] + [
            other
            for other in (*self._by_label[label_key(claim.model_label)], *self._by_model[claim.model_id])
            if other.metric == claim.metric and other.sha256 != claim.sha256
            if claim.replaces in (other.id, other.corrects or other.id)
            or not differs(other.reading["setting"], claim.reading["setting"])
        ]
