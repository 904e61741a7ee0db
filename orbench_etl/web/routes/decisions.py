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
def approve(visit: Member, claim_id: str) -> Response:
    def step(seen: decisions.Seen) -> None:
        model_id, reason = visit.text("model_id") or None, visit.text("reason")
        decisions.approve(visit.home, seen, visit.reviewer, model_id=model_id, reason=reason)

    return _decide(visit, claim_id, "approve", step)


@router.post("/reject")
def reject(visit: Member, claim_id: str) -> Response:
    def step(seen: decisions.Seen) -> None:
        if not visit.text("reason"):
            raise InputError("Say why the claim is rejected. The reason is kept in the history.")
        decisions.reject(visit.home, seen, visit.reviewer, reason=visit.text("reason"))

    return _decide(visit, claim_id, "reject", step)


@router.post("/withdraw")
def withdraw(visit: Member, claim_id: str) -> Response:
    reason = visit.text("reason")
    return _decide(
        visit, claim_id, "withdraw", lambda seen: decisions.withdraw(visit.home, seen, visit.reviewer, reason=reason)
    )


@router.post("/keep")
def keep(visit: Member, claim_id: str) -> Response:
    reason = visit.text("reason")
    return _decide(
        visit, claim_id, "keep", lambda seen: decisions.keep(visit.home, seen, visit.reviewer, reason=reason)
    )


@router.post("/correct")
def correct(visit: Member, claim_id: str) -> Response:
    def step() -> Response:
        version, entry, reason = forms.version(visit), forms.entry(visit), visit.text("reason")
        typed = corrections.correct(visit.home, claim_id, version, entry, visit.reviewer, reason=reason)
        return _go_on(visit, claim_id, [typed])

    return _on_claim_page(visit, claim_id, "correct", step)


@router.post("/model")
def choose_model(visit: Member, claim_id: str) -> Response:
    return _decide(visit, claim_id, "model", lambda seen: _approve_as(visit, seen, visit.text("model_id")))


@router.post("/new-model")
def create_model(visit: Member, claim_id: str) -> Response:
    return _decide(visit, claim_id, "new-model", lambda seen: _approve_as(visit, seen, forms.new_model(visit)))


@router.post("/table")
def whole_table(visit: Member, claim_id: str) -> Response:
    def step() -> Response:
        seen = forms.seen_claims(visit)
        return _go_on(visit, claim_id, approve_table(visit.home, claim_id, visit.reviewer, seen=seen))

    return attempt(step, lambda error, status: table_page(visit, claim_id, error=error, status=status))


@router.post("/undo")
def undo(visit: Member, claim_id: str) -> Response:
    """Takes back one step, which may have decided many claims, and returns to the first of them."""

    def step() -> Response:
        reopened = decisions.undo(visit.home, forms.seen_claims(visit), visit.reviewer, reason=visit.text("reason"))
        return with_receipt(visit, f"{QUEUE}/claims/{reopened[0]}", reopened)

    return _on_claim_page(visit, claim_id, "undo", step)


def with_receipt(visit: DeskRequest, path: str, decided: Collection[str], **query: object) -> Response:
    """Go to a page that starts by saying what was just done, and offers to undo it."""
    first, last = last_step(visit.home, decided, visit.reviewer)
    return redirect(visit, path, **forms.filter_query(forms.queue_filter(visit)), **query, done=f"{first}-{last}")


def _approve_as(visit: DeskRequest, seen: dict[str, int], model: str | model_choice.NewModel) -> None:
    [(claim_id, version)] = seen.items()
    model_choice.approve_as(visit.home, claim_id, version, model, visit.reviewer, alias=bool(visit.text("alias")))


def _decide(visit: DeskRequest, claim_id: str, form: str, decide: Callable[[dict[str, int]], object]) -> Response:
    def step() -> Response:
        decide({claim_id: forms.version(visit)})
        return _go_on(visit, claim_id, [claim_id])

    return _on_claim_page(visit, claim_id, form, step)


def _on_claim_page(visit: DeskRequest, claim_id: str, form: str, step: Callable[[], Response]) -> Response:
    forms.queue_filter(visit)  # A bad filter is refused before the decision, not after it.
    return attempt(step, lambda error, status: claim_page(visit, claim_id, error=error, status=status, form=form))


def _go_on(visit: DeskRequest, claim_id: str, decided: Collection[str]) -> Response:
    following = neighbour(visit.home, forms.queue_filter(visit), claim_id)
    return with_receipt(visit, f"{QUEUE}/claims/{following.claim.id}" if following else QUEUE, decided)
