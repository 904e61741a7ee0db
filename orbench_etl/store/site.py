"""The site's storage: immutable release folders and the one pointer that says which is the latest.

On a local disk a release is renamed into place and `latest` is a symbolic link. An object store has neither, so
there a release exists once its manifest does, and `latest.json` is the pointer. A file that a release shares with an
earlier one is a hard link on a disk, and a copy made by the server in an object store. Writers hold the publish lock.
"""

import json
import mimetypes
import os
import re
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from io import BufferedReader
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, TypeVar

from fsspec.implementations.local import LocalFileSystem

from orbench_etl.domain.errors import NotFoundError
from orbench_etl.store.files import StorageUnavailableError, open_files, replacing, write_whole

MANIFEST = "release.json"
POINTER = "latest.json"
PRUNE_LOCK = "prune"
"""Held by a backup while it copies releases. Whoever needs both takes the publish lock first."""
PRUNED = "pruned.json"
"""Marks a folder that has lost its manifest and its data, and whose pages lead to the latest release."""

_Result = TypeVar("_Result")
_REQUESTS_AT_ONCE = 8
_RELEASE_ID = re.compile(r"[0-9]{5,}-[0-9a-f]{8}")
_FILE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,200}")
_DRAFT = re.compile(r"\..+\.[0-9a-f]{32}")
_MEDIA_TYPES = {
    "feed.xml": "application/atom+xml",
    ".xml": "application/xml",
    ".parquet": "application/vnd.apache.parquet",
    ".js": "text/javascript",
}


def media_type(name: str) -> str:
    known = _MEDIA_TYPES.get(Path(name).name) or _MEDIA_TYPES.get(Path(name).suffix)
    found = known or mimetypes.guess_type(name)[0] or "application/octet-stream"
    return f"{found}; charset=utf-8" if found.startswith("text/") else found


def release_number(release_id: str) -> int:
    return int(release_id.partition("-")[0])


class Site:
    def __init__(self, url: str) -> None:
        self.url = url
        self._files, self._root = open_files(url)
        self._folder = Path(self._root) if isinstance(self._files, LocalFileSystem) else None

    def latest(self) -> str | None:
        if self._folder and (self._folder / "latest").is_symlink():
            name = (self._folder / "latest").readlink().name
        else:
            # Also on a local disk, where a copy or an archive of the site may have lost the link.
            name = self._pointed_at()
        return name if _RELEASE_ID.fullmatch(name) else None

    def releases(self) -> list[str]:
        """The ids of all finished releases, oldest first."""
        return [name for name in self.folders() if self.has(name, MANIFEST)]

    def next_id(self, digest: str) -> str:
        return f"{max(map(release_number, self.folders()), default=0) + 1:05d}-{digest[:8]}"

    def folders(self) -> list[str]:
        """The ids of all release folders, oldest first: those of pruned and unfinished releases too."""
        return sorted(filter(_RELEASE_ID.fullmatch, self._names_in("releases")), key=release_number)

    def pruned(self) -> list[str]:
        return [name for name in self.folders() if self.has(name, PRUNED)]

    def file_names(self, release_id: str) -> list[str]:
        return sorted(self._names_in(f"releases/{release_id}"))

    def read(self, release_id: str, name: str) -> bytes:
        """One file of a release. Both arguments may come straight from a request."""
        plain = _RELEASE_ID.fullmatch(release_id) and _FILE_NAME.fullmatch(name)
        data = self._get(f"releases/{release_id}/{name}") if plain else None
        if data is None:
            raise NotFoundError(f"Release {release_id} has no file {name}.")
        return data

    @contextmanager
    def open(self, release_id: str, name: str) -> Iterator[BufferedReader]:
        """A file of a release that may be too large to hold in memory."""
        with ExitStack() as stack:
            path = f"{self._root}/releases/{release_id}/{name}"
            try:
                if not self._folder:
                    remote, path = path, f"{stack.enter_context(TemporaryDirectory())}/download"
                    self._files.get_file(remote, path)
                file = stack.enter_context(Path(path).open("rb"))
            except FileNotFoundError as error:
                raise NotFoundError(f"Release {release_id} has no file {name}.") from error
            yield file

    def has(self, release_id: str, name: str) -> bool:
        return bool(self._files.exists(f"{self._root}/releases/{release_id}/{name}"))

    @contextmanager
    def draft(self, release_id: str) -> Iterator["Draft"]:
        """A release to write file by file. Readers see it only if the block ends without an error."""
        if not self._folder:
            with TemporaryDirectory() as scratch:
                yield _RemoteDraft(self.for_each, self._files, f"{self._root}/releases/{release_id}", Path(scratch))
            return
        folder = self._folder / "releases" / release_id
        draft = _draft_of(folder)
        try:
            draft.mkdir(parents=True)
            yield Draft(draft)
            _sync(draft)
            draft.rename(folder)
            _sync(folder.parent)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def add(self, release_id: str, files: Mapping[str, bytes]) -> None:
        """A folder whose files are all at hand, as in a restore."""
        earlier = self.folders()[-1:]
        with self.draft(release_id) as draft:
            for name in sorted(files, key=lambda name: name == MANIFEST):
                if earlier and self._folder and self._get(f"releases/{earlier[0]}/{name}") == files[name]:
                    draft.share(name, earlier[0])
                else:
                    draft.write(name, files[name])

    def overwrite(self, release_id: str, name: str, data: bytes, like: str | None = None) -> None:
        """For pruning. `like` is a folder that may hold the same bytes under that name, which are then shared."""
        path = f"releases/{release_id}/{name}"
        if self._folder and like and self._get(f"releases/{like}/{name}") == data:
            draft = _draft_of(self._folder / "releases" / name)
            _share(self._folder / "releases" / like / name, draft)
            draft.replace(self._folder / path)
            draft.unlink(missing_ok=True)  # Renaming does nothing where both names are links to one file already.
        else:
            self._put(path, data)

    def remove(self, release_id: str, name: str) -> None:
        with suppress(FileNotFoundError):
            self._files.rm_file(f"{self._root}/releases/{release_id}/{name}")

    def point_to(self, release_id: str) -> None:
        """Move `latest`, in one step."""
        if self._folder:
            _make_newer(self._folder / "releases" / release_id, than=self._folder / "latest")
            _link(self._folder / "latest", Path("releases", release_id))
        pointer = {"release": release_id, "path": f"releases/{release_id}/"}
        self.write_top(POINTER, json.dumps(pointer, indent=2).encode() + b"\n")

    @property
    def has_latest_folder(self) -> bool:
        return self._folder is not None

    def for_each(self, step: Callable[[str], _Result], names: Iterable[str]) -> list[_Result]:
        """A step on each of many files. Those of a remote site take turns on the network, so several run at once."""
        if self._folder or "s3" not in self._files.protocol:
            return list(map(step, names))
        with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool:
            return list(pool.map(step, names))

    def folder_of_latest(self, release_id: str) -> str:
        """Where a browser finds that release while it is the latest, from the top of the site."""
        return "latest" if self._folder else f"releases/{release_id}"

    def read_top(self, name: str) -> bytes | None:
        """A file beside `releases/`, such as status.json. The name may come straight from a request."""
        return self._get(name) if _FILE_NAME.fullmatch(name) and "." in name else None

    def write_top(self, name: str, data: bytes) -> None:
        if self._get(name) != data:
            self._put(name, data)

    def write_top_files(self, files: Mapping[str, bytes]) -> None:
        self.for_each(lambda name: self.write_top(name, files[name]), files)

    def remove_top(self, name: str) -> None:
        if self._get(name) is not None:
            self._files.rm_file(f"{self._root}/{name}")

    def clean_up(self) -> None:
        """Remove what a killed publish left behind."""
        if self._folder:
            for path in (*self._folder.glob(".*"), *self._folder.glob("releases/.*")):
                if _DRAFT.fullmatch(path.name):
                    _remove(path)
            return
        for name in reversed(self.folders()):
            if self.has(name, MANIFEST) or name == self.latest():
                break
            self._files.rm(f"{self._root}/releases/{name}", recursive=True)

    def _names_in(self, folder: str) -> list[str]:
        self._files.invalidate_cache()
        try:
            paths = self._files.ls(f"{self._root}/{folder}", detail=False)
        except FileNotFoundError:
            return []
        return [path.rstrip("/").rpartition("/")[2] for path in paths]

    def _pointed_at(self) -> str:
        try:
            return str(json.loads(self._get(POINTER) or b"")["release"])
        except (ValueError, KeyError, TypeError):
            return ""

    def _get(self, path: str) -> bytes | None:
        try:
            return bytes(self._files.cat_file(f"{self._root}/{path}"))
        except FileNotFoundError:
            return None

    def _put(self, path: str, data: bytes) -> None:
        if self._folder:
            write_whole(self._folder / path, data)
            return
        headers = _typed(self._files, path)
        # These files are replaced in place, so no browser or CDN may keep one without asking again.
        self._files.pipe_file(f"{self._root}/{path}", data, **(headers and headers | {"CacheControl": "no-cache"}))


class Draft:
    """A release that is being written. Its manifest must come last."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def create(self, name: str) -> AbstractContextManager[BinaryIO]:
        return replacing(self._folder / name)

    def write(self, name: str, data: bytes) -> None:
        with self.create(name) as file:
            file.write(data)

    def share(self, name: str, release_id: str) -> None:
        """Take over that release's file."""
        _share(self._folder.with_name(release_id) / name, self._folder / name)


class _RemoteDraft(Draft):
    def __init__(self, for_each: Callable[..., object], files: Any, prefix: str, scratch: Path) -> None:
        super().__init__(scratch)
        self._for_each, self._files, self._prefix = for_each, files, prefix
        self._shared: dict[str, str] = {}
        if "s3" not in files.protocol:
            files.makedirs(prefix, exist_ok=True)

    @contextmanager
    def create(self, name: str) -> Iterator[BinaryIO]:
        path = self._folder / "upload"
        with path.open("wb") as file:
            yield file
        self._files.put_file(str(path), f"{self._prefix}/{name}", **_typed(self._files, name))

    def write(self, name: str, data: bytes) -> None:
        if name == MANIFEST:
            self._for_each(self._copy, self._shared)
        self._files.pipe_file(f"{self._prefix}/{name}", data, **_typed(self._files, name))

    def share(self, name: str, release_id: str) -> None:
        self._shared[name] = release_id

    def _copy(self, name: str) -> None:
        source = f"{self._prefix.rpartition('/')[0]}/{self._shared[name]}/{name}"
        try:
            self._files.cp_file(source, f"{self._prefix}/{name}")
        except StorageUnavailableError:
            # Not every protocol can copy. If the storage is down, this fails too.
            self.write(name, self._files.cat_file(source))


def _typed(files: Any, name: str) -> dict[str, str]:
    """S3 serves an object with the type that it was stored with, and a browser will not show an untyped page."""
    return {"ContentType": media_type(name)} if "s3" in files.protocol else {}


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.{uuid.uuid4().hex}")


def _share(source: Path, target: Path) -> None:
    try:
        target.hardlink_to(source)
    except OSError:
        # Some file systems have no hard links, and all limit how many one file can have.
        with source.open("rb") as original, replacing(target) as copy:
            shutil.copyfileobj(original, copy)


def _make_newer(folder: Path, than: Path) -> None:
    """A static server tells a browser to keep its copy of a file unless this is newer, which a rollback's is not."""
    for path in folder.glob("*"):
        with suppress(FileNotFoundError):
            shown = than / path.name
            if not path.samefile(shown) and path.stat().st_mtime <= shown.stat().st_mtime:
                path.touch()


def _link(link: Path, target: Path) -> None:
    if link.is_symlink() and link.readlink() == target:
        return
    draft = _draft_of(link)
    draft.symlink_to(target, target_is_directory=True)
    if link.is_dir() and not link.is_symlink():
        # A copy of the site that followed the link. The next clean-up removes it.
        link.rename(_draft_of(link))
    draft.replace(link)
    _sync(link.parent)


def _sync(folder: Path) -> None:
    """After a power cut, a link must not be newer than the names that it leads to."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink()
