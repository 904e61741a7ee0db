"""The pages about the whole home: the sources' health, the history, and publishing."""

import hashlib
from collections.abc import Sequence

from fastapi import APIRouter, Response

from orbench_etl.domain.errors import StaleError
from orbench_etl.domain.sources import FetchOutcome
from orbench_etl.pipeline.release import publish as release_publish
from orbench_etl.pipeline.review.history import history_page
from orbench_etl.pipeline.review.queue import QueueFilter, count_queue
from orbench_etl.pipeline.sources import health
from orbench_etl.publish.changes.records import Change, summary_lines
from orbench_etl.store.site import Site
from orbench_etl.web import forms
from orbench_etl.web.auth.session import DeskRequest, Member
from orbench_etl.web.errors import attempt
from orbench_etl.web.pages import QUEUE, page, redirect

router = APIRouter()
_MOST_SHOWN = 200


@router.get("/sources")
def sources(request: Member) -> Response:
    known = health.unfetched_documents(request.home)
    return page(
        request,
        "sources.html",
        sources=sorted(health.source_health(request.home), key=_worst_first),
        unfetched=[each for each in known if each.outcome is not FetchOutcome.DEFERRED],
        deferred=sum(each.outcome is FetchOutcome.DEFERRED for each in known),
        unchecked=health.unchecked_documents(request.home),
        most_shown=_MOST_SHOWN,
    )


@router.get("/history")
def history(request: Member) -> Response:
    query = {name: request.query(name) for name in ("document", "policies")}
    steps, paging = history_page(
        request.home, forms.view(request).page, with_policies=bool(query["policies"]), document_id=query["document"]
    )
    return page(request, "history.html", steps=steps, paging=paging, query=query)


@router.get("/publish")
def difference(request: Member) -> Response:
    return _publish_page(request)


@router.post("/publish")
def publish(request: Member) -> Response:
    def step() -> Response:
        request.require_curator("publish")
        changes = release_publish.preview(request.home)
        # With no changes left, the sensor has published them first, which is what was asked for.
        if changes and _fingerprint(changes) != request.text("shown"):
            raise StaleError("More has changed since you saw the difference, so nothing was published. Here it is now.")
        published = release_publish.publish(request.home, undo_rollback=True, by=request.reviewer)
        return redirect(request, f"{QUEUE}/publish", released=published.release_id)

    return attempt(step, lambda error, status: _publish_page(request, error, status))


def _publish_page(request: DeskRequest, error: str | None = None, status: int = 200) -> Response:
    changes = release_publish.preview(request.home)
    return page(
        request,
        "publish.html",
        status=status,
        error=error,
        changes=summary_lines(changes),
        fingerprint=_fingerprint(changes),
        latest=Site(request.home.site_url).latest(),
        waiting=count_queue(request.home, QueueFilter()),
        most_shown=_MOST_SHOWN,
    )


def _fingerprint(changes: Sequence[Change]) -> str:
    return hashlib.sha256(repr(changes).encode(errors="replace")).hexdigest()


def _worst_first(source: health.SourceHealth) -> tuple[bool, bool, str]:
    return not source.outcome.is_failure, source.outcome is not FetchOutcome.GONE_QUIET, source.id
