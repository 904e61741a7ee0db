"""A page's own style sheets, worked into the `style` of the elements that they apply to, for a desktop screen."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import soupsieve
from bs4 import BeautifulSoup, Tag

SCREEN_PIXELS = 1280
PIXELS_PER_EM = 16
MAX_MATCHES = 200_000
"""Of elements against selectors with several parts. Real pages need a few thousand."""

_PROPERTIES = (
    "display|visibility|content-visibility|opacity|color|background(?:-color|-image|-clip)?|-webkit-background-clip|"
    "font-size|font-weight|text-decoration(?:-line)?|text-indent|padding(?:-left)?|margin-left|position|left|top|"
    "clip(?:-path)?|(?:max-)?height|overflow|transform|transition|animation(?:-name)?|will-change|vertical-align|border-top"
)
_DECLARATION = re.compile(rf"(?:^|;)\s*({_PROPERTIES})\s*:\s*([^;!]*?)\s*(!\s*important\s*)?(?=;|$)")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)
_BRACE = re.compile(r"([^{}]*)([{}])")
_COMMA = re.compile(r"(?:[^,(]|\([^()]*\)?)+")
_NAME = re.compile(r"(?<!\\)[.#](?:\\.|[\w-])+")
_BRACKETED = re.compile(r"(?<!\\)(?:\([^()]*\)|\[[^\[\]]*\])")
_SIMPLE = re.compile(r"[a-z][a-z0-9]*|[.#](?:\\.|[\w-])+")
_ELEMENT = re.compile(r"(?:^|[\s>+~])([a-z][a-z0-9]*)")
_WIDTH = re.compile(r"(?:(min|max)-width\s*:|width\s*([<>])=?)\s*([\d.]+[a-z]*)")
_LENGTH = re.compile(r"(-?\d*\.?\d+)(px|pt|r?em|ch|%)?")
_PIXELS_PER_UNIT = {"pt": 4 / 3, "em": PIXELS_PER_EM, "rem": PIXELS_PER_EM, "ch": 8, "%": PIXELS_PER_EM / 100}

Style = dict[str, str]


@dataclass(frozen=True, slots=True)
class _Rule:
    selector: str
    declarations: list[tuple[str, str, str]]
    """Each property, its value, and "!important" or nothing."""


def style_of(tag: Tag) -> Style:
    """The declarations that bear on whether and how text shows."""
    style = tag.attrs.get("style")
    return {name: value for name, value, _ in _DECLARATION.findall(style.lower())} if isinstance(style, str) else {}


def pixels(length: str) -> float | None:
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _PIXELS_PER_UNIT.get(found[2], 1) if found else None


def apply_style_sheets(page: BeautifulSoup) -> None:
    sheets = [x.get_text() for x in page.find_all("style") if _is_for_screen(str(x.attrs.get("media", "")).lower())]
    rules = [rule for sheet in sheets for rule in _rules(sheet)]
    if not rules:
        return
    index = _Index(page)
    found: dict[int, list[tuple[bool, tuple[int, int, int], int, str]]] = defaultdict(list)
    for order, rule in enumerate(rules):
        tags = index.matches(rule.selector)
        weight = _specificity(rule.selector) if tags else (0, 0, 0)
        for tag in tags:
            found[id(tag)] += [
                (bool(strong), weight, order, f"{name}:{value}") for name, value, strong in rule.declarations
            ]
    for tag in index.named["*"]:
        if id(tag) in found:
            own = _DECLARATION.findall(str(tag.attrs.get("style", "")).lower())
            inline = [(bool(strong), (999, 0, 0), 0, f"{name}:{value}") for name, value, strong in own]
            cascade = sorted(found[id(tag)] + inline, key=lambda each: each[:3])
            tag["style"] = ";".join([str(tag.attrs.get("style", "")), *(each[3] for each in cascade)])


def _rules(sheet: str) -> Iterator[_Rule]:
    openings: list[str] = []
    for before, brace in _BRACE.findall(_COMMENT.sub("", sheet) + "}"):
        if brace == "{":
            openings.append(before.rpartition(";")[2].strip())
        elif openings:
            selectors = openings.pop()
            if not selectors.startswith("@") and len(openings) < 9 and all(map(_applies, openings)):
                declarations = _DECLARATION.findall(before.lower())
                yield from (_Rule(each.strip(), declarations) for each in _COMMA.findall(selectors) if declarations)


def _applies(opening: str) -> bool:
    if opening.startswith("@media"):
        return _is_for_screen(opening.lower())
    return opening.startswith(("@layer", "@supports")) and " not " not in opening


def _is_for_screen(queries: str) -> bool:
    def holds(query: str) -> bool:
        widths = ((least == "min" or sign == ">", pixels(width) or 0) for least, sign, width in _WIDTH.findall(query))
        fits = all(width <= SCREEN_PIXELS if is_least else width >= SCREEN_PIXELS for is_least, width in widths)
        return (fits and not re.search(r"print|speech|dark|portrait|reduce|forced", query)) != ("not " in query)

    return any(map(holds, queries.split(",")))


def _specificity(selector: str) -> tuple[int, int, int]:
    classes = len(re.findall(r"(?<!\\)(?:\.|\[|:(?!not|is|where))", selector))
    return selector.count("#"), classes, len(_ELEMENT.findall(selector))


class _Index:
    """The page's elements by name, class and id, so that a selector is tried only on those that it may match."""

    def __init__(self, page: BeautifulSoup) -> None:
        self.named: dict[str, list[Tag]] = defaultdict(list)
        self._tries = 0
        for tag in page.find_all(True):
            classes = (f".{name}" for name in tag.get_attribute_list("class") if name)
            for key in ("*", tag.name, *classes, *([f"#{tag['id']}"] if "id" in tag.attrs else [])):
                self.named[key].append(tag)

    def matches(self, selector: str) -> list[Tag]:
        if _SIMPLE.fullmatch(selector):
            return self.named.get(selector.replace("\\", ""), [])
        bare = _BRACKETED.sub("", selector)
        if "::" in bare or any(name.replace("\\", "") not in self.named for name in _NAME.findall(bare)):
            return []
        last = re.split(r"[\s>+~]", bare.strip())[-1]
        key = next(iter(_NAME.findall(last) or _ELEMENT.findall(last)), "*").replace("\\", "")
        candidates = self.named.get(key, [])
        self._tries += len(candidates)
        if not candidates or self._tries > MAX_MATCHES:
            return []
        try:
            return list(filter(soupsieve.compile(selector).match, candidates))
        except (soupsieve.SelectorSyntaxError, NotImplementedError):
            return []  # A browser, too, ignores a rule that it does not understand.
