"""Pages that a reviewer should look at, because a score may stand there that was not read."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from orbench_etl.documents import line_roles
from orbench_etl.documents.model import Picture, plain_text
from orbench_etl.domain import warnings
from orbench_etl.domain.claims import Finding
from orbench_etl.domain.documents import Notice
from orbench_etl.extract import mentions
from orbench_etl.extract.context import DocumentContext
from orbench_etl.extract.mentions import Hit
from orbench_etl.extract.naming import Namer

CAPTION_LINES = 4
MIN_RUNNING_PAGES = 3

_POINTS_TO_A_FIGURE = re.compile(r"\b(?:Fig(?:ure|\.)\s*\d[\w.]*|(?:chart|figure|graph|plot) (?:below|above))", re.I)
_TWO_SCORES = re.compile(r"(?:\s[|\s]*\d{1,3}(?:[.,]\d+%?|%)\S*){2}")


def notices(
    source: DocumentContext, namer: Namer, hits: Sequence[Hit], findings: Sequence[Finding]
) -> tuple[Notice, ...]:
    read = {finding.place.page for finding in findings}
    found: dict[tuple[str, int | None], Notice] = {}
    quotes = {hit: mentions.quote(source, hit) for hit in hits}
    repeats = Counter(quotes.values())
    for hit in hits:
        is_running_header = repeats[quotes[hit]] >= max(MIN_RUNNING_PAGES, len(source.texts) / 3)
        if source.page(hit.index) not in read and not (is_running_header and source.document.paged):
            for notice in _notices_at(source, hit):
                found.setdefault((notice.name, notice.page), notice)
    if hits and not findings and not source.document.paged and (beside := _picture_beside_name(source, namer)):
        found.setdefault((beside.name, None), beside)
    damaged = (Notice(warnings.PAGE_NOT_READ, source.page(index)) for index in sorted(source.damaged_pages))
    return (*found.values(), *damaged)


def _notices_at(source: DocumentContext, hit: Hit) -> Iterator[Notice]:
    page, text, said = source.page(hit.index), source.texts[hit.index], mentions.quote(source, hit)
    caption = _caption_over(text, hit)
    is_label = not line_roles.reads_as_prose(said) and not said.endswith(".")
    if caption and caption[0] == "Figure":
        yield Notice(warnings.CHART_ONLY, page, " ".join(caption))
    elif (caption and mentions.has_rows(text)) or (is_label and _TWO_SCORES.search(said)):
        yield Notice(warnings.TABLE_NOT_READ, page, said)
    elif figure := _POINTS_TO_A_FIGURE.search(said):
        yield Notice(warnings.CHART_ONLY, _page_of(source, figure[0]) or page, figure[0].rstrip("."))
    elif source.document.paged and (is_label or caption) and _shows_a_chart(source, hit.index):
        yield Notice(warnings.CHART_ONLY, page, said)


def _caption_over(text: str, hit: Hit) -> tuple[str, str] | None:
    """The label of the caption in which the name stands."""
    lines = text[: text.find("\n", hit.end) if "\n" in text[hit.end :] else len(text)].split("\n")
    for line in reversed(lines[-CAPTION_LINES:]):
        if not line.strip():
            return None
        if label := line_roles.caption_of(line):
            return label
    return None


def _page_of(source: DocumentContext, reference: str) -> int | None:
    label = ("Figure", reference.split()[-1].removeprefix("Fig.").rstrip("."))
    pages = (index for index, text in enumerate(source.texts) if label[1] in text and "Fig" in text)
    found = (
        index
        for index in pages
        if any(line_roles.caption_of(line) == label for line in source.texts[index].split("\n"))
    )
    return next(map(source.page, found), None)


def _shows_a_chart(source: DocumentContext, index: int) -> bool:
    labels = map(line_roles.caption_of, source.texts[index].split("\n"))
    return any(label and label[0] == "Figure" for label in labels) or source.document.has_picture(index)


def _picture_beside_name(source: DocumentContext, namer: Namer) -> Notice | None:
    blocks = source.blocks(0)
    for position, block in enumerate(blocks):
        if isinstance(block, Picture):
            texts = (plain_text(each) for each in blocks[max(position - 2, 0) : position + 2])
            if any(map(namer.find, texts)):
                return Notice(warnings.CHART_ONLY, None, block.description or None)
    return None
