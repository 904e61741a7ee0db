"""An SVG picture, or an SVG chart inside a page, as a file of its own that a browser can show as an image."""

import re
from dataclasses import dataclass
from html.entities import html5

from lxml import etree

from orbench_etl.documents.decoding import source_text
from orbench_etl.domain.claims import Box

_TAG = re.compile(r"<(/?)svg\b[^>]*?(/?)>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w+;)")
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}


@dataclass(frozen=True)
class Drawing:
    svg: bytes
    view_box: Box


def drawing_at(data: bytes, offset: int) -> Drawing | None:
    """The first outermost `<svg>` that ends after the offset in the source. None if no browser would draw it."""
    source, depth, start = source_text(data), 0, 0
    for tag in _TAG.finditer(source):
        if depth == 0:
            start = tag.start()
        depth = max(depth - 1, 0) if tag[1] else depth + (not tag[2])
        if depth == 0 and tag.end() > offset:
            return _standalone(source[start : tag.end()])
    return None


def _standalone(markup: str) -> Drawing | None:
    """Inside HTML, it needs no namespaces and may use HTML's entities."""
    opening = markup.partition(">")[0]
    lacking = "".join(f' {name}="{value}"' for name, value in _NAMESPACES.items() if f"{name}=" not in opening)
    markup = _ENTITY.sub(lambda entity: html5.get(entity[1], ""), f"{markup[:4]}{lacking}{markup[4:]}")
    try:
        root = etree.fromstring(
            markup.encode(errors="replace"), etree.XMLParser(resolve_entities=False, no_network=True)
        )
    except etree.XMLSyntaxError:
        return None
    sides = _NUMBER.findall(root.get("viewBox") or f"0 0 {root.get('width')} {root.get('height')}")
    if len(sides) != 4:
        return None
    left, top, width, height = map(float, sides)
    root.attrib.update({"viewBox": " ".join(sides), "width": sides[2], "height": sides[3]})
    return Drawing(etree.tostring(root), (left, top, left + width, top + height))
