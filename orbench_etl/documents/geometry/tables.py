"""A draft to a full grid."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from orbench_etl.documents.geometry.drafts import Draft
from orbench_etl.documents.geometry.headers import Cell, header_rows
from orbench_etl.documents.geometry.lines import SAME_LINE, Run, text_of
from orbench_etl.documents.geometry.rows import Row, body_rows
from orbench_etl.documents.model import Table, Text, enclose

# In heights of the text. Layout text moves its words by a character for no reason.
MIN_INDENT = 0.35
MIN_INDENT_IN_TEXT = 0.9
ALIGNED_SHARE = 0.7


def build_table(draft: Draft, *, ocr: bool = False) -> Table:
    head, is_doubtful = header_rows(draft.head, draft.columns, draft.ruling)
    body = body_rows(draft)
    rows = grid_of([*head, *(row.cells for row in body)], draft, _indents(body, draft))
    tops = [draft.head[-1].middle] if draft.head else [body[0].middle - 2 * body[0].size]
    steps = pairwise([*tops, *(row.middle for row in body)])
    ruled = frozenset(at for at, (top, middle) in enumerate(steps, len(head)) if draft.is_ruled(top, middle))
    words = [word for line in (*draft.head, *draft.body) for run in line.runs for word in (run.words[0], run.words[-1])]
    box = enclose(x.shown or (x.left, x.top, x.right, x.bottom) for x in words if not x.source)
    used = {cell.extent[0] for cells in (*head, *(row.cells for row in body if not row.is_barrier)) for cell in cells}
    kept = [at for at in range(len(draft.columns.columns)) if at in used or at >= draft.columns.first_value]
    if len(kept) < len(draft.columns.columns):
        # Only bands stood in that column.
        rows = tuple(tuple(row[at] for at in kept) for row in rows)
    has_swallowed_rows = any(
        sum(run.is_number and "." in run.string for run in x.runs) > 1 for cells in head for x in cells
    )
    doubtful = is_doubtful or draft.columns.doubtful or has_swallowed_rows
    return Table(rows, len(head), ocr=ocr, rebuilt=True, doubtful=doubtful, ruled_above=ruled, box=box)


def grid_of(
    rows: Sequence[Sequence[Cell]], draft: Draft, indents: dict[Cell, float] | None = None
) -> tuple[tuple[Text, ...], ...]:
    texts: dict[Cell, Text] = {}
    grid = []
    for cells in rows:
        row: list[Text | None] = [None] * len(draft.columns.columns)
        for cell in sorted(cells, key=lambda cell: cell.extent[0] - cell.extent[1]):
            if cell not in texts:
                texts[cell] = _text(cell.runs, (indents or {}).get(cell, 0.0))
            first, last = cell.extent
            row[first : last + 1] = [texts[cell]] * (last + 1 - first)
        grid.append(tuple(text or Text() for text in row))
    return tuple(grid)


def _text(runs: Sequence[Run], indent: float) -> Text:
    if len(runs) == 1:
        words, separators = runs[0].words, None
    else:
        runs = sorted(runs, key=lambda run: (run.top, run.left))
        for at in range(1, len(runs)):
            if _are_level(runs[at - 1], runs[at]) and runs[at].left < runs[at - 1].left:
                runs[at - 1], runs[at] = runs[at], runs[at - 1]
        words = [word for run in runs for word in run.words]
        separators = [x for a, b in pairwise(runs) for x in (*" " * (len(a.words) - 1), _between(a, b))]
    text = text_of(words, separators)
    return Text(text.string, text.spans, text.marks, indent, words[0].bold and all(word.bold for word in words))


def _are_level(one: Run, other: Run) -> bool:
    return abs(one.middle - other.middle) < SAME_LINE * one.size


def _between(one: Run, following: Run) -> str:
    return " " if _are_level(one, following) else "\n"


def _indents(body: Sequence[Row], draft: Draft) -> dict[Cell, float]:
    indents: dict[Cell, float] = {}
    least = MIN_INDENT_IN_TEXT if draft.rows[0].is_layout_text else MIN_INDENT
    for column in range(draft.columns.first_value):
        cells = [x for row in body if not row.is_barrier for x in row.cells if x.extent[0] == column]
        runs = [cell.runs[0] for cell in cells]
        if len(runs) > 1 and _is_flush_left(runs, least * runs[0].size):
            edge = min(run.left for run in runs)
            found = ((cell, (run.left - edge) / run.size) for cell, run in zip(cells, runs, strict=True))
            indents |= {cell: round(indent, 1) for cell, indent in found if indent >= least}
    return indents


def _is_flush_left(runs: Sequence[Run], slack: float) -> bool:
    """Not where nearly all labels share their centre or their right edge."""
    edge = min(run.left for run in runs)
    if len({round(run.right) for run in runs if run.left - edge < slack / 4}) > 1:
        return True
    for places in ([run.centre for run in runs], [run.right for run in runs]):
        usual = median(places)
        if sum(abs(place - usual) < slack for place in places) > max(
            ALIGNED_SHARE * len(runs), len(runs) - 2 * (len(runs) > 6) - 1
        ):
            return False
    return True
