"""Renders the desk's templates, and answers a form with the page that follows it."""

import hashlib
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from orbench_etl.domain.errors import OrbenchError
from orbench_etl.pipeline.review.exhibit_queue import Waiting
from orbench_etl.pipeline.review.history import Confirmation, confirmation_of
from orbench_etl.publish.text import DEMO_NOTICE, VIEW_NAMES, counted, web_url
from orbench_etl.review.vocabulary import explain
from orbench_etl.web import labels
from orbench_etl.web.auth.session import LONGEST_NAME, TOKEN_FIELD, DeskRequest
from orbench_etl.web.layout_text import text_blocks

QUEUE = "/review"
STATIC_FOLDER = Path(__file__).parent / "static"
STATIC_PATH = "/review/static"


def page(request: DeskRequest, template: str, *, status: int = 200, **context: Any) -> Response:
    shared = {
        "request": request,
        "is_demo": _is_demo(request),
        "typed": dict(request.typed),
        "error": None,
        "is_refused": status == HTTPStatus.CONFLICT,
        "confirmation": _confirmation(request),
    }
    html = _templates().get_template(template).render(shared | context)
    return request.remember(HTMLResponse(html, status, headers={"Cache-Control": "no-store"}))


def redirect(request: DeskRequest, path: str, **query: object) -> Response:
    return request.remember(RedirectResponse(link(path, **query), 303))


def link(path: str, **query: object) -> str:
    """Without the parameters that are empty."""
    given = urlencode({name: value for name, value in query.items() if value not in (None, "")})
    return f"{path}?{given}" if given else path


def waiting_path(waiting: Waiting) -> str:
    """The page on which these claims are decided."""
    if waiting.exhibit is None:
        return f"{QUEUE}/claims/{waiting.claim_id}"
    return f"{QUEUE}/documents/{waiting.document_id}/exhibits/{waiting.exhibit.id}"


def own_path(path: str) -> str:
    """Where to go on to. A path that came with a request never leads off the desk."""
    return path if path.startswith((f"{QUEUE}/", f"{QUEUE}?")) and path.isprintable() else QUEUE


@cache
def _static(name: str) -> str:
    """The address changes with the content, so browsers need not ask for it on every claim."""
    return link(f"{STATIC_PATH}/{name}", v=hashlib.sha256((STATIC_FOLDER / name).read_bytes()).hexdigest()[:10])


def _confirmation(request: DeskRequest) -> Confirmation | None:
    """Of the step that led here, on whichever page follows it."""
    step_id = request.query("done") if request.name and request.http.method == "GET" else ""
    try:
        done = confirmation_of(request.home, step_id) if step_id else None
    except OrbenchError:
        return None
    return done if done and done.step.reviewer == request.name else None


def _is_demo(request: DeskRequest) -> bool:
    try:
        return request.home.is_demo
    except OrbenchError:
        return False  # The page that says that the database is down must not need it.


def _shown(value: object) -> object:
    if value is None:
        return ""
    return labels.visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"say": labels, "link": link, "static": _static, "counted": counted, "explain": explain}
    environment.globals |= {"DEMO_NOTICE": DEMO_NOTICE, "TOKEN_FIELD": TOKEN_FIELD, "LONGEST_NAME": LONGEST_NAME}
    environment.filters |= {"words": labels.words, "moment": labels.moment, "web_url": web_url}
    environment.globals |= {"waiting_path": waiting_path, "text_blocks": text_blocks, "VIEW_NAMES": VIEW_NAMES}
    environment.filters["thousands"] = "{:,}".format
    return environment
