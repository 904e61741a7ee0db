"""The home: the one handle through which every step reaches settings, the database, snapshots and the site."""

from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import Self

from sqlalchemy import URL
from sqlmodel import Session

from orbench_etl.domain.errors import InputError
from orbench_etl.store import schema
from orbench_etl.store.database import Database
from orbench_etl.store.locks import Locks
from orbench_etl.store.rows import has_rows
from orbench_etl.store.settings import load_settings
from orbench_etl.store.snapshots import Snapshots
from orbench_etl.store.tables.facts import DEMO, Fact

DATABASE_FILE = "orbench.db"
LOCKS_FOLDER = "locks"
BACKUPS_FOLDER = "backups"
RESTORING = ".restoring"
"""This file stands in the home while a restore has put some things in place and not yet all."""
SCHEMA_LOCK = "migrate"


class Home:
    def __init__(self, path: Path) -> None:
        """Touches no table. Use `open`, which also creates or migrates the database."""
        self.path = path.expanduser().resolve()
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"The home {self.path} is a file. Give a folder with --home or ORBENCH_HOME.")
        self.settings = load_settings(self.path)
        self.path.mkdir(parents=True, exist_ok=True)
        default_database = URL.create("sqlite", database=str(self.path / DATABASE_FILE))
        self.database = Database(self.settings.database_url or default_database)
        self.snapshots_url = self._location(self.settings.snapshots_url or "snapshots")
        self.site_url = self._location(self.settings.site_url or "site")
        self._locks = Locks(self.database, self.path / LOCKS_FOLDER)

    @classmethod
    def open(cls, path: Path) -> Self:
        home = cls(path)
        if (home.path / RESTORING).exists():
            home._await_restore()
        if schema.stored_format(home.database) != schema.known_formats()[-1]:
            home._migrate()
        return home

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.engine.dispose()

    @cached_property
    def snapshots(self) -> Snapshots:
        return Snapshots(self.snapshots_url)

    @property
    def is_demo(self) -> bool:
        with self.read() as session:
            return session.get(Fact, DEMO) is not None

    def read(self) -> AbstractContextManager[Session]:
        return self.database.session(writing=False)

    def write(self) -> AbstractContextManager[Session]:
        """Other writers wait, so keep it short, and never open a second one inside it."""
        return self.database.session(writing=True)

    def lock(self, name: str) -> AbstractContextManager[None]:
        return self._locks.hold(name)

    def _migrate(self) -> None:
        with self.lock(SCHEMA_LOCK):
            # Asked again, because another process may have done it while this one waited.
            found = schema.stored_format(self.database)
            if found and found != schema.known_formats()[-1]:
                from orbench_etl.store.backup.create import back_up_before_migration

                back_up_before_migration(self, found)
            schema.migrate(self.database)

    def _await_restore(self) -> None:
        with self.lock(SCHEMA_LOCK):
            # A restore commits the database last, so with rows in it, only the removal of the mark was cut off.
            if (self.path / RESTORING).exists() and not has_rows(self.database):
                raise InputError(f"A restore into {self.path} was cut off. Run the same `orbench restore` again.")
            (self.path / RESTORING).unlink(missing_ok=True)

    def _location(self, url_or_path: str) -> str:
        """A relative path starts at the home, not at wherever the command was run."""
        return url_or_path if "://" in url_or_path else str(self.path / Path(url_or_path).expanduser())
