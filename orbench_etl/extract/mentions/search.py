"""Where a document names a benchmark, found in its plain text."""

import re
from dataclasses import dataclass

from orbench_etl.documents import line_roles
from orbench_etl.domain.documents import Mention
from orbench_etl.extract.naming import Namer
from orbench_etl.extract.prose import sentences
from orbench_etl.extract.text import DocumentText

MAX_MENTIONS = 40
MAX_PASSAGES = 200
# In characters.
QUOTE_REACH = 260
PASSAGE_REACH = 420

_ITEM_BREAK = re.compile(r"\n\s*\n|\n(?=\s*[•●|])")


@dataclass(frozen=True)
class Hit:
    index: int
    start: int
    end: int


def find_hits(source: DocumentText, namer: Namer) -> list[Hit]:
    pages = [index for index, text in enumerate(source.lowered) if namer.may_be_in(text)]
    return [
        Hit(index, *match.span()) for index in pages for match in namer.find(source.texts[index], source.lowered[index])
    ]


def _around(source: DocumentText, hit: Hit, reach: int) -> tuple[str, str]:
    """The text before the name and from the name on, within its paragraph."""
    text = source.texts[hit.index]
    before = _ITEM_BREAK.split(text[max(hit.start - reach, 0) : hit.start])[-1]
    return before, text[hit.start : hit.end] + _ITEM_BREAK.split(text[hit.end : hit.end + reach])[0]


def quote(source: DocumentText, hit: Hit) -> str:
    """The sentence that holds the name; in a table, its line."""
    before, after = _around(source, hit, QUOTE_REACH)
    line = before.rpartition("\n")[2] + after[: hit.end - hit.start] + after[hit.end - hit.start :].partition("\n")[0]
    if not line_roles.reads_as_prose(line, 4) and (
        line_roles.ends_like_a_row(line) or not line.rstrip().endswith((".", ","))
    ):
        return line_roles.cleaned(line)
    text = before + after
    return next(line_roles.cleaned(text[start:end]) for start, end in sentences.split(text) if end > len(before))


def passages(source: DocumentText, hits: list[Hit]) -> list[str]:
    """Each sentence that names the benchmark, with the two that follow: they often describe how it was run."""
    found = []
    for hit in hits[:MAX_PASSAGES]:
        before, after = _around(source, hit, PASSAGE_REACH)
        spans = [span for span in sentences.split(before + after) if span[1] > len(before)][:3]
        text = line_roles.cleaned((before + after)[spans[0][0] : spans[-1][1]])
        if line_roles.reads_as_prose(text):
            found.append(text)
    return list(dict.fromkeys(found))


def mentions(source: DocumentText, hits: list[Hit]) -> tuple[Mention, ...]:
    """A running header is quoted once."""
    found: dict[str, Mention] = {}
    for hit in hits:
        text = quote(source, hit)
        if text not in found:
            found[text] = Mention(text, source.page(hit.index), source.section_at(hit.index, hit.start))
        if len(found) == MAX_MENTIONS:
            break
    return tuple(found.values())
