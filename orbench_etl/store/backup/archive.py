"""The container: a ZIP or a tar file, written with checksums and unpacked with distrust."""

import gzip
import hashlib
import io
import json
import os
import shutil
import tarfile
import time
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, BinaryIO

from orbench_etl.domain.errors import InputError
from orbench_etl.store.backup.layout import (
    DATABASE,
    HEADER,
    HOME,
    SITE,
    SNAPSHOTS,
    SUMS,
    DamagedBackupError,
    Header,
    parse_header,
)
from orbench_etl.store.files import DRAFTS, drafted, replacing

Add = Callable[[str, BinaryIO], None]

# Most of the bytes are PDFs, which no effort makes smaller.
_COMPRESSION = 1
_PRIVATE = 0o600
_ABANDONED_AFTER_SECONDS = 3600
_CHUNK = 1 << 20
_UNREADABLE = (tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, ValueError, RuntimeError)


class Writer:
    def __init__(self, add: Add) -> None:
        self._add = add
        self.sums: list[str] = []

    def add(self, name: str, content: bytes | BinaryIO) -> None:
        file = io.BytesIO(content) if isinstance(content, bytes) else content
        file.seek(0)
        self.sums.append(_sum_line(name, file))
        self._add(name, file)


@contextmanager
def create(path: Path) -> Iterator[Writer]:
    """The file appears, or replaces an earlier one, only when it is whole."""
    with _unnamed_until_whole(path) as file:
        os.fchmod(file.fileno(), _PRIVATE)  # It holds reviewers' password hashes.
        with _zip(file) if path.suffix.lower() == ".zip" else _tar(file) as add:
            writer = Writer(add)
            yield writer
            add(SUMS, io.BytesIO("".join(writer.sums).encode()))


def unpack(path: Path, folder: Path) -> Header:
    """Write every member under the folder, and check that none is missing, added or altered."""
    try:
        with closing(_members(path)) as members:
            found = {_extract(path, name, stream, folder) for name, stream in members}
    except (*_UNREADABLE, FileExistsError, NotADirectoryError) as error:
        raise DamagedBackupError(path, "it cannot be unpacked to its end") from error
    for name in (HEADER, SUMS):
        if not (folder / name).is_file():
            raise DamagedBackupError(path, f"it has no {name}")
    header = parse_header((folder / HEADER).read_bytes(), path)
    listed = set((folder / SUMS).read_text("ascii", errors="replace").splitlines(keepends=True))
    for line in sorted(listed ^ (found - {""})):
        raise DamagedBackupError(path, f"{line.partition('  ')[2].strip()} is missing or was altered")
    return header


def is_backup(path: Path) -> bool:
    with suppress(*_UNREADABLE, InputError), closing(_members(path)) as members:
        return next((name for name, _ in members), None) == HEADER
    return False


@contextmanager
def _unnamed_until_whole(path: Path) -> Iterator[BinaryIO]:
    """A file that has no name vanishes with its process, however that ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned_drafts(path.parent)
    try:
        descriptor = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, _PRIVATE)
    except (AttributeError, OSError):
        descriptor = None  # Only Linux has such files, and not on NFS or SMB.
    if descriptor is None:
        with replacing(path) as file:
            yield file
        return
    with os.fdopen(descriptor, "wb") as file, drafted(path) as draft:
        yield file
        file.flush()
        os.fsync(descriptor)
        # With a descriptor given, Python calls linkat, which alone follows the link in /proc.
        os.link(f"/proc/self/fd/{descriptor}", draft, src_dir_fd=descriptor)


def _remove_abandoned_drafts(folder: Path) -> None:
    """Those of backups that were killed where files must have names. One that is being written is younger."""
    for path in folder.glob(DRAFTS):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS and is_backup(path):
                path.unlink()


def _sum_line(name: str, file: IO[bytes]) -> str:
    """As sha256sum writes it, with JSON's escapes for whatever in a name is not plain ASCII."""
    digest = hashlib.sha256()
    while chunk := file.read(_CHUNK):
        digest.update(chunk)
    return f"{digest.hexdigest()}  {json.dumps(name)[1:-1]}\n"


@contextmanager
def _tar(file: BinaryIO) -> Iterator[Add]:
    def add(name: str, content: BinaryIO) -> None:
        member = tarfile.TarInfo(name)
        member.size, member.mtime = content.seek(0, os.SEEK_END), int(time.time())
        content.seek(0)
        archive.addfile(member, content)

    with gzip.GzipFile("", "wb", _COMPRESSION, file) as packed, tarfile.open(fileobj=packed, mode="w") as archive:
        yield add


@contextmanager
def _zip(file: BinaryIO) -> Iterator[Add]:
    def add(name: str, content: BinaryIO) -> None:
        content.seek(0)
        with archive.open(name, "w", force_zip64=True) as member:
            shutil.copyfileobj(content, member)

    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=_COMPRESSION) as archive:
        yield add


def _members(path: Path) -> Generator[tuple[str, IO[bytes]], None, None]:
    """By the file's content, whatever it is called."""
    with path.open("rb") as file:
        is_zip = file.read(2) == b"PK"
    if is_zip:
        with zipfile.ZipFile(path) as zipped:
            yield from ((each.filename, zipped.open(each)) for each in zipped.infolist() if not each.is_dir())
        return
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and (stream := archive.extractfile(member)):
                yield member.name.removeprefix("./"), stream
            elif not member.isdir():
                raise DamagedBackupError(path, f"{member.name!r} is a link or a device")


def _extract(path: Path, name: str, stream: IO[bytes], folder: Path) -> str:
    """Gives the member's line among the sums."""
    if name == HEADER:
        # Read at once, so that a newer format is not taken for damage because of what else it holds.
        stream = io.BytesIO(stream.read(_CHUNK))
        parse_header(stream.getvalue(), path)
    top, *rest = parts = name.split("/")
    is_expected = top in (DATABASE, SNAPSHOTS, SITE, HOME) if rest else top in (HEADER, SUMS)
    if not is_expected or {"", ".", ".."} & set(parts):
        raise DamagedBackupError(path, f"it holds {name!r}, which has no place in a home")
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    with (folder / name).open("xb+") as file:
        shutil.copyfileobj(stream, file)
        file.seek(0)
        return "" if name == SUMS else _sum_line(name, file)
