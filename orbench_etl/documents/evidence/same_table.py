"""The order of places in one source."""

from orbench_etl.domain.claims import Place


def source_offset(place: Place) -> int:
    """Where the number starts in the source, or -1 for a place that has a box."""
    start = (place.anchor or "").partition(":")[2].partition("-")[0]
    return int(start) if start.isdecimal() else -1
