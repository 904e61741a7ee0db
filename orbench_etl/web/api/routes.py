"""The read API, at /api/v1. It reads releases and never the database, so it cannot show an unpublished claim."""

from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.middleware.cors import CORSMiddleware

from orbench_etl.domain.errors import InputError
from orbench_etl.publish.data.dataset import DocumentTable
from orbench_etl.publish.data.schema import SCHEMA_VERSION, Row
from orbench_etl.publish.releases import DamagedReleaseError, Manifest, Release, find_release
from orbench_etl.store.home import Home
from orbench_etl.store.site import Site
from orbench_etl.web.api import replies as replies
from orbench_etl.web.api.queries import BenchmarkQuery, DocumentQuery, ModelQuery, PageQuery, ReleaseIndex, ScoreQuery

_RELEASES_KEPT_IN_MEMORY = 4


class _ReleaseCache:
    """A release never changes, so each is parsed once. Which one is the latest is asked anew each time."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._parsed = lru_cache(_RELEASES_KEPT_IN_MEMORY)(lambda name: ReleaseIndex(Release(site, name)))

    def index(self, name: str | None) -> ReleaseIndex:
        return self._parsed(find_release(self.site, name).id)


def _cache(request: Request) -> _ReleaseCache:
    cache: _ReleaseCache = request.app.state.cache
    return cache


def _refuse_repeats(request: Request) -> None:
    """Only the last value would count, and the reply would look complete."""
    for name, count in Counter(name for name, _ in request.query_params.multi_items()).items():
        if count > 1:
            raise InputError(f"The parameter {name!r} is given {count} times. Make one request for each value.")


Cache = Annotated[_ReleaseCache, Depends(_cache)]
_router = APIRouter(dependencies=[Depends(_refuse_repeats)])


def api_app(home: Home) -> FastAPI:
    # The interactive documentation pages load scripts from another host, so only the description is served.
    app = FastAPI(title="OR-Bench scores", version=SCHEMA_VERSION, docs_url=None, redoc_url=None)
    app.state.cache = _ReleaseCache(Site(home.site_url))
    app.include_router(_router)
    replies.explain_errors(app)
    app.add_middleware(
        CORSMiddleware, allow_origins=["*"], allow_methods=["GET", "HEAD"], allow_headers=["*"], expose_headers=["ETag"]
    )
    return app


@_router.get("/", include_in_schema=False)
def routes(request: Request) -> Response:
    base = request.url.path.rstrip("/")
    names = ("scores", "models", "benchmarks", "documents", "releases", "openapi.json")
    return replies.reply(request, {name: f"{base}/{name}" for name in names})


@_router.head("/scores", include_in_schema=False)
@_router.get("/scores", operation_id="scores", responses=replies.described(replies.SCORE_SCHEMA))
def scores(request: Request, cache: Cache, query: Annotated[ScoreQuery, Query()]) -> Response:
    """Approved claims with their evidence. With `view`, the rows of that ranking."""
    index = cache.index(query.release)
    return _page_of(request, index, index.scores(query), query)


@_router.head("/models", include_in_schema=False)
@_router.get("/models", operation_id="models", responses=replies.described(replies.MODEL_SCHEMA))
def models(request: Request, cache: Cache, query: Annotated[ModelQuery, Query()]) -> Response:
    """The model registry, as the release has it."""
    index = cache.index(query.release)
    return _page_of(request, index, index.models(query), query)


@_router.head("/benchmarks", include_in_schema=False)
@_router.get("/benchmarks", operation_id="benchmarks", responses=replies.described(replies.BENCHMARK_SCHEMA))
def benchmarks(request: Request, cache: Cache, query: Annotated[BenchmarkQuery, Query()]) -> Response:
    """The catalog, each benchmark with its metrics."""
    index = cache.index(query.release)
    return _page_of(request, index, index.benchmarks(query), query)


@_router.head("/documents", include_in_schema=False)
@_router.get("/documents", operation_id="documents", responses=replies.described(replies.DOCUMENT_SCHEMA))
def documents(request: Request, cache: Cache, query: Annotated[DocumentQuery, Query()]) -> Response:
    """What was read for each benchmark, and what could not be."""
    index = cache.index(query.release)
    return _page_of(request, index, index.documents(query), query)


@_router.head("/releases", include_in_schema=False)
@_router.get("/releases", operation_id="releases", responses=replies.described(replies.RELEASE_SCHEMA))
def releases(request: Request, cache: Cache, query: Annotated[PageQuery, Query()]) -> Response:
    """Every release, newest first."""
    latest = cache.site.latest()
    page = replies.page(request, [{"release": name} for name in reversed(cache.site.releases())], query)
    for item in page["items"]:
        with suppress(DamagedReleaseError):
            item |= _summary(Release(cache.site, item["release"]).manifest, latest)
    return replies.reply(request, page)


@_router.get(
    "/releases/{name}", operation_id="release", responses=replies.described(replies.RELEASE_SCHEMA, paged=False)
)
def release(request: Request, cache: Cache, name: str) -> Response:
    """One release, by id, number or `latest`, with the hashes of its `files` and its `changes`."""
    found = find_release(cache.site, name)
    details = {"files": dict(found.manifest.files), "changes": [asdict(change) for change in found.changes]}
    return replies.reply(request, _summary(found.manifest, cache.site.latest()) | details)


def _page_of(request: Request, index: ReleaseIndex, rows: list[Row] | DocumentTable, query: PageQuery) -> Response:
    page = replies.page(request, rows, query, release=index.release.id)
    return replies.reply(request, replies.origin(index.release.manifest) | page)


def _summary(manifest: Manifest, latest: str | None) -> Row:
    return replies.origin(manifest) | {
        "created_at": manifest.created_at,
        "previous": manifest.previous,
        "data_sha256": manifest.data_sha256,
        "latest": manifest.release == latest,
    }
