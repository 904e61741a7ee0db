"""Text from documents, made fit to publish: one clean line, short quotes, and only web addresses as links."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any
from urllib.parse import urlsplit

from orbench_etl.domain.claims import OTHER_METRIC, UNKNOWN_METRIC

MAIN_BENCHMARK = "or-bench"
"""Its page is the front page."""
LONGEST_QUOTE = 280
VIEW_NAMES = {"official": "Official", "claims": "Claims included", "all": "All reported"}
DEMO_NOTICE = "Demo data: built from stand-in documents, not from the real sources. Do not cite these figures."

_MOST_DECIMALS_SHOWN = 4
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


def shown_number(number: Decimal, *, is_percent: bool) -> str:
    """With its printed digits, unless they are the noise of a computed fraction."""
    is_noisy = len(f"{number:f}".partition(".")[2]) > _MOST_DECIMALS_SHOWN
    places = 2 if abs(number) >= 1 else _MOST_DECIMALS_SHOWN
    return (f"{number:.{places}f}" if is_noisy else f"{number:f}") + "%" * is_percent


def shown_value(value: str, value_pct: Decimal | None, metric: str) -> str:
    """A figure in none of the benchmark's metrics, such as an area under a curve, may be no percentage at all."""
    if value_pct is None or metric in (OTHER_METRIC, UNKNOWN_METRIC):
        return shown_number(Decimal(value), is_percent=False)
    return shown_number(value_pct, is_percent=True)


def shown_score(row: Mapping[str, Any]) -> str:
    """For a row of `scores`, `leaderboard` or `records`."""
    if "metric" in row:
        return shown_value(row["value"], row["value_pct"], row["metric"])
    return shown_number(row["score"], is_percent=row["value_pct"] is not None)


def name_of(score: Mapping[str, Any]) -> str:
    """A system or a derivative goes by its printed name, even where it is matched to a model."""
    return str(score["model_name"] if score["subject"] == "model" and score["model_name"] else score["model_label"])


def mid_sentence(caveat: str) -> str:
    """With a small first letter, unless it starts with a name such as "Hard-1K" or "IF"."""
    first = caveat.partition(" ")[0]
    return caveat[:1].lower() + caveat[1:] if first[1:] == first[1:].lower() else caveat


def listed(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
