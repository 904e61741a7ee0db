"""Picture files, opened as they are shown."""

import io
import math
import warnings
from collections.abc import Callable

from PIL import Image, ImageChops, ImageOps

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.limits import MAX_PIXELS

NO_TEXT = "OCR found no text in the picture. Give a sharper copy, or the document it comes from."
"""The cause for a photograph or a logo, which is passed over because it can hold no result."""

_TOO_LARGE = f"The picture has more than the limit of {MAX_PIXELS:,} pixels. Crop it to the table or chart."


def open_picture(data: bytes) -> Image.Image:
    """Upright, and on paper where it is transparent: black text on nothing would otherwise be black on black."""
    return open_shrunk(data, lambda width, height: MAX_PIXELS)[0]


def open_shrunk(data: bytes, most_pixels: Callable[[int, int], float]) -> tuple[Image.Image, float]:
    """With at most the pixels that its width and height allow it, and the factor by which it was shrunk."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
        width, height = image.size
        if width * height > MAX_PIXELS:
            raise UnreadableError(_TOO_LARGE)
        factor = max(math.sqrt(width * height / most_pixels(width, height)), 1)
        if image.mode.startswith("I"):
            image = image.point(lambda shade: shade / 256).convert("L")
        image = image if image.mode in ("RGB", "RGBA") and "transparency" not in image.info else image.convert("RGBA")
        size = (max(round(width / factor), 1), max(round(height / factor), 1))
        upright = ImageOps.exif_transpose(image.resize(size, Image.Resampling.BOX)).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise UnreadableError(_TOO_LARGE) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise UnreadableError("The picture is damaged or truncated. Download it again.") from error
    return Image.alpha_composite(Image.new("RGBA", upright.size, _paper_for(upright)), upright).convert("RGB"), factor


def _paper_for(image: Image.Image) -> str:
    """A picture for a dark page has white lettering on nothing."""
    opaque = image.getchannel("A").point(lambda alpha: 255 * (alpha > 200))
    shades = image.convert("L").histogram(opaque)
    is_lettering = sum(shades) < 0.6 * image.width * image.height
    return "black" if is_lettering and sum(shades[235:]) > 3 * sum(shades[:90]) and _is_thin(image, opaque) else "white"


def _is_thin(image: Image.Image, opaque: Image.Image) -> bool:
    """Whether its white parts are strokes, and no cards or panels."""
    white = ImageChops.multiply(image.convert("L").point(lambda shade: 255 * (shade >= 235)), opaque)
    return sum(white.reduce(8).histogram()[250:]) * 64 < white.histogram()[255] / 2
