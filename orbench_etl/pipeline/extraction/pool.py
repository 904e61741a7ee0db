"""Many documents read in parallel, each in a worker with limits, so that one bad file costs only itself."""

import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from typing import TypeVar

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.documents import Notice
from orbench_etl.domain.exhibits import Content
from orbench_etl.domain.warnings import LIMIT_REACHED, READER_FAILED
from orbench_etl.pipeline.extraction.isolation import CallFailedError, LimitError, Limits, Worker
from orbench_etl.pipeline.extraction.worker_main import content_of

K = TypeVar("K")
R = TypeVar("R")

DEFAULT_LIMITS = Limits(seconds=300, memory_mb=1024)
OCR_LIMITS = Limits(seconds=3600, memory_mb=4096)

_MAX_DEFAULT_WORKERS = 8
# One document at work and one waiting keep a worker busy, and keep memory flat however long the batch is.
_IN_FLIGHT_PER_WORKER = 2


def read_contents(
    items: Iterable[tuple[K, bytes]],
    *,
    only: Sequence[Benchmark] = (),
    ocr: bool = False,
    workers: int | None = None,
    seconds: float | None = None,
    memory_mb: int | None = None,
) -> Generator[tuple[K, Content], None, None]:
    """Each key with its document's content, as they finish. `items` is consumed lazily, in the caller's thread.

    Closing the generator ends the workers at once.
    """
    if ocr:
        from orbench_etl.documents.ocr.engine import require_ocr

        require_ocr()
    defaults = OCR_LIMITS if ocr else DEFAULT_LIMITS
    limits = Limits(seconds or defaults.seconds, memory_mb or defaults.memory_mb)
    # The OCR engine uses two threads by itself, and takes about 800 MB in each process.
    count = workers or (1 if ocr else _default_workers())
    for key, result in run_all(partial(content_of, only=tuple(only), ocr=ocr), items, limits, count):
        yield key, _unread(result) if isinstance(result, CallFailedError) else result


def run_all(
    task: Callable[[bytes], R], items: Iterable[tuple[K, bytes]], limits: Limits, count: int
) -> Iterator[tuple[K, R | CallFailedError]]:
    """Each worker has a thread that watches it, so limits hold while the caller is busy with a result."""
    started: dict[int, Worker[R]] = {}

    def call(data: bytes) -> R | CallFailedError:
        try:
            return started.setdefault(threading.get_ident(), Worker(task, limits)).call(data)
        except CallFailedError as error:
            return error

    pending: dict[Future[R | CallFailedError], K] = {}
    threads = ThreadPoolExecutor(count, thread_name_prefix="orbench-worker")
    try:
        for key, data in items:
            pending[threads.submit(call, data)] = key
            if len(pending) >= count * _IN_FLIGHT_PER_WORKER:
                yield from _finished(pending)
        while pending:
            yield from _finished(pending)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        # A thread that has only just taken its first document starts its worker after the first round.
        while True:
            for worker in list(started.values()):
                worker.abort()
            if not wait([future for future in pending if not future.cancelled()], timeout=0.1).not_done:
                break
        threads.shutdown()
        for worker in started.values():
            worker.stop()


def _finished(pending: dict[Future[R], K]) -> Iterator[tuple[K, R]]:
    done, _ = wait(pending, return_when=FIRST_COMPLETED)
    for future in [each for each in pending if each in done]:
        yield pending.pop(future), future.result()


def _unread(error: CallFailedError) -> Content:
    if isinstance(error, LimitError):
        name, cause = LIMIT_REACHED, f"The reader was stopped: {error}. Raise the limit, or split the document."
    else:
        name, cause = READER_FAILED, f"The reader has a fault: {error}. Report it, with the log and the document."
    return Content(cause=cause, notices=(Notice(name, detail=str(error)),))


def _default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MAX_DEFAULT_WORKERS)
