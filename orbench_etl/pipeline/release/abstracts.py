"""Finds the archived copy of each benchmark's paper, and takes its abstract."""

import re
from collections.abc import Iterable, Iterator

from sqlmodel import Session, and_, col, select

from orbench_etl.documents.metadata.abstract import read_abstract
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.domain.ledger import Abstract
from orbench_etl.domain.urls import canonical_url
from orbench_etl.store.home import Home
from orbench_etl.store.tables.documents import Address, Document, Revision

_ARXIV = re.compile(r"arxiv\.org/(?:abs|pdf|html)/(\d{4}\.\d{4,5})(?:v\d+)?(?:\.pdf)?$")


def read_abstracts(home: Home, session: Session, benchmarks: Iterable[Benchmark]) -> list[Abstract]:
    """For each benchmark whose spec links a "Paper" that has been crawled or imported."""
    found = (next(_abstracts(home, session, benchmark), None) for benchmark in benchmarks)
    return [abstract for abstract in found if abstract]


def _abstracts(home: Home, session: Session, benchmark: Benchmark) -> Iterator[Abstract]:
    for link in benchmark.about.links:
        if link.title.casefold() != "paper":
            continue
        for revision in _revisions(session, canonical_url(link.url)):
            try:
                text = read_abstract(home.snapshots.get(revision.sha256))
            except NotFoundError:  # Publishing and `verify` report a lost snapshot.
                continue
            if text:
                url, fetched = revision.url or link.url, revision.first_seen_at.date()
                yield Abstract(benchmark.id, text, revision.document_id, url, revision.sha256, fetched)


def _revisions(session: Session, address: str) -> list[Revision]:
    """On arXiv, a paper's page and its PDF, in any version, are one paper. The page comes first."""
    paper = _ARXIV.match(address)
    is_wanted = col(Address.address).like(f"arxiv.org/%/{paper[1]}%") if paper else Address.address == address
    query = (
        select(Revision)
        .join(Address, and_(Address.document_id == Revision.document_id, Address.sha256 == Revision.sha256))
        .join(Document, col(Document.id) == Revision.document_id)
        .where(is_wanted, col(Document.merged_into).is_(None))
    )
    return list(session.exec(query.order_by(col(Address.address), col(Revision.first_seen_at).desc())))
