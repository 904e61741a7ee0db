"""A place in archived bytes, made ready to show: a picture of its page with marks, or a marked excerpt."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from PIL import Image

from orbench_etl.documents.evidence import locate
from orbench_etl.documents.evidence.excerpt import Excerpt, ExcerptCell, Highlight, Segment, excerpt_of_quote
from orbench_etl.documents.evidence.same_table import source_offset
from orbench_etl.domain.claims import Box, Form, Place
from orbench_etl.domain.errors import OrbenchError
from orbench_etl.domain.exhibits import Exhibit, ExhibitKind, Result
from orbench_etl.pipeline.review.claim_context import StoredPlace
from orbench_etl.pipeline.review.document_list import revision_bytes
from orbench_etl.store.home import Home
from orbench_etl.web.cropping import ink_of, padded, strips
from orbench_etl.web.drawings import drawing_at
from orbench_etl.web.grid import excerpt_of, realigned

_PIXELS_PER_POINT = 3
_PAGES_KEPT = 32
_EXCERPTS_KEPT = 256
_AROUND_A_MARK = 1.5
_AROUND_AN_EXHIBIT = 8
_AROUND_A_PASSAGE = 48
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
    header: PageImage | None = None
    """A table's header, to stay in view above its rows."""
    is_chart: bool = False
    is_realigned: bool = False

    @property
    def marked_words(self) -> dict[Highlight, str]:
        """What the excerpt marks, for a frame too narrow to show the label, the header and the number at once."""
        cells = [cell for row in self.excerpt.rows for cell in row] if self.excerpt else []
        parts: list[ExcerptCell | Segment] = [*cells, *(self.excerpt.segments if self.excerpt else ())]
        words = {role: " · ".join(part.text for part in parts if part.role is role) for role in _READING_ORDER}
        return {role: text for role, text in words.items() if text}


def evidence_at(home: Home, sha256: str, place: Place, stored: StoredPlace | None = None) -> Evidence:
    """With the exhibit and the result that were stored, a table is our grid, and a chart is shown whole."""
    exhibit, result, header = stored or (None, None, None)
    is_chart = bool(exhibit and exhibit.kind is ExhibitKind.CHART)
    try:
        picture = _picture(home, sha256, place, is_chart=is_chart)
        if picture is None:
            excerpt = _excerpt(home, sha256, place, ())
            # Layout text is shown as it stands, so that the reviewer sees the columns and not our reading of them.
            if exhibit and result and exhibit.cells and (is_chart or not excerpt.preformatted):
                excerpt = excerpt_of(exhibit, result)
            return Evidence(place, excerpt=excerpt)
        marks = _marks(place, result.bar_box if result else None)
        if is_chart and exhibit:
            crop = [_around([exhibit.box or picture.whole, *(mark.box for mark in marks)], picture.whole)]
        else:
            drawn = (
                drawn_page(home, place.picture or sha256, place.page or 1)
                if marks and picture.url.endswith(".png")
                else None
            )
            crop = strips([mark.box for mark in marks], drawn.ink, drawn.width, drawn.height) if drawn else []
        above = (
            _header_above(home, sha256, place, header, crop[0]) if header and header is not exhibit and crop else None
        )
    except OrbenchError as error:
        return Evidence(place, excerpt=excerpt_of_quote(place.quote), fault=str(error))
    crop = [_under(above, each) for each in crop] if above else crop
    return Evidence(place, replace(picture, marks=marks, strips=crop), header=above, is_chart=is_chart)


def exhibit_source(home: Home, sha256: str, exhibit: Exhibit, marked: Sequence[Result], header: Exhibit) -> Evidence:
    """A whole exhibit as its document prints it. `header` is the exhibit on whose page its header stands."""
    places = [exhibit.place(result) for result in marked or exhibit.results[:1]]
    place = places[0] if places else Place(Form.TABLE, exhibit.locator, page=exhibit.page, picture=exhibit.picture)
    try:
        picture = _picture(home, sha256, place, is_chart=exhibit.kind is ExhibitKind.CHART)
        if picture is None:
            printed = _excerpt(home, sha256, place, tuple(places[1:]))
            moved = realigned(printed, exhibit, (marked or exhibit.results)[0]) if places else None
            return Evidence(place, excerpt=moved or printed, is_realigned=bool(moved))
        body = [cell.box for cell in exhibit.cells if cell.box and cell.row >= exhibit.header_rows]
        rows = _rows_box(body, picture.whole) if body and exhibit.kind is ExhibitKind.TABLE else None
        above = _header_above(home, sha256, place, header, rows) if rows else None
    except OrbenchError as error:
        return Evidence(place, excerpt=excerpt_of_quote(place.quote), fault=str(error))
    marks = [Overlay(Highlight.VALUE, padded(result.box, _AROUND_A_MARK)) for result in marked if result.box]
    if not (rows and above):
        boxes = [exhibit.box] if exhibit.box else [*body, *(each.box for each in exhibit.results if each.box)]
        labels = [box for each in exhibit.results for box in (each.header_box, each.label_box) if box]
        crop = _around([*boxes, *labels] or [picture.whole], picture.whole)
        if exhibit.kind is ExhibitKind.PASSAGE:
            crop = (
                0,
                max(crop[1] - _AROUND_A_PASSAGE, 0),
                picture.whole[2],
                min(crop[3] + _AROUND_A_PASSAGE, picture.whole[3]),
            )
        return Evidence(place, replace(picture, marks=marks, strips=[crop]), is_chart=exhibit.kind is ExhibitKind.CHART)
    return Evidence(place, replace(picture, marks=marks, strips=[_under(above, rows)]), header=above)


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


def _picture(home: Home, sha256: str, place: Place, *, is_chart: bool) -> PageImage | None:
    """The page or the picture that the place is in, without marks. None where there is only text to show."""
    held = place.picture or sha256
    if has_pictures(home, held):
        drawn = drawn_page(home, held, place.page or 1)
        return PageImage(picture_url(held, place.page or 1), (0, 0, drawn.width, drawn.height), [], [])
    offset = max(source_offset(place), 0) if is_chart and not place.picture else 0
    found = drawing_at(revision_bytes(home, held), offset) if is_chart or place.picture else None
    return PageImage(f"/review/archive/{held}/drawings/{offset}.svg", found.view_box, [], []) if found else None


def _header_above(home: Home, sha256: str, place: Place, header: Exhibit, rows: Box) -> PageImage | None:
    """The table's header as its page prints it, at least as wide as the rows."""
    head = [cell.box for cell in header.cells if cell.box and header.carried_rows <= cell.row < header.header_rows]
    picture = _picture(home, sha256, replace(place, page=header.page), is_chart=False) if head else None
    if picture is None:
        return None
    left, top, right, bottom = _around(head, picture.whole, _AROUND_A_MARK)
    return replace(picture, strips=[(min(left, rows[0]), top, max(right, rows[2]), bottom)])


def _rows_box(cells: Sequence[Box], whole: Box) -> Box:
    """Close above and below, where the header and the caption stand."""
    (left, _, right, _), (_, top, _, bottom) = _around(cells, whole), _around(cells, whole, _AROUND_A_MARK)
    return left, top, right, bottom


def _under(header: PageImage, rows: Box) -> Box:
    """At the header's width, so that the columns line up."""
    return header.strips[0][0], rows[1], header.strips[0][2], rows[3]


def _marks(place: Place, bar: Box | None) -> list[Overlay]:
    boxes = zip((Highlight.BAR, *_READING_ORDER), (bar, place.label_box, place.header_box, place.box), strict=True)
    return [Overlay(role, padded(box, _AROUND_A_MARK)) for role, box in boxes if box]


def _around(boxes: Sequence[Box], whole: Box, margin: float = _AROUND_AN_EXHIBIT) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top, right, bottom = padded((min(lefts), min(tops), max(rights), max(bottoms)), margin)
    return max(left, whole[0]), max(top, whole[1]), min(right, whole[2]), min(bottom, whole[3])
