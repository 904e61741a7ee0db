"""Joins fetched or imported bytes to a document, by address or by hash."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlmodel import Session, col, select, update

from orbench_etl.domain.arrivals import Arrival, PagePicture
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.domain.identity import document_ids
from orbench_etl.domain.urls import canonical_url
from orbench_etl.pipeline.extraction.readings import mark_due
from orbench_etl.pipeline.ingest.merge import DecidedDifferentlyError, merge
from orbench_etl.pipeline.ingest.precedence import (
    UNTITLED,
    ByHand,
    describe,
    edition_date,
    edition_held_back,
    why_only_archived,
)
from orbench_etl.pipeline.ingest.reversal import bring_back
from orbench_etl.review.decisions import Step
from orbench_etl.review.vocabulary import REVISION_POLICY
from orbench_etl.store.tables.documents import Address, Document, Picture, Revision
from orbench_etl.store.tables.sources import UrlState

_UNKNOWN: dict[str, Any] = {
    "lab_id": None,
    "kind": DocumentKind.OTHER,
    "title": UNTITLED,
    "published": None,
    "url": None,
    "stated": [],
}
_FACTS = {*_UNKNOWN, "sha256"}


@dataclass(frozen=True)
class Ingested:
    document_id: str
    new_document: bool
    new_revision: bool
    only_archived: str | None = None
    """Why it did not become the current revision."""
    sha256: str = ""
    """Of the revision that was only archived."""
    overruled: tuple[str, ...] = ()
    """The facts that it states, in which the document stays as it was."""
    before: dict[str, Any] = field(default_factory=dict)
    after: dict[str, Any] = field(default_factory=dict)
    """The facts that it changed."""


def ingest(session: Session, arrival: Arrival, by_hand: ByHand | None = None) -> Ingested:
    addresses = _addresses(arrival)
    known = _known_address(session, addresses)
    chosen = by_hand and by_hand.edition_of
    found = get_document(session, chosen) if chosen else _joined(session, known, arrival)
    document = found or _create(session, arrival, addresses)
    if known and not found:
        known.document_id = document.id
    is_back = bring_back(session, document)
    if is_back:
        document.sqlmodel_update(_UNKNOWN)
    is_new = found is None or is_back
    facts, corrects = document.model_dump(include=_FACTS), by_hand is None or by_hand.corrects or is_back

    held = _held_revision(session, document, arrival)
    revision = held or _add_revision(session, document, arrival)
    revision.last_seen_at = arrival.seen_at
    store_pictures(session, revision.sha256, arrival.pictures)
    is_current, dated = document.sha256 == revision.sha256, edition_date(session, document)
    is_redated = "published" in arrival.stated and revision.published != arrival.published
    if is_redated and (corrects or not is_current):
        revision.published = arrival.published
    # An old URL may go on serving an old edition, so bytes that are held already move nothing by themselves.
    is_served_anew = by_hand is None and known is not None and known.sha256 != revision.sha256
    is_news = held is None or is_redated or is_served_anew
    if not is_current and (is_news or by_hand):
        if why := why_only_archived(session, document, revision, arrival, by_hand, is_new=is_news):
            return Ingested(document.id, False, held is None, only_archived=why, sha256=revision.sha256)
        make_current(session, document, revision.sha256, by_crawl=arrival.source_id is not None)
        if held is None:
            _absorb_imported_copy(session, document)

    overruled = (
        describe(session, document, revision, arrival, corrects=corrects) if document.sha256 == revision.sha256 else []
    )
    if found and not known and arrival.url and not arrival.source_id and document.url != arrival.url:
        if corrects and not document.source_id:
            document.url = revision.url = arrival.url  # Imported again with another URL, which corrects the first.
        else:
            overruled.append("url")
    _remember_addresses(session, addresses, document, revision)
    if is_current and is_redated and (waiting := edition_held_back(session, document, dated)):
        make_current(session, document, waiting.sha256)
    session.flush()
    changed = {name for name, value in facts.items() if not is_new and value != getattr(document, name)}
    kept = changed if changed - {"stated"} else set()
    before, after = {name: facts[name] for name in kept}, document.model_dump(include=kept)
    return Ingested(document.id, is_new, is_new or held is None, overruled=tuple(overruled), before=before, after=after)


def make_current(session: Session, document: Document, sha256: str, *, by_crawl: bool = False) -> None:
    document.sha256 = sha256
    if not by_crawl:
        # The next crawl must look afresh, or it would call a live page unchanged that is no longer the current one.
        crawled = select(Address.address).where(Address.document_id == document.id)
        forgotten = {"memo": "", "etag": None, "last_modified": None}
        session.exec(update(UrlState).where(col(UrlState.address).in_(crawled)).values(forgotten))


def store_pictures(session: Session, revision_sha256: str, pictures: Sequence[PagePicture]) -> None:
    """A picture that is held is not given up for one that could not be had this time."""
    for position, picture in enumerate(pictures):
        held = session.get(Picture, (revision_sha256, position))
        if held is None or picture.sha256 or not held.sha256:
            if (held.sha256 if held else None) != picture.sha256:
                for document in session.exec(select(Document).where(Document.sha256 == revision_sha256)).all():
                    document.checked_sha256 = None
                    mark_due(session, document.id)
            session.merge(Picture(revision_sha256=revision_sha256, position=position, **asdict(picture)))


def get_document(session: Session, document_id: str) -> Document:
    """The document with this id, or the one that it was merged into."""
    document = session.get(Document, document_id)
    if document is None:
        raise NotFoundError(f"No document has the id {document_id}. `orbench documents list` shows the ids.")
    return get_document(session, document.merged_into) if document.merged_into else document


def _addresses(arrival: Arrival) -> list[str]:
    board = [f"source:{arrival.source_id}"] if arrival.benchmark and arrival.source_id else []
    urls = [canonical_url(url) for url in (arrival.url, *arrival.other_urls) if url]
    return list(dict.fromkeys(board + urls))


def _known_address(session: Session, addresses: list[str]) -> Address | None:
    """A wrong file that was handed in under an address must not keep the right one out."""
    for known in filter(None, (session.get(Address, address) for address in addresses)):
        holder = session.get_one(Document, known.document_id)
        if holder.source_id or not holder.set_aside:
            return known
        session.delete(known)
        session.flush()
    return None


def _joined(session: Session, known: Address | None, arrival: Arrival) -> Document | None:
    if known is None:
        return _with_same_bytes(session, arrival)
    document = get_document(session, known.document_id)
    return None if _has_diverged(session, known, document, arrival) else document


def _with_same_bytes(session: Session, arrival: Arrival) -> Document | None:
    query = select(Revision).where(Revision.sha256 == arrival.sha256).order_by(col(Revision.first_seen_at))
    revision = session.exec(query).first()
    return get_document(session, revision.document_id) if revision else None


def _has_diverged(session: Session, address: Address, document: Document, arrival: Arrival) -> bool:
    """Whether this URL now serves a document of its own: two models' cards can begin as one shared README."""
    if document.benchmark or address.sha256 == document.sha256 or _held_revision(session, document, arrival):
        return False
    if session.exec(select(Document.id).where(Document.merged_into == document.id)).first():
        return False  # A reviewer said that these addresses are one document.
    ahead = select(Address.address).where(Address.document_id == document.id, Address.sha256 == document.sha256)
    leaders = set(session.exec(ahead))
    return bool(leaders) and leaders.isdisjoint(_addresses(arrival))


def _create(session: Session, arrival: Arrival, addresses: list[str]) -> Document:
    # The port is left out where it can be, so that a mirror or a stand-in gives the same ids wherever it listens.
    names = [canonical_url(arrival.url, with_port=False)] if arrival.url and not arrival.benchmark else []
    free = (each for each in document_ids(*names, *addresses[:1], arrival.sha256) if not session.get(Document, each))
    document = Document(id=next(free), sha256=arrival.sha256, kind=DocumentKind.OTHER, title=UNTITLED)
    session.add(document)
    session.flush()
    return document


def _held_revision(session: Session, document: Document, arrival: Arrival) -> Revision | None:
    exact = session.get(Revision, (document.id, arrival.sha256))
    if exact or not arrival.content_hash:
        return exact
    query = select(Revision).where(Revision.document_id == document.id, Revision.content_hash == arrival.content_hash)
    return session.exec(query).first()


def _add_revision(session: Session, document: Document, arrival: Arrival) -> Revision:
    revision = Revision(
        document_id=document.id,
        sha256=arrival.sha256,
        content_hash=arrival.content_hash,
        size=arrival.size,
        url=arrival.url,
        published=arrival.published,
        first_seen_at=arrival.seen_at,
        last_seen_at=arrival.seen_at,
        rendered=arrival.rendered,
    )
    session.add(revision)
    return revision


def _absorb_imported_copy(session: Session, document: Document) -> None:
    """This edition may have been imported without its URL. Copies that were decided differently wait for a reviewer."""
    has_address = select(Address).where(Address.document_id == Document.id).exists()
    holders = select(Revision.document_id).where(Revision.sha256 == document.sha256)
    query = select(Document).where(col(Document.id).in_(holders), col(Document.merged_into).is_(None), ~has_address)
    for copy in session.exec(query).all():
        if copy.id != document.id:
            with suppress(DecidedDifferentlyError):
                merge(session, copy, document, Step(REVISION_POLICY, "Its bytes are this document's latest revision."))


def _remember_addresses(session: Session, addresses: list[str], document: Document, revision: Revision) -> None:
    for address in addresses:
        row = session.get(Address, address)
        if row is None:
            session.add(Address(address=address, document_id=document.id, sha256=revision.sha256))
        elif row.document_id == document.id:
            row.sha256 = revision.sha256
