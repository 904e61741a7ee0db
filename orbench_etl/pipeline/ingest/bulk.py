"""Ingests many arrivals at once. One by one, the database would take longer than the downloads."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from sqlmodel import Session, col, insert, select

from orbench_etl.domain.arrivals import Arrival
from orbench_etl.domain.identity import document_ids
from orbench_etl.domain.urls import canonical_url
from orbench_etl.pipeline.ingest.documents import Ingested, ingest, store_pictures
from orbench_etl.pipeline.ingest.precedence import ByHand
from orbench_etl.store.tables.documents import Address, Document, Revision

Row = dict[str, Any]


def ingest_all(session: Session, arrivals: Sequence[Arrival], by_hand: ByHand | None = None) -> list[Ingested]:
    """Stores what `ingest` would. Those that join nothing, as most of a first crawl do, take three statements."""
    addresses = [_addresses(arrival) for arrival in arrivals]
    choices = [_id_choices(arrival) for arrival in arrivals]
    met = _held(session, Address.address, (each for own in addresses for each in own))
    met |= _held(session, Revision.sha256, (arrival.sha256 for arrival in arrivals))
    taken = _held(session, Document.id, (each for own in choices for each in own))
    new: dict[int, str] = {}
    for index, arrival in enumerate(arrivals):
        marks = {*addresses[index], arrival.sha256}
        free = next((each for each in choices[index] if each not in taken), None)
        if free and not marks & met and not (by_hand and by_hand.edition_of):
            new[index] = free
            taken.add(free)
        met |= marks
    _insert(session, [(document_id, arrivals[index], addresses[index]) for index, document_id in new.items()])
    return [
        Ingested(new[index], new_document=True, new_revision=True)
        if index in new
        else ingest(session, arrival, by_hand)
        for index, arrival in enumerate(arrivals)
    ]


def _addresses(arrival: Arrival) -> list[str]:
    return list(dict.fromkeys(canonical_url(url) for url in (arrival.url, *arrival.other_urls) if url))


def _id_choices(arrival: Arrival) -> list[str]:
    """Empty for a board, and for whatever lacks a URL, a kind or a title: `ingest` has rules for those."""
    if arrival.benchmark or not (arrival.url and arrival.kind and arrival.title):
        return []
    names = (canonical_url(arrival.url, with_port=False), canonical_url(arrival.url))
    return list(islice(document_ids(*names), len(names)))


def _held(session: Session, column: str, values: Iterable[str]) -> set[str]:
    return set(session.exec(select(col(column)).where(col(column).in_(list(values)))))


def _insert(session: Session, new: list[tuple[str, Arrival, list[str]]]) -> None:
    if not new:
        return
    connection = session.connection()
    connection.execute(insert(Document), [_document(document_id, arrival) for document_id, arrival, _ in new])
    connection.execute(insert(Revision), [_revision(document_id, arrival) for document_id, arrival, _ in new])
    rows = [
        {"address": address, "document_id": document_id, "sha256": arrival.sha256}
        for document_id, arrival, addresses in new
        for address in addresses
    ]
    connection.execute(insert(Address), rows)
    for _, arrival, _ in new:
        store_pictures(session, arrival.sha256, arrival.pictures)


def _document(document_id: str, arrival: Arrival) -> Row:
    names = ("sha256", "lab_id", "kind", "title", "published", "url", "source_id", "licence", "attribution")
    lists = {"about": list(arrival.about), "stated": sorted(arrival.stated)}
    return {"id": document_id, **{name: getattr(arrival, name) for name in names}, **lists}


def _revision(document_id: str, arrival: Arrival) -> Row:
    names = ("sha256", "content_hash", "size", "url", "published", "rendered")
    times = {"first_seen_at": arrival.seen_at, "last_seen_at": arrival.seen_at}
    return {"document_id": document_id, **{name: getattr(arrival, name) for name in names}, **times}
