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
from orbench_etl.web.evidence import exhibit, has_pictures
from orbench_etl.web.pages import QUEUE, page, redirect
from orbench_etl.web.routes.decisions import with_receipt

router = APIRouter(prefix="/documents")
_LONGEST_TEXT_SHOWN = 200_000
_TWINS_OFFERED = 8


@router.get("")
def documents(visit: Member) -> Response:
    home, search = visit.home, visit.query("search")
    section = (
        forms.choice(document_list.Section, visit.query("show"), "list of documents")
        or document_list.Section.TO_LOOK_AT
    )
    holdings, paging = document_list.library_page(home, section, search, forms.page_number(visit))
    return page(
        visit,
        "documents.html",
        holdings=holdings,
        paging=paging,
        section=section,
        search=search,
        counts=document_list.section_counts(home, search),
        labs=load_labs(home.path),
        benchmarks=benchmarks(home),
    )


@router.get("/{document_id}")
def document(visit: Member, document_id: str) -> Response:
    return _document_page(visit, document_id)


@router.post("/{document_id}/claims")
def add_claim(visit: Member, document_id: str) -> Response:
    def step() -> Response:
        number = forms.whole_number(visit.text("page"), "page number")
        typed = corrections.add_claim(
            visit.home,
            document_id,
            visit.text("benchmark"),
            visit.text("label"),
            forms.entry(visit),
            visit.reviewer,
            page=number,
            locator=visit.text("locator"),
            quote=visit.text("quote"),
            reason=visit.text("reason"),
        )
        # A chart has several bars, so the reviewer stays on its page.
        return with_receipt(visit, _path(document_id), [typed], page=number)

    return _on_document_page(visit, document_id, "claims", step)


@router.post("/{document_id}/edit")
def edit(visit: Member, document_id: str) -> Response:
    def step() -> Response:
        lab = _changed(visit, "lab")
        edits.edit_document(
            visit.home,
            document_id,
            visit.reviewer,
            lab_id=lab_id_for(lab, load_labs(visit.home.path)) if lab else None,
            kind=forms.choice(DocumentKind, _changed(visit, "kind"), "kind of document"),
            title=_changed(visit, "title"),
            published=forms.day(_changed(visit, "published")),
            reason=visit.text("reason"),
        )
        return redirect(visit, _path(document_id), news="corrected")

    return _on_document_page(visit, document_id, "edit", step)


@router.post("/{document_id}/merge")
def merge(visit: Member, document_id: str) -> Response:
    def step() -> Response:
        if not (into := visit.text("into")):
            raise InputError("Choose the document that this one is a copy of.")
        edits.merge_documents(visit.home, document_id, into, visit.reviewer, reason=visit.text("reason"))
        return redirect(visit, _path(into), news="merged")

    return _on_document_page(visit, document_id, "merge", step)


def _changed(visit: DeskRequest, name: str) -> str:
    """Only what this reviewer changed is sent on, so that another's correction of another field stays."""
    return "" if visit.text(name) == visit.text(f"shown_{name}") else visit.text(name)


def _path(document_id: str) -> str:
    return f"{QUEUE}/documents/{document_id}"


def _on_document_page(visit: DeskRequest, document_id: str, form: str, step: Callable[[], Response]) -> Response:
    return attempt(step, lambda error, status: _document_page(visit, document_id, error, status, form))


def _document_page(
    visit: DeskRequest, document_id: str, error: str | None = None, status: int = 200, form: str = ""
) -> Response:
    home, holding = visit.home, document_list.holding_of(visit.home, document_id)
    revisions = document_list.revisions_of(home, holding.document.id)
    asked = visit.query("revision")
    sha256 = asked if any(each.sha256 == asked for each in revisions) else holding.document.sha256
    return page(
        visit,
        "document.html",
        status=status,
        error=error,
        failed=form,
        holding=holding,
        document=holding.document,
        revisions=revisions,
        sha256=sha256,
        **_viewer(visit, sha256, forms.whole_number(visit.query("page"), "page number") or _first_lead(holding)),
        **_claim_form(visit, holding),
        twins=_twins(visit, holding),
        labs=load_labs(home.path),
        kinds=[kind for kind in DocumentKind if kind is not DocumentKind.LEADERBOARD or kind == holding.document.kind],
        edits=history_page(home, 1, with_policies=False, document_id=holding.document.id)[1].total,
        receipt=forms.receipt(visit),
    )


def _first_lead(holding: document_list.Holding) -> int:
    """The page that most likely holds a score."""
    notices = [notice for reading in holding.readings for notice in reading.notices]
    mentions = [mention for reading in holding.readings for mention in reading.mentions]
    return next((lead["page"] for lead in (*notices, *mentions) if lead["page"]), 1)


def _viewer(visit: DeskRequest, sha256: str, asked: int) -> dict[str, Any]:
    shown: dict[str, Any] = {"pages": None, "number": None, "exhibit": None, "text": "", "is_cut": False, "fault": None}
    try:
        data = document_list.revision_bytes(visit.home, sha256)
        pages = locate.page_count(data)
        number = min(asked, pages) if pages else None
        shown |= {"pages": pages, "number": number}
        if has_pictures(visit.home, sha256):
            return shown | {"exhibit": exhibit(visit.home, sha256, Place(Form.TYPED, "", page=number))}
        text = locate.page_text(data, number)
    except OrbenchError as error:
        return shown | {"fault": str(error)}
    return shown | {"text": text[:_LONGEST_TEXT_SHOWN], "is_cut": len(text) > _LONGEST_TEXT_SHOWN}


def _claim_form(visit: DeskRequest, holding: document_list.Holding) -> dict[str, Any]:
    """The metrics on offer depend on the benchmark, so one that the document names is chosen beforehand."""
    catalog = benchmarks(visit.home)
    tracked = [each for each in catalog.values() if each.tracked]
    named = [reading.benchmark for reading in holding.readings if reading.mentions and reading.benchmark in catalog]
    chosen = visit.text("benchmark") or visit.query("for") or next(iter([*named, *(each.id for each in tracked)]), None)
    return {
        "benchmarks": catalog,
        "tracked": tracked,
        "benchmark": get_benchmark(visit.home, chosen) if chosen else None,
        "blank": Interpretation(unit=Unit.PERCENT),
        "models": load_registry(visit.home).models,
    }


def _twins(visit: DeskRequest, holding: document_list.Holding) -> list[document_list.Holding]:
    """Documents that this one may be a copy of: those that the reviewer searched for, or else its namesakes."""
    search = visit.query("twin") or holding.document.title
    found, _ = document_list.library_page(visit.home, document_list.Section.ALL, search, 1)
    return [each for each in found if each.document.id != holding.document.id][:_TWINS_OFFERED]
