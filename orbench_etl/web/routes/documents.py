"""The documents: their list, each one's pages, and the forms that type a claim in, correct one and merge two."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Response

from orbench_etl.catalog.labs import lab_id_for, load_labs
from orbench_etl.documents.evidence import locate
from orbench_etl.domain.claims import Form, Interpretation, Place, Unit
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import InputError, OrbenchError
from orbench_etl.pipeline.catalog.benchmarks import benchmarks, get_benchmark
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.ingest import edits
from orbench_etl.pipeline.review import corrections, document_list
from orbench_etl.pipeline.review.history import history_page
from orbench_etl.web import forms
from orbench_etl.web.auth.session import DeskRequest, Member
from orbench_etl.web.errors import attempt
from orbench_etl.web.evidence import evidence_at, has_pictures
from orbench_etl.web.pages import QUEUE, page, redirect
from orbench_etl.web.routes.decisions import with_confirmation

router = APIRouter(prefix="/documents")
_LONGEST_TEXT_SHOWN = 200_000
_DUPLICATES_OFFERED = 8


@router.get("")
def documents(request: Member) -> Response:
    home, search = request.home, request.query("search")
    section = forms.view(request).show
    summaries, paging = document_list.documents_page(home, section, search, forms.view(request).page)
    return page(
        request,
        "documents.html",
        summaries=summaries,
        paging=paging,
        section=section,
        search=search,
        counts=document_list.section_counts(home, search),
        labs=load_labs(home.path),
        benchmarks=benchmarks(home),
    )


@router.get("/{document_id}")
def document(request: Member, document_id: str) -> Response:
    return _document_page(request, document_id)


@router.post("/{document_id}/claims")
def add_claim(request: Member, document_id: str) -> Response:
    def step() -> Response:
        number = forms.parse(forms.Placed, request.form).page
        typed = corrections.add_claim(
            request.home,
            document_id,
            request.text("benchmark"),
            request.text("label"),
            forms.typed_claim(request),
            request.reviewer,
            page=number,
            locator=request.text("locator"),
            quote=request.text("quote"),
            reason=request.text("reason"),
        )
        # A chart has several bars, so the reviewer stays on its page.
        return with_confirmation(request, _path(document_id), [typed], page=number)

    return _on_document_page(request, document_id, "claims", step)


@router.post("/{document_id}/edit")
def edit(request: Member, document_id: str) -> Response:
    def step() -> Response:
        facts = forms.parse(forms.DocumentFacts, {name: _changed(request, name) for name in request.form})
        edits.edit_document(
            request.home,
            document_id,
            request.reviewer,
            lab_id=lab_id_for(facts.lab, load_labs(request.home.path)) if facts.lab else None,
            kind=facts.kind,
            title=facts.title,
            published=facts.published,
            reason=request.text("reason"),
        )
        return redirect(request, _path(document_id), news="corrected")

    return _on_document_page(request, document_id, "edit", step)


@router.post("/{document_id}/merge")
def merge(request: Member, document_id: str) -> Response:
    def step() -> Response:
        if not (into := request.text("into")):
            raise InputError("Choose the document that this one is a copy of.")
        edits.merge_documents(request.home, document_id, into, request.reviewer, reason=request.text("reason"))
        return redirect(request, _path(into), news="merged")

    return _on_document_page(request, document_id, "merge", step)


def _changed(request: DeskRequest, name: str) -> str:
    """Only what this reviewer changed is sent on, so that another's correction of another field stays."""
    return "" if request.text(name) == request.text(f"shown_{name}") else request.text(name)


def _path(document_id: str) -> str:
    return f"{QUEUE}/documents/{document_id}"


def _on_document_page(request: DeskRequest, document_id: str, form: str, step: Callable[[], Response]) -> Response:
    return attempt(step, lambda error, status: _document_page(request, document_id, error, status, form))


def _document_page(
    request: DeskRequest, document_id: str, error: str | None = None, status: int = 200, form: str = ""
) -> Response:
    home, summary = request.home, document_list.document_summary(request.home, document_id)
    revisions = document_list.revisions_of(home, summary.document.id)
    asked = request.query("revision")
    sha256 = asked if any(each.sha256 == asked for each in revisions) else summary.document.sha256
    return page(
        request,
        "document.html",
        status=status,
        error=error,
        failed=form,
        summary=summary,
        document=summary.document,
        revisions=revisions,
        sha256=sha256,
        **_viewer(request, sha256, forms.view(request).page or _likeliest_page(summary)),
        **_claim_form(request, summary),
        duplicates=_duplicates(request, summary),
        labs=load_labs(home.path),
        kinds=[kind for kind in DocumentKind if kind is not DocumentKind.LEADERBOARD or kind == summary.document.kind],
        edits=history_page(home, 1, with_policies=False, document_id=summary.document.id)[1].total,
        confirmation=forms.confirmation(request),
    )


def _likeliest_page(summary: document_list.DocumentSummary) -> int:
    """The page that most likely holds a score."""
    notices = [notice for reading in summary.readings for notice in reading.notices]
    mentions = [mention for reading in summary.readings for mention in reading.mentions]
    return next((lead["page"] for lead in (*notices, *mentions) if lead["page"]), 1)


def _viewer(request: DeskRequest, sha256: str, asked: int) -> dict[str, Any]:
    shown: dict[str, Any] = {"pages": None, "number": None, "exhibit": None, "text": "", "is_cut": False, "fault": None}
    try:
        data = document_list.revision_bytes(request.home, sha256)
        pages = locate.page_count(data)
        number = min(asked, pages) if pages else None
        shown |= {"pages": pages, "number": number}
        if has_pictures(request.home, sha256):
            return shown | {"exhibit": evidence_at(request.home, sha256, Place(Form.TYPED, "", page=number))}
        text = locate.page_text(data, number)
    except OrbenchError as error:
        return shown | {"fault": str(error)}
    return shown | {"text": text[:_LONGEST_TEXT_SHOWN], "is_cut": len(text) > _LONGEST_TEXT_SHOWN}


def _claim_form(request: DeskRequest, summary: document_list.DocumentSummary) -> dict[str, Any]:
    """The metrics on offer depend on the benchmark, so one that the document names is chosen beforehand."""
    catalog = benchmarks(request.home)
    tracked = [each for each in catalog.values() if each.tracked]
    named = [reading.benchmark for reading in summary.readings if reading.mentions and reading.benchmark in catalog]
    chosen = (
        request.text("benchmark") or request.query("for") or next(iter([*named, *(each.id for each in tracked)]), None)
    )
    return {
        "benchmarks": catalog,
        "tracked": tracked,
        "benchmark": get_benchmark(request.home, chosen) if chosen else None,
        "blank": Interpretation(unit=Unit.PERCENT),
        "models": load_registry(request.home).models,
    }


def _duplicates(request: DeskRequest, summary: document_list.DocumentSummary) -> list[document_list.DocumentSummary]:
    """Documents that this one may be a copy of: those that the reviewer searched for, or else its namesakes."""
    search = request.query("duplicate") or summary.document.title
    found, _ = document_list.documents_page(request.home, document_list.Section.ALL, search, 1)
    return [each for each in found if each.document.id != summary.document.id][:_DUPLICATES_OFFERED]
