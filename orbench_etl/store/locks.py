"""Named locks that hold across processes, and across machines on PostgreSQL. A killed holder frees its lock."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from sqlalchemy import text

from orbench_etl.store.database import Database

# A lock outlasts the server's own timeouts, and is freed about two minutes after its holder's machine falls silent.
_WHILE_HOLDING = (
    "SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0; "
    "SET LOCAL tcp_keepalives_idle = 60; SET LOCAL tcp_keepalives_interval = 10; SET LOCAL tcp_keepalives_count = 6"
)


class Locks:
    def __init__(self, database: Database, folder: Path) -> None:
        self._database = database
        self._folder = folder
        self._held: set[tuple[int, str]] = set()

    @contextmanager
    def hold(self, name: str) -> Iterator[None]:
        """Wait for the lock. A thread that holds it may take it again."""
        holder = (threading.get_ident(), name)
        if holder in self._held:
            yield
            return
        with self._on_disk(name) if self._database.is_sqlite else self._in_postgresql(name):
            self._held.add(holder)
            try:
                yield
            finally:
                self._held.discard(holder)

    @contextmanager
    def _on_disk(self, name: str) -> Iterator[None]:
        self._folder.mkdir(exist_ok=True)
        with FileLock(self._folder / f"{name}.lock"):
            yield

    @contextmanager
    def _in_postgresql(self, name: str) -> Iterator[None]:
        with self._database.explained(), self._database.engine.begin() as connection:
            connection.exec_driver_sql(_WHILE_HOLDING)
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": zlib.crc32(name.encode())})
            yield
