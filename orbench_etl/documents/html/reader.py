"""HTML into blocks."""

import re
import warnings
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.html.elements import HEADINGS, PICTURES, attribute, is_skipped, picture_of, starts_line
from orbench_etl.documents.html.error_pages import refuse_empty_page, refuse_placeholder
from orbench_etl.documents.html.grids import grid_table
from orbench_etl.documents.html.tables import is_page_layout, table_blocks
from orbench_etl.documents.html.text import LineBuilder, is_mark, preformatted, text_of
from orbench_etl.documents.html.visibility import remove_unseen_text
from orbench_etl.documents.limits import MAX_DEPTH, MAX_ELEMENTS
from orbench_etl.documents.model import Block, Document, FlowDocument, Heading, Paragraph, Table, Text, plain_text
from orbench_etl.documents.offsets import relocate, stamp_html, unstamp
from orbench_etl.documents.text.reader import TextDocument, text_blocks

_START_TAG = re.compile(r"<[a-zA-Z]")
# The parser stops at these, while a browser reads on.
_END_OF_PAGE = re.compile(r"</(?:html|body)\s*>", re.I)
_TABLE_OR_END = re.compile(r"(?P<opened><t[dh][\s>])|</(?:table|body|html|script)|-->", re.I)
_PROGRAM = re.compile(r"\b(?:language|lang|highlight-source)-(?!(?:text|txt|plain|plaintext|none|markdown|md)\b)\w")
# Page templates set captions and whole abstracts as headings, for the size of their type.
_MAX_HEADING_CHARACTERS = 140
# A page is a wrapper around a paged text if this much of it is one <pre> with form feeds.
_WRAPPED_SHARE = 0.9


def read_html(source: str) -> Document:
    _refuse_truncated(source)
    page = parse(stamp_html(source))
    if "\f" in source and (wrapped := _wrapped_pages(page)):
        return wrapped
    blocks = blocks_of(page)
    title = page.title if page.title and not page.title.find_parent("svg") else None
    heading = [Heading(unstamp(" ".join(title.get_text().split())), level=0)] if title else []
    if not any(isinstance(block, Table) for block in blocks):
        refuse_placeholder("\n".join(map(plain_text, [*heading, *blocks])))
        words = "\n".join(block.text.string for block in blocks if isinstance(block, Heading | Paragraph))
        refuse_empty_page(words, has_scripts=page.script is not None)
    return FlowDocument([*heading, *blocks])


def _refuse_truncated(source: str) -> None:
    """A file that stops inside a table may stop inside a number."""
    last = deque(_TABLE_OR_END.finditer(source), maxlen=1)
    if last and last[0]["opened"]:
        raise UnreadableError("The page is truncated: it ends inside a table. Download it again.")


def parse(stamped: str) -> BeautifulSoup:
    if stamped.count("<") > MAX_ELEMENTS and sum(1 for _ in _START_TAG.finditer(stamped)) > MAX_ELEMENTS:
        raise UnreadableError(f"The page has more than the limit of {MAX_ELEMENTS:,} elements. Print it to a PDF.")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UnusualUsageWarning)
        page = _ShallowSoup(_END_OF_PAGE.sub("", stamped).replace("\0", ""), "lxml")
    remove_unseen_text(page)
    return page


class _ShallowSoup(BeautifulSoup):
    """Stops as soon as the nesting is too deep, before a huge tree is built."""

    def pushTag(self, tag: Tag) -> None:
        if len(self.tagStack) > MAX_DEPTH:
            raise UnreadableError(f"The HTML is nested deeper than the limit of {MAX_DEPTH} levels. Print it to a PDF.")
        super().pushTag(tag)


def blocks_of(page: Tag) -> list[Block]:
    flow = _Flow()
    flow.read(page)
    flow.end_paragraph()
    return flow.blocks


class _Flow:
    """Walks elements in reading order, gathering loose words into paragraphs."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._line = LineBuilder()

    def read(self, parent: Tag) -> None:
        for node in parent.children:
            if not isinstance(node, Tag):
                self._line.add(node)
            elif not is_skipped(node):
                self._read_element(node)

    def end_paragraph(self) -> None:
        if (text := self._line.take()).string:
            self.blocks.append(Paragraph(text))

    def _read_element(self, tag: Tag) -> None:
        if is_mark(tag):
            self._line.add(tag)
        elif tag.name in PICTURES:
            if blocks := _picture_blocks(tag):
                self._add(blocks)
        elif (whole := _whole_blocks(tag)) is not None:
            self._add(whole)
        elif tag.name == "br" or starts_line(tag):
            self.end_paragraph()
            first = len(self.blocks)
            self.read(tag)
            self.end_paragraph()
            if tag.name == "figure":
                self.blocks[first:] = _captioned(self.blocks[first:], tag)
        else:
            self.read(tag)

    def _add(self, blocks: Sequence[Block]) -> None:
        self.end_paragraph()
        for block in blocks:
            joined = _under_its_header(self.blocks[-1], block) if self.blocks else None
            self.blocks[len(self.blocks) - bool(joined) :] = [joined or block]


def _picture_blocks(tag: Tag) -> Sequence[Block]:
    picture = picture_of(tag)
    if picture and tag.name == "svg":
        from orbench_etl.documents.charts.svg import svg_charts

        return svg_charts(tag) or [picture]
    return [picture] if picture else []


def _whole_blocks(tag: Tag) -> Sequence[Block] | None:
    """The blocks of an element that is read as one piece; None for one that only contains others."""
    if tag.name in HEADINGS and not tag.find(["table", "p"]):
        text = text_of(tag, " ")
        block = Heading(text, int(tag.name[1])) if len(text.string) <= _MAX_HEADING_CHARACTERS else Paragraph(text)
        return [block] if text.string else []
    if tag.name == "pre":
        return _preformatted_blocks(tag)
    if tag.name == "table":
        return None if is_page_layout(tag) else table_blocks(tag)
    grid = grid_table(tag)
    return [grid] if grid else None


def _preformatted_blocks(tag: Tag) -> list[Block]:
    text = preformatted(tag)
    if any(_PROGRAM.search(attribute(part, "class")) for part in (tag, tag.code) if part):
        return [Paragraph(replace(text, string=text.string.replace("\n", " ")))]
    return [relocate(block, text) for block in text_blocks(text.string.replace("\f", "\n"))]


def _captioned(blocks: list[Block], figure: Tag) -> list[Block]:
    caption_tag = figure.find("figcaption", recursive=False)
    if not caption_tag or not any(isinstance(block, Table) and not block.caption for block in blocks):
        return blocks
    caption = text_of(caption_tag, " ")
    return [
        replace(block, caption=block.caption or caption) if isinstance(block, Table) else block
        for block in blocks
        if not (isinstance(block, Paragraph) and block.text.string == caption.string)
    ]


def _under_its_header(above: Block, below: Block) -> Table | None:
    """Pages with a header that stays in view while scrolling put it in a table of its own."""
    if not isinstance(above, Table) or not isinstance(below, Table) or below.header_rows:
        return None
    if above.header_rows != len(above.rows) or len(above.rows[0]) != len(below.rows[0]):
        return None
    return replace(above, rows=above.rows + below.rows)


class _WrappedPages(Document):
    """The pages of a layout text that stands inside <pre>, as `pdftotext -htmlmeta` writes it."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._pages = TextDocument(text.string)
        super().__init__(self._pages.texts, paged=self._pages.paged)

    def blocks(self, index: int) -> Sequence[Block]:
        return [relocate(block, self._text) for block in self._pages.blocks(index)]


def _wrapped_pages(page: BeautifulSoup) -> Document | None:
    for tag in page.find_all("pre"):
        if "\f" in (stamped := tag.get_text()) and len(stamped) > _WRAPPED_SHARE * len(page.get_text()):
            return _WrappedPages(preformatted(tag))
    return None
