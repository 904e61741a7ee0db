"""Brings a database to the format that this program writes."""

import threading
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, inspect, text

from orbench_etl.domain.errors import OrbenchError
from orbench_etl.store.database import Database

MIGRATIONS = Path(__file__).parent / "migrations"
_VERSION_TABLE = "alembic_version"
# Alembic keeps the connection of the running migration in a module's globals.
_ONE_MIGRATION = threading.Lock()


class NewerFormatError(OrbenchError):
    """The data was written by a later release."""


def known_formats() -> list[str]:
    """Oldest first. A migration's file name starts with its revision, so opening a home need not import Alembic."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_format(database: Database) -> str | None:
    """None for an empty database."""
    if database.is_sqlite and not Path(str(database)).exists():
        return None
    with database.connect(writing=False) as connection:
        if not inspect(connection).has_table(_VERSION_TABLE):
            return None
        found: str | None = connection.scalar(text(f"SELECT version_num FROM {_VERSION_TABLE}"))
    if found is not None and found not in known_formats():
        raise NewerFormatError(
            f"This database has format {found}, and this program knows formats up to {known_formats()[-1]}. "
            "It was written by a newer release, or by another program. "
            "Upgrade orbench-etl, or give it a database of its own. Nothing was changed."
        )
    return found


def migrate(database: Database, to: str = "head") -> None:
    """In one transaction, so that a failure leaves the old format whole."""
    if not database.is_sqlite:
        with database.connect(writing=True) as connection:
            _upgrade(connection, to)
        return
    with database.explained(), database.engine.connect() as connection:
        connection.detach()  # It must not go back to the pool with its foreign keys off.
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # SQLite alters a table by copying and dropping it, which the rows that refer to it would prevent.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        _upgrade(connection, to)
        if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise OrbenchError(
                f"A row of {broken[0]} refers to a row of {broken[2]} that is gone, so the database was not migrated. "
                "Restore a backup into an empty home."
            )
        connection.commit()


@cache
def table_names(database_format: str) -> tuple[str, ...]:
    """The tables of a format. A PostgreSQL database may hold other people's beside them."""
    engine = create_engine("sqlite://", poolclass=NullPool)
    with engine.connect() as connection:
        _upgrade(connection, database_format)
        return tuple(name for name in inspect(connection).get_table_names() if name != _VERSION_TABLE)


def _upgrade(connection: Connection, to: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _ONE_MIGRATION:
        command.upgrade(config, to)
