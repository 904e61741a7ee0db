"""A document's readings, as `orbench extract` gives them, without starting a process."""

from orbench_etl.extract.claims import readings
from orbench_etl.extract.reader import read_content


def read(data, benchmarks, *, ocr=False):
    return readings(read_content(data, ocr=ocr, only=benchmarks), benchmarks)
