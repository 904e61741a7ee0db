"""A table as CSV, JSON and Parquet, and back again. Readers take a file with fewer or more columns than today's."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import islice
from json.encoder import encode_basestring
from types import NoneType, SimpleNamespace
from typing import Any, BinaryIO

from orbench_etl.publish.data.schema import Column, ColumnType, Row, TableSchema

FORMATS = ("csv", "json", "parquet")
LIST_SEPARATOR = "|"

# Spreadsheets also take the full-width signs. A leading apostrophe is guarded too, so that the guard can be undone.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠'")
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_ROWS_IN_A_BATCH = 5000

_PARSERS: dict[ColumnType, Callable[[str], Any]] = {
    "string": str,
    "integer": int,
    "number": Decimal,
    "boolean": lambda text: {"true": True, "false": False}[text.lower()],
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "list": lambda text: text.split(LIST_SEPARATOR),
}
_READY: dict[ColumnType, type] = {"string": str, "integer": int, "boolean": bool, "list": list}
# Most cells are of these types, and looking a type up is several times quicker than testing for each.
_PLAIN_TEXT: dict[type, Callable[[Any], str]] = {
    NoneType: lambda _: "",
    bool: {True: "true", False: "false"}.__getitem__,
    Decimal: "{:f}".format,
    int: str,
    date: str,
}


KnownLines = Mapping[int, bytes]
"""The lines of rows that an earlier file holds already, by the `id` of the row."""


def write_table(
    file: BinaryIO,
    table: TableSchema,
    rows: Iterable[Row],
    file_format: str,
    metadata: dict[str, str],
    known: KnownLines | None = None,
) -> None:
    """A batch at a time, so that memory does not grow with the table. Only Parquet has a place for `metadata`."""
    remaining = iter(rows)
    batches = iter(lambda: list(islice(remaining, _ROWS_IN_A_BATCH)), [])
    if file_format == "parquet":
        _write_parquet(file, table, batches, metadata)
    elif file_format == "csv":
        _write_csv(file, table, batches, known or {})
    else:
        _write_json(file, batches, known or {})


def lines_by_row(rows: Sequence[Row], data: bytes, file_format: str) -> KnownLines:
    """From the CSV or JSON file that holds these rows. No cell has a line break, so each row is one line."""
    lines = data.split(b"\n")[1 : len(rows) + 1]
    lines = [line.removesuffix(b",") for line in lines] if file_format == "json" else lines
    return dict(zip(map(id, rows), lines, strict=True))


def _write_csv(file: BinaryIO, table: TableSchema, batches: Iterable[list[Row]], known: KnownLines) -> None:
    names = [column.name for column in table.columns]
    file.write(f"{','.join(names)}\n".encode())
    # `writerow` returns what the file's `write` does, which here is the line.
    line_of = csv.writer(SimpleNamespace(write=str.encode), lineterminator="").writerow
    for batch in batches:
        lines = [known.get(id(row)) or line_of([_csv_cell(row[name]) for name in names]) for row in batch]
        file.write(b"\n".join(lines) + b"\n")


def _write_json(file: BinaryIO, batches: Iterable[list[Row]], known: KnownLines) -> None:
    """An array with one row a line."""
    file.write(b"[")
    for number, batch in enumerate(batches):
        lines = [known.get(id(row)) or json_text(row).encode() for row in batch]
        file.write((b",\n" if number else b"\n") + b",\n".join(lines))
    file.write(b"\n]\n")


def _write_parquet(file: BinaryIO, table: TableSchema, batches: Iterable[list[Row]], metadata: dict[str, str]) -> None:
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
    with pq.ParquetWriter(file, schema) as writer:
        for batch in batches:
            writer.write_table(pa.table([_parquet_cells(column, batch) for column in table.columns], schema=schema))


def _parquet_cells(column: Column, rows: list[Row]) -> list[Any]:
    cells = [row[column.name] for row in rows]
    return [None if cell is None else float(cell) for cell in cells] if column.type == "number" else cells


def read_rows(table: TableSchema, data: bytes, file_format: str) -> list[Row]:
    """Raises ValueError for a damaged file. A damaged cell is kept as text, so that `verify` can name its row."""
    try:
        return [typed_row(table, cells) for cells in _READERS[file_format](data)]
    except (csv.Error, AttributeError, TypeError, OSError) as error:
        raise ValueError(str(error)) from error


def json_text(value: Any) -> str:
    """Like `json.dumps`, but a Decimal is a number with all its digits, which that cannot write."""
    if isinstance(value, str):
        return encode_basestring(value)
    if value is None:
        return "null"
    if isinstance(value, dict):
        return "{" + ", ".join([f"{encode_basestring(name)}: {json_text(item)}" for name, item in value.items()]) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(json_text, value)) + "]"
    return f'"{as_text(value)}"' if isinstance(value, date) else as_text(value)


def json_document(value: Any) -> bytes:
    """A JSON file for people to read too."""
    return json.dumps(value, indent=2, ensure_ascii=False, default=as_text).encode(errors="replace") + b"\n"


def as_text(value: object) -> str:
    if plain := _PLAIN_TEXT.get(type(value)):
        return plain(value)
    match value:
        case datetime():
            return value.isoformat(timespec="seconds").replace("+00:00", "Z")
        case list():
            return LIST_SEPARATOR.join(map(as_text, value))
        case _:
            return str(value)


def typed_row(table: TableSchema, cells: Row, without: str | None = None) -> Row:
    """With today's columns. In schema 1.0, every scale was percent."""
    if "score" not in cells:
        on_scale = {"score": cells.get("value_pct"), "companion_score": cells.get("companion_pct"), "scale": "percent"}
        cells = on_scale | cells
    return {column.name: _typed(column, cells.get(column.name)) for column in table.columns if column.name != without}


def _csv_cell(value: object) -> str:
    cell = value if isinstance(value, str) else as_text(value)
    return f"'{cell}" if cell.startswith(_FORMULA_SIGNS) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def _typed(column: Column, cell: object) -> Any:
    if cell is None or cell == "":
        return [] if column.type == "list" else None
    if type(cell) is _READY.get(column.type):
        return cell
    try:
        parsed = _PARSERS[column.type](cell if isinstance(cell, str) else as_text(cell))
    except (ValueError, ArithmeticError, KeyError):
        return as_text(cell)
    return as_text(cell) if isinstance(parsed, Decimal) and not parsed.is_finite() else parsed


def _read_csv(data: bytes) -> list[Row]:
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), restval="")
    return [{name: cell.removeprefix("'") for name, cell in row.items() if name is not None} for row in rows]


def _read_json(data: bytes) -> list[Row]:
    """Numbers stay text until their column gives them a type, so that no digit or sign is lost."""
    return list(json.loads(data, parse_float=str, parse_int=str))


def _read_parquet(data: bytes) -> list[Row]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        return list(pq.ParquetFile(pa.BufferReader(data)).read(use_threads=False).to_pylist())
    except pa.ArrowException as error:
        raise ValueError(str(error)) from error


_READERS = {"csv": _read_csv, "json": _read_json, "parquet": _read_parquet}
