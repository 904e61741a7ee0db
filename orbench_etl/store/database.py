"""Connections and transactions, on SQLite or PostgreSQL. Writers take turns; readers see one moment."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError, IntegrityError, ProgrammingError
from sqlmodel import Session

from orbench_etl.domain.errors import InputError, OrbenchError

_SQLITE_WAIT_SECONDS = 120
# Without these, a server that has vanished holds a command for as long as the system's TCP waits: hours.
_POSTGRESQL_WAITS = {"connect_timeout": "10", "keepalives_idle": "60", "keepalives_interval": "10"}
_NOT_PERMITTED = "42501"
_WRITERS_LOCK = 0x0BE7C4
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class DatabaseUnavailableError(OrbenchError):
    """The database cannot be reached, read or written."""


class Database:
    def __init__(self, url: str | URL) -> None:
        self.engine = _engine(url)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        event.listen(self.engine, "before_cursor_execute", _replace_unstorable_characters, retval=True)

    def __str__(self) -> str:
        """Where it is, with no password."""
        url = self.engine.url
        return str(
            url.database if self.is_sqlite else URL.create("postgresql", None, None, url.host, url.port, url.database)
        )

    @contextmanager
    def connect(self, *, writing: bool) -> Iterator[Connection]:
        """One transaction, committed at the end."""
        with self.explained(), self.engine.connect() as connection:
            if self.is_sqlite:
                # A plain BEGIN fails at its first write if another writer got in since its first read.
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            elif writing:
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _WRITERS_LOCK})
            else:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection
            connection.commit()

    @contextmanager
    def session(self, *, writing: bool) -> Iterator[Session]:
        with (
            self.connect(writing=writing) as connection,
            Session(connection, expire_on_commit=False, autoflush=writing) as session,
        ):
            yield session
            if writing:
                session.flush()

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn a failure of the database itself, as opposed to a fault in a query, into plain words."""
        try:
            yield
        except DataError as error:
            raise InputError(f"The database cannot hold a value: {_cause(error)}. Nothing was recorded.") from error
        except DBAPIError as error:
            is_forbidden = getattr(error.orig, "pgcode", None) == _NOT_PERMITTED
            if isinstance(error, IntegrityError | ProgrammingError) and not is_forbidden:
                raise
            cause = _cause(error)
            raise DatabaseUnavailableError(f"The database {self} failed: {cause}. {_remedy(cause)}") from error


def _replace_unstorable_characters(
    _connection: object, _cursor: object, statement: str, parameters: Any, *_: object
) -> tuple[str, Any]:
    """Damaged documents yield NULs, which PostgreSQL refuses, and lone surrogates, which both databases do."""
    return statement, _storable(parameters)


def _storable(value: Any) -> Any:
    if isinstance(value, str):
        return _UNSTORABLE.sub("\ufffd", value)
    if isinstance(value, dict):
        return {name: _storable(each) for name, each in value.items()}
    return type(value)(map(_storable, value)) if isinstance(value, list | tuple) else value


def _cause(error: DBAPIError) -> str:
    return str(error.orig).strip().partition("\n")[0].rstrip(".")


def _remedy(cause: str) -> str:
    if "full" in cause or "space" in cause or "I/O error" in cause:
        return "The disk may be full. Free some space and run the command again; nothing stored was damaged."
    if "permission denied" in cause:
        return "Make the user in `database_url` the owner of the database."
    if "locked" in cause:
        return "Another program is holding it. Run the command again when that has finished."
    if "malformed" in cause or "not a database" in cause:
        return "The file is damaged. Restore a backup into an empty home."
    return "Check that it is running and writable, and that the setting `database_url` is right."


def _engine(url: str | URL) -> Engine:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError) as error:
        raise InputError("`database_url` is not a URL. Write it as postgresql://user:password@host/name.") from error
    if "@" in (parsed.host or ""):
        raise InputError("`database_url` has an @ in its password. Write that character as %40.")
    if parsed.get_backend_name() == "sqlite":
        engine = create_engine(parsed, connect_args={"timeout": _SQLITE_WAIT_SECONDS}, max_overflow=-1)
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    if parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise InputError(f"`database_url` names {parsed.get_backend_name()}. Use PostgreSQL, or remove the setting.")
    try:
        parsed = parsed.set(drivername="postgresql+psycopg2", query=_POSTGRESQL_WAITS | dict(parsed.query))
        return create_engine(parsed, pool_pre_ping=True, max_overflow=-1)
    except ImportError as error:
        raise InputError("PostgreSQL needs its driver. In the checkout, run: make install EXTRAS=postgres") from error


def _prepare_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # `Database.connect` says BEGIN itself.
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
