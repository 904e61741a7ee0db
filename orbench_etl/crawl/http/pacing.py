"""The downloader middleware that keeps each host's limits, and tries again after an outage."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadTimeoutError
from scrapy.http import Headers, Response
from scrapy.utils.httpobj import urlparse_cached

from orbench_etl.crawl import services
from orbench_etl.crawl.http.fetcher import SCOPE, plain_headers
from orbench_etl.crawl.http.middlewares import FOR_ROBOTS, IS_LOOPBACK, RULES_DELAY, Middleware
from orbench_etl.crawl.http.rate_headers import allowance_in, wait_asked
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.http.status_codes import is_challenge, refusal_of_error, refusal_of_status
from orbench_etl.crawl.http.throttle import (
    ARXIV_DELAY_SECONDS,
    CONNECTIONS_WITHOUT_DELAY,
    POLITE_DELAY_SECONDS,
    Budget,
    HostGate,
)
from orbench_etl.crawl.protocol import Pause
from orbench_etl.domain.hosts import host_of
from orbench_etl.domain.sources import FetchOutcome, SourceType

_GATE = "gate"
_TRIES = "tries"
_TRANSFER = "transfer"
_IS_SECOND_TURN = "is_second_turn"

# A scheduled run is ended after twelve hours, and must still read and publish what it has fetched.
MAX_CRAWL_HOURS = 8
_MAX_TRIES = 3
_BACKOFF_SECONDS = 2.0
_BACKOFF_ON_LOOPBACK_SECONDS = 0.05
_SHORTEST_RATE_WAIT_SECONDS = 1.0
# What GitHub asks for when it gives no time.
_UNSTATED_RATE_WAIT_SECONDS = 60.0
# The last requests of a bucket are kept for leaderboards and robots.txt, and for requests that are on their way.
_RESERVE = CONNECTIONS_WITHOUT_DELAY - 1
_SLOWEST_BYTES_A_SECOND = 100_000
_ASSUMED_FILE_BYTES = 10_000_000

_ARXIV_BUDGET = Budget(100, "One run makes at most 100 requests to arXiv.")
_GITHUB_BUDGET = Budget(50, "Without GITHUB_TOKEN, one run makes at most 50 of GitHub's 60 API requests of an hour.")


@dataclass(slots=True)
class _Transfer:
    """How a large body is arriving."""

    size: int
    half_time: float
    bytes_after_half_time: int = 0


class Pacing(Middleware):
    """A block is never tried again."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._gates: dict[str, HostGate] = {}
        self._slowed: set[str] = set()
        self._deadline = time.monotonic() + MAX_CRAWL_HOURS * 3600
        crawler.signals.connect(self._note_size, signals.headers_received)
        crawler.signals.connect(self._note_bytes, signals.bytes_received)
        crawler.signals.connect(self._hand_on_waits, signals.spider_closed)

    async def process_request(self, request: Request) -> None:
        gate = self._gate(request)
        if request.meta.get(RULES_DELAY) and gate.host not in self._slowed:
            self._slowed.add(gate.host)
            gate.slow_to(request.meta[RULES_DELAY])
        request.meta.pop(RULES_DELAY, None)
        if time.monotonic() > self._deadline:
            gate.close(Refusal(f"The crawl has run for its limit of {MAX_CRAWL_HOURS} hours.", FetchOutcome.DEFERRED))
        bucket = services.rate_bucket(request.url)
        may_use_reserve = request.meta.get(FOR_ROBOTS) or request.meta[SCOPE].source.kind is SourceType.LEADERBOARD
        await gate.enter([_folder(request), bucket, *(() if may_use_reserve else (_reserve_of(bucket),))])
        half_time = time.monotonic() + request.meta["download_timeout"] / 2
        request.meta.update({_GATE: gate, _TRANSFER: _Transfer(0, half_time), "download_slot": gate.host})

    def process_response(self, request: Request, response: Response) -> Request | Response:
        gate: HostGate = request.meta.pop(_GATE)
        headers = plain_headers(response)
        gate.leave()
        refusal = refusal_of_status(response.status, headers)
        _keep_rate_limits(gate, response, headers, refusal)
        if refusal and refusal.is_outage and (retry := self._retry(request, gate)):
            return retry
        if not request.meta.get(FOR_ROBOTS):
            _note_block(request, gate, refusal, headers, response.status)
        return response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        gate: HostGate | None = request.meta.pop(_GATE, None)
        if gate is None:
            return None
        gate.leave()
        refusal = refusal_of_error(exception, gate.host)
        if isinstance(exception, DownloadTimeoutError):
            if longer := _second_turn(request):
                return longer
        elif refusal.is_outage and (retry := self._retry(request, gate)):
            return retry
        gate.note(refusal if refusal.is_outage else None)
        return None

    def _retry(self, request: Request, gate: HostGate) -> Request | None:
        tries = request.meta.get(_TRIES, 1)
        if tries >= _MAX_TRIES:
            return None
        gate.pause(tries * (_BACKOFF_ON_LOOPBACK_SECONDS if request.meta[IS_LOOPBACK] else _BACKOFF_SECONDS))
        return request.replace(meta={**request.meta, _TRIES: tries + 1})

    def _note_size(self, headers: Headers, body_length: int | str, request: Request) -> None:
        is_page = b"html" in (headers.get("Content-Type") or b"")
        size = body_length if isinstance(body_length, int) else 0 if is_page else _ASSUMED_FILE_BYTES
        request.meta[_TRANSFER].size = size

    def _note_bytes(self, data: bytes, request: Request) -> None:
        transfer: _Transfer = request.meta[_TRANSFER]
        if time.monotonic() > transfer.half_time:
            transfer.bytes_after_half_time += len(data)

    def _hand_on_waits(self) -> None:
        """The next crawl may be waiting for the lock, and must see out each host's delay."""
        for gate in self._gates.values():
            gate.report_waits()

    def _gate(self, request: Request) -> HostGate:
        host, plan = host_of(request.url), self.context.plan
        if host not in self._gates:
            delay = plan.politeness.delay
            if delay is None:
                delay = 0.0 if request.meta[IS_LOOPBACK] else POLITE_DELAY_SECONDS
            if services.is_arxiv(request.url):
                delay = max(delay, ARXIV_DELAY_SECONDS)
            write = self.context.manifest.write
            gate = HostGate(
                host, delay, lambda part, until: write(Pause(f"{host} {part}".strip(), until)), _budget(host)
            )
            for name, until in plan.pauses.items():
                paused_host, _, part = name.partition(" ")
                if paused_host == host:
                    gate.pause((until - datetime.now(UTC)).total_seconds(), part)
            self._gates[host] = gate
        return self._gates[host]


def _budget(host: str) -> Budget | None:
    if host == services.GITHUB_API and not services.token(services.GITHUB_TOKEN):
        return _GITHUB_BUDGET
    return _ARXIV_BUDGET if host == services.ARXIV else None


def _folder(request: Request) -> str:
    """A site may challenge the pages of one folder, and serve its feed and its files freely."""
    folder, slash, _ = urlparse_cached(request).path.lstrip("/").partition("/")
    return f"/{folder}" if slash else "/"


def _reserve_of(bucket: str) -> str:
    return f"{bucket} reserve"


def _keep_rate_limits(gate: HostGate, response: Response, headers: Mapping[str, str], refusal: Refusal | None) -> None:
    """An allowance that runs out pauses its own bucket. Any other request to wait pauses the host."""
    is_limited = refusal is not None and refusal.is_outage and response.status in (403, 429)
    allowance, wait = allowance_in(headers), wait_asked(headers)
    if is_limited:
        wait = _UNSTATED_RATE_WAIT_SECONDS if wait is None else max(wait, _SHORTEST_RATE_WAIT_SECONDS)
    elif wait is None and response.status == 403 and b"rate limit" in response.body[:1000].lower():
        wait = _UNSTATED_RATE_WAIT_SECONDS
    if allowance and allowance.remaining <= _RESERVE:
        for bucket in filter(None, {services.rate_bucket(response.url), allowance.bucket}):
            if allowance.remaining:
                gate.pause(allowance.seconds_to_reset, _reserve_of(bucket))
            else:
                gate.pause(wait or 0.0, bucket, was_refused=is_limited)
    if not allowance or allowance.remaining:
        gate.pause(wait or 0.0)
        if is_limited:
            gate.note(refusal)


def _second_turn(request: Request) -> Request | None:
    """Only for a large file that was still arriving at a useful speed, with twice the time that it needs at that."""
    transfer: _Transfer = request.meta[_TRANSFER]
    timeout = request.meta["download_timeout"]
    speed = transfer.bytes_after_half_time / (timeout / 2)
    if request.meta.get(_IS_SECOND_TURN) or speed < _SLOWEST_BYTES_A_SECOND or not transfer.size:
        return None
    longer = 2 * max(transfer.size / speed, timeout)
    return request.replace(meta={**request.meta, "download_timeout": longer, _IS_SECOND_TURN: True})


def _note_block(
    request: Request, gate: HostGate, refusal: Refusal | None, headers: Mapping[str, str], status: int
) -> None:
    is_about_one_repository = "x-error-code" in headers and not is_challenge(headers)
    is_block = refusal is not None and refusal.outcome is FetchOutcome.BLOCKED and not is_about_one_repository
    if not (refusal and refusal.is_outage):
        gate.note(None)
        gate.note(refusal if is_block else None, _folder(request))
    if status == 403 and (services.is_arxiv(request.url) or request.meta[SCOPE].source.kind is SourceType.ARXIV):
        cause = f"Not requested, because {gate.host} answered HTTP 403, and arXiv counts going on as an attack."
        gate.close(Refusal(cause, FetchOutcome.BLOCKED))
