"""How much longer the desk's pages take with 50,000 pending claims than with 100, with 100 benchmarks tracked.

Run as `python -m perf.queue`. Exits 1 if the queue or an exhibit's page takes more than twice as long.
"""

import random
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import date
from pathlib import Path

from fastapi.testclient import TestClient

from orbench_etl.domain.arrivals import Arrival
from orbench_etl.pipeline.catalog.benchmarks import benchmarks, set_tracked
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.ingest.documents import ingest
from orbench_etl.pipeline.review.exhibit_queue import first_waiting
from orbench_etl.pipeline.review.queue import QueueFilter, count_queue
from orbench_etl.store.home import Home
from orbench_etl.web.app import create_app
from orbench_etl.web.auth.access import AccessPolicy
from orbench_etl.web.pages import waiting_path

SIZES = (100, 50_000)
TRACKED = 100
TABLE_SIDE = 10
ROUNDS = 25
LARGEST_RATIO = 2


def fill(home: Home, claims: int) -> None:
    """Each card has one table of ten benchmarks and ten models, which goes through the real reader."""
    chance, registry = random.Random(claims), load_registry(home)
    models = [model.name for model in registry.models if registry.match(model.name).model_id == model.id]
    plain = [each for each in benchmarks(home).values() if not each.is_in_points(each.ranking.metric)][:TRACKED]
    set_tracked(home, [each.id for each in plain], tracked=True)
    with home.write() as session:
        # A few more than needed, since the reader leaves out a row that it takes for a part or a statistic.
        for number in range(max(claims * 21 // 20 // TABLE_SIDE**2, 1)):
            rows = [["Benchmark", *chance.sample(models, TABLE_SIDE)], ["---"] * (TABLE_SIDE + 1)]
            for benchmark in chance.sample(plain, TABLE_SIDE):
                rows.append([benchmark.name, *(f"{chance.uniform(2, 99):.1f}" for _ in range(TABLE_SIDE))])
            data = "\n".join([f"# Report {number}", "", *(f"| {' | '.join(row)} |" for row in rows)]).encode()
            lab, day = ("meta", "openai")[number % 2], date(2026, 7, 1)
            ingest(
                session,
                Arrival(home.snapshots.put(data), len(data), lab_id=lab, title=f"Report {number}", published=day),
            )
    read_documents(home)
    resolve_claims(home)


def paths(home: Home) -> dict[str, str]:
    first = first_waiting(home, QueueFilter())
    if first is None or first.exhibit is None:
        sys.exit("No exhibit is waiting.")
    return {
        "the queue": "/review",
        "an exhibit's page": waiting_path(first),
        "the queue, for one lab": "/review?lab=meta",
        "the list of claims": "/review?claims=yes",
    }


def milliseconds(client: TestClient, path: str) -> float:
    """Of CPU time, so that other load on the machine does not count."""
    began = time.process_time()
    response = client.get(path)
    taken = time.process_time() - began
    if response.status_code != 200 or not ('class="number"' in response.text or 'class="grid"' in response.text):
        sys.exit(f"{path} answered {response.status_code}, and shows nothing to review.")
    return 1000 * taken


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        desks = []
        for size in SIZES:
            home = stack.enter_context(Home.open(Path(folder, str(size))))
            fill(home, size)
            print(f"{count_queue(home, QueueFilter()):,} claims are waiting.")
            client = stack.enter_context(TestClient(create_app(home, AccessPolicy()), "http://127.0.0.1"))
            desks.append((client, paths(home)))
        ratios = []
        for name in desks[0][1]:
            rounds = [[milliseconds(client, own[name]) for client, own in desks] for _ in range(ROUNDS)]
            small, large = map(statistics.median, zip(*rounds, strict=True))
            ratios.append(large / small)
            print(f"{name:<24} {small:5.1f} ms  {large:5.1f} ms   ratio {large / small:.2f}")
    sys.exit(max(ratios[:2]) > LARGEST_RATIO)


if __name__ == "__main__":
    main()
