"""A document's bytes and some benchmarks, to one reading for each benchmark."""

from collections.abc import Sequence

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.documents import Reading
from orbench_etl.extract.claims import readings
from orbench_etl.extract.reader import read_content


def read(data: bytes, benchmarks: Sequence[Benchmark], *, ocr: bool = False) -> list[Reading]:
    return readings(read_content(data, ocr=ocr, only=benchmarks), benchmarks)
