"""Picture files, opened as they are shown."""

import io
import warnings

from PIL import Image, ImageOps

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.limits import MAX_PIXELS

NO_TEXT = "OCR found no text in the picture. Give a sharper copy, or the document it comes from."
"""The cause for a photograph or a logo, which is passed over because it can hold no result."""

_TOO_LARGE = f"The picture has more than the limit of {MAX_PIXELS:,} pixels. Crop it to the table."


def open_picture(data: bytes) -> Image.Image:
    """Upright, and on white where it is transparent: black text on nothing would otherwise be black on black."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
        if image.width * image.height > MAX_PIXELS:
            raise UnreadableError(_TOO_LARGE)
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise UnreadableError(_TOO_LARGE) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise UnreadableError("The picture is damaged or truncated. Download it again.") from error
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
