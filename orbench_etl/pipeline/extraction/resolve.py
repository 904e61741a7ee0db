"""Matches each live claim's label to a model, and approves the board's rows by policy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from sqlmodel import Session, col, select

from orbench_etl.domain.claims import LIVE, Interpretation, Status
from orbench_etl.domain.identity import label_key
from orbench_etl.domain.models import Match
from orbench_etl.pipeline.catalog.models import Registry, load_registry
from orbench_etl.pipeline.extraction.reconcile import claims_of
from orbench_etl.pipeline.review.audit_log import decisions_on, record_claim, state_of
from orbench_etl.pipeline.review.priority import refresh_priorities
from orbench_etl.review.decisions import Step
from orbench_etl.review.same_claim import differs, filled
from orbench_etl.review.vocabulary import BOARD_POLICY, Action, Flag, Origin, is_policy
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim, Sighting, interpretation_from, with_parts
from orbench_etl.store.tables.documents import Document

_DOCUMENTS_PER_TRANSACTION = 50
_POLICY_REASON = "The official board's checks passed, and the row's model resolved."


@dataclass
class ResolveSummary:
    resolved: int = 0
    unresolved: int = 0
    approved_by_policy: int = 0


def resolve_claims(home: Home, document_id: str | None = None) -> ResolveSummary:
    registry, summary = load_registry(home), ResolveSummary()
    match = cache(registry.match)
    query = select(Claim.document_id).where(col(Claim.status).in_(LIVE)).distinct().order_by(Claim.document_id)
    with home.read() as session:
        ids = [document_id] if document_id else session.exec(query).all()
    for start in range(0, len(ids), _DOCUMENTS_PER_TRANSACTION):
        with home.write() as session:
            batch = ids[start : start + _DOCUMENTS_PER_TRANSACTION]
            row_dates = _row_dates(session, batch)
            for claim, document in _live_claims(session, batch):
                # Never the crawl's date: a moving name means what it meant when it was printed.
                printed_on = row_dates.get(claim.id) or document.as_of or document.published
                found = match(claim.label_as_read, printed_on, document.source_id)
                _apply_match(claim, found, registry)
                summary.approved_by_policy += _apply_board_policy(session, claim, found)
                summary.resolved += claim.model_id is not None
                summary.unresolved += claim.model_id is None
    refresh_priorities(home, document_id)
    return summary


def _live_claims(session: Session, document_ids: Sequence[str]) -> Sequence[tuple[Claim, Document]]:
    query = (
        select(Claim, Document).join(Document).where(col(Document.id).in_(document_ids), col(Claim.status).in_(LIVE))
    )
    return session.exec(query.order_by(Claim.id)).all()


def _row_dates(session: Session, document_ids: Sequence[str]) -> dict[str, date]:
    """By claim, for the boards that date each row."""
    is_dated = (Sighting.sha256 == Claim.sha256, col(Sighting.dated).is_not(None))
    query = select(Claim.id, Sighting.dated).join(Sighting).where(col(Claim.document_id).in_(document_ids), *is_dated)
    return {claim_id: date.fromisoformat(day) for claim_id, day in session.exec(query) if day}


def _apply_match(claim: Claim, match: Match, registry: Registry) -> None:
    if claim.status == Status.PENDING:
        model_id = (
            _current_id(claim.overrides["model_id"], registry) if "model_id" in claim.overrides else match.model_id
        )
        meaning = with_parts(_meaning_with_name(claim, match), claim.overrides)
        if (claim.model_label, claim.model_id, claim.interpretation) != (claim.label_as_read, model_id, meaning):
            # The first answer is part of making the claim, and makes no view stale.
            claim.version += claim.match_reason is not None
            claim.model_label, claim.model_id = claim.label_as_read, model_id
            claim.interpret(meaning)
    elif match.model_id == _current_id(claim.model_id, registry):
        claim.set_flags(set(claim.flags) - {Flag.MODEL_DIFFERS})
    elif match.model_id != _current_id(claim.matched_id, registry) and not _has_new_label(claim):
        claim.set_flags({*claim.flags, Flag.MODEL_DIFFERS})

    answer = (match.model_id, match.reason, list(match.suggestions))
    if (claim.matched_id, claim.match_reason, claim.suggestions) != answer:
        claim.matched_id, claim.match_reason, claim.suggestions = answer


def _has_new_label(claim: Claim) -> bool:
    """Then it is the proposed label that resolves differently, and the registry has not changed."""
    return Flag.CHANGE_PROPOSED in claim.flags and "model_label" in claim.proposed


def _meaning_with_name(claim: Claim, match: Match) -> Interpretation:
    """A name can say what the page does not: "Nova Base" is no chat model, and "Nova (high)" has a setting."""
    read = interpretation_from(claim.reading)
    if claim.origin == Origin.BOARD and read.setting and match.setting and differs(read.setting, match.setting):
        read = replace(read, setting=f"{match.setting}; {read.setting}")
    return filled(read, Interpretation(subject=match.subject, setting=match.setting))


def _current_id(model_id: str | None, registry: Registry) -> str | None:
    model = registry.get(model_id) if model_id else None
    return model.id if model else model_id


def _apply_board_policy(session: Session, claim: Claim, match: Match) -> bool:
    if claim.origin != Origin.BOARD or claim.status != Status.PENDING:
        return False
    if claim.model_id is None or match.doubt or claim.warnings or claim.missing or claim.overrides:
        return False
    row = _same_row(session, claim)
    # Whatever made a reviewer step in, such as another model or subject, may hold for the row's next value too.
    if any(not is_policy(decision.reviewer) for each in row for decision in decisions_on(session, each.id)):
        return False
    if match.moving and any(each.value != claim.value for each in row):
        claim.set_flags({*claim.flags, Flag.MOVING_NAME_CHANGED})
        return False
    record_claim(
        session, Step(BOARD_POLICY, _POLICY_REASON), Action.APPROVE, claim, state_of(claim).to(Status.APPROVED)
    )
    return True


def _same_row(session: Session, claim: Claim) -> list[Claim]:
    """The claim, and what earlier revisions gave in its place, under this spelling of its name or another."""
    return [claim] + [
        other
        for other in claims_of(session, claim.document_id, claim.benchmark)
        if other.metric == claim.metric and other.sha256 != claim.sha256
        if other.id == claim.replaces or not differs(other.reading["setting"], claim.reading["setting"])
        if label_key(other.model_label) == label_key(claim.model_label) or other.matched_id == claim.model_id
    ]
