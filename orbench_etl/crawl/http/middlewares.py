"""Scrapy's downloader middlewares. Every request passes them all, and so does each redirect and each retry."""

import asyncio
import os
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadTimeoutError
from scrapy.http import Headers, Response
from scrapy.utils.httpobj import urlparse_cached

from orbench_etl.crawl import services
from orbench_etl.crawl.http.dns import Resolver, is_public
from orbench_etl.crawl.http.fetcher import SCOPE, VALIDATORS, Fetcher, plain_headers
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.http.robots import Rules
from orbench_etl.crawl.http.status_codes import is_challenge, refusal_of_error, refusal_of_status
from orbench_etl.crawl.http.throttle import ARXIV_DELAY_SECONDS, POLITE_DELAY_SECONDS, HostGate, wait_asked
from orbench_etl.crawl.protocol import CrawlContext, Pause, Role, Validators, Visit
from orbench_etl.crawl.scope import Scope
from orbench_etl.domain.hosts import host_of, origin_of
from orbench_etl.domain.sources import FetchOutcome, SourceType
from orbench_etl.domain.urls import canonical_url
from orbench_etl.inputs.text import decode

_IS_LOOPBACK = "is_loopback"
_FOR_ROBOTS = "for_robots"
_RULES_DELAY = "rules_delay"
_GATE = "gate"
_TRIES = "tries"
_TIME_NEEDED = "time_needed"

_MAX_ROBOTS_BYTES = 512 * 1024
_MAX_TRIES = 3
_BACKOFF_SECONDS = 2.0
_BACKOFF_ON_LOOPBACK_SECONDS = 0.05
_RATE_LIMIT_BACKOFF_SECONDS = 1.0
_SLOWEST_BYTES_A_SECOND = 100_000
_ASSUMED_FILE_BYTES = 10_000_000
_TOKENS = (("HF_TOKEN", SourceType.HUB_ORG, services.HUB), ("GITHUB_TOKEN", SourceType.GITHUB_ORG, services.GITHUB_API))


class _Middleware:
    def __init__(self, crawler: Crawler) -> None:
        self.context: CrawlContext = vars(crawler.spider)["context"]

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)


class Guard(_Middleware):
    """Keeps requests to the source's hosts, and off private addresses that the curator did not name."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._addresses: Resolver = vars(crawler.spider)["addresses"]

    async def process_request(self, request: Request) -> None:
        scope: Scope = request.meta[SCOPE]
        if refusal := scope.refusal(request.url):
            raise refusal
        host, parts = host_of(request.url), urlparse_cached(request)
        if "@" in parts.netloc:
            raise Refusal("The address holds a user name, and no login is ever sent.", FetchOutcome.DISALLOWED)
        addresses = await self._addresses.resolve(parts.hostname or "")
        if not scope.names(host) and not all(map(is_public, addresses)):
            cause = f"{host} has a private address, and the source {scope.source.id} does not name that host and port."
            raise Refusal(cause, FetchOutcome.DISALLOWED)
        request.meta[_IS_LOOPBACK] = all(address.is_loopback for address in addresses)


class Robots(_Middleware):
    """Holds every request until its host's robots.txt is read. Scrapy's own lets queued ones through."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._fetcher = Fetcher(crawler)
        self._rules: dict[str, asyncio.Task[Rules | Refusal]] = {}

    async def process_request(self, request: Request) -> None:
        if request.meta.get(_FOR_ROBOTS):
            return
        origin = origin_of(request.url).lower()
        if origin not in self._rules:
            self._rules[origin] = asyncio.create_task(self._load(f"{origin}/robots.txt", request.meta[SCOPE]))
        rules = await self._rules[origin]
        if isinstance(rules, Refusal):
            raise rules.again()
        if not rules.allows(request.url):
            raise Refusal(f"The robots.txt of {host_of(origin)} disallows it.", FetchOutcome.DISALLOWED)
        request.meta[_RULES_DELAY] = rules.delay

    async def _load(self, url: str, scope: Scope) -> Rules | Refusal:
        known = self.context.memory.get((Role.ROBOTS, canonical_url(url)))
        try:
            reply = await self._fetcher.request(url, scope, known.validators if known else None, {_FOR_ROBOTS: True})
        except Refusal as refusal:
            return _without_rules(refusal)
        if reply.status == 304 and known:
            return Rules(known.memo)
        if fault := reply.refusal():
            if fault.is_outage or reply.status < 400:
                return _without_rules(fault)
            # A 4xx means that there are no rules, and many a CDN answers 403 for any file that it lacks.
            # But a site that has begun to block us has not thereby lifted the rules that it had.
            return Rules(known.memo if known and not fault.is_missing else "")
        text = decode(reply.body[:_MAX_ROBOTS_BYTES]).replace("\x00", "")
        visit = Visit(Role.ROBOTS, url, scope.source.id, FetchOutcome.OK, memo=text, validators=reply.validators)
        self.context.manifest.write(visit)
        return Rules(text)


def _without_rules(refusal: Refusal) -> Refusal:
    cause = f"{refusal.cause} Its robots.txt could not be read, so nothing else was requested."
    return Refusal(cause, refusal.outcome, is_outage=refusal.is_outage)


class PerHopHeaders(_Middleware):
    """Sets tokens and validators anew at each redirect, so that neither travels to an address that is not its own."""

    def process_request(self, request: Request) -> None:
        validators: Validators | None = request.meta.get(VALIDATORS)
        if validators and validators.address != services.stable_url(request.url):
            validators = None
        token = _token_for(request)
        for name, value in (
            ("Authorization", token and f"Bearer {token}"),
            ("If-None-Match", validators and validators.etag),
            ("If-Modified-Since", validators and validators.last_modified),
        ):
            request.headers.pop(name, None)
            if value:
                request.headers[name] = value.encode("latin-1", errors="replace")


def _token_for(request: Request) -> str | None:
    source, host = request.meta[SCOPE].source, host_of(request.url)
    if request.meta.get(_FOR_ROBOTS) or not (request.url.startswith("https:") or request.meta[_IS_LOOPBACK]):
        return None
    for variable, kind, api_host in _TOKENS:
        is_configured_mirror = source.kind is kind and host == host_of(source.url) and not services.sister_hosts(host)
        if host == api_host or is_configured_mirror:
            return os.environ.get(variable, "").strip()
    return None


class Pacing(_Middleware):
    """Keeps each host's limits, and tries again after an outage. A block is never tried again."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._gates: dict[str, HostGate] = {}
        self._slowed: set[str] = set()
        crawler.signals.connect(self._note_size, signals.headers_received)
        crawler.signals.connect(self._hand_on_delays, signals.spider_closed)

    async def process_request(self, request: Request) -> None:
        gate = self._gate(request)
        if request.meta.get(_RULES_DELAY) and gate.host not in self._slowed:
            self._slowed.add(gate.host)
            gate.slow_to(request.meta[_RULES_DELAY])
        request.meta.pop(_RULES_DELAY, None)
        await gate.enter(_section(request))
        request.meta[_GATE] = gate
        request.meta["download_slot"] = gate.host

    def process_response(self, request: Request, response: Response) -> Request | Response:
        gate: HostGate = request.meta.pop(_GATE)
        headers = plain_headers(response)
        gate.leave()
        gate.pause(wait_asked(headers) or 0.0)
        refusal = refusal_of_status(response.status, headers)
        if refusal and refusal.is_outage:
            if response.status in (403, 429):
                gate.pause(_RATE_LIMIT_BACKOFF_SECONDS)
                gate.note(refusal)
            if retry := self._retry(request, gate):
                return retry
        if not request.meta.get(_FOR_ROBOTS):
            _note_block(request, gate, refusal, headers, response.status)
        return response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        gate: HostGate | None = request.meta.pop(_GATE, None)
        if gate is None:
            return None
        gate.leave()
        refusal = refusal_of_error(exception, gate.host)
        if isinstance(exception, DownloadTimeoutError):
            # Only a large file that was on its way gets a second, longer turn. A silent host would only cost more time.
            needed = request.meta.pop(_TIME_NEEDED, 0)
            if needed > request.meta["download_timeout"]:
                return request.replace(meta={**request.meta, "download_timeout": needed})
        elif refusal.is_outage and (retry := self._retry(request, gate)):
            return retry
        gate.note(refusal if refusal.is_outage else None)
        return None

    def _retry(self, request: Request, gate: HostGate) -> Request | None:
        tries = request.meta.get(_TRIES, 1)
        if tries >= _MAX_TRIES:
            return None
        gate.pause(tries * (_BACKOFF_ON_LOOPBACK_SECONDS if request.meta[_IS_LOOPBACK] else _BACKOFF_SECONDS))
        return request.replace(meta={**request.meta, _TRIES: tries + 1})

    def _note_size(self, headers: Headers, body_length: int | str, request: Request) -> None:
        is_page = b"html" in (headers.get("Content-Type") or b"")
        size = body_length if isinstance(body_length, int) else 0 if is_page else _ASSUMED_FILE_BYTES
        request.meta[_TIME_NEEDED] = size // _SLOWEST_BYTES_A_SECOND

    def _hand_on_delays(self) -> None:
        """The next crawl may be waiting for the lock, and must see out each host's delay."""
        for gate in self._gates.values():
            gate.report_wait()

    def _gate(self, request: Request) -> HostGate:
        host, plan = host_of(request.url), self.context.plan
        if host not in self._gates:
            delay = plan.politeness.delay
            if delay is None:
                delay = 0.0 if request.meta[_IS_LOOPBACK] else POLITE_DELAY_SECONDS
            if services.is_arxiv(request.url):
                delay = max(delay, ARXIV_DELAY_SECONDS)
            self._gates[host] = HostGate(host, delay, lambda until: self.context.manifest.write(Pause(host, until)))
            if host in plan.pauses:
                self._gates[host].pause((plan.pauses[host] - datetime.now(UTC)).total_seconds())
        return self._gates[host]


def _section(request: Request) -> str:
    """A site may challenge the pages of one folder, and serve its feed and its files freely."""
    folder, slash, _ = urlparse_cached(request).path.lstrip("/").partition("/")
    return f"/{folder}" if slash else "/"


def _note_block(
    request: Request, gate: HostGate, refusal: Refusal | None, headers: Mapping[str, str], status: int
) -> None:
    is_about_one_repository = "x-error-code" in headers and not is_challenge(headers)
    is_block = refusal is not None and refusal.outcome is FetchOutcome.BLOCKED and not is_about_one_repository
    if not (refusal and refusal.is_outage):
        gate.note(None)
        gate.note(refusal if is_block else None, _section(request))
    if status == 403 and (services.is_arxiv(request.url) or request.meta[SCOPE].source.kind is SourceType.ARXIV):
        cause = f"Not requested, because {gate.host} answered HTTP 403, and arXiv counts going on as an attack."
        gate.close(Refusal(cause, FetchOutcome.BLOCKED))
