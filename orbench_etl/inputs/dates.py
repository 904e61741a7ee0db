"""Dates as people and spreadsheets write them. One that can be read in two ways is refused, never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date

from orbench_etl.domain.errors import InputError

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:end]: n for n, name in enumerate(_MONTHS.split(), 1) for end in (3, 4, len(name))}
_TIME = re.compile(
    r"(?:t|,? (?:at )?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt)?(?:[+-][\d:]{2,5})?$"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b(?: of)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_SEPARATORS = re.compile(r"[-‐-―/., 年月日]+")
_YEARS = range(1900, 2200)
_REMEDY = "Write it as YYYY-MM-DD."

ANY_ORDER = frozenset({"ymd", "dmy", "mdy"})


def parse_date(text: str, orders: frozenset[str] = ANY_ORDER) -> date:
    """The day as written: a time and its offset are dropped, not converted. `orders` comes from `date_orders`."""
    readings = _readings(text)
    days = {day for order, day in readings.items() if order in orders} or set(readings.values())
    if not days:
        raise InputError(f"'{text}' is not a full date. {_REMEDY}")
    if len(days) > 1:
        raise InputError(f"'{text}' could mean {' or '.join(map(str, sorted(days)))}. {_REMEDY}")
    return days.pop()


def date_field(value: object) -> object:
    """For pydantic, which reports only a ValueError as a field's fault."""
    try:
        return parse_date(value) if isinstance(value, str) else value
    except InputError as error:
        raise ValueError(str(error)) from error


def date_orders(texts: Iterable[str]) -> frozenset[str]:
    """The orders that fit a whole column, so that its 25/03/2024 explains its 01/02/2024."""
    orders = ANY_ORDER
    for text in texts:
        parts = _parts(text)
        if parts and parts[0].isdecimal() and parts[1].isdecimal() and len(parts[0]) <= 2:
            orders &= frozenset(_readings(text)) or ANY_ORDER
    return orders or ANY_ORDER


def month_number(word: str) -> int | None:
    return _MONTH_NUMBERS.get(word.lower())


def _parts(text: str) -> list[str] | None:
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split()).lstrip("'")
    plain = _ORDINAL.sub("", _WEEKDAY.sub("", _TIME.sub("", plain)))
    compact = _COMPACT.fullmatch(plain)
    parts = list(compact.groups()) if compact else [part for part in _SEPARATORS.split(plain) if part]
    return parts if len(parts) == 3 else None


def _readings(text: str) -> dict[str, date]:
    parts = _parts(text)
    if not parts:
        return {}
    days = {order: _day(**dict(zip(order, parts, strict=True))) for order in _possible_orders(text, parts)}
    return {order: day for order, day in days.items() if day}


def _possible_orders(text: str, parts: list[str]) -> frozenset[str]:
    # No locale puts a two-digit year before a month's name, as in 18-Nov-25.
    if len(parts[0]) <= 2 and not parts[1].isdecimal():
        return frozenset({"dmy"})
    if len(parts[0]) <= 2 and len(parts[2]) == 2 and "/" in text:
        return ANY_ORDER - {"ymd"}
    return ANY_ORDER


def _day(y: str, m: str, d: str) -> date | None:
    month = int(m) if m.isdecimal() and len(m) <= 2 else month_number(m)
    if not (month and y.isdecimal() and len(y) in (2, 4) and d.isdecimal() and len(d) <= 2):
        return None
    year = int(y) + (2000 if len(y) == 2 else 0)
    try:
        return date(year, month, int(d)) if year in _YEARS else None
    except ValueError:
        return None
