"""Takes back a whole step: its decisions on claims and documents, and its edits of the registry."""

from collections.abc import Sequence

from sqlmodel import Session

from orbench_etl.domain.errors import InputError, StaleError
from orbench_etl.pipeline.catalog.edits import edits_in_force, take_back_step
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.ingest.documents import make_current
from orbench_etl.pipeline.ingest.merge import unmerge
from orbench_etl.pipeline.ingest.reversal import take_back_document, take_back_revision
from orbench_etl.pipeline.review.audit_log import last_in_force, record_document, take_back_label
from orbench_etl.pipeline.review.decisions import get_claim, standing_in_step, take_back
from orbench_etl.registry.layers import EditAction
from orbench_etl.review.decisions import DocumentState, Step
from orbench_etl.review.vocabulary import ON_LABELS, REVISION_POLICY, Action
from orbench_etl.store.home import Home
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import Document

_FOR_GOOD = frozenset({Action.UNDO, Action.TRACK, Action.UNTRACK, Action.PUBLISH, Action.ROLL_BACK})
"""A step with one of these cannot be undone. Another step reverses it, such as a rollback."""


def undo_step(home: Home, step_id: str, step: Step) -> Sequence[Decision]:
    """All of it, or nothing where something has been decided since. Returns the decisions taken back, newest first."""
    with home.write() as session:
        decisions, edits = standing_in_step(session, step_id), edits_in_force(session, step_id)
        if not decisions and not edits:
            raise StaleError("That step has been undone already, or there is no such step.")
        if not can_undo(decisions):
            raise InputError("That step cannot be undone. Take another that reverses it.")
        for decision in decisions:
            _take_back(session, decision, step)
        registry_changed = take_back_step(session, step_id, step)
        if not decisions and not registry_changed:
            raise InputError("Approved claims use the model of that step. Decide those claims anew first.")
    documents = {each.document_id for each in decisions if each.document_id}
    documents |= {each.after["merged_into"] for each in decisions if each.action == Action.MERGE_DOCUMENTS}
    if any("moved" in each.before or each.action == Action.SET_ASIDE for each in decisions):
        read_documents(home, documents)
    for document_id in [None] if registry_changed else sorted(documents):
        resolve_claims(home, document_id)
    return decisions


def can_undo(decisions: Sequence[Decision]) -> bool:
    """Of the policies' steps, only a merge: a later revision reverses the others."""
    actions = {each.action for each in decisions}
    by_a_revision = (
        any(each.reviewer == REVISION_POLICY for each in decisions) and Action.MERGE_DOCUMENTS not in actions
    )
    if by_a_revision or actions & _FOR_GOOD or (actions == {Action.IMPORT} and all(map(_only_archived, decisions))):
        return False
    # Earlier versions did not record the claims that a change of revision met.
    return all("moved" in each.before for each in decisions if "sha256" in each.before)


def needs_curator(home: Home, step_id: str | None) -> bool:
    """Whether the step merged documents or changed an existing model."""
    with home.read() as session:
        merges = any(each.action == Action.MERGE_DOCUMENTS for each in standing_in_step(session, step_id or ""))
        return merges or any(each.action is not EditAction.ADD for each in edits_in_force(session, step_id or ""))


def _take_back(session: Session, decision: Decision, step: Step) -> None:
    if decision.claim_id:
        claim = get_claim(session, decision.claim_id)
        if (last := last_in_force(session, claim)) is not decision or claim.duplicate_of:
            who = last.reviewer if last and last is not decision else "a merge"
            raise StaleError(
                f"{claim.model_label}, {claim.value} has been decided since, by {who}. Nothing was undone."
            )
        take_back(session, claim, decision, step)
    elif decision.action in ON_LABELS:
        take_back_label(session, decision, step)
    elif decision.action == Action.MERGE_DOCUMENTS:
        unmerge(session, decision, step)
    elif decision.after.get("is_new_document"):
        take_back_document(session, session.get_one(Document, decision.document_id), decision, step)
    else:
        _restore_facts(session, decision, step)


def _only_archived(imported: Decision) -> bool:
    return not (imported.before or imported.after.get("is_new_document"))


def _restore_facts(session: Session, decision: Decision, step: Step) -> None:
    document = session.get_one(Document, decision.document_id)
    after = DocumentState.from_stored(decision.after).model_dump(exclude_unset=True)
    newly_stated = set(after.pop("stated", ())) - set(decision.before.get("stated", ()))
    if document.merged_into or any(getattr(document, name) != value for name, value in after.items()):
        raise StaleError(f"{document.title} has been changed again since. Nothing was undone.")
    state = DocumentState.from_stored(decision.before | {"stated": sorted(set(document.stated) - newly_stated)})
    record_document(session, step, Action.UNDO, document, state, undoes=decision.id)
    if state.sha256:
        take_back_revision(session, document, decision, step)
        make_current(session, document, state.sha256)
