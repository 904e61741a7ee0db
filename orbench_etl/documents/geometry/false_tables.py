"""Lined-up numbers that are no table: a list of contents, a chart's ticks and labels, or a page's footer."""

import re
from collections.abc import Sequence
from itertools import pairwise

from orbench_etl.documents.geometry.drafts import Draft
from orbench_etl.documents.geometry.lines import Line, Run

MIN_FILLED_SHARE = 0.45
MIN_TICKS = 4

_PLAIN_NUMBER = re.compile(r"([-−]?\d+(?:\.\d+)?)%?")
_ROUND_STEP = re.compile("1|2|25|4|5")
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-H])(?:\.\d+)*\.?(?: |$)")


def is_false_table(draft: Draft) -> bool:
    columns, rows = draft.columns, draft.rows
    if not columns.numeric or not any(run.is_number for line in rows for run in line.runs):
        return True
    has_header = any(len(line.runs) > 1 for line in draft.head)
    is_unlabelled = 2 * sum(line.runs[0].is_value for line in rows) > len(rows) and len(draft.body) <= len(rows) + 1
    if _is_contents(draft, has_header) or (
        not has_header and (not columns.first_value or (is_unlabelled and len(columns.numeric) < 3))
    ):
        return True
    numbers = [run for line in rows for run in line.runs if run.is_number]
    if len(numbers) == 1 and not has_header:
        return numbers[0].string.isdigit()  # A page number.
    return _is_chart(draft, has_header)


def _values(runs: Sequence[Run]) -> list[float]:
    found = (_PLAIN_NUMBER.fullmatch(run.string) for run in runs)
    return [float(match[1].replace("−", "-")) for match in found if match]


def _is_contents(draft: Draft, has_header: bool) -> bool:
    """Whole numbers that never fall, after numbered titles or rows of dots."""
    last = draft.columns.columns[-1]
    if not all(run.string.isdigit() for run in last.runs) or any(
        a > b for a, b in pairwise(_values([x.runs[-1] for x in draft.rows]))
    ):
        return False
    titled = sum(
        bool(_SECTION_NUMBER.match(line.string)) or ". ." in line.string or "..." in line.string for line in draft.rows
    )
    is_bare = not has_header and len(draft.columns.numeric) == 1 and len(draft.rows) > 3
    return is_bare or (2 * titled > len(draft.rows) and len(draft.columns.numeric) <= 2)


def _count_ticks(values: Sequence[float]) -> int:
    """How many of the numbers stand in a series of three or more with even, round steps."""
    ticks: set[int] = set()
    for at, (a, b, c) in enumerate(zip(values, values[1:], values[2:], strict=False)):
        step = round(abs(b - a), 9)
        if (
            step
            and round(c - b, 9) == round(b - a, 9)
            and _ROUND_STEP.fullmatch(f"{step:.9f}".replace(".", "").strip("0"))
        ):
            ticks.update((at, at + 1, at + 2))
    return len(ticks)


def _is_chart(draft: Draft, has_header: bool) -> bool:
    """A chart's numbers stand at the heights of their bars, beside an axis of even steps."""
    columns, rows = draft.columns, draft.rows
    full = sum(
        not x.runs[0].is_value and sum(run.is_value for run in x.runs) >= max(3, 0.7 * len(columns.numeric))
        for x in rows
    )
    if columns.ragged or (has_header and full > 2):
        return False
    filled = sum(column.values for column in columns.numeric) / (len(columns.numeric) * len(rows))
    labelled = sum(not line.runs[0].is_value for line in rows) / len(rows)
    ticks = sum(_count_ticks(_values(x.runs)) >= max(MIN_TICKS, 0.6 * len(x.runs)) for x in rows if x.runs[0].is_value)
    if ticks and (filled < 0.8 or 2 * ticks >= len(rows)):
        return True
    lines = [*draft.head, *draft.body]
    lone = sum(len(line.runs) == 1 and line.runs[0].is_number for line in lines)
    if (filled < 0.9 or lone) and labelled < 0.7 and any(_is_axis(lines, x.left, x.right) for x in columns.numeric):
        return True
    is_ruled = has_header and draft.ruled_between(draft.head[-1], rows[0])
    if not is_ruled and lone > 1 and 2 * lone >= len(rows) and labelled < 0.7:
        return True
    return len(rows) > 1 and filled < MIN_FILLED_SHARE and (labelled < 0.8 or not has_header) and not is_ruled


def _is_axis(lines: Sequence[Line], left: float, right: float) -> bool:
    runs = [run for line in lines for run in line.runs if run.is_number and run.overlap(left, right) > 0]
    values = _values(runs)
    return len(values) > 2 and values[0] > values[1] and _count_ticks(values) >= 0.8 * len(runs)
