"""A place in archived bytes, made ready to show: a picture of its page with marks, or a marked excerpt."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from PIL import Image

from orbench_etl.documents.evidence import locate
from orbench_etl.documents.evidence.excerpt import Excerpt, ExcerptCell, Highlight, Segment, excerpt_of_quote
from orbench_etl.domain.claims import Box, Place
from orbench_etl.domain.errors import OrbenchError
from orbench_etl.pipeline.review.document_list import revision_bytes
from orbench_etl.store.home import Home
from orbench_etl.web.cropping import ink_of, padded, strips

_PIXELS_PER_POINT = 3
_PAGES_KEPT = 32
_EXCERPTS_KEPT = 256
_AROUND_A_MARK = 1.5
_READING_ORDER = (Highlight.ROW_LABEL, Highlight.COLUMN_HEADER, Highlight.VALUE)


@dataclass(frozen=True)
class DrawnPage:
    png: bytes
    width: float
    height: float
    ink: Image.Image


@dataclass(frozen=True)
class Overlay:
    role: Highlight
    box: Box


@dataclass(frozen=True)
class PageImage:
    url: str
    whole: Box
    marks: list[Overlay]
    strips: list[Box]
    """Empty where nothing is marked, so that the whole page is shown."""


@dataclass(frozen=True)
class Evidence:
    place: Place
    picture: PageImage | None = None
    excerpt: Excerpt | None = None
    fault: str | None = None
    """Why only the recorded quote can be shown."""

    @property
    def marked_words(self) -> dict[Highlight, str]:
        """What the excerpt marks, for a frame too narrow to show the label, the header and the number at once."""
        cells = [cell for row in self.excerpt.rows for cell in row] if self.excerpt else []
        parts: list[ExcerptCell | Segment] = [*cells, *(self.excerpt.segments if self.excerpt else ())]
        words = {role: " · ".join(part.text for part in parts if part.role is role) for role in _READING_ORDER}
        return {role: text for role, text in words.items() if text}


def evidence_at(home: Home, sha256: str, place: Place, also: Sequence[Place] = ()) -> Evidence:
    """`also` holds more places in the same table and on the same page, to be marked too."""
    try:
        if not has_pictures(home, sha256):
            return Evidence(place, excerpt=_excerpt(home, sha256, place, tuple(also)))
        number = place.page or 1
        drawn = drawn_page(home, sha256, number)
    except OrbenchError as error:
        return Evidence(place, excerpt=excerpt_of_quote(place.quote), fault=str(error))
    marks = list(dict.fromkeys(mark for each in (place, *also) for mark in _marks(each)))
    crop = strips([mark.box for mark in marks], drawn.ink, drawn.width, drawn.height) if marks else []
    return Evidence(place, PageImage(picture_url(sha256, number), (0, 0, drawn.width, drawn.height), marks, crop))


def table_exhibits(home: Home, sha256: str, places: Sequence[Place]) -> list[Evidence]:
    """A table with all these numbers marked: one exhibit for each page that it runs over."""
    pages: dict[int | None, list[Place]] = {}
    for place in places:
        pages.setdefault(place.page, []).append(replace(place, label_box=None) if place.box else place)
    return [evidence_at(home, sha256, first, rest) for first, *rest in pages.values()]


def picture_url(sha256: str, page: int) -> str:
    return f"/review/archive/{sha256}/pages/{page}.png"


@lru_cache(_EXCERPTS_KEPT)
def has_pictures(home: Home, sha256: str) -> bool:
    data = revision_bytes(home, sha256)
    return locate.is_pdf(data) or locate.is_picture(data)


@lru_cache(_PAGES_KEPT)
def drawn_page(home: Home, sha256: str, page: int) -> DrawnPage:
    """The claims of one table follow each other, so their page is drawn once."""
    rendered = locate.render_page(revision_bytes(home, sha256), page, _PIXELS_PER_POINT)
    with Image.open(io.BytesIO(rendered.png)) as picture:
        return DrawnPage(rendered.png, rendered.width, rendered.height, ink_of(picture))


@lru_cache(_EXCERPTS_KEPT)
def _excerpt(home: Home, sha256: str, place: Place, also: tuple[Place, ...]) -> Excerpt:
    return locate.excerpt(revision_bytes(home, sha256), place, also)


def _marks(place: Place) -> list[Overlay]:
    boxes = zip(_READING_ORDER, (place.label_box, place.header_box, place.box), strict=True)
    return [Overlay(role, padded(box, _AROUND_A_MARK)) for role, box in boxes if box]
