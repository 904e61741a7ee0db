"""A model of the registry: its page, and the curator's forms that correct it and give it an alias."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel

from orbench_etl.catalog.labs import load_labs
from orbench_etl.domain.errors import InputError, StaleError
from orbench_etl.domain.models import Model
from orbench_etl.pipeline.catalog import edits
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.review.model_choice import lab_named
from orbench_etl.review.decisions import Step
from orbench_etl.web import forms
from orbench_etl.web.auth.session import DeskRequest, Member
from orbench_etl.web.errors import attempt
from orbench_etl.web.pages import QUEUE, page, redirect

router = APIRouter(prefix="/models/{model_id}")


class ModelFacts(BaseModel):
    name: str
    id: str
    lab: str
    release_date: forms.Day | None = None


@router.get("")
def model(request: Member, model_id: str) -> Response:
    return _model_page(request, model_id)


@router.post("/edit")
def edit(request: Member, model_id: str) -> Response:
    def act(step: Step) -> str:
        changed = forms.changed_fields(request, ModelFacts.model_fields)
        held = _as_fields(load_registry(request.home).known(model_id))
        if stale := [name for name in changed if request.text(f"shown_{name}") != held[name]]:
            now = " and ".join(f"its {name.replace('_', ' ')} to {held[name] or 'none'}" for name in stale)
            raise StaleError(f"Somebody has since changed {now}. Nothing was recorded. Save again to overrule that.")
        if not changed:
            raise InputError("That changes nothing. Give another name, id, lab or date.")
        changes: dict[str, Any] = forms.parse(ModelFacts, request.form).model_dump(include=set(changed))
        if "lab" in changes:
            changes["lab_id"], changes["lab"] = lab_named(request.home, changes["lab"])
        return edits.edit_model(request.home, model_id, changes, step).id

    return _change(request, model_id, "edit", act)


@router.post("/alias")
def alias(request: Member, model_id: str) -> Response:
    def act(step: Step) -> str:
        edits.add_alias(request.home, request.text("alias"), model_id, step, request.text("source") or None)
        return model_id

    return _change(request, model_id, "alias", act)


def _change(request: DeskRequest, model_id: str, form: str, act: Callable[[Step], str]) -> Response:
    def change() -> Response:
        request.require_curator("change an existing model")
        step = request.step()
        return redirect(request, f"{QUEUE}/models/{act(step)}", done=step.id)

    return attempt(change, lambda error, status: _model_page(request, model_id, error, status, form))


def _model_page(
    request: DeskRequest, model_id: str, error: str | None = None, status: int = 200, form: str = ""
) -> Response:
    registry = load_registry(request.home)
    found = registry.known(model_id)
    scoped = [
        (spelling, source_id)
        for (source_id, _), (spelling, target) in registry.contents.aliases.items()
        if source_id and registry.get(target) == found
    ]
    return page(
        request,
        "model.html",
        status=status,
        error=error,
        failed=form,
        model=found,
        held=_as_fields(found),
        changed=forms.changed_fields(request, ModelFacts.model_fields),
        scoped=scoped,
        sources=sorted(filter(None, edits.source_ids(request.home))),
        labs=load_labs(request.home.path),
    )


def _as_fields(model: Model) -> dict[str, str]:
    return {"name": model.name, "id": model.id, "lab": model.lab_id, "release_date": str(model.release_date or "")}
