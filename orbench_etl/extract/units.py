"""A number's unit, from its own row or column. Numbers elsewhere in the table only settle a doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from orbench_etl.documents.numbers import PrintedNumber
from orbench_etl.domain.claims import Unit
from orbench_etl.extract import vocabulary

MAX_PERCENT = 100
MAX_MARK = 10

_IN_PERCENT = re.compile(r"(?<![\d\s])\s?%|^%|\bpercent", re.I)
_OUT_OF_TEN = re.compile(
    r"out of (?:5|10)\b|\b[01]\s?(?:[-–]|to)\s?(?:5|10) scale|scale (?:of|from) [01]\s?(?:[-–]|to)\s?(?:5|10)\b"
)


@dataclass(frozen=True)
class Scale:
    """What the numbers of one measure look like."""

    has_percent: bool
    least: float
    most: float
    median: float
    decimals: int

    @classmethod
    def of(cls, peers: Sequence[PrintedNumber]) -> "Scale":
        values = sorted(float(peer.value) for peer in peers)
        decimals = max(len(peer.value.partition(".")[2]) for peer in peers)
        return cls(any(peer.percent for peer in peers), values[0], values[-1], values[len(values) // 2], decimals)


@lru_cache(maxsize=1024)
def _says_points(labels: str) -> bool:
    return bool(vocabulary.POINT_MEASURE.search(labels) or re.search(r"\(\$\)|\(min\)", labels))


@lru_cache(maxsize=1024)
def _says_percent(text: str) -> bool:
    return bool(_IN_PERCENT.search(text))


def unit_of(
    printed: PrintedNumber, scale: Scale, labels: str, caption: str = "", *, among_fractions: bool = False
) -> Unit:
    """`among_fractions` says that most of the table's scores are at or below 1."""
    if printed.percent:
        return Unit.PERCENT
    if printed.in_points or printed.sign or max(float(printed.value), scale.median) > MAX_PERCENT:
        return Unit.POINTS
    if scale.has_percent:
        return Unit.PERCENT
    if _says_points(labels):
        return Unit.POINTS
    is_said = _says_percent(labels) or _says_percent(caption)
    if scale.most > 1:
        may_be_marks = scale.least > 1 and scale.most <= MAX_MARK and not is_said
        return Unit.PERCENT if not may_be_marks else Unit.POINTS if _OUT_OF_TEN.search(caption) else Unit.UNKNOWN
    if is_said:
        return Unit.UNKNOWN if among_fractions else Unit.PERCENT
    return Unit.FRACTION if scale.decimals > 2 or (scale.decimals == 2 and among_fractions) else Unit.UNKNOWN
