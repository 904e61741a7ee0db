"""The crawl's process: reads a plan from standard input, and writes the manifest to standard output."""

import gc
import os
import signal
import sys
import threading

from orbench_etl.domain.errors import is_full_disk

# At the default of 700, the collector walks the imported modules and the remembered URLs again and again.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def _end_with_parent() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(1)


def main() -> int:
    # Ctrl-C reaches the whole process group. The parent must see an interrupt, not sources that failed, and it ends us.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    from orbench_etl.crawl.process import DISK_FULL_STATUS
    from orbench_etl.crawl.protocol import KNOWN, PLAN, CrawlContext, ManifestWriter

    plan = PLAN.load(sys.stdin.buffer.readline())
    entries = map(KNOWN.load, iter(sys.stdin.buffer.readline, b"\n"))
    memory = {(role, address): known for role, address, known in entries}
    threading.Thread(target=_end_with_parent, daemon=True).start()

    from orbench_etl.crawl.spider import crawl

    error = crawl(CrawlContext(plan, memory, ManifestWriter(sys.stdout.buffer)))
    if isinstance(error, OSError) and is_full_disk(error):
        return DISK_FULL_STATUS
    if error:
        print(f"{type(error).__name__}: {error}".replace("\n", " "), file=sys.stderr, flush=True)
    return 1 if error else 0


if __name__ == "__main__":
    # The manifest is flushed. A name look-up that hangs in its thread must not keep the process alive.
    os._exit(main())
