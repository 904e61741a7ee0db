"""The forms that decide a claim or undo a step. Each leads on, or back to its own page with what went wrong."""

from collections.abc import Callable, Sequence

from fastapi import APIRouter, Response

from orbench_etl.domain.errors import InputError
from orbench_etl.pipeline.review import corrections, decisions, model_choice
from orbench_etl.pipeline.review.assignments import taken_by_others
from orbench_etl.pipeline.review.queue import neighbour
from orbench_etl.pipeline.review.undo import needs_curator, undo_step
from orbench_etl.review.decisions import Step
from orbench_etl.review.vocabulary import ON_LABELS, Action
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.web import forms
from orbench_etl.web.auth.session import DeskRequest, Member
from orbench_etl.web.errors import attempt
from orbench_etl.web.pages import QUEUE, redirect
from orbench_etl.web.routes.claims import claim_page

router = APIRouter()
_UNDO_IS_A_CURATORS = "undo a merge or a change to an existing model"


@router.post("/claims/{claim_id}/approve")
def approve(request: Member, claim_id: str) -> Response:
    def decide(version: int, step: Step) -> None:
        decisions.approve(request.home, {claim_id: version}, step, model_id=request.text("model_id") or None)

    return _decide(request, claim_id, "approve", decide)


@router.post("/claims/{claim_id}/reject")
def reject(request: Member, claim_id: str) -> Response:
    def decide(version: int, step: Step) -> None:
        if not step.reason:
            raise InputError("Say why the claim is rejected.")
        decisions.reject(request.home, {claim_id: version}, step)

    return _decide(request, claim_id, "reject", decide)


@router.post("/claims/{claim_id}/withdraw")
def withdraw(request: Member, claim_id: str) -> Response:
    return _decide(
        request, claim_id, "withdraw", lambda seen, step: decisions.withdraw(request.home, {claim_id: seen}, step)
    )


@router.post("/claims/{claim_id}/keep")
def keep(request: Member, claim_id: str) -> Response:
    return _decide(request, claim_id, "keep", lambda seen, step: decisions.keep(request.home, {claim_id: seen}, step))


@router.post("/claims/{claim_id}/correct")
def correct(request: Member, claim_id: str) -> Response:
    def decide(version: int, step: Step) -> None:
        corrections.correct(request.home, claim_id, version, forms.typed_claim(request), step)

    return _decide(request, claim_id, "correct", decide)


@router.post("/claims/{claim_id}/model")
def choose_model(request: Member, claim_id: str) -> Response:
    def decide(version: int, step: Step) -> None:
        model_choice.approve_as(request.home, claim_id, version, forms.model_choice(request), step)

    return _decide(request, claim_id, "model", decide)


@router.post("/claims/{claim_id}/new-model")
def create_model(request: Member, claim_id: str) -> Response:
    def decide(version: int, step: Step) -> None:
        model_choice.approve_as(request.home, claim_id, version, forms.model_choice(request, is_new=True), step)

    return _decide(request, claim_id, "new-model", decide)


@router.post("/claims/{claim_id}/undo")
def undo_decision(request: Member, claim_id: str) -> Response:
    """Takes back this claim's last decision, however many claims its step decided."""

    def act() -> Response:
        step = request.step()
        seen = {claim_id: forms.version(request)}
        [reopened] = decisions.undo(request.home, seen, step, with_registry=request.is_curator)
        return confirm(request, f"{QUEUE}/claims/{reopened}", step)

    return _on_claim_page(request, claim_id, "undo", act)


@router.post("/steps/{step_id}/undo")
def undo(request: Member, step_id: str) -> Response:
    forms.queue_filter(request)
    if needs_curator(request.home, step_id):
        request.require_curator(_UNDO_IS_A_CURATORS)
    step = request.step()
    return confirm(request, _where_taken(undo_step(request.home, step_id, step)), step)


def confirm(request: DeskRequest, path: str, step: Step, **query: object) -> Response:
    """Go to a page that starts by saying what the step did, and offers to undo it."""
    return redirect(request, path, **forms.filter_query(forms.queue_filter(request)) | query, done=step.id)


def _where_taken(undone: Sequence[Decision]) -> str:
    """The page on which the step can be taken anew."""
    if not undone:
        return f"{QUEUE}/history"
    if len({each.document_id for each in undone if each.claim_id}) > 1:
        return QUEUE
    document, first = f"{QUEUE}/documents/{undone[0].document_id}", undone[-1]
    if first.exhibit_id:
        return f"{document}/exhibits/{first.exhibit_id}"
    claims = [each for each in undone if each.claim_id and each.action != Action.ADD]
    on_a_document = any(not each.claim_id and each.action not in ON_LABELS for each in undone)
    return f"{QUEUE}/claims/{claims[-1].claim_id}" if claims and not on_a_document else document


def _decide(request: DeskRequest, claim_id: str, form: str, decide: Callable[[int, Step], object]) -> Response:
    def act() -> Response:
        step = request.step()
        decide(forms.version(request), step)
        taken = taken_by_others(request.home, request.name)
        following = neighbour(request.home, forms.queue_filter(request), claim_id, avoiding=taken)
        return confirm(request, f"{QUEUE}/claims/{following.claim.id}" if following else QUEUE, step)

    return _on_claim_page(request, claim_id, form, act)


def _on_claim_page(request: DeskRequest, claim_id: str, form: str, act: Callable[[], Response]) -> Response:
    forms.queue_filter(request)  # A bad filter is refused before the decision, not after it.
    return attempt(act, lambda error, status: claim_page(request, claim_id, error=error, status=status, form=form))
