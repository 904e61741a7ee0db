"""Tables for an asset's metadata."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from dagster import MetadataValue, TableMetadataValue, TableRecord

_PREVIEW_ROWS = 10


def preview(records: Iterable[Mapping[str, object]], columns: Sequence[str]) -> TableMetadataValue | str:
    """A table, never Markdown: the cells come from documents."""
    rows = [
        TableRecord({name: "" if record[name] is None else str(record[name]) for name in columns})
        for record in islice(records, _PREVIEW_ROWS)
    ]
    return MetadataValue.table(rows) if rows else "No rows."
