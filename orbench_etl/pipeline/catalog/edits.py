"""The curator's edits. Each is checked and appended in one transaction, and then the claims are matched again."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from sqlmodel import Session, col, func, select

from orbench_etl.domain.claims import Status
from orbench_etl.domain.errors import InputError, NotFoundError
from orbench_etl.domain.models import Model
from orbench_etl.pipeline.catalog.models import Registry, build_registry, read_edits, registry_in
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.review.audit_log import last_in_force, record_claim
from orbench_etl.pipeline.sources.selection import configured_sources
from orbench_etl.registry.collisions import check_alias, check_id, check_name
from orbench_etl.registry.layers import Edit, EditAction, standing, to_details
from orbench_etl.registry.text import name_key
from orbench_etl.review.decisions import ClaimState, Step
from orbench_etl.review.vocabulary import BOARD_POLICY, Action
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import Document
from orbench_etl.store.tables.registry import RegistryEdit


@dataclass
class Editing:
    session: Session
    edits: list[Edit]
    registry: Registry
    step: Step

    def append(self, action: EditAction, details: Mapping[str, Any]) -> None:
        now = datetime.now(UTC).replace(microsecond=0)
        self.session.add(
            RegistryEdit(
                action=action, made_by=self.step.reviewer, made_at=now, step=self.step.id, details=dict(details)
            )
        )

    def add_model(self, model: Model) -> None:
        model = replace(model, name=_tidy(model.name), aliases=tuple(map(_tidy, model.aliases)))
        check_name(self.registry, model)
        check_id(self.registry, model)
        if not model.lab_id:
            raise InputError(f"Say which lab made {model.name}, so that its own claims can be told from others'.")
        aliases = tuple(alias for alias in model.aliases if name_key(alias) != name_key(model.name))
        with_it = Registry.of((*self.registry.models, replace(model, aliases=())))
        for alias in aliases:
            check_alias(with_it, alias, replace(model, aliases=()), None)
        self.append(EditAction.ADD, to_details(replace(model, aliases=aliases)))

    def add_alias(self, alias: str, model_id: str, source_id: str | None) -> None:
        model = self.registry.known(model_id)
        check_alias(self.registry, alias, model, source_id)
        if _rejects(self.registry, alias, model):
            raise InputError(f"'{alias}' was rejected for {model.id}. Undo that first. See `orbench models history`.")
        if (source_id, name_key(alias)) not in self.registry.contents.aliases:
            self.append(EditAction.ALIAS, {"alias": _tidy(alias), "model_id": model.id, "source_id": source_id})


@contextmanager
def editing(home: Home, by: str | Step) -> Iterator[Editing]:
    """The registry as it stands while other writers wait, so two curators cannot both take one name."""
    if isinstance(by, str) and not by.strip():
        raise InputError("Say who makes this edit, with --reviewer.")
    with home.write() as session:
        step = Step(by.strip()) if isinstance(by, str) else by
        yield Editing(session, read_edits(session), registry_in(home, session), step)
    resolve_claims(home)


def add_model(home: Home, model: Model, by: str) -> None:
    with editing(home, by) as edit:
        edit.add_model(model)


def edit_model(home: Home, model_id: str, changes: Mapping[str, Any], by: str | Step) -> Model:
    """Corrects `id`, `name`, `lab_id`, `lab` or `release_date`. The old id still leads to the model."""
    with editing(home, by) as edit:
        old = edit.registry.known(model_id)
        new = replace(old, **changes)
        check_id(edit.registry, new, old.id)
        if new.name != old.name:
            check_name(edit.registry, new, old.id)
        before = to_details(old)
        changed = {key: value for key, value in to_details(new).items() if value != before[key]}
        if not changed:
            raise InputError(f"That changes nothing in {old.id}. Give a new --id, --name, --lab or --released.")
        # A name that the curator mistyped must stop matching; one that upstream uses must not come back as new.
        upstream = build_registry([each for each in edit.edits if each.action is EditAction.SYNC]).models
        keep_name = any(model.name == old.name for model in upstream)
        edit.append(EditAction.EDIT, {"model_id": old.id, "changes": changed, "keep_name": keep_name})
    return new


def add_alias(home: Home, alias: str, model_id: str, by: str | Step, source_id: str | None = None) -> None:
    with editing(home, by) as edit:
        edit.add_alias(alias, model_id, source_id)


def merge_models(home: Home, model_id: str, into: str, by: str) -> None:
    with editing(home, by) as edit:
        gone = edit.registry.known(model_id)
        kept = edit.registry.known(into, f"To correct an id, use `orbench models edit {gone.id} --id {into}`.")
        if gone.id == kept.id:
            raise InputError(f"{model_id} and {into} are already one model, {kept.id}. Name two models.")
        edit.append(EditAction.MERGE, {"model_id": gone.id, "into": kept.id})


def reject_suggestion(home: Home, label: str, model_id: str, by: str) -> None:
    """The label never again matches or suggests this model."""
    with editing(home, by) as edit:
        model = edit.registry.known(model_id)
        if not name_key(label) or name_key(label) == name_key(model.name):
            raise InputError(f"'{label}' is empty or the model's own name. To rename it, use `orbench models edit`.")
        if not _rejects(edit.registry, label, model):
            edit.append(EditAction.REJECT, {"label": _tidy(label), "model_id": model.id})


def undo_edit(home: Home, edit_id: int, by: str) -> Edit:
    with editing(home, by) as edit:
        target = next((each for each in standing(edit.edits) if each.id == edit_id), None)
        if target is None:
            raise NotFoundError(f"No edit {edit_id} is in force. Find its number with `orbench models history`.")
        if lost := _take_back(edit, target):
            raise InputError(f"Approved claims use the id {lost}. Use `orbench models edit` or `merge` instead.")
    return target


def take_back_step(session: Session, step_id: str, step: Step) -> bool:
    """Undo the step's edits, but for a model that approved claims still use. Returns whether any was undone."""
    undone = False
    for target in reversed(edits_in_force(session, step_id)):
        edits = read_edits(session)
        undone |= _take_back(Editing(session, edits, build_registry(edits), step), target) is None
    return undone


def edits_in_force(session: Session, step_id: str) -> list[Edit]:
    ids = set(session.exec(select(RegistryEdit.id).where(RegistryEdit.step == step_id)))
    return [each for each in standing(read_edits(session)) if each.id in ids] if ids else []


def unresolved_claims(home: Home) -> int:
    with home.read() as session:
        query = select(func.count()).where(Claim.status == Status.PENDING, col(Claim.model_id).is_(None))
        return session.exec(query).one()


def source_ids(home: Home) -> set[str | None]:
    """The sources that are configured, or that have brought a document."""
    with home.read() as session:
        seen = set(session.exec(select(Document.source_id).distinct()))
    return seen | {source.id for source in configured_sources(home.path, home.settings)}


def _take_back(edit: Editing, target: Edit) -> str | None:
    """Returns the id of a model that approved claims would lose, in which case nothing is done."""
    after = build_registry([each for each in edit.edits if each.id != target.id])
    rows = _board_rows_matched_by(edit, target, after)
    others = (Claim.status == Status.APPROVED, col(Claim.id).not_in([claim.id for claim, _ in rows]))
    in_use = edit.session.exec(select(Claim.model_id).where(*others).distinct())
    if lost := next((each for each in in_use if each and edit.registry.get(each) and not after.get(each)), None):
        return lost
    edit.append(EditAction.UNDO, {"edit": target.id})
    step = replace(edit.step, reason="The name was matched by a registry edit that is now undone.")
    for claim, approval in rows:
        # In the policy's own name, so that it may approve the row again once the name is matched anew.
        state = ClaimState.from_stored(approval.before, claim.model_label)
        record_claim(edit.session, replace(step, reviewer=BOARD_POLICY), Action.UNDO, claim, state, undoes=approval.id)
    return None


def _board_rows_matched_by(edit: Editing, target: Edit, without: Registry) -> list[tuple[Claim, Decision]]:
    """Rows that the policy approved, with no reviewer looking, only because of this edit."""
    query = select(Claim, Decision, Document).join(Decision, col(Decision.id) == Claim.decision_id)
    since = (Decision.reviewer == BOARD_POLICY, Decision.decided_at >= target.at.replace(microsecond=0))
    query = query.join(Document, col(Document.id) == Claim.document_id).where(Claim.status == Status.APPROVED, *since)
    return [
        (claim, decision)
        for claim, decision, document in edit.session.exec(query)
        if target.action in (EditAction.ADD, EditAction.ALIAS)
        and last_in_force(edit.session, claim) is decision
        and without.match(claim.model_label, document.as_of, document.source_id).model_id != claim.model_id
    ]


def _rejects(registry: Registry, label: str, model: Model) -> bool:
    return any((name_key(label), each) in registry.contents.rejected for each in (model.id, *model.former_ids))


def _tidy(text: str) -> str:
    return " ".join(text.split())
