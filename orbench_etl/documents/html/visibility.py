"""Removes the text that a page's styles hide or strike out. Its elements stay, so that no cell moves."""

import re
from dataclasses import dataclass, replace

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from orbench_etl.documents.html.elements import attribute, is_skipped, opens_later
from orbench_etl.documents.html.styles import Style, apply_style_sheets, pixels, style_of

MIN_CONTRAST = 20
"""In any of red, green and blue, out of 255."""
MIN_OPACITY = 0.06
MIN_FONT_PIXELS = 2
OFF_SCREEN_PIXELS = -900

_Colour = tuple[float, float, float, float]
_WHITE: _Colour = (255, 255, 255, 1)
_FUNCTION = re.compile(r"rgba?\(\s*([\d.]+)[,\s]+([\d.]+)[,\s]+([\d.]+)(?:[,\s/]+(\d*\.?\d+)(%?))?\s*\)")
_CUT_AWAY = re.compile(r"rect\((?:[01](?:px)?[,\s]*){4}\)|inset\((?:50|100)%|scale[xy]?\(0\)")
_ANIMATION = ("transition", "animation", "animation-name", "will-change", "transform")
_FADES_IN = re.compile(r"fade|reveal|anim|aos|appear")


@dataclass(frozen=True, slots=True)
class _Look:
    """What an element inherits. A colour is None where only a style sheet that was not fetched could tell it."""

    ink: _Colour | None = None
    ground: _Colour | None = None
    is_hidden: bool = False
    is_tiny: bool = False
    is_gone: bool = False
    """For good: nothing inside the element can show again."""

    @property
    def shows_text(self) -> bool:
        if self.is_gone or self.is_hidden or self.is_tiny or (self.ink and self.ink[3] < MIN_OPACITY):
            return False
        if self.ink is None or self.ground is None:
            return True
        return max(abs(a - b) for a, b in zip(self.ink[:3], self.ground[:3], strict=True)) >= MIN_CONTRAST


def remove_unseen_text(page: BeautifulSoup) -> None:
    apply_style_sheets(page)
    has_other_sheets = any("stylesheet" in attribute(link, "rel") for link in page.find_all("link"))
    waiting: list[tuple[Tag, _Look]] = [(page, _Look(ground=None if has_other_sheets else _WHITE))]
    plain = waiting[0][1]
    while waiting:
        tag, look = waiting.pop()
        if tag.name == "svg":
            continue
        if tag.attrs and not tag.attrs.keys().isdisjoint(("style", "color", "bgcolor")):
            look = _look_of(tag, look)
        is_unseen = look is not plain and not look.shows_text and not is_skipped(tag)
        for child in list(tag.contents) if is_unseen else tag.contents:
            if isinstance(child, Tag):
                waiting.append((child, look))
            elif is_unseen and type(child) is NavigableString:
                # In <pre>, what follows keeps its place.
                child.replace_with(re.sub(r"[^\n]", " ", re.sub("\ufdd0[0-9]+\ufdd1", "", child)))


def _look_of(tag: Tag, outer: _Look) -> _Look:
    style = style_of(tag)
    look = outer
    if ground := style.get("background-color") or style.get("background") or attribute(tag, "bgcolor").lower():
        colour = _WHITE if ground == "none" else _colour(ground)
        is_clear = ground == "none" or (colour is not None and colour[3] < 0.5)
        look = look if is_clear else replace(look, ground=colour)
    if style.get("background-image", "none") != "none":
        look = replace(look, ground=None)
    if (ink := style.get("color") or attribute(tag, "color").lower()) not in ("", "inherit"):
        shows_its_ground = "text" in (style.get("background-clip"), style.get("-webkit-background-clip"))
        look = replace(look, ink=None if shows_its_ground else _colour(ink))
    if "visibility" in style:
        look = replace(look, is_hidden=style["visibility"] in ("hidden", "collapse") and not opens_later(tag))
    if (size := pixels(style.get("font-size", ""))) is not None:
        look = replace(look, is_tiny=size < MIN_FONT_PIXELS)
    return replace(look, is_gone=True) if _is_gone(tag, style) else look


def _is_gone(tag: Tag, style: Style) -> bool:
    if "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", ""):
        return True
    opacity = style.get("opacity", "")
    is_clear = (length := pixels(opacity.rstrip("%"))) is not None and length < MIN_OPACITY
    # Pages fade their sections in as the reader scrolls.
    fades_in = any(name in style for name in _ANIMATION) or bool(_FADES_IN.search(attribute(tag, "class")))
    offsets = ["text-indent", "margin-left", *(("left", "top") if style.get("position", "static") != "static" else ())]
    is_off_screen = any((pixels(style.get(name, "")) or 0) < OFF_SCREEN_PIXELS for name in offsets)
    is_flat = style.get("overflow") == "hidden" and 0 in (pixels(style.get(x, "")) for x in ("height", "max-height"))
    is_cut_away = any(_CUT_AWAY.match(style.get(name, "")) for name in ("clip", "clip-path", "transform"))
    is_unseen = is_off_screen or is_cut_away or style.get("content-visibility") == "hidden"
    return (is_unseen or ((is_clear or is_flat) and not fades_in)) and not opens_later(tag)


def _colour(value: str) -> _Colour | None:
    from PIL import ImageColor

    if value == "transparent":
        return (0, 0, 0, 0)
    try:
        if found := _FUNCTION.fullmatch(value):
            return float(found[1]), float(found[2]), float(found[3]), float(found[4] or 1) / (100 if found[5] else 1)
        red, green, blue, *alpha = ImageColor.getrgb(value)
    except ValueError:
        return None
    return red, green, blue, alpha[0] / 255 if alpha else 1
