"""The history as the desk shows it: a page of decisions, and what a reviewer has just done."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlmodel import Session, col, func, select

from orbench_etl.domain.claims import Status
from orbench_etl.pipeline.review.pagination import PAGE_SIZE, Pagination
from orbench_etl.pipeline.review.queries import needs_of
from orbench_etl.review.vocabulary import POLICY_PREFIX, Action
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim, Decision
from orbench_etl.store.tables.documents import Document


@dataclass(frozen=True)
class DecisionSummary:
    """One step of a reviewer's, which may have decided a whole table."""

    decision: Decision
    claims: list[Claim]
    can_undo: bool
    """Nothing has been decided about these claims since."""
    needs: list[str]
    """What keeps a single approved claim out of every ranking."""


def last_step(home: Home, claim_ids: Collection[str], reviewer: str) -> tuple[int, int]:
    """The first and last id of the reviewer's latest decisions on these claims. One step's ids are consecutive."""
    query = select(func.max(Decision.id)).where(col(Decision.claim_id).in_(claim_ids), Decision.reviewer == reviewer)
    with home.read() as session:
        ids = [each for each in session.exec(query.group_by(col(Decision.claim_id))) if each]
    return min(ids, default=0), max(ids, default=0)


def step_summary(home: Home, first: int, last: int, reviewer: str) -> DecisionSummary | None:
    query = (
        select(Decision, Claim)
        .join(Claim, col(Claim.id) == Decision.claim_id)
        .where(col(Decision.id).between(first, last), Decision.reviewer == reviewer)
    )
    with home.read() as session:
        rows = session.exec(query.order_by(col(Decision.id))).all()
        if not rows:
            return None
        decision, claims = rows[-1][0], [claim for _, claim in rows]
        later = select(Decision.id).where(col(Decision.claim_id).in_(claim.id for claim in claims))
        is_last = session.exec(later.where(col(Decision.id) > last)).first() is None
    only = claims[0] if len(claims) == 1 and claims[0].status == Status.APPROVED else None
    needs = needs_of(home, [only.id]).get(only.id, []) if only else []
    return DecisionSummary(decision, claims, can_undo=is_last and decision.action != Action.UNDO, needs=needs)


def history_page(
    home: Home, number: int, *, with_policies: bool, document_id: str | None = None
) -> tuple[list[tuple[Decision, Document]], Pagination]:
    """Newest first."""
    conditions: list[Any] = [] if with_policies else [~col(Decision.reviewer).startswith(POLICY_PREFIX)]
    conditions += [Decision.document_id == document_id] if document_id else []
    query = select(Decision, Document).join(Document).where(*conditions).order_by(col(Decision.id).desc())
    with home.read() as session:
        paging = Pagination.nearest(number, _count(session, conditions))
        return list(session.exec(query.offset(paging.offset).limit(PAGE_SIZE))), paging


def _count(session: Session, conditions: list[Any]) -> int:
    return session.exec(select(func.count()).select_from(Decision).where(*conditions)).one()
