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
def queue(visit: Member) -> Response:
    home, wanted = visit.home, forms.queue_filter(visit)
    return page(
        visit,
        "queue.html",
        queue=queue_page(home, wanted, forms.page_number(visit)),
        wanted=wanted,
        filters=forms.filter_query(wanted),
        flagged=count_queue(home, QueueFilter(StatusFilter.FLAGGED)),
        benchmarks=benchmarks(home),
        labs=load_labs(home.path),
        shelves=list(StatusFilter),
        receipt=forms.receipt(visit),
    )
