"""What a response's headers say about rate limits."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC
from email.utils import parsedate_to_datetime


@dataclass(frozen=True, slots=True)
class Allowance:
    """What is left of one of a service's rate buckets."""

    remaining: int
    seconds_to_reset: float
    bucket: str | None = None
    """The Hub names it."""


def allowance_in(headers: Mapping[str, str]) -> Allowance | None:
    return _hub_allowance(headers) or _github_allowance(headers)


def wait_asked(headers: Mapping[str, str]) -> float | None:
    """The seconds that a server asks us to wait, by Retry-After or by an allowance that is used up."""
    allowance = allowance_in(headers)
    waits = [_retry_after(headers), allowance.seconds_to_reset if allowance and not allowance.remaining else None]
    return max((max(wait, 0.0) for wait in waits if wait is not None), default=None)


def server_time(headers: Mapping[str, str]) -> float:
    """By the server's own clock, since ours may be off."""
    return _timestamp(headers.get("date", "")) or time.time()


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "")
    if seconds := re.search(r"^\s*([0-9]{1,12}(?:\.[0-9]+)?)\s*$", value):
        return float(seconds[1])
    moment = _timestamp(value)
    return None if moment is None else moment - server_time(headers)


def _hub_allowance(headers: Mapping[str, str]) -> Allowance | None:
    """As in `RateLimit: "api";r=0;t=55`."""
    if not (value := headers.get("ratelimit")):
        return None
    remaining, seconds = (re.search(rf"\b{key}=([0-9]{{1,12}})", value) for key in "rt")
    name = re.match(r'\s*"(\w{1,30})"', value)
    return Allowance(int(remaining[1]), float(seconds[1]), name[1] if name else None) if remaining and seconds else None


def _github_allowance(headers: Mapping[str, str]) -> Allowance | None:
    """GitHub says that Retry-After comes before the time of the reset."""
    remaining = re.fullmatch(r"[0-9]{1,12}", headers.get("x-ratelimit-remaining", ""))
    reset = re.match(r"[0-9]{1,12}(?:\.[0-9]+)?", headers.get("x-ratelimit-reset", ""))
    if remaining and reset and "retry-after" not in headers:
        return Allowance(int(remaining[0]), float(reset[0]) - server_time(headers))
    return None


def _timestamp(http_date: str) -> float | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(http_date)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None
