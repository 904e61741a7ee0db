"""The page of one claim."""

from typing import Any

from fastapi import APIRouter, Response

from orbench_etl.catalog.labs import load_labs
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.review.assignments import assign, taken_by_others
from orbench_etl.pipeline.review.claim_context import ClaimContext, claim_context, stored_place
from orbench_etl.pipeline.review.queue import Listed, count_queue, neighbour
from orbench_etl.web import forms
from orbench_etl.web.auth.session import DeskRequest, Member
from orbench_etl.web.evidence import Evidence, evidence_at
from orbench_etl.web.pages import page

router = APIRouter(prefix="/claims/{claim_id}")
_MODELS_OFFERED = 9
"""Each gets a digit as its key."""
_MODELS_SUGGESTED = 3
_RIVALS_PICTURED = 3


@router.get("")
def claim(request: Member, claim_id: str) -> Response:
    return claim_page(request, claim_id)


def claim_page(
    request: DeskRequest, claim_id: str, *, error: str | None = None, status: int = 200, form: str = ""
) -> Response:
    """`form` names the one that failed, which is shown open, with what was typed into it."""
    home, wanted = request.home, forms.queue_filter(request)
    context = claim_context(home, claim_id)
    shown = min(forms.view(request).sighting, len(context.places) - 1)
    assign(home, request.name, context.document.id)
    taken = taken_by_others(home, request.name)
    following = neighbour(home, wanted, claim_id, avoiding=taken)
    return page(
        request,
        "claims/page.html",
        status=status,
        error=error,
        failed=form,
        **_about(request, context),
        **_model_choices(request, context),
        exhibit=evidence_at(
            home, context.claim.sha256, context.places[shown], stored_place(home, context.claim, shown)
        ),
        shown=shown,
        rivals=[_pictured(request, row) for row in context.conflicts[:_RIVALS_PICTURED]],
        earlier=_earlier_edition(request, context),
        following=following,
        previous=neighbour(home, wanted, claim_id, backwards=True),
        left=count_queue(home, wanted),
        also_here=taken.get(context.document.id),
    )


def _about(request: DeskRequest, context: ClaimContext) -> dict[str, Any]:
    return {
        "context": context,
        "claim": context.claim,
        "document": context.document,
        "benchmark": context.benchmark,
        "labs": load_labs(request.home.path),
        "filters": forms.filter_query(forms.queue_filter(request)),
    }


def _model_choices(request: DeskRequest, context: ClaimContext) -> dict[str, Any]:
    registry, search = load_registry(request.home), request.query("search")
    known = (context.matched, *context.suggestions) if context.matched != context.model else context.suggestions
    suggested = [each for each in dict.fromkeys(known) if each]
    found = registry.search(search, _MODELS_OFFERED) if search else suggested[:_MODELS_SUGGESTED]
    document = context.document
    return {
        "search": search,
        "candidates": found,
        "new_model": registry.propose(context.claim.model_label, document.lab_id, document.published, document.about),
    }


def _earlier_edition(request: DeskRequest, context: ClaimContext) -> tuple[Listed, Evidence] | None:
    """The claim that a revision replaced. A corrected claim stands on the same page, so it needs no picture."""
    earlier = context.predecessor
    return _pictured(request, earlier) if earlier and earlier.claim.sha256 != context.claim.sha256 else None


def _pictured(request: DeskRequest, row: Listed) -> tuple[Listed, Evidence]:
    return row, evidence_at(
        request.home, row.claim.sha256, row.sighting.place, stored_place(request.home, row.claim, 0)
    )
