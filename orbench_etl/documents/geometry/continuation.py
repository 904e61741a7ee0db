"""A table that goes on from the page before gets the header that was printed there."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from orbench_etl.documents import line_roles
from orbench_etl.documents.geometry.columns import Column, Columns
from orbench_etl.documents.geometry.drafts import CORNER, Draft
from orbench_etl.documents.geometry.drift import header_intervals
from orbench_etl.documents.geometry.headers import header_rows
from orbench_etl.documents.geometry.lines import Line
from orbench_etl.documents.geometry.ruling import Ruling
from orbench_etl.documents.geometry.tables import grid_of
from orbench_etl.documents.model import Block, Heading, Table, Text, plain_text

# A running header, a page number or a footnote may stand between the parts of a table.
MAX_WORDS_ABOVE = 25
MAX_WORDS_BELOW = 200


@dataclass
class PageLayout:
    blocks: list[Block] = field(default_factory=list)
    drafts: dict[int, Draft] = field(default_factory=dict)
    """By the `id` of their tables."""
    last_lines: list[Line] = field(default_factory=list)
    """The lines after the last table."""

    def tables(self) -> list[tuple[int, Table, Draft]]:
        """Those that were placed by geometry, each after its index in `blocks`."""
        found = ((at, block) for at, block in enumerate(self.blocks) if isinstance(block, Table))
        return [(at, table, self.drafts[id(table)]) for at, table in found if id(table) in self.drafts]


def opens_without_header(page: PageLayout) -> bool:
    for position, table, draft in page.tables()[:1]:
        is_labelled = draft.columns.first_value > 0
        return is_labelled and _lacks_header(table, draft) and _is_furniture(page.blocks[:position], MAX_WORDS_ABOVE)
    return False


def carry_header(page: PageLayout, earlier: PageLayout) -> None:
    position, table, draft = page.tables()[0]
    carried = table
    if stranded := _stranded_header(earlier.last_lines, draft):
        carried = _with_header_lines(table, draft, stranded)
    else:
        for last, before, its_draft in earlier.tables()[-1:]:
            if _is_furniture(earlier.blocks[last + 1 :], MAX_WORDS_BELOW):
                carried = _with_header_of(table, draft, before, its_draft)
    page.blocks[position] = carried
    page.drafts[id(carried)] = page.drafts.pop(id(table))


def _lacks_header(table: Table, draft: Draft) -> bool:
    count = len(draft.columns.columns) - draft.columns.first_value
    headed = {id(row[-at]) for row in table.rows[: table.header_rows] for at in range(1, count + 1) if row[-at].string}
    return 2 * len(headed) < count or (count > 1 and len(headed) == 1 and not table.carried_rows)


def _is_furniture(blocks: Sequence[Block], most_words: int) -> bool:
    texts = [plain_text(block) for block in blocks]
    begins_anew = any(line_roles.caption_of(text) and "cont" not in text.lower() for text in texts) or any(
        isinstance(block, Heading) and line_roles.heading_level(block.text.string) for block in blocks
    )
    return not begins_anew and sum(len(text.split()) for text in texts) <= most_words


def _stranded_header(lines: Sequence[Line], draft: Draft) -> list[Line]:
    """The lines of a header that stands alone at the foot of its page."""
    least = max(1, len(draft.columns.numeric) / 2)
    wide = [at for at, line in enumerate(lines) if len(line.runs) > least and _is_header_line(line, draft)]
    if not wide:
        return []
    start, end = wide[-1], wide[-1] + 1
    while start and _is_header_line(lines[start - 1], draft) and lines[start - 1].gap_to(lines[start]) < 2:
        start -= 1
    while end < len(lines) and _is_header_line(lines[end], draft) and lines[end - 1].gap_to(lines[end]) < 0.8:
        end += 1
    while (
        len(lines[start].runs) == 1
        and draft.columns.is_label(lines[start].runs[0])
        and lines[start].gap_to(lines[start + 1]) > 0
    ):
        start += 1
    return list(lines[start:end]) if sum(len(line.string.split()) for line in lines[end:]) <= MAX_WORDS_BELOW else []


def _is_header_line(line: Line, draft: Draft) -> bool:
    is_text = line.is_caption or line.is_prose or any(line_roles.reads_as_prose(run.string) for run in line.runs)
    return not is_text and (len(line.runs) > 1 or len(draft.columns.under(line.runs[0])) <= 1)


def _with_header_lines(table: Table, draft: Draft, lines: Sequence[Line]) -> Table:
    """`lines` stand on the page before. In a PDF the columns are at the same places there, but not in text."""
    columns = _columns_of_header(lines, draft.columns) if draft.rows[0].is_layout_text else draft.columns
    if columns is None:
        return table
    rows = grid_of(header_rows(lines, columns, Ruling())[0], replace(draft, head=list(lines)))
    carried = _with_rows(table, [row[-len(table.rows[0]) :] for row in rows])
    return table if _lacks_header(carried, draft) else carried


def _columns_of_header(lines: Sequence[Line], ours: Columns) -> Columns | None:
    """Our columns, moved under the headers, if there is just one header for each."""
    values = ours.columns[ours.first_value :]
    for start in range(len(lines)):
        places = [interval for interval, text in header_intervals(lines[start:]) if not CORNER.fullmatch(text)]
        if len(places) == len(values):
            labels = [replace(column, left=-1, right=0) for column in ours.columns[: ours.first_value]]
            moved = [Column(*place, x.runs, x.values, x.dashes) for place, x in zip(places, values, strict=True)]
            return Columns([*labels, *moved], {})
    return None


def _with_header_of(table: Table, draft: Draft, earlier: Table, earlier_draft: Draft) -> Table:
    """Layout text shifts its columns from page to page, so equally many columns are matched by their order."""
    ours, theirs = draft.columns, earlier_draft.columns
    count, their_count = (len(each.columns) - each.first_value for each in (ours, theirs))
    header = _last_header(earlier, their_count)
    if count != their_count:
        is_changed = header != earlier.rows[: earlier.header_rows]
        return table if is_changed else _with_header_lines(table, draft, earlier_draft.head)
    labels = len(table.rows[0]) - count
    rows = []
    for row in header:
        corner = [*row[:-count], *(Text() for _ in range(labels))] if len(row) - count < labels else row[:-count]
        rows.append(
            (*(corner[:labels] if len(row) - count < labels else corner[len(corner) - labels :]), *row[-count:])
        )
    return _with_rows(table, rows)


def _last_header(table: Table, count: int) -> Sequence[tuple[Text, ...]]:
    """A second header inside the table is the one that goes on."""
    for row in reversed(table.rows[table.header_rows :]):
        names = {cell.string for cell in row[-count:] if cell.string[:1].isupper()}
        if len(names) > 1 and 2 * len(names) > count and not line_roles.is_attribute(row[-count - 1 :][0].string):
            return [row]
    return table.rows[: table.header_rows]


def _with_rows(table: Table, rows: Sequence[tuple[Text, ...]]) -> Table:
    count = len(rows)
    return replace(
        table,
        rows=(*rows, *table.rows),
        header_rows=(table.header_rows or 0) + count,
        carried_rows=count,
        ruled_above=frozenset(at + count for at in table.ruled_above),
    )
