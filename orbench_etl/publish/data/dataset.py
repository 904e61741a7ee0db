"""The tables of one release, whether built from the ledger or read back from its files."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property

from orbench_etl.domain.ledger import Cause
from orbench_etl.publish.data.formats import as_text, typed_row
from orbench_etl.publish.data.schema import DOCUMENTS, SCHEMA_VERSION, Row, TableSchema


class DocumentTable:
    """The `documents` table. It has a row for each document and benchmark, and most differ in nothing else.

    So the rows are held without their `benchmark`, and equal ones are one object.
    """

    def __init__(self, by_benchmark: Mapping[str, list[Row]]) -> None:
        self.by_benchmark = {benchmark: rows for benchmark, rows in by_benchmark.items() if rows}

    @classmethod
    def from_json(cls, lines: Iterable[bytes]) -> "DocumentTable":
        """From the file as every version has written it: a row on each line, starting with its benchmark's id."""
        by_benchmark: dict[str, list[Row]] = {}
        benchmark_of = cache(lambda start: json.loads(start + b"}")["benchmark"])
        row_of = cache(lambda rest: typed_row(DOCUMENTS, json.loads(b"{" + rest), without="benchmark"))
        for line in lines:
            start, comma, rest = line.rstrip(b",\n").partition(b",")
            if comma:
                by_benchmark.setdefault(benchmark_of(start), []).append(row_of(rest))
        return cls(by_benchmark)

    def __iter__(self) -> Iterator[Row]:
        return ({"benchmark": benchmark, **row} for benchmark, rows in self.by_benchmark.items() for row in rows)

    def __len__(self) -> int:
        return sum(map(len, self.by_benchmark.values()))

    @cached_property
    def by_id(self) -> dict[str, Row]:
        """One row of each document, in the order of their ids."""
        return dict(sorted({row["document_id"]: row for rows in self.by_benchmark.values() for row in rows}.items()))

    def digest(self) -> str:
        of_row: dict[int, str] = {}
        for rows in self.by_benchmark.values():
            of_row |= {id(row): _digest(row) for row in rows if id(row) not in of_row}
        return _digest({key: _digest([of_row[id(row)] for row in rows]) for key, rows in self.by_benchmark.items()})


class Dataset:
    """Each table is loaded when it is first asked for."""

    def __init__(
        self,
        table: Callable[[str], list[Row]],
        documents: Callable[[], DocumentTable],
        digests: Mapping[str, str],
        inputs: Mapping[str, str],
        schema_version: str = SCHEMA_VERSION,
        departures: Mapping[str, Cause] | None = None,
    ) -> None:
        self._table, self._documents = cache(table), cache(documents)
        self.schema_version = schema_version
        self.departures = departures or {}
        """Why claims left, for a release that has no notices."""
        self.digests = digests
        """By table, equal for equal rows. Not taken from the files, as a newer Parquet library writes other bytes."""
        self.inputs = inputs
        """By benchmark, equal where the same code made its rows from the same spec and scores."""

    @classmethod
    def of(cls, tables: Mapping[str, list[Row]], documents: DocumentTable, inputs: Mapping[str, str]) -> "Dataset":
        digests = {name: _digest(rows) for name, rows in tables.items()} | {DOCUMENTS.name: documents.digest()}
        return cls(tables.__getitem__, lambda: documents, digests, inputs)

    def __getitem__(self, name: str) -> list[Row]:
        """Any table but `documents`."""
        return self._table(name)

    @property
    def documents(self) -> DocumentTable:
        return self._documents()

    def rows(self, table: TableSchema) -> Iterable[Row]:
        return self.documents if table is DOCUMENTS else self[table.name]

    def other_metric(self, score: Row) -> str | None:
        """The name of a score's metric, unless that is the one that ranks and so goes without saying."""
        return self._metric_names.get((score["benchmark"], score["metric"]), "another metric")

    @cached_property
    def _metric_names(self) -> dict[tuple[str, str], str | None]:
        names = {(row["benchmark"], row["metric"]): row["name"].lower() for row in self["metrics"]}
        return names | {(row["benchmark"], row["ranked_metric"]): None for row in self["benchmarks"]}

    def digest(self, demo: bool) -> str:
        return _digest([SCHEMA_VERSION, demo, self.digests])

    def shares(self, table: TableSchema, other: "Dataset") -> bool:
        """Whether both are known to hold the same rows, without reading them."""
        return table.name in self.digests and self.digests[table.name] == other.digests.get(table.name)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=as_text).encode()).hexdigest()
