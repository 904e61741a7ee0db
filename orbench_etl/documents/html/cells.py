"""A table cell's text, with its weight and indent."""

from dataclasses import replace

from bs4 import Tag

from orbench_etl.documents.html.elements import attribute
from orbench_etl.documents.html.styles import PIXELS_PER_EM, pixels, style_of
from orbench_etl.documents.html.text import text_of
from orbench_etl.documents.indents import leading_ems
from orbench_etl.documents.latex import without_latex
from orbench_etl.documents.model import Text

_BOLD_WEIGHTS = ("bold", "bolder", "600", "700", "800", "900")


def cell_text(cell: Tag) -> Text:
    """Its indent is still counted from the cell's own edge."""
    text = without_latex(text_of(cell))
    strings = [string for string in cell.strings if string.strip(" \t\n")] if text.string else []
    wrappers = [_wrappers(string.parent, cell) for string in strings if string.strip()]
    if not wrappers:
        return text
    before = "".join(strings[: next(at for at, string in enumerate(strings) if string.strip()) + 1])
    indent = leading_ems(before) + sum(map(_left_space, wrappers[0])) / PIXELS_PER_EM
    is_bold = all(any(map(_is_bold, tags)) for tags in wrappers)
    return replace(text, indent=indent, bold=is_bold) if indent or is_bold else text


def _wrappers(tag: Tag | None, cell: Tag) -> list[Tag]:
    """From the element out to the cell."""
    return [cell] if tag is None or tag is cell else [tag, *_wrappers(tag.parent, cell)]


def _is_bold(tag: Tag) -> bool:
    if weight := style_of(tag).get("font-weight"):
        return weight in _BOLD_WEIGHTS
    return tag.name in ("b", "strong", "th") or "ltx_font_bold" in attribute(tag, "class")


def _left_space(tag: Tag) -> float:
    padding = ""
    style = style_of(tag)
    for name, value in style.items():
        sides = value.split() or [""]
        padding = (
            value
            if name == "padding-left"
            else (sides * 4)[1 if len(sides) == 3 else 3]
            if name == "padding"
            else padding
        )
    return sum(pixels(length) or 0 for length in (padding, style.get("text-indent", ""), style.get("margin-left", "")))
