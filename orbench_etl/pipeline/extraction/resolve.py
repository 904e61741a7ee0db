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
from orbench_etl.pipeline.extraction.board_policy import approve_board_rows
from orbench_etl.pipeline.review.audit_log import settled_names
from orbench_etl.pipeline.review.mapped_lines import apply_mapped_lines
from orbench_etl.pipeline.review.priority import refresh_priorities
from orbench_etl.review.same_claim import differs, filled
from orbench_etl.review.vocabulary import Flag, Origin
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim, Sighting, interpretation_from, with_parts
from orbench_etl.store.tables.documents import Document

_DOCUMENTS_PER_TRANSACTION = 50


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
            apply_mapped_lines(session, batch)
            row_dates = _row_dates(session, batch)
            matched = []
            settled = settled_names(session, batch)
            for claim, document in _live_claims(session, batch):
                # Never the crawl's date: a moving name means what it meant when it was printed.
                printed_on = row_dates.get(claim.id) or document.as_of or document.published
                found = match(claim.label_as_read, printed_on, document.source_id)
                if (name := (document.id, label_key(claim.label_as_read))) in settled:
                    found = registry.match_as(claim.label_as_read, settled[name])
                _apply_match(claim, found, registry)
                matched.append((claim, found))
                summary.resolved += claim.model_id is not None
                summary.unresolved += claim.model_id is None
            summary.approved_by_policy += approve_board_rows(session, matched)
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
