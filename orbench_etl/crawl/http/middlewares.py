"""The downloader middlewares that decide whether a request may be made, and what goes with it.

Every request passes them all, and so does each redirect and each retry.
"""

import asyncio
from typing import Self
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.httpobj import urlparse_cached

from orbench_etl.crawl import services
from orbench_etl.crawl.http.dns import Address, Resolver, is_public
from orbench_etl.crawl.http.fetcher import FROM_BROWSER, SCOPE, TOKEN_SENT, VALIDATORS, Fetcher
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.http.robots import Rules
from orbench_etl.crawl.protocol import CrawlContext, KnownUrl, Role, Validators, Visit
from orbench_etl.crawl.scope import Scope
from orbench_etl.domain.hosts import host_of, origin_of
from orbench_etl.domain.sources import FetchOutcome, SourceType
from orbench_etl.domain.urls import canonical_url
from orbench_etl.inputs.text import decode

IS_LOOPBACK = "is_loopback"
FOR_ROBOTS = "for_robots"
RULES_DELAY = "rules_delay"

_MAX_ROBOTS_BYTES = 512 * 1024
_ARXIV_WITHOUT_API = (
    "arXiv's API is on that host. Use a `feed` source such as https://rss.arxiv.org/rss/cs.CL with "
    "`document_hosts: [arxiv.org]`, or a `document` source for each paper."
)
_TOKENS = (
    (services.HUB_TOKEN, SourceType.HUB_ORG, services.HUB),
    (services.GITHUB_TOKEN, SourceType.GITHUB_ORG, services.GITHUB_API),
)


class Middleware:
    def __init__(self, crawler: Crawler) -> None:
        self.context: CrawlContext = vars(crawler.spider)["context"]

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)


class Guard(Middleware):
    """Keeps requests to the source's hosts, and off private addresses that the curator did not name."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._addresses: Resolver = vars(crawler.spider)["addresses"]

    async def process_request(self, request: Request) -> None:
        scope: Scope = request.meta[SCOPE]
        refusal = scope.refusal(request.url)
        # RFC 9309 asks that a redirect of robots.txt be followed, even to another host.
        if refusal and not (refusal.unlisted_host and request.meta.get(FOR_ROBOTS)):
            raise refusal
        host, parts = host_of(request.url), urlparse_cached(request)
        if "@" in parts.netloc:
            raise Refusal("The address holds a user name, and no login is ever sent.", FetchOutcome.DISALLOWED)
        if proxy := self.context.plan.proxy_url:
            addresses = await self._through_proxy(proxy, parts.hostname or "", is_listed=not refusal)
            request.meta["proxy"] = proxy
        else:
            addresses = await self._addresses.resolve(parts.hostname or "")
        if not scope.names(host) and not all(map(is_public, addresses)):
            cause = f"{host} has a private address, and the source {scope.source.id} does not name that host and port."
            raise Refusal(cause, FetchOutcome.DISALLOWED)
        request.meta[IS_LOOPBACK] = bool(addresses) and all(address.is_loopback for address in addresses)

    async def _through_proxy(self, proxy: str, name: str, *, is_listed: bool) -> list[Address]:
        """Behind a proxy, outside names often cannot be looked up. A listed one is then left to the proxy."""
        try:
            await self._addresses.resolve(urlsplit(proxy).hostname or "")
        except Refusal as refusal:
            raise Refusal("The proxy's name could not be resolved. Check the setting `proxy_url`.") from refusal
        try:
            return await self._addresses.resolve(name)
        except Refusal:
            if is_listed:
                return []
            raise


class Robots(Middleware):
    """Holds every request until its host's robots.txt is read. Scrapy's own lets queued ones through."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._fetcher = Fetcher(crawler)
        self._rules: dict[str, asyncio.Task[Rules | Refusal]] = {}

    async def process_request(self, request: Request) -> None:
        if request.meta.get(FOR_ROBOTS):
            return
        origin = origin_of(request.url).lower()
        if origin not in self._rules:
            self._rules[origin] = asyncio.create_task(self._load(f"{origin}/robots.txt", request.meta[SCOPE]))
        rules = await self._rules[origin]
        if isinstance(rules, Refusal):
            raise rules.again()
        if not rules.allows(request.url):
            other_way = _ARXIV_WITHOUT_API if host_of(origin) == services.ARXIV_EXPORT else ""
            cause = f"The robots.txt of {host_of(origin)} disallows it. {other_way}"
            raise Refusal(cause.strip(), FetchOutcome.DISALLOWED)
        request.meta[RULES_DELAY] = rules.delay

    async def _load(self, url: str, scope: Scope) -> Rules | Refusal:
        known = self.context.memory.get((Role.ROBOTS, canonical_url(url)))
        try:
            reply = await self._fetcher.request(url, scope, known.validators if known else None, {FOR_ROBOTS: True})
        except Refusal as refusal:
            return _without_answer(refusal, known)
        if reply.status == 304 and known:
            return Rules(known.memo)
        if fault := reply.refusal():
            if fault.is_outage or reply.status < 400:
                return _without_answer(fault, known)
            # A 4xx means that there are no rules, and many a CDN answers 403 for any file that it lacks.
            # But a site that has begun to block us has not thereby lifted the rules that it had.
            return Rules(known.memo if known and not fault.is_missing else "")
        text = decode(reply.body[:_MAX_ROBOTS_BYTES]).replace("\x00", "")
        visit = Visit(Role.ROBOTS, url, scope.source.id, FetchOutcome.OK, memo=text, validators=reply.validators)
        self.context.manifest.write(visit)
        return Rules(text)


def _without_answer(refusal: Refusal, known: KnownUrl | None) -> Rules | Refusal:
    """robots.txt counts against one rate bucket. When that is empty, the others go on under the last rules."""
    is_rate_limited = refusal.outcome is FetchOutcome.BLOCKED and refusal.is_outage
    if known and (is_rate_limited or refusal.outcome is FetchOutcome.DEFERRED):
        return Rules(known.memo)
    if refusal.outcome is FetchOutcome.DEFERRED:
        return refusal
    cause = f"{refusal.cause} Its robots.txt could not be read, so nothing else was requested."
    return Refusal(cause, refusal.outcome, is_outage=refusal.is_outage)


class PerHopHeaders(Middleware):
    """Sets tokens and validators anew at each redirect, so that neither travels to an address that is not its own."""

    def process_request(self, request: Request) -> None:
        validators: Validators | None = request.meta.get(VALIDATORS)
        if validators and validators.address != services.stable_url(request.url):
            validators = None
        variable = _token_variable(request)
        token = variable and services.token(variable)
        request.meta[TOKEN_SENT] = variable if token else None
        for name, value in (
            ("Authorization", token and f"Bearer {token}"),
            ("If-None-Match", validators and validators.etag),
            ("If-Modified-Since", validators and validators.last_modified),
        ):
            request.headers.pop(name, None)
            if value:
                request.headers[name] = value.encode("latin-1", errors="replace")


def _token_variable(request: Request) -> str | None:
    source, host = request.meta[SCOPE].source, host_of(request.url)
    is_private = request.url.startswith("https:") or (request.meta[IS_LOOPBACK] and "proxy" not in request.meta)
    if request.meta.get(FOR_ROBOTS) or request.meta.get(FROM_BROWSER) or not is_private:
        return None
    for variable, kind, api_host in _TOKENS:
        is_configured_mirror = source.kind is kind and host == host_of(source.url) and not services.sister_hosts(host)
        if host == api_host or is_configured_mirror:
            return variable
    return None
