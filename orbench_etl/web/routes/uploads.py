"""Uploading a document that could not be crawled."""

from fastapi import APIRouter, Response
from starlette.datastructures import UploadFile

from orbench_etl.catalog.labs import lab_id_for, load_labs, unknown_lab_note
from orbench_etl.documents.limits import MEGABYTE
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import InputError
from orbench_etl.pipeline.ingest.imports import import_bytes
from orbench_etl.web import forms
from orbench_etl.web.auth.session import DeskRequest, Member
from orbench_etl.web.errors import attempt
from orbench_etl.web.guards import LARGEST_UPLOAD
from orbench_etl.web.pages import QUEUE, page, redirect

router = APIRouter(prefix="/upload")


@router.get("")
def upload_form(request: Member) -> Response:
    return _upload_page(request)


@router.post("")
def upload(request: Member) -> Response:
    return attempt(lambda: _take_in(request), lambda error, status: _upload_page(request, error, status))


def _take_in(request: DeskRequest) -> Response:
    file = request.form.get("file")
    if not isinstance(file, UploadFile) or not file.filename:
        raise InputError("Choose the file to upload.")
    labs, lab = load_labs(request.home.path), request.text("lab")
    if lab and (doubt := unknown_lab_note(lab_id_for(lab, labs), labs)):
        raise InputError(doubt)
    facts = {name: request.text(name) or None for name in ("lab", "kind", "title", "url")}
    published = forms.parse(forms.DocumentFacts, request.form).published
    [imported] = import_bytes(request.home, file.file.read(), file.filename, published=published, **facts).documents
    news = "uploaded" if imported.new_document else "revised" if imported.new_revision else "known"
    return redirect(request, f"{QUEUE}/documents/{imported.document_id}", news=news)


def _upload_page(request: DeskRequest, error: str | None = None, status: int = 200) -> Response:
    """The sources page links here with what is known about a document that it could not fetch."""
    return page(
        request,
        "upload.html",
        status=status,
        error=error,
        given=dict(request.typed if error else request.http.query_params),
        labs=load_labs(request.home.path),
        kinds=[kind for kind in DocumentKind if kind is not DocumentKind.LEADERBOARD],
        megabytes=LARGEST_UPLOAD // MEGABYTE,
    )
