"""pdfium's functions that are called for every character or object of a page.

pypdfium2's typed pointers cost several times as much as these calls themselves. Here every handle and every place for
a result is a plain address, so that `map` can run over a whole page.
"""

import ctypes
from array import array
from collections import deque
from collections.abc import Callable, Sequence
from ctypes import c_double, c_int, c_uint, c_ulong, c_void_p
from itertools import count, repeat
from typing import Any

from pypdfium2 import raw


def _bind(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


def address(handle: Any) -> int:
    return ctypes.cast(handle, c_void_p).value or 0


_P = c_void_p

char_box = _bind(raw.FPDFText_GetLooseCharBox, c_int, _P, c_int, _P)
char_code = _bind(raw.FPDFText_GetUnicode, c_uint, _P, c_int)
char_font_size = _bind(raw.FPDFText_GetFontSize, c_double, _P, c_int)
char_is_added = _bind(raw.FPDFText_IsGenerated, c_int, _P, c_int)
char_is_unmapped = _bind(raw.FPDFText_HasUnicodeMapError, c_int, _P, c_int)
char_matrix = _bind(raw.FPDFText_GetMatrix, c_int, _P, c_int, _P)
char_object = _bind(raw.FPDFText_GetTextObject, _P, _P, c_int)
char_origin = _bind(raw.FPDFText_GetCharOrigin, c_int, _P, c_int, _P, _P)

page_object = _bind(raw.FPDFPage_GetObject, _P, _P, c_int)
form_size = _bind(raw.FPDFFormObj_CountObjects, c_int, _P)
form_object = _bind(raw.FPDFFormObj_GetObject, _P, _P, c_ulong)
object_type = _bind(raw.FPDFPageObj_GetType, c_int, _P)
object_bounds = _bind(raw.FPDFPageObj_GetBounds, c_int, _P, _P, _P, _P, _P)
object_matrix = _bind(raw.FPDFPageObj_GetMatrix, c_int, _P, _P)
fill_colour = _bind(raw.FPDFPageObj_GetFillColor, c_int, _P, _P, _P, _P, _P)
stroke_colour = _bind(raw.FPDFPageObj_GetStrokeColor, c_int, _P, _P, _P, _P, _P)
set_active = _bind(raw.FPDFPageObj_SetIsActive, c_int, _P, c_int)
mark_count = _bind(raw.FPDFPageObj_CountMarks, c_int, _P)
object_mark = _bind(raw.FPDFPageObj_GetMark, _P, _P, c_ulong)
mark_name = _bind(raw.FPDFPageObjMark_GetName, c_int, _P, _P, c_ulong, _P)

text_font = _bind(raw.FPDFTextObj_GetFont, _P, _P)
text_mode = _bind(raw.FPDFTextObj_GetTextRenderMode, c_int, _P)
font_data = _bind(raw.FPDFFont_GetFontData, c_int, _P, _P, ctypes.c_size_t, _P)
font_name = _bind(raw.FPDFFont_GetBaseFontName, ctypes.c_size_t, _P, _P, ctypes.c_size_t)

path_mode = _bind(raw.FPDFPath_GetDrawMode, c_int, _P, _P, _P)
path_size = _bind(raw.FPDFPath_CountSegments, c_int, _P)
path_segment = _bind(raw.FPDFPath_GetPathSegment, _P, _P, c_int)
segment_type = _bind(raw.FPDFPathSegment_GetType, c_int, _P)
segment_point = _bind(raw.FPDFPathSegment_GetPoint, c_int, _P, _P, _P)
object_clip = _bind(raw.FPDFPageObj_GetClipPath, _P, _P)
clip_count = _bind(raw.FPDFClipPath_CountPaths, c_int, _P)
clip_size = _bind(raw.FPDFClipPath_CountPathSegments, c_int, _P, c_int)
clip_segment = _bind(raw.FPDFClipPath_GetPathSegment, _P, _P, c_int, c_int)


def _places(typecode: str, size: int) -> tuple["array[Any]", tuple[int, ...]]:
    """Room for results, and the address of each. All calls into pdfium hold its lock, so the room can be shared."""
    room = array(typecode, [0] * size)
    return room, tuple(room.buffer_info()[0] + at * room.itemsize for at in range(size))


FLOATS, (F0, F1, F2, F3, _, _) = _places("f", 6)
DOUBLES, (D0, D1) = _places("d", 2)
INTS, (I0, I1, I2, I3) = _places("I", 4)


def char_boxes(text_page: int, indexes: Sequence[int]) -> list[float]:
    """The left, top, right and bottom of each character, one after the other."""
    boxes = array("f", bytes(16 * len(indexes)))
    deque(map(char_box, repeat(text_page), indexes, count(boxes.buffer_info()[0], 16)), maxlen=0)
    return boxes.tolist()
