"""Text that is set at an angle in a level table: steep headers, and labels that run up beside their rows."""

from collections.abc import Sequence
from dataclasses import replace

from orbench_etl.documents.geometry.drafts import Draft
from orbench_etl.documents.geometry.lines import Line, Run
from orbench_etl.documents.model import Word, enclose
from orbench_etl.domain.claims import Box

# In heights of the text.
STEEP_REACH = 3.0
LINE_PITCH = 1.5


def add_steep_headers(draft: Draft, turned: Sequence[Word], lines: Sequence[Line], floor: int) -> None:
    """Turned text that ends just above the first row names the column at its foot.

    Level lines beside and just over it, from `lines[floor]` on, are the corner and the headers of groups.
    """
    first, columns = draft.body[0], draft.columns
    reach = (draft.head or draft.body)[0].top - STEEP_REACH * first.size
    words = [x for x in turned if x.shown and reach - _length(x) < x.bottom < first.middle]
    words = sorted(
        (
            x
            for x in words
            if columns.values_left - 3 * first.size < x.left < columns.columns[-1].right + 3 * first.size
        ),
        key=lambda x: x.left,
    )
    if 2 * len(words) <= len(columns.numeric) or not any(word.bottom > reach for word in words):
        return
    names: list[Word] = []
    for word in words:
        if (
            names
            and len(words) > len(columns.numeric)
            and word.left - names[-1].right < 0.35 * (word.right - word.left)
        ):
            names[-1] = _joined(names[-1], word)
        else:
            names.append(word)
    top, bottom = min(x.shown[1] for x in names if x.shown), max(word.bottom for word in names)
    # A slanted header starts anywhere over its column, so a full set goes by its order.
    values = columns.columns[columns.first_value :]
    homes = values if len(names) == len(values) else [columns.columns[columns.nearest(Run([x]))] for x in names]
    runs = [
        Run([replace(x, left=home.left, right=home.right, top=bottom - first.size, bottom=bottom)])
        for x, home in zip(names, homes, strict=True)
    ]
    while draft.start > floor and _is_with_headers(lines[draft.start - 1], top):
        draft.start -= 1
        draft.head.insert(0, lines[draft.start])
    beside = [line for line in draft.body if line.middle < bottom and line not in draft.rows]
    head = [*draft.head, *beside, Line(runs, bottom - first.size, bottom)]
    bands = [line for line in head if line.top > bottom and len(line.runs) == 1]
    draft.head = sorted((line for line in head if line not in bands), key=lambda line: line.middle)
    draft.body = [*bands, *(line for line in draft.body if line not in beside)]


def _length(word: Word) -> float:
    return word.shown[3] - word.shown[1] if word.shown else 0.0


def _is_with_headers(line: Line, top: float) -> bool:
    is_text = line.is_caption or line.is_prose or line.string.endswith(".")
    return not is_text and line.bottom > top - LINE_PITCH * line.size


def add_turned_labels(draft: Draft, turned: Sequence[Word]) -> None:
    """Each becomes a level label at its own middle. One outside the table's rules is the title of a chart's axis."""
    size = draft.rows[0].size
    labels: list[Word] = []
    for word in sorted(turned, key=lambda word: word.left):
        if word.shown and _is_beside_rows(draft, word.shown):
            first = next((each for each in labels if _is_next_line(each, word)), None)
            labels = [each for each in labels if each is not first] + [_joined(first, word) if first else word]
    middles = [(word.shown[1] + word.shown[3]) / 2 for word in labels if word.shown]
    level = [replace(x, top=y - size / 2, bottom=y + size / 2) for x, y in zip(labels, middles, strict=True)]
    if level:
        lines = [Line([Run([word])], word.top, word.bottom) for word in level]
        draft.body = sorted([*draft.body, *lines], key=lambda line: line.middle)
        draft.refit()


def _is_beside_rows(draft: Draft, box: Box) -> bool:
    left, top, right, bottom = box
    first, last, edge = draft.rows[0], draft.rows[-1], draft.columns.values_left
    reach = STEEP_REACH * first.size
    near = draft.ruling.between(first.top - reach, last.bottom + reach)
    is_within_rules = any(rule.left <= left + 1 and rule.right > edge for rule in near)
    return is_within_rules and right < edge and first.top < (top + bottom) / 2 < last.bottom


def _is_next_line(first: Word, word: Word) -> bool:
    assert first.shown and word.shown
    overlaps = first.shown[1] < word.shown[3] and word.shown[1] < first.shown[3]
    return overlaps and word.right - first.right < LINE_PITCH * (word.right - word.left)


def _joined(first: Word, word: Word) -> Word:
    text = first.text + ("" if first.text.endswith("-") or word.text.startswith("-") else " ") + word.text
    return replace(first, text=text, right=word.right, shown=enclose(filter(None, (first.shown, word.shown))))
