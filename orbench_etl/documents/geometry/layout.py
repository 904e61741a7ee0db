"""The way into the layout engine: one page's words to blocks, and documents whose pages are laid out on request."""

from collections import Counter
from collections.abc import Container, Sequence
from functools import cached_property

from orbench_etl.documents.geometry import margins
from orbench_etl.documents.geometry.borders import find_drafts
from orbench_etl.documents.geometry.continuation import PageLayout, carry_header, opens_without_header
from orbench_etl.documents.geometry.crowding import free_crowded_values
from orbench_etl.documents.geometry.false_tables import is_false_table
from orbench_etl.documents.geometry.paragraphs import build_paragraphs
from orbench_etl.documents.geometry.regions import split_regions
from orbench_etl.documents.geometry.rotated_text import add_steep_headers, add_turned_labels
from orbench_etl.documents.geometry.ruling import Ruling
from orbench_etl.documents.geometry.tables import build_table
from orbench_etl.documents.model import Block, Document, Rule, VerticalRule, Word

__all__ = ["LaidOutDocument", "PageLayout", "lay_out", "lay_out_page"]

MAX_PAGES_OF_A_TABLE = 8
KEPT_PAGES = 24


def lay_out(words: Sequence[Word], rules: Sequence[Rule] = (), *, ocr: bool = False) -> list[Block]:
    return lay_out_page(words, rules, ocr=ocr).blocks


def lay_out_page(
    words: Sequence[Word],
    rules: Sequence[Rule] = (),
    verticals: Sequence[VerticalRule] = (),
    *,
    ocr: bool = False,
    running: Container[str] = (),
) -> PageLayout:
    """`running` holds the letters of the document's running headers."""
    page = PageLayout()
    level = margins.without_line_numbers([x for x in words if x.text and x.bottom > x.top and not x.turned])
    level = margins.without_running_header(level, running) if running else level
    if not level:
        return page
    body_size = sorted([word.bottom - word.top for word in level])[len(level) // 2]
    turned = [word for word in words if word.turned]
    for region in split_regions(level, Ruling(rules, verticals)):
        free_crowded_values(region.lines)
        done = 0
        for draft in find_drafts(region.lines, region.ruling):
            if turned:
                add_steep_headers(draft, turned, region.lines, done)
                add_turned_labels(draft, turned)
            if not is_false_table(draft):
                page.blocks += build_paragraphs(region.lines[done : draft.start], body_size, ocr=ocr)
                page.blocks.append(build_table(draft, ocr=ocr))
                page.drafts[id(page.blocks[-1])] = draft
                page.last_lines, done = [], draft.end
        page.blocks += build_paragraphs(region.lines[done:], body_size, ocr=ocr)
        page.last_lines += region.lines[done:]
    return page


class LaidOutDocument(Document):
    """Lays out pages on request and keeps only the latest, so that memory does not grow with the document."""

    def __init__(self, texts: Sequence[str], *, paged: bool) -> None:
        super().__init__(texts, paged=paged)
        self._pages: dict[int, PageLayout] = {}

    @cached_property
    def running_headers(self) -> frozenset[str]:
        tops = Counter(margins.letters(text[:2000].lstrip().partition("\n")[0]) for text in self.texts)
        return frozenset(line for line, count in tops.items() if line and count >= max(3, len(self.texts) / 3))

    def lay_out_page(self, index: int) -> PageLayout:
        raise NotImplementedError

    def blocks(self, index: int) -> Sequence[Block]:
        return self._page(index, MAX_PAGES_OF_A_TABLE).blocks

    def _page(self, index: int, reach: int) -> PageLayout:
        if index not in self._pages:
            page = self.lay_out_page(index)
            if index and reach and opens_without_header(page):
                carry_header(page, self._page(index - 1, reach - 1))
            if len(self._pages) >= KEPT_PAGES:
                del self._pages[next(iter(self._pages))]
            self._pages[index] = page
        return self._pages[index]
