"""The lines outside tables to headings and paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import replace

from orbench_etl.documents import line_roles
from orbench_etl.documents.geometry.lines import Line, text_of
from orbench_etl.documents.model import Block, Heading, Paragraph, Text, Word

# In heights of the text.
PARAGRAPH_GAP = 0.85
SIZE_STEP = 1.12
SHORT_LINE = 0.6
UNWRAPPED_LINE_CHARACTERS = 200
MAX_HEADING_WORDS = 12
UNNUMBERED_LEVEL = 9

_UNSPACED_SCRIPT = re.compile("[\u3000-\u9fff\uff00-\uffef]")
_BROKEN_WORD = re.compile(r"(?<![\w-])[A-Za-z]*[a-z]-$")


def build_paragraphs(lines: Sequence[Line], body_size: float, *, ocr: bool = False) -> list[Block]:
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _goes_on(groups[-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [_block(group, body_size, ocr) for group in groups]


def _goes_on(group: list[Line], line: Line) -> bool:
    last = group[-1]
    if last.gap_to(line) > PARAGRAPH_GAP or max(last.size, line.size) > SIZE_STEP * min(last.size, line.size):
        return False
    finished = last.string.endswith((".", ":", "!", "?"))
    if line.is_caption:
        return not finished and line_roles.reads_as_prose(last.string) and last.gap_to(line) < 0.4
    if line_roles.is_list_item(line.string) or (len(group) == 1 and line_roles.heading_level(last.string)):
        return False
    if line_roles.heading_level(line.string) and (finished or len(line.runs) > 1):
        return False
    if len(group) == 1 and last.is_caption:
        return True
    widest = max(each.right - each.left for each in (*group[-2:], line))
    is_short = last.right - last.left < SHORT_LINE * widest and not line.string[0].islower()
    return not is_short and len(last.string) < UNWRAPPED_LINE_CHARACTERS


def _block(lines: list[Line], body_size: float, ocr: bool) -> Block:
    text = _unwrapped(lines)
    words = [word for line in lines for word in line.words]
    level = line_roles.heading_level(text.string) if len(lines) == 1 else None
    stands_out = lines[0].size > SIZE_STEP * body_size or all(word.bold for word in words)
    is_title = (
        text.string.count(" ") < MAX_HEADING_WORDS and text.string[0].isupper() and not text.string.endswith((".", ","))
    )
    if level or (stands_out and is_title and not ocr and not line_roles.caption_of(text.string)):
        return Heading(text, level or UNNUMBERED_LEVEL)
    return Paragraph(text, ocr)


def _unwrapped(lines: list[Line]) -> Text:
    words: list[Word] = []
    separators: list[str] = []
    for line in lines:
        last = words[-1] if words else None
        if last and len(last.text) > 1 and last.text[-1] == "-" and last.text[-2].isalnum():
            separators[-1] = ""
            if _BROKEN_WORD.search(last.text) and line.string[0].islower():
                words[-1] = replace(last, text=last.text[:-1])
        elif last and _UNSPACED_SCRIPT.match(last.text[-1]) and _UNSPACED_SCRIPT.match(line.string):
            separators[-1] = ""
        words += line.words
        separators += " " * len(line.words)
    return text_of(words, separators)
