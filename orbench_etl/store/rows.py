"""Whole tables as plain rows, in any format and on either database. Backups and restores move data this way."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime
from itertools import islice
from typing import Any

from sqlalchemy import Connection, Date, DateTime, MetaData, Table, func, select

from orbench_etl.store import schema
from orbench_etl.store.database import Database

Row = dict[str, Any]

_BATCH = 500


def tables_of(connection: Connection, database_format: str) -> list[Table]:
    """As the database has them, not as today's code does. A table comes after those that it refers to."""
    metadata = MetaData()
    metadata.reflect(connection, only=schema.table_names(database_format))
    return metadata.sorted_tables


def has_rows(database: Database) -> bool:
    found = schema.stored_format(database)
    if found is None:
        return False
    with database.connect(writing=False) as connection:
        return any(connection.execute(select(table).limit(1)).first() for table in tables_of(connection, found))


def read_rows(connection: Connection, table: Table) -> Iterator[Row]:
    query = select(table).order_by(*table.primary_key).execution_options(yield_per=_BATCH)
    with connection.execute(query) as result:
        for row in result.mappings():
            yield {name: _in_utc(value) if isinstance(value, datetime) else value for name, value in row.items()}


def write_rows(connection: Connection, table: Table, rows: Iterable[Row]) -> None:
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH)):
        connection.execute(table.insert(), batch)
    counted = table.autoincrement_column
    if counted is not None and connection.dialect.name == "postgresql":
        # PostgreSQL's counter does not notice ids that were given to it, and would hand them out again.
        sequence = func.pg_get_serial_sequence(table.name, counted.name)
        connection.execute(select(func.setval(sequence, func.coalesce(func.max(counted), 0) + 1, False)))


def to_line(row: Row) -> bytes:
    return json.dumps(row, default=lambda value: value.isoformat()).encode() + b"\n"


def from_line(table: Table, line: bytes) -> Row:
    row = json.loads(line)
    return {column.name: _typed(column.type, row[column.name]) for column in table.columns}


def _typed(kind: object, value: Any) -> Any:
    if value is not None and isinstance(kind, DateTime):
        return _in_utc(datetime.fromisoformat(value))
    return date.fromisoformat(value) if value is not None and isinstance(kind, Date) else value


def _in_utc(instant: datetime) -> datetime:
    """SQLite keeps UTC without saying so, and PostgreSQL answers in the server's zone."""
    return instant.astimezone(UTC) if instant.tzinfo else instant.replace(tzinfo=UTC)
