"""The queue."""

from fastapi import APIRouter, Response

from orbench_etl.catalog.labs import load_labs
from orbench_etl.pipeline.catalog.benchmarks import benchmarks
from orbench_etl.pipeline.review.queue import QueueFilter, StatusFilter, count_queue, queue_page
from orbench_etl.web import forms
from orbench_etl.web.auth.session import Member
from orbench_etl.web.pages import page

router = APIRouter()


@router.head("")
@router.get("")
def queue(request: Member) -> Response:
    home, wanted = request.home, forms.queue_filter(request)
    return page(
        request,
        "queue.html",
        queue=queue_page(home, wanted, forms.view(request).page),
        wanted=wanted,
        filters=forms.filter_query(wanted),
        flagged=count_queue(home, QueueFilter(StatusFilter.FLAGGED)),
        benchmarks=benchmarks(home),
        labs=load_labs(home.path),
        statuses=list(StatusFilter),
        confirmation=forms.confirmation(request),
    )
