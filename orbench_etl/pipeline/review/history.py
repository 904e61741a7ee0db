"""The history, step by step: decisions, imports, releases and the registry's edits."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlmodel import Session, String, cast, col, func, literal, or_, select, union_all

from orbench_etl.domain.claims import Status
from orbench_etl.pipeline.catalog.edits import edits_in_force
from orbench_etl.pipeline.catalog.models import read_edits
from orbench_etl.pipeline.review.audit_log import undone_among
from orbench_etl.pipeline.review.pagination import PAGE_SIZE, Pagination
from orbench_etl.pipeline.review.queries import needs_of
from orbench_etl.pipeline.review.undo import can_undo
from orbench_etl.registry.layers import Edit, EditAction, describe, standing
from orbench_etl.review.vocabulary import POLICY_PREFIX, Action
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import Document
from orbench_etl.store.tables.registry import RegistryEdit

# Format 1 had no steps, so each of its rows counts as one, under a key made of a sign and its id.
_OLD_DECISION, _OLD_EDIT = "-", "+"


@dataclass(frozen=True)
class StepSummary:
    id: str
    reviewer: str
    at: datetime
    decisions: list[Decision]
    """Oldest first."""
    edits: list[str]
    """What it did to the registry, in words."""
    documents: dict[str | None, Document]
    is_undone: bool
    can_undo: bool

    @property
    def claims(self) -> list[Decision]:
        """A correction counts once, as its new claim."""
        return [each for each in self.decisions if each.claim_id and each.action != Action.CORRECT]

    @property
    def others(self) -> list[Decision]:
        return [each for each in self.decisions if not each.claim_id]

    @property
    def reason(self) -> str | None:
        """A merge or an undo may supersede claims, each for a reason of its own."""
        own = [each for each in self.decisions if each.action != Action.SUPERSEDE] or self.decisions
        return next((each.reason for each in reversed(own) if each.reason), None)


@dataclass(frozen=True)
class Confirmation:
    """What a reviewer is told after a step."""

    step: StepSummary
    needs: list[str]
    """What keeps a single approved claim out of every ranking."""
    kept: list[str]
    """The registry's edits that an undo left in force, since approved claims use their model."""


def confirmation_of(home: Home, step_id: str) -> Confirmation | None:
    with home.read() as session:
        step = _summary(session, step_id, read_edits(session))
        if step is None:
            return None
        undone = select(Decision.step).where(
            col(Decision.id).in_([each.undoes for each in step.decisions if each.undoes])
        )
        kept = [describe(edit) for each in set(session.exec(undone)) if each for edit in edits_in_force(session, each)]
        only = session.get_one(Claim, step.claims[0].claim_id) if len(step.claims) == 1 else None
    needs = needs_of(home, [only.id]).get(only.id, []) if only and only.status == Status.APPROVED else []
    return Confirmation(step, needs, kept)


def history_page(
    home: Home, number: int, *, with_policies: bool, document_id: str | None = None
) -> tuple[list[StepSummary], Pagination]:
    """Newest first."""
    steps = _steps(with_policies, document_id)
    with home.read() as session:
        paging = Pagination.nearest(number, session.exec(select(func.count()).select_from(steps.subquery())).one())
        keys, edits = session.exec(steps.offset(paging.offset).limit(PAGE_SIZE)).all(), read_edits(session)
        return [step for key in keys if (step := _summary(session, key, edits))], paging


def whole_history(home: Home) -> Iterator[StepSummary]:
    """Oldest first."""
    with home.read() as session:
        edits = read_edits(session)
        for key in reversed(session.exec(_steps(True, None)).all()):
            if step := _summary(session, key, edits):
                yield step


def count_steps(home: Home, document_id: str) -> int:
    with home.read() as session:
        return session.exec(select(func.count()).select_from(_steps(False, document_id).subquery())).one()


def _steps(with_policies: bool, document_id: str | None) -> Any:
    """The steps' keys, newest first."""
    key = func.coalesce(Decision.step, literal(_OLD_DECISION).concat(cast(Decision.id, String)))
    rows: Any = select(key.label("key"), col(Decision.decided_at).label("at"))
    if not with_policies:
        rows = rows.where(or_(~col(Decision.reviewer).startswith(POLICY_PREFIX), col(Decision.claim_id).is_(None)))
    if document_id:
        copies = select(Document.id).where(Document.merged_into == document_id)
        rows = rows.where(or_(Decision.document_id == document_id, col(Decision.document_id).in_(copies)))
    else:
        edit_key = func.coalesce(RegistryEdit.step, literal(_OLD_EDIT).concat(cast(RegistryEdit.id, String)))
        rows = union_all(rows, select(edit_key, RegistryEdit.made_at))
    table = rows.subquery()
    return select(table.c.key).group_by(table.c.key).order_by(func.max(table.c.at).desc(), table.c.key.desc())


def _summary(session: Session, key: str, all_edits: list[Edit]) -> StepSummary | None:
    old_id = (
        int(key[1:]) if key[:1] in (_OLD_DECISION, _OLD_EDIT) and key[1:10].isdecimal() and len(key) <= 10 else None
    )
    its_decisions = Decision.id == old_id if old_id and key[0] == _OLD_DECISION else Decision.step == key
    its_edits = RegistryEdit.id == old_id if old_id and key[0] == _OLD_EDIT else RegistryEdit.step == key
    decisions = list(session.exec(select(Decision).where(its_decisions).order_by(col(Decision.id))))
    edit_ids = set(session.exec(select(RegistryEdit.id).where(its_edits)))
    edits = [each for each in all_edits if each.id in edit_ids]
    if not decisions and not edits:
        return None
    undone = undone_among(session, [each.id for each in decisions])
    left = [each for each in decisions if each.id not in undone]
    is_undo = any(each.action is EditAction.UNDO for each in edits)
    is_undone = (
        not left and not is_undo and (bool(decisions) or edit_ids.isdisjoint(each.id for each in standing(all_edits)))
    )
    named = {each.document_id for each in decisions} | {each.after.get("merged_into") for each in decisions}
    documents = session.exec(select(Document).where(col(Document.id).in_(named - {None})))
    return StepSummary(
        id=key,
        reviewer=edits[0].by if edits else decisions[0].reviewer,
        at=decisions[0].decided_at if decisions else edits[0].at,
        decisions=decisions,
        edits=[_in_words(each, all_edits) for each in edits],
        documents={each.id: each for each in documents},
        is_undone=is_undone,
        can_undo=not (old_id or is_undone or is_undo) and can_undo(left),
    )


def _in_words(edit: Edit, all_edits: list[Edit]) -> str:
    undone = (each for each in all_edits if edit.action is EditAction.UNDO and each.id == edit.details["edit"])
    return next((f"undo: {describe(each)}" for each in undone), describe(edit))
