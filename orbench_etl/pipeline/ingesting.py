"""Joins fetched or imported bytes to a document, by address or by hash."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime

from sqlmodel import Session, col, select

from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.domain.identity import document_ids
from orbench_etl.domain.urls import canonical_url
from orbench_etl.store.tables.documents import Address, Document, Revision

_UNTITLED = "Untitled"
_DESCRIBING_FIELDS = ("lab_id", "kind", "title", "published", "url", "source_id", "licence", "attribution")


@dataclass(frozen=True)
class Arrival:
    """Bytes that are already among the snapshots, and what is known about them."""

    sha256: str
    size: int
    url: str | None = None
    other_urls: tuple[str, ...] = ()
    lab_id: str | None = None
    kind: DocumentKind | None = None
    title: str | None = None
    published: date | None = None
    content_hash: str | None = None
    about: tuple[str, ...] = ()
    source_id: str | None = None
    benchmark: str | None = None
    """Only for a benchmark's official leaderboard."""
    as_of: date | None = None
    licence: str | None = None
    attribution: str | None = None
    stated: tuple[str, ...] = ()
    """Which of `lab_id`, `kind`, `title` and `published` a person gave. These win over what was guessed."""
    seen_at: datetime = field(default_factory=lambda: datetime.now(UTC))


@dataclass(frozen=True)
class Ingested:
    document_id: str
    new_document: bool
    new_revision: bool


def ingest(session: Session, arrival: Arrival) -> Ingested:
    addresses = _addresses(arrival)
    known = [row for address in addresses if (row := session.get(Address, address))]
    found = get_document(session, known[0].document_id) if known else _with_same_bytes(session, arrival)
    document = found or _create(session, arrival, addresses)

    held = _held_revision(session, document, arrival)
    revision = held or _add_revision(session, document, arrival)
    revision.last_seen_at = arrival.seen_at
    # An old URL may go on serving an old edition. Only a change at an address, or new bytes, moves the document.
    changed = held is None or (bool(known) and known[0].sha256 != revision.sha256)
    if changed and not _is_earlier_edition(session, document, arrival):
        document.sha256 = revision.sha256
    if document.sha256 == revision.sha256:
        _describe(document, arrival)
    _remember_addresses(session, addresses, document, revision)
    session.flush()
    return Ingested(document.id, new_document=found is None, new_revision=held is None)


def mark_seen(session: Session, url: str, seen_at: datetime) -> None:
    """Record that the URL still serves what it served, as a 304 says."""
    address = session.get(Address, canonical_url(url))
    if address and (revision := session.get(Revision, (address.document_id, address.sha256))):
        revision.last_seen_at = seen_at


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


def _with_same_bytes(session: Session, arrival: Arrival) -> Document | None:
    query = select(Revision).where(Revision.sha256 == arrival.sha256).order_by(col(Revision.first_seen_at))
    revision = session.exec(query).first()
    return get_document(session, revision.document_id) if revision else None


def _create(session: Session, arrival: Arrival, addresses: list[str]) -> Document:
    # The port is left out where it can be, so that a mirror or a stand-in gives the same ids wherever it listens.
    names = [canonical_url(arrival.url, with_port=False)] if arrival.url and not arrival.benchmark else []
    free = (each for each in document_ids(*names, *addresses[:1], arrival.sha256) if not session.get(Document, each))
    document = Document(id=next(free), sha256=arrival.sha256, kind=DocumentKind.OTHER, title=_UNTITLED)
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
    )
    session.add(revision)
    return revision


def _is_earlier_edition(session: Session, document: Document, arrival: Arrival) -> bool:
    """A person imports an edition and dates it before the current one: it is archived, and changes no claim."""
    current = session.get(Revision, (document.id, document.sha256))
    if "published" not in arrival.stated or not (arrival.published and current and current.published):
        return False
    return arrival.published < current.published


def _describe(document: Document, arrival: Arrival) -> None:
    """A guess fills only what is empty, so that a title or a date does not flip between two links to one file."""
    for name in _DESCRIBING_FIELDS:
        value = getattr(arrival, name)
        is_open = name not in document.stated and getattr(document, name) in (None, _UNTITLED, DocumentKind.OTHER)
        if value and (is_open or name in arrival.stated):
            setattr(document, name, value)
    document.stated = sorted({*document.stated, *arrival.stated})
    document.about = document.about or list(arrival.about)
    if arrival.benchmark:
        document.kind, document.benchmark = DocumentKind.LEADERBOARD, arrival.benchmark
        document.source_id, document.as_of = arrival.source_id, arrival.as_of


def _remember_addresses(session: Session, addresses: list[str], document: Document, revision: Revision) -> None:
    for address in addresses:
        row = session.get(Address, address)
        if row is None:
            session.add(Address(address=address, document_id=document.id, sha256=revision.sha256))
        elif row.document_id == document.id:
            row.sha256 = revision.sha256
