"""How each source and each URL is doing, and which documents are known but not held."""

import shlex
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, date, datetime

from sqlmodel import Session, col, delete, select

from orbench_etl.crawl.protocol import Role
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.domain.sources import FetchOutcome, SourceType
from orbench_etl.domain.urls import canonical_url
from orbench_etl.store.home import Home
from orbench_etl.store.tables.documents import Address, Document
from orbench_etl.store.tables.sources import HostPause, SourceState, UrlState

_NOT_FETCHED = [outcome for outcome in FetchOutcome if not outcome.was_fetched]


@dataclass(frozen=True)
class SourceHealth:
    id: str
    kind: str | None
    lab: str | None
    url: str | None
    outcome: FetchOutcome
    detail: str
    """The cause of a failure, and what the crawl left out."""
    last_checked: datetime
    last_fetched: datetime | None
    last_changed: datetime | None
    unfetched: int
    """How many of its documents are known but not held."""


@dataclass(frozen=True)
class UrlHealth:
    url: str
    source_id: str
    outcome: FetchOutcome
    cause: str | None
    last_checked: datetime
    last_fetched: datetime | None
    last_changed: datetime | None


@dataclass(frozen=True)
class Unfetched:
    url: str
    source_id: str
    lab: str | None
    kind: DocumentKind
    title: str
    published: date | None
    outcome: FetchOutcome
    cause: str
    command: str
    """Imports the document once a person has saved it as FILE."""


def source_health(home: Home) -> list[SourceHealth]:
    """Every source that a run has covered."""
    with home.read() as session:
        unfetched = Counter(row.source_id for row in _unfetched(session))
        rows = sorted(session.exec(select(SourceState)), key=lambda row: row.id)
        return [_health(row, unfetched[row.id], is_imported=_is_imported(session, row)) for row in rows]


def stale_sources(home: Home, fetched_before: datetime) -> list[str]:
    """Those that a crawl reached once, and not lately. A single document is rightly left alone for weeks as it ages."""
    query = select(SourceState.id).where(
        col(SourceState.last_fetched_at) < fetched_before,
        SourceState.outcome != FetchOutcome.MANUAL,
        SourceState.kind != SourceType.DOCUMENT,
    )
    with home.read() as session:
        return sorted(session.exec(query))


def url_health(home: Home, source_id: str) -> list[UrlHealth]:
    """The documents that this source was the first to find."""
    with home.read() as session:
        rows = session.exec(select(UrlState).where(UrlState.source_id == source_id, col(UrlState.kind).is_not(None)))
        return sorted(map(_url_health, rows), key=lambda each: each.url)


def unchecked_documents(home: Home) -> list[UrlHealth]:
    """Documents that were fetched before, and could not be at the last try. A new revision may have been missed."""
    query = select(UrlState).where(
        UrlState.role == Role.DOCUMENT,
        col(UrlState.outcome).in_(_NOT_FETCHED),
        col(UrlState.last_fetched_at).is_not(None),
    )
    with home.read() as session:
        return sorted((_url_health(row) for row in session.exec(query) if row.kind), key=lambda each: each.url)


def unfetched_documents(home: Home) -> list[Unfetched]:
    """Documents that a source names, and that were neither fetched nor imported under their URL."""
    with home.read() as session:
        return sorted(map(_as_unfetched, _unfetched(session)), key=lambda each: (each.source_id, each.url))


def mark_failed(home: Home, source_id: str, cause: str) -> None:
    """For a source that was fetched, but whose content cannot be read."""
    with home.write() as session:
        row = session.get(SourceState, source_id)
        row = row or SourceState(id=source_id, outcome=FetchOutcome.FAILED, last_checked_at=datetime.now(UTC))
        row.outcome, row.cause = FetchOutcome.FAILED, cause
        session.add(row)


def forget_source(home: Home, source_id: str) -> None:
    """Drop the health and the URLs of a source that is no longer configured. Its documents and claims stay."""
    with home.write() as session:
        row = session.get(SourceState, source_id)
        urls = session.connection().execute(delete(UrlState).where(col(UrlState.source_id) == source_id))
        if row:
            session.delete(row)
        elif not urls.rowcount:
            raise NotFoundError(f"No source {source_id!r} has been crawled. `orbench status` shows those that have.")


def forget_urls(home: Home) -> None:
    """Drop all that crawls remember. Documents and claims stay."""
    with home.write() as session:
        for table in (UrlState, SourceState, HostPause):
            session.connection().execute(delete(table))


def _unfetched(session: Session) -> list[UrlState]:
    holders = select(Address.address).join(Document).where(~col(Document.set_aside))
    is_held = holders.where(Address.address == UrlState.address).exists()
    query = select(UrlState).where(UrlState.role == Role.DOCUMENT, col(UrlState.outcome).in_(_NOT_FETCHED), ~is_held)
    return [row for row in session.exec(query) if row.kind]


def _is_imported(session: Session, row: SourceState) -> bool:
    """Whether this is a single document that no crawl could get, and that a person has since imported."""
    if row.kind != SourceType.DOCUMENT or row.last_fetched_at or not FetchOutcome(row.outcome).is_failure:
        return False
    address = session.get(Address, canonical_url(row.url or ""))
    document = session.get_one(Document, address.document_id) if address else None
    return bool(document and not (document.source_id or document.set_aside))


def _health(row: SourceState, unfetched: int, *, is_imported: bool) -> SourceHealth:
    outcome = FetchOutcome.MANUAL if is_imported else FetchOutcome(row.outcome)
    detail = " ".join(filter(None, ("Imported by hand. The last try:" if is_imported else None, row.cause, row.notes)))
    times = (row.last_checked_at, row.last_fetched_at, row.last_changed_at)
    return SourceHealth(row.id, row.kind, row.lab_id, row.url, outcome, detail, *times, unfetched)


def _url_health(row: UrlState) -> UrlHealth:
    times = (row.last_checked_at, row.last_fetched_at, row.last_changed_at)
    return UrlHealth(row.url, row.source_id, FetchOutcome(row.outcome), row.cause, *times)


def _as_unfetched(row: UrlState) -> Unfetched:
    # The date is left to the document: the one known here may be only that of the post that links it.
    kind = DocumentKind(row.kind or DocumentKind.OTHER)
    options = {"--lab": row.lab_id, "--kind": None if kind is DocumentKind.OTHER else kind, "--url": row.url}
    words = (word for option, value in options.items() if value for word in (option, value))
    command = shlex.join(["orbench", "import", "FILE", *words])
    outcome, title = FetchOutcome(row.outcome), row.title or row.url
    return Unfetched(row.url, row.source_id, row.lab_id, kind, title, row.published, outcome, row.cause or "", command)
