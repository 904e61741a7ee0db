"""The published tables: their names, their keys, and the columns that their row models give."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from orbench_etl.publish.data import rows

SCHEMA_VERSION = "1.1.0"
COLUMNS_NEW_IN_1_1 = frozenset(
    {"warnings", "quoted_from", "caveat", "conditions", "picture_sha256", "family", "version"}
)
"""Those that cannot be derived for an older release, so that an empty cell there says nothing."""

Row = dict[str, Any]
"""A row's cells by column: what a row model holds once it is validated, and what a file gives back."""

ColumnType = Literal["string", "integer", "number", "boolean", "date", "datetime", "list"]
_TYPES: dict[object, ColumnType] = {
    int: "integer",
    Decimal: "number",
    bool: "boolean",
    date: "date",
    datetime: "datetime",
    list[str]: "list",
}


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    description: str
    type: ColumnType
    required: bool
    values: tuple[str, ...]


@dataclass(frozen=True)
class TableSchema:
    name: str
    model: type[rows.RowModel]
    key: tuple[str, ...]

    @property
    def description(self) -> str:
        return self.model.__doc__ or ""

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return tuple(_column(name, field) for name, field in self.model.model_fields.items())


def _column(name: str, field: FieldInfo) -> Column:
    kinds: tuple[Any, ...] = get_args(field.annotation) if isinstance(field.annotation, UnionType) else ()
    kind: Any = kinds[0] if kinds else field.annotation
    is_enum = isinstance(kind, type) and issubclass(kind, StrEnum)
    values = tuple(kind) if is_enum else get_args(kind) if get_origin(kind) is Literal else ()
    column_type = _TYPES.get(kind, "string")
    return Column(name, field.description or "", column_type, NoneType not in kinds and column_type != "list", values)


SCORES = TableSchema("scores", rows.ScoreRow, ("claim_id",))
LEADERBOARD = TableSchema("leaderboard", rows.LeaderboardRow, ("benchmark", "view", "rank"))
RECORDS = TableSchema("records", rows.RecordRow, ("benchmark", "view", "start_date"))
DOCUMENTS = TableSchema("documents", rows.DocumentRow, ("benchmark", "document_id"))
MODELS = TableSchema("models", rows.ModelRow, ("model_id",))
BENCHMARKS = TableSchema("benchmarks", rows.BenchmarkRow, ("benchmark",))
METRICS = TableSchema("metrics", rows.MetricRow, ("benchmark", "metric"))
TABLES = (SCORES, LEADERBOARD, RECORDS, DOCUMENTS, MODELS, BENCHMARKS, METRICS)
BY_BENCHMARK = (SCORES, LEADERBOARD, RECORDS)
"""The tables in which a benchmark's rows follow from its spec and its scores alone."""
