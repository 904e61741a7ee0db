"""Reads a document's title and date. A PDF is opened in a worker, so that no one file ends a crawl or an import."""

from typing import Self

from orbench_etl.documents.detect import is_pdf
from orbench_etl.documents.metadata.describe import FrontMatter, read_front_matter
from orbench_etl.pipeline.extraction.isolation import CallFailedError, Limits, Worker

_LIMITS = Limits(seconds=30, memory_mb=2048)


class MetadataReader:
    def __init__(self) -> None:
        self._worker = Worker(read_front_matter, _LIMITS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.stop()

    def read(self, data: bytes) -> FrontMatter:
        try:
            return self._worker.call(data) if is_pdf(data) else read_front_matter(data)
        except CallFailedError:
            return FrontMatter()
