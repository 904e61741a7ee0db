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
MIN_ROWS = 2

_NUMBER = re.compile(r"\w +(?:\d{2,4}|\d\.\d+) ")
_LETTER = re.compile(r"[^\W\d]")
_NO_ROW = re.compile(r"\d\)?[.:]\s*$|\bdoi: |\bSection [\d.]+\)\s*$| = .*\)\s*$")
_SENTENCE_REPORTS = re.compile(
    r"achiev|[Ss]cor|reach|attain|obtain|refus|solv|[Aa]ccura|\brat(?:e|ing)|erform|esult|\b[Oo]n [A-Z]|: \d"
)


def pages_with_numbers(source: DocumentContext, among: Sequence[int], *, ocr: bool) -> list[int]:
    if not source.paged or ocr:
        return list(among)
    return [index for index in among if _may_hold_a_score(source.texts[index])]


def _may_hold_a_score(text: str) -> bool:
    scores = list(sentences.SCORE.finditer(text))
    return len(scores) >= MANY_SCORES or _has_a_table(text) or any(_may_be_stated(text, each) for each in scores)


def _has_a_table(text: str) -> bool:
    """References, code and the ticks of a plot end lines in numbers too, but have a full stop after or no label."""
    lines = text.split("\n")
    rows = [line for line in lines if line_roles.has_rows(line) and not _NO_ROW.search(line)]
    if any(map(_LETTER.search, rows)) or len(rows) > 1:
        return True
    # A leaderboard's rows end in words, and its ratings have no decimals.
    has_caption = any(
        line.lstrip().startswith(("Tab", "TAB", "[Tab")) and line_roles.caption_of(line) for line in lines
    )
    return has_caption and sum(bool(_NUMBER.search(x)) and not line_roles.reads_as_prose(x) for x in lines) >= MIN_ROWS


def _may_be_stated(text: str, score: re.Match[str]) -> bool:
    # Here, so that a run that finds no page about its benchmark imports no reader of sentences.
    from orbench_etl.extract.prose.scores import may_be_a_score

    start = max(score.start() - 150, 0)
    nearby = text[start : score.end() + 80].replace("\n", " ")
    return bool(_SENTENCE_REPORTS.search(nearby)) and may_be_a_score(nearby, score.start() - start)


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
