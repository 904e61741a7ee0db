"""The store's side of a crawl: what it is told of earlier crawls, and how its manifest is recorded.

A URL's validators are written in the transaction that ingests its body. So whenever a crawl is killed, no later
request can be answered "not modified" for a body that the store lacks.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Row
from sqlmodel import Session, col, delete, insert, select, tuple_, update

from orbench_etl.crawl.protocol import KnownUrl, Role, SourceReport, Validators, Visit
from orbench_etl.crawl.recrawl import judged_for_silence, revisit_interval
from orbench_etl.documents.metadata.describe import Description, FrontMatter, describe
from orbench_etl.domain.arrivals import Arrival
from orbench_etl.domain.sources import FetchOutcome, Source, SourceType
from orbench_etl.domain.urls import canonical_url
from orbench_etl.pipeline.ingest.bulk import ingest_all
from orbench_etl.pipeline.ingest.documents import Ingested
from orbench_etl.store.home import Home
from orbench_etl.store.tables.documents import Address, Revision
from orbench_etl.store.tables.sources import SourceState, UrlState

_ROWS_AT_ONCE = 500
_EMPTY_ROW: dict[str, Any] = dict.fromkeys(UrlState.model_fields)


def remembered(home: Home, sources: Sequence[Source], now: datetime) -> Iterator[tuple[Role, str, KnownUrl]]:
    only_boards = all(source.kind is SourceType.LEADERBOARD for source in sources)
    roles = (Role.BOARD, Role.ROBOTS) if only_boards else tuple(Role)
    query = select(UrlState).where(col(UrlState.role).in_(roles)).execution_options(yield_per=_ROWS_AT_ONCE)
    with home.read() as session:
        for row in session.connection().execute(query):
            validators = Validators(row.validated_url, row.etag, row.last_modified) if row.validated_url else None
            yield (
                Role(row.role),
                row.address,
                KnownUrl(row.source_id, row.memo, validators, _is_due(row, now), row.last_fetched_at),
            )


def _is_due(row: Row[Any], now: datetime) -> bool:
    if row.role != Role.DOCUMENT or not FetchOutcome(row.outcome).was_fetched or not row.last_fetched_at:
        return True
    interval = revisit_interval(now, row.last_changed_at or row.last_fetched_at, row.published, row.kind, row.url)
    return bool(not interval or now - row.last_fetched_at >= interval)


def ingest_visits(
    session: Session, visits: Sequence[tuple[Visit, FrontMatter | None]], sources: dict[str, Source], now: datetime
) -> list[Ingested]:
    """Each visit comes with its body's front matter, if it brought a body."""
    twins = _urls_by_content(
        session, [front_matter.content_hash for _, front_matter in visits if front_matter and front_matter.content_hash]
    )
    described = [(visit, front_matter, _description(visit, front_matter)) for visit, front_matter in visits]
    arrivals = []
    for visit, front_matter, description in described:
        if front_matter and description:
            twin = twins.setdefault(front_matter.content_hash, visit.url) if front_matter.content_hash else None
            arrivals.append(_arrival(visit, front_matter, description, sources[visit.source_id], twin, now))
    ingested = ingest_all(session, arrivals) if arrivals else []
    _store_url_states(session, [(visit, description) for visit, _, description in described], now)
    unchanged = (visit for visit, _ in visits if visit.is_document and visit.outcome is FetchOutcome.UNCHANGED)
    _mark_seen(session, [canonical_url(visit.url) for visit in unchanged], now)
    return ingested


def _description(visit: Visit, front_matter: FrontMatter | None) -> Description | None:
    return describe(front_matter or FrontMatter(), visit.hints, visit.url) if visit.hints else None


def record_source(session: Session, report: SourceReport, source: Source, now: datetime) -> SourceReport:
    """Returns the report as it was recorded."""
    row = session.get(SourceState, source.id) or SourceState(id=source.id, outcome=report.outcome, last_checked_at=now)
    if report.outcome is FetchOutcome.DEFERRED and FetchOutcome(row.outcome).is_failure:
        return report  # Missing its turn has mended nothing.
    if report.outcome is FetchOutcome.OK:
        row.last_changed_at = now
    report = judged_for_silence(report, source, row.last_changed_at, now)
    row.kind, row.lab_id, row.url = source.kind, source.lab, source.url
    row.outcome, row.cause, row.notes = report.outcome, report.cause, " ".join(report.notes) or None
    if report.outcome is not FetchOutcome.DEFERRED:
        row.last_checked_at = now
    if report.outcome.was_fetched:
        row.last_worked_at = now
    if report.is_complete is not None:
        row.complete_since = source.since if report.is_complete else None
    if report.was_reached:
        row.last_fetched_at = now
    session.add(row)
    return report


def _urls_by_content(session: Session, content_hashes: list[str]) -> dict[str, str]:
    """A page's copies differ in their counters, so only their words show that they are one document."""
    query = select(Revision.content_hash, Revision.url).where(col(Revision.content_hash).in_(content_hashes))
    return {content: url for content, url in session.exec(query) if content and url} if content_hashes else {}


def _arrival(
    visit: Visit, front_matter: FrontMatter, about: Description, source: Source, twin: str | None, now: datetime
) -> Arrival:
    assert visit.body
    is_board = visit.role is Role.BOARD
    return Arrival(
        visit.body.sha256,
        visit.body.size,
        url=visit.url,
        other_urls=visit.body.other_urls + ((twin,) if twin and not is_board else ()),
        lab_id=visit.lab,
        kind=about.kind,
        title=about.title,
        published=about.published,
        content_hash=front_matter.content_hash,
        about=about.about,
        source_id=source.id,
        benchmark=source.benchmark if is_board else None,
        run_by=source.run_by,
        as_of=source.as_of,
        licence=source.licence,
        attribution=source.attribution,
        rendered=visit.body.is_rendered,
        pictures=visit.body.pictures,
        seen_at=now,
    )


def _store_url_states(session: Session, visits: list[tuple[Visit, Description | None]], now: datetime) -> None:
    """As plain rows that are deleted and inserted together, since a rerun touches every one of them."""
    keys = [(visit.role.value, canonical_url(visit.url)) for visit, _ in visits]
    is_touched = (
        col(UrlState.role).in_({role for role, _ in keys}),
        col(UrlState.address).in_({address for _, address in keys}),
    )
    connection = session.connection()
    rows = {(row.role, row.address): row._asdict() for row in connection.execute(select(UrlState).where(*is_touched))}
    for (role, address), (visit, description) in zip(keys, visits, strict=True):
        first = {"role": role, "address": address, "url": visit.url, "source_id": visit.source_id, "memo": ""}
        _update(rows.setdefault((role, address), _EMPTY_ROW | first), visit, description, now)
    if rows:
        connection.execute(delete(UrlState).where(*is_touched))
        connection.execute(insert(UrlState), list(rows.values()))


def _update(row: dict[str, Any], visit: Visit, description: Description | None, now: datetime) -> None:
    row.update(outcome=visit.outcome, cause=visit.cause, last_checked_at=now)
    if description and (visit.body or not row["last_fetched_at"]):
        row.update(url=visit.url, lab_id=visit.lab)
        row.update(kind=description.kind, title=description.title, published=description.published)
    if visit.outcome.was_fetched:
        is_new = visit.body and visit.outcome is FetchOutcome.OK
        row.update(last_fetched_at=now, last_changed_at=now if is_new else row["last_changed_at"] or now)
    if visit.memo is not None:
        validators = visit.validators or Validators("")
        row.update(memo=visit.memo, validated_url=validators.address or None)
        row.update(etag=validators.etag, last_modified=validators.last_modified)


def _mark_seen(session: Session, addresses: list[str], now: datetime) -> None:
    if addresses:
        served = select(Address.document_id, Address.sha256).where(col(Address.address).in_(addresses))
        is_served = tuple_(col(Revision.document_id), col(Revision.sha256)).in_(served)
        session.connection().execute(update(Revision).where(is_served).values(last_seen_at=now))
