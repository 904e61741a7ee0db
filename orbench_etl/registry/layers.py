"""The registry's layers, folded into one: the shipped models, then each sync, then the curator's edits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum
from typing import Any

from orbench_etl.domain.models import Model
from orbench_etl.registry.text import name_key


class EditAction(StrEnum):
    ADD = "add"
    EDIT = "edit"
    ALIAS = "alias"
    MERGE = "merge"
    REJECT = "reject"
    UNDO = "undo"
    SYNC = "sync"


@dataclass(frozen=True, slots=True)
class Edit:
    id: int
    action: EditAction
    by: str
    at: datetime
    details: Mapping[str, Any]
    """Stored for good: keys may be added, never renamed."""


@dataclass
class RegistryContents:
    models: dict[str, Model]
    capability_as_of: date | None = None
    aliases: dict[tuple[str | None, str], tuple[str, str]] = field(default_factory=dict)
    """The curator's: from the source, or None for all, and the alias's key, to its spelling and its model's id."""
    rejected: set[tuple[str, str]] = field(default_factory=set)
    """A label's key, and the id of a model that it does not mean."""

    def get(self, model_id: str) -> Model | None:
        former = (model for model in self.models.values() if model_id in model.former_ids)
        return self.models.get(model_id) or next(former, None)


def fold(shipped: Sequence[Model], capability_as_of: date | None, edits: Sequence[Edit]) -> RegistryContents:
    contents = RegistryContents({model.id: model for model in shipped}, capability_as_of)
    live = standing(edits)
    # The curator's edits come last whenever they were made, so no sync and no upgrade overwrites one.
    for edit in live:
        if edit.action is EditAction.SYNC:
            _add_synced(contents, edit.details)
    for edit in live:
        if edit.action in _STEPS:
            _STEPS[edit.action](contents, edit.details)
    for edit in live:
        if edit.action is EditAction.SYNC and edit.details["index"]:
            _replace_index(contents, edit.details, capability_as_of)
    return contents


def standing(edits: Sequence[Edit]) -> list[Edit]:
    undone = {edit.details["edit"] for edit in edits if edit.action is EditAction.UNDO}
    return [edit for edit in edits if edit.id not in undone and edit.action is not EditAction.UNDO]


def describe(edit: Edit) -> str:
    details = edit.details
    match edit.action:
        case EditAction.ADD:
            return f"add {details['name']} as {details['id']}"
        case EditAction.EDIT:
            return f"edit {details['model_id']}: " + ", ".join(f"{k} {v}" for k, v in details["changes"].items())
        case EditAction.ALIAS:
            scope = f" in {details['source_id']}" if details["source_id"] else ""
            return f"alias '{details['alias']}' of {details['model_id']}{scope}"
        case EditAction.MERGE:
            return f"merge {details['model_id']} into {details['into']}"
        case EditAction.REJECT:
            return f"reject {details['model_id']} for '{details['label']}'"
        case EditAction.UNDO:
            return f"undo {details['edit']}"
        case EditAction.SYNC:
            return f"sync {details['origin']}: {len(details['models'])} models, {len(details['index'])} scores"


def to_details(model: Model) -> dict[str, Any]:
    released = model.release_date.isoformat() if model.release_date else None
    names = {"id": model.id, "name": model.name, "lab_id": model.lab_id, "lab": model.lab}
    return names | {"release_date": released, "aliases": list(model.aliases)}


def from_details(details: Mapping[str, Any]) -> Model:
    released = date.fromisoformat(details["release_date"]) if details["release_date"] else None
    return Model(details["id"], details["name"], details["lab_id"], details["lab"], released, tuple(details["aliases"]))


def _twin(contents: RegistryContents, model: Model) -> Model | None:
    """The same model, as a later release or sync brought it."""
    key = name_key(model.name)
    same_name = (other for other in contents.models.values() if name_key(other.name) == key)
    return contents.get(model.id) or next(same_name, None)


def _absorb(contents: RegistryContents, kept: Model, gone: Model) -> None:
    contents.models.pop(gone.id, None)
    names = _without((*kept.aliases, gone.name, *gone.aliases), kept.name)
    index = kept.capability_index if kept.capability_index is not None else gone.capability_index
    contents.models[kept.id] = replace(
        kept,
        aliases=tuple(dict.fromkeys((*kept.aliases, *names))),
        former_ids=_without((*kept.former_ids, gone.id, *gone.former_ids), kept.id, exactly=True),
        release_date=kept.release_date or gone.release_date,
        capability_index=index,
    )


def _without(texts: Iterable[str], unwanted: str, *, exactly: bool = False) -> tuple[str, ...]:
    key = str if exactly else name_key
    return tuple(dict.fromkeys(text for text in texts if key(text) != key(unwanted)))


def _add_synced(contents: RegistryContents, details: Mapping[str, Any]) -> None:
    for model in map(from_details, details["models"]):
        if twin := _twin(contents, model):
            _absorb(contents, twin, model)
        else:
            contents.models[model.id] = model


def _replace_index(contents: RegistryContents, details: Mapping[str, Any], shipped_as_of: date | None) -> None:
    as_of = date.fromisoformat(details["index_as_of"])
    if shipped_as_of and as_of < shipped_as_of:
        return
    contents.capability_as_of = as_of
    for model in list(contents.models.values()):
        scores = (details["index"][each] for each in (model.id, *model.former_ids) if each in details["index"])
        contents.models[model.id] = replace(model, capability_index=next(scores, None))


def _add(contents: RegistryContents, details: Mapping[str, Any]) -> None:
    model = from_details(details)
    if twin := _twin(contents, model):
        _absorb(contents, model, twin)
    else:
        contents.models[model.id] = model
    contents.aliases |= {(None, name_key(alias)): (alias, model.id) for alias in model.aliases}


def _edit(contents: RegistryContents, details: Mapping[str, Any]) -> None:
    if not (old := contents.get(details["model_id"])):
        return
    new = replace(
        from_details(to_details(old) | details["changes"]),
        capability_index=old.capability_index,
        former_ids=old.former_ids,
    )
    _absorb(contents, new, old if details["keep_name"] else replace(old, name=new.name))


def _alias(contents: RegistryContents, details: Mapping[str, Any]) -> None:
    alias, source_id = details["alias"], details["source_id"]
    if not (model := contents.get(details["model_id"])):
        return
    contents.aliases[source_id, name_key(alias)] = alias, model.id
    if source_id is None:
        contents.models[model.id] = replace(model, aliases=tuple(dict.fromkeys((*model.aliases, alias))))


def _merge(contents: RegistryContents, details: Mapping[str, Any]) -> None:
    gone, kept = contents.get(details["model_id"]), contents.get(details["into"])
    if gone and kept and gone.id != kept.id:
        _absorb(contents, kept, gone)


def _reject(contents: RegistryContents, details: Mapping[str, Any]) -> None:
    contents.rejected.add((name_key(details["label"]), details["model_id"]))


_STEPS = {
    EditAction.ADD: _add,
    EditAction.EDIT: _edit,
    EditAction.ALIAS: _alias,
    EditAction.MERGE: _merge,
    EditAction.REJECT: _reject,
}
