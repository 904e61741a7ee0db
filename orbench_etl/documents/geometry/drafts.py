"""Which lines of a region form a table: its rows of numbers, the lines between them and the header above."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from orbench_etl.documents import line_roles
from orbench_etl.documents.geometry.columns import Columns, as_list, fit_columns
from orbench_etl.documents.geometry.lines import Line, Run
from orbench_etl.documents.geometry.ruling import Ruling

# In heights of the text.
MAX_ROW_GAP = 4.5
MAX_HEADER_GAP = 3.2
MAX_LOOSE_HEADER_GAP = 1.3
TIGHT = 0.6
LARGER = 1.15
MAX_LINES_BETWEEN_ROWS = 12
MAX_HEADER_LINES = 16
MAX_TRAILING_LINES = 6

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


def find_drafts(lines: Sequence[Line], ruling: Ruling) -> list[Draft]:
    drafts = _bodies(lines, ruling)
    for index, draft in enumerate(drafts):
        _add_header(draft, lines, floor=drafts[index - 1].end if index else 0)
        _add_trailing_lines(draft, lines, ceiling=drafts[index + 1].start if index + 1 < len(drafts) else len(lines))
        draft.refit()
        if not any(map(draft.names_columns, draft.head)):
            draft.columns = as_list(draft.columns, draft.rows)
    return drafts


def _bodies(lines: Sequence[Line], ruling: Ruling) -> list[Draft]:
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


def _first_value_left(line: Line) -> float:
    return next(run.left for run in line.runs[1:] if run.is_value)


def _same_table(lines: Sequence[Line]) -> bool:
    """`lines` run from one row of numbers to the next."""
    if len(lines) > MAX_LINES_BETWEEN_ROWS + 2 or any(a.gap_to(b) > MAX_ROW_GAP for a, b in pairwise(lines)):
        return False
    between = lines[1:-1]
    if not between:
        return True
    edge = next((run.left for run in lines[0].runs[1:] if run.is_value), lines[0].right)
    is_numbered_band = len(between) == 1 and not between[0].is_caption
    if not is_numbered_band and any(_is_title(line, edge) for line in between):
        return False
    prose = [line for line in between if is_prose_across(line, edge)]
    # One such line may be a band that names a section of the table.
    return not prose or (len(prose) == 1 and not prose[0].string.endswith((".", ":")))


def _is_title(line: Line, values_left: float) -> bool:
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
    if len(words) > len(values) or (labels and CORNER.fullmatch(labels[0].string)):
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


def _add_header(draft: Draft, lines: Sequence[Line], floor: int) -> None:
    first_row = start = draft.start
    while start > floor and first_row - start < MAX_HEADER_LINES and _may_head(draft, lines, start - 1, first_row):
        start -= 1
    head = list(lines[start:first_row])
    if any(map(draft.heads, head)):
        while not draft.heads(head[0]) and not _hangs_together(draft, head[0], head[1:]):
            head.pop(0)
    else:
        head = head[-2:] if len(head) > 1 and _hangs_together(draft, head[-2], head[-1:]) else head[-1:]
    draft.start = first_row - len(head)
    lone = (line.runs[0] for line in lines[first_row : draft.end] if len(line.runs) == 1)
    bands = [run.centre for run in lone if run.string[0].isupper() and not draft.columns.is_label(run)]
    draft.head = head[: _header_length(draft, head, bands)]
    draft.body = list(lines[draft.start + len(draft.head) : draft.end])


def _hangs_together(draft: Draft, above: Line, below: Sequence[Line]) -> bool:
    """Whether a line left of the numbers is the corner's, and no title."""
    if draft.ruled_between(above, below[0]):
        return False
    is_boxed = draft.is_ruled(above.top - 1.5 * above.size, above.middle)
    return above.gap_to(below[0]) < 0 or is_boxed or bool(CORNER.fullmatch(above.string))


def _may_head(draft: Draft, lines: Sequence[Line], index: int, first_row: int) -> bool:
    line, below = lines[index], lines[index + 1]
    edge = draft.columns.values_left
    has_header = any(draft.names_columns(x) and not _gives_facts(x) for x in lines[index + 1 : first_row])
    is_ruled_off = not has_header and draft.ruled_between(line, below)
    is_heading = line.size > LARGER * draft.rows[0].size and has_header and line.left < edge
    if line.gap_to(below) > MAX_HEADER_GAP * (1 + is_ruled_off) or line.is_caption or is_heading:
        return False
    above = lines[index - 1] if index else None
    is_boxed = _is_under_a_rule(draft, lines, index)
    is_listed = line.left < edge and len(line.runs) < 3 and line_roles.is_list_item(line.string)
    if is_prose_across(line, edge) or (len(line.runs) == 1 and line.is_prose) or _is_title(line, edge) or is_listed:
        is_under_header = above is not None and (len(above.runs) > 2 or (is_boxed and not above.is_prose))
        is_sentence = line.string.endswith((".", ":"))
        if has_header:
            return (
                is_boxed and not is_sentence and line.left > edge - line.size and not draft.ruled_between(line, below)
            )
        return not is_sentence and (is_under_header or (is_boxed and is_ruled_off and len(line.runs) > 1))
    if has_header and draft.ruled_between(line, below):
        # Beyond the rule over the header there is more of the table only under another rule.
        is_full = len(draft.heads(line)) >= max(2, 0.7 * len(draft.columns.numeric))
        if is_full and line.gap_to(below) < 2 * MAX_LOOSE_HEADER_GAP:
            return True
        is_over_numbers = all(run.left > edge - 3 * line.size for run in line.runs[1:]) and line.right > edge
        is_row = is_over_numbers and (len(line.runs) > 1 or (line.left > edge and draft.is_ruled_by_row))
        return is_boxed or (
            is_row and line.gap_to(below) < 2 * MAX_LOOSE_HEADER_GAP and not _has_top_rule(draft, line, below)
        )
    if len(line.runs) > 1 or (draft.names_columns(line) and (not has_header or line.gap_to(below) < TIGHT)):
        first = line.runs[0]
        is_text = (
            first.left < draft.columns.columns[0].right
            and edge < first.right
            and len(first.words) > 6
            and not CORNER.match(first.string)
            and not is_boxed
        )
        return not has_header or (line.gap_to(below) < 2 * MAX_LOOSE_HEADER_GAP and not is_text)
    is_title = line.left < min(draft.columns.columns[0].right, edge) - line.size or (
        len(line.words) > 3 and line.gap_to(below) > TIGHT and has_header
    )
    if (
        is_title
        and not is_boxed
        and draft.heads(line)
        and (has_header or all(len(x.runs) < 2 for x in lines[max(index - 3, 0) : index]))
    ):
        return False
    if above and _ends_paragraph(above, line, edge) and not draft.ruled_between(above, line):
        return False
    return not has_header or line.gap_to(below) < MAX_LOOSE_HEADER_GAP or is_boxed


def _gives_facts(line: Line) -> bool:
    """A row of sizes or modes has a word over each column, but the names stand above it."""
    return line_roles.is_attribute(line.runs[0].string) or line_roles.is_mode(line.runs[0].string)


def _has_top_rule(draft: Draft, line: Line, below: Line) -> bool:
    """Whether the rule between the lines opens the table: one that has few rules has one over its header."""
    is_far = line.gap_to(below) > 1.5 * MAX_LOOSE_HEADER_GAP
    return not draft.is_ruled_by_row and (is_far or (len(line.runs) < 3 and draft.columns.is_label(line.runs[0])))


def _is_under_a_rule(draft: Draft, lines: Sequence[Line], index: int) -> bool:
    """Whether one of the table's rules lies just over the line, or over the few close lines above it."""
    for at in range(index, max(index - 5, -1), -1):
        line = lines[at]
        if line.is_caption or (at < index and is_prose_across(line, draft.columns.values_left)):
            return False
        top = max(line.top - 1.5 * line.size, lines[at - 1].middle if at else float("-inf"))
        if draft.is_ruled(top, line.middle):
            return True
        if not at or lines[at - 1].gap_to(line) > MAX_LOOSE_HEADER_GAP:
            return False
    return False


def _ends_paragraph(above: Line, line: Line, edge: float) -> bool:
    is_text = is_prose_across(above, edge) or above.is_caption
    is_centred = abs(line.left + line.right - above.left - above.right) < line.size
    is_aligned = line.left < edge and (is_centred or line.left < above.left + 5 * line.size)
    return is_text and above.gap_to(line) < TIGHT and (is_aligned or line.string.endswith("."))


def _header_length(draft: Draft, head: Sequence[Line], bands: Sequence[float]) -> int:
    """The lines after it are bands, rows of facts about the columns, or the start of the first row's label."""
    if draft.columns.ragged:
        is_band = [len(line.runs) == 1 and not any(map(str.isdigit, line.string)) for line in head]
        return max((at + 1 for at, band in enumerate(is_band) if not band), default=0)
    named: set[int] = set()
    for at, (line, below) in enumerate(pairwise(head), start=1):
        for run in draft.heads(line):
            named.update(draft.columns.under(run) if len(run.words) > 4 else [draft.columns.nearest(run)])
        if len(named) > 0.7 * len(draft.columns.numeric):
            label = below.runs[0] if draft.columns.is_label(below.runs[0]) else None
            is_second_header = len(draft.heads(below)) > 1 and (not label or CORNER.fullmatch(label.string))
            if draft.ruled_between(line, below) and not is_second_header:
                return at
            if label and line_roles.is_attribute(label.string) and len(draft.heads(below)) > 1:
                return at
    length = len(head)
    while length and _opens_body(draft, head[:length], head[length] if length < len(head) else draft.rows[0], bands):
        length -= 1
    return length


def _opens_body(draft: Draft, head: Sequence[Line], below: Line, bands: Sequence[float]) -> bool:
    """Whether the last of the lines is a band, or the start of a row's label. `bands` are the centres of others."""
    line, columns = head[-1], draft.columns
    if (
        line.gap_to(below) < TIGHT / 2
        and draft.is_ruled_by_row
        and not draft.is_ruled(line.middle, draft.rows[0].middle)
    ):
        return True
    if len(head) == 1:
        return not draft.heads(line) and not CORNER.fullmatch(line.runs[0].string)
    is_ruled_off = draft.ruled_between(head[-2], line)
    if not is_ruled_off and (draft.ruled_between(line, below) or head[-2].gap_to(line) < -0.1) and len(line.runs) == 1:
        return False
    if not draft.heads(line):
        return not CORNER.fullmatch(line.runs[0].string) and not _ends_corner(draft, head)
    if draft.names_columns(line) or not any(map(draft.names_columns, head)):
        return False
    run = line.runs[0]
    is_under_corner = len(head) > 2 and CORNER.match(head[-2].string) and head[-3].left > head[-2].runs[0].right
    if (
        line.is_layout_text
        and is_under_corner
        and len(run.words) > 1
        and line.left > head[-2].runs[0].right
        and not bands
    ):
        return bool(SECTION_NAME.search(run.string))
    if is_ruled_off or line.left < columns.columns[max(columns.first_value - 1, 0)].right:
        return True
    is_phrase = len(run.words) > 1 and all(word.text.isalpha() for word in run.words[:2])
    if (
        (is_phrase and len(columns.under(run)) > 1)
        or SECTION_NAME.search(run.string)
        or any(abs(run.centre - centre) < line.size for centre in bands)
    ):
        return True
    wraps = any(
        min(abs(run.centre - upper.centre), abs(run.left - upper.left), abs(run.right - upper.right)) < line.size
        for each in head[:-1]
        for upper in each.runs
    )
    return not wraps or head[-2].gap_to(line) > 1.5 * TIGHT


def _ends_corner(draft: Draft, head: Sequence[Line]) -> bool:
    corner = head[-2].runs[0]
    is_open = corner.string.endswith("-") or corner.string.count("(") > corner.string.count(")")
    return (
        draft.columns.is_label(corner) and head[-2].gap_to(head[-1]) < TIGHT and (is_open or head[-1].string[0] == "(")
    )


def _add_trailing_lines(draft: Draft, lines: Sequence[Line], ceiling: int) -> None:
    """The rest of the last row's wrapped cells: all up to the closing rule, or else those that follow closely."""
    columns = draft.columns
    following: list[Line] = []
    close = 0
    for line in lines[draft.end : min(draft.end + MAX_TRAILING_LINES + 1, ceiling)]:
        last = following[-1] if following else draft.body[-1]
        if draft.ruled_between(last, line) and draft.is_ruled(last.middle, last.bottom + 2.5 * last.size):
            close = len(following)
            break
        fits = all(len(columns.under(run)) <= 1 or columns.is_label(run) for run in line.runs)
        is_text = _is_title(line, columns.values_left) or is_prose_across(line, columns.values_left)
        is_new_header = sum(run.left > columns.values_left and run.string[0].isupper() for run in line.runs) > 1
        if not fits or is_text or last.gap_to(line) > 2 * TIGHT or (is_new_header and line.size >= last.size):
            break
        is_note = line_roles.is_list_item(line.string) and not draft.heads(line)
        close += close == len(following) and last.gap_to(line) <= TIGHT and not is_note
        following.append(line)
    else:
        if following and draft.is_ruled(following[-1].middle, following[-1].bottom + 1.5 * following[-1].size):
            close = len(following)
    draft.body += following[:close]
    draft.end += close
