"""Uploading a document that could not be crawled."""

from fastapi import APIRouter, Response
from starlette.datastructures import UploadFile

from orbench_etl.catalog.labs import lab_id_for, load_labs, unknown_lab_note
from orbench_etl.documents.limits import MEGABYTE
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import InputError
from orbench_etl.pipeline.ingest.imports import upload
from orbench_etl.pipeline.ingest.index import ImportMetadata, parse_url
from orbench_etl.review.decisions import Step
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
def send_upload(request: Member) -> Response:
    return attempt(
        lambda: take_upload(request, request.step()), lambda error, status: _upload_page(request, error, status)
    )


def take_upload(request: DeskRequest, step: Step, edition_of: str | None = None) -> Response:
    file = request.form.get("file")
    if not isinstance(file, UploadFile) or not file.filename:
        raise InputError("Choose the file to upload.")
    labs, lab = load_labs(request.home.path), request.text("lab")
    if lab and (doubt := unknown_lab_note(lab_id_for(lab, labs), labs)):
        raise InputError(doubt)
    given = forms.parse(forms.DocumentFacts, request.form)
    facts = ImportMetadata(given.lab, given.kind, given.title, given.published, parse_url(request.text("url")))
    [imported] = upload(request.home, file.file.read(), file.filename, facts, step, edition_of=edition_of).documents
    return redirect(request, f"{QUEUE}/documents/{imported.document_id}", done=step.id)


def _upload_page(request: DeskRequest, error: str | None = None, status: int = 200) -> Response:
    """The sources page links here with what is known about a document that it could not fetch."""
    return page(
        request,
        "documents/upload.html",
        status=status,
        error=error,
        given=dict(request.typed if error else request.http.query_params),
        labs=load_labs(request.home.path),
        kinds=[kind for kind in DocumentKind if kind is not DocumentKind.LEADERBOARD],
        megabytes=LARGEST_UPLOAD // MEGABYTE,
    )
