"""What `orbench publish` costs with 100 benchmarks and 10,000 scores: at first, after one more decision, and with ten
times the documents.

Run as `python -m perf.publish [--benchmarks 100] [--documents 750] [--scores 10000]`. Exits with 1 if a figure is
over its limit, or if a release built in two steps has other data files than one built at once.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlmodel import Session, SQLModel, select

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import UNSPECIFIED_SUBSET, Form, Status, Subject, Unit
from orbench_etl.domain.documents import DocumentKind, Outcome
from orbench_etl.domain.models import Model
from orbench_etl.pipeline.catalog.benchmarks import benchmarks, set_tracked
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review.decisions import withdraw
from orbench_etl.publish.data.from_ledger import build_dataset
from orbench_etl.publish.data.package import write_data_files
from orbench_etl.publish.releases import find_release
from orbench_etl.publish.writer import ReleaseWriter
from orbench_etl.review.vocabulary import Action, Origin
from orbench_etl.store.home import Home
from orbench_etl.store.site import Site
from orbench_etl.store.tables.claims import Claim, Sighting
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import BenchmarkSet, Document, ReadingState, Revision, StoredReading

MEMORY_LIMIT_MB, DECISION_LIMIT, TIME_LIMIT, GROWTH_LIMIT = 400, 1 / 3, 12, 1.5
BENCHMARKS_IN_A_CARD, MODELS_IN_A_CARD = 10, 4
NOW = datetime(2026, 1, 1, tzinfo=UTC)
MEGABYTE = 1 << 20


@dataclass(frozen=True)
class Measured:
    cpu_seconds: float
    peak_mb: float
    written_mb: float


def fill(path: Path, tracked_count: int, documents: int, scores: int) -> None:
    """Rows are put straight into the store. The first documents are cards with a table each; the rest name nothing."""
    chance = random.Random(17)
    with Home.open(path) as home:
        tracked = sorted(benchmarks(home).values(), key=lambda each: (not each.tracked, each.id))[:tracked_count]
        set_tracked(home, [each.id for each in tracked], tracked=True)
        models = sorted(load_registry(home).models, key=lambda model: model.id)
        made = cards = 0
        with home.write() as session:
            insert(session, [BenchmarkSet(id="all", methods={each.id: "perf" for each in tracked})])
            while made < scores:
                compared = chance.sample(models, MODELS_IN_A_CARD)
                card = add_document(home, session, cards, compared[0], DocumentKind.SYSTEM_CARD)
                for benchmark in chance.sample(tracked, min(BENCHMARKS_IN_A_CARD, len(tracked))):
                    add_scores(session, card, benchmark, compared, made, chance)
                    made += MODELS_IN_A_CARD
                cards += 1
    add_posts(path, range(cards, documents))


def add_posts(path: Path, numbers: range) -> None:
    with Home.open(path) as home:
        models = sorted(load_registry(home).models, key=lambda model: model.id)
        with home.write() as session:
            for number in numbers:
                add_document(home, session, number, models[number % len(models)], DocumentKind.LAUNCH_POST)


def insert(session: Session, rows: list[SQLModel]) -> None:
    session.add_all(rows)
    session.flush()


def add_document(home: Home, session: Session, number: int, about: Model, kind: DocumentKind) -> Document:
    title, url = f"{about.name}: report {number}", f"https://{about.lab_id}.example/reports/{number}"
    sha256 = home.snapshots.put(title.encode())
    document = Document(
        id=f"d{sha256[:12]}",
        sha256=sha256,
        kind=kind,
        title=title,
        lab_id=about.lab_id,
        published=date(2024, 1, 1) + timedelta(days=number * 37 % 730),
        url=url,
    )
    insert(session, [document])
    session.add(
        Revision(document_id=document.id, sha256=sha256, size=len(title), url=url, first_seen_at=NOW, last_seen_at=NOW)
    )
    session.add(ReadingState(document_id=document.id, sha256=sha256, benchmark_set_id="all"))
    return document


def add_scores(
    session: Session, document: Document, benchmark: Benchmark, models: list[Model], made: int, chance: random.Random
) -> None:
    where = {"document_id": document.id, "sha256": document.sha256, "benchmark": benchmark.id}
    meaning = {
        "metric": benchmark.ranking.metric,
        "subset": benchmark.ranking.subset or UNSPECIFIED_SUBSET,
        "subject": Subject.MODEL,
        "unit": Unit.POINTS if benchmark.is_in_points(benchmark.ranking.metric) else Unit.PERCENT,
    }
    claims = [
        Claim(
            id=f"c{number:012x}",
            model_label=model.name,
            model_id=model.id,
            value=f"{chance.triangular(5, 99, 80):.1f}",
            origin=Origin.EXTRACTED,
            reading=meaning,
            status=Status.APPROVED,
            match_reason="exact",
            first_seen_at=NOW,
            **where,
            **meaning,
        )
        for number, model in enumerate(models, start=made)
    ]
    insert(session, [*claims, StoredReading(outcome=Outcome.CLAIMS, read_at=NOW, **where)])
    approval = {"action": Action.APPROVE, "reviewer": "perf", "decided_at": NOW, "document_id": document.id}
    decisions = [Decision(claim_id=claim.id, **approval) for claim in claims]
    insert(session, [*decisions])
    quote = f"{benchmark.name} | " + " | ".join(claim.value for claim in claims)
    for claim, decision in zip(claims, decisions, strict=True):
        claim.decision_id = decision.id
        place = {"form": Form.TABLE, "quote": quote, "page": 3, "box": [300, 120, 320, 129], "locator": "Table 1"}
        session.add(Sighting(claim_id=claim.id, sha256=document.sha256, position=0, **place))


def decide_once_more(path: Path) -> None:
    with Home.open(path) as home:
        with home.read() as session:
            claim_id = session.exec(select(Claim.id).order_by(Claim.id)).first()
        withdraw(home, {claim_id or "": None}, "perf")


def size_of(folder: Path) -> int:
    """A file with several names counts once."""
    found = (path.stat() for path in folder.rglob("*") if path.is_file())
    return sum({each.st_ino: each.st_size for each in found}.values())


def publish(path: Path, label: str) -> Measured:
    before = size_of(path / "site")
    command = [sys.executable, "-m", "orbench_etl", "publish", "--json", "--home", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read() if process.stdout else b""
        _, _, usage = os.wait4(process.pid, 0)
    if b'"created": true' not in output:
        sys.exit(f"{label} made no release: {output.decode()}")
    written = (size_of(path / "site") - before) / MEGABYTE
    run = Measured(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, written)
    print(
        f"{label:<34} {run.cpu_seconds:6.1f} CPU s {run.peak_mb:5.0f} MB {run.written_mb:7.1f} MB written", flush=True
    )
    return run


def differs_from_one_built_at_once(path: Path) -> list[str]:
    """The names of the latest release's data files that come out otherwise with no earlier release to draw on."""
    with Home.open(path) as home, Site(str(path / "scratch")).draft("00001-00000000") as draft:
        writer = ReleaseWriter(draft, previous=None)
        write_data_files(writer, build_dataset(read_ledger(home)), demo=False)
        published = find_release(Site(home.site_url)).manifest.files
    return [name for name, sha256 in writer.hashes.items() if published[name] != sha256]


def within(label: str, figure: float, limit: float) -> bool:
    print(f"{label}: {figure:.2f} (limit {limit:.2f})")
    return figure <= limit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("benchmarks", 100), ("documents", 750), ("scores", 10_000)):
        parser.add_argument(f"--{name}", type=int, default=default)
    size = parser.parse_args()
    if not 0 < size.scores <= size.documents * MODELS_IN_A_CARD * min(BENCHMARKS_IN_A_CARD, size.benchmarks):
        parser.error("The documents cannot hold that many scores.")
    # A child's peak memory starts at its parent's, so the homes are filled in another process.
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1) as apart:
        small, large = Path(folder, "small"), Path(folder, "large")
        apart.submit(fill, small, size.benchmarks, size.documents, size.scores).result()
        shutil.copytree(small, large)
        first = publish(small, f"{size.documents:,} documents")
        apart.submit(decide_once_more, small).result()
        second = publish(small, "One more decision")
        differing = apart.submit(differs_from_one_built_at_once, small).result()
        apart.submit(add_posts, large, range(size.documents, 10 * size.documents)).result()
        tenfold = publish(large, f"{10 * size.documents:,} documents")
    print(f"Data files that differ from those built at once: {', '.join(differing) or 'none'}")
    held = [
        within("Peak memory in MB", max(first.peak_mb, second.peak_mb), MEMORY_LIMIT_MB),
        within("One more decision against the first release", second.cpu_seconds / first.cpu_seconds, DECISION_LIMIT),
        within("Time, for ten times the documents", tenfold.cpu_seconds / first.cpu_seconds, TIME_LIMIT),
        within("Memory, for ten times the documents", tenfold.peak_mb / first.peak_mb, GROWTH_LIMIT),
    ]
    sys.exit(bool(differing) or not all(held))


if __name__ == "__main__":
    main()
