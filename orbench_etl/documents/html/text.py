"""The words of inline HTML, with footnote marks kept apart and numbers kept from running together."""

import re

from bs4 import Tag
from bs4.element import NavigableString, PageElement, PreformattedString

from orbench_etl.documents.html.elements import PICTURES, SPOKEN_ONLY, attribute, child_tags, is_skipped, starts_line
from orbench_etl.documents.model import Mark, Text, join
from orbench_etl.documents.offsets import unstamp, without_stamps

_ONE_MARK = r"(?:\d{1,3}|[a-z]|[*∗†‡§¶#◊♦△⋆★+]{1,4})"
_MARK = re.compile(rf"[\[(]?({_ONE_MARK}(?:, ?{_ONE_MARK}|[*∗†‡§¶])*)[\])]?")
_DECIMAL = re.compile(r"\d+\.\d+")
_RAISED_STYLE = re.compile(r"vertical-align\s*:\s*super", re.I)
_NOTE_REFERENCE = re.compile(r"#(user-content-)?(fn|ftn|footnote|note|cite_note)|noteref|footnote-?ref", re.I)
# These only change the type, so they may begin in the middle of a word.
_TYPE_STYLES = frozenset({"a", "b", "code", "em", "font", "i", "ins", "mark", "mi", "mn", "mo", "strong", "u", "wbr"})
_CELL_PARTS = frozenset({"td", "th", "tr"})


class LineBuilder:
    """Collects what stands between two line breaks."""

    def __init__(self) -> None:
        self._pieces: list[tuple[str, bool]] = []
        self._words_apart = False

    def add(self, node: PageElement) -> None:
        """A string, a raised element, or nothing for a comment."""
        if isinstance(node, Tag):
            self._pieces.append((node.get_text(), True))
        elif isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            self._add_words(str(node))

    def ends_in_digit(self) -> bool:
        return bool(self._pieces) and self._pieces[-1][0][-1:].isdigit()

    def keep_words_apart(self) -> None:
        self._words_apart = True

    def _add_words(self, words: str) -> None:
        if self._pieces and not self._pieces[-1][1]:
            before, after = self._pieces[-1][0][-1:], without_stamps(words)[:1]
            # Style sheets set apart what the markup does not. Digits that touch would make a number nobody printed.
            if (before + after).isdigit() or (self._words_apart and (before + after).isalnum()):
                words = " " + words
        self._words_apart = False
        self._pieces.append((words, False))

    def take(self) -> Text:
        pieces, self._pieces = self._pieces, []
        if not any(words.strip() for words, raised in pieces if not raised):
            # Model cards put whole cells in <sup> to make them small.
            return unstamp(_collapsed(" ".join(words for words, _ in pieces)))
        stamped = ""
        marks = []
        for index, (words, raised) in enumerate(pieces):
            following = without_stamps(pieces[index + 1][0]) if raised and index + 1 < len(pieces) else ""
            if raised and not _is_exponent_in_a_name(stamped, following):
                marks.append(Mark(len(without_stamps(_collapsed(stamped))), _mark_in(words) or without_stamps(words)))
                stamped += " " if following[:1].isdigit() else ""
            else:
                stamped += words
        text = unstamp(_collapsed(stamped))
        return Text(text.string, text.spans, tuple(marks))


def is_mark(tag: Tag) -> bool:
    """Raised text that is short enough to be a footnote's sign."""
    if "data-note" in tag.attrs:
        return True
    if tag.name == "a":
        raised = bool(_NOTE_REFERENCE.search(" ".join(attribute(tag, name) for name in ("href", "role", "class"))))
    elif tag.parent and tag.parent.name == "msup":
        raised = tag.find_previous_sibling() is not None
    else:
        raised = tag.name == "sup" or bool(_RAISED_STYLE.search(attribute(tag, "style")))
    return raised and _mark_in(tag.get_text()) is not None


def text_of(tag: Tag, line_break: str = "\n") -> Text:
    """All that a cell, a caption or a heading says. A cell that is only a logo says what its picture is called."""
    line = LineBuilder()
    lines: list[Text] = []
    _gather(tag, line, lines, in_own_table=False)
    text = join([*lines, line.take()], line_break)
    if not text.string and (spoken := tag.find("span", class_=SPOKEN_ONLY)):
        return text_of(spoken, line_break)
    if not text.string and (image := tag.find("img")):
        return Text(_collapsed(without_stamps(attribute(image, "alt"))))
    return text


def _gather(tag: Tag, line: LineBuilder, lines: list[Text], *, in_own_table: bool) -> None:
    shown = {id(child) for child in child_tags(tag)}
    for child in tag.children:
        if not isinstance(child, Tag) or (id(child) in shown and is_mark(child)):
            line.add(child)
        elif id(child) not in shown or child.name in PICTURES or (child.name in _CELL_PARTS and not in_own_table):
            # After an unclosed tag, the parser puts the next cells inside this one.
            continue
        elif child.name == "br" or starts_line(child):
            lines.append(line.take())
            _gather(child, line, lines, in_own_table=in_own_table or child.name == "table")
            lines.append(line.take())
        else:
            _gather_inline(child, line, lines, in_own_table)


def _gather_inline(tag: Tag, line: LineBuilder, lines: list[Text], in_own_table: bool) -> None:
    if tag.name == "sub" and line.ends_in_digit() and _DECIMAL.fullmatch(without_stamps(tag.get_text())):
        # A small number after a score is its spread, which other tables print in brackets.
        line.add(NavigableString(f" ({tag.get_text()})"))
        return
    if tag.name not in _TYPE_STYLES:
        line.keep_words_apart()
    _gather(tag, line, lines, in_own_table=in_own_table)
    if tag.name not in _TYPE_STYLES:
        line.keep_words_apart()


def preformatted(tag: Tag) -> Text:
    """The text of a <pre>, with every space in its place."""
    parts = []
    for node in tag.descendants:
        if isinstance(node, Tag):
            parts.append("\n" if node.name == "br" else "")
        elif not isinstance(node, PreformattedString) and not (node.parent and is_skipped(node.parent)):
            parts.append(str(node))
    return unstamp("".join(parts))


def _mark_in(stamped: str) -> str | None:
    mark = _MARK.fullmatch(without_stamps(stamped).strip())
    return mark[1] if mark else None


def _is_exponent_in_a_name(before: str, after: str) -> bool:
    """As in τ²-Bench, where the word goes on after the raised digit."""
    return before[-1:].isalpha() and bool(re.match(r"-?[^\W\d]", after))


def _collapsed(text: str) -> str:
    return " ".join(text.split())
