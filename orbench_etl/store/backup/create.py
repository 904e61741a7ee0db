"""Writes a backup of one moment, while runs and reviewers go on."""

import hashlib
import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile

from sqlalchemy import Connection, Table, func, select

from orbench_etl.domain.errors import InputError, NotFoundError, OrbenchError
from orbench_etl.review.vocabulary import EVENTS
from orbench_etl.store import schema
from orbench_etl.store.backup import archive
from orbench_etl.store.backup.config_files import own_files, portable_settings
from orbench_etl.store.backup.layout import FORMAT, HEADER, HOME, SITE, SNAPSHOTS, Header, table_member
from orbench_etl.store.files import open_files
from orbench_etl.store.rows import read_rows, tables_of, to_line
from orbench_etl.store.settings import SETTINGS_FILE
from orbench_etl.store.site import PRUNE_LOCK, Site
from orbench_etl.store.storage import BACKUPS_FOLDER, PUBLISH_LOCK, SCHEMA_LOCK, Storage

Progress = Callable[[int, int], None]


@dataclass
class BackupContents:
    documents: int = 0
    decisions: int = 0
    snapshots: int = 0
    releases: int = 0
    files: int = 0
    """The curator's own."""
    latest: str | None = None
    faults: list[str] = field(default_factory=list)
    """What was already wrong in the home."""


def back_up(home: Storage, target: Path, progress: Progress | None = None) -> BackupContents:
    """Takes the database in the format that it has, so `home` need not have been migrated."""
    _check_target(target)
    _format_of(home)
    contents, site = BackupContents(), Site(home.site_url)
    try:
        with home.lock(SCHEMA_LOCK), archive.create(target) as writer, ExitStack() as unpruned:
            # Releases and snapshots never change, and are stored before anything refers to them.
            # So only the database and the top of the site must be caught together.
            with home.lock(PUBLISH_LOCK):
                unpruned.enter_context(home.lock(PRUNE_LOCK))
                contents.latest, releases = site.latest(), site.releases()
                needed = _add_database(writer, home, contents, scratch=target.parent)
                _add_site_folder(writer, home, "")
            for release_id in (*site.pruned(), *releases):
                _add_site_folder(writer, home, f"releases/{release_id}/")
            unpruned.close()
            contents.releases = len(releases)
            _add_snapshots(writer, home, needed, contents, progress)
            _add_own_files(writer, home, contents)
    except OSError as error:
        cause = f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}"
        raise OrbenchError(
            f"The backup {target} was not written: {cause}. Check the free disk space and the permissions. "
            "Nothing was changed."
        ) from error
    return contents


def back_up_before_migration(home: Storage, found: str) -> None:
    target = home.path / BACKUPS_FOLDER / f"format-{found}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.tar.gz"
    logging.getLogger(__name__).warning("The database has the older format %s. Backing up to %s first.", found, target)
    back_up(home, target)


def _check_target(target: Path) -> None:
    if target.is_dir():
        raise InputError(f"{target} is a folder. Give a file's name, such as {target / 'backup.tar.gz'}.")
    if target.exists() and not (target.is_file() and (not target.stat().st_size or archive.is_backup(target))):
        raise InputError(f"{target} exists and is not a backup, so it is left alone. Give another name.")


def _format_of(home: Storage) -> str:
    if (found := schema.stored_format(home.database)) is None:
        raise InputError(f"There is no database at {home.database}, so there is nothing to back up. Check --home.")
    return found


def _add_database(writer: archive.Writer, home: Storage, contents: BackupContents, scratch: Path) -> set[str]:
    """Gives the snapshots that the rows refer to."""
    found = _format_of(home)
    header = Header(
        format=FORMAT,
        database_format=found,
        program_version=version("orbench-etl"),
        created_at=datetime.now(UTC),
        latest=contents.latest,
    )
    writer.add(HEADER, header.model_dump_json(indent=2).encode() + b"\n")
    with home.database.connect(writing=False) as connection:
        tables = {table.name: table for table in tables_of(connection, found)}
        for table in tables.values():
            _add_table(writer, connection, table, scratch)
        contents.documents, contents.decisions = count_rows(connection, tables)
        holders = (tables[name].c.sha256 for name in ("revisions", "pictures") if name in tables)
        return {sha256 for column in holders for sha256 in connection.scalars(select(column)) if sha256}


def count_rows(connection: Connection, tables: dict[str, Table]) -> tuple[int, int]:
    """Documents and decisions. The history also holds events, such as releases, which are no decisions."""
    documents = select(func.count()).select_from(tables["documents"])
    decisions = select(func.count()).where(tables["decisions"].c.action.not_in([event.value for event in EVENTS]))
    return connection.execute(documents).scalar_one(), connection.execute(decisions).scalar_one()


def _add_table(writer: archive.Writer, connection: Connection, table: Table, scratch: Path) -> None:
    with TemporaryFile(dir=scratch) as lines:
        for row in read_rows(connection, table):
            lines.write(to_line(row))
        writer.add(table_member(table.name), lines)


def _add_site_folder(writer: archive.Writer, home: Storage, folder: str) -> None:
    files, root = open_files(home.site_url)
    try:
        listed = files.ls(f"{root}/{folder}", detail=True)
    except FileNotFoundError:
        return
    for path in sorted(entry["name"] for entry in listed if entry["type"] == "file"):
        name = path.rpartition("/")[2]
        if name and not name.startswith("."):
            writer.add(f"{SITE}/{folder}{name}", bytes(files.cat_file(path)))


def _add_snapshots(
    writer: archive.Writer, home: Storage, needed: set[str], contents: BackupContents, progress: Progress | None
) -> None:
    names = sorted({*home.snapshots, *needed})
    for done, sha256 in enumerate(names, 1):
        try:
            data = home.snapshots.get(sha256)
        except NotFoundError as error:
            contents.faults.append(str(error))
            continue
        if hashlib.sha256(data).hexdigest() != sha256:
            contents.faults.append(f"Snapshot {sha256} was altered. Import the file again, or restore a backup.")
        writer.add(f"{SNAPSHOTS}/{sha256}", data)
        contents.snapshots += 1
        if progress:
            progress(done, len(names))


def _add_own_files(writer: archive.Writer, home: Storage, contents: BackupContents) -> None:
    for path in own_files(home):
        name = path.relative_to(home.path).as_posix()
        # A file may leave the inbox, or be saved anew, at any moment.
        with suppress(FileNotFoundError):
            writer.add(f"{HOME}/{name}", portable_settings(path) if name == SETTINGS_FILE else path.read_bytes())
            contents.files += 1
