"""Ctrl-C and SIGTERM: unwind, end every child process, say so in a line, and exit."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from orbench_etl.cli.common import note

_BY_SIGNAL = 128
_SHOW_CURSOR = "\x1b[?25h\n"


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    received: list[int] = []

    def interrupt(number: int, _: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, interrupt)
    try:
        yield
    except BaseException as error:
        # A command that runs until it is stopped, such as `serve`, ends well.
        if received and not (isinstance(error, SystemExit) and not error.code):
            _stop(received[0])
        raise


def _stop(number: int) -> NoReturn:
    """Threads that are still at work are cut off. Every write is whole or absent, so that harms nothing."""
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)
    import psutil

    with suppress(OSError):
        print(_SHOW_CURSOR if sys.stderr.isatty() else "", end="", file=sys.stderr)
        note("Stopped. What was finished is kept; run the command again to do the rest.")
        sys.stdout.flush()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(_BY_SIGNAL + number)
