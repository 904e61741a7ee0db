"""Writes the crawl's results, a line for each, as they come."""

import time
from typing import IO

from orbench_etl.crawl.protocol import Progress, Record
from orbench_etl.crawl.wire import RECORD

_PROGRESS_SECONDS = 0.2


class ManifestWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._done = self._total = 0
        self._reported_at = 0.0

    def write(self, record: Record) -> None:
        self._file.write(f"{RECORD.dump(record)}\n".encode())
        self._file.flush()

    def count(self, *, found: int = 0, done: int = 0) -> None:
        self._total += found
        self._done += done
        if self._done == self._total or time.monotonic() - self._reported_at > _PROGRESS_SECONDS:
            self._reported_at = time.monotonic()
            self.write(Progress(self._done, self._total))
