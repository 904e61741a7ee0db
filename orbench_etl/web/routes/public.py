"""What needs no account: the site as a static host would serve it, and the desk's own style and script."""

import hashlib

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from orbench_etl.domain.errors import NotFoundError
from orbench_etl.pipeline.release.publish import STATUS
from orbench_etl.store.site import POINTER, Site, media_type
from orbench_etl.web.auth.session import desk_request
from orbench_etl.web.guards import EMBEDDABLE_POLICY
from orbench_etl.web.pages import QUEUE, STATIC_FOLDER, STATIC_PATH, page

router = APIRouter()
_READ = ["GET", "HEAD"]
_INDEX = "index.html"
_FOR_GOOD = "public, max-age=31536000, immutable"


@router.get(f"{STATIC_PATH}/{{name}}")
def static_file(request: Request, name: str) -> Response:
    if name not in {path.name for path in STATIC_FOLDER.iterdir()}:
        raise NotFoundError(f"The desk has no file {name}.")
    return _file(request, name, (STATIC_FOLDER / name).read_bytes(), _FOR_GOOD)


@router.get(f"{QUEUE}/")
def queue_with_a_slash() -> Response:
    return RedirectResponse(QUEUE)


@router.api_route("/", methods=_READ)
@router.api_route("/latest/", methods=_READ)
def front_page(request: Request) -> Response:
    if _site(request).latest() is None:
        return page(desk_request(request), "no_release.html")
    return latest_file(request, _INDEX)


@router.api_route("/releases/{release_id}/", methods=_READ)
def release_page(request: Request, release_id: str) -> Response:
    return release_file(request, release_id, _INDEX)


@router.api_route("/releases/{release_id}/{name}", methods=_READ)
def release_file(request: Request, release_id: str, name: str) -> Response:
    return _file(request, name, _site(request).read(release_id, name), _FOR_GOOD)


@router.api_route("/latest/{name}", methods=_READ)
@router.api_route("/{name}", methods=_READ)
def latest_file(request: Request, name: str) -> Response:
    site = _site(request)
    if name == "latest":
        return RedirectResponse("/latest/")
    if name in (STATUS, POINTER) and (data := site.read_top(name)):
        return _file(request, name, data, "no-cache")
    if (release_id := site.latest()) is None:
        raise NotFoundError("Nothing has been published yet. `orbench run` makes the first release.")
    return _file(request, name, site.read(release_id, name), "no-cache")


def _site(request: Request) -> Site:
    return Site(request.app.state.home.site_url)


def _file(request: Request, name: str, data: bytes, caching: str) -> Response:
    tag = f'"{hashlib.sha256(data).hexdigest()[:32]}"'
    headers = {"ETag": tag, "Cache-Control": caching, "Access-Control-Allow-Origin": "*"}
    if name.startswith("embed"):
        headers["Content-Security-Policy"] = EMBEDDABLE_POLICY
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(data, media_type=media_type(name), headers=headers)
