"""What needs no account: the site as a static host would serve it, and the desk's own style and script."""

import hashlib
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from orbench_etl.domain.errors import NotFoundError, OrbenchError
from orbench_etl.pipeline.release.publish import STATUS
from orbench_etl.publish.changes.history import HISTORY
from orbench_etl.publish.latest import LATEST_SCRIPT, REDIRECT_SCRIPT, site_facts
from orbench_etl.publish.releases import find_release
from orbench_etl.publish.site import urls
from orbench_etl.publish.site.render import render
from orbench_etl.store.site import POINTER, Site, media_type
from orbench_etl.web.auth.session import desk_request
from orbench_etl.web.guards import EMBEDDABLE_POLICY
from orbench_etl.web.pages import QUEUE, STATIC_FOLDER, STATIC_PATH, page

router = APIRouter()
_READ = ["GET", "HEAD"]
_OF_THE_SITE = (STATUS, POINTER, HISTORY, LATEST_SCRIPT, REDIRECT_SCRIPT)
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
    return latest_file(request, urls.FRONT_PAGE)


@router.api_route("/releases/{release_id}/", methods=_READ)
def release_page(request: Request, release_id: str) -> Response:
    return release_file(request, release_id, urls.FRONT_PAGE)


@router.api_route("/releases/{release_id}/{name}", methods=_READ)
def release_file(request: Request, release_id: str, name: str) -> Response:
    """Pruning turns a page into a redirect, so only the other files are kept for good."""
    return _file(
        request, name, _site(request).read(release_id, name), "no-cache" if name.endswith(".html") else _FOR_GOOD
    )


@router.api_route("/latest/{name}", methods=_READ)
def latest_file(request: Request, name: str) -> Response:
    site = _site(request)
    return _file(request, name, site.read(find_release(site).id, name), "no-cache")


@router.api_route("/{name}", methods=_READ)
def top_file(request: Request, name: str) -> Response:
    """The latest release's file with no redirect, unless the top of the site has more to say."""
    if name == "latest":
        return RedirectResponse("/latest/")
    site = _site(request)
    is_of_the_site = name in _OF_THE_SITE or urls.is_history(name)
    if not is_of_the_site:
        with suppress(NotFoundError):
            return latest_file(request, name)
    if (is_of_the_site or name.endswith(".html")) and (data := site.read_top(name)):
        return _file(request, name, data, "no-cache")
    return latest_file(request, name)


def not_found_page(request: Request) -> Response | None:
    """For a reader, who has no business with the desk's pages. None while nothing is published."""
    site = _site(request)
    try:
        manifest = find_release(site).manifest
    except OrbenchError:
        return None
    name, facts = urls.NOT_FOUND_PAGE, site_facts(site, manifest)
    return HTMLResponse(render("not_found.html", name, facts, manifest.created_at, root="/"), 404)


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
