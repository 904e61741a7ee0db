"""Carries what a reviewer said of a row or column to the claims that it gives later, as when a benchmark is tracked."""

from collections.abc import Collection

from sqlmodel import Session, col, exists, select

from orbench_etl.domain.claims import Status
from orbench_etl.pipeline.review.audit_log import in_force_on_documents, record_claim, state_of
from orbench_etl.review.decisions import MappedLine, Step
from orbench_etl.review.vocabulary import Action
from orbench_etl.store.tables.claims import Claim, Sighting
from orbench_etl.store.tables.decisions import Decision


def apply_mapped_lines(session: Session, document_ids: Collection[str]) -> None:
    """To the claims that nobody has touched. Each decision joins the line's step, and is undone with it."""
    untouched = (Claim.status == Status.PENDING, ~exists().where(col(Decision.claim_id) == Claim.id))
    due = []
    for decision in in_force_on_documents(session, Action.MAP_LINE, document_ids):
        line = MappedLine(**decision.after)
        in_line = select(Sighting.claim_id).where(col(Sighting.result_id).in_(line.results))
        query = select(Claim).where(Claim.document_id == decision.document_id, col(Claim.id).in_(in_line), *untouched)
        step = Step(decision.reviewer, decision.reason, decision.exhibit_id, decision.step or "")
        due += [(step, line, claim) for claim in session.exec(query)]
    for step, line, claim in due:
        if not line.is_score:
            record_claim(session, step, Action.REJECT, claim, state_of(claim).to(Status.REJECTED))
        elif (overrides := line.overrides(claim.setting)).model_fields_set:
            record_claim(session, step, Action.MAP, claim, state_of(claim).mapped(overrides))
