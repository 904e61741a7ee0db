"""Runs a page's scripts in Chromium, for sources with `render: true`. Needs the `browser` extra.

The browser has no network. Each request that a page makes is handed to the crawl's own fetcher, and so passes the same
guards, robots.txt and limits as any other. No cookie and no token goes with it.
"""

import asyncio
import os
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, Route
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler  # type: ignore[import-untyped]
from scrapy_playwright.page import PageMethod  # type: ignore[import-untyped]

from orbench_etl.crawl.http.fetcher import FROM_BROWSER, Fetcher, Reply
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.http.status_codes import TOO_LARGE, is_challenge
from orbench_etl.crawl.scope import Scope
from orbench_etl.documents.limits import MAX_BYTES
from orbench_etl.domain.sources import FetchOutcome

_PAGES_AT_ONCE = 2
_MAX_REQUESTS_OF_A_PAGE = 150
_QUIET_SECONDS = 1.0
_POLL_SECONDS = 0.1
_CODE = frozenset({"script", "stylesheet"})
_DATA = frozenset({"xhr", "fetch"})
_PASSED_HEADERS = ("accept", "content-type")
_NO_NETWORK = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
# A script that leaves the page, or stops it, ends its loading: the rest is never parsed, and no load event comes.
_STAY_ON_THE_PAGE = """
    window.navigation?.addEventListener("navigate", event => event.destination.sameDocument || event.preventDefault());
    addEventListener("submit", event => event.preventDefault());
    HTMLFormElement.prototype.submit = window.stop = () => {};
"""
# The snapshot is saved as UTF-8, whatever the page declared, and says how it was made.
_SNAPSHOT = """() => {
    const page = document.documentElement.cloneNode(true);
    page.querySelectorAll('meta[charset], meta[http-equiv="content-type" i]').forEach(tag => tag.remove());
    const marks = '<meta charset="utf-8"><meta name="orbench-etl" content="rendered in a browser">';
    return '<!doctype html>' + page.outerHTML.replace(/<head\\b[^>]*>/, head => head + marks);
}"""


def browser_settings(program: str) -> dict[str, Any]:
    # Chromium cannot use its sandbox as root.
    options = {"executable_path": program, "args": list(_NO_NETWORK), "chromium_sandbox": os.geteuid() != 0}
    return {
        "EXTENSIONS": {Browser: 0},
        "PLAYWRIGHT_LAUNCH_OPTIONS": options,
        "PLAYWRIGHT_MAX_PAGES_PER_CONTEXT": 1,
        "PLAYWRIGHT_DEFAULT_NAVIGATION_TIMEOUT": 0,
    }


class Browser:
    """A Scrapy extension. Chromium starts with the first page."""

    def __init__(self, crawler: Crawler) -> None:
        self._handler = ScrapyPlaywrightDownloadHandler(crawler)
        self._fetcher = Fetcher(crawler)
        self._timeout = crawler.settings.getfloat("DOWNLOAD_TIMEOUT")
        self._options = {"user_agent": crawler.settings["USER_AGENT"], "service_workers": "block"}
        self._turns = asyncio.Semaphore(_PAGES_AT_ONCE)
        self._code: dict[str, Reply] = {}
        crawler.signals.connect(self._handler.close, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def render(self, reply: Reply, scope: Scope) -> Reply:
        load = _PageLoad(reply, scope, self._fetcher, self._code, self._timeout)
        async with self._turns:
            try:
                html = await load.run(self._handler, self._options)
            except PlaywrightError as error:
                words = error.message.strip().partition("\n")[0].rstrip(".")
                raise Refusal(f"Chromium could not show the page ({words}). Check `chromium_path`.") from error
        if len(body := html.encode(errors="replace")) > MAX_BYTES:
            raise Refusal(TOO_LARGE)
        # The page's own validators say nothing about what its scripts fetch.
        return replace(reply, headers={}, body=body, is_rendered=True, refused_hosts=tuple(sorted(load.refused_hosts)))


class _PageLoad:
    """One page in a browser context of its own."""

    def __init__(self, reply: Reply, scope: Scope, fetcher: Fetcher, code: dict[str, Reply], timeout: float) -> None:
        self.refused_hosts: set[str] = set()
        self._reply, self._scope, self._fetcher, self._code, self._timeout = reply, scope, fetcher, code, timeout
        self._page: Page | None = None
        self._has_page = False
        self._requests = self._pending = 0
        self._active_at = time.monotonic()
        self._fault: Refusal | None = None

    async def run(self, handler: ScrapyPlaywrightDownloadHandler, options: dict[str, Any]) -> str:
        snapshot = PageMethod(self._snapshot)
        meta = {
            "playwright": True,
            "playwright_include_page": True,
            "playwright_context": f"page {id(self)}",
            "playwright_context_kwargs": {**options, "accept_downloads": False},
            "playwright_page_init_callback": self._take_over,
            "playwright_page_methods": [snapshot],
        }
        loading = asyncio.create_task(handler.download_request(Request(self._reply.url, meta=meta)))
        try:
            await self._watch(loading)
        finally:
            loading.cancel()
            if self._page:
                await self._page.context.close()
        if self._fault:
            raise self._fault
        return str(snapshot.result)

    async def _watch(self, loading: "asyncio.Task[Any]") -> None:
        """Waiting for a host's turn does not count against the page."""
        while not loading.done():
            await asyncio.wait([loading], timeout=_POLL_SECONDS)
            if self._page and self._idle_seconds() > self._timeout + _QUIET_SECONDS:
                raise Refusal("The page's scripts did not finish in time.", is_outage=True)
        loading.result()

    def _idle_seconds(self) -> float:
        return 0.0 if self._pending else time.monotonic() - self._active_at

    async def _take_over(self, page: Page, _: Request) -> None:
        """scrapy-playwright's own route would let requests out. The context's route covers pop-ups too."""
        self._page, self._active_at = page, time.monotonic()
        await page.add_init_script(_STAY_ON_THE_PAGE)
        await page.unroute("**")
        await page.context.route("**", self._answer)

    async def _snapshot(self, page: Page) -> str:
        self._active_at = time.monotonic()
        while self._idle_seconds() < _QUIET_SECONDS:
            await asyncio.sleep(_POLL_SECONDS)
        return str(await page.evaluate(_SNAPSHOT))

    async def _answer(self, route: Route) -> None:
        request = route.request
        # The page may be closed before its last request is answered.
        with suppress(PlaywrightError):
            if request.is_navigation_request():
                # Frames and pop-ups get no content.
                is_first, self._has_page = not self._has_page, True
                await (_fulfil(route, self._reply) if is_first else route.fulfill(status=204))
            elif request.resource_type in _CODE | _DATA and request.method in ("GET", "POST"):
                reply = await self._fetch(route)
                await (_fulfil(route, reply) if reply else route.abort())
            else:
                await route.abort()

    async def _fetch(self, route: Route) -> Reply | None:
        request = route.request
        if request.url in self._code:
            return self._code[request.url]
        if self._fault or self._requests >= _MAX_REQUESTS_OF_A_PAGE:
            return None
        headers = {name: value for name, value in request.headers.items() if name in _PASSED_HEADERS}
        sent = {"method": request.method, "headers": headers, "body": request.post_data_buffer}
        self._requests += 1
        self._pending += 1
        try:
            reply = await self._fetcher.request(request.url, self._scope, None, {FROM_BROWSER: True}, **sent)
        except Refusal as refusal:
            self._note(refusal, request.url, is_vital=refusal.is_outage or refusal.outcome is FetchOutcome.DEFERRED)
            return None
        finally:
            self._pending -= 1
            self._active_at = time.monotonic()
        if refusal_ := reply.refusal():
            self._note(refusal_, request.url, is_vital=refusal_.is_outage or is_challenge(reply.headers))
        elif request.resource_type in _CODE:
            self._code[request.url] = reply
        return None if self._fault else reply

    def _note(self, refusal: Refusal, url: str, *, is_vital: bool) -> None:
        """A page that lacks its data for today must not become a revision that says less."""
        if refusal.unlisted_host:
            self.refused_hosts.add(refusal.unlisted_host)
        if is_vital and not self._fault:
            cause = f"The page's script needs {url.partition('?')[0]}. {refusal.cause}"
            self._fault = Refusal(cause, refusal.outcome, is_outage=refusal.outcome is not FetchOutcome.DEFERRED)


async def _fulfil(route: Route, reply: Reply) -> None:
    await route.fulfill(status=reply.status, content_type=reply.headers.get("content-type"), body=reply.body)
