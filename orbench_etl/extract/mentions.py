"""Where a document names a benchmark, found in its cheap text, and which pages are therefore worth laying out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from orbench_etl.documents import line_roles
from orbench_etl.domain.documents import Mention
from orbench_etl.extract.context import DocumentContext
from orbench_etl.extract.naming import Namer
from orbench_etl.extract.prose import sentences

MAX_MENTIONS = 40
MAX_PASSAGES = 200
# In characters.
QUOTE_REACH = 260
PASSAGE_REACH = 420
MAX_LEAD_IN = 1500
PAGE_START = 700
PAGE_END = 250

_SCORE = re.compile(r"(?<![\w.:/-])\d{1,3}(?:[.,]\d{1,3}(?![\w/]|\.\d)|\s?%| percent)")
_CELL = r"(?:\d*[.,]?\d+\S*|[-–—]|n/a|N/A|±|/|\(\S+\))"
_ROW = re.compile(
    rf"(?:^|\s)\d{{1,3}}[.,]\d\S*(?:[ \t]+{_CELL})*[ \t]*$|\d\s?%\S*[ \t]*$|(?:[ \t]+\d{{1,3}}){{2}}[ \t]*$", re.M
)
_ITEM_BREAK = re.compile(r"\n\s*\n|\n(?=\s*[•●|])")


@dataclass(frozen=True)
class Hit:
    index: int
    start: int
    end: int


def find_hits(source: DocumentContext, namer: Namer) -> list[Hit]:
    pages = [index for index, text in enumerate(source.lowered) if namer.may_be_in(text)]
    return [Hit(index, *match.span()) for index in pages for match in namer.find(source.texts[index])]


def _around(source: DocumentContext, hit: Hit, reach: int) -> tuple[str, str]:
    """The text before the name and from the name on, within its paragraph."""
    text = source.texts[hit.index]
    before = _ITEM_BREAK.split(text[max(hit.start - reach, 0) : hit.start])[-1]
    return before, text[hit.start : hit.end] + _ITEM_BREAK.split(text[hit.end : hit.end + reach])[0]


def quote(source: DocumentContext, hit: Hit) -> str:
    """The sentence that holds the name; in a table, its line."""
    before, after = _around(source, hit, QUOTE_REACH)
    line = before.rpartition("\n")[2] + after[: hit.end - hit.start] + after[hit.end - hit.start :].partition("\n")[0]
    if not line_roles.reads_as_prose(line, 4) and (_ROW.search(line) or not line.rstrip().endswith((".", ","))):
        return line_roles.cleaned(line)
    text = before + after
    return next(line_roles.cleaned(text[start:end]) for start, end in sentences.split(text) if end > len(before))


def passages(source: DocumentContext, hits: list[Hit]) -> list[str]:
    """Each sentence that names the benchmark, with the two that follow: they often describe how it was run."""
    found = []
    for hit in hits[:MAX_PASSAGES]:
        before, after = _around(source, hit, PASSAGE_REACH)
        spans = [span for span in sentences.split(before + after) if span[1] > len(before)][:3]
        text = line_roles.cleaned((before + after)[spans[0][0] : spans[-1][1]])
        if line_roles.reads_as_prose(text):
            found.append(text)
    return list(dict.fromkeys(found))


def mentions(source: DocumentContext, hits: list[Hit]) -> tuple[Mention, ...]:
    """A running header is quoted once."""
    found: dict[str, Mention] = {}
    for hit in hits:
        text = quote(source, hit)
        if text not in found:
            found[text] = Mention(text, source.page(hit.index), source.section_at(hit.index, hit.start))
        if len(found) == MAX_MENTIONS:
            break
    return tuple(found.values())


def has_rows(text: str) -> bool:
    return any(
        not line_roles.reads_as_prose(text[text.rfind("\n", 0, row.start() + 1) + 1 : row.end()], 9)
        for row in _ROW.finditer(text)
    )


def pages_to_lay_out(source: DocumentContext, namer: Namer, hits: list[Hit]) -> list[int]:
    """Laying out a page costs fifty times its cheap text, so only pages that could hold a score are."""
    if not source.document.paged:
        return [0] if hits or namer.may_be_in(source.lowered[0]) else []
    pages = {index for hit in hits for index in _pages_for(source, hit)}
    torn = (index for index, text in enumerate(source.lowered) if index not in pages and namer.may_be_torn_in(text))
    return sorted(pages | {index for index in torn if has_rows(source.texts[index])})


def _pages_for(source: DocumentContext, hit: Hit) -> Iterator[int]:
    text, said = source.texts[hit.index], quote(source, hit)
    is_label = not line_roles.reads_as_prose(said) or bool(line_roles.caption_of(said))
    is_heading = bool(line_roles.heading_level(said))
    rest = text[hit.end :]
    if (
        _SCORE.search(said)
        or (is_heading and _SCORE.search(rest))
        or has_rows(text if is_label or "Table" in text[max(hit.start - 400, 0) : hit.start] else rest)
    ):
        yield hit.index
    is_last_section = not any(line_roles.heading_level(line) for line in rest.split("\n")[1:])
    if (
        hit.index + 1 < len(source.texts)
        and is_last_section
        and _leads_to_next_page(rest, source.texts[hit.index + 1], is_label)
    ):
        yield hit.index + 1


def _leads_to_next_page(rest: str, following: str, is_label: bool) -> bool:
    """A header whose rows go on there, or a short section whose table opens the next page."""
    goes_on = is_label and has_rows(rest[-PAGE_END:]) if has_rows(rest) else len(rest) < MAX_LEAD_IN
    return goes_on and has_rows(following[:PAGE_START])
