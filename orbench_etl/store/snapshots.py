"""Archived bytes, named by their SHA-256 and kept for good, in a folder or at any fsspec URL."""

import hashlib
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from fsspec.implementations.local import LocalFileSystem

from orbench_etl.domain.errors import NotFoundError
from orbench_etl.store.files import open_files, without_secrets, write_whole

_NAME = re.compile(r"[0-9a-f]{64}")


class Snapshots:
    def __init__(self, url: str) -> None:
        self.url = url
        self._files, self._root = open_files(url)

    def put(self, data: bytes) -> str:
        """Store the bytes, mending a copy that was damaged, and return their hash."""
        sha256 = hashlib.sha256(data).hexdigest()
        if sha256 in self and self.get(sha256) == data:
            return sha256
        if isinstance(self._files, LocalFileSystem):
            write_whole(Path(self._path(sha256)), data)
        else:
            self._files.pipe_file(self._path(sha256), data)
        return sha256

    def get(self, sha256: str) -> bytes:
        try:
            return bytes(self._files.cat_file(self._path(sha256)))
        except FileNotFoundError as error:
            raise NotFoundError(
                f"Snapshot {sha256} is missing from {without_secrets(self.url)}. "
                "Import the file again, or restore a backup."
            ) from error

    def __contains__(self, sha256: str) -> bool:
        return bool(self._files.exists(self._path(sha256)))

    def modified(self, sha256: str) -> datetime | None:
        """When its bytes were last written, or None if it is missing."""
        try:
            when: datetime = self._files.modified(self._path(sha256))
        except FileNotFoundError:
            return None
        return when

    def __iter__(self) -> Iterator[str]:
        self._files.invalidate_cache()
        return filter(_NAME.fullmatch, (path.rsplit("/", 1)[-1] for path in self._files.find(self._root)))

    def _path(self, sha256: str) -> str:
        return f"{self._root}/{sha256[:2]}/{sha256}"
