"""One pdfplumber page to positioned words and rules.

pdfplumber's own words glue a raised footnote to its number, and cost three times as much, so words are built
here from the characters of its layout.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from pdfminer.layout import LTChar, LTContainer, LTCurve
from pdfplumber.page import Page

from orbench_etl.documents import line_roles
from orbench_etl.documents.geometry.lines import RAISED, SMALLER
from orbench_etl.documents.model import Rule, Word, enclose

# In heights of the text.
WORD_GAP = 0.15
ASCENT = 0.8
# In points.
MAX_RULE_THICKNESS = 2.5
MIN_RULE_LENGTH = 8.0
MAX_RULES = 400

_BOLD = re.compile(r"bold|black|medi|cmbx|sfbx", re.I)
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-z])")


@dataclass(slots=True)
class _Glyph:
    """Seen along its own line of writing."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    angle: int
    box: tuple[float, float, float, float]


def page_matter(page: Page) -> tuple[list[Word], list[Rule]]:
    """Where most of the text runs sideways, the words are placed as if the page were turned to read it."""
    objects = list(_leaves(page.layout))
    left, top = page.cropbox[0] - page.mediabox[0], float(page.height) - (page.cropbox[1] - page.mediabox[1])
    glyphs = [_glyph(each, left, top) for each in objects if isinstance(each, LTChar)]
    counts = Counter(glyph.angle for glyph in glyphs)
    main = max((0, 90, 270, 180), key=lambda angle: counts[angle])
    words: list[Word] = []
    for angle, run in groupby(glyphs, key=lambda glyph: glyph.angle):
        found = _words(list(run))
        words += found if angle == main else _turned(found) if main == 0 else []
    return words, _rules((each for each in objects if isinstance(each, LTCurve)), left, top, main)


def _leaves(container: Iterable[Any]) -> Iterator[Any]:
    for each in container:
        if isinstance(each, LTContainer):
            yield from _leaves(each)
        else:
            yield each


def _glyph(char: LTChar, left: float, top: float) -> _Glyph:
    a, b, _, _, x, y = char.matrix
    text = char.get_text()
    text = "\ufffd" if text.startswith("(cid:") or text == "\x00" else text
    box = (char.x0 - left, top - char.y1, char.x1 - left, top - char.y0)
    angle = round(math.degrees(math.atan2(b, a))) % 360 if b or a < 0 else 0
    if angle in (0, 1, 359):
        size, width = char.height, char.width
        # The box, unlike the matrix, follows a rise of the text. Fonts of symbols hang far below their baseline.
        baseline = min(top - y, box[3] - 0.1 * size) if char.y0 > y else top - y
        return _Glyph(text, box[0], box[2], baseline, size if size > width / 3 else 2 * width, char.fontname, 0, box)
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    along, across = (x - left) * cos - (top - y) * sin, (x - left) * sin + (top - y) * cos
    size = char.width if angle in (90, 270) else char.height
    return _Glyph(text, along, along + char.adv * math.hypot(a, b), across, size, char.fontname, angle, box)


def _words(glyphs: Sequence[_Glyph]) -> list[Word]:
    words: list[Word] = []
    letters: list[_Glyph] = []
    mark: list[_Glyph] = []
    for glyph in glyphs:
        is_space = glyph.text.isspace()
        if not is_space and not glyph.text.isascii() and not line_roles.searchable(glyph.text).strip():
            continue
        if letters and not is_space and _is_mark(letters, mark, glyph):
            mark.append(glyph)
            continue
        if letters and (is_space or mark or not _adjoins(letters[-1], glyph)):
            words += _finished(letters, mark, is_space)
            letters, mark = [], []
        if not is_space and glyph.text:
            letters.append(glyph)
    return words + _finished(letters, mark, False) if letters else words


def _is_mark(letters: list[_Glyph], mark: list[_Glyph], glyph: _Glyph) -> bool:
    base, last = letters[-1], (mark or letters)[-1]
    is_raised = RAISED * base.size < base.baseline - glyph.baseline < base.size
    return is_raised and glyph.size < SMALLER * base.size and -0.3 < (glyph.left - last.right) / base.size < 0.3


def _adjoins(last: _Glyph, glyph: _Glyph) -> bool:
    size = max(last.size, glyph.size)
    if not -0.9 * size < glyph.left - last.right <= WORD_GAP * size:
        return False
    if glyph.size < SMALLER * last.size and last.text.isdigit():
        return glyph.text == "%"
    return abs(glyph.baseline - last.baseline) < RAISED * size


def _finished(letters: list[_Glyph], mark: list[_Glyph], spaced: bool) -> list[Word]:
    first, raised = letters[0], "".join(glyph.text for glyph in mark)
    size = max(glyph.size for glyph in letters)
    top = first.baseline - ASCENT * size
    text = "".join(glyph.text for glyph in letters)
    text = text if text.isascii() else _with_accents(line_roles.searchable(text))
    word = Word(
        text,
        first.left,
        top,
        letters[-1].right,
        top + size,
        bold=bool(_BOLD.search(first.font)),
        spaced=spaced,
        shown=enclose(glyph.box for glyph in letters) if first.angle else None,
    )
    if raised.startswith(("+", "±")) and len(raised) > 1:
        # The upper end of an interval.
        return [replace(word, text=word.text + raised, right=mark[-1].right)]
    return [replace(word, mark=raised) if raised else word]


def _with_accents(text: str) -> str:
    """TeX draws an accent as a character of its own, before the letter."""
    return _LOOSE_ACCENT.sub(lambda match: unicodedata.normalize("NFC", match[2] + _ACCENTS[match[1]]), text)


def _turned(words: Sequence[Word]) -> list[Word]:
    """Each turned line as one word, placed at its foot."""
    turned = []
    for _, group in groupby(words, key=lambda word: round(word.bottom)):
        line = list(group)
        size, box = line[0].bottom - line[0].top, enclose(word.shown for word in line if word.shown)
        if box and (foot := max((word.shown for word in line if word.shown), key=lambda each: each[3])):
            text = " ".join(word.text for word in line)
            turned.append(Word(text, foot[0], foot[3] - size, foot[0] + size, foot[3], turned=True, shown=box))
    return turned


def _rules(curves: Iterable[LTCurve], left: float, top: float, angle: int) -> list[Rule]:
    """Thin level shapes, with those that touch joined: word processors draw a rule cell by cell."""
    pieces = []
    for curve in curves:
        x0, y0, x1, y1 = curve.x0 - left, top - curve.y1, curve.x1 - left, top - curve.y0
        x0, y0, x1, y1 = {90: (-y1, x0, -y0, x1), 270: (y0, -x1, y1, -x0)}.get(angle, (x0, y0, x1, y1))
        if x1 - x0 >= MIN_RULE_LENGTH and y1 - y0 <= MAX_RULE_THICKNESS:
            pieces.append(Rule(x0, x1, (y0 + y1) / 2))
        elif x1 - x0 >= MIN_RULE_LENGTH and curve.stroke and len(curve.pts) in (4, 5):
            pieces += [Rule(x0, x1, y0), Rule(x0, x1, y1)]
    rules: list[Rule] = []
    for piece in sorted(pieces, key=lambda rule: (round(rule.y), rule.left)):
        if rules and round(rules[-1].y) == round(piece.y) and piece.left <= rules[-1].right + 1:
            rules[-1] = replace(rules[-1], right=max(rules[-1].right, piece.right))
        else:
            rules.append(piece)
    return sorted(rules, key=lambda rule: rule.left - rule.right)[:MAX_RULES]
