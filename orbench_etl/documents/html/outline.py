"""A quick look at a web page: its lines of text, its links and its meta tags, without positions.

A crawl looks at every page once, so this uses lxml directly. Reading a page for its scores is done elsewhere.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from orbench_etl.documents.limits import MAX_ELEMENTS

Element = Any

_MAX_TAGS = 2 * MAX_ELEMENTS
_UNSEEN = frozenset({"script", "style", "noscript", "template", "svg", "head", "select"})
_CHROME_TAGS = frozenset({"nav", "footer", "aside"})
_CHROME_ROLES = frozenset({"navigation", "contentinfo", "complementary", "banner"})
_INLINE = frozenset({"a", "b", "code", "em", "font", "i", "mark", "small", "span", "strong", "sub", "sup", "time", "u"})
_COUNTER_NAME = re.compile(r"(?:^|[\s_-])(?:counter|count|views?|likes?|downloads|stars|hits|visits)(?:$|[\s_-])", re.I)
_BARE_COUNT = re.compile(r"\s*[\d,]+\s*|\s*[\d.]+\s?[kKM]\s*")


@dataclass(frozen=True, slots=True)
class OutlineLine:
    text: str
    tag: str
    """Of the block that holds it."""
    in_table: bool = False
    has_link: bool = False
    times: tuple[str, ...] = ()
    """The `datetime` attributes of the `time` elements in it."""


@dataclass
class Outline:
    root: Element
    lines: list[OutlineLine] = field(default_factory=list)
    """The content, without menus, footers, side bars and counters."""

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def title(self) -> str:
        return words_of(self.root.find("head/title"))

    def meta(self) -> dict[str, str]:
        """Meta tags by their name in small letters. The first of a name wins."""
        tags = reversed(list(self.root.iter("meta")))
        names = (
            (tag.get("property") or tag.get("name") or tag.get("itemprop") or tag.get("http-equiv"), tag)
            for tag in tags
        )
        return {name.lower(): tag.get("content", "").strip() for name, tag in names if name}

    def scripts(self) -> Iterator[Element]:
        yield from self.root.iter("script")

    def has(self, tag: str) -> bool:
        return next(self.root.iter(tag), None) is not None


def outline(html: str) -> Outline:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    root = etree.fromstring(_leading_part(html).encode(errors="replace") or b" ", parser)
    page = Outline(etree.Element("html") if root is None else root)
    page.lines = _LineReader().read(page.root)
    return page


def _leading_part(html: str) -> str:
    """A page with more tags than any reader accepts must not fill the memory here first."""
    return html if html.count("<") <= _MAX_TAGS else "<".join(html.split("<", _MAX_TAGS)[:-1])


def words_of(element: Element | None) -> str:
    return "" if element is None else " ".join(" ".join(element.itertext()).split())


def is_chrome(element: Element) -> bool:
    """Whether this is a menu, footer or side bar of the site. An article's own footer is part of the article."""
    if element.tag not in _CHROME_TAGS and element.get("role") not in _CHROME_ROLES:
        return False
    return element.tag == "nav" or next(element.iterancestors("article"), None) is None


def in_chrome(element: Element) -> bool:
    return any(is_chrome(parent) for parent in element.iterancestors())


class _LineReader:
    def __init__(self) -> None:
        self._lines: list[OutlineLine] = []
        self._blocks = ["html"]
        self._tables = 0
        self._links = 0
        self._pieces: list[str] = []
        self._times: list[str] = []
        self._has_link = False

    def read(self, root: Element) -> list[OutlineLine]:
        walker: Any = etree.iterwalk(root, events=("start", "end"))
        skipped = None
        for event, element in walker:
            if event == "start" and self._is_left_out(element):
                walker.skip_subtree()
                skipped = element
            elif event == "start":
                self._enter(element)
            else:
                if element is not skipped:
                    self._leave(element)
                self._pieces.append(element.tail or "")
        self._end_line()
        return self._lines

    def _is_left_out(self, element: Element) -> bool:
        if element.tag in _UNSEEN:
            return True
        if is_chrome(element):
            # A side bar or a footnote may hold results.
            return element.find(".//table") is None and "%" not in words_of(element)
        if self._tables or len(element) or not _BARE_COUNT.fullmatch(element.text or ""):
            return False
        return bool(_COUNTER_NAME.search(f"{element.get('class', '')} {element.get('id', '')}"))

    def _enter(self, element: Element) -> None:
        if element.tag not in _INLINE:
            self._end_line()
            self._blocks.append(element.tag)
        self._tables += element.tag == "table"
        self._links += element.tag == "a"
        self._has_link |= bool(self._links)
        if element.tag == "time" and element.get("datetime"):
            self._times.append(element.get("datetime"))
        self._pieces.append(element.text or "")

    def _leave(self, element: Element) -> None:
        if element.tag not in _INLINE:
            self._end_line()
            self._blocks.pop()
        self._tables -= element.tag == "table"
        self._links -= element.tag == "a"

    def _end_line(self) -> None:
        text = " ".join("".join(self._pieces).split())
        if text or self._times:
            self._lines.append(
                OutlineLine(text, self._blocks[-1], bool(self._tables), self._has_link, tuple(self._times))
            )
        self._pieces, self._times, self._has_link = [], [], False
