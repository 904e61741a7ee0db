"""A table as CSV, JSON and Parquet, and back again. Readers take a file with fewer or more columns than today's."""

import csv
import io
import json
import re
from collections.abc import Callable, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from orbench_etl.publish.data.schema import Column, ColumnType, Row, TableSchema

FORMATS = ("csv", "json", "parquet")
LIST_SEPARATOR = "|"

# Spreadsheets also take the full-width signs. A leading apostrophe is guarded too, so that the guard can be undone.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠'")
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_ENCODER = json.JSONEncoder(ensure_ascii=False)

_PARSERS: dict[ColumnType, Callable[[str], Any]] = {
    "string": str,
    "integer": int,
    "number": Decimal,
    "boolean": lambda text: {"true": True, "false": False}[text.lower()],
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "list": lambda text: text.split(LIST_SEPARATOR),
}


def write_csv(table: TableSchema, rows: Sequence[Row]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(column.name for column in table.columns)
    writer.writerows([_guarded(as_text(row[column.name])) for column in table.columns] for row in rows)
    return out.getvalue().encode()


def write_json(rows: Sequence[Row]) -> bytes:
    """An array with one row a line."""
    return ("[" + ",".join(f"\n{json_text(row)}" for row in rows) + "\n]\n").encode()


def write_parquet(table: TableSchema, rows: Sequence[Row], metadata: dict[str, str]) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = {
        "string": pa.string(),
        "integer": pa.int64(),
        "number": pa.float64(),
        "boolean": pa.bool_(),
        "date": pa.date32(),
        "datetime": pa.timestamp("ms", tz="UTC"),
        "list": pa.list_(pa.string()),
    }
    schema = pa.schema([(column.name, types[column.type]) for column in table.columns], metadata)
    floats = [{name: float(cell) if isinstance(cell, Decimal) else cell for name, cell in row.items()} for row in rows]
    out = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(floats, schema), out)
    return out.getvalue()


def read_rows(table: TableSchema, data: bytes, file_format: str) -> list[Row]:
    """Raises ValueError for a damaged file. A damaged cell is kept as text, so that `verify` can name its row."""
    try:
        raw = _READERS[file_format](data)
        return [{column.name: _typed(column, row.get(column.name)) for column in table.columns} for row in raw]
    except (csv.Error, AttributeError, TypeError, OSError) as error:
        raise ValueError(str(error)) from error


def json_text(value: Any) -> str:
    """Like `json.dumps`, but a Decimal is a number with all its digits, which that cannot write."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json_text(name)}: {json_text(item)}" for name, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(json_text, value)) + "]"
    if isinstance(value, Decimal):
        return as_text(value)
    return _ENCODER.encode(as_text(value) if isinstance(value, date) else value)


def json_document(value: Any) -> bytes:
    """A JSON file for people to read too."""
    return json.dumps(value, indent=2, ensure_ascii=False, default=as_text).encode(errors="replace") + b"\n"


def as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case Decimal():
            return f"{value:f}"
        case datetime():
            return value.isoformat(timespec="seconds").replace("+00:00", "Z")
        case list():
            return LIST_SEPARATOR.join(map(as_text, value))
        case _:
            return str(value)


def _guarded(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_FORMULA_SIGNS) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def _typed(column: Column, cell: object) -> Any:
    if cell is None or cell == "":
        return [] if column.type == "list" else None
    if column.type == "list" and isinstance(cell, list):
        return cell
    try:
        parsed = _PARSERS[column.type](as_text(cell))
    except (ValueError, ArithmeticError, KeyError):
        return as_text(cell)
    return as_text(cell) if isinstance(parsed, Decimal) and not parsed.is_finite() else parsed


def _read_csv(data: bytes) -> list[Row]:
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), restval="")
    return [{name: cell.removeprefix("'") for name, cell in row.items() if name is not None} for row in rows]


def _read_json(data: bytes) -> list[Row]:
    return list(json.loads(data, parse_float=Decimal))


def _read_parquet(data: bytes) -> list[Row]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        return list(pq.ParquetFile(pa.BufferReader(data)).read(use_threads=False).to_pylist())
    except pa.ArrowException as error:
        raise ValueError(str(error)) from error


_READERS = {"csv": _read_csv, "json": _read_json, "parquet": _read_parquet}
