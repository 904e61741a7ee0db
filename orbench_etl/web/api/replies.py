"""How the read API answers: pages of rows with an ETag, errors as one sentence, and their OpenAPI descriptions."""

import hashlib
from itertools import islice
from typing import Any
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from orbench_etl.domain.errors import InputError, NotFoundError, OrbenchError
from orbench_etl.publish.data.dataset import DocumentTable
from orbench_etl.publish.data.formats import json_document, json_text
from orbench_etl.publish.data.package import row_schema
from orbench_etl.publish.data.schema import BENCHMARKS, DOCUMENTS, LEADERBOARD, METRICS, MODELS, SCORES, Row
from orbench_etl.publish.releases import Manifest
from orbench_etl.web.api.queries import RANKING_FIELDS, PageQuery

_JSON = "application/json"
_TEXT, _OPTIONAL_TEXT = {"type": "string"}, {"type": ["string", "null"]}
_ERROR = {"content": {_JSON: {"schema": {"type": "object", "properties": {"detail": _TEXT}}}}}

_RANKING = {name: row_schema(LEADERBOARD)["properties"][column] for name, column in RANKING_FIELDS.items()}
SCORE_SCHEMA = row_schema(SCORES) | {"properties": _RANKING | row_schema(SCORES)["properties"]}
MODEL_SCHEMA = row_schema(MODELS)
_METRICS = {"metrics": {"type": "array", "items": row_schema(METRICS)}}
BENCHMARK_SCHEMA = row_schema(BENCHMARKS) | {"properties": row_schema(BENCHMARKS)["properties"] | _METRICS}
DOCUMENT_SCHEMA = row_schema(DOCUMENTS)
RELEASE_SCHEMA = {
    "type": "object",
    "properties": {
        "release": _TEXT,
        "created_at": {"type": "string", "format": "date-time"},
        "previous": _OPTIONAL_TEXT,
        "schema_version": _TEXT,
        "demo": {"type": "boolean"},
        "data_sha256": _TEXT,
        "latest": {"type": "boolean"},
    },
}


def reply(request: Request, body: dict[str, Any]) -> Response:
    content = json_text(body).encode()
    etag = f'"{hashlib.sha256(content).hexdigest()[:32]}"'
    # Caches may keep it but must ask first, so that a rollback shows at once.
    headers = {"ETag": etag, "Cache-Control": "public, no-cache"}
    known = {tag.strip().removeprefix("W/") for tag in request.headers.get("if-none-match", "").split(",")}
    if known & {etag, "*"}:
        return Response(status_code=304, headers=headers)
    return Response(content, media_type=_JSON, headers=headers)


def page(request: Request, rows: list[Row] | DocumentTable, query: PageQuery, **pinned: str) -> dict[str, Any]:
    """`pinned` goes into the link to the next page, so that a new release cannot shift the rows midway."""
    end = query.offset + query.limit
    following = urlencode({**request.query_params, **pinned, "offset": end})
    return {
        "total": len(rows),
        "limit": query.limit,
        "offset": query.offset,
        "next": f"{request.url.path}?{following}" if end < len(rows) else None,
        "items": list(islice(rows, min(query.offset, len(rows)), min(end, len(rows)))),
    }


def origin(manifest: Manifest) -> dict[str, Any]:
    return {"release": manifest.release, "schema_version": manifest.schema_version, "demo": manifest.demo}


def described(schema: dict[str, Any], *, paged: bool = True) -> dict[int | str, dict[str, Any]]:
    """A route's replies, for OpenAPI."""
    if paged:
        counts = {name: {"type": "integer"} for name in ("total", "limit", "offset")}
        items = {"next": _OPTIONAL_TEXT, "items": {"type": "array", "items": schema}}
        source = {"release": _TEXT, "schema_version": _TEXT, "demo": {"type": "boolean"}}
        schema = {"type": "object", "required": [*counts, *items], "properties": source | counts | items}
    return {
        200: {"content": {_JSON: {"schema": schema}}},
        304: {"description": "The ETag in If-None-Match still holds."},
        404: {"description": "There is no such release.", **_ERROR},
        422: {"description": "A parameter or its value is unknown.", **_ERROR},
        503: {"description": "The release's files are damaged.", **_ERROR},
    }


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(OrbenchError)
    def refuse(_: Request, error: OrbenchError) -> Response:
        status = 404 if isinstance(error, NotFoundError) else 422 if isinstance(error, InputError) else 503
        return _error(status, str(error))

    @app.exception_handler(RequestValidationError)
    def refuse_query(_: Request, error: RequestValidationError) -> Response:
        return _error(422, " ".join(map(_in_words, error.errors())))


def _in_words(problem: dict[str, Any]) -> str:
    name = problem["loc"][-1]
    if problem["type"] == "extra_forbidden":
        return f"Unknown parameter {name!r}. openapi.json lists those of each route."
    return f"Bad {name} {problem['input']!r}: {problem['msg']}."


def _error(status: int, detail: str) -> Response:
    return Response(json_document({"detail": detail}), status, media_type=_JSON)
