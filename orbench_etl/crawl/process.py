"""Runs a crawl in a process of its own, because Scrapy's reactor cannot start twice, and streams its manifest.

The plan goes down the child's standard input, which then stays open: when it closes, the child knows that its
parent is gone. The manifest is a file without a name, so a kill leaves nothing behind and neither side waits.
"""

import errno
import os
import ssl
import subprocess
import sys
import tempfile
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

import certifi

from orbench_etl.crawl.protocol import KNOWN, PLAN, RECORD, KnownUrl, Plan, Record, Role
from orbench_etl.domain.errors import OrbenchError

DISK_FULL_STATUS = 28
_POLL_SECONDS = 0.1
_BATCH_BYTES = 256 * 1024
_LOG_TAIL_BYTES = 2000


class CrawlerStoppedError(OrbenchError):
    """The crawl's process ended before its work was done."""


def run_crawl(plan: Plan, memory: Iterable[tuple[Role, str, KnownUrl]] = ()) -> Generator[list[Record], None, None]:
    """The manifest in batches, while the crawl goes on. Closing the generator ends the crawl."""
    with tempfile.TemporaryFile() as manifest, tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            # -P keeps files of the working folder from shadowing modules; the child finds what this process finds.
            [sys.executable, "-P", "-m", "orbench_etl.crawl"],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path)), **_certificates()},
            stdin=subprocess.PIPE,
            stdout=manifest,
            stderr=log,
        )
        assert process.stdin
        try:
            _send(process.stdin, plan, memory)
            yield from _follow(manifest, process)
        finally:
            process.kill()
            process.wait()
            with suppress(BrokenPipeError):
                process.stdin.close()
        if process.returncode == DISK_FULL_STATUS:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if process.returncode:
            raise CrawlerStoppedError(
                f"The crawler stopped with status {process.returncode}. {_last_line(log)}".strip()
            )


def _certificates() -> dict[str, str]:
    """certifi's, where the system has none, as in a slim image or with python.org's installer for macOS."""
    paths = ssl.get_default_verify_paths()
    is_chosen = paths.openssl_cafile_env in os.environ or paths.openssl_capath_env in os.environ
    if is_chosen or paths.cafile or (paths.capath and any(Path(paths.capath).iterdir())):
        return {}
    return {paths.openssl_cafile_env: certifi.where()}


def _send(pipe: IO[bytes], plan: Plan, memory: Iterable[tuple[Role, str, KnownUrl]]) -> None:
    # A child that died at its start explains itself in its log.
    with suppress(BrokenPipeError):
        pipe.write(f"{PLAN.dump(plan)}\n".encode())
        pipe.writelines(f"{KNOWN.dump(entry)}\n".encode() for entry in memory)
        pipe.write(b"\n")
        pipe.flush()


def _follow(manifest: IO[bytes], process: "subprocess.Popen[bytes]") -> Iterator[list[Record]]:
    offset, unfinished = 0, b""
    while True:
        has_ended = process.poll() is not None
        chunk = os.pread(manifest.fileno(), _BATCH_BYTES, offset)
        offset += len(chunk)
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        if lines:
            yield [RECORD.load(line) for line in lines]
        if len(chunk) < _BATCH_BYTES:
            if has_ended:
                return
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)


def _last_line(log: IO[bytes]) -> str:
    log.seek(max(log.seek(0, os.SEEK_END) - _LOG_TAIL_BYTES, 0))
    return log.read().decode(errors="replace").strip().rpartition("\n")[2]
