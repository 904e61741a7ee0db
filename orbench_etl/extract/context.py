"""The document being read, with what is looked up in its cheap text: title, sections, footnotes and spelling."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from orbench_etl.catalog.model_words import model_words
from orbench_etl.documents import line_roles
from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.model import Block, Document, Heading, Paragraph, plain_text
from orbench_etl.extract import model_names

MAX_SECTION_PAGES = 12
TITLE_LINES = 12
MAX_FOOTNOTE_CHARACTERS = 400
MAX_UNDOTTED_HEADING_WORDS = 6

_WORD = re.compile(r"[a-z]+")
_SMALL_CAPITALS = re.compile(r"(?<=\b[A-Z]) (?=[A-Z]{2})|(?<=[A-Z]) (?=-$)")


class DocumentContext:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.texts = [line_roles.searchable(text) for text in document.texts]
        self.damaged_pages: set[int] = set()

    @cached_property
    def lowered(self) -> list[str]:
        return [text.lower() for text in self.texts]

    def page(self, index: int) -> int | None:
        return index + 1 if self.document.paged else None

    def blocks(self, index: int) -> Sequence[Block]:
        """A damaged page is remembered and read as empty, so that the other pages still count."""
        try:
            return self.document.blocks(index)
        except UnreadableError:
            self.damaged_pages.add(index)
            return ()

    @cached_property
    def subject(self) -> str | None:
        """The model that the document is about, if its title says."""
        lines = [line_roles.cleaned(line) for line in self.texts[0][:3000].split("\n") if line.strip()][:TITLE_LINES]
        hub_name = re.match(r"Instructions to use [\w.-]+/(\S+)", lines[0]) if lines else None
        titles = [line for line in lines if len(line) < 160 and not line.endswith(".")][:4]
        names = [name for title in titles if (name := model_names.name_in_title(title))]
        return hub_name[1] if hub_name else next(iter(names), None)

    def section(self, index: int, position: int) -> str | None:
        """The heading over the block at `position`."""
        headings = [block for block in self.blocks(index)[:position] if isinstance(block, Heading)]
        numbered = [block for block in headings if line_roles.heading_level(block.text.string)]
        if numbered or (headings and not self.document.paged):
            return line_roles.cleaned((numbered if self.document.paged else headings)[-1].text.string)
        earlier = self.section_at(index - 1, None) if index else None
        return earlier or (line_roles.cleaned(headings[-1].text.string) if headings else None)

    def section_at(self, index: int, offset: int | None) -> str | None:
        """The last numbered heading before an offset in a page's text, found without laying out any page."""
        if not self.document.paged:
            return self._flow_section(offset or 0)
        for at in range(index, max(index - MAX_SECTION_PAGES, -1), -1):
            text = self.texts[at][:offset] if at == index else self.texts[at]
            for line in reversed(text.split("\n")):
                if _is_section_heading(line):
                    return line_roles.cleaned(line)
        return None

    def _flow_section(self, offset: int) -> str | None:
        return next((title for start, title in reversed(self._flow_headings) if start <= offset), None)

    @cached_property
    def _flow_headings(self) -> list[tuple[int, str]]:
        found, start = [], 0
        for block in self.blocks(0):
            if isinstance(block, Heading) and (at := self.texts[0].find(block.text.string, start)) >= 0:
                found.append((at, line_roles.cleaned(block.text.string)))
                start = at + 1
            elif (at := self.texts[0].find(plain_text(block)[:40], start)) >= 0:
                start = at
        return found

    def footnote(self, index: int, position: int, mark: str) -> str | None:
        """The note for a mark: below the block, inside a caption, or at the foot of the page."""
        sign = re.escape(mark).replace("\\*", "[*∗]").replace("∗", "[*∗]") if not mark.isalnum() else mark
        begins = rf"^\W?{sign}[\s.:)]*(?=[A-Z]|http)" if mark.isalnum() else rf"(?:^|\s){sign}(?![*∗†])[\s:]*(?=\w)"
        blocks = self.blocks(index)
        for block in (*blocks[position + 1 :], *blocks[max(position - 1, 0) : position]):
            if not isinstance(block, Paragraph):
                continue
            if any(each.at == 0 and each.text == mark for each in block.text.marks):
                return _first_sentences(block.text.string)
            if re.search(rf"marked (?:with|by) (?:an? )?\W?{sign}(?![*∗†\w])", block.text.string):
                return _first_sentences(block.text.string.lstrip("•- "))
            if match := re.search(begins, block.text.string):
                return _first_sentences(block.text.string[match.end() :])
        return None

    def mend(self, label: str) -> str:
        """A label on one line. Narrow cells break words anywhere, so pieces are joined where they spell a word."""
        lines = [line for line in map(line_roles.cleaned, label.split("\n")) if line]
        lines = [_SMALL_CAPITALS.sub("", line) if line.isupper() else line for line in lines]
        text = lines[0] if lines else ""
        for line in lines[1:]:
            is_hyphenated = (text.endswith("-") and not text.endswith(" -")) or re.match(r"-\w", line)
            is_broken_version = re.search(r"\d\.$", text) and line[0].isdigit()
            text += line if is_hyphenated or is_broken_version or self._is_one_word(text, line) else f" {line}"
        return text

    def _is_one_word(self, before: str, after: str) -> bool:
        head, tail = re.search(r"[A-Za-z]+$", before), _WORD.match(after)
        if not head or not tail:
            return False
        whole = (head[0] + tail[0]).lower()
        if whole in model_words().families | model_words().lines:
            return True
        return len(tail[0]) < 5 and any(re.search(rf"\b{whole}\b", page) for page in self.lowered if whole in page)

    def pages_with(self, phrase: str) -> Iterator[str]:
        first = phrase.split()[0]
        return (" ".join(text.split()) for text in self.texts if first in text)


def _is_section_heading(line: str) -> bool:
    """A footnote also starts with a number, but is longer than a heading without a dot in its number."""
    if not line.lstrip()[:2].rstrip(". ").isalnum() or len(line) > 200:
        return False
    level = line_roles.heading_level(line)
    return bool(level) and (level != 1 or len(line.split()) <= MAX_UNDOTTED_HEADING_WORDS)


def _first_sentences(text: str) -> str:
    return re.split(r"(?<=[a-z)]\.)\s(?=[A-Z*∗†‡]|\d+ [A-Z])", line_roles.cleaned(text))[0][:MAX_FOOTNOTE_CHARACTERS]
