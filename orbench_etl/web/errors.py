"""Failures as readable pages, which keep what was typed."""

import errno
from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from orbench_etl.domain.errors import NotFoundError, OrbenchError, StaleError
from orbench_etl.store.database import DatabaseUnavailableError
from orbench_etl.web.auth.accounts import ThrottledError, WrongPasswordError
from orbench_etl.web.auth.session import (
    CuratorRequiredError,
    DeskRequest,
    ForgedFormError,
    NameRequiredError,
    SignInRequiredError,
    desk_request,
)
from orbench_etl.web.guards import DEFAULT_HEADERS
from orbench_etl.web.pages import QUEUE, own_path, page, redirect
from orbench_etl.web.routes.public import not_found_page

_STATUSES = {
    WrongPasswordError: 401,
    ForgedFormError: 403,
    CuratorRequiredError: 403,
    NotFoundError: 404,
    StaleError: 409,
    ThrottledError: 429,
    DatabaseUnavailableError: 503,
}
_TITLES = {403: "That form was refused", 404: "Not found", 413: "That is too large", 507: "The disk is full"}
_LOGIN_AGAIN = "That page was out of date. Sign in again, and allow cookies."
_NO_SUCH_PAGE = "There is no page at this address."


def explain_errors(app: FastAPI) -> None:
    app.add_exception_handler(SignInRequiredError, _ask_to_sign_in)
    app.add_exception_handler(NameRequiredError, _ask_for_name)
    for kind in (OrbenchError, OSError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _error_page)


def attempt(step: Callable[[], Response], form_page: Callable[[str, int], Response]) -> Response:
    """Take the step. If it fails, show its form again, with the message and the status that `form_page` is given."""
    try:
        return step()
    except NameRequiredError:
        raise
    except (OrbenchError, OSError) as error:
        message, status = describe(error)
        try:
            return form_page(message, status)
        except (OrbenchError, OSError):
            raise error from None


def describe(error: Exception) -> tuple[str, int]:
    if isinstance(error, OrbenchError):
        return str(error), next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "The server’s disk is full. Free some space and try again; nothing stored was damaged.", 507
    if isinstance(error, OSError):
        return f"The server could not use its storage: {error.strerror or 'it did not answer'}. Try again.", 503
    if isinstance(error, HTTPException) and isinstance(error.__cause__, OSError):
        return describe(error.__cause__)
    if isinstance(error, HTTPException):
        return _NO_SUCH_PAGE if error.status_code == 404 else error.detail, error.status_code
    if isinstance(error, RequestValidationError):
        return _NO_SUCH_PAGE, 404
    return "The desk met a fault of its own. The server’s log has the details.", 500


def _error_page(http: Request, error: Exception) -> Response:
    message, status = describe(error)
    path, request = http.url.path, desk_request(http)
    if status == HTTPStatus.METHOD_NOT_ALLOWED and http.method == "GET" and path.startswith(f"{QUEUE}/"):
        # After a refused form, the address bar holds the form's address. Signing in again, or a reload, leads here.
        form_page = f"{QUEUE}/history" if path.startswith(f"{QUEUE}/steps/") else quote(path.rpartition("/")[0])
        return redirect(request, f"{form_page}?{http.url.query}".rstrip("?"))
    if isinstance(error, ForgedFormError) and path == f"{QUEUE}/login" and request.form:
        if request.name:
            return redirect(request, own_path(request.text("next")))
        return page(request, "login.html", status=status, error=_LOGIN_AGAIN, next=request.text("next"), lost=[])
    if status == HTTPStatus.NOT_FOUND and not f"{path}/".startswith(f"{QUEUE}/") and (public := not_found_page(http)):
        return public
    title = _TITLES.get(status) or ("That did not work" if status < 500 else HTTPStatus(status).phrase.capitalize())
    response = page(request, "error.html", status=status, title=title, message=message)
    # The answer to an unexpected fault is sent from outside the middleware.
    response.headers.update(DEFAULT_HEADERS | dict(getattr(error, "headers", None) or {}))
    return response


def _ask_to_sign_in(http: Request, _: Exception) -> Response:
    request = desk_request(http)
    if http.method in ("GET", "HEAD"):
        return redirect(request, "/review/login", next=_address(request))
    came_from = http.headers.get("referer", "").partition(http.headers["host"])[2]
    message = "You are not signed in, so nothing was recorded. Sign in, and repeat the step."
    return page(request, "login.html", status=401, error=message, next=came_from, lost=request.typed)


def _ask_for_name(http: Request, _: Exception) -> Response:
    request = desk_request(http)
    return page(request, "name.html", status=400, action=_address(request), carried=request.typed)


def _address(request: DeskRequest) -> str:
    url = request.http.url
    return f"{url.path}?{url.query}" if url.query else url.path
