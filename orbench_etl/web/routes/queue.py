"""The queue, by exhibit or claim by claim, and approving all that a filter matches."""

from collections import Counter
from typing import Any

from fastapi import APIRouter, Response

from orbench_etl.catalog.labs import load_labs
from orbench_etl.domain.errors import InputError, StaleError
from orbench_etl.domain.warnings import CLAIM_WARNINGS
from orbench_etl.pipeline.catalog.benchmarks import benchmarks
from orbench_etl.pipeline.review import bulk, decisions
from orbench_etl.pipeline.review.assignments import taken_by_others
from orbench_etl.pipeline.review.exhibit_queue import documents_waiting, first_waiting
from orbench_etl.pipeline.review.queue import (
    QueueFilter,
    StatusFilter,
    count_queue,
    labs_with_claims,
    neighbour,
    queue_page,
)
from orbench_etl.review.vocabulary import Flag
from orbench_etl.web import forms
from orbench_etl.web.auth.session import DeskRequest, Member
from orbench_etl.web.errors import attempt
from orbench_etl.web.pages import QUEUE, page
from orbench_etl.web.routes.decisions import confirm

router = APIRouter()
_MOST_SHOWN = 300


@router.head("")
@router.get("")
def show_queue(request: Member) -> Response:
    home, wanted, number = request.home, forms.queue_filter(request), forms.view(request).page
    taken = taken_by_others(home, request.name)
    by_exhibit = wanted.status is StatusFilter.WAITING and not (wanted.warning or request.query("claims"))
    claims = None if by_exhibit else queue_page(home, wanted, number)
    return page(
        request,
        "queue.html",
        exhibits=documents_waiting(home, wanted, number) if by_exhibit else None,
        queue=claims,
        total=claims.paging.total if claims else count_queue(home, wanted),
        taken=taken,
        first_exhibit=first_waiting(home, wanted, avoiding=taken) if by_exhibit else None,
        first_claim=neighbour(home, wanted, None, avoiding=taken),
        flagged=count_queue(home, QueueFilter(StatusFilter.FLAGGED)),
        labs_in_use=labs_with_claims(home),
        doubts_known=sorted([*CLAIM_WARNINGS, *Flag]),
        statuses=list(StatusFilter),
        **_shared(request, wanted),
    )


@router.get("/bulk")
def preview_bulk(request: Member) -> Response:
    return _bulk_page(request)


@router.post("/bulk")
def approve_bulk(request: Member) -> Response:
    def act() -> Response:
        accepted = [value for name, value in request.typed if name == "accept"]
        step, batch = request.step(), bulk.pending_claims(request.home, forms.queue_filter(request), accepted=accepted)
        if batch.fingerprint != request.text("shown"):
            raise StaleError(
                "These claims have changed since you saw them, so nothing was recorded. Here they are now."
            )
        if not (chosen := batch.ready + (batch.unmatched if request.text("unmatched") else [])):
            raise InputError("That leaves no claim to approve. Tick more, or decide them on their exhibits' pages.")
        decisions.approve(request.home, bulk.versions(chosen), step)
        return confirm(request, QUEUE, step)

    return attempt(act, lambda error, status: _bulk_page(request, error, status))


def _bulk_page(request: DeskRequest, error: str | None = None, status: int = 200) -> Response:
    wanted = forms.queue_filter(request)
    batch = bulk.pending_claims(request.home, wanted)
    return page(
        request,
        "bulk.html",
        status=status,
        error=error,
        batch=batch,
        names=Counter(row.claim.model_label for row in batch.unmatched),
        doubts=Counter(name for row in batch.warned for name in bulk.doubts(row.claim) if name != wanted.warning),
        most_shown=_MOST_SHOWN,
        **_shared(request, wanted),
    )


def _shared(request: DeskRequest, wanted: QueueFilter) -> dict[str, Any]:
    catalog, labs = benchmarks(request.home), load_labs(request.home.path)
    return {"wanted": wanted, "filters": forms.filter_query(wanted), "benchmarks": catalog, "labs": labs}
