"""What isolation costs for each small document, and whether memory stays flat over a long batch.

Run as `python -m perf.workers [DOCUMENTS]`.
"""

import resource
import sys
from collections.abc import Iterator

import psutil

from orbench_etl.documents.limits import MEGABYTE
from orbench_etl.domain.exhibits import Content
from orbench_etl.extract.reader import read_content
from orbench_etl.pipeline.extraction.pool import read_contents

SAMPLES = 5


def posts(count: int) -> Iterator[tuple[int, bytes]]:
    prose = "<p>The model is faster than the last one, and it is available to all developers today.</p>" * 20
    for index in range(count):
        table = f"<tr><th>Benchmark<th>Nova {index}<th>Orion<tr><td>OR-Bench false refusals<td>4.8%<td>7.5%"
        yield index, f"<html><h1>Nova {index}</h1>{prose}<table>{table}</table></html>".encode()


def results_in(content: Content) -> int:
    return sum(len(exhibit.results) for exhibit in content.exhibits)


def cpu_seconds() -> float:
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def memory_mb() -> int:
    parent = psutil.Process()
    return sum(process.memory_info().rss for process in (parent, *parent.children())) // MEGABYTE


def main(count: int) -> None:
    began = cpu_seconds()
    direct_results = sum(results_in(read_content(data)) for _, data in posts(count))
    direct = cpu_seconds() - began

    began, results, memory = cpu_seconds(), 0, []
    for done, (_, content) in enumerate(read_contents(posts(count)), 1):
        results += results_in(content)
        if done % max(count // SAMPLES, 1) == 0:
            memory.append(memory_mb())
    isolated = cpu_seconds() - began

    if not 0 < results == direct_results:
        sys.exit(f"The workers found {results} results, and one process found {direct_results}.")
    print(f"{count:,} small posts, {results:,} results")
    print(f"CPU ms a post: {1000 * direct / count:.2f} in one process, {1000 * isolated / count:.2f} with workers")
    print(f"Ratio: {isolated / direct:.2f}")
    print(f"MB in all processes, after each fifth of the batch: {memory}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 7500)
