"""Limits for each host: how many requests at once, how far apart, how many in one crawl, and when to leave it alone."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.domain.sources import FetchOutcome

POLITE_DELAY_SECONDS = 1.0
ARXIV_DELAY_SECONDS = 3.0
# A longer wait ends the turn of the host, or of its rate bucket, in this crawl. Later crawls see it out.
MAX_WAIT_SECONDS = 90.0
CONNECTIONS_WITHOUT_DELAY = 4
WHOLE_HOST = ""
_MAX_PAUSE_SECONDS = 7 * 24 * 3600.0
_REFUSALS_IN_A_ROW = 10


@dataclass(frozen=True, slots=True)
class Budget:
    """The most requests that one crawl makes to a host."""

    requests: int
    cause: str
    """Told of each request beyond it."""


class HostGate:
    """A host is paused or closed as a whole, or in one part: a folder of the site, or a rate bucket."""

    def __init__(
        self, host: str, delay: float, on_pause: Callable[[str, datetime], None], budget: Budget | None = None
    ) -> None:
        self.host = host
        self._delay = delay
        self._on_pause = on_pause
        self._budget = budget
        self._made = 0
        self._active = 0
        self._free_at: dict[str, float] = {}
        self._refusals: Counter[str] = Counter()
        self._closed: dict[str, Refusal] = {}
        self._queue = asyncio.Lock()
        self._someone_left = asyncio.Event()

    async def enter(self, parts: Sequence[str]) -> None:
        """A request that waits for its own bucket leaves the queue meanwhile, so that the other buckets go on."""
        while wait := await self._try_to_enter(parts):
            await asyncio.sleep(wait)

    async def _try_to_enter(self, parts: Sequence[str]) -> float:
        async with self._queue:
            while True:
                self._refuse_if_closed(parts)
                if wait := max(map(self._wait_for, parts)):
                    return wait
                if wait := self._wait_for(WHOLE_HOST):
                    await asyncio.sleep(wait)
                elif self._active >= (1 if self._delay else CONNECTIONS_WITHOUT_DELAY):
                    self._someone_left.clear()
                    await self._someone_left.wait()
                else:
                    self._active += 1
                    self._made += 1
                    return 0.0

    def _refuse_if_closed(self, parts: Sequence[str]) -> None:
        for part in (WHOLE_HOST, *parts):
            if part in self._closed:
                raise self._closed[part].again()
        if self._budget and self._made >= self._budget.requests:
            raise Refusal(self._budget.cause, FetchOutcome.DEFERRED)

    def _wait_for(self, part: str) -> float:
        return max(self._free_at[part] - time.monotonic(), 0.0) if part in self._free_at else 0.0

    def leave(self) -> None:
        self._active -= 1
        self.pause(self._delay)
        self._someone_left.set()

    def slow_to(self, delay: float) -> None:
        """The request for robots.txt counts as one, unless no page could then ever be fetched."""
        self._delay = max(self._delay, delay)
        if delay <= MAX_WAIT_SECONDS:
            self.pause(delay)

    def pause(self, seconds: float, part: str = WHOLE_HOST, *, was_refused: bool = False) -> None:
        """A bucket that ran out before any request was refused only defers its requests."""
        if seconds <= MAX_WAIT_SECONDS:
            self._free_at[part] = max(self._free_at.get(part, 0.0), time.monotonic() + seconds)
            return
        until = datetime.now(UTC) + timedelta(seconds=min(seconds, _MAX_PAUSE_SECONDS))
        self._on_pause(part, until)
        when = f"{until:%Y-%m-%d %H:%M} UTC"
        if part == WHOLE_HOST or was_refused:
            cause = f"{self.host} limits the rate of requests, and wants none before {when}."
            self.close(Refusal(cause, FetchOutcome.BLOCKED, is_outage=True), part)
        else:
            cause = f"The allowance of {self.host} for such requests is used up until {when}."
            self.close(Refusal(cause, FetchOutcome.DEFERRED), part)

    def report_waits(self) -> None:
        for part in self._free_at:
            if part not in self._closed and (wait := self._wait_for(part)):
                self._on_pause(part, datetime.now(UTC) + timedelta(seconds=wait))

    def close(self, refusal: Refusal, part: str = WHOLE_HOST) -> None:
        self._closed.setdefault(part, refusal)

    def note(self, refusal: Refusal | None, part: str = WHOLE_HOST) -> None:
        """A host, or a part of one, that refuses one request after another is not asked again in this crawl."""
        self._refusals[part] = self._refusals[part] + 1 if refusal else 0
        if refusal and self._refusals[part] >= _REFUSALS_IN_A_ROW:
            cause = f"Not requested, because {_REFUSALS_IN_A_ROW} requests in a row ended so: {refusal.cause}"
            self.close(Refusal(cause, refusal.outcome, is_outage=refusal.is_outage), part)
