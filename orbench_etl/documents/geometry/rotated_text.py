"""Text that is set at an angle in a level table: steep headers, and labels that run up beside their rows."""

from collections.abc import Sequence
from dataclasses import replace

from orbench_etl.documents.geometry.columns import fit_columns
from orbench_etl.documents.geometry.lines import Line, Run
from orbench_etl.documents.geometry.table_detection import Draft
from orbench_etl.documents.model import Word, enclose
from orbench_etl.domain.claims import Box

# In heights of the text.
STEEP_REACH = 3.0
LINE_PITCH = 1.5


def add_steep_headers(draft: Draft, turned: Sequence[Word]) -> None:
    """Turned text that ends just above the first row names the column under its foot."""
    first = draft.body[0]
    top = (draft.head or draft.body)[0].top - STEEP_REACH * first.size
    edge = draft.columns.values_left - first.size
    words = sorted((w for w in turned if top < w.bottom < first.middle and w.left > edge), key=lambda w: w.left)
    if 2 * len(words) > len(draft.columns.numeric):
        bottom = max(word.bottom for word in words)
        bands = [line for line in draft.head if line.top > bottom and len(line.runs) == 1]
        draft.head = [line for line in draft.head if line not in bands]
        draft.head.append(Line([Run([word]) for word in words], bottom - first.size, bottom))
        draft.body = [*bands, *draft.body]


def add_turned_labels(draft: Draft, turned: Sequence[Word]) -> None:
    """Each becomes a level label at its own middle. One outside the table's rules is the title of a chart's axis."""
    size = draft.rows[0].size
    labels: list[Word] = []
    for word in sorted(turned, key=lambda word: word.left):
        if word.shown and _is_beside_rows(draft, word.shown):
            first = next((each for each in labels if _is_next_line(each, word)), None)
            labels = [each for each in labels if each is not first] + [_joined(first, word) if first else word]
    middles = [(word.shown[1] + word.shown[3]) / 2 for word in labels if word.shown]
    lines = [Line([Run([w])], y - size / 2, y + size / 2) for w, y in zip(labels, middles, strict=True)]
    if lines:
        draft.body = sorted([*draft.body, *lines], key=lambda line: line.middle)
        draft.columns = fit_columns(draft.rows, [line for line in draft.body if line not in draft.rows])


def _is_beside_rows(draft: Draft, box: Box) -> bool:
    left, top, right, bottom = box
    first, last, edge = draft.rows[0], draft.rows[-1], draft.columns.values_left
    reach = STEEP_REACH * first.size
    near = (rule for rule in draft.rules if first.top - reach < rule.y < last.bottom + reach)
    is_within_rules = any(rule.left <= left and rule.right > edge for rule in near)
    return is_within_rules and right < edge and first.top < (top + bottom) / 2 < last.bottom


def _is_next_line(first: Word, word: Word) -> bool:
    assert first.shown and word.shown
    overlaps = first.shown[1] < word.shown[3] and word.shown[1] < first.shown[3]
    return overlaps and word.right - first.right < LINE_PITCH * (word.right - word.left)


def _joined(first: Word, word: Word) -> Word:
    text = first.text + ("" if first.text.endswith("-") or word.text.startswith("-") else " ") + word.text
    return replace(first, text=text, right=word.right, shown=enclose(filter(None, (first.shown, word.shown))))
