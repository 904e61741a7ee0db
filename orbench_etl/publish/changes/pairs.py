"""Lines up the rows of two releases, and puts their differences into words."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from orbench_etl.publish.changes.records import Action
from orbench_etl.publish.data.dataset import Dataset
from orbench_etl.publish.data.formats import as_text
from orbench_etl.publish.data.schema import COLUMNS_NEW_IN_1_1, Row, TableSchema

_LONGEST_VALUE_SHOWN = 80
_COLUMN_WORDS = {
    "model_id": "model id",
    "model_name": "name",
    "model_label": "printed name",
    "published": "date",
    "url": "address",
    "source_kind": "kind of source",
    "reported_by": "reporting lab",
    "lab_name": "lab’s name",
    "score": "value",
    "better": "better direction",
}
_COLUMNS_OF_CODES = frozenset({"kind", "source_kind", "metric", "ranked_metric", "companion_metric"})


@dataclass(frozen=True)
class Pair:
    """One row in two releases; empty on the side that lacks it."""

    old: Row
    new: Row
    unknown: Collection[str] = ()
    """Columns that one of the releases does not have."""

    @property
    def row(self) -> Row:
        return self.new or self.old

    @property
    def action(self) -> Action:
        return "changed" if self.old and self.new else "added" if self.new else "removed"

    @cached_property
    def columns(self) -> list[str]:
        """Those that differ. A value's digits count, so 6.80 is not 6.8."""
        both = [name for name in self.new if name not in self.unknown] if self.old else []
        return [name for name in both if as_text(self.old[name]) != as_text(self.new[name])]

    def sides(self, columns: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
        names = list(columns)
        return {name: as_text(self.old[name]) for name in names}, {name: as_text(self.new[name]) for name in names}

    def in_words(self, columns: Iterable[str]) -> str:
        """Such as "title from “A” to “B”, date from none to 2025-03-01"."""
        return ", ".join(
            f"{column_in_words(name)} from {_shown(name, self.old)} to {_shown(name, self.new)}" for name in columns
        )


def column_in_words(name: str) -> str:
    return _COLUMN_WORDS.get(name, name.replace("_", " "))


def differing(table: TableSchema, old: Dataset, new: Dataset) -> Iterator[Pair]:
    if new.shares(table, old):
        return
    before, after = ({tuple(row[key] for key in table.key): row for row in side[table.name]} for side in (old, new))
    for key in after | before:
        if before.get(key) != after.get(key):
            pair = Pair(before.get(key, {}), after.get(key, {}), unknown_columns(old, new))
            if pair.action != "changed" or pair.columns:
                yield pair


def unknown_columns(old: Dataset, new: Dataset) -> Collection[str]:
    return () if old.schema_version == new.schema_version else COLUMNS_NEW_IN_1_1


def _shown(column: str, row: Row) -> str:
    cell = (column == "lab" and row.get("lab_name")) or row[column]
    text = ", ".join(cell) if isinstance(cell, list) else as_text(cell)
    if not text or not isinstance(cell, str | list) or column in _COLUMNS_OF_CODES:
        return text.replace("_", " ") or "none"
    return f"“{text if len(text) <= _LONGEST_VALUE_SHOWN else text[:_LONGEST_VALUE_SHOWN] + '…'}”"
