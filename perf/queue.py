"""How much longer the queue's page takes with 10,000 pending claims than with 100.

Run as `python -m perf.queue`. Exits 1 if the queue's first page takes more than twice as long.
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
from orbench_etl.domain.claims import Finding, Form, Interpretation, Place, Unit
from orbench_etl.domain.documents import Outcome, Reading
from orbench_etl.domain.warnings import UNCERTAIN_LAYOUT
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.extraction.reconcile import apply_reading
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.ingest.documents import get_document, ingest
from orbench_etl.pipeline.review.pagination import PAGE_SIZE
from orbench_etl.pipeline.review.queue import QueueFilter, count_queue
from orbench_etl.store.home import Home
from orbench_etl.web.app import create_app
from orbench_etl.web.auth.access import AccessPolicy

SIZES = (100, 10_000)
CLAIMS_IN_A_DOCUMENT = 20
ROUNDS = 40
LARGEST_RATIO = 2
PAGES = {
    "first page": "/review",
    "last page": "/review?page=1000000",
    "filtered by lab": "/review?lab=meta",
    "filtered by warning": f"/review?warning={UNCERTAIN_LAYOUT}",
}


def fill(home: Home, claims: int) -> None:
    """Every filter leaves at least a full page in both homes, so that both draw the same number of rows."""
    chance, names = random.Random(claims), [model.name for model in load_registry(home).models]
    meaning = Interpretation("over_refusal", "hard-1k", unit=Unit.PERCENT)
    for number in range(claims // CLAIMS_IN_A_DOCUMENT):
        findings = tuple(
            Finding(
                name,
                f"{chance.uniform(1, 99):.1f}",
                meaning,
                Place(
                    Form.TABLE, f"{name} in a row", page=3, box=(300, 12 * row, 320, 12 * row + 9), locator="Table 1"
                ),
                warnings=(UNCERTAIN_LAYOUT,) if row % 2 else (),
            )
            for row, name in enumerate(chance.sample(names, CLAIMS_IN_A_DOCUMENT))
        )
        data, lab = f"Report {number}".encode(), ("meta", "openai")[number % 2]
        about = Arrival(
            home.snapshots.put(data), len(data), lab_id=lab, title=data.decode(), published=date(2026, 7, 1)
        )
        with home.write() as session:
            arrived = ingest(session, about)
            reading = Reading("or-bench", Outcome.CLAIMS, findings)
            apply_reading(session, get_document(session, arrived.document_id), reading, "benchmark")
    resolve_claims(home)
    if (waiting := count_queue(home, QueueFilter())) != claims:
        sys.exit(f"{waiting} claims are waiting, not {claims}.")


def milliseconds(client: TestClient, path: str) -> float:
    began = time.perf_counter()
    response = client.get(path)
    taken = time.perf_counter() - began
    if (rows := response.text.count('class="number"')) != PAGE_SIZE:
        sys.exit(f"{path} answered {response.status_code} with {rows} rows, not {PAGE_SIZE}.")
    return 1000 * taken


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        clients = []
        for size in SIZES:
            home = stack.enter_context(Home.open(Path(folder, str(size))))
            fill(home, size)
            clients.append(stack.enter_context(TestClient(create_app(home, AccessPolicy()), "http://127.0.0.1")))
        ratios = {}
        for name, path in PAGES.items():
            # In turns, so that other load on the machine falls on both alike.
            rounds = [[milliseconds(client, path) for client in clients] for _ in range(ROUNDS)]
            small, large = map(statistics.median, zip(*rounds, strict=True))
            ratios[name] = large / small
            print(
                f"{name:<20} {SIZES[0]:,}: {small:5.1f} ms   {SIZES[1]:,}: {large:5.1f} ms   ratio {large / small:.2f}"
            )
    sys.exit(ratios["first page"] > LARGEST_RATIO)


if __name__ == "__main__":
    main()
