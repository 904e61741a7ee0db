"""The queue."""

from fastapi import APIRouter, Response

from orbench_etl.catalog.labs import load_labs
from orbench_etl.domain.warnings import CLAIM_WARNINGS
from orbench_etl.pipeline.catalog.benchmarks import benchmarks
from orbench_etl.pipeline.review.assignments import taken_by_others
from orbench_etl.pipeline.review.queue import QueueFilter, StatusFilter, count_queue, neighbour, queue_page
from orbench_etl.review.vocabulary import Flag
from orbench_etl.web import forms
from orbench_etl.web.auth.session import Member
from orbench_etl.web.pages import page

router = APIRouter()


@router.head("")
@router.get("")
def show_queue(request: Member) -> Response:
    home, wanted = request.home, forms.queue_filter(request)
    queue, taken = queue_page(home, wanted, forms.view(request).page), taken_by_others(home, request.name)
    return page(
        request,
        "queue.html",
        queue=queue,
        wanted=wanted,
        filters=forms.filter_query(wanted),
        flagged=count_queue(home, QueueFilter(StatusFilter.FLAGGED)),
        benchmarks=benchmarks(home),
        labs=load_labs(home.path),
        doubts_known=sorted([*CLAIM_WARNINGS, *Flag]),
        statuses=list(StatusFilter),
        taken=taken,
        first=neighbour(home, wanted, None, avoiding=taken),
    )
