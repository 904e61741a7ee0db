"""What isolation costs for each small document, and whether memory stays flat over a long batch.

Run as `python -m perf.workers [DOCUMENTS]`.
"""

import resource
import sys
from collections.abc import Iterator

import psutil

from orbench_etl.catalog.benchmarks import load_benchmarks
from orbench_etl.documents.limits import MEGABYTE
from orbench_etl.extract.reading import read
from orbench_etl.pipeline.extraction.pool import read_all

SAMPLES = 5


def posts(count: int) -> Iterator[tuple[int, bytes]]:
    prose = "<p>The model is faster than the last one, and it is available to all developers today.</p>" * 20
    for index in range(count):
        table = f"<tr><th>Benchmark<th>Nova {index}<th>Orion<tr><td>OR-Bench false refusals<td>4.8%<td>7.5%"
        yield index, f"<html><h1>Nova {index}</h1>{prose}<table>{table}</table></html>".encode()


def cpu_seconds() -> float:
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def memory_mb() -> int:
    parent = psutil.Process()
    return sum(process.memory_info().rss for process in (parent, *parent.children())) // MEGABYTE


def main(count: int) -> None:
    specs = [load_benchmarks()["or-bench"]]
    began = cpu_seconds()
    direct_claims = sum(len(read(data, specs)[0].findings) for _, data in posts(count))
    direct = cpu_seconds() - began

    began, claims, memory = cpu_seconds(), 0, []
    for done, (_, readings) in enumerate(read_all(posts(count), specs), 1):
        claims += len(readings[0].findings)
        if done % max(count // SAMPLES, 1) == 0:
            memory.append(memory_mb())
    isolated = cpu_seconds() - began

    if not 0 < claims == direct_claims:
        sys.exit(f"The workers found {claims} claims, and one process found {direct_claims}.")
    print(f"{count:,} small posts, {claims:,} claims")
    print(f"CPU ms a post: {1000 * direct / count:.2f} in one process, {1000 * isolated / count:.2f} with workers")
    print(f"Ratio: {isolated / direct:.2f}")
    print(f"MB in all processes, after each fifth of the batch: {memory}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 7500)
