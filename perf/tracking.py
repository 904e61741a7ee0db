"""The cost of tracking: `orbench import` of an archive with one benchmark tracked, and with a hundred.

Run as `python -m perf.tracking [--index FILE]`. Exits with 1 if a figure is over its limit.
"""

import argparse
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from orbench_etl.pipeline.catalog.benchmarks import benchmarks, set_tracked
from orbench_etl.pipeline.catalog.discovery import discover_benchmarks
from orbench_etl.pipeline.review.queries import count_claims
from orbench_etl.store.home import Home

ARCHIVE = Path(__file__).resolve().parents[2] / "shared" / "archive" / "index.csv"
TRACKED = 100
CPU_LIMIT, MEMORY_LIMIT_MB = 2, 300


@dataclass(frozen=True)
class Measured:
    cpu_seconds: float
    """Of the command and its readers together."""
    peak_mb: int
    """Of the largest process."""
    claims: int


def measure(path: Path, *arguments: object) -> Measured:
    command = [sys.executable, "-m", "orbench_etl", *map(str, arguments), "--home", str(path)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    # The usage includes the readers, since the command waits for them.
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"`orbench {arguments[0]}` failed.")
    with Home.open(path) as home:
        return Measured(usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, sum(count_claims(home).values()))


def most_reported(path: Path) -> list[str]:
    """The catalog's benchmarks with most results, which are the dearest to track."""
    with Home.open(path) as home:
        results = {each.benchmark.id: each.spellings.total() for each in discover_benchmarks(home) if each.benchmark}
        untracked = [each.id for each in benchmarks(home).values() if not each.tracked]
    return sorted(untracked, key=lambda each: -results.get(each, 0))[: TRACKED - 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--index", type=Path, default=ARCHIVE, help="an index for `orbench import`")
    index = parser.parse_args().index
    with TemporaryDirectory() as folder:
        first, second = Path(folder, "one"), Path(folder, "many")
        for path in (first, second):
            with Home.open(path):
                pass
        one = measure(first, "import", index)
        others = most_reported(first)
        with Home.open(second) as home:
            set_tracked(home, others, tracked=True)
        many = measure(second, "import", index)
        later = measure(first, "benchmarks", "track", *others)

    rows = {"Import, 1 tracked": one, f"Import, {TRACKED} tracked": many, f"Tracking {len(others)} later": later}
    for name, each in rows.items():
        print(f"{name:22} {each.cpu_seconds:6.1f} CPU s {each.peak_mb:5} MB {each.claims:7} claims")
    ratio, peak = many.cpu_seconds / one.cpu_seconds, max(each.peak_mb for each in rows.values())
    print(f"CPU ratio {ratio:.2f} (limit {CPU_LIMIT}); largest process {peak} MB (limit {MEMORY_LIMIT_MB})")
    sys.exit(ratio > CPU_LIMIT or peak > MEMORY_LIMIT_MB or later.claims != many.claims)


if __name__ == "__main__":
    main()
