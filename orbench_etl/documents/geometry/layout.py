"""The way into the layout engine: one page's words to blocks, and pages whose tables run on from the page before."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

from orbench_etl.documents import line_roles
from orbench_etl.documents.geometry import tables
from orbench_etl.documents.geometry.lines import Line, free_crowded_values, make_lines
from orbench_etl.documents.geometry.paragraphs import build_paragraphs
from orbench_etl.documents.geometry.regions import split_regions
from orbench_etl.documents.geometry.rotated_text import add_steep_headers, add_turned_labels
from orbench_etl.documents.geometry.table_detection import Draft, find_drafts
from orbench_etl.documents.model import Block, Document, Heading, Rule, Table, Word, plain_text

MAX_PAGES_OF_A_TABLE = 8
KEPT_PAGES = 24
MAX_RUNNING_PIECES = 2
# A running header, a page number or a footnote may stand between the parts of a table.
MAX_WORDS_ABOVE = 25
MAX_WORDS_BELOW = 90


@dataclass
class PageLayout:
    blocks: list[Block] = field(default_factory=list)
    drafts: dict[int, Draft] = field(default_factory=dict)
    """By the index of the table in `blocks`."""
    last_lines: list[Line] = field(default_factory=list)
    """The lines after the last table."""


def lay_out(words: Sequence[Word], rules: Sequence[Rule] = (), *, ocr: bool = False) -> list[Block]:
    return lay_out_page(words, rules, ocr=ocr).blocks


def lay_out_page(
    words: Sequence[Word], rules: Sequence[Rule] = (), *, ocr: bool = False, running: Container[str] = ()
) -> PageLayout:
    """`running` holds the document's running headers, which would otherwise head a table at the top of its page."""
    level = _without_running_header([w for w in words if w.text and w.bottom > w.top and not w.turned], running)
    body_size = median(word.bottom - word.top for word in level) if level else 0.0
    turned = [word for word in words if word.turned]
    page = PageLayout()
    for region in split_regions(level, rules):
        free_crowded_values(region.lines)
        done = 0
        for draft in find_drafts(region):
            add_steep_headers(draft, turned)
            add_turned_labels(draft, turned)
            page.blocks += build_paragraphs(region.lines[done : draft.start], body_size, ocr=ocr)
            page.drafts[len(page.blocks)] = draft
            page.blocks.append(tables.build_table(draft, ocr=ocr))
            page.last_lines, done = [], draft.end
        page.blocks += build_paragraphs(region.lines[done:], body_size, ocr=ocr)
        page.last_lines += region.lines[done:]
    return page


def _without_running_header(words: list[Word], running: Container[str]) -> list[Word]:
    top = min((word.bottom for word in words), default=0.0)
    lines = make_lines(word for word in words if word.top < top)
    is_running = bool(lines) and len(lines[0].runs) <= MAX_RUNNING_PIECES and _letters(lines[0].string) in running
    return [word for word in words if word.top >= top] if is_running else words


def _letters(line: str) -> str:
    return "".join(filter(str.isalpha, line[:300]))


class LaidOutDocument(Document):
    """Lays out pages on request and keeps only the latest, so that memory does not grow with the document."""

    def __init__(self, texts: Sequence[str], *, paged: bool) -> None:
        super().__init__(texts, paged=paged)
        self._pages: dict[int, PageLayout] = {}

    @cached_property
    def running_headers(self) -> frozenset[str]:
        tops = Counter(_letters(text.lstrip().partition("\n")[0]) for text in self.texts)
        return frozenset(line for line, count in tops.items() if line and count >= max(3, len(self.texts) / 3))

    def lay_out_page(self, index: int) -> PageLayout:
        raise NotImplementedError

    def blocks(self, index: int) -> Sequence[Block]:
        return self._page(index, MAX_PAGES_OF_A_TABLE).blocks

    def _page(self, index: int, reach: int) -> PageLayout:
        if index not in self._pages:
            page = self.lay_out_page(index)
            position = _headless_opening_table(page)
            if position is not None and index and reach:
                _carry_header(page, position, self._page(index - 1, reach - 1))
            if len(self._pages) >= KEPT_PAGES:
                del self._pages[next(iter(self._pages))]
            self._pages[index] = page
        return self._pages[index]


def _headless_opening_table(page: PageLayout) -> int | None:
    position = min(page.drafts, default=None)
    if position is None or not _is_furniture(page.blocks[:position], MAX_WORDS_ABOVE):
        return None
    table, draft = page.blocks[position], page.drafts[position]
    is_labelled = any(not line.runs[0].is_value for line in draft.rows)
    return position if isinstance(table, Table) and is_labelled and tables.lacks_header(table, draft) else None


def _is_furniture(blocks: Sequence[Block], most_words: int) -> bool:
    texts = [plain_text(block) for block in blocks]
    begins_anew = any(line_roles.caption_of(text) and "cont" not in text.lower() for text in texts) or any(
        isinstance(block, Heading) and line_roles.heading_level(block.text.string) for block in blocks
    )
    return not begins_anew and sum(len(text.split()) for text in texts) <= most_words


def _carry_header(page: PageLayout, position: int, earlier: PageLayout) -> None:
    table, draft = page.blocks[position], page.drafts[position]
    last = max((at for at, each in earlier.drafts.items() if not _is_page_footer(each)), default=None)
    stranded = _stranded_header(earlier.last_lines, draft)
    if isinstance(table, Table) and stranded:
        page.blocks[position] = tables.with_header_lines(table, draft, stranded)
    elif isinstance(table, Table) and last is not None and _is_furniture(earlier.blocks[last + 1 :], MAX_WORDS_BELOW):
        before = earlier.blocks[last]
        if isinstance(before, Table):
            page.blocks[position] = tables.with_header_of(table, draft, before, earlier.drafts[last])


def _is_page_footer(draft: Draft) -> bool:
    return len(draft.rows) == 1 and len(draft.columns.numeric) == 1 and not draft.head


def _stranded_header(lines: Sequence[Line], draft: Draft) -> list[Line]:
    """The lines of a header that stands alone at the foot of its page."""
    wide = [at for at, line in enumerate(lines) if len(line.runs) > max(1, len(draft.columns.numeric) / 2)]
    if not wide:
        return []
    start, end = wide[-1], wide[-1] + 1
    while start and _is_header_line(lines[start - 1], draft) and lines[start - 1].gap_to(lines[start]) < 2:
        start -= 1
    while end < len(lines) and _is_header_line(lines[end], draft) and lines[end - 1].gap_to(lines[end]) < 0.8:
        end += 1
    return list(lines[start:end]) if sum(len(line.words) for line in lines[end:]) <= MAX_WORDS_BELOW else []


def _is_header_line(line: Line, draft: Draft) -> bool:
    is_text = any(line_roles.reads_as_prose(run.string) for run in line.runs) or line_roles.caption_of(line.string)
    return not is_text and (len(line.runs) > 1 or len(draft.columns.under(line.runs[0])) <= 1)
