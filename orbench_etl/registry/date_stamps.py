"""Date stamps and revision numbers in names: 2024-05-13, 0613, 2407, (Oct 2024), 002."""

import re
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from orbench_etl.inputs.dates import month_number

_DAYS_FROM_STAMP_TO_RELEASE = 10
_YEARS = range(2019, 2040)
_MONTH = (
    r"(?P<b>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_GAP = r"[-_/. ]"
_PATTERNS = tuple(
    re.compile(rf"(?<!\d)(?<!\d\.){pattern}(?![\d]|\.\d|[bkmtex](?![a-z]))")
    for pattern in (
        rf"(?P<y>20\d\d){_GAP}?(?P<m>[01]\d){_GAP}?(?P<d>[0-3]\d)",
        rf"(?P<m>[01]\d){_GAP}(?P<d>[0-3]\d){_GAP}(?P<y>20\d\d)",
        rf"(?<![a-z]){_MONTH}[ .]+(?P<d>\d\d?),? (?P<y>20\d\d)",
        rf"{_MONTH}[-_ .,'’]*(?P<y>20\d\d)",
        rf"(?<![a-z]){_MONTH}[-_ .'’]*(?P<n>\d\d?)?(?![a-z])",
        rf"(?P<y>20\d\d){_GAP}(?P<m>[01]\d)",
        rf"(?P<m>[01]\d){_GAP}(?P<y>20\d\d)",
        r"(?P<y>2\d)(?P<m>[01]\d)(?P<d>[0-3]\d)",
        r"(?P<y>20[23]\d)",
        rf"v?(?P<p>[012]\d){_GAP}?(?P<q>\d\d)",
        r"(?P<r>00\d)",
    )
)
_MAY_HOLD_A_STAMP = re.compile(rf"\d\d{_GAP}?\d|{_MONTH}")


class Day(NamedTuple):
    """A date of which any part may be unknown."""

    year: int | None
    month: int | None
    day: int | None

    def covers(self, other: "Day") -> bool:
        return all(mine is None or mine == theirs for mine, theirs in zip(self, other, strict=True))


@dataclass(frozen=True, slots=True)
class Stamp:
    readings: tuple[Day, ...] = ()
    """1106 may be a month and a day, a year and a month, or a month and a year."""
    revision: str | None = None


def take_stamps(text: str) -> tuple[str, tuple[Stamp, ...]]:
    """The text without its stamps, and the stamps."""
    stamps: list[Stamp] = []

    def take(found: re.Match[str]) -> str:
        stamp = _stamp(found.groupdict())
        if stamp:
            stamps.append(stamp)
        return " ; " if stamp else found[0]

    for pattern in _PATTERNS:
        if not _MAY_HOLD_A_STAMP.search(text):
            break
        text = pattern.sub(take, text)
    return text, tuple(stamps)


@dataclass(frozen=True, slots=True)
class Dating:
    """The stamps that one model is known by."""

    released: date | None
    days: frozenset[Day]
    revisions: frozenset[str]

    @classmethod
    def of(cls, released: date | None, stamps: list[Stamp]) -> "Dating":
        days = frozenset(_nearest(stamp.readings, released) for stamp in stamps if stamp.readings)
        return cls(released, days, frozenset(stamp.revision for stamp in stamps if stamp.revision))

    def states(self, stamp: Stamp) -> bool:
        """One of the model's own names carries this stamp."""
        return stamp.revision in self.revisions or any(r.covers(day) for r in stamp.readings for day in self.days)

    def allows(self, stamp: Stamp) -> bool:
        if self.states(stamp):
            return True
        if stamp.revision:
            return not self.revisions and int(stamp.revision) == 1
        return any(self._is_at_release(reading) for reading in stamp.readings)

    def _is_at_release(self, reading: Day) -> bool:
        if self.released is None:
            return False
        if reading.day is None:
            return reading.covers(Day(self.released.year, self.released.month, None))
        slack = 0 if any(day.day for day in self.days) else _DAYS_FROM_STAMP_TO_RELEASE
        return _days_between(reading, self.released) <= slack


def _stamp(parts: dict[str, str | None]) -> Stamp | None:
    if parts.get("r"):
        return Stamp(revision=parts["r"])
    y, m, d, n, p, q = (int(value) if (value := parts.get(key)) else None for key in "ymdnpq")
    m = month_number(parts.get("b") or "") or m
    if p is not None and q is not None:
        options = [Day(None, p, q), Day(2000 + p, q, None), Day(2000 + q, p, None)]
    elif n is not None:
        options = [Day(None, m, n), Day(2000 + n, m, None)]
    else:
        options = [Day(y if y is None or y > 99 else 2000 + y, m, d)]
    readings = tuple(filter(_is_possible, options))
    return Stamp(readings) if readings else None


def _is_possible(day: Day) -> bool:
    allowed = (_YEARS, range(1, 13), range(1, 32))
    return all(part is None or part in values for part, values in zip(day, allowed, strict=True))


def _days_between(reading: Day, released: date) -> int:
    first = date(reading.year or released.year, reading.month or released.month, 1)
    return abs((first - released).days + (reading.day or 15) - 1)


def _nearest(readings: tuple[Day, ...], released: date | None) -> Day:
    if released is None:
        return readings[0]
    # A stamp such as 1124 gives the month of a release a few weeks later, and not a day; both readings come close.
    best = min(readings, key=lambda reading: (_days_between(reading, released) // 16, reading.day is None))
    return best._replace(year=best.year or released.year)
