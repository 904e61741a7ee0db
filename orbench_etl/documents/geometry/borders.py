"""Where a table begins and ends: the header above its rows of numbers, and the wrapped cells below the last."""

from collections.abc import Sequence
from itertools import pairwise

from orbench_etl.documents import line_roles
from orbench_etl.documents.geometry.columns import as_list
from orbench_etl.documents.geometry.drafts import (
    CORNER,
    MAX_HEADER_GAP,
    SECTION_NAME,
    TIGHT,
    Draft,
    find_bodies,
    is_prose_across,
    is_title_line,
)
from orbench_etl.documents.geometry.lines import Line
from orbench_etl.documents.geometry.ruling import Ruling

# In heights of the text.
MAX_LOOSE_HEADER_GAP = 1.3
LARGER = 1.15
MAX_HEADER_LINES = 16
MAX_TRAILING_LINES = 6


def find_drafts(lines: Sequence[Line], ruling: Ruling) -> list[Draft]:
    drafts = find_bodies(lines, ruling)
    for index, draft in enumerate(drafts):
        _add_header(draft, lines, floor=drafts[index - 1].end if index else 0)
        _add_trailing_lines(draft, lines, ceiling=drafts[index + 1].start if index + 1 < len(drafts) else len(lines))
        draft.refit()
        if not any(map(draft.names_columns, draft.head)):
            draft.columns = as_list(draft.columns, draft.rows)
    return drafts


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
    if is_prose_across(line, edge) or (len(line.runs) == 1 and line.is_prose) or is_title_line(line, edge) or is_listed:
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
            has_corner = any(draft.columns.is_label(each.runs[0]) for each in head[:at])
            is_fact = label and (line_roles.is_attribute(label.string) or (has_corner and _gives_facts(below)))
            if is_fact and len(draft.heads(below)) > 1:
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
        is_text = is_title_line(line, columns.values_left) or is_prose_across(line, columns.values_left)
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
