"""Tells apart the tables of one section that have no caption, and so have the same locator."""

from collections.abc import Sequence

from orbench_etl.documents.model import Table
from orbench_etl.documents.opening import open_document
from orbench_etl.domain.claims import Box, Place


def in_same_table(data: bytes, place: Place, others: Sequence[Place]) -> list[bool]:
    """For each of the others, which stand on the same page, whether it stands in the table of `place`."""
    if not place.anchor:
        return [_are_level(place.header_box, other.header_box) for other in others]
    extent = _extent(data, place)
    return [source_offset(other) in extent for other in others]


def source_offset(place: Place) -> int:
    """Where the number starts in the source, or -1 for a place that has a box."""
    start = (place.anchor or "").partition(":")[2].partition("-")[0]
    return int(start) if start.isdecimal() else -1


def _extent(data: bytes, place: Place) -> range:
    document, start = open_document(data), source_offset(place)
    for block in document.blocks(min(place.page or 1, len(document.texts)) - 1):
        cells = [cell for row in block.rows for cell in row] if isinstance(block, Table) else []
        spans = [range(span.offset, span.offset + span.end - span.start) for cell in cells for span in cell.spans]
        if any(start in span for span in spans):
            return range(min(span.start for span in spans), max(span.stop for span in spans))
    return range(start, start + 1)


def _are_level(one: Box | None, other: Box | None) -> bool:
    """The column headers of one table stand side by side."""
    return one[1] < other[3] and other[1] < one[3] if one and other else one == other
