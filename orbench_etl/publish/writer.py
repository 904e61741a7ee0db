"""Writes a release one file at a time, and takes over from the previous release whatever has not changed."""

import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, BinaryIO, cast

from orbench_etl.publish.digests import code_version, digest_of
from orbench_etl.publish.releases import Release
from orbench_etl.store.site import Draft


class ReleaseWriter:
    def __init__(self, draft: Draft, previous: Release | None) -> None:
        """`previous` must be a release whose files all have their hashes."""
        self._draft, self.previous, self._manifest = draft, previous, previous.manifest if previous else None
        self.hashes: dict[str, str] = {}
        self.sizes: dict[str, int] = {}
        """Of the files that came from `create`."""
        self.inputs: dict[str, str] = {}

    def reuse(self, name: str, *inputs: object) -> bool:
        """Take over the previous file if the same code made it from the same inputs. If not, the caller writes it."""
        self.inputs[name] = digest_of(code_version(), *inputs)
        previous = self._manifest
        if previous is None or previous.build.inputs.get(name) != self.inputs[name]:
            return False
        self._draft.share(name, previous.release)
        self.hashes[name] = previous.files[name]
        if name in previous.build.sizes:
            self.sizes[name] = previous.build.sizes[name]
        return True

    def make(self, name: str, inputs: object, render: Callable[[], bytes]) -> None:
        """`inputs` must hold all that `render` reads."""
        if not self.reuse(name, inputs):
            self.write(name, render())

    def part(self, name: str, inputs: object, render: Callable[[], bytes]) -> Callable[[], bytes]:
        """A dear piece of a page that changes less often than the page. It is kept as a file; the result gives it."""
        if self.reuse(name, inputs) and self.previous:
            return partial(self.previous.read, name)
        self.write(name, data := render())
        return lambda: data

    def write(self, name: str, data: bytes) -> None:
        self.hashes[name] = hashlib.sha256(data).hexdigest()
        if self._manifest and self._manifest.files.get(name) == self.hashes[name]:
            self._draft.share(name, self._manifest.release)
        else:
            self._draft.write(name, data)

    @contextmanager
    def create(self, name: str) -> Iterator[BinaryIO]:
        with self._draft.create(name) as file:
            hashing = _HashingFile(file)
            yield cast(BinaryIO, hashing)
        self.hashes[name], self.sizes[name] = hashing.digest.hexdigest(), hashing.tell()


class _HashingFile(io.RawIOBase):
    def __init__(self, file: BinaryIO) -> None:
        self._file, self._size, self.digest = file, 0, hashlib.sha256()

    def write(self, data: Any) -> int:
        self.digest.update(data)
        written = self._file.write(data)
        self._size += written
        return written

    def writable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._size
