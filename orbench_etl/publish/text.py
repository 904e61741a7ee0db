"""Text from documents, made fit to publish: one clean line, short quotes, and only web addresses as links."""

import re
from decimal import Decimal
from urllib.parse import urlsplit

from orbench_etl.domain.claims import OTHER_METRIC, UNKNOWN_METRIC

MAIN_BENCHMARK = "or-bench"
"""Its page is the front page."""
LONGEST_QUOTE = 280
DEMO_NOTICE = "Demo data: built from stand-in documents, not from the real sources. Do not cite these figures."

# Controls and lone surrogates are not valid in XML, and direction overrides could reverse a number on screen.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def short_quote(quote: str, value: str) -> str:
    """At most LONGEST_QUOTE characters, cut around the value."""
    quote = one_line(quote)
    if len(quote) <= LONGEST_QUOTE:
        return quote
    room = LONGEST_QUOTE - len("……")
    digits = "[.,]".join(map(re.escape, value.split(".")))
    found = re.search(rf"(?<![\d.]){digits}(?!\d)", quote)
    start = max(0, min((found.start() if found else 0) - room // 2, len(quote) - room))
    end = start + room
    return ("…" if start else "") + quote[start:end].strip() + ("…" if end < len(quote) else "")


def web_url(url: str | None) -> str | None:
    """The URL if it is safe to link to."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    is_web = parts.scheme in ("http", "https") and parts.hostname and not _UNPRINTABLE.search(url or "")
    return url if is_web else None


def shown_value(value: str, value_pct: Decimal | None, metric: str) -> str:
    """A figure in none of the benchmark's metrics, such as an area under a curve, may be no percentage at all."""
    return value if value_pct is None or metric in (OTHER_METRIC, UNKNOWN_METRIC) else f"{value_pct:f}%"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
