"""How a shape looks in pixels: its colour, its hatching, and whether it is the same logo as another."""

from collections.abc import Callable
from functools import cache
from statistics import correlation

from PIL import Image, ImageChops, ImageFilter, ImageStat

from orbench_etl.documents.charts.drawing import Fill, Rect, Shape

_OUTLINE_SHARE = 0.1
_RIM_SHARE = 0.12
_MIN_HATCH_CONTRAST = 3.0
_MIN_GRADE = 20
"""Between one third and the next, summed over red, green and blue."""
_GRADIENT = (1.0,)
_PLAIN_DEVIATION = 12
_TILES = 5
_LOGO_PIXELS = 20
_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class PixelFills:
    def __init__(self, crop: Callable[[Rect], Image.Image]) -> None:
        """`crop` gives a part of the drawing in RGB."""
        self._crop = crop
        self.fill_of = cache(self._fill_of)
        self._ink = cache(self._ink_of)

    def _fill_of(self, shape: Shape) -> Fill:
        """By medians, which a value, a logo or an error bar on the bar does not move."""
        rect = shape.rect
        inner = self._crop(rect.grown(-_OUTLINE_SHARE * min(rect.width, rect.height)))
        rim = _rim(inner.size)
        middle = ImageStat.Stat(inner, ImageChops.invert(rim))
        is_plain = middle.count[0] and max(middle.stddev) < _PLAIN_DEVIATION
        red, green, blue = (middle if is_plain else ImageStat.Stat(inner, rim)).median
        tiles = sorted((_changes(tile) for tile in _tiles(inner.convert("L"))), key=max)
        changes = tiles[(len(tiles) - 1) // 2]
        if _is_graded(inner, rim):
            return Fill((red, green, blue), _GRADIENT)
        is_hatched = max(changes) > _MIN_HATCH_CONTRAST
        return Fill((red, green, blue), tuple(each / max(changes) for each in changes) if is_hatched else ())

    def likeness(self, one: Shape, other: Shape) -> float:
        inks = self._ink(one), self._ink(other)
        return correlation(*inks) if all(inks) else 0.0

    def _ink_of(self, shape: Shape) -> list[int]:
        """Empty for a plain shape: any two outlined boxes look alike."""
        small = self._crop(shape.rect).convert("L").resize((_LOGO_PIXELS,) * 2, Image.Resampling.BOX)
        inset = _LOGO_PIXELS // 4
        middle = small.crop((inset, inset, _LOGO_PIXELS - inset, _LOGO_PIXELS - inset))
        is_logo = ImageStat.Stat(middle).stddev[0] > _PLAIN_DEVIATION
        return list(small.filter(ImageFilter.GaussianBlur(0.8)).tobytes()) if is_logo else []


def _rim(size: tuple[int, int]) -> Image.Image:
    """A mask without the middle, which a logo may fill."""
    mask, side = Image.new("L", size, 255), max(round(_RIM_SHARE * min(size)), 3)
    mask.paste(0, (side, side, max(size[0] - side, side), max(size[1] - side, side)))
    return mask


def _is_graded(image: Image.Image, rim: Image.Image) -> bool:
    """Whether its colour changes steadily from top to bottom."""
    width, height = image.size
    if height < 6:
        return False
    thirds = [(0, at * height // 3, width, (at + 1) * height // 3) for at in range(3)]
    top, middle, bottom = (sum(ImageStat.Stat(image.crop(box), rim.crop(box)).median) for box in thirds)
    return min(top - middle, middle - bottom) > _MIN_GRADE or min(middle - top, bottom - middle) > _MIN_GRADE


def _tiles(image: Image.Image) -> list[Image.Image]:
    """Pieces along its length."""
    width, height = image.size
    count = min(_TILES, max(max(width, height) // min(width, height) // 2, 1))
    if width > height:
        return [image.crop((at * width // count, 0, (at + 1) * width // count, height)) for at in range(count)]
    return [image.crop((0, at * height // count, width, (at + 1) * height // count)) for at in range(count)]


def _changes(tile: Image.Image) -> list[float]:
    """How much it changes across, down and along each diagonal. Hatching does not change along its own lines."""
    width, height = tile.size
    if min(width, height) < 4:
        return [0.0]
    middle = tile.crop((1, 1, width - 1, height - 1))
    moved = (tile.crop((1 + x, 1 + y, width - 1 + x, height - 1 + y)) for x, y in _DIRECTIONS)
    return [ImageStat.Stat(ImageChops.difference(middle, each)).mean[0] for each in moved]
