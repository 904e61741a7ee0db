"""A reviewer's answer to which model a name means: for one claim, for a document, for a source or everywhere."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from sqlmodel import Session

from orbench_etl.catalog.labs import load_labs, unknown_lab_note
from orbench_etl.domain.claims import Interpretation
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.models import Model
from orbench_etl.pipeline.catalog.edits import editing
from orbench_etl.pipeline.catalog.models import Registry, build_registry, load_registry, read_edits
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.ingest.documents import get_document
from orbench_etl.pipeline.review.audit_log import record_name
from orbench_etl.pipeline.review.decisions import approve_as_state, approved_state, check_open, get_claim
from orbench_etl.review.decisions import SettledName, Step
from orbench_etl.review.same_claim import filled
from orbench_etl.review.vocabulary import Origin
from orbench_etl.store.home import Home
from orbench_etl.store.tables.documents import Document


class AliasScope(StrEnum):
    EVERYWHERE = "everywhere"
    SOURCE = "source"


@dataclass(frozen=True)
class NewModel:
    id: str
    name: str
    lab: str
    """Its id or its name."""
    release_date: date | None


@dataclass(frozen=True)
class ModelChoice:
    model: str | NewModel | None
    """None says that the name is no model of the registry, such as a baseline in an ablation."""
    alias: AliasScope | None = None


def approve_as(home: Home, claim_id: str, version: int, choice: ModelChoice, step: Step) -> None:
    """Where the name was unknown, that settles it for the document's other claims too."""
    if not choice.model:
        raise InputError("Choose a model.")
    with home.read() as session:
        seen = get_claim(session, claim_id)
        check_open(session, seen, version, step)
    with _with_model(home, seen.document_id, seen.model_label, choice, step) as (session, registry, model_id):
        claim = get_claim(session, claim_id)
        check_open(session, claim, version, step)
        if claim.model_id is None:
            record_name(session, step, claim.document_id, SettledName(model_label=claim.model_label, model_id=model_id))
        state, named = approved_state(claim), registry.match_as(claim.model_label, model_id)
        from_name = Interpretation(
            subject=named.subject, setting=None if claim.origin == Origin.BOARD else named.setting
        )
        meaning = state.overrides.applied_to(filled(state.interpretation, from_name))
        approve_as_state(session, step, claim, replace(state, model_id=model_id, interpretation=meaning))


def settle_name(home: Home, document_id: str, label: str, choice: ModelChoice, step: Step) -> None:
    """The label means this throughout the document: in claims that are pending, and in those that come later."""
    if not label.strip():
        raise InputError("Give the name as the document prints it.")
    with _with_model(home, document_id, label, choice, step) as (session, _, model_id):
        record_name(
            session, step, get_document(session, document_id).id, SettledName(model_label=label, model_id=model_id)
        )


def lab_named(home: Home, text: str) -> tuple[str, str]:
    """Its id and name. An unknown one is refused, since a misspelt lab's scores would pass for a third party's."""
    registry = load_registry(home)
    if lab_id := registry.lab_id(text):
        return lab_id, registry.lab_names[lab_id]
    if not text.strip():
        raise InputError("Say which lab made the model, so that its own claims can be told from others'.")
    raise InputError(unknown_lab_note(text.casefold(), load_labs(home.path)))


@contextmanager
def _with_model(
    home: Home, document_id: str, label: str, choice: ModelChoice, step: Step
) -> Iterator[tuple[Session, Registry, str | None]]:
    """One transaction for the registry's edits and the caller's decisions. Afterwards, names are matched again."""
    with home.read() as session:
        document = get_document(session, document_id)
    model, source_id = choice.model, _source_of(document) if choice.alias is AliasScope.SOURCE else None
    if not isinstance(model, NewModel) and not (model and choice.alias):
        registry = load_registry(home)
        with home.write() as session:
            yield session, registry, registry.known(model).id if model else None
        resolve_claims(home, document.id)
        return
    lab = lab_named(home, model.lab) if isinstance(model, NewModel) else ("", "")
    with editing(home, step) as edit:
        if isinstance(model, NewModel):
            aliases = (label,) if choice.alias is AliasScope.EVERYWHERE else ()
            edit.add_model(Model(model.id, model.name, *lab, model.release_date, aliases))
            edit.registry = build_registry(read_edits(edit.session))
        model_id = edit.registry.known(model.id if isinstance(model, NewModel) else model or "").id
        if source_id or not isinstance(model, NewModel):
            edit.add_alias(label, model_id, source_id)
        yield edit.session, edit.registry, model_id


def _source_of(document: Document) -> str:
    if not document.source_id:
        raise InputError("This document was imported, so it has no source. Save the alias for all documents, or none.")
    return document.source_id
