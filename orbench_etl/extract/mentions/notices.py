"""Pages that a reviewer should look at, because a score may stand there that was not read."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from orbench_etl.documents import line_roles
from orbench_etl.domain import warnings
from orbench_etl.domain.claims import Finding
from orbench_etl.domain.documents import Notice
from orbench_etl.domain.exhibits import CellRole, Content, Exhibit, GridCell, SkipReason
from orbench_etl.extract.mentions import search
from orbench_etl.extract.mentions.search import Hit
from orbench_etl.extract.naming import Namer
from orbench_etl.extract.text import DocumentText

CAPTION_LINES = 4
CAPTION_CHARACTERS = 2000
MIN_RUNNING_PAGES = 3

_UNCLEAR = (SkipReason.UNCLEAR_LABELS, SkipReason.UNCLEAR_CELL)
_POINTS_TO_A_FIGURE = re.compile(r"\b(?:Fig(?:ure|\.)\s*\d[\w.]*|(?:chart|figure|graph|plot) (?:below|above))", re.I)
_TWO_SCORES = re.compile(r"(?:\s[|\s]*\d{1,3}(?:[.,]\d+%?|%)\S*){2}")


def notices(
    content: Content, source: DocumentText, namer: Namer, hits: Sequence[Hit], findings: Sequence[Finding]
) -> tuple[Notice, ...]:
    if not hits:
        return ()
    found = [*_unread_tables(content, namer), *_refused_charts(content, namer)]
    read = {finding.place.page for finding in findings}
    quotes = {hit: search.quote(source, hit) for hit in hits if source.page(hit.index) not in read}
    repeats = Counter(quotes.values())
    for hit, said in quotes.items():
        is_running_header = source.paged and repeats[said] >= max(MIN_RUNNING_PAGES, len(source.texts) / 3)
        found += [] if is_running_header else _notices_at(content, source, hit, said)
    if not findings and not source.paged:
        beside = (each for each in content.pictures if namer.find(each.near_words))
        found += [Notice(warnings.CHART_ONLY, None, each.description or None) for each in beside]
    first = {(each.name, each.page): each for each in reversed(found)}
    return tuple(reversed(first.values()))


def unread_cells(exhibit: Exhibit) -> list[GridCell]:
    """The numbers that may be scores, and whose labels were not understood."""
    return [cell for cell in exhibit.cells if cell.skipped and cell.skipped in _UNCLEAR]


def _unread_tables(content: Content, namer: Namer) -> Iterator[Notice]:
    """Part of a table may have been read, and the benchmark's own row or column not."""
    for exhibit in content.exhibits:
        unread = unread_cells(exhibit)
        for label in (cell for cell in exhibit.cells if unread and cell.role is not CellRole.VALUE):
            if any(cell.row == label.row or cell.column == label.column for cell in unread) and namer.find(label.text):
                yield Notice(warnings.TABLE_NOT_READ, exhibit.page, label.text)


def _refused_charts(content: Content, namer: Namer) -> Iterator[Notice]:
    refused = (each for each in content.pictures if each.refusal and namer.find(each.near_words))
    return (Notice(warnings.CHART_NOT_READ, each.page, each.refusal) for each in refused)


def _notices_at(content: Content, source: DocumentText, hit: Hit, said: str) -> Iterator[Notice]:
    page, text = source.page(hit.index), source.texts[hit.index]
    caption = _caption_over(text, hit)
    is_label = not line_roles.reads_as_prose(said) and not said.endswith(".")
    if caption and caption[0] == "Figure":
        yield Notice(warnings.CHART_ONLY, page, " ".join(caption))
    elif (caption and line_roles.has_rows(text)) or (is_label and _TWO_SCORES.search(said)):
        yield Notice(warnings.TABLE_NOT_READ, page, said)
    elif figure := _POINTS_TO_A_FIGURE.search(said):
        yield Notice(warnings.CHART_ONLY, _page_of(source, figure[0]) or page, figure[0].rstrip("."))
    elif source.paged and (is_label or caption) and _shows_a_chart(content, hit.index):
        yield Notice(warnings.CHART_ONLY, page, said)


def _caption_over(text: str, hit: Hit) -> tuple[str, str] | None:
    """The label of the caption in which the name stands."""
    end = text.find("\n", hit.end)
    lines = text[max(hit.start - CAPTION_CHARACTERS, 0) : end if end >= 0 else None].split("\n")
    for line in reversed(lines[-CAPTION_LINES:]):
        if not line.strip():
            return None
        if label := line_roles.caption_of(line):
            return label
    return None


def _page_of(source: DocumentText, reference: str) -> int | None:
    label = ("Figure", reference.split()[-1].removeprefix("Fig.").rstrip("."))
    pages = (index for index, text in enumerate(source.texts) if label[1] in text and "Fig" in text)
    found = (
        index
        for index in pages
        if any(line_roles.caption_of(line) == label for line in source.texts[index].split("\n"))
    )
    return next(map(source.page, found), None)


def _shows_a_chart(content: Content, index: int) -> bool:
    labels = map(line_roles.caption_of, content.texts[index].split("\n"))
    return any(label and label[0] == "Figure" for label in labels) or any(x.page == index + 1 for x in content.pictures)
