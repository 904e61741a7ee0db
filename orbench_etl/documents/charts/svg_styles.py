"""The styles, lengths and transforms of SVG elements, as far as a chart needs them."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping

from bs4 import Tag
from fontTools.misc.transform import Identity, Transform
from soupsieve import SelectorSyntaxError

from orbench_etl.documents.html.elements import attribute

Style = Mapping[str, str]

_INHERITED = (
    *("fill", "fill-opacity", "opacity", "color", "visibility", "font-size", "text-anchor", "text-decoration"),
    *("dominant-baseline", "alignment-baseline"),
)
_OWN = ("display", "clip-path", "stop-color", "transform")
_NUMBER = re.compile(r"[-+]?(?:\d{1,9}\.?\d*|\.\d+)(?:e[-+]?\d{1,2}\b)?")
_RULE = re.compile(r"([^{}]{1,300})\{([^{}]*)\}")
_DRAWS = re.compile(r"\b(?:fill|text-anchor|font|display|opacity|visibility)\b")
_FONT_SIZE = re.compile(r"[\d.]+(?:px|pt|r?em)")
_STEP = re.compile(r"(\w+)\s*\(([^()]*)\)")
_MAX_RULES = 300
_ROOT_FONT_SIZE = 16


class Styles:
    """From attributes, from the style sheets in the element, and from those in its page that give a fill."""

    def __init__(self, svg: Tag) -> None:
        self._declared: dict[int, str] = defaultdict(str)
        page = svg.find_parent("html") or svg
        rules = [
            rule
            for sheet in page.find_all("style")
            for rule in _RULE.findall(re.sub(r"/\*.*?\*/", "", sheet.get_text(), flags=re.S))
            if "fill" in rule[1] or "text-anchor" in rule[1] or (sheet.find_parent("svg") and _DRAWS.search(rule[1]))
        ]
        for selector, declarations in rules[:_MAX_RULES]:
            try:
                for tag in svg.select(selector):
                    self._declared[id(tag)] += f";{declarations}"
            except (SelectorSyntaxError, NotImplementedError):
                continue

    def of(self, tag: Tag, inherited: Style) -> Style:
        own = {name: attribute(tag, name).strip() for name in (*_INHERITED, *_OWN, "class") if tag.has_attr(name)}
        for declaration in f"{self._declared.get(id(tag), '')};{attribute(tag, 'style')}".split(";"):
            name, _, value = (part.strip() for part in declaration.partition(":"))
            if name == "font" and (size := _FONT_SIZE.search(value)):
                name, value = "font-size", size[0]
            own[name] = value
        if "font-size" in own:
            outer = length(inherited.get("font-size"), _ROOT_FONT_SIZE)
            own["font-size"] = str(length(own["font-size"], outer, outer))
        return {name: inherited[name] for name in _INHERITED if name in inherited} | own


def numbers_in(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]


def length(text: str | None, default: float, em: float = _ROOT_FONT_SIZE) -> float:
    number = _NUMBER.match((text or "").strip())
    if not number:
        return default
    unit = number.string[number.end() :].strip()
    return float(number[0]) * {"em": em, "rem": _ROOT_FONT_SIZE, "pt": 4 / 3, "%": em / 100}.get(unit, 1)


def transform_of(tag: Tag, style: Style) -> Transform:
    """An inner <svg> is moved by its position."""
    matrix = Identity
    if tag.name == "svg":
        matrix = matrix.translate(length(attribute(tag, "x"), 0), length(attribute(tag, "y"), 0))
    for name, arguments in _STEP.findall(style.get("transform") or attribute(tag, "transform")):
        match name, numbers_in(arguments):
            case "matrix", [_, _, _, _, _, _] as numbers:
                matrix = matrix.transform(numbers)
            case "translate", [x, *rest]:
                matrix = matrix.translate(x, rest[0] if rest else 0)
            case "scale", [x, *rest]:
                matrix = matrix.scale(x, rest[0] if rest else x)
            case "rotate", [degrees, *centre]:
                x, y = centre if len(centre) == 2 else (0, 0)
                matrix = matrix.translate(x, y).rotate(math.radians(degrees)).translate(-x, -y)
    return matrix
