"""Markdown into blocks. It is rendered as HTML, since model cards mix the two freely, and read as that."""

import html
import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.html.reader import blocks_of, parse
from orbench_etl.documents.limits import MAX_ELEMENTS
from orbench_etl.documents.markdown.model_index import model_index
from orbench_etl.documents.markdown.tables import html_up_to_a_table, pipe_table
from orbench_etl.documents.model import Block, FlowDocument, Heading, Text
from orbench_etl.documents.offsets import stamp_html, stamp_markdown, stamp_text

_MAX_NESTING = 100
"""Of lists and quotations. The parser silently drops what lies deeper."""
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?=\s*(?:#.*\n\s*)*[\w-]+ ?[:=]).*?\n\1[ \t]*$", re.S | re.M)
_TITLE = re.compile(r"""^title ?[:=] *["']?(.+?)["']? *$""", re.M)
_NOTE_DEFINITION = re.compile(r"^( {0,3}\[\^[^\]\s]+\]):", re.M)
_NOTE = re.compile(r"(\n?)\[\^([^\]\s]+)\]")
_RAISED = re.compile(r"\^([^\s^]{1,20})\^")
_HIDING_TAG = re.compile(r"<(?=(script|style|textarea|title|template|select|iframe|object|svg|nav|del|s)[\s>])", re.I)
_END_TAG = re.compile(r"</(\w+)")
_COLUMN_GAP = re.compile(r"\S(?: {3,}|\t+)\S")
_FORMULA = re.compile(r"\$(?=[^$\n]{0,200}[\\^_]|[^$\s]{1,200}\$)([^$\n]{1,200})\$")
_TEX = (
    (re.compile(r"\\(?:text\w*|math\w+|underline|bm|boldsymbol|small|scriptsize|tiny)\b ?|\\(?=%)|\\[,;! ]"), ""),
    (re.compile(r"\\pm\b ?"), "±"),
    (re.compile(r"\\dag(?:ger)?\b"), "†"),
    (re.compile(r"\\ddag(?:ger)?\b"), "‡"),
    (re.compile(r"\\uparrow\b"), "↑"),
    (re.compile(r"\\downarrow\b"), "↓"),
    (re.compile(r"\\tau\b"), "τ"),
    (re.compile(r"\\(?:ast|star)\b|\*"), "&ast;"),
    (re.compile(r"\^(?:\{([^{}]*)\}|([^\s{}-]+))"), r"<sup>\1\2</sup>"),
    (re.compile(r"_\{([^{}]*)\}"), r" \1"),
    (re.compile(r"[{}]"), ""),
)


def read_markdown(source: str) -> FlowDocument:
    if source.count("\n") + source.count("|") > 2 * MAX_ELEMENTS:
        raise UnreadableError(f"The Markdown has more than the limit of {MAX_ELEMENTS:,} elements. Split it.")
    blocks: list[Block] = []
    # Each change to the source keeps its length, so that offsets hold.
    if front_matter := _FRONT_MATTER.match(source):
        if title := _TITLE.search(front_matter[0]):
            blocks.append(Heading(Text(title[1]), level=0))
        if "model-index" in front_matter[0] and (results := model_index(front_matter[0].rstrip().removesuffix("---"))):
            blocks.append(results)
        source = "\n" * front_matter.end() + source[front_matter.end() :]
    source = _NOTE_DEFINITION.sub(r"\1 ", source)
    return FlowDocument(blocks + blocks_of(parse(_without_open_ends(_PARSER.render(source)))))


def _without_open_ends(rendered: str) -> str:
    """A card that talks about a tag, such as the token <s>, must not lose all that follows it."""
    closed = {end[1].lower(): end.start() for end in _END_TAG.finditer(rendered)}
    return _HIDING_TAG.sub(lambda tag: "<" if closed.get(tag[1].lower(), -1) > tag.start() else "&lt;", rendered)


def _stamp_numbers(state: StateCore) -> None:
    """Runs between the block stage, which knows lines, and the inline stage, which forgets them."""
    lines = state.src.split("\n")
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line) + 1)
    for token in state.tokens:
        if token.level >= _MAX_NESTING - 1:
            raise UnreadableError(f"The Markdown is nested deeper than the limit of {_MAX_NESTING} levels. Flatten it.")
        if token.map and token.content:
            _stamp_token(token, lines, starts, *token.map)
        if token.type == "inline":
            content = _NOTE.sub(_note_as_html, _FORMULA.sub(_formula_as_html, token.content))
            token.content = _RAISED.sub(r"<sup>\1</sup>", content)


def _stamp_token(token: Token, lines: list[str], starts: list[int], first: int, last: int) -> None:
    source = "\n".join(lines[first:last])
    if token.type == "inline" and _is_layout_text(lines[first:last]):
        token.type, token.content = "html_block", f"<pre>{html.escape(stamp_text(source, starts[first]))}</pre>"
        return
    stamp: Callable[[str, int], str] = {"fence": stamp_text, "html_block": stamp_html}.get(token.type, stamp_markdown)
    first += token.type == "fence"
    whole = source.find(token.content.rstrip("\n")) if token.type != "fence" else -1
    if whole >= 0:
        token.content = stamp(token.content, starts[first] + whole)
        return
    # Inside a list or a quotation, each line has lost a prefix of its own.
    parts = token.content.split("\n")
    for index, part in enumerate(parts[: len(lines) - first]):
        indent = len(part) - len(part.lstrip())
        if (column := lines[first + index].rfind(part.strip())) >= 0:
            parts[index] = stamp(part, starts[first + index] + column - indent)
    token.content = "\n".join(parts)


def _is_layout_text(lines: list[str]) -> bool:
    """Columns that are lined up with spaces, in a paragraph that was never put in a code fence."""
    aligned = sum(bool(_COLUMN_GAP.search(line.strip().lstrip("-*+ "))) for line in lines)
    return aligned >= 2 and 2 * aligned > len(lines) and not any("</" in line or "](" in line for line in lines)


def _note_as_html(note: re.Match[str]) -> str:
    """A footnote's name may be a word, but it is a mark all the same."""
    return f"{'<br>' if note[1] else ''}<sup data-note>{html.escape(note[2])}</sup>"


def _formula_as_html(formula: re.Match[str]) -> str:
    text = formula[1]
    for pattern, replacement in _TEX:
        text = pattern.sub(replacement, text)
    return text


def _parser() -> MarkdownIt:
    # Indented lines are far more often the inside of an HTML table than code.
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable("strikethrough").disable("code")
    parser.block.ruler.before("fence", "pipe_table", pipe_table, {"alt": ["paragraph", "reference"]})
    parser.block.ruler.at("html_block", html_up_to_a_table, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.core.ruler.after("block", "stamp_numbers", _stamp_numbers)
    return parser


_PARSER = _parser()
