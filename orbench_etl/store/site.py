"""The site's storage: immutable release folders and the one pointer that says which is the latest.

On a local disk a release is renamed into place and `latest` is a symbolic link. An object store has neither, so
there a release exists once its manifest does, and `latest.json` is the pointer. Writers hold the publish lock.
"""

import json
import mimetypes
import os
import re
import shutil
import uuid
from collections.abc import Mapping
from pathlib import Path

from fsspec.implementations.local import LocalFileSystem

from orbench_etl.domain.errors import NotFoundError
from orbench_etl.store.files import open_files, write_whole

MANIFEST = "release.json"
POINTER = "latest.json"

_RELEASE_ID = re.compile(r"[0-9]{5,}-[0-9a-f]{8}")
_FILE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,200}")
_DRAFT = re.compile(r"\..+\.[0-9a-f]{32}")
_MEDIA_TYPES = {".xml": "application/atom+xml", ".parquet": "application/vnd.apache.parquet", ".js": "text/javascript"}


def media_type(name: str) -> str:
    found = _MEDIA_TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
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
        return [name for name in self._release_folders() if self._is_finished(name)]

    def next_id(self, digest: str) -> str:
        return f"{max(map(release_number, self._release_folders()), default=0) + 1:05d}-{digest[:8]}"

    def read(self, release_id: str, name: str) -> bytes:
        """One file of a release. Both arguments may come straight from a request."""
        plain = _RELEASE_ID.fullmatch(release_id) and _FILE_NAME.fullmatch(name)
        data = self._get(f"releases/{release_id}/{name}") if plain else None
        if data is None:
            raise NotFoundError(f"Release {release_id} has no file {name}.")
        return data

    def add(self, release_id: str, files: Mapping[str, bytes]) -> None:
        if self._folder:
            _write_folder(self._folder / "releases" / release_id, files)
            return
        for name in sorted(files, key=lambda name: name == MANIFEST):
            self._put(f"releases/{release_id}/{name}", files[name])

    def point_to(self, release_id: str) -> None:
        """Move `latest`, in one step."""
        if self._folder:
            _link(self._folder / "latest", Path("releases", release_id))
        pointer = {"release": release_id, "path": f"releases/{release_id}/"}
        self.write_top(POINTER, json.dumps(pointer, indent=2).encode() + b"\n")

    def folder_of_latest(self, release_id: str) -> str:
        """Where a browser finds that release while it is the latest, from the top of the site."""
        return "latest" if self._folder else f"releases/{release_id}"

    def read_top(self, name: str) -> bytes | None:
        """A file beside `releases/`, such as status.json."""
        return self._get(name)

    def write_top(self, name: str, data: bytes) -> None:
        if self._get(name) != data:
            self._put(name, data)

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
        for name in reversed(self._release_folders()):
            if self._is_finished(name) or name == self.latest():
                break
            self._files.rm(f"{self._root}/releases/{name}", recursive=True)

    def _release_folders(self) -> list[str]:
        self._files.invalidate_cache()
        try:
            paths = self._files.ls(f"{self._root}/releases", detail=False)
        except FileNotFoundError:
            return []
        names = (path.rstrip("/").rpartition("/")[2] for path in paths)
        return sorted(filter(_RELEASE_ID.fullmatch, names), key=release_number)

    def _is_finished(self, release_id: str) -> bool:
        return bool(self._files.exists(f"{self._root}/releases/{release_id}/{MANIFEST}"))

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
        # S3 serves an object with the type that it was stored with, and a browser will not show an untyped page.
        options = {"ContentType": media_type(path)} if "s3" in self._files.protocol else {}
        self._files.pipe_file(f"{self._root}/{path}", data, **options)


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.{uuid.uuid4().hex}")


def _write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    draft = _draft_of(folder)
    try:
        for name, data in files.items():
            write_whole(draft / name, data)
        _sync(draft)
        draft.rename(folder)
        _sync(folder.parent)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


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
