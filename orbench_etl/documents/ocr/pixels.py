"""A picture as an array, and the cheap test of whether it can hold results at all."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
"""Rows of pixels, each of red, green and blue from 0 to 255; or of one number, in a mask."""

_SURVEY_PIXELS = 1_000_000
_FLAT_CONTRAST = 10
_MIN_FLAT_SHARE = 0.5
_MIN_PAPER_SHARE = 0.4
_MIN_SIDE_PIXELS = 40
_INK_CONTRAST = 40
_MIN_WORDS = 4


def shrunk(pixels: Pixels, most: int) -> Pixels:
    scale = math.sqrt(most / (pixels.shape[0] * pixels.shape[1]))
    if scale >= 1:
        return pixels
    size = (max(round(pixels.shape[1] * scale), 1), max(round(pixels.shape[0] * scale), 1))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def contrast(pixels: Pixels) -> Pixels:
    """For each pixel, the greatest difference of colour among it and its neighbours."""
    red, green, blue = cv2.split(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    return cv2.max(cv2.max(red, green), blue)


def may_hold_results(pixels: Pixels) -> bool:
    """False for a photograph, which has neither flat areas nor a paper colour, and for a logo, which has few words."""
    if min(pixels.shape[:2]) < _MIN_SIDE_PIXELS:
        return False
    small = cv2.GaussianBlur(shrunk(pixels, _SURVEY_PIXELS), (3, 3), 0)
    edges = contrast(small)
    commonest = np.bincount(((small[::4, ::4] // 32).astype(int) @ (64, 8, 1)).ravel()).max()
    if (edges < _FLAT_CONTRAST).mean() < _MIN_FLAT_SHARE and commonest < _MIN_PAPER_SHARE * edges[::4, ::4].size:
        return False
    marks = cv2.connectedComponentsWithStats((edges > _INK_CONTRAST).astype(np.uint8))[2][1:]
    thickness = np.minimum(marks[:, cv2.CC_STAT_WIDTH], marks[:, cv2.CC_STAT_HEIGHT])
    return int(((thickness > 4) & (thickness < max(edges.shape) / 10)).sum()) >= _MIN_WORDS
