"""Ten times the load: `orbench run` on 750 and on 7,500 documents, and again with nothing changed.

Run as `python -m perf.scale [--documents 750] [--cards FOLDER]`. Exits with 1 if a ratio is over its limit.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import psutil

from orbench_etl.documents.limits import MEGABYTE
from perf.simulated_labs import Labs, serve

REAL_CARDS = Path(__file__).resolve().parents[2] / "shared" / "corpus" / "docs"
LABS = 75
DISTINCT_CARDS = 10
SAMPLE_SECONDS = 0.1
TIME_LIMIT, MEMORY_LIMIT, RERUN_LIMIT = 12, 1.5, 0.25


@dataclass(frozen=True)
class Measured:
    seconds: float
    cpu_seconds: float
    peak_mb: int
    """Resident memory, summed over the run's process, the crawler and the readers."""
    report: dict[str, Any]


def children_cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def resident_mb(root: psutil.Process) -> int:
    total = 0
    with suppress(psutil.Error):
        own = root.cmdline()
        for process in (root, *root.children(recursive=True)):
            # Between its fork and its exec, a child shows all of its parent's memory as its own.
            if process is root or process.cmdline() != own:
                total += process.memory_info().rss
    return total // MEGABYTE


def measure(folder: Path) -> Measured:
    command = [sys.executable, "-m", "orbench_etl", "run", "--json", "--sources", "sources.yaml", "--home", "home"]
    began, cpu_began, peak = time.monotonic(), children_cpu_seconds(), 0
    with TemporaryFile() as output, TemporaryFile() as log:
        process = psutil.Popen(command, cwd=folder, stdout=output, stderr=log)
        while process.poll() is None:
            peak = max(peak, resident_mb(process))
            time.sleep(SAMPLE_SECONDS)
        output.seek(0)
        log.seek(0)
        if process.returncode:
            raise subprocess.SubprocessError(log.read().decode())
        return Measured(time.monotonic() - began, children_cpu_seconds() - cpu_began, peak, json.load(output))


def first_run_and_rerun(documents: int, cards: list[Path]) -> tuple[Measured, Measured]:
    with TemporaryDirectory() as name, serve(Labs(documents, documents // LABS, cards=cards)) as labs:
        Path(name, "sources.yaml").write_text(labs.sources(), encoding="utf-8")
        first, again = measure(Path(name)), measure(Path(name))
    if first.report["documents_read"] != documents or not first.report["new_claims"]:
        sys.exit(f"The first run did not read its {documents} documents: {first.report}")
    if again.report["documents_read"] or again.report["created"]:
        sys.exit(f"The rerun found work to do: {again.report}")
    for label, run in (("first run", first), ("rerun", again)):
        print(
            f"{documents:>6,} documents, {label:<9} {run.seconds:6.1f} s {run.cpu_seconds:6.1f} CPU s "
            f"{run.peak_mb:4} MB {run.report['new_claims']:6,} new claims",
            flush=True,
        )
    return first, again


def spread_of_cards(folder: Path) -> list[Path]:
    """Evenly through the folder's files by size, so that nobody chose them. Copies of a web page would be merged."""
    files = [path for path in folder.glob("*") if path.is_file() and path.suffix != ".html"]
    files.sort(key=lambda path: (path.stat().st_size, path.name))
    count = min(DISTINCT_CARDS, len(files))
    return [files[(2 * index + 1) * len(files) // (2 * count)] for index in range(count)]


def compare(label: str, run: Measured, base: Measured, limit: float | None) -> float:
    """CPU time is shown too, because on a busy machine the clock also measures the neighbours."""
    by_clock, by_cpu = run.seconds / base.seconds, run.cpu_seconds / base.cpu_seconds
    print(f"{label}: {by_clock:.2f} by the clock, {by_cpu:.2f} in CPU time" + (f" (limit {limit})" if limit else ""))
    return by_clock


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=750, help=f"the smaller load, a multiple of {LABS}")
    parser.add_argument("--cards", type=Path, default=REAL_CARDS, help="a folder of real cards and papers")
    arguments = parser.parse_args()
    if arguments.documents <= 0 or arguments.documents % LABS:
        parser.error(f"--documents must be a multiple of {LABS}")
    cards = spread_of_cards(arguments.cards)
    print(f"One document in {Labs.card_every} is one of {len(cards)} real ones." if cards else "No real cards found.")

    small, small_again = first_run_and_rerun(arguments.documents, cards)
    large, large_again = first_run_and_rerun(10 * arguments.documents, cards)
    memory = large.peak_mb / small.peak_mb
    print(f"Peak memory, for ten times the documents: {memory:.2f} (limit {MEMORY_LIMIT})")
    growth = compare("Time, for ten times the documents", large, small, TIME_LIMIT)
    rerun = compare("Rerun against first run, at the larger load", large_again, large, RERUN_LIMIT)
    compare("Rerun against first run, at the smaller load", small_again, small, None)
    sys.exit(memory > MEMORY_LIMIT or growth > TIME_LIMIT or rerun > RERUN_LIMIT)


if __name__ == "__main__":
    main()
