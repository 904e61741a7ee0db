"""Which pieces of a page's text a reader sees.

Cheap tests of colour, clipping and the order of painting clear nearly all text. What they leave in doubt is settled by
rendering its part of the page with and without it.
"""

import ctypes
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from operator import attrgetter

import pypdfium2
from pypdfium2 import raw

from orbench_etl.documents.model import enclose
from orbench_etl.documents.pdf import calls
from orbench_etl.documents.pdf.calls import F0, F1, FLOATS, I0, I1, I2, I3, INTS
from orbench_etl.documents.pdf.drawing import Area, Colour, Drawing, Form, rules_of
from orbench_etl.documents.pdf.glyphs import Piece, Style, pieces_of
from orbench_etl.documents.pdf.matrices import moved_box, to_shown
from orbench_etl.domain.claims import Box

MIN_POINTS = 1.5
"""Of the height of text."""
MIN_CONTRAST = 20
"""In any of red, green and blue, out of 255."""
SCAN_SHARE_OF_PAGE = 0.4
UNSEEN_SHARE_OF_SCAN = 0.8
# In heights of the text: how far above the baseline a line strikes it out, and how far the line may overshoot.
STRIKE_HEIGHTS = (0.12, 0.55)
STRIKE_OVERSHOOT = 1.0
MAX_CLIPPED = 0.65
"""Of a piece's width, in heights of the text: about one digit."""

_MAX_LAYERS = 3
_MAX_CORNER_POINTS = 16
_STRIP_POINTS = 20
_SCALE = 1.5
_MAX_PIXELS = 2000
_WHITE: Colour = (255, 255, 255, 255)
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_STROKED = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE)
_COVERING_NOTES = (raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_REDACT)
_LAYER = "OC\0".encode("utf-16-le")


def visible_pieces(page: pypdfium2.PdfPage, drawing: Drawing) -> list[Piece]:
    """pdfium drops a character that repeats the one beneath it, even if that one is covered.

    So text objects with hidden parts are switched off, and the rest of the page is read again.
    """
    strikes, covers = _annotations(page, drawing.count + 1)
    sight = _Sight(drawing, covers, page.get_height())
    kept: list[Piece] = []
    for rounds_left in reversed(range(_MAX_LAYERS)):
        with closing(page.get_textpage()) as text:
            pieces = pieces_of(text, to_shown(page))
        if any(piece.style.angle for piece in pieces):
            # pdfium sorts each line from left to right, which scatters the pieces of a turned word.
            pieces.sort(key=lambda piece: drawing.texts.get(piece.style.handle, (0,))[0])
        unseen = _unseen(pieces, page, sight, strikes)
        seen = [piece for piece in pieces if piece not in unseen] if unseen else pieces
        hidden = {piece.style.handle for piece in unseen}
        if not hidden or not rounds_left:
            break
        kept += [piece for piece in seen if piece.style.handle in hidden]
        sight.switched_off |= hidden
        _switch(hidden, on=False)
    _switch(sight.switched_off, on=True)
    return seen + kept


def _switch(handles: Iterable[int], *, on: bool) -> None:
    for handle in handles:
        calls.set_active(handle, on)


def _unseen(pieces: Sequence[Piece], page: pypdfium2.PdfPage, sight: "_Sight", strikes: Sequence[Box]) -> set[Piece]:
    unseen: set[Piece] = set()
    doubted = []
    width, height = page.get_size()
    clear = {style for style in {piece.style for piece in pieces} if sight.is_clear(style, height)}
    for piece in [x for x in pieces if x.style not in clear or x.left < 0 or x.right > width]:
        verdict = sight.sees(piece, width, height)
        if verdict is None:
            doubted.append(piece)
        elif not verdict:
            unseen.add(piece)
    if doubted:
        # pdfium gives no text for an object that repeats another, so such a twin is judged with the one that has it.
        twins = sight.drawing.texts.keys() - {piece.style.handle for piece in pieces} - sight.switched_off
        unseen.update(_leave_no_ink(doubted, twins, page))
    unseen -= set(_text_of_scans(pieces, unseen, sight, width * height))
    return unseen.union(_struck(pieces, sight.drawing, strikes))


def _holds(outer: Box, box: Box) -> bool:
    """Whether the middle of the box lies in `outer`."""
    return outer[0] <= (box[0] + box[2]) / 2 <= outer[2] and outer[1] <= (box[1] + box[3]) / 2 <= outer[3]


_Clip = tuple[Box, bool]
"""Around what a clipping path lets through, and whether it is just that rectangle."""
_EVERYWHERE: _Clip = ((-1e9, -1e9, 1e9, 1e9), True)


class _Sight:
    def __init__(self, drawing: Drawing, covers: Sequence[Area], height: float) -> None:
        self.drawing = drawing
        self.switched_off: set[int] = set()
        self._clips: dict[int, _Clip] = {}
        self._forms: dict[int, tuple[_Clip, bool]] = {}
        self._objects: dict[int, tuple[Colour | None, _Clip, bool, int]] = {}
        self._strips: dict[int, list[Area]] = defaultdict(list)
        for area in (*drawing.areas, *covers):
            top, bottom = max(area.box[1], 0), min(area.box[3], height)
            for strip in range(int(top // _STRIP_POINTS), int(bottom // _STRIP_POINTS) + 1):
                self._strips[strip].append(area)

    def is_clear(self, style: Style, height: float) -> bool:
        """Whether nothing could hide the level text of this style: it is dark, not clipped, and far from any area."""
        colour, clip, is_plain, _ = self._objects.get(style.handle) or self._read_object(style.handle)
        y = style.top + style.size / 2
        is_dark = colour is not None and colour[3] == 255 and min(colour[:3]) < 200
        is_alone = clip is _EVERYWHERE and is_plain and int(y // _STRIP_POINTS) not in self._strips
        return is_dark and is_alone and not style.angle and 0 <= y <= height and style.size >= MIN_POINTS

    def sees(self, piece: Piece, width: float, height: float) -> bool | None:
        """None where only rendering can tell."""
        handle = piece.style.handle
        colour, (clip, is_rectangle), is_plain, order = self._objects.get(handle) or self._read_object(handle)
        left, top, right, bottom = piece.box
        x, y = (left + right) / 2, (top + bottom) / 2
        if not (0 <= x <= width and 0 <= y <= height) or piece.style.size < MIN_POINTS:
            return False
        if colour is None or not clip[1] <= y <= clip[3]:
            return False
        if left < clip[0] or right > clip[2]:
            lost = max(clip[0] - left, 0) + max(right - clip[2], 0)
            if lost >= min(right - left, MAX_CLIPPED * piece.style.size):
                return False
            piece.is_cut = right - clip[2] > piece.style.size / 10
        if not is_rectangle or not is_plain:
            return None
        ground: Colour | None = _WHITE
        for area in self._strips.get(int(y // _STRIP_POINTS), ()):
            box = area.box
            if box[0] <= x <= box[2] and box[1] <= y <= box[3]:
                is_opaque = area.colour is None or area.colour[3] == 255
                if area.order > order and is_opaque:
                    return None
                if is_opaque:
                    ground = area.colour
        if ground is None:
            return True if max(colour[:3]) < 128 and colour[3] > MIN_CONTRAST else None
        contrast = max(abs(colour[0] - ground[0]), abs(colour[1] - ground[1]), abs(colour[2] - ground[2]))
        return True if contrast * colour[3] >= MIN_CONTRAST * 255 else None

    def is_unpainted(self, piece: Piece) -> bool:
        return self._objects[piece.style.handle][0] is None

    def _read_object(self, handle: int) -> tuple[Colour | None, _Clip, bool, int]:
        order, form = self.drawing.texts.get(handle) or (0, None)
        mode = calls.text_mode(handle)
        known = (calls.stroke_colour if mode in _STROKED else calls.fill_colour)(handle, I0, I1, I2, I3)
        colour = (INTS[0], INTS[1], INTS[2], INTS[3]) if known else (0, 0, 0, 255)
        clip, is_plain = self._surroundings(handle, form) if form else (_EVERYWHERE, True)
        found = self._objects[handle] = (
            colour if colour[3] and mode not in _UNPAINTED else None,
            clip,
            is_plain,
            order,
        )
        return found

    def _surroundings(self, handle: int, form: Form) -> tuple[_Clip, bool]:
        """An object's clipping, with that of the forms around it, and whether no layer or form may hide it."""
        clip, is_plain = self._clip(handle, form), not _is_in_layer(handle)
        if form.parent:
            if form.handle not in self._forms:
                outer, is_plain_form = self._surroundings(form.handle, form.parent)
                is_faded = calls.fill_colour(form.handle, I0, I1, I2, I3) and INTS[3] < MIN_CONTRAST
                self._forms[form.handle] = (outer, is_plain_form and not is_faded)
            outer, is_plain_form = self._forms[form.handle]
            return _both(clip, outer), is_plain and is_plain_form
        return clip, is_plain

    def _clip(self, handle: int, form: Form) -> _Clip:
        paths, clip = calls.object_clip(handle), _EVERYWHERE
        for path in range(calls.clip_count(paths)):
            # Objects share their clipping paths, so the address of its first point names one.
            key = calls.clip_segment(paths, path, 0)
            if key and key not in self._clips:
                xs, ys = [], []
                for index in range(calls.clip_size(paths, path)):
                    calls.segment_point(calls.clip_segment(paths, path, index), F0, F1)
                    xs.append(round(FLOATS[0], 2))
                    ys.append(round(FLOATS[1], 2))
                box = moved_box(form.matrix, min(xs), min(ys), max(xs), max(ys))
                self._clips[key] = (box, _fills_its_box(xs, ys))
            clip = _both(clip, self._clips[key]) if key else clip
        return clip


def _fills_its_box(xs: Sequence[float], ys: Sequence[float]) -> bool:
    """A rectangle does, even with slightly rounded corners: its points lie on the box's edges, near the corners."""
    left, right, low, high = min(xs), max(xs), min(ys), max(ys)
    offsets = [(min(x - left, right - x), min(y - low, high - y)) for x, y in zip(xs, ys, strict=True)]
    return len(xs) >= 4 and all(min(each) == 0 and max(each) <= _MAX_CORNER_POINTS for each in offsets)


def _both(one: _Clip, other: _Clip) -> _Clip:
    if one is _EVERYWHERE:
        return other
    a, b = one[0], other[0]
    return (max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])), one[1] and other[1]


_NAME = ctypes.create_string_buffer(len(_LAYER))
_LENGTH = ctypes.c_ulong()


def _is_in_layer(handle: int) -> bool:
    """A layer may be switched off."""
    for index in range(calls.mark_count(handle)):
        calls.mark_name(calls.object_mark(handle, index), _NAME, len(_LAYER), ctypes.addressof(_LENGTH))
        if _LENGTH.value == len(_LAYER) and _NAME.raw == _LAYER:
            return True
    return False


def _annotations(page: pypdfium2.PdfPage, order: int) -> tuple[list[Box], list[Area]]:
    """The boxes of notes that strike text out, and the notes that may cover it."""
    strikes, covers = [], []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note, rectangle = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        kind = raw.FPDFAnnot_GetSubtype(note)
        if (kind == raw.FPDF_ANNOT_STRIKEOUT or kind in _COVERING_NOTES) and raw.FPDFAnnot_GetRect(note, rectangle):
            box = moved_box(to_shown(page), rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
            if kind == raw.FPDF_ANNOT_STRIKEOUT:
                strikes.append(box)
            else:
                covers.append(Area(box, order, None))
        raw.FPDFPage_CloseAnnot(note)
    return strikes, covers


def _leave_no_ink(pieces: Sequence[Piece], twins: set[int], page: pypdfium2.PdfPage) -> list[Piece]:
    """Those without which the page looks the same."""
    around = enclose(piece.box for piece in pieces)
    if not around:
        return []
    from PIL import ImageChops

    width, height = page.get_size()
    left, top = max(around[0] - 2, 0), max(around[1] - 2, 0)
    crop = (left, max(height - around[3] - 2, 0), max(width - around[2] - 2, 0), top)
    scale = min(_SCALE, _MAX_PIXELS / max(width - left - crop[2], height - top - crop[1]))
    handles = twins | {piece.style.handle for piece in pieces}
    pictures = []
    for is_active in (False, True):
        _switch(handles, on=is_active)
        with closing(page.render(scale=scale, crop=crop)) as bitmap:
            pictures.append(bitmap.to_pil().convert("RGB"))
    ink = ImageChops.difference(*pictures).point(lambda change: 255 * (change >= MIN_CONTRAST / 2))

    def pixels(box: Box) -> tuple[int, int, int, int]:
        # Only the middle, since a patch over a word may leave its very edges.
        across, down = (box[2] - box[0]) / 8, (box[3] - box[1]) / 5
        x0, y0, x1, y1 = box[0] + across - left, box[1] + down - top, box[2] - across - left, box[3] - down - top
        return int(x0 * scale), int(y0 * scale), int(max(x0, x1) * scale) + 1, int(y1 * scale) + 1

    # A point or a dash leaves too little ink to judge, and goes the way of the other pieces of its object or line.
    blank = {piece for piece in pieces if ink.crop(pixels(piece.box)).getbbox() is None}
    inked = {round(piece.style.baseline) for piece in pieces if piece not in blank}
    return [x for x in blank if any(map(str.isalnum, x.text)) or round(x.style.baseline) not in inked]


def _text_of_scans(pieces: Sequence[Piece], unseen: set[Piece], sight: _Sight, page_area: float) -> Iterator[Piece]:
    """OCR programs put their words, unpainted, on the picture of a page, or else beneath it."""
    for area in sight.drawing.areas if unseen else ():
        if area.is_picture:
            left, top, right, bottom = area.box
            is_page = (right - left) * (bottom - top) >= SCAN_SHARE_OF_PAGE * page_area
            there = [piece for piece in pieces if _holds(area.box, piece.box)]
            layer = [piece for piece in there if piece in unseen and (is_page or sight.is_unpainted(piece))]
            if len(layer) >= UNSEEN_SHARE_OF_SCAN * len(there):
                yield from layer


def _struck(pieces: Sequence[Piece], drawing: Drawing, notes: Iterable[Box]) -> Iterator[Piece]:
    for note in notes:
        yield from (piece for piece in pieces if _holds(note, piece.box))
    if not drawing.lines and not drawing.slashes:
        return
    by_height: dict[tuple[int, int], list[Piece]] = defaultdict(list)
    for style, same in groupby(pieces, key=attrgetter("style")):
        by_height[style.angle, int(style.baseline)] += same
    for angle in {angle for angle, _ in by_height if angle % 90 == 0}:
        for rule in rules_of(Drawing(lines=drawing.lines), angle)[0]:
            near = (x for level in range(int(rule.y) + 1, int(rule.y) + 12) for x in by_height.get((angle, level), ()))
            yield from _struck_by_line(near, rule.left, rule.right, rule.y)
    for box in drawing.slashes:
        near = (x for level in range(int(box[1]), int(box[3]) + 2) for x in by_height.get((0, level), ()))
        crossed = [piece for piece in near if _holds(box, piece.box)] if box[3] - box[1] < 20 else []
        around = enclose(piece.box for piece in crossed)
        if around and all(abs(a - b) < crossed[0].style.size / 2 for a, b in zip(around, box, strict=True)):
            yield from crossed


def _struck_by_line(pieces: Iterable[Piece], left: float, right: float, y: float) -> list[Piece]:
    """A rule that merely runs through a label of several rows goes on far beyond it, and crosses nothing else."""
    low, high = STRIKE_HEIGHTS
    crossed = [
        piece
        for piece in pieces
        if low < (piece.style.baseline - y) / piece.style.size < high
        and min(right, piece.right) - max(left, piece.left) > 0.7 * (piece.right - piece.left)
    ]
    if not crossed:
        return []
    overshoot = max(min(piece.left for piece in crossed) - left, right - max(piece.right for piece in crossed))
    is_row = sum(piece.text[0].isdigit() for piece in crossed) > 1 and overshoot < (right - left) / 3
    return crossed if overshoot < STRIKE_OVERSHOOT * crossed[0].style.size or is_row else []
