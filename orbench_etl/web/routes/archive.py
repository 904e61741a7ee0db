"""Archived bytes, in forms that cannot run: a picture of a page, plain text, or a download."""

from fastapi import APIRouter, Response

from orbench_etl.documents.detect import Format, detect
from orbench_etl.documents.evidence import locate
from orbench_etl.domain.errors import NotFoundError, OrbenchError
from orbench_etl.pipeline.review.document_list import revision_bytes
from orbench_etl.web.auth.session import Member
from orbench_etl.web.drawings import drawing_at
from orbench_etl.web.evidence import drawn_page, has_pictures
from orbench_etl.web.guards import ARCHIVE_POLICY

router = APIRouter(prefix="/archive/{sha256}")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": ARCHIVE_POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
}
_SUFFIXES = {Format.PDF: ".pdf", Format.HTML: ".html", Format.MARKDOWN: ".md", Format.TEXT: ".txt"}


@router.get("/pages/{number}.png")
def page_picture(request: Member, sha256: str, number: int) -> Response:
    if not has_pictures(request.home, sha256):
        raise NotFoundError("Only a PDF or a picture has pages to show.")
    return Response(drawn_page(request.home, sha256, number).png, media_type="image/png", headers=_HEADERS)


@router.get("/drawings/{number}.svg")
def drawing(request: Member, sha256: str, number: int) -> Response:
    found = drawing_at(revision_bytes(request.home, sha256), number)
    if found is None:
        raise NotFoundError("There is no drawing at that place.")
    policy = {"Content-Security-Policy": f"{ARCHIVE_POLICY}; style-src 'unsafe-inline'; img-src data:"}
    return Response(found.svg, media_type="image/svg+xml", headers=_HEADERS | policy)


@router.get("/text")
def plain_text(request: Member, sha256: str) -> Response:
    text = locate.page_text(revision_bytes(request.home, sha256), None)
    return Response(text.encode(errors="replace"), media_type="text/plain; charset=utf-8", headers=_HEADERS)


@router.get("/download")
def download(request: Member, sha256: str) -> Response:
    data = revision_bytes(request.home, sha256)
    disposition = {"Content-Disposition": f'attachment; filename="{sha256[:16]}{_suffix(data)}"'}
    return Response(data, media_type="application/octet-stream", headers=_HEADERS | disposition)


def _suffix(data: bytes) -> str:
    try:
        return _SUFFIXES.get(detect(data).format, "")
    except OrbenchError:
        return ""
