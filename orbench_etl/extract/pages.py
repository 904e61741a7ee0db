"""Which pages are laid out. That costs several times a page's plain text, so only those that may hold a score are."""

import re
from collections.abc import Iterator, Sequence

from orbench_etl.documents import line_roles
from orbench_etl.extract import matching
from orbench_etl.extract.context import DocumentContext
from orbench_etl.extract.mentions import search
from orbench_etl.extract.mentions.search import Hit
from orbench_etl.extract.naming import Namer
from orbench_etl.extract.prose import sentences

# A caption this near the top of its page, in characters, may belong to a table on the page before.
PAGE_START = 700
# A section or a table that starts on one page is followed for this many more.
MAX_PAGES_RUN_ON = 2
# So many numbers that look like scores are worth a look, whatever stands around them.
MANY_SCORES = 6

_SENTENCE_REPORTS = re.compile(
    r"achiev|[Ss]cor|reach|attain|obtain|refus|solv|[Aa]ccura|\brat(?:e|ing)|erform|esult|\b[Oo]n [A-Z]|: \d"
)


def pages_with_numbers(source: DocumentContext, among: Sequence[int], *, ocr: bool) -> list[int]:
    if not source.paged or ocr:
        return list(among)
    return [index for index in among if _may_hold_a_score(source.texts[index])]


def _may_hold_a_score(text: str) -> bool:
    nearby = [text[max(match.start() - 150, 0) : match.end() + 80] for match in sentences.SCORE.finditer(text)]
    return len(nearby) >= MANY_SCORES or any(map(_SENTENCE_REPORTS.search, nearby)) or line_roles.has_rows(text)


def pages_about(source: DocumentContext, namers: Sequence[Namer]) -> list[int]:
    """All the pages on which a result can be one of these benchmarks'."""
    return sorted(
        {index for namer in namers for index in _pages_about(source, namer) if 0 <= index < len(source.texts)}
    )


def _pages_about(source: DocumentContext, namer: Namer) -> Iterator[int]:
    hits = search.find_hits(source, namer)
    for hit in hits:
        yield from _pages_for(source, hit)
    yield from (index for index, text in enumerate(source.lowered) if namer.may_be_torn_in(text))
    if hits:
        explained = [short for short, full in source.abbreviations.full.items() if namer.find(full)]
        shorts = [*map(re.escape, explained), *matching.short_forms(namer.benchmark)]
        pattern = re.compile(rf"(?<![\w-])(?:{'|'.join(shorts) or '(?!)'})(?![a-z])")
        yield from (index for index, text in enumerate(source.texts) if pattern.search(text))


def _pages_for(source: DocumentContext, hit: Hit) -> Iterator[int]:
    text = source.texts[hit.index]
    yield hit.index
    if hit.start < PAGE_START and "Tab" in text[: hit.start]:
        yield hit.index - 1
    line = text[text.rfind("\n", 0, hit.start) + 1 : hit.end] + text[hit.end :].partition("\n")[0]
    is_row = line_roles.ends_like_a_row(line)
    rest = text[hit.end :]
    for index in range(hit.index + 1, min(hit.index + 1 + MAX_PAGES_RUN_ON, len(source.texts))):
        if is_row or any(line_roles.heading_level(each) for each in rest.split("\n")[1:]):
            return
        yield index
        rest = "\n" + source.texts[index]
        is_row = line_roles.reads_as_prose(line)
