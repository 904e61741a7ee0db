"""Brings a database to the format that this program writes."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from orbench_etl.domain.errors import OrbenchError
from orbench_etl.store.database import Database

MIGRATIONS = Path(__file__).parent / "migrations"


class NewerFormatError(OrbenchError):
    """The data was written by a later release."""


def known_formats() -> list[str]:
    """Oldest first. A migration's file name starts with its revision, so opening a home need not import Alembic."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_format(database: Database) -> str | None:
    """None for an empty database."""
    with database.connect(writing=False) as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found is not None and found not in known_formats():
        raise NewerFormatError(
            f"This database has format {found}, and this program knows formats up to {known_formats()[-1]}. "
            "Upgrade orbench-etl. Nothing was changed."
        )
    return found


def migrate(database: Database, to: str = "head") -> None:
    """In one transaction, so that a failure leaves the old format whole."""
    if database.is_sqlite:
        with database.explained(), database.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    with database.connect(writing=True) as connection:
        _upgrade(connection, to)


def _upgrade(connection: Connection, to: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to)
