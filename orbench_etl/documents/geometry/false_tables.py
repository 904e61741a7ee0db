"""Lined-up numbers that are no table: a list of contents, a chart's ticks and labels, or a page's footer."""

import re
from collections.abc import Sequence
from itertools import pairwise

from orbench_etl.documents.geometry.drafts import Draft
from orbench_etl.documents.geometry.lines import Run

MIN_FILLED_SHARE = 0.45
MIN_TICKS = 4

_PLAIN_NUMBER = re.compile(r"([-−]?\d+(?:\.\d+)?)%?")
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-H])(?:\.\d+)*\.?(?: |$)")


def is_false_table(draft: Draft) -> bool:
    columns, rows = draft.columns, draft.rows
    if not columns.numeric or not any(run.is_number for line in rows for run in line.runs):
        return True
    has_header = any(len(line.runs) > 1 for line in draft.head)
    if _is_contents(draft, has_header) or (not has_header and not columns.first_value):
        return True
    if len(rows) == 1 and len(columns.numeric) == 1 and not has_header:
        return rows[0].runs[-1].string.isdigit()  # A running title and a page number.
    return _is_chart(draft)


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


def _are_ticks(values: Sequence[float]) -> bool:
    steps = {round(b - a, 6) for a, b in pairwise(values)}
    return len(values) >= MIN_TICKS and len(steps) == 1 and 0 not in steps


def _is_chart(draft: Draft) -> bool:
    """A chart's numbers stand at the heights of their bars, beside an axis of even steps."""
    columns = draft.columns
    if columns.ragged:
        return False
    values = sum(column.values for column in columns.numeric)
    filled = values / (len(columns.numeric) * len(draft.rows))
    ticks = [
        line for line in draft.rows if _are_ticks(_values(line.runs)) and len(_values(line.runs)) >= len(line.runs) - 1
    ]
    axis = sorted(
        (
            run
            for line in draft.body
            for run in line.runs[:2]
            if run.is_number and run.overlap(columns.numeric[0].left, columns.numeric[0].right) > 0
        ),
        key=lambda run: run.top,
    )
    falling = _values(axis)
    has_axis = len(falling) > 2 and _are_ticks([*falling, 2 * falling[-1] - falling[-2]]) and falling[0] > falling[-1]
    labelled = sum(not line.runs[0].is_value for line in draft.rows) / len(draft.rows)
    if (has_axis and labelled < 0.7) or (ticks and (filled < 0.75 or len(ticks) == len(draft.rows) > labelled * 2)):
        return True
    is_ruled = draft.is_ruled(draft.rows[0].top - 4 * draft.rows[0].size, draft.rows[0].middle) and len(draft.head) > 0
    return len(draft.rows) > 1 and filled < MIN_FILLED_SHARE and (labelled < 0.8 or (not is_ruled and not draft.head))
