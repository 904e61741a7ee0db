"""Pipe tables, as a block rule for markdown-it.

Its own rule keeps no offsets, and follows the standard where authors do not: it gives up when the rule under the
header has another width, drops a row's extra cells, and takes the next sentence for a row.
"""

import re

from markdown_it.rules_block import StateBlock, html_block

from orbench_etl.documents.offsets import stamp_markdown

_RULE = re.compile(r"\|?\s*:?[-–—=]+:?\s*(\|\s*:?[-–—=]*:?\s*)*")
_WRAPPER = re.compile(r"</?(?:div|center|details|summary|p|br)\b", re.I)
_PIPE = re.compile(r"(?<!\\)\|")


def pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not _starts_table(state, start, end):
        return False
    if silent:
        return True
    last = start + 1
    while last < end and _is_row(state, last) and not (last > start + 1 and _is_header(state, last, end)):
        last += 1
    state.push("table_open", "table", 1)
    for line in range(start, last):
        if line != start + 1 or not _is_rule(state, line):
            _push_row(state, line)
    state.push("table_close", "table", -1)
    state.line = last
    return True


def html_up_to_a_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """By the standard, HTML runs to the next blank line, and swallows a table that directly follows a <div>."""
    if not silent and _WRAPPER.match(_line(state, start)):
        line = start + 1
        while line < end and not state.isEmpty(line) and not _is_header(state, line, end):
            line += 1
        end = line
    return html_block(state, start, end, silent)


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _is_row(state: StateBlock, line: int) -> bool:
    return state.sCount[line] >= state.blkIndent and bool(_PIPE.search(_line(state, line)))


def _is_rule(state: StateBlock, line: int) -> bool:
    return _is_row(state, line) and bool(_RULE.fullmatch(_line(state, line)))


def _is_header(state: StateBlock, line: int, end: int) -> bool:
    """A row over a rule. Authors also rule off a table's last rows, and those hold scores."""
    has_scores = re.search(r"\|[\s*]*\d+\.\d+[\s*%]*\|", _line(state, line))
    return line + 1 < end and _is_rule(state, line + 1) and not has_scores


def _starts_table(state: StateBlock, start: int, end: int) -> bool:
    if start + 1 >= end or not _is_row(state, start) or not _is_row(state, start + 1):
        return False
    return _is_rule(state, start + 1) or all(_line(state, line).startswith("|") for line in (start, start + 1))


def _push_row(state: StateBlock, line: int) -> None:
    if _is_rule(state, line):
        return
    row = stamp_markdown(_line(state, line), state.bMarks[line] + state.tShift[line])
    cells = _PIPE.split(row)
    state.push("tr_open", "tr", 1)
    for cell in cells[not cells[0] : len(cells) - (not cells[-1])]:
        state.push("td_open", "td", 1)
        inline = state.push("inline", "", 0)
        inline.content, inline.children = cell.strip(" \t").replace("\\|", "|"), []
        state.push("td_close", "td", -1)
    state.push("tr_close", "tr", -1)
