"""What an HTML element is for: whether it is shown, starts a new line, or is a picture worth a look."""

import re
from pathlib import PurePosixPath

from bs4 import Tag

from orbench_etl.documents.html.pictures import is_decoration
from orbench_etl.documents.html.styles import style_of
from orbench_etl.documents.model import Picture
from orbench_etl.documents.offsets import without_stamps

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
PICTURES = frozenset({"img", "svg", "canvas", "iframe", "embed", "object"})
SPOKEN_ONLY = re.compile(r"\b(sr-only|visually-?hidden)\b")
_BLOCKS = HEADINGS | {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "html", "li", "main", "ol", "p", "pre"),
    *("section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul"),
}
# Struck-out text is a value that its author took back.
_NEVER_READ = frozenset(
    {"annotation", "annotation-xml", "del", "dialog", "nav", "s", "script", "select", "strike", "style", "template"}
    | {"textarea", "title"}
)
_FURNITURE_ROLES = frozenset({"navigation", "dialog", "menu", "search", "tooltip"})

_BLOCK_DISPLAYS = ("block", "flex", "grid")
# Tabs, folded sections and slides open on a click; React streams whole pages as hidden parts with ids like "S:0".
_OPENS_LATER = re.compile(r"\btab(s|pane|panel|content)?\b|panel|collaps|accordion|slide|until-found|\bS:\d")
_OPEN = re.compile(r"active|open|show|current|selected|visible")
_OVERLAY = re.compile(r"modal\b|cookie-", re.I)
_NOTES = re.compile(r"note", re.I)

_MIN_CHART_LABELS = 4
_MAX_DESCRIPTION = 2000


def attribute(tag: Tag, name: str) -> str:
    value = tag.attrs.get(name) or ""
    return value if isinstance(value, str) else " ".join(value)


def child_tags(tag: Tag) -> list[Tag]:
    return [child for child in tag.children if isinstance(child, Tag) and not is_skipped(child)]


def starts_line(tag: Tag) -> bool:
    return tag.name in _BLOCKS or _display(tag) in _BLOCK_DISPLAYS


def _display(tag: Tag) -> str | None:
    return style_of(tag).get("display") if "display" in attribute(tag, "style").lower() else None


def is_skipped(tag: Tag) -> bool:
    """Whether no reader of the page would take this for part of the document."""
    if tag.name in _NEVER_READ or attribute(tag, "role") in _FURNITURE_ROLES:
        return True
    if tag.name == "noscript" or (tag.name == "div" and _OVERLAY.match(attribute(tag, "class"))):
        return not tag.find(["table", "article"])
    if tag.name == "footer":
        return _is_site_footer(tag)
    return _is_hidden(tag) and not opens_later(tag)


def _is_site_footer(tag: Tag) -> bool:
    holds_notes = _NOTES.search(attribute(tag, "class") + attribute(tag, "id")) or tag.find(["ol", "sup", "table"])
    return not holds_notes and not tag.find_parent(["article", "main", "figure", "section"])


def _is_hidden(tag: Tag) -> bool:
    if not tag.attrs:
        return False
    # Formulas are often printed twice, once for the eye and once for screen readers.
    is_copy = "katex-html" in attribute(tag, "class")
    is_spoken = tag.name == "span" and bool(SPOKEN_ONLY.search(attribute(tag, "class")))
    return is_copy or is_spoken or "hidden" in tag.attrs or _display(tag) == "none"


def opens_later(tag: Tag) -> bool:
    if tag.name in ("html", "body", "main", "article"):
        return True
    if tag.name not in ("div", "section", "table"):
        return False
    names = " ".join(attribute(tag, name) for name in ("role", "class", "id", "hidden"))
    return bool(_OPENS_LATER.search(names) or tag.find(["h1", "main", "article"])) or _has_open_twin(tag)


def _has_open_twin(tag: Tag) -> bool:
    """One of several panels of a class, of which a script has made another the active one."""
    classes = set(attribute(tag, "class").split())
    near = (*tag.find_previous_siblings(tag.name, limit=12), *tag.find_next_siblings(tag.name, limit=12))
    twins = (set(attribute(other, "class").split()) for other in near)
    return any(classes and classes < twin and _OPEN.search(" ".join(twin - classes)) for twin in twins)


def picture_of(tag: Tag) -> Picture | None:
    """None for a logo, a badge or anything too small to hold results."""
    if tag.name == "svg":
        labels = [without_stamps(label.get_text(" ", strip=True)) for label in tag.find_all(["text", "title"])]
        return Picture(" ".join(labels)[:_MAX_DESCRIPTION]) if len(labels) >= _MIN_CHART_LABELS else None
    address = attribute(tag, "data-src") or attribute(tag, "src") or attribute(tag, "data")
    address = "" if address.startswith("data:") else address
    words = without_stamps(attribute(tag, "alt") or attribute(tag, "aria-label") or attribute(tag, "title"))
    if is_decoration(address, *(attribute(tag, name).strip() for name in ("class", "width", "height"))):
        return None
    file_name = PurePosixPath(address.partition("?")[0]).name
    return Picture(" ".join(f"{words} {file_name}".split())[:_MAX_DESCRIPTION])
