"""Which lines of a region form a table: its rows of numbers, the lines between them and the header above."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from orbench_etl.documents import line_roles
from orbench_etl.documents.geometry.columns import Columns, fit_columns
from orbench_etl.documents.geometry.lines import Line, holds_data
from orbench_etl.documents.geometry.regions import Region
from orbench_etl.documents.model import Rule

# In heights of the text.
MAX_ROW_GAP = 4.5
MAX_HEADER_GAP = 3.2
TIGHT = 0.6
MAX_LINES_BETWEEN_ROWS = 9
MAX_HEADER_LINES = 16
MAX_TRAILING_LINES = 3

_NOTE = re.compile(r"^[(\[±%*]|^[^(]*\)$|^\d+-shot")
_SECTION_NAME = re.compile(r"\b(?:models|tasks|benchmarks|baselines)$", re.I)
CORNER = re.compile(
    r"(?:models?|methods?|benchmarks?|tasks?|datasets?|metrics?|eval\w*|category|capability|temp\w*)(?![a-z])", re.I
)


@dataclass
class Draft:
    """A table whose lines and columns are known, but not yet its cells."""

    start: int
    end: int
    head: list[Line]
    body: list[Line]
    rows: list[Line]
    """The lines of the body that hold numbers."""
    columns: Columns
    rules: list[Rule] = field(default_factory=list)

    def ruled_between(self, above: Line, below: Line, x: float | None = None) -> bool:
        """Whether a rule lies between the lines: at `x`, or else across all the numbers and their labels."""
        columns = self.columns.columns
        left, right = (
            (columns[max(self.columns.first_value - 1, 0)].centre, columns[-1].centre) if x is None else (x, x)
        )
        return any(above.middle < r.y < below.middle and r.left <= left and r.right >= right for r in self.rules)


def find_drafts(region: Region) -> list[Draft]:
    lines = region.lines
    drafts: list[Draft] = []
    groups = [group for group in _row_groups(lines) if not _is_line_of_names(lines, group)]
    for group, following in zip(groups, [*groups[1:], [len(lines)]], strict=False):
        rows = [lines[index] for index in group]
        draft = Draft(group[0], group[-1] + 1, [], [], rows, fit_columns(rows), region.rules)
        _add_header(draft, lines, floor=drafts[-1].end if drafts else 0)
        _add_trailing_lines(draft, lines, ceiling=following[0])
        others = [line for line in draft.body if line not in rows]
        draft.columns = fit_columns(rows, others) if others else draft.columns
        drafts.append(draft)
    return drafts


def _row_groups(lines: Sequence[Line]) -> list[list[int]]:
    """The indexes of each table's rows. A second header stays inside its table if the columns go on unchanged."""
    pieces: list[list[int]] = []
    attached: list[bool] = []
    for index in (index for index, line in enumerate(lines) if holds_data(line)):
        goes_on = bool(pieces) and _same_table(lines[pieces[-1][-1] : index + 1])
        if goes_on and not any(_heads_columns(line, lines[index]) for line in lines[pieces[-1][-1] + 1 : index]):
            pieces[-1].append(index)
        else:
            pieces.append([index])
            attached.append(goes_on)
    groups: list[list[int]] = []
    for piece, goes_on in zip(pieces, attached, strict=True):
        if goes_on and all(_is_header_of_numbers(lines, index, piece[0]) for index in groups[-1]):
            groups[-1] = _without_header(lines, piece)
        elif goes_on and _columns_of(lines, groups[-1]).match(_columns_of(lines, piece)):
            groups[-1] += piece
        else:
            groups.append(_without_header(lines, piece))
    return groups


def _is_line_of_names(lines: Sequence[Line], group: list[int]) -> bool:
    """A header without a body, in which a version such as 2.0 was wrapped to a line of its own."""
    runs = lines[group[0]].runs
    return (
        len(group) == 1 and (len(runs) > 4 or not runs[-1].is_value) and 3 * sum(r.is_value for r in runs) <= len(runs)
    )


def _columns_of(lines: Sequence[Line], indexes: Sequence[int]) -> Columns:
    return fit_columns([lines[index] for index in indexes])


def _first_value_left(line: Line) -> float:
    return next(run.left for run in line.runs[1:] if run.is_value)


def _same_table(lines: Sequence[Line]) -> bool:
    """`lines` run from one row of numbers to the next."""
    between = lines[1:-1]
    if len(between) > MAX_LINES_BETWEEN_ROWS or any(a.gap_to(b) > MAX_ROW_GAP for a, b in pairwise(lines)):
        return False
    is_numbered_band = len(between) == 1 and not line_roles.caption_of(between[0].string)
    if not is_numbered_band and any(_is_title(line, _first_value_left(lines[0])) for line in between):
        return False
    prose = [line for line in between if is_prose_across(line, _first_value_left(lines[0]))]
    # One such line may be a band that names a section of the table.
    return not prose or (len(prose) == 1 and not prose[0].string.endswith((".", ":")))


def _is_title(line: Line, values_left: float) -> bool:
    """Over the numbers, "1.5 Mini" is the end of a name and no numbered heading."""
    is_at_margin = len(line.runs) < 3 and line.left < values_left - 3 * line.size
    return bool(line_roles.caption_of(line.string) or (is_at_margin and line_roles.heading_level(line.string)))


def is_prose_across(line: Line, x: float) -> bool:
    """Running text that reaches over the numbers, unlike a description that is wrapped in its own column."""
    if len(line.runs) == 1 and line.left < x and re.search(r" [a-z]{3,}[.:]$", line.string):
        return True
    return any(run.left < x < run.right and line_roles.reads_as_prose(run.string) for run in line.runs)


def _heads_columns(line: Line, row: Line) -> bool:
    edge = _first_value_left(row)
    return sum(run.right > edge and not run.is_value and not _NOTE.search(run.string) for run in line.runs) > 1


def _without_header(lines: Sequence[Line], piece: list[int]) -> list[int]:
    while len(piece) > 1 and _is_header_of_numbers(lines, piece[0], piece[1]):
        piece = piece[1:]
    return piece


def _is_header_of_numbers(lines: Sequence[Line], index: int, next_row: int) -> bool:
    """Temperatures, or the versions at the end of wrapped names: numbers above the first row, without a label."""
    line, row = lines[index], lines[next_row]
    if any(run.is_value and "%" in run.string for run in line.runs):
        return False
    edge = next(run.left for run in row.runs if run.is_value) - row.size / 2
    labels = [run for run in line.runs if run.right < edge or (run.left < row.runs[0].right < edge)]
    if labels and not CORNER.match(labels[0].string):
        words = [run for run in line.runs if run not in labels and not run.is_value]
        return 2 * len(words) > len(line.runs) - len(labels)
    if labels:
        return len(labels[0].words) < 3 and not re.search(r"\b[A-Z0-9]$", labels[0].string)
    has_label_above = index > 0 and lines[index - 1].right < edge and not CORNER.match(lines[index - 1].string)
    return not row.runs[0].is_value and not (has_label_above and lines[index - 1].gap_to(line) < TIGHT)


def _add_header(draft: Draft, lines: Sequence[Line], floor: int) -> None:
    first_row = start = draft.start
    while start > floor and first_row - start < MAX_HEADER_LINES and _may_head(draft, lines, start - 1, first_row):
        start -= 1
    head = list(lines[start:first_row])
    edge = draft.columns.values_left
    while len(head) > 1 and head[0].right < edge and not _hangs_together(draft, head[0], head[1]):
        head.pop(0)
    draft.start = first_row - len(head)
    while head and _opens_body(draft, head):
        head.pop()
    draft.head, draft.body = head, list(lines[draft.start + len(head) : draft.end])


def _hangs_together(draft: Draft, above: Line, below: Line) -> bool:
    return above.gap_to(below) < 0 and not draft.ruled_between(above, below)


def _may_head(draft: Draft, lines: Sequence[Line], index: int, first_row: int) -> bool:
    line, below = lines[index], lines[index + 1]
    edge = draft.columns.values_left
    if line.gap_to(below) > MAX_HEADER_GAP or line_roles.caption_of(line.string):
        return False
    has_header = any(len(each.runs) > 1 for each in lines[index + 1 : first_row])
    above = lines[index - 1] if index else None
    is_text = is_prose_across(line, edge) or (len(line.runs) == 1 and line_roles.reads_as_prose(line.string))
    if (
        is_text
        or _is_title(line, edge)
        or (line.left < edge and len(line.runs) < 3 and line_roles.is_list_item(line.string))
    ):
        is_under_header = above is not None and len(above.runs) > 2
        return not has_header and is_under_header and not line.string.endswith((".", ":"))
    if len(line.runs) > 1:
        return not (has_header and draft.ruled_between(line, below) and line.gap_to(below) > 2 * TIGHT + 1)
    if above and _ends_paragraph(above, line, edge) and not draft.ruled_between(above, line):
        return False
    is_boxed = any(line.top - 1.5 * line.size < rule.y < line.middle for rule in draft.rules)
    return not has_header or ((is_boxed or not draft.ruled_between(line, below)) and line.gap_to(below) < 1.3)


def _ends_paragraph(above: Line, line: Line, edge: float) -> bool:
    is_text = is_prose_across(above, edge) or bool(line_roles.caption_of(above.string))
    return is_text and above.gap_to(line) < TIGHT and (line.left < edge or line.string.endswith("."))


def _opens_body(draft: Draft, head: Sequence[Line]) -> bool:
    """Whether the last line above the numbers is a section's band, or the start of a row's label."""
    line, columns = head[-1], draft.columns
    if columns.ragged:
        return len(line.runs) == 1 and not any(character.isdigit() for character in line.string)
    if line.right < columns.values_left:
        return True
    if line.runs[0].right < columns.values_left and _describes_columns(draft, head):
        return True
    if len(line.runs) > 1 or not any(len(each.runs) > 1 for each in head):
        return False
    if draft.ruled_between(head[-2], line) or line.left < columns.columns[max(columns.first_value - 1, 0)].right:
        return True
    run = line.runs[0]
    is_phrase = len(run.words) > 1 and all(word.text.isalpha() for word in run.words[:2])
    if (is_phrase and len(columns.under(run)) > 1) or _SECTION_NAME.search(run.string):
        return True
    wraps = any(
        min(abs(run.centre - upper.centre), abs(run.left - upper.left), abs(run.right - upper.right)) < line.size
        for each in head[:-1]
        for upper in each.runs
    )
    return not wraps or head[-2].gap_to(line) > 1.5 * TIGHT


def _describes_columns(draft: Draft, head: Sequence[Line]) -> bool:
    """A labelled row of words, such as each model's architecture, under a header that is already complete."""
    label = head[-1].runs[0].string
    full = [line for line in head[:-1] if 2 * len(line.runs) > len(draft.columns.numeric) and len(line.runs) > 1]
    is_ruled_off = bool(full) and draft.ruled_between(full[0], head[-1]) and not CORNER.match(label)
    return is_ruled_off or (line_roles.is_attribute(label) and any(len(line.runs) > 1 for line in head[:-1]))


def _add_trailing_lines(draft: Draft, lines: Sequence[Line], ceiling: int) -> None:
    """The rest of the last row's wrapped cells."""
    columns = draft.columns
    for line in lines[draft.end : min(draft.end + MAX_TRAILING_LINES, ceiling)]:
        last = draft.body[-1]
        fits = all(len(columns.under(run)) <= 1 for run in line.runs) and not _is_title(line, columns.values_left)
        is_new_header = sum(run.left > columns.values_left and run.string[0].isupper() for run in line.runs) > 1
        if not fits or is_new_header or last.gap_to(line) > TIGHT or draft.ruled_between(last, line):
            return
        if line_roles.is_list_item(line.string) or is_prose_across(line, columns.values_left):
            return
        draft.body.append(line)
        draft.end += 1
