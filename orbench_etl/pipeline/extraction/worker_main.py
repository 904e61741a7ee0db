"""What runs inside a worker process. It answers calls from `isolation.Worker` until its parent goes away."""

import ctypes
import gc
import logging
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from multiprocessing.connection import Connection

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.exhibits import Content
from orbench_etl.domain.progress import PROGRESS_LOG

_PR_SET_PDEATHSIG = 1
_ORPHAN_CHECK_SECONDS = 0.5


def content_of(data: bytes, only: Sequence[Benchmark], ocr: bool) -> Content:
    # Imported here, so that only the workers pay for the parsers.
    from orbench_etl.extract.reader import read_content

    return read_content(data, ocr=ocr, only=only)


class _Forwarder(logging.Handler):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection

    def emit(self, record: logging.LogRecord) -> None:
        self._connection.send(("progress", record.getMessage()))


def serve(connection: Connection) -> None:
    """Each message is a kind and its content. The parent ends a worker that raised."""
    progress = logging.getLogger(PROGRESS_LOG)
    progress.setLevel(logging.INFO)
    progress.addHandler(_Forwarder(connection))
    try:
        task = connection.recv()
        connection.send(("result", None))
        while True:
            connection.send(("result", task(connection.recv_bytes())))
    except Exception as error:
        connection.send(("error", (f"{type(error).__name__}: {error}", traceback.format_exc())))


def _end_with(parent: int) -> None:
    """The kernel ends even a worker that is stuck holding the interpreter's lock; elsewhere a thread must do."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_ORPHAN_CHECK_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    # Ctrl-C and systemd signal the whole process group. The parent must see an interrupt, not a document that crashed.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    gc.set_threshold(10_000)  # Parsers make many small objects, which the default would scan over and over.
    _end_with(int(sys.argv[2]))
    serve(Connection(int(sys.argv[1])))
