"""Text that keeps its layout with spaces, as positioned words. Tables drawn with pipes or tabs need no geometry."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import accumulate, groupby, pairwise

from orbench_etl.documents import line_roles
from orbench_etl.documents.geometry.layout import LaidOutDocument, PageLayout, lay_out_page
from orbench_etl.documents.indents import from_column_edges, leading_ems
from orbench_etl.documents.latex import without_latex
from orbench_etl.documents.model import Block, Span, Table, Text, Word

# A character of fixed width is half as wide as its line is high.
LINE_HEIGHT = 2.0
TAB_STOP = 8

_HIDDEN = "\u200b-\u200f\u2060\ufeff"
# Some editors wrap each stretch of one style in zero-width spaces. They take up a column, and set off a footnote.
_WORD = re.compile(
    rf"[{_HIDDEN}]*(?P<text>[^\s{_HIDDEN}]+)(?:(?<=[\d%])[{_HIDDEN}]+(?P<mark>\d{{1,2}})(?=[{_HIDDEN}]))?[{_HIDDEN}]*"
)
_DRAWN_RULE = re.compile(r"[\s|+:│┃┌┐└┘├┤┬┴┼]*+(?:[-=_─━═]{3,}+[\s|+:│┃┌┐└┘├┤┬┴┼]*+)++")
_BAR = re.compile(r"(?<!\\)[|│┃]")

_GAP_WITHOUT_BAR = re.compile(r"[^\s|│┃] {3,}+[^\s|│┃]")

_Line = tuple[int, str]
"""A line, after its offset in the source."""


class TextDocument(LaidOutDocument):
    """Form feeds part the pages."""

    def __init__(self, text: str) -> None:
        pages = text.split("\f")
        self._offsets = [0, *accumulate(len(page) + 1 for page in pages)]
        paged = len(pages) > 1
        super().__init__(pages[:-1] if paged and not pages[-1].strip() else pages, paged=paged)

    def lay_out_page(self, index: int) -> PageLayout:
        return _lay_out_text(self.texts[index], "text", self._offsets[index], self.running_headers)

    def has_picture(self, index: int) -> bool:
        return False


def text_blocks(text: str, source: str = "text", offset: int = 0) -> list[Block]:
    return _lay_out_text(text, source, offset).blocks


def _lay_out_text(text: str, source: str, offset: int, running: Container[str] = ()) -> PageLayout:
    strings = text.split("\n")
    lines = list(zip(accumulate((len(line) + 1 for line in strings), initial=offset), strings, strict=False))
    page = PageLayout()
    for delimiter, group in _stretches(lines):
        if delimiter:
            page.blocks.append(_delimited_table(group, delimiter, source))
            page.last_lines = []
        else:
            part = lay_out_page(list(_words(group, source)), running=running)
            page.drafts |= part.drafts
            page.blocks += part.blocks
            page.last_lines = part.last_lines
    return page


def _stretches(lines: list[_Line]) -> Iterator[tuple[re.Pattern[str] | None, list[_Line]]]:
    """The lines, with each table of pipes or tabs set apart."""
    kept = [line for line in lines if not _DRAWN_RULE.fullmatch(line[1][:400])]
    underlined = {
        above[0] for above, line in pairwise(lines) if "-|" in line[1] and _DRAWN_RULE.fullmatch(line[1][:400])
    }
    plain: list[_Line] = []
    for delimiter, members in groupby(kept, key=lambda line: _delimiter(line[1])):
        group = list(members)
        if delimiter and len(group) > 1 and (delimiter is _BAR or _has_single_tabs(group)):
            yield None, plain
            yield from ((delimiter, table) for table in _tables(group, delimiter, underlined))
            plain = []
        else:
            plain += group
    yield None, plain


def _tables(lines: list[_Line], delimiter: re.Pattern[str], underlined: set[int]) -> Iterator[list[_Line]]:
    """A scraper may leave no line between two tables. The second starts with a header of another width."""
    widths = [len(delimiter.findall(line)) for _, line in lines]
    starts = [at for at in range(2, len(lines) - 1) if lines[at][0] in underlined and widths[at] != widths[at - 1]]
    return (lines[start:end] for start, end in pairwise([0, *starts, len(lines)]))


_TAB = re.compile("\t")


def _delimiter(line: str) -> re.Pattern[str] | None:
    if len(_BAR.findall(line)) > 1 and (_BAR.match(line.lstrip()) or not _GAP_WITHOUT_BAR.search(line)):
        return _BAR
    return _TAB if "\t" in line.strip() else None


def _has_single_tabs(lines: list[_Line]) -> bool:
    """One tab between cells gives every line as many; tabs that only pad to a stop do not."""
    return len({line.count("\t") for _, line in lines}) == 1


def _delimited_table(lines: list[_Line], delimiter: re.Pattern[str], source: str) -> Table:
    rows = [_cells(start, line, delimiter, source) for start, line in lines]
    width = max(map(len, rows))
    return Table(from_column_edges(tuple((*row, *(Text() for _ in range(width - len(row)))) for row in rows), 1))


def _cells(start: int, line: str, delimiter: re.Pattern[str], source: str) -> list[Text]:
    cells = []
    for part in delimiter.split(line):
        string = part.strip()
        spans = (Span(0, len(string), None, source, start + part.find(string)),) if string else ()
        cells.append(without_latex(Text(string, spans, indent=leading_ems(part) if string else 0.0)))
        start += len(part) + 1
    if delimiter is _BAR:
        cells = cells[not cells[0].string : len(cells) - (not cells[-1].string)]
    return cells


def _words(lines: list[_Line], source: str) -> Iterator[Word]:
    for row, (start, line) in enumerate(lines):
        columns = range(len(line) + 1) if line.isascii() and "\t" not in line else _columns(line)
        top = row * LINE_HEIGHT
        for match in _WORD.finditer(line):
            # A number that opens a stretch of its own after a space is another cell.
            is_cell = match["text"][0].isdigit() and line[match.start() - 1].isspace()
            left, right = columns[match.start("text" if is_cell else 0)], columns[match.end()]
            text, offset = line_roles.searchable(match["text"]), start + match.start("text")
            yield Word(
                text, left, top, right, top + LINE_HEIGHT, mark=match["mark"] or "", source=source, offset=offset
            )


def _columns(line: str) -> list[int]:
    """The column at which each character starts."""
    columns = [0]
    for character in line:
        if character == "\t":
            columns.append(max((columns[-1] // TAB_STOP + 1) * TAB_STOP, columns[-1] + 2))
        else:
            columns.append(columns[-1] + (not unicodedata.combining(character)))
    return columns
