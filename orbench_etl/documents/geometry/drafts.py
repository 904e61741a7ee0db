"""Which lines of a region form the body of a table: its rows of numbers, and the lines between them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from orbench_etl.documents import line_roles
from orbench_etl.documents.geometry.columns import Columns, fit_columns
from orbench_etl.documents.geometry.lines import Line, Run
from orbench_etl.documents.geometry.ruling import Ruling

# In heights of the text.
MAX_ROW_GAP = 4.5
MAX_HEADER_GAP = 3.2
TIGHT = 0.6
MAX_LINES_BETWEEN_ROWS = 12

NOTE = re.compile(r"^[(\[（±%*/]|^[^(]*\)$|^\d+-shot|^[+−-]\d")
CORNER = re.compile(
    r"(?:(?:models?|methods?|benchmarks?|tasks?|datasets?|metrics?|eval\w*|categor\w+|capabilit\w+|temp\w*|names?|"
    r"settings?|模型|方法|任务|基准|数据集|指标|评测\w*)\W*(?:\(\D*\))?\s*){1,2}",
    re.I,
)
SECTION_NAME = re.compile(r"\b(?:models|tasks|benchmarks|baselines)$", re.I)
_SENTENCE_END = re.compile(r" [a-z]{3,}[.:]$|[。：]$")
_DECIMALS = re.compile(r"\d(?:\.(\d+))?(?![\d.])")


@dataclass
class Draft:
    """A table whose lines and columns are known, but not yet its cells."""

    start: int
    end: int
    rows: list[Line]
    """The lines of the body that hold numbers."""
    columns: Columns
    ruling: Ruling
    head: list[Line] = field(default_factory=list)
    body: list[Line] = field(default_factory=list)

    def ruled_between(self, above: Line, below: Line) -> bool:
        return self.is_ruled(above.middle, below.middle)

    def is_ruled(self, top: float, bottom: float) -> bool:
        """Whether a rule or the edge of a fill lies between the heights, across all the numbers and their labels."""
        columns = self.columns.columns
        return self.ruling.parts(top, bottom, columns[max(self.columns.first_value - 1, 0)].centre, columns[-1].centre)

    @property
    def is_ruled_by_row(self) -> bool:
        rows = self.rows[:16]
        return 3 * sum(self.ruled_between(above, below) for above, below in pairwise(rows)) > len(rows)

    def heads(self, line: Line) -> list[Run]:
        """The line's runs over the numbers."""
        return [run for run in line.runs if not self.columns.is_label(run)]

    def names_columns(self, line: Line) -> bool:
        """Whether the line holds several headers, be they so close that they form one run."""
        if len(line.runs) > 1:
            return bool(self.heads(line))
        numeric = self.columns.numeric
        if len(numeric) < 2 or line.is_prose or SECTION_NAME.search(line.string) or _SENTENCE_END.search(line.string):
            return False
        is_wide = (
            line.right - line.left > 0.6 * (numeric[-1].right - numeric[0].left)
            and line.left < numeric[len(numeric) // 5].right
        )
        return is_wide and sum(not (x.text.isalpha() and x.text.islower()) for x in line.words) >= 0.85 * len(numeric)

    def refit(self) -> None:
        """With the labels that stand on no row's line."""
        rows = set(self.rows)
        if loose := [run for line in self.body if line not in rows for run in line.runs]:
            self.columns = fit_columns(self.rows, loose)


def holds_data(line: Line) -> bool:
    """Whether the line could be a table's row of numbers."""
    values = [at for at, run in enumerate(line.runs) if run.is_value]
    if not values or not values[-1] or line.is_caption:
        return False
    if len(values) > 2:
        return True
    return not line.is_prose and not any(line_roles.reads_as_prose(run.string) for run in line.runs[values[-1] :][:2])


def find_bodies(lines: Sequence[Line], ruling: Ruling) -> list[Draft]:
    """A second header stays inside its table if the columns go on unchanged."""
    drafts: list[Draft] = []
    for piece in _without_header_pieces(lines, _pieces(lines), ruling):
        draft = _without_header(lines, piece, ruling)
        if draft is None:
            continue
        last = drafts[-1] if drafts else None
        if (
            last
            and _same_table(lines[last.end - 1 : draft.start + 1])
            and not _is_other_matter(last.rows[-1], draft.rows[0])
            and _goes_on(last, draft, lines)
        ):
            last.rows += draft.rows
            last.end = draft.end
        else:
            drafts.append(draft)
    for draft in drafts:
        if sum(len(line.runs) for line in draft.rows) != len(draft.columns.places):
            draft.columns = fit_columns(draft.rows)
    return drafts


def _pieces(lines: Sequence[Line]) -> list[list[int]]:
    """The indexes of rows of numbers, in stretches without a header between them."""
    pieces: list[list[int]] = []
    for index, line in enumerate(lines):
        if holds_data(line):
            last = pieces[-1][-1] if pieces else None
            if (
                last is None
                or not _same_table(lines[last : index + 1])
                or _is_other_matter(lines[last], line)
                or any(_heads_columns(each, lines[last]) for each in lines[last + 1 : index + 1])
            ):
                pieces.append([])
            pieces[-1].append(index)
    return pieces


def _is_other_matter(row: Line, line: Line) -> bool:
    """As the ticks of a chart under a table are: set off, without a label, far fewer or more, and elsewhere."""
    few, many = sorted((row.runs, line.runs), key=len)
    if row.gap_to(line) <= 2 * TIGHT or 2 * len(few) >= len(many) or few[0].is_value == many[0].is_value:
        return False
    return not all(any(run.overlap(other.left, other.right) > 0 for other in many[1:]) for run in few)


def _goes_on(upper: Draft, lower: Draft, lines: Sequence[Line]) -> bool:
    between = lines[upper.end : lower.start]
    if not any(sum(run.right > upper.columns.values_left and not run.is_value for run in x.runs) > 1 for x in between):
        return len(fit_columns([*upper.rows[-6:], *lower.rows[:6]]).numeric) <= 1 + max(
            len(upper.columns.numeric), len(lower.columns.numeric)
        )
    return upper.columns.match(lower.columns)


def _same_table(lines: Sequence[Line]) -> bool:
    """`lines` run from one row of numbers to the next."""
    if len(lines) > MAX_LINES_BETWEEN_ROWS + 2 or any(a.gap_to(b) > MAX_ROW_GAP for a, b in pairwise(lines)):
        return False
    between = lines[1:-1]
    if not between:
        return True
    edge = next((run.left for run in lines[0].runs[1:] if run.is_value), lines[0].right)
    is_numbered_band = len(between) == 1 and not between[0].is_caption
    if not is_numbered_band and any(is_title_line(line, edge) for line in between):
        return False
    prose = [line for line in between if is_prose_across(line, edge)]
    # One such line may be a band that names a section of the table.
    return not prose or (len(prose) == 1 and not prose[0].string.endswith((".", ":")))


def is_title_line(line: Line, values_left: float) -> bool:
    """Over the numbers, "1.5 Mini" is the end of a name and no numbered heading."""
    is_at_margin = len(line.runs) < 3 and line.left < values_left - 3 * line.size
    return line.is_caption or bool(is_at_margin and line_roles.heading_level(line.string))


def is_prose_across(line: Line, x: float) -> bool:
    """Running text that reaches over the numbers, unlike a description that is wrapped in its own column."""
    if len(line.runs) == 1 and line.left < x and _SENTENCE_END.search(line.string):
        return True
    if line.left < x < line.right and line.is_prose:
        return True
    return any(run.left < x < run.right and line_roles.reads_as_prose(run.string) for run in line.runs)


def _heads_columns(line: Line, row: Line) -> bool:
    """Whether the line has words where the row has numbers."""
    words = [run for run in line.runs[line.left < row.runs[1].left :] if not run.is_value]
    if len(words) < 2:
        return False
    numbers = [run for run in row.runs if run.is_value]
    over = sum(
        not NOTE.search(run.string) and any(run.overlap(x.left, x.right) > -run.size for x in numbers) for run in words
    )
    return over > 1 and over > sum(run.is_value for run in line.runs)


def _without_header(lines: Sequence[Line], piece: list[int], ruling: Ruling) -> Draft | None:
    """The piece from its first true row on."""
    while True:
        rest = [lines[index] for index in piece[1:6]]
        if not rest:
            if _is_line_of_names(lines[piece[0]]):
                return None
            break
        if not _is_header_of_numbers(lines, piece[0], Draft(piece[1], piece[1], rest, fit_columns(rest), ruling)):
            break
        piece = piece[1:]
    rows = [lines[index] for index in piece]
    if not any(run.is_number for line in rows for run in line.runs) and len(rows[0].runs) < 3:
        return None
    return Draft(piece[0], piece[-1] + 1, rows, fit_columns(rows), ruling)


def _without_header_pieces(lines: Sequence[Line], pieces: list[list[int]], ruling: Ruling) -> list[list[int]]:
    """A header's last lines may hold numbers. They have no labels, and words among them or a rule beneath."""
    kept: list[list[int]] = []
    for piece in reversed(pieces):
        if len(piece) < 4 and kept and _same_table(lines[piece[-1] : kept[-1][0] + 1]):
            rows, own = [lines[index] for index in kept[-1][:5]], [lines[index] for index in piece]
            below = Draft(0, 0, rows, fit_columns(rows), ruling)
            labels = [line.runs[0].string for line in own if below.columns.is_label(line.runs[0])]
            is_bare = below.columns.first_value > 0 and all(map(CORNER.fullmatch, labels))
            has_words = any(not run.is_value for line in own for run in line.runs)
            if is_bare and (has_words or below.ruled_between(own[-1], rows[0])):
                continue
        kept.append(piece)
    return kept[::-1]


def _is_line_of_names(line: Line) -> bool:
    """A header without a body, in which a version such as 2.0 was wrapped to a line of its own."""
    values = sum(run.is_value for run in line.runs)
    is_wordy = (len(line.runs) > 4 or not line.runs[-1].is_value) and 3 * values <= len(line.runs)
    return is_wordy or bool(CORNER.fullmatch(line.runs[0].string))


def _is_header_of_numbers(lines: Sequence[Line], index: int, rest: Draft) -> bool:
    """Years, temperatures, or the versions at the end of wrapped names. `rest` are the next rows."""
    line, columns = lines[index], rest.columns
    if columns.ragged:
        return 2 * sum(run.is_value for run in line.runs) < len(columns.numeric)
    edge = columns.values_left - line.size / 2
    labels = [run for run in line.runs if run.right < edge or (run.centre < edge and not run.is_value)]
    over = [run for run in line.runs if run not in labels and columns.columns[columns.nearest(run)].is_numeric]
    values = [run for run in over if run.is_value]
    words = [run for run in over if not run.is_value and not NOTE.search(run.string)]
    is_mostly_words = len(words) > len(values) or (bool(words) and not labels and len(over) > 2 * len(values))
    if is_mostly_words or (labels and CORNER.fullmatch(labels[0].string)):
        return True
    if not values or any("%" in run.string or "±" in run.string for run in values):
        return False
    is_unlike = 2 * sum(_is_unlike_column(run, columns) for run in values) >= len(values)
    # A corner that is centred beside a header of two lines stands between them.
    at = index - 1 - (index > 1 and lines[index - 1].right < edge and lines[index - 1].gap_to(line) < 0)
    above = lines[at] if index and lines[at].gap_to(line) < MAX_HEADER_GAP else None
    is_under_header = above is not None and above.right > edge and not above.is_prose and not above.is_caption
    is_ruled_off = rest.ruled_between(line, rest.rows[0])
    if above and is_under_header and not rest.ruled_between(above, line):
        is_wrapped = above.gap_to(line) < TIGHT and line.middle - above.middle < 0.85 * (
            rest.rows[0].middle - line.middle
        )
        if is_ruled_off and (is_unlike or words or is_wrapped or not labels):
            return True
        if labels:
            return bool(words) and is_unlike and is_wrapped
        is_partial = len(values) < len(columns.numeric) and not _has_label_nearby(lines[: index + 1], index, edge)
        is_alone = not _has_label_nearby(lines, index, edge)
        return columns.first_value > 0 and (is_partial or (is_alone and (is_unlike or is_wrapped)))
    if is_under_header or _has_header_above(lines, index, edge):
        return not labels and is_unlike and columns.first_value > 0 and not _has_label_nearby(lines, index, edge)
    if not labels and columns.first_value > 0:
        return not _has_label_nearby(lines, index, edge)
    is_opened = rest.is_ruled(line.top - 1.5 * line.size, line.middle)
    return is_unlike and len(values) > 1 and ((is_ruled_off and is_opened) or _ascends(values))


def _has_header_above(lines: Sequence[Line], index: int, edge: float) -> bool:
    return any(sum(run.left > edge for run in line.runs) > 1 for line in lines[max(index - 5, 0) : index])


def _has_label_nearby(lines: Sequence[Line], index: int, edge: float) -> bool:
    """A label of two lines, or of two rows, stands a little above and below its numbers."""
    line = lines[index]
    near = [x for x in lines[max(index - 1, 0) : index + 2] if x.right < edge and not CORNER.fullmatch(x.string)]
    return any(max(x.gap_to(line), line.gap_to(x)) < (0.1 if line.is_layout_text else -0.1) for x in near)


def _decimals(run: Run) -> int:
    found = _DECIMALS.search(run.string)
    return len(found[1] or "") if found else 0


def _is_unlike_column(run: Run, columns: Columns) -> bool:
    """Whether it has another number of decimals than all the numbers beneath it."""
    below = Counter(_decimals(other) for other in columns.columns[columns.nearest(run)].runs if other.is_number)
    return run.is_number and bool(below) and _decimals(run) not in below


def _ascends(values: Sequence[Run]) -> bool:
    try:
        return len(values) > 2 and all(float(a.string) < float(b.string) for a, b in pairwise(values))
    except ValueError:
        return False
