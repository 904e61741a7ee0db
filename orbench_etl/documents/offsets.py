"""Carries each number's offset in the source through parsers that keep no positions.

Before parsing, a stamp with its offset is written in front of each number. The parser takes the stamp for part of the
word, and afterwards the stamps are turned into spans.
"""

import re
from bisect import bisect_right
from dataclasses import replace

from orbench_etl.documents.model import Block, Picture, Span, Table, Text

SOURCE = "text"

# Unicode reserves these for a program's own use, so no document needs them.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_NUMBER = r"\.?\d+(?:[.,]\d+)*"
_STAMP = re.compile(f"{_OPEN}([0-9]{{1,12}}){_CLOSE}(?=({_NUMBER}))")
_UNSHOWN = r"<!--.*?(?:-->|\Z)|<(?P<raw>script|style)\b.*?(?:</(?P=raw)|\Z)|&#?\w+;|&#\w+"
_HTML_TAG = r"""</?[a-z][^\s<>/]*+(?:=\s*"[^"]*+"|=\s*'[^']*+'|[^<>])*+>"""
# Markdown is stricter about what a tag is, so "a <b but 5.1 > c" stays text.
_MARKDOWN_TAG = r"""</?[a-z][\w-]*+(?:\s++[a-z_:][\w:.-]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))?)*+\s*+/?>"""
_LINK_OR_NOTE = r"\]\([^()\s]*+|\]\[[^\[\]\n]*+\]|\[\^[^\]\s]+\]|\\\."
_IN_HTML = re.compile(f"{_UNSHOWN}|{_HTML_TAG}|(?P<number>{_NUMBER})", re.I | re.S)
_IN_MARKDOWN = re.compile(rf"&#?\w+;|{_MARKDOWN_TAG}|{_LINK_OR_NOTE}|(?P<number>{_NUMBER})", re.I | re.S)
_IN_TEXT = re.compile(f"(?P<number>{_NUMBER})")


def stamp_html(source: str, offset: int = 0) -> str:
    return _stamp(_IN_HTML, source, offset)


def stamp_markdown(source: str, offset: int) -> str:
    return _stamp(_IN_MARKDOWN, source, offset)


def stamp_text(source: str, offset: int) -> str:
    return _stamp(_IN_TEXT, source, offset)


def _stamp(pattern: re.Pattern[str], source: str, offset: int) -> str:
    def stamped(match: re.Match[str]) -> str:
        return f"{_OPEN}{offset + match.start()}{_CLOSE}{match[0]}" if match["number"] else match[0]

    return pattern.sub(stamped, source.replace(_OPEN, "\ufffd"))


def without_stamps(stamped: str) -> str:
    return _STAMP.sub("", stamped)


def unstamp(stamped: str) -> Text:
    """The text, with a span for each number."""
    spans = []
    removed = 0
    for stamp in _STAMP.finditer(stamped):
        start = stamp.start() - removed
        spans.append(Span(start, start + len(stamp[2]), source=SOURCE, offset=int(stamp[1])))
        removed += len(stamp[0])
    return Text(without_stamps(stamped) if spans else stamped, tuple(spans))


def relocate(block: Block, origin: Text) -> Block:
    """A block that was laid out from `origin.string`, with spans that lead to the source instead."""
    if isinstance(block, Picture):
        return block
    if not isinstance(block, Table):
        return replace(block, text=_relocated(block.text, origin))
    cells = {id(cell): _relocated(cell, origin) for row in block.rows for cell in row}
    rows = tuple(tuple(cells[id(cell)] for cell in row) for row in block.rows)
    return replace(block, rows=rows, caption=block.caption and _relocated(block.caption, origin))


def _relocated(text: Text, origin: Text) -> Text:
    spans = []
    for span in text.spans:
        begin, end = span.offset, span.offset + span.end - span.start
        index = bisect_right(origin.spans, begin, key=lambda number: number.end)
        while index < len(origin.spans) and (number := origin.spans[index]).start < end:
            low, high = max(number.start, begin), min(number.end, end)
            shift = span.start - begin
            spans.append(Span(low + shift, high + shift, source=SOURCE, offset=number.offset + low - number.start))
            index += 1
    return replace(text, spans=tuple(spans))
