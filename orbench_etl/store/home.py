"""The home: the one handle through which every step reaches settings, the database, snapshots and the site."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from sqlmodel import Session

from orbench_etl.domain.errors import InputError
from orbench_etl.store import schema
from orbench_etl.store.backup.create import back_up_before_migration
from orbench_etl.store.rows import has_rows
from orbench_etl.store.storage import SCHEMA_LOCK, Storage
from orbench_etl.store.tables.facts import DEMO, Fact

RESTORING = ".restoring"
"""This file exists while a restore has put some things in place and not yet all."""


class Home(Storage):
    @classmethod
    def open(cls, path: Path) -> Self:
        """Creates or migrates the database."""
        home = cls(path)
        if (home.path / RESTORING).exists():
            home._await_restore()
        if schema.stored_format(home.database) != schema.known_formats()[-1]:
            home._migrate()
        return home

    @property
    def is_demo(self) -> bool:
        with self.read() as session:
            return session.get(Fact, DEMO) is not None

    def read(self) -> AbstractContextManager[Session]:
        return self.database.session(writing=False)

    def write(self) -> AbstractContextManager[Session]:
        """Other writers wait, so keep it short, and never open a second one inside it."""
        return self.database.session(writing=True)

    def _migrate(self) -> None:
        with self.lock(SCHEMA_LOCK):
            # Asked again, because another process may have done it while this one waited.
            found = schema.stored_format(self.database)
            if found and found != schema.known_formats()[-1]:
                back_up_before_migration(self, found)
            schema.migrate(self.database)

    def _await_restore(self) -> None:
        with self.lock(SCHEMA_LOCK):
            # A restore commits the database last, so with rows in it, only the removal of the mark was cut off.
            if (self.path / RESTORING).exists() and not has_rows(self.database):
                raise InputError(f"A restore into {self.path} was cut off. Run the same `orbench restore` again.")
            (self.path / RESTORING).unlink(missing_ok=True)
