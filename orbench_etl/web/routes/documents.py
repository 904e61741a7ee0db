"""The documents: their list, each one's pages, and the forms that type a claim in, correct one and merge two."""

from collections.abc import Callable, Mapping
from typing import Any

from fastapi import APIRouter, Response

from orbench_etl.catalog.labs import lab_id_for, load_labs
from orbench_etl.documents.evidence import locate
from orbench_etl.domain.claims import UNKNOWN_METRIC, Form, Interpretation, Place, Unit
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import InputError, OrbenchError
from orbench_etl.pipeline.catalog.benchmarks import benchmarks, get_benchmark
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.ingest import edits
from orbench_etl.pipeline.review import corrections, document_list, exhibits
from orbench_etl.pipeline.review.history import count_steps
from orbench_etl.review.decisions import DocumentState, Step
from orbench_etl.web import forms
from orbench_etl.web.auth.session import DeskRequest, Member
from orbench_etl.web.errors import attempt
from orbench_etl.web.evidence import evidence_at, has_pictures
from orbench_etl.web.pages import QUEUE, page
from orbench_etl.web.routes.decisions import confirm
from orbench_etl.web.routes.uploads import take_upload

router = APIRouter(prefix="/documents")
_SAME_FOR_EVERY_BAR = ("unit", "metric", "subset", "setting", "subject", "sample_size", "locator")
_LONGEST_TEXT_SHOWN = 200_000
_DUPLICATES_OFFERED = 8


@router.get("")
def documents(request: Member) -> Response:
    home, search = request.home, request.query("search")
    section = forms.view(request).show
    summaries, paging = document_list.documents_page(home, section, search, forms.view(request).page)
    return page(
        request,
        "documents/list.html",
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
    def act(step: Step) -> Response:
        if forms.changed_fields(request, ["benchmark"]):
            name = get_benchmark(request.home, request.text("benchmark")).name
            raise InputError(f"Nothing is added yet. Check the unit, metric and subset for {name}, and send it again.")
        number = forms.parse(forms.Placed, request.form).page
        corrections.add_claim(
            request.home,
            document_id,
            request.text("benchmark"),
            request.text("label"),
            forms.typed_claim(request),
            step,
            page=number,
            locator=request.text("locator"),
            quote=request.text("quote"),
            picture=request.text("picture") or None,
        )
        # A chart has several bars, so the reviewer stays on its page, with what the bars have in common.
        shared = {f"last_{name}": request.text(name) for name in _SAME_FOR_EVERY_BAR}
        place = {"page": number, "picture": request.text("picture"), "for": request.text("benchmark")}
        return confirm(request, _path(document_id), step, **place, **shared)

    return _on_document_page(request, document_id, "claims", act)


@router.post("/{document_id}/edit")
def edit(request: Member, document_id: str) -> Response:
    def act(step: Step) -> Response:
        changed = forms.changed_fields(request, forms.DocumentFacts.model_fields)
        facts, seen = (_facts(request, fields, changed) for fields in (request.form, forms.shown_fields(request)))
        edits.edit_document(request.home, document_id, facts, step, seen=seen)
        return confirm(request, _path(document_id), step)

    return _on_document_page(request, document_id, "edit", act)


@router.post("/{document_id}/merge")
def merge(request: Member, document_id: str) -> Response:
    def act(step: Step) -> Response:
        request.require_curator("merge documents")
        if not (into := request.text("into")):
            raise InputError("Choose the document that this one is a copy of.")
        edits.merge_documents(request.home, document_id, into, step)
        return confirm(request, _path(into), step)

    return _on_document_page(request, document_id, "merge", act)


@router.post("/{document_id}/edition")
def upload_edition(request: Member, document_id: str) -> Response:
    return _on_document_page(request, document_id, "edition", lambda step: take_upload(request, step, document_id))


@router.post("/{document_id}/revision")
def switch_revision(request: Member, document_id: str) -> Response:
    def act(step: Step) -> Response:
        edits.switch_revision(request.home, document_id, request.text("revision"), step)
        return confirm(request, _path(document_id), step)

    return _on_document_page(request, document_id, "revision", act)


@router.post("/{document_id}/set-aside")
def set_aside(request: Member, document_id: str) -> Response:
    def act(step: Step) -> Response:
        edits.set_aside(request.home, document_id, step)
        return confirm(request, _path(document_id), step)

    return _on_document_page(request, document_id, "set-aside", act)


@router.post("/{document_id}/checked")
def mark_checked(request: Member, document_id: str) -> Response:
    def act(step: Step) -> Response:
        edits.check_pictures(request.home, document_id, request.text("revision"), step)
        return confirm(request, f"{QUEUE}/documents", step)

    return _on_document_page(request, document_id, "checked", act)


def _facts(request: DeskRequest, fields: Mapping[str, object], names: list[str]) -> DocumentState:
    """A field that is named and empty clears its fact."""
    facts = forms.parse(forms.DocumentFacts, fields).model_dump(include=set(names))
    if "lab" in facts:
        lab = facts.pop("lab")
        facts["lab_id"] = lab and lab_id_for(lab, load_labs(request.home.path))
    return DocumentState(**facts)


def _path(document_id: str) -> str:
    return f"{QUEUE}/documents/{document_id}"


def _on_document_page(request: DeskRequest, document_id: str, form: str, act: Callable[[Step], Response]) -> Response:
    return attempt(
        lambda: act(request.step()), lambda error, status: _document_page(request, document_id, error, status, form)
    )


def _document_page(
    request: DeskRequest, document_id: str, error: str | None = None, status: int = 200, form: str = ""
) -> Response:
    home, summary = request.home, document_list.document_summary(request.home, document_id)
    revisions = document_list.revisions_of(home, summary.document.id)
    asked = request.query("revision")
    sha256 = asked if any(each.sha256 == asked for each in revisions) else summary.document.sha256
    return page(
        request,
        "documents/page.html",
        status=status,
        error=error,
        failed=form,
        summary=summary,
        document=summary.document,
        revisions=revisions,
        sha256=sha256,
        **_viewer(request, sha256, forms.view(request).page or _likeliest_page(summary)),
        **_claim_form(request, summary),
        views=(views := exhibits.document_views(home, summary.document.id)),
        own_scores=exhibits.own_scores(home, views),
        **_unread_picture(request, summary),
        duplicates=_duplicates(request, summary),
        labs=load_labs(home.path),
        kinds=[kind for kind in DocumentKind if kind is not DocumentKind.LEADERBOARD or kind == summary.document.kind],
        edits=count_steps(home, summary.document.id),
        changed=forms.changed_fields(request, forms.DocumentFacts.model_fields),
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


def _unread_picture(request: DeskRequest, summary: document_list.DocumentSummary) -> dict[str, Any]:
    """The one that was asked for, or the first. It is shown in place of the text, to type its values in."""
    held = [each for each in summary.pictures if each.sha256]
    asked = request.text("picture") or request.query("picture")
    is_default = (
        not asked and summary.document.checked_sha256 != summary.document.sha256 and not request.query("revision")
    )
    picture = next((each for each in held if each.sha256 == asked or is_default), None)
    place = (
        Place(Form.TYPED, "", locator=f"Picture {picture.position + 1}", picture=picture.sha256) if picture else None
    )
    return {"picture": picture, "picture_shown": place and evidence_at(request.home, summary.document.sha256, place)}


def _claim_form(request: DeskRequest, summary: document_list.DocumentSummary) -> dict[str, Any]:
    """The metrics on offer depend on the benchmark, so one that the document names is chosen beforehand."""
    catalog = benchmarks(request.home)
    tracked = [each for each in catalog.values() if each.tracked]
    named = [reading.benchmark for reading in summary.readings if reading.mentions and reading.benchmark in catalog]
    chosen = (
        request.text("benchmark") or request.query("for") or next(iter([*named, *(each.id for each in tracked)]), None)
    )
    benchmark = get_benchmark(request.home, chosen) if chosen else None
    metric = benchmark.ranking.metric if benchmark else UNKNOWN_METRIC
    return {
        "benchmarks": catalog,
        "tracked": tracked,
        "benchmark": benchmark,
        "blank": Interpretation(
            metric, unit=Unit.POINTS if benchmark and benchmark.is_in_points(metric) else Unit.PERCENT
        ),
        "last": {name: value for name in _SAME_FOR_EVERY_BAR if (value := request.query(f"last_{name}"))},
        "models": load_registry(request.home).models,
    }


def _duplicates(request: DeskRequest, summary: document_list.DocumentSummary) -> list[document_list.DocumentSummary]:
    """Documents that this one may be a copy of: those that the reviewer searched for, or else its namesakes."""
    search = request.query("duplicate") or summary.document.title
    found, _ = document_list.documents_page(request.home, document_list.Section.ALL, search, 1)
    return [each for each in found if each.document.id != summary.document.id][:_DUPLICATES_OFFERED]
