"""Pieces of text to words, with raised footnote signs kept apart."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from orbench_etl.documents import line_roles
from orbench_etl.documents.geometry.lines import RAISED, SMALLER
from orbench_etl.documents.model import Word, enclose
from orbench_etl.documents.pdf.glyphs import ASCENT, Piece

# In heights of the text.
WORD_GAP = 0.15
SUPPOSED_SPACE = 0.135
OVERPRINT = 0.12
LOWERED = 0.08
LABEL_GAP = 1.0

_ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-z])")
# A browser leaves out the glyphs that it clips, so a 68 at the edge of a scrolling table may be what is left of 68.4.
_MAY_GO_ON = re.compile(r"(?<![.\d])\d+\.?$")
_SURROGATE = re.compile("[\ud800-\udfff]")


def words_by_angle(pieces: Sequence[Piece]) -> dict[int, list[Word]]:
    """Each word is placed as if the page were turned to read it."""
    found: dict[int, list[Word]] = {}
    for angle, run in groupby(pieces, key=lambda piece: piece.style.angle):
        found.setdefault(angle, []).extend(_words(list(run)))
    return found


def _words(pieces: Sequence[Piece]) -> list[Word]:
    words: list[Word] = []
    letters: list[Piece] = []
    mark: list[Piece] = []
    after = ""
    for piece in pieces:
        if (
            after
            and letters
            and not mark
            and piece.style is letters[-1].style
            and piece.text.isascii()
            and (after == " " or piece.left - letters[-1].right > WORD_GAP * piece.style.size)
        ):
            # The usual case: the next word of the line.
            words.append(_finished(letters, mark, after == " "))
            letters, after = [piece], piece.after
            continue
        if not piece.text.isascii() and not line_roles.searchable(piece.text).strip():
            after = piece.after or after
            continue
        if letters and after != " ":
            last = (mark or letters)[-1]
            if piece.left < last.right and _is_second_printing(last, piece):
                after = piece.after
                continue
            is_small = piece.style.size < SMALLER * letters[-1].style.size
            if (is_small or piece.text == "+") and _is_mark(letters[-1], last, piece):
                mark.append(piece)
                after = piece.after
                continue
        if mark and after != " " and _is_exponent_in_a_name(letters[-1], mark, piece):
            letters, mark = [*letters, *mark, piece], []
            after = piece.after
            continue
        if letters and (after == " " or mark or not _adjoins(letters[-1], piece, after)):
            words.append(_finished(letters, mark, after == " "))
            letters, mark = [], []
        letters.append(piece)
        after = piece.after
    return [*words, _finished(letters, mark, after == " ")] if letters else words


def _is_second_printing(last: Piece, piece: Piece) -> bool:
    """Bold type is imitated by printing again a little aside. The letters of a ligature share one box exactly."""
    near = OVERPRINT * piece.style.size
    is_same_place = abs(piece.right - last.right) < near and abs(piece.style.baseline - last.style.baseline) < near
    return is_same_place and last.text.endswith(piece.text) and piece.style is not last.style


def _is_mark(base: Piece, last: Piece, piece: Piece) -> bool:
    size = base.style.size
    return (
        RAISED * size < base.style.baseline - piece.style.baseline < size and abs(piece.left - last.right) < 0.3 * size
    )


def _is_exponent_in_a_name(base: Piece, mark: list[Piece], piece: Piece) -> bool:
    """As in τ²-Bench and the citation [ABC⁺24], where the word goes on after the raised sign."""
    is_touching = abs(piece.left - mark[-1].right) < WORD_GAP * base.style.size
    goes_on = piece.text[0].isdigit() if mark[-1].text == "+" else mark[-1].text.isdigit() and piece.text[0] == "-"
    return is_touching and not base.text[-1].isdigit() and goes_on


def _adjoins(last: Piece, piece: Piece, between: str) -> bool:
    size = max(last.style.size, piece.style.size)
    if not -0.9 * size < piece.left - last.right <= (SUPPOSED_SPACE if between else WORD_GAP) * size:
        return False
    is_lowered = piece.style.baseline - last.style.baseline > LOWERED * size
    is_qualifier = is_lowered or piece.text[0].isdigit() or piece.text[0].islower()
    if is_qualifier and piece.style.size < SMALLER * last.style.size and len(last.text) > 1:
        return False
    if last.text[-1].isdigit():
        if piece.style.size < SMALLER * last.style.size:
            return piece.text[0] == "%"
        if piece.text[0].isdigit() and piece.left - last.right < -0.3 * size:
            return False
    return abs(piece.style.baseline - last.style.baseline) < RAISED * size


def _finished(letters: list[Piece], mark: list[Piece], spaced: bool) -> Word:
    first = letters[0]
    style, text, size = first.style, first.text, first.style.size
    if len(letters) > 1:
        text, size = "".join([piece.text for piece in letters]), max([piece.style.size for piece in letters])
    top = style.baseline - ASCENT * size
    word = Word(
        text if text.isascii() else _plain(text), first.left, top, letters[-1].right, top + size, style.font.is_bold
    )
    word.spaced = spaced
    if letters[-1].is_cut and _MAY_GO_ON.search(text):
        word.text += "\ufffd"
    if style.angle:
        word.shown = enclose(piece.box for piece in letters)
    if mark:
        raised = _plain("".join(piece.text for piece in mark))
        if raised.startswith(("+", "±")) and len(raised) > 1:
            # The upper end of an interval.
            word.text, word.right = word.text + raised, mark[-1].right
        else:
            word.mark = raised
    return word


def _plain(text: str) -> str:
    """TeX draws an accent as a character of its own, before the letter. pdfium gives some letters in two halves."""
    if _SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = line_roles.searchable(text)
    return _LOOSE_ACCENT.sub(lambda match: unicodedata.normalize("NFC", match[2] + _ACCENTS[match[1]]), text)


def turned_labels(words: Sequence[Word]) -> list[Word]:
    """Each stretch of a turned line as one word, placed at its foot."""
    lines: list[list[Word]] = []
    for word in words:
        size, last = word.bottom - word.top, lines[-1][-1] if lines else None
        if last and abs(word.bottom - last.bottom) < size / 3 and -size < word.left - last.right < LABEL_GAP * size:
            lines[-1].append(word)
        else:
            lines.append([word])
    labels = []
    for line in lines:
        boxes = [word.shown for word in line if word.shown]
        size, foot = line[0].bottom - line[0].top, max(boxes, key=lambda box: box[3])
        text = " ".join(word.text for word in line)
        label = Word(text, foot[0], foot[3] - size, foot[0] + size, foot[3], turned=True, shown=enclose(boxes))
        labels.append(replace(label, bold=line[0].bold, mark=line[-1].mark))
    return labels
