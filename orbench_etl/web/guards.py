"""What holds for every request: a known Host, a bounded body, and the headers that keep a page inert."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from orbench_etl.documents.limits import MAX_BYTES, MEGABYTE
from orbench_etl.web.auth.access import AccessPolicy

_UPLOAD_PATH = re.compile(r"/review/(?:upload|documents/[^/]+/edition)")
LARGEST_UPLOAD = MAX_BYTES
LARGEST_FORM = MEGABYTE

EMBEDDABLE_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'"
)
POLICY = f"{EMBEDDABLE_POLICY}; frame-ancestors 'none'"
ARCHIVE_POLICY = "default-src 'none'; sandbox; frame-ancestors 'none'"
"""For archived bytes. Were a browser ever to run them, it would be in an origin of their own."""

DEFAULT_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    # Not "no-referrer", under which browsers send "Origin: null" with the desk's own forms.
    "Referrer-Policy": "same-origin",
}
_FOREIGN_HOST = (
    "This server does not answer to that host name. "
    "To allow it, start it with `orbench serve --allow-host NAME`, or set `allowed_hosts`.\n"
)


class Guards:
    def __init__(self, app: ASGIApp, access: AccessPolicy) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        is_known = self._access.answers_to(Headers(scope=scope).get("host", ""))
        app = self._app if is_known else PlainTextResponse(_FOREIGN_HOST, 400)
        await app(scope, _bounded(scope, receive), _with_headers(send))


def too_large(path: str) -> HTTPException:
    if not _UPLOAD_PATH.fullmatch(path):
        return HTTPException(413, "The form holds more than any form here needs. Shorten what you typed.")
    return HTTPException(413, f"The file is larger than {LARGEST_UPLOAD // MEGABYTE} MB. Split it into parts.")


def _bounded(scope: Scope, receive: Receive) -> Receive:
    """The bytes are counted as they come, since a chunked body declares no length."""
    room = LARGEST_FORM + (LARGEST_UPLOAD if _UPLOAD_PATH.fullmatch(scope["path"]) else 0)

    async def receive_within_limit() -> Message:
        nonlocal room
        message = await receive()
        room -= len(message.get("body", b""))
        if room < 0:
            raise too_large(scope["path"])
        return message

    return receive_within_limit


def _with_headers(send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in DEFAULT_HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return send_with_headers
