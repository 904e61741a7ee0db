"""Lines of words from a picture, at any angle, with the exact ends of each word."""

import cmath
import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import Any

import cv2
import numpy as np

from orbench_etl.documents.charts.drawing import Label, Token, around_points
from orbench_etl.documents.model import Text
from orbench_etl.documents.ocr.engine import LINE_PIXELS, engine
from orbench_etl.documents.ocr.pixels import Pixels, shrunk

MIN_LINES = 2
"""A picture with fewer lines of text holds no result, and they are not read."""

_DETECTION_PIXELS = 2_000_000
_SLANTS = (12, 75)
_MIN_SLANTED = 3
_MAX_BANDS = 4
_MAX_ASPECT = 3
_STRIP_PIXELS = 1400
_STRIP_OVERLAP = 0.1
_MIN_CONFIDENCE = 0.6
# The detector pads each line. Without the padding, lines of one paragraph do not overlap.
_PADDING_SHARE = 0.12
_TALL = 1.3
_INK_CONTRAST = 24
# In heights of a padded line. The recogniser often leaves out the space between two labels.
_SURE_GAP = 0.3
_SWATCH_ROOM = 1.0
_ZERO_OR_O = re.compile(r"(?<![\d.,])(?:(?P<zero>0)[1-9]|(?<=[A-Za-z-])[1-9](?P<last>0))(?![\d%]|[.,]\d)")
# Most sans-serif fonts draw l and I alike, and hardly a word ends in a capital A and an l.
_CAPITAL_I = re.compile(r"(?<=A)l\b")
_SWATCH_SIGNS = re.compile(r"[■□▪▫●○◼◻⬛•◆▇█★✦]")

Frame = tuple[complex, complex, complex]
"""A line's top left corner, and the steps from it along the line and down across it."""


def read_lines(pixels: Pixels) -> list[Label]:
    """Positions are in pixels from the top left corner."""
    found = [_frames(corners) for corners in _with_slanted_lines(pixels, list(_detect_in_strips(pixels)))]
    if len(found) < MIN_LINES:
        return []
    crops = {frame: _crop(pixels, frame) for frames in found for frame in frames}
    result = engine().recognize_txt(list(crops.values()))
    readings = dict(zip(crops, zip(result.scores, result.txts, result.word_results, strict=True), strict=True))
    lines = []
    for frames in found:
        frame = max(frames, key=lambda each: readings[each][0] * min(len(readings[each][1]), 3) ** 0.2)
        confidence, text, places = readings[frame]
        if confidence >= _MIN_CONFIDENCE and text.strip():
            lines.append(tuple(_tokens(text, places, crops[frame], frame)))
    return [Label(tokens) for tokens in lines if tokens]


def _detect_in_strips(pixels: Pixels) -> Iterator[list[complex]]:
    """A tall screenshot is searched in overlapping strips, since shrinking it whole would blur its text."""
    height, width = pixels.shape[:2]
    strip = max(width, _STRIP_PIXELS) if height > 1.6 * max(width, _STRIP_PIXELS) else height
    overlap = round(strip * _STRIP_OVERLAP)
    above: list[list[complex]] = []
    for top in range(0, max(height - overlap, 1), strip - overlap):
        bottom = min(top + strip, height)
        # Two strips place one line a pixel apart, so both take the middle of their overlap, and the first one wins.
        first, last = top and top + overlap / 3, bottom - (overlap / 3 if bottom < height else 0)
        found = ([corner + top * 1j for corner in corners] for corners in _detect(pixels[top:bottom]))
        inside = [box for box in found if first <= sum(box).imag / 4 < last]
        above = [box for box in inside if not any(_lies_on(box, other) for other in above)]
        yield from above


def _with_slanted_lines(pixels: Pixels, boxes: list[list[complex]]) -> list[list[complex]]:
    """The detector loses words among slanted labels, so each band of them is turned level and searched again."""
    slanted = [box for box in boxes if _SLANTS[0] < abs(_angle(box)) < _SLANTS[1] and _is_long(box)]
    bands: list[list[list[complex]]] = []
    for box in sorted(slanted, key=lambda each: around_points(each).top):
        if bands and around_points(box).top < around_points(bands[-1][0]).bottom:
            bands[-1].append(box)
        else:
            bands.append([box])
    for band in [each for each in bands if len(each) >= _MIN_SLANTED][:_MAX_BANDS]:
        rect = around_points(corner for box in band for corner in box)
        inside = [box for box in boxes if rect.top < around_points(box).y < rect.bottom]
        replaced = [box for box in inside if _SLANTS[0] / 2 < abs(_angle(box)) < _SLANTS[1]]
        top, angle = max(round(rect.top - 0.1 * rect.height), 0), median(map(_angle, band))
        found = _detect_turned(pixels[top : round(rect.bottom + 0.15 * rect.height)], angle)
        again = [[corner + top * 1j for corner in box] for box in found]
        if len(again) >= 0.6 * len(band):
            covered = [box for box in inside if not _is_long(box) and any(_lies_on(box, other) for other in again)]
            boxes = [box for box in boxes if box not in replaced and box not in covered] + again
    return boxes


def _detect_turned(pixels: Pixels, angle: float) -> Iterator[list[complex]]:
    """The lines that run at the angle, in degrees clockwise."""
    height, width = pixels.shape[:2]
    turn = cmath.rect(1, math.radians(angle))
    area = around_points(complex(x, y) / turn for x in (0, width) for y in (0, height))
    origin = complex(area.left, area.top) * turn
    matrix = np.array([[turn.real, -turn.imag, origin.real], [turn.imag, turn.real, origin.imag]])
    size, flags = (round(area.width), round(area.height)), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    level = cv2.warpAffine(pixels, matrix, size, flags=flags, borderValue=np.median(pixels[::4, ::4], (0, 1)).tolist())
    return ([origin + corner * turn for corner in box] for box in _detect(level) if abs(_angle(box)) < _SLANTS[0] / 2)


def _lies_on(box: Sequence[complex], other: Sequence[complex]) -> bool:
    centre = sum(box) / 4
    outline = np.array([(corner.real, corner.imag) for corner in other], np.float32)
    return bool(cv2.pointPolygonTest(outline, (centre.real, centre.imag), False) >= 0)


def _sides(box: Sequence[complex]) -> list[complex]:
    return sorted((box[1] - box[0], box[2] - box[1]), key=abs)


def _is_long(box: Sequence[complex]) -> bool:
    short, long = _sides(box)
    return abs(long) > 2 * abs(short)


def _angle(box: Sequence[complex]) -> float:
    """Of its longer side, in degrees from -90 to 90, clockwise. That of a nearly square box is its upper side's."""
    side = _sides(box)[1] if _is_long(box) else box[1] - box[0]
    return (math.degrees(cmath.phase(side)) + 90) % 180 - 90


def _detect(pixels: Pixels) -> list[list[complex]]:
    """Each line's corners, clockwise. Lines are found in a small copy, and read from the picture itself."""
    # The engine enlarges a picture until its shorter side has 736 pixels, however long that makes the other.
    height, width = pixels.shape[:2]
    below, beside = max(width // _MAX_ASPECT - height, 0), max(height // _MAX_ASPECT - width, 0)
    pixels = cv2.copyMakeBorder(pixels, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    small = shrunk(pixels, _DETECTION_PIXELS)
    scale = pixels.shape[1] / small.shape[1]
    boxes = getattr(engine()(small, use_cls=False, use_rec=False), "boxes", None)
    return [] if boxes is None else [[complex(x, y) * scale for x, y in box] for box in boxes.tolist()]


def _frames(corners: Sequence[complex]) -> list[Frame]:
    """The ways in which the line may run. A tall box holds one digit, or text that runs up or down."""
    ways = [(corners[at], corners[(at + 1) % 4] - corners[at], corners[at - 1] - corners[at]) for at in range(4)]
    ways = [way for way in ways if abs(way[1]) and abs(way[2])]
    level = sorted(ways, key=lambda way: -way[1].real / abs(way[1]))[:1]
    long = [way for way in ways if abs(way[1]) > _TALL * abs(way[2]) and way[1].real > -0.2 * abs(way[1])]
    return level if not long else long if abs(long[0][1]) > 2 * abs(long[0][2]) else list(dict.fromkeys(level + long))


def _crop(pixels: Pixels, frame: Frame) -> Pixels:
    corner, along, down = frame
    width, height = max(round(abs(along)), 2), max(round(abs(down)), 2)
    across, below = along / width, down / height
    matrix = np.array([[across.real, below.real, corner.real], [across.imag, below.imag, corner.imag]])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    line = cv2.warpAffine(pixels, matrix, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    size = (max(round(width * LINE_PIXELS / height), 8), LINE_PIXELS)
    return cv2.resize(line, size, interpolation=cv2.INTER_AREA if height > LINE_PIXELS else cv2.INTER_CUBIC)


def _tokens(text: str, places: Any, crop: Pixels, frame: Frame) -> Iterator[Token]:
    """The recogniser says roughly where each character stands. The blank columns between them say exactly."""
    corner, along, down = frame
    width = crop.shape[1]
    middles = [(column + 0.5) * width / places.line_txt_len for word in places.word_cols for column in word]
    # The model knows Chinese too, and takes the dash of an empty cell for the character "one".
    letters = [(at, "—" if text == "一" else letter) for at, letter in enumerate(text) if not letter.isspace()]
    letters = _with_round_letters_told_apart(text, letters, middles, crop)
    inked = _inked_columns(crop)
    word, start = letters[0][1], _edge(inked, middles[0], -1)
    words = []
    for ((before, last), (at, letter)), (left, right) in zip(pairwise(letters), pairwise(middles), strict=True):
        gap = _widest_gap(inked, left, right)
        is_wide = gap[1] - gap[0] > _SURE_GAP * LINE_PIXELS * (1.3 if "1" in last + letter or last in ".," else 1)
        if right - left > _SWATCH_ROOM * LINE_PIXELS:
            # What stands between them is no letter, and belongs to neither.
            words.append((word, start, _edge(inked, left, 1)))
            word, start = "", _edge(inked, right, -1)
        elif at > before + 1 or is_wide or _SWATCH_SIGNS.search(last + letter):
            words.append((word, start, gap[0]))
            word, start = "", gap[1]
        word += letter
    words.append((word, start, _edge(inked, middles[-1], 1)))
    for word, start, end in words:
        if not _SWATCH_SIGNS.match(word):
            ends = (corner + down / 2 + along * x / width for x in (start, max(end, start + 1)))
            yield Token(Text(_CAPITAL_I.sub("I", word)), next(ends), next(ends), abs(down) * (1 - 2 * _PADDING_SHARE))


def _with_round_letters_told_apart(
    text: str, letters: list[tuple[int, str]], middles: Sequence[float], crop: Pixels
) -> list[tuple[int, str]]:
    """The recogniser takes an o beside a digit for a zero. The letter is lower than the digit."""
    doubted = {each.start("zero") if each["zero"] else each.start("last") for each in _ZERO_OR_O.finditer(text)}
    if not doubted:
        return letters
    _, ink = cv2.threshold(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), 0, 1, cv2.THRESH_OTSU)
    marks = cv2.connectedComponentsWithStats(1 - ink if ink.mean() > 0.5 else ink)[2][1:].tolist()
    marks = sorted(mark for mark in marks if mark[3] > LINE_PIXELS / 5 and 0 < mark[1] < LINE_PIXELS / 2)
    told = list(letters)
    for index, (at, _) in enumerate(letters):
        if at in doubted and len(marks) > 1:
            step = 1 if text[at + 1 : at + 2].isdigit() else -1
            centre = (middles[index] + middles[index + step]) / 2
            pair = min(pairwise(marks), key=lambda two: abs((two[0][0] + two[1][0] + two[1][2]) / 2 - centre))
            (_, top, _, height, _), (_, digit_top, _, digit_height, _) = pair[::step]
            if 0.6 < height / digit_height < 0.86 and abs(top + height - digit_top - digit_height) < 0.1 * height:
                told[index] = (at, "o")
    return told


def _inked_columns(crop: Pixels) -> list[bool]:
    """A column of a letter changes from top to bottom. Those of a bar behind it do not, and a grid line changes all."""
    inner = crop[LINE_PIXELS // 6 : -LINE_PIXELS // 8].astype(np.int16)
    steps = np.abs(inner[3:] - inner[:-3]).max(axis=2)
    steps = steps - np.percentile(steps, 15, axis=1, keepdims=True)
    return list((steps.max(axis=0) > max(_INK_CONTRAST, 0.25 * steps.max())).tolist())


def _widest_gap(inked: Sequence[bool], left: float, right: float) -> tuple[float, float]:
    start = int(left)
    gaps = [gap.span() for gap in re.finditer(b"\0+", bytes(inked[start : int(right) + 1]))]
    first, last = max(gaps, key=lambda gap: gap[1] - gap[0], default=((right - left) / 2,) * 2)
    return start + first, start + last


def _edge(inked: Sequence[bool], middle: float, step: int) -> float:
    """Where the ink of the line's first or last character ends."""
    edge = at = min(max(int(middle), 0), len(inked) - 1)
    while 0 <= at < len(inked) and abs(at - middle) < 0.5 * LINE_PIXELS and abs(at - edge) < 0.15 * LINE_PIXELS:
        edge = at if inked[at] else edge
        at += step
    return edge + (step > 0)
