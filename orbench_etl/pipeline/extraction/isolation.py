"""One function, run in a process of its own under limits on time and memory.

The process is a new interpreter. A fork would be unsafe beside a web server's threads and would inherit Dagster's
memory. `multiprocessing`, and so Pebble and `concurrent.futures`, refuse to start children inside a Celery worker.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe
from typing import Any, Generic, TypeVar, cast

import psutil

from orbench_etl.documents.limits import MEGABYTE
from orbench_etl.domain.errors import OrbenchError
from orbench_etl.domain.progress import PROGRESS_LOG

R = TypeVar("R")

_CHECK_SECONDS = 0.05
_START_SECONDS = 120
_EXIT_SECONDS = 10
# Parsers seldom give memory back. A worker that has grown is replaced, so that no document pays for an earlier one.
_REPLACE_ABOVE_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float
    memory_mb: int


class CallFailedError(OrbenchError):
    """One call passed a limit, crashed or raised. The next call gets a new process."""


class LimitError(CallFailedError):
    """The call needed more time or memory than it may have. Any other failure is a fault in the function."""


class WorkerStartError(OrbenchError):
    """No worker can run, whatever its input."""


class Worker(Generic[R]):
    """Serves one thread, which must outlive it. Only `abort` may be called from another."""

    def __init__(self, task: Callable[[bytes], R], limits: Limits) -> None:
        self._task = task
        self._limits = limits
        self._running: tuple[subprocess.Popen[bytes], Connection] | None = None
        self._aborted = False
        self._starting = threading.Lock()

    def call(self, data: bytes) -> R:
        if self._running and self._running[0].poll() is not None:
            self.stop()
        process, connection = self._running or self._start()
        try:
            result = _exchange(process, connection, lambda: connection.send_bytes(data), self._limits)
        except CallFailedError:
            self.stop()
            raise
        if _memory_mb(process) > _REPLACE_ABOVE_SHARE * self._limits.memory_mb:
            self.stop()
        return cast(R, result)

    def abort(self) -> None:
        """Makes the call in progress, and every later one, fail at once."""
        with self._starting:
            self._aborted = True
            if running := self._running:
                running[0].kill()

    def stop(self) -> None:
        if self._running:
            (process, connection), self._running = self._running, None
            process.kill()
            process.wait()
            connection.close()

    def _start(self) -> tuple["subprocess.Popen[bytes]", Connection]:
        try:
            with self._starting:
                if self._aborted:
                    raise CallFailedError("the batch was stopped")
                process, connection = self._running = _launch()
            limits = Limits(_START_SECONDS, self._limits.memory_mb)
            _exchange(process, connection, lambda: connection.send(self._task), limits)
        except (OSError, CallFailedError) as error:
            self.stop()
            raise WorkerStartError(f"A worker process could not start: {error}") from error
        return process, connection


def _launch() -> tuple["subprocess.Popen[bytes]", Connection]:
    ours, theirs = Pipe()
    # -P keeps files of the working folder from shadowing modules; the worker finds what this process finds.
    command = [
        sys.executable,
        "-P",
        "-m",
        "orbench_etl.pipeline.extraction.worker_main",
        str(theirs.fileno()),
        str(os.getpid()),
    ]
    with theirs:
        process = subprocess.Popen(
            command,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
    return process, ours


def _exchange(
    process: "subprocess.Popen[bytes]", connection: Connection, ask: Callable[[], None], limits: Limits
) -> object:
    try:
        ask()
        kind, content = _await_answer(process, connection, limits)
    except (EOFError, OSError) as error:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_EXIT_SECONDS)
        if process.returncode == -signal.SIGKILL:
            raise LimitError("it was killed, as the system does when memory runs out") from error
        raise CallFailedError(f"it crashed with status {process.returncode}") from error
    if kind == "error":
        words, traceback = content
        logging.getLogger(__name__).error("A fault in orbench-etl stopped the reading of a document:\n%s", traceback)
        raise CallFailedError(f"it failed with {words}")
    return content


def _await_answer(process: "subprocess.Popen[bytes]", connection: Connection, limits: Limits) -> tuple[str, Any]:
    # Time is counted in short waits, so that a suspended job or a sleeping laptop does not use it up.
    waited = 0.0
    while True:
        began = time.monotonic()
        if connection.poll(_CHECK_SECONDS):
            kind, content = connection.recv()
            if kind != "progress":
                return kind, content
            logging.getLogger(PROGRESS_LOG).info("%s", content)
        waited += min(time.monotonic() - began, 1.0)
        if waited > limits.seconds:
            raise LimitError(f"it passed the time limit of {limits.seconds:g} seconds")
        if _memory_mb(process) > limits.memory_mb:
            raise LimitError(f"it passed the memory limit of {limits.memory_mb:,} MB")


def _memory_mb(process: "subprocess.Popen[bytes]") -> float:
    try:
        return psutil.Process(process.pid).memory_info().rss / MEGABYTE
    except psutil.Error:
        return 0
