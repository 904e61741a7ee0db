"""Where a home keeps things: its folder, database, snapshots and site. `Home` adds the check of its format."""

from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import Self

from sqlalchemy import URL

from orbench_etl.domain.errors import InputError
from orbench_etl.store.database import Database
from orbench_etl.store.locks import Locks
from orbench_etl.store.settings import load_settings
from orbench_etl.store.snapshots import Snapshots

DATABASE_FILE = "orbench.db"
LOCKS_FOLDER = "locks"
BACKUPS_FOLDER = "backups"
SCHEMA_LOCK = "migrate"
PUBLISH_LOCK = "publish"


class Storage:
    """Touches no table, so a backup or a restore can work on a database of any format."""

    def __init__(self, path: Path) -> None:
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

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.engine.dispose()

    @cached_property
    def snapshots(self) -> Snapshots:
        return Snapshots(self.snapshots_url)

    def lock(self, name: str) -> AbstractContextManager[None]:
        return self._locks.hold(name)

    def _location(self, url_or_path: str) -> str:
        """A relative path starts at the home, not at wherever the command was run."""
        return url_or_path if "://" in url_or_path else str(self.path / Path(url_or_path).expanduser())
