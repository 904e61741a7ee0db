"""Which pictures of a page may hold results, and where their files are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from orbench_etl.documents.html.outline import Element, Outline, in_chrome

_DECORATION = re.compile(r"logo|icon|badge|avatar|shields\.io|banner|emoji|qr.?code|youtube|vimeo", re.IGNORECASE)
_MIN_PICTURE_PIXELS = 160
_PIXELS = re.compile(r"\s*([0-9]{1,6})(?:px)?\s*")
# An address may hold commas, so a candidate is known by the size that follows it.
_CANDIDATE = re.compile(r"(?:^|,)\s*(\S+)\s+([0-9]{1,6}(?:\.[0-9]+)?)[wx]")


@dataclass(frozen=True, slots=True)
class PictureLink:
    references: tuple[str, ...]
    """Its files as the page writes them, the largest first and `src` last."""
    description: str

    @property
    def reference(self) -> str:
        return self.references[0]


def is_decoration(address: str, classes: str, width: str, height: str) -> bool:
    """A logo, a badge or anything too small to hold results, by an element's attributes."""
    pixels = [int(size[1]) for side in (width, height) if (size := _PIXELS.fullmatch(side))]
    return bool(pixels and max(pixels) < _MIN_PICTURE_PIXELS) or bool(_DECORATION.search(f"{address} {classes}"))


def picture_links(page: Outline) -> Iterator[PictureLink]:
    """In the order of the page. Pictures inside the page's own bytes are left out."""
    for image in page.root.iter("img"):
        references = _references(image)
        attributes = (image.get(name, "") for name in ("class", "width", "height"))
        if references and not is_decoration(references[0], *attributes) and not in_chrome(image):
            yield PictureLink(references, " ".join((image.get("alt") or image.get("title") or "").split()))


def _references(image: Element) -> tuple[str, ...]:
    """Pages that load pictures lazily keep the real address in a `data-` attribute."""
    sets = [image.get("data-srcset"), image.get("srcset")]
    for picture in image.iterancestors("picture"):
        sets += [each.get("srcset") for each in picture.iter("source") if each.get("type") != "image/avif"]
    sized = next(filter(None, (_CANDIDATE.findall(each or "") for each in sets)), [])
    largest = [address for address, _ in sorted(sized, key=lambda candidate: -float(candidate[1]))]
    addresses = (each.strip() for each in (*largest, image.get("data-src", ""), image.get("src", "")))
    return tuple(dict.fromkeys(each for each in addresses if each and not each.startswith("data:")))
