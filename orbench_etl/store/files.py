"""File storage by URL: a folder, S3, or whatever else fsspec knows. A remote failure comes out in plain words."""

import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import fsspec
from fsspec.implementations.local import LocalFileSystem

from orbench_etl.domain.errors import InputError, OrbenchError

DRAFTS = ".*." + "[0-9a-f]" * 32
"""Matches the names that `drafted` gives."""

_CREDENTIALS = re.compile(r"(?<=://)\S*@|\?\S*")
_S3_SCHEMES = ("s3://", "s3a://")
_WRITES = ("pipe_file", "makedirs")


class StorageUnavailableError(OrbenchError):
    """Remote storage cannot be reached, read or written."""


def without_secrets(text: str) -> str:
    """Drops the user, the password and the query of any URL in the text."""
    return _CREDENTIALS.sub("", text)


def open_files(url: str) -> tuple[Any, str]:
    """The fsspec file system, and the root's path in it."""
    try:
        # Other machines write here too, so a listing must never come from memory.
        files, root = fsspec.url_to_fs(url, **({"use_listings_cache": False} if url.startswith(_S3_SCHEMES) else {}))
    except ImportError as error:
        remedy = "In the checkout, run: make install EXTRAS=s3" if url.startswith(_S3_SCHEMES) else f"{error}."
        raise InputError(f"{without_secrets(url)} needs a driver that is not installed. {remedy}") from error
    except Exception as error:
        raise _unavailable(url, error) from error
    return (files if isinstance(files, LocalFileSystem) else _Remote(files, url)), root.rstrip("/")


class _Remote:
    """Passes calls on to a file system. Each driver has errors of its own, and they have no common base."""

    def __init__(self, files: fsspec.AbstractFileSystem, url: str) -> None:
        self._files, self._url = files, url

    def __getattr__(self, name: str) -> Any:
        attribute = getattr(self._files, name)

        def explained(*arguments: Any, **options: Any) -> Any:
            try:
                return attribute(*arguments, **options)
            except Exception as error:
                # For a read, a missing file is an answer. For a write, it is a missing bucket.
                if isinstance(error, FileNotFoundError) and name not in _WRITES:
                    raise
                raise _unavailable(self._url, error) from error

        return explained if callable(attribute) else attribute

    def pipe_file(self, path: str, data: bytes, **options: Any) -> None:
        """Object stores have no folders to make; SFTP and its like do."""
        if "s3" not in self._files.protocol:
            self.makedirs(path.rpartition("/")[0], exist_ok=True)
        self.__getattr__("pipe_file")(path, data, **options)


def _unavailable(url: str, error: Exception) -> StorageUnavailableError:
    cause = without_secrets(" ".join(str(error).split())).rstrip(".") or type(error).__name__
    keys = (
        "AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_ENDPOINT_URL" if url.startswith(_S3_SCHEMES) else "its keys"
    )
    return StorageUnavailableError(
        f"The storage {without_secrets(url)} failed: {cause}. "
        f"Check that it exists and is running, and check {keys}, and the settings `snapshots_url` and `site_url`."
    )


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A hidden name beside `path`. The file that is given that name takes the place of `path` at the end."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A local file to write, so that a crash or a full disk leaves the old content or the new, never a part."""
    with drafted(path) as draft, draft.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
