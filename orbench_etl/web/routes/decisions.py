"""The forms that decide claims. Each leads to the next claim, or back to its own page with what went wrong."""

from collections.abc import Callable, Collection

from fastapi import APIRouter, Response

from orbench_etl.domain.errors import InputError
from orbench_etl.pipeline.review import corrections, decisions, model_choice
from orbench_etl.pipeline.review.history import last_step
from orbench_etl.pipeline.review.queue import neighbour
from orbench_etl.pipeline.review.tables import approve_table
from orbench_etl.web import forms
from orbench_etl.web.auth.session import DeskRequest, Member
from orbench_etl.web.errors import attempt
from orbench_etl.web.pages import QUEUE, redirect
from orbench_etl.web.routes.claims import claim_page, table_page

router = APIRouter(prefix="/claims/{claim_id}")


@router.post("/approve")
def approve(request: Member, claim_id: str) -> Response:
    def step(seen: decisions.Seen) -> None:
        model_id, reason = request.text("model_id") or None, request.text("reason")
        decisions.approve(request.home, seen, request.reviewer, model_id=model_id, reason=reason)

    return _decide(request, claim_id, "approve", step)


@router.post("/reject")
def reject(request: Member, claim_id: str) -> Response:
    def step(seen: decisions.Seen) -> None:
        if not request.text("reason"):
            raise InputError("Say why the claim is rejected. The reason is kept in the history.")
        decisions.reject(request.home, seen, request.reviewer, reason=request.text("reason"))

    return _decide(request, claim_id, "reject", step)


@router.post("/withdraw")
def withdraw(request: Member, claim_id: str) -> Response:
    reason = request.text("reason")
    return _decide(
        request,
        claim_id,
        "withdraw",
        lambda seen: decisions.withdraw(request.home, seen, request.reviewer, reason=reason),
    )


@router.post("/keep")
def keep(request: Member, claim_id: str) -> Response:
    reason = request.text("reason")
    return _decide(
        request, claim_id, "keep", lambda seen: decisions.keep(request.home, seen, request.reviewer, reason=reason)
    )


@router.post("/correct")
def correct(request: Member, claim_id: str) -> Response:
    def step() -> Response:
        version, entry, reason = forms.version(request), forms.typed_claim(request), request.text("reason")
        typed = corrections.correct(request.home, claim_id, version, entry, request.reviewer, reason=reason)
        return _go_on(request, claim_id, [typed])

    return _on_claim_page(request, claim_id, "correct", step)


@router.post("/model")
def choose_model(request: Member, claim_id: str) -> Response:
    return _decide(request, claim_id, "model", lambda seen: _approve_as(request, seen, request.text("model_id")))


@router.post("/new-model")
def create_model(request: Member, claim_id: str) -> Response:
    def step(seen: dict[str, int]) -> None:
        released = forms.parse(forms.NewModelDate, request.form).new_date
        model = model_choice.NewModel(
            request.text("new_id"), request.text("new_name"), request.text("new_lab"), released
        )
        _approve_as(request, seen, model)

    return _decide(request, claim_id, "new-model", step)


@router.post("/table")
def whole_table(request: Member, claim_id: str) -> Response:
    def step() -> Response:
        seen = forms.seen_claims(request)
        return _go_on(request, claim_id, approve_table(request.home, claim_id, request.reviewer, seen=seen))

    return attempt(step, lambda error, status: table_page(request, claim_id, error=error, status=status))


@router.post("/undo")
def undo(request: Member, claim_id: str) -> Response:
    """Takes back one step, which may have decided many claims, and returns to the first of them."""

    def step() -> Response:
        reopened = decisions.undo(
            request.home, forms.seen_claims(request), request.reviewer, reason=request.text("reason")
        )
        return with_confirmation(request, f"{QUEUE}/claims/{reopened[0]}", reopened)

    return _on_claim_page(request, claim_id, "undo", step)


def with_confirmation(request: DeskRequest, path: str, decided: Collection[str], **query: object) -> Response:
    """Go to a page that starts by saying what was just done, and offers to undo it."""
    first, last = last_step(request.home, decided, request.reviewer)
    return redirect(request, path, **forms.filter_query(forms.queue_filter(request)), **query, done=f"{first}-{last}")


def _approve_as(request: DeskRequest, seen: dict[str, int], model: str | model_choice.NewModel) -> None:
    [(claim_id, version)] = seen.items()
    model_choice.approve_as(request.home, claim_id, version, model, request.reviewer, alias=bool(request.text("alias")))


def _decide(request: DeskRequest, claim_id: str, form: str, decide: Callable[[dict[str, int]], object]) -> Response:
    def step() -> Response:
        decide({claim_id: forms.version(request)})
        return _go_on(request, claim_id, [claim_id])

    return _on_claim_page(request, claim_id, form, step)


def _on_claim_page(request: DeskRequest, claim_id: str, form: str, step: Callable[[], Response]) -> Response:
    forms.queue_filter(request)  # A bad filter is refused before the decision, not after it.
    return attempt(step, lambda error, status: claim_page(request, claim_id, error=error, status=status, form=form))


def _go_on(request: DeskRequest, claim_id: str, decided: Collection[str]) -> Response:
    following = neighbour(request.home, forms.queue_filter(request), claim_id)
    return with_confirmation(request, f"{QUEUE}/claims/{following.claim.id}" if following else QUEUE, decided)
