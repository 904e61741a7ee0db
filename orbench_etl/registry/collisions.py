"""Refuses a new name, alias or id that already means another model, naming both."""

import re

from orbench_etl.domain.errors import InputError
from orbench_etl.domain.models import Model
from orbench_etl.registry.registry import Registry
from orbench_etl.registry.resolver import LONGEST_NAME
from orbench_etl.registry.text import is_damaged, name_key, slug

_ID = re.compile(r"[a-z0-9]+(?:[-._][a-z0-9]+)*")


def check_id(registry: Registry, model: Model, own_id: str | None = None) -> None:
    """`own_id` is the model's id so far, where it is being corrected."""
    if not _ID.fullmatch(model.id) or len(model.id) > LONGEST_NAME:
        example = slug(model.id) or slug(model.name) or "my-model"
        raise InputError(f"'{model.id}' cannot be an id. Use small letters, digits and hyphens, as in {example}.")
    if (other := registry.get(model.id)) and other.id != own_id:
        raise InputError(f"The id {model.id} belongs to {other.name}. Choose another id, or use that model.")


def check_name(registry: Registry, model: Model, own_id: str | None = None) -> None:
    _check_text(model.name)
    if other := _holder(registry, model.name, own_id):
        raise InputError(f"'{model.name}' is already a name of {_both(other)}. Use that model, or another name.")
    # A name with a further word, such as Thinking, may be a model of its own; one that is only spelt otherwise is not.
    question = registry.resolver.ask(model.name)
    parts = set(question.name.words), question.name.versions, question.name.sizes, question.name.stamps
    for entry in (each.entry for each in question.found if each.entry.model.id != own_id):
        is_same_mode = question.name.denies_thinking == entry.own.denies_thinking
        if is_same_mode and parts == (set(entry.own.words), entry.own.versions, entry.own.sizes, entry.own.stamps):
            raise InputError(f"'{model.name}' is another spelling of {_both(entry.model)}. Use that model.")


def check_alias(registry: Registry, alias: str, model: Model, source_id: str | None) -> None:
    _check_text(alias)
    refusal = f"'{alias}' cannot be an alias of {_both(model)}"
    curated = registry.contents.aliases.get((source_id, name_key(alias)))
    if curated and (other := registry.get(curated[1])) and other.id != model.id:
        raise InputError(f"{refusal}: it is an alias of {_both(other)}. Undo that first; see `orbench models history`.")

    match, question = registry.match(alias), registry.resolver.ask(alias)
    snapshots = [each.entry.model for each in question.found]
    if len(snapshots) > 1 and match.model_id is None and model in snapshots:
        if source_id is None:
            other = next(each for each in snapshots if each != model)
            raise InputError(f"{refusal}: it can also mean {_both(other)}. Give it for one source, with --source.")
        return
    other = _holder(registry, alias, model.id) or registry.get(match.model_id or "")
    if other is None and match.moving and len(snapshots) > 1 and source_id is None:
        other = snapshots[0]
    if other and other.id != model.id and not (source_id and match.moving and model in snapshots):
        raise InputError(f"{refusal}: it already means {_both(other)}. If they are one model, merge them.")


def _check_text(text: str) -> None:
    if not name_key(text) or is_damaged(text) or len(text) > LONGEST_NAME:
        raise InputError(f"'{text[:LONGEST_NAME]}' is empty, damaged or too long. Type the name as it should read.")


def _holder(registry: Registry, text: str, own_id: str | None) -> Model | None:
    key = name_key(text)
    others = (model for model in registry.models if model.id != own_id)
    return next((m for m in others if key in map(name_key, (m.name, m.id, *m.aliases, *m.former_ids))), None)


def _both(model: Model) -> str:
    return f"{model.name} ({model.id})"
