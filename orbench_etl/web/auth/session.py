"""One request to the desk: who makes it, and the form that they sent, once it is known to be their own."""

import hashlib
import hmac
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from orbench_etl.domain.errors import InputError, NotFoundError, OrbenchError
from orbench_etl.review.decisions import Step
from orbench_etl.review.validation import reviewer_name
from orbench_etl.review.vocabulary import Role
from orbench_etl.store.home import Home
from orbench_etl.web.auth.access import AccessPolicy
from orbench_etl.web.auth.accounts import signed_in_account

LOGIN_COOKIE = "orbench_login"
NAME_COOKIE = "orbench_reviewer"
FORM_COOKIE = "orbench_forms"
TOKEN_FIELD = "csrf_token"
LONGEST_NAME = 80

_COOKIE_SECONDS = 365 * 24 * 3600
_MOST_FIELDS = 10_000
_NEVER_SHOWN = (TOKEN_FIELD, "password")


class SignInRequiredError(OrbenchError):
    """Accounts are on, and this browser is not signed in."""


class NameRequiredError(OrbenchError):
    """A decision was sent by somebody who has not said who they are."""


class CuratorRequiredError(OrbenchError):
    def __init__(self, what: str) -> None:
        super().__init__(f"Only a curator may {what}, and your account is a reviewer's. Nothing was changed.")


class ForgedFormError(OrbenchError):
    def __init__(self) -> None:
        super().__init__(
            "This form did not come from this desk's current page, so nothing was changed. "
            "Allow cookies, open the page again and repeat the step."
        )


@dataclass
class DeskRequest:
    http: Request
    name: str | None
    browser_secret: str
    """Lives in a cookie that other sites cannot read. The forms' token is derived from it."""
    form: FormData = field(default_factory=FormData)
    has_new_name: bool = False
    is_curator: bool = False
    """On a desk without accounts, everybody is."""

    @property
    def home(self) -> Home:
        home: Home = self.http.app.state.home
        return home

    @property
    def access(self) -> AccessPolicy:
        access: AccessPolicy = self.http.app.state.access
        return access

    @property
    def reviewer(self) -> str:
        if self.name is None:
            raise NameRequiredError
        return self.name

    @property
    def token(self) -> str:
        """It depends on the login too, so a cookie planted from a neighbouring site gives nothing away."""
        held = f"{self.browser_secret}:{self.http.cookies.get(LOGIN_COOKIE, '')}"
        return hashlib.sha256(held.encode(errors="replace")).hexdigest()

    @property
    def login_token(self) -> str:
        """For signing in and out, which must work from a tab that was opened under another login."""
        return hashlib.sha256(f"{self.browser_secret}:".encode(errors="replace")).hexdigest()

    def step(self, exhibit_id: str | None = None) -> Step:
        """The step that this form takes, with the reason that it gives."""
        return Step(self.reviewer, self.text("reason"), exhibit_id)

    def require_curator(self, what: str) -> None:
        if not self.is_curator:
            raise CuratorRequiredError(what)

    @property
    def typed(self) -> list[tuple[str, str]]:
        """What was sent, to show it again."""
        items = self.form.multi_items()
        return [(name, value) for name, value in items if isinstance(value, str) and name not in _NEVER_SHOWN]

    def text(self, name: str) -> str:
        """A field of the form; empty if it was not sent."""
        value = self.form.get(name)
        return value.replace("\x00", "").strip() if isinstance(value, str) else ""

    def query(self, name: str) -> str:
        return self.http.query_params.get(name, "").replace("\x00", "").strip()

    def take_name(self, typed: str) -> None:
        name = reviewer_name(typed)
        if len(name) > LONGEST_NAME or not name.isprintable():
            raise InputError(f"Give a name of at most {LONGEST_NAME} printable characters.")
        self.name, self.has_new_name = name, True

    def remember(self, response: Response) -> Response:
        """Give the browser the cookies that it lacks."""
        if self.http.cookies.get(FORM_COOKIE) != self.browser_secret:
            self.set_cookie(response, FORM_COOKIE, self.browser_secret)
        if self.has_new_name:
            self.set_cookie(response, NAME_COOKIE, quote(self.reviewer, safe=""))
        return response

    def set_cookie(self, response: Response, name: str, value: str, seconds: int = _COOKIE_SECONDS) -> None:
        # Behind a proxy that ends TLS and does not say so, only the Origin shows how the browser connects.
        is_secure = self.http.url.scheme == "https" or self.http.headers.get("origin", "").startswith("https:")
        response.set_cookie(name, value, max_age=seconds, httponly=True, samesite="lax", secure=is_secure)


def desk_request(http: Request) -> DeskRequest:
    """Made once for each request, so that an error page can show what was typed."""
    if not hasattr(http.state, "request"):
        http.state.request = DeskRequest(http, None, http.cookies.get(FORM_COOKIE) or secrets.token_urlsafe(32))
    request: DeskRequest = http.state.request
    return request


def identify(request: DeskRequest) -> None:
    cookies = request.http.cookies
    if request.access.require_login:
        account = signed_in_account(request.home, cookies[LOGIN_COOKIE]) if LOGIN_COOKIE in cookies else None
        request.name, request.is_curator = (account.name, account.role == Role.CURATOR) if account else (None, False)
        return
    request.is_curator = True
    try:
        request.name = reviewer_name(unquote(cookies.get(NAME_COOKIE, "")))
    except InputError:
        request.name = None


async def _anyone(http: Request) -> DeskRequest:
    request = desk_request(http)
    await run_in_threadpool(identify, request)
    await _read_own_form(request, request.login_token)
    return request


async def _member(http: Request) -> AsyncIterator[DeskRequest]:
    request = desk_request(http)
    await run_in_threadpool(identify, request)
    try:
        if request.access.require_login and request.name is None:
            await _read_short_form(request)
            raise SignInRequiredError
        if "\x00" in http.scope["path"]:
            raise NotFoundError("No id holds a NUL character.")  # PostgreSQL would refuse even to look.
        await _read_own_form(request, request.token)
        if not request.access.require_login and "reviewer" in request.form:
            request.take_name(request.text("reviewer"))
        yield request
    finally:
        await request.form.close()


async def _read_short_form(request: DeskRequest) -> None:
    """To give back what was typed as a login ran out. A stranger's upload is never read."""
    if request.http.headers.get("content-type", "").startswith("application/x-www-form-urlencoded"):
        request.form = await request.http.form()


async def _read_own_form(request: DeskRequest, token: str) -> None:
    http = request.http
    if http.method in ("GET", "HEAD"):
        return
    # Cookies are shared by all ports of a host, so the token alone would not stop another local site.
    origin, site = http.headers.get("origin"), http.headers.get("sec-fetch-site", "same-origin")
    if site not in ("same-origin", "none"):
        raise ForgedFormError
    if origin is not None and not request.access.is_own_origin(origin, http.headers["host"]):
        raise ForgedFormError
    request.form = await http.form(max_files=1, max_fields=_MOST_FIELDS)
    if not hmac.compare_digest(request.text(TOKEN_FIELD).encode(errors="replace"), token.encode()):
        raise ForgedFormError


Anyone = Annotated[DeskRequest, Depends(_anyone)]
"""For the sign-in page alone."""
MEMBERS_ONLY = Depends(_member)
Member = Annotated[DeskRequest, MEMBERS_ONLY]
"""Signed in, or on a desk that has no accounts."""
