"""A document's plain text, page by page, and the sections in it. No page need be laid out for this."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

from orbench_etl.documents import line_roles
from orbench_etl.extract import model_names

MAX_SECTION_PAGES = 12
MAX_UNDOTTED_HEADING_WORDS = 6

Headings = Sequence[tuple[int, str]]


class DocumentText:
    def __init__(self, texts: Sequence[str], *, paged: bool, headings: Headings = ()) -> None:
        """`headings` are those of a format without pages, each after its offset. Pages show theirs by a number."""
        self.texts, self.paged = texts, paged
        self._headings: dict[int, Headings] = {} if paged else {0: headings}

    @cached_property
    def lowered(self) -> list[str]:
        return [text.lower() for text in self.texts]

    def page(self, index: int) -> int | None:
        return index + 1 if self.paged else None

    def section_at(self, index: int, offset: int | None) -> str | None:
        """The last heading before an offset in a page's text, or before the page's end."""
        for at in range(index, max(index - MAX_SECTION_PAGES, -1), -1):
            headings = self._headings_of(at)
            is_cut = at == index and offset is not None
            count = bisect_right(headings, offset or 0, key=lambda each: each[0]) if is_cut else len(headings)
            if count:
                return headings[count - 1][1]
        return None

    def is_page_footer(self, line: str, index: int) -> bool:
        """A page's number and the publisher's name look like a heading, but the next page has the next number."""
        number, _, title = " ".join(line.split()).partition(" ")
        neighbours = ((at, int(number) + at - index) for at in (index - 1, index + 1) if number.isdecimal())
        return self.paged and any(
            re.search(rf"^\s*{other}\s+{re.escape(title)}\s*$", self.texts[at], re.M)
            for at, other in neighbours
            if 0 <= at < len(self.texts)
        )

    def _headings_of(self, index: int) -> Headings:
        if index not in self._headings:
            found, offset = [], 0
            for line in self.texts[index].split("\n"):
                found += (
                    [(offset, line_roles.cleaned(line))]
                    if _is_section_heading(line) and not self.is_page_footer(line, index)
                    else []
                )
                offset += len(line) + 1
            self._headings[index] = found
        return self._headings[index]


def _is_section_heading(line: str) -> bool:
    """A footnote also starts with a number, but is longer than a heading without a dot in its number."""
    if not line.lstrip()[:2].rstrip(". ").isalnum() or len(line) > 200:
        return False
    level = line_roles.heading_level(line)
    return (
        bool(level)
        and not model_names.is_fragment(line)
        and (level != 1 or len(line.split()) <= MAX_UNDOTTED_HEADING_WORDS)
    )
