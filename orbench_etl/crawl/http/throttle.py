"""Limits for each host: how many requests at once, how far apart, and when to leave it alone."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.domain.sources import FetchOutcome

POLITE_DELAY_SECONDS = 1.0
ARXIV_DELAY_SECONDS = 3.0
# A longer wait ends the host's turn in this crawl, and later crawls see it out.
MAX_WAIT_SECONDS = 90.0
_MAX_PAUSE_SECONDS = 7 * 24 * 3600.0
_CONNECTIONS_WITHOUT_DELAY = 4
_REFUSALS_IN_A_ROW = 10
_WHOLE_HOST = ""


class HostGate:
    def __init__(self, host: str, delay: float, on_pause: Callable[[datetime], None]) -> None:
        self.host = host
        self._delay = delay
        self._on_pause = on_pause
        self._free_at = 0.0
        self._active = 0
        self._refusals: Counter[str] = Counter()
        self._closed: dict[str, Refusal] = {}
        self._queue = asyncio.Lock()
        self._someone_left = asyncio.Event()

    async def enter(self, section: str) -> None:
        async with self._queue:
            while True:
                if refusal := self._closed.get(_WHOLE_HOST) or self._closed.get(section):
                    raise refusal.again()
                if (wait := self._free_at - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                elif self._active >= (1 if self._delay else _CONNECTIONS_WITHOUT_DELAY):
                    self._someone_left.clear()
                    await self._someone_left.wait()
                else:
                    self._active += 1
                    return

    def leave(self) -> None:
        self._active -= 1
        self.pause(self._delay)
        self._someone_left.set()

    def slow_to(self, delay: float) -> None:
        """The request for robots.txt counts as one, unless no page could then ever be fetched."""
        self._delay = max(self._delay, delay)
        if delay <= MAX_WAIT_SECONDS:
            self.pause(delay)

    def pause(self, seconds: float) -> None:
        if seconds <= MAX_WAIT_SECONDS:
            self._free_at = max(self._free_at, time.monotonic() + seconds)
            return
        until = datetime.now(UTC) + timedelta(seconds=min(seconds, _MAX_PAUSE_SECONDS))
        self._on_pause(until)
        cause = f"{self.host} limits the rate of requests, and wants none before {until:%Y-%m-%d %H:%M} UTC."
        self.close(Refusal(cause, FetchOutcome.BLOCKED, is_outage=True))

    def report_wait(self) -> None:
        if _WHOLE_HOST not in self._closed and (wait := self._free_at - time.monotonic()) > 0:
            self._on_pause(datetime.now(UTC) + timedelta(seconds=wait))

    def close(self, refusal: Refusal, section: str = _WHOLE_HOST) -> None:
        self._closed.setdefault(section, refusal)

    def note(self, refusal: Refusal | None, section: str = _WHOLE_HOST) -> None:
        """A host, or a section of one, that refuses one request after another is not asked again in this crawl."""
        self._refusals[section] = self._refusals[section] + 1 if refusal else 0
        if refusal and self._refusals[section] >= _REFUSALS_IN_A_ROW:
            cause = f"Not requested, because {_REFUSALS_IN_A_ROW} requests in a row ended so: {refusal.cause}"
            self.close(Refusal(cause, refusal.outcome, is_outage=refusal.is_outage), section)


def wait_asked(headers: Mapping[str, str]) -> float | None:
    """The seconds that a server asks us to wait, by Retry-After or by a rate limit that is used up."""
    waits = [_retry_after(headers), _hub_limit(headers), _github_limit(headers)]
    return max((max(wait, 0.0) for wait in waits if wait is not None), default=None)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "")
    if seconds := re.search(r"^\s*([0-9]{1,12}(?:\.[0-9]+)?)\s*$", value):
        return float(seconds[1])
    moment = _timestamp(value)
    return None if moment is None else moment - _server_time(headers)


def _hub_limit(headers: Mapping[str, str]) -> float | None:
    value = headers.get("ratelimit", "")
    seconds = re.search(r"\bt=([0-9]{1,12})", value)
    return float(seconds[1]) if seconds and re.search(r"\br=0\b", value) else None


def _github_limit(headers: Mapping[str, str]) -> float | None:
    reset = re.search(r"^[0-9]{1,12}(?:\.[0-9]+)?", headers.get("x-ratelimit-reset", ""))
    if reset and headers.get("x-ratelimit-remaining") == "0" and "retry-after" not in headers:
        return float(reset[0]) - _server_time(headers)
    return None


def _server_time(headers: Mapping[str, str]) -> float:
    """By the server's own clock, since ours may be off."""
    return _timestamp(headers.get("date", "")) or time.time()


def _timestamp(http_date: str) -> float | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(http_date)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None
