"""Puts a backup into an empty home: all of it, or nothing.

Everything is first unpacked, checked and migrated in a scratch folder. Files are then put in place, and the database
is committed last. A failure takes the files back, and a kill leaves a mark that lets the same restore go on.
"""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL
from sqlalchemy.exc import IntegrityError

from orbench_etl.domain.errors import InputError, OrbenchError
from orbench_etl.publish.latest import make_latest
from orbench_etl.publish.releases import DamagedReleaseError, Release
from orbench_etl.store import schema
from orbench_etl.store.backup import archive
from orbench_etl.store.backup.config_files import (
    is_own,
    own_files,
    portable_settings,
    settings_text,
    stored_settings,
    without_places,
)
from orbench_etl.store.backup.create import BackupContents, Progress, count_rows
from orbench_etl.store.backup.layout import HOME, SITE, SNAPSHOTS, DamagedBackupError, Header, table_member
from orbench_etl.store.database import Database
from orbench_etl.store.files import open_files, without_secrets, write_whole
from orbench_etl.store.home import RESTORING
from orbench_etl.store.rows import from_line, has_rows, read_rows, tables_of, write_rows
from orbench_etl.store.settings import SETTINGS_FILE
from orbench_etl.store.site import PRUNED, Site
from orbench_etl.store.storage import SCHEMA_LOCK, Storage

_SCRATCH = ".unpacked"


def restore(source: Path, path: Path, progress: Progress | None = None) -> BackupContents:
    """The new home's own settings, never the backup's, say where its database, snapshots and site are."""
    if not source.is_file():
        raise InputError(f"There is no file {source}. Give a file that `orbench backup` made.")
    with Storage(path) as home, home.lock(SCHEMA_LOCK), _scratch(home) as folder:
        mark = home.path / RESTORING
        _require_empty(home, resuming=mark.exists())
        header = archive.unpack(source, folder)
        _check_own_files(home, source, folder / HOME)
        identity = "\n".join([header.model_dump_json(), *map(without_secrets, (home.snapshots_url, home.site_url))])
        if mark.exists() and mark.read_text(encoding="utf-8") != identity:
            raise InputError(f"{home.path} holds part of another restore. Repeat that one, or use an empty folder.")
        with _staged_database(source, folder, header) as staged:
            schema.migrate(home.database)
            write_whole(mark, identity.encode())
            contents = _put_in_place(home, folder, header, staged, progress)
        mark.unlink()
    return contents


@contextmanager
def _scratch(home: Storage) -> Iterator[Path]:
    folder = home.path / _SCRATCH
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _require_empty(home: Storage, *, resuming: bool) -> None:
    def refuse(what: str) -> InputError:
        return InputError(
            f"A restore needs an empty home, and {what}. Nothing was changed. Give a new folder with --home, "
            "and check that no setting or ORBENCH_ variable names the old home's storage."
        )

    if has_rows(home.database):
        raise refuse(f"the database {home.database} holds data")
    if resuming:
        return
    for url in (home.snapshots_url, home.site_url):
        files, root = open_files(url)
        # A bucket's console marks a folder with an empty name, and a desktop leaves hidden files.
        if any(path.rpartition("/")[2][:1] not in ("", ".") for path in files.find(root)):
            raise refuse(f"{without_secrets(url)} holds files")
    for path in own_files(home):
        if path != home.path / SETTINGS_FILE:
            raise refuse(f"there is {path}")


def _check_own_files(home: Storage, source: Path, folder: Path) -> None:
    for path in _files_in(folder):
        if not is_own(home, home.path / path.relative_to(folder)):
            raise DamagedBackupError(source, f"{path.relative_to(folder)} would overwrite the home's own storage")


@contextmanager
def _staged_database(source: Path, folder: Path, header: Header) -> Iterator[Database]:
    """The backup's rows, loaded in the format that they have and taken through the migrations to today's."""
    staged = Database(URL.create("sqlite", database=str(folder / "staged.db")))
    try:
        schema.migrate(staged, header.database_format)
        with staged.connect(writing=True) as connection:
            for table in tables_of(connection, header.database_format):
                member = table_member(table.name)
                try:
                    with (folder / member).open("rb") as lines:
                        write_rows(connection, table, (from_line(table, line) for line in lines))
                except (FileNotFoundError, ValueError, KeyError, TypeError, IntegrityError) as error:
                    raise DamagedBackupError(source, f"the rows of {member} do not fit their table") from error
        schema.migrate(staged)
        yield staged
    finally:
        staged.engine.dispose()


def _put_in_place(
    home: Storage, folder: Path, header: Header, staged: Database, progress: Progress | None
) -> BackupContents:
    contents = BackupContents(latest=header.latest)
    with ExitStack() as undo:
        undo.callback(_take_back, home, folder, _read_if_there(home.path / SETTINGS_FILE))
        _put_snapshots(home, folder / SNAPSHOTS, contents, progress)
        _put_site(Site(home.site_url), folder / SITE, contents)
        _put_own_files(home, folder / HOME, contents)
        _put_rows(home, staged, contents)
        undo.pop_all()
    return contents


def _put_snapshots(home: Storage, folder: Path, contents: BackupContents, progress: Progress | None) -> None:
    paths = _files_in(folder)
    for path in paths:
        contents.snapshots += 1
        if home.snapshots.put(path.read_bytes()) != path.name:
            contents.faults.append(f"Snapshot {path.name} was already altered when it was backed up. Import it again.")
        path.unlink()
        if progress:
            progress(contents.snapshots, len(paths))


def _put_site(site: Site, folder: Path, contents: BackupContents) -> None:
    site.clean_up()
    in_place = [*site.pruned(), *site.releases()]
    for release in sorted(folder.glob("releases/*/")):
        if release.name not in in_place:
            site.add(release.name, {path.name: path.read_bytes() for path in _files_in(release)})
        contents.releases += not (release / PRUNED).exists()
    for path in filter(Path.is_file, folder.glob("*")):
        site.write_top(path.name, path.read_bytes())
    if contents.latest:
        # The addresses that follow `latest` differ between a folder and a bucket.
        try:
            make_latest(Release(site, contents.latest))
        except DamagedReleaseError as error:
            contents.faults.append(str(error))


def _put_own_files(home: Storage, folder: Path, contents: BackupContents) -> None:
    for path in _files_in(folder):
        target = home.path / path.relative_to(folder)
        if target != home.path / SETTINGS_FILE:
            data = path.read_bytes()
        elif own := stored_settings(target):
            data = settings_text(without_places(stored_settings(path)) | own)
        else:
            data = portable_settings(path)
        write_whole(target, data)
        contents.files += 1


def _put_rows(home: Storage, staged: Database, contents: BackupContents) -> None:
    today = schema.known_formats()[-1]
    with staged.connect(writing=False) as reading, home.database.connect(writing=True) as writing:
        tables = {table.name: table for table in tables_of(reading, today)}
        for table in tables_of(writing, today):
            write_rows(writing, table, read_rows(reading, tables[table.name]))
        contents.documents, contents.decisions = count_rows(reading, tables)


def _take_back(home: Storage, folder: Path, settings: bytes | None) -> None:
    """All of these places were empty. If one cannot be reached, the mark stays, and the restore can be repeated."""
    with suppress(OSError, OrbenchError):
        if has_rows(home.database):
            return  # Interrupted just after the commit: the home is whole.
        for path in _files_in(folder / HOME):
            (home.path / path.relative_to(folder / HOME)).unlink(missing_ok=True)
        if settings is not None:
            write_whole(home.path / SETTINGS_FILE, settings)
        for url in (home.snapshots_url, home.site_url):
            _empty(url)
        (home.path / RESTORING).unlink()


def _empty(url: str) -> None:
    files, root = open_files(url)
    with suppress(FileNotFoundError):
        for entry in files.ls(root, detail=True):
            if entry.get("islink"):
                files.rm_file(entry["name"])
            else:
                files.rm(entry["name"], recursive=True)


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _read_if_there(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
