"""An exhibit's page, and its forms: approve the ticked cells, settle a name, map a row or column, track a benchmark."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel

from orbench_etl.catalog.labs import load_labs
from orbench_etl.domain.claims import LIVE
from orbench_etl.domain.errors import InputError, NotFoundError, StaleError
from orbench_etl.domain.exhibits import GridCell
from orbench_etl.domain.models import Model
from orbench_etl.pipeline.catalog.benchmarks import benchmarks
from orbench_etl.pipeline.catalog.models import Registry, load_registry
from orbench_etl.pipeline.review import decisions, exhibits, mapping, model_choice
from orbench_etl.pipeline.review.assignments import assign, taken_by_others
from orbench_etl.pipeline.review.exhibit_queue import next_waiting
from orbench_etl.pipeline.review.exhibits import ExhibitView, Number
from orbench_etl.registry.collisions import check_name
from orbench_etl.review.decisions import Overrides, Step
from orbench_etl.web import forms
from orbench_etl.web.auth.session import DeskRequest, Member
from orbench_etl.web.errors import attempt
from orbench_etl.web.evidence import exhibit_source
from orbench_etl.web.grid import grid_rows, read_as
from orbench_etl.web.pages import QUEUE, page, waiting_path
from orbench_etl.web.routes.decisions import confirm

router = APIRouter(prefix="/documents/{document_id}/exhibits/{exhibit_id}")
_MODELS_FOUND, _MODELS_SUGGESTED = 9, 3
_MAPPED = ("model_id", "metric", "subset", "setting", "subject", "unit")


class LabelCell(BaseModel):
    """The cell whose row or column is being mapped."""

    row: forms.Number | None = None
    column: forms.Number | None = None


@router.get("")
def exhibit(request: Member, document_id: str, exhibit_id: str) -> Response:
    return _exhibit_page(request, document_id, exhibit_id)


@router.post("/approve")
def approve(request: Member, document_id: str, exhibit_id: str) -> Response:
    def act(view: ExhibitView, step: Step) -> str:
        decisions.approve(request.home, _seen(request, view.numbers), step)
        taken = taken_by_others(request.home, request.name)
        following = next_waiting(request.home, forms.queue_filter(request), view.document.id, view.id, avoiding=taken)
        return waiting_path(following) if following else QUEUE

    return _on_exhibit_page(request, document_id, exhibit_id, "approve", act)


@router.post("/model")
def choose_model(request: Member, document_id: str, exhibit_id: str) -> Response:
    return _on_exhibit_page(request, document_id, exhibit_id, "model", lambda view, step: _settle(request, view, step))


@router.post("/new-model")
def create_model(request: Member, document_id: str, exhibit_id: str) -> Response:
    return _on_exhibit_page(
        request, document_id, exhibit_id, "new-model", lambda view, step: _settle(request, view, step, is_new=True)
    )


@router.post("/map")
def map_line(request: Member, document_id: str, exhibit_id: str) -> Response:
    def act(view: ExhibitView, step: Step) -> None:
        changed = forms.changed_fields(request, _MAPPED)
        given = forms.parse(Overrides, {name: request.text(name) for name in changed}).stored()
        cleared = {"setting": None} if "setting" in changed else {}
        label, seen = _line(request, view), _seen(request, view.numbers)
        mapping.map_line(request.home, view, label, seen, Overrides(**cleared | given), step)

    return _on_exhibit_page(request, document_id, exhibit_id, "map", act)


@router.post("/no-score")
def reject_line(request: Member, document_id: str, exhibit_id: str) -> Response:
    def act(view: ExhibitView, step: Step) -> None:
        mapping.reject_line(request.home, view, _line(request, view), _seen(request, view.numbers), step)

    return _on_exhibit_page(request, document_id, exhibit_id, "no-score", act)


@router.post("/benchmark")
def map_benchmark(request: Member, document_id: str, exhibit_id: str) -> Response:
    def act(view: ExhibitView, step: Step) -> None:
        numbers = view.in_line(_line(request, view))
        mapping.map_to_benchmark(request.home, view, numbers, request.text("benchmark"), step)

    return _on_exhibit_page(request, document_id, exhibit_id, "benchmark", act)


@router.post("/track")
def track(request: Member, document_id: str, exhibit_id: str) -> Response:
    def act(view: ExhibitView, step: Step) -> None:
        exhibits.track(request.home, view.document.id, request.text("label"), step)

    return _on_exhibit_page(request, document_id, exhibit_id, "track", act)


def _settle(request: DeskRequest, view: ExhibitView, step: Step, *, is_new: bool = False) -> None:
    if (label := request.text("label")) not in view.unknown_names:
        raise StaleError(f"“{label}” has been settled since you saw it. Nothing was recorded.")
    model_choice.settle_name(request.home, view.document.id, label, forms.model_choice(request, is_new=is_new), step)


def _line(request: DeskRequest, view: ExhibitView) -> GridCell:
    """The label of the row or column that the form is about."""
    label, sent = _label_cell(request, view), {value for name, value in request.typed if name == "claim"}
    if label is None or set(_tokens(view.in_line(label))) != sent:
        raise StaleError("These numbers have changed since you saw them. Nothing was recorded. Look at them again.")
    return label


def _seen(request: DeskRequest, numbers: list[Number]) -> dict[str, int]:
    seen = forms.seen_claims(request)
    if not seen.keys() <= {each.claim.id for each in numbers if each.claim}:
        raise StaleError("Some of these claims were replaced since you saw them. Nothing was recorded. Look again.")
    return seen


def _on_exhibit_page(
    request: DeskRequest, document_id: str, exhibit_id: str, form: str, act: Callable[[ExhibitView, Step], str | None]
) -> Response:
    """`act` gives the path to go on to, or None to stay."""
    forms.queue_filter(request)

    def take_step() -> Response:
        step, here = request.step(exhibit_id), f"{QUEUE}/documents/{document_id}/exhibits/{exhibit_id}"
        return confirm(request, act(exhibits.exhibit_view(request.home, document_id, exhibit_id), step) or here, step)

    return attempt(
        take_step, lambda error, status: _exhibit_page(request, document_id, exhibit_id, error, status, form)
    )


def _exhibit_page(
    request: DeskRequest, document_id: str, exhibit_id: str, error: str | None = None, status: int = 200, form: str = ""
) -> Response:
    home, wanted = request.home, forms.queue_filter(request)
    view = exhibits.exhibit_view(home, document_id, exhibit_id)
    assign(home, request.name, view.document.id)
    taken, catalog, registry = taken_by_others(home, request.name), benchmarks(home), load_registry(home)
    in_cell: dict[tuple[int | None, int | None], list[Number]] = defaultdict(list)
    for number in view.numbers:
        in_cell[number.result.row, number.result.column].append(number)
    marked = [each.result for each in view.numbers if each.claim and each.claim.status in LIVE]
    header = exhibits.header_exhibit(home, view.document.sha256, view.id, view.exhibit)
    return page(
        request,
        "exhibits/page.html",
        status=status,
        error=error,
        failed=form,
        view=view,
        document=view.document,
        rows=grid_rows(view.exhibit),
        in_cell=dict(in_cell),
        source=exhibit_source(home, view.document.sha256, view.exhibit, marked, header),
        following=next_waiting(home, wanted, view.document.id, view.id, avoiding=taken),
        also_here=taken.get(view.document.id),
        benchmarks=catalog,
        registry=registry,
        read_as=partial(read_as, registry=registry, catalog=catalog),
        labs=load_labs(home.path),
        filters=forms.filter_query(wanted),
        **_name_form(request, view),
        **_line_form(request, view),
    )


def _name_form(request: DeskRequest, view: ExhibitView) -> dict[str, Any]:
    """One unknown name is open at a time, so that a single key settles it."""
    asked, document = request.text("label") or request.query("name"), view.document
    name = asked if asked in view.unknown_names else next(iter(view.unknown_names), None)
    if name is None:
        return {"name": None}
    registry, search = load_registry(request.home), request.query("search")
    claim = next(each.claim for each in view.numbers if each.claim and each.claim.model_label == name)
    suggested = [model for each in claim.suggestions[:_MODELS_SUGGESTED] if (model := registry.get(each))]
    proposed = registry.propose(name, document.lab_id, document.published, document.about)
    return {
        "name": name,
        "why_unknown": claim.match_reason,
        "search": search,
        "candidates": registry.search(search, _MODELS_FOUND) if search else suggested,
        "new_model": proposed,
        "is_complete": bool(proposed.lab_id) and _is_new(registry, proposed),
    }


def _is_new(registry: Registry, proposed: Model) -> bool:
    """A name that is only ambiguous, or dated oddly, must not get a second entry with one key."""
    try:
        check_name(registry, proposed)
    except InputError:
        return False
    return not registry.match(proposed.name).model_id


def _line_form(request: DeskRequest, view: ExhibitView) -> dict[str, Any]:
    label = _label_cell(request, view)
    numbers = view.in_line(label) if label else []
    claims = [each.claim for each in numbers if each.claim and each.claim.status in LIVE]
    values = {name: {getattr(claim, name) for claim in claims} for name in (*_MAPPED, "benchmark")}
    shared = {name: next(iter(own)) if len(own) == 1 else None for name, own in values.items()}
    shared["setting"] = "; ".join(mapping.shared_terms(claims)) or None
    return {"line": label, "line_numbers": numbers, "line_claims": _tokens(numbers), "shared": shared}


def _label_cell(request: DeskRequest, view: ExhibitView) -> GridCell | None:
    asked = forms.parse(LabelCell, request.http.query_params)
    if asked.row is None:
        return None
    found = next((each for each in view.exhibit.cells if (each.row, each.column) == (asked.row, asked.column)), None)
    if found is None:
        raise NotFoundError("The exhibit has no such row or column.")
    if not view.in_line(found):
        raise InputError("That row or column holds no result.")
    return found


def _tokens(numbers: list[Number]) -> list[str]:
    """ID@VERSION of each claim that is pending or approved."""
    claims = (each.claim for each in numbers if each.claim and each.claim.status in LIVE)
    return list(dict.fromkeys(f"{claim.id}@{claim.version}" for claim in claims))
