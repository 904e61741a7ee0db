"""Connections and transactions, on SQLite or PostgreSQL. Writers take turns; readers see one moment."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError, ProgrammingError
from sqlmodel import Session

from orbench_etl.domain.errors import InputError, OrbenchError

_SQLITE_WAIT_SECONDS = 120
_WRITERS_LOCK = 0x0BE7C4
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class DatabaseUnavailableError(OrbenchError):
    """The database cannot be reached, read or written."""


class Database:
    def __init__(self, url: str | URL) -> None:
        self.engine = _engine(url)
        self.is_sqlite = self.engine.dialect.name == "sqlite"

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
            _Session(connection, expire_on_commit=False, autoflush=writing) as session,
        ):
            yield session
            if writing:
                session.flush()

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn a failure of the database itself, as opposed to a fault in a query, into plain words."""
        try:
            yield
        except (IntegrityError, ProgrammingError):
            raise
        except DatabaseError as error:
            cause = " ".join(str(error.orig).split())
            where = self.engine.url.database if self.is_sqlite else self.engine.url.render_as_string()
            raise DatabaseUnavailableError(f"The database {where} failed: {cause}. {_remedy(cause)}") from error


class _Session(Session):
    pass


@event.listens_for(_Session, "before_flush")
def _replace_unstorable_characters(session: Session, *_: object) -> None:
    """Damaged documents yield NULs, which PostgreSQL refuses, and lone surrogates, which both databases do."""
    for row in (*session.new, *session.dirty):
        for name, value in list(vars(row).items()):
            if isinstance(value, str) and _UNSTORABLE.search(value):
                setattr(row, name, _UNSTORABLE.sub("\ufffd", value))


def _remedy(cause: str) -> str:
    if "full" in cause or "space" in cause or "I/O error" in cause:
        return "The disk may be full. Free some space and run the command again; nothing stored was damaged."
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
    if parsed.get_backend_name() == "sqlite":
        engine = create_engine(parsed, connect_args={"timeout": _SQLITE_WAIT_SECONDS}, max_overflow=-1)
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    if parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise InputError(f"`database_url` names {parsed.get_backend_name()}. Use PostgreSQL, or remove the setting.")
    try:
        return create_engine(parsed.set(drivername="postgresql+psycopg2"), pool_pre_ping=True)
    except ImportError as error:
        raise InputError('PostgreSQL needs its driver. In the checkout, run: pip install ".[postgres]"') from error


def _prepare_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # `Database.connect` says BEGIN itself.
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
