"""Reads from the store what each document says of each tracked benchmark, in little more than a row for each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlmodel import Session, col, select

from orbench_etl.domain.documents import RESULTS_ARE_A_PICTURE, DocumentKind, Outcome
from orbench_etl.domain.identity import document_ids
from orbench_etl.domain.ledger import DocumentRead
from orbench_etl.domain.urls import canonical_url
from orbench_etl.pipeline.extraction.pictures import unread_pictures
from orbench_etl.pipeline.extraction.readings import DocumentReadings, readings_by_document
from orbench_etl.pipeline.sources.health import unfetched_documents
from orbench_etl.store.home import Home
from orbench_etl.store.tables.documents import Document, Picture

_DOCUMENTS_AT_A_TIME = 200


class _Said(NamedTuple):
    outcome: Outcome | None = None
    warnings: tuple[str, ...] = ()
    in_headline: bool = False


_NOT_READ = _Said()


def archived_documents(session: Session, tracked: Sequence[str]) -> Iterator[DocumentRead]:
    query = select(Document).where(col(Document.merged_into).is_(None), ~col(Document.set_aside)).order_by(Document.id)
    for batch in session.exec(query.execution_options(yield_per=_DOCUMENTS_AT_A_TIME)).partitions():
        readings = readings_by_document(session, [document.id for document in batch])
        said = {each.document_id: _by_benchmark(each) for each in readings}
        revisions = [document.sha256 for document in batch]
        unread = unread_pictures(session, revisions)
        pictured = set(session.exec(select(Picture.revision_sha256).where(col(Picture.revision_sha256).in_(revisions))))
        for document in batch:
            own, is_checked = said.get(document.id, {}), document.checked_sha256 == document.sha256
            if is_checked or document.sha256 in pictured:
                own = _with_pictures(own, are_unread=document.sha256 in unread and not is_checked)
            yield from _rows(document, own, tracked)


def documents_not_fetched(home: Home) -> Iterator[DocumentRead]:
    for known in unfetched_documents(home):
        document_id = next(document_ids(canonical_url(known.url, with_port=False)))
        kind, title = DocumentKind(known.kind or DocumentKind.OTHER), known.title or known.url
        yield DocumentRead(document_id, None, known.lab, kind, title, known.url, known.published, None, None)


def _by_benchmark(readings: DocumentReadings) -> dict[str, _Said]:
    absent = dict.fromkeys(readings.benchmarks, _Said(Outcome.ABSENT, _names(readings.absent_notices)))
    return absent | {
        key: _Said(each.outcome, _names(each.notices), each.in_headline) for key, each in readings.stored.items()
    }


def _with_pictures(said: dict[str, _Said], *, are_unread: bool) -> dict[str, _Said]:
    """The reader can only note that results are a picture. Whether that was read, or checked, is known here."""
    warning = {RESULTS_ARE_A_PICTURE}
    settled = {
        each: each._replace(
            warnings=tuple(sorted({*each.warnings} | warning if are_unread else {*each.warnings} - warning))
        )
        for each in set(said.values())
    }
    return {key: settled[each] for key, each in said.items()}


def _names(notices: Iterable[dict[str, Any]]) -> tuple[str, ...]:
    return tuple(sorted({notice["name"] for notice in notices}))


def _rows(document: Document, said: dict[str, _Said], tracked: Sequence[str]) -> Iterator[DocumentRead]:
    row = DocumentRead(
        document_id=document.id,
        benchmark=None,
        lab=document.lab_id,
        kind=DocumentKind(document.kind),
        title=document.title,
        url=document.url,
        published=document.published or document.as_of,
        sha256=document.sha256,
        outcome=None,
        licence=document.licence,
        attribution=document.attribution,
        stated=tuple(sorted(document.stated)),
    )
    # A leaderboard belongs to its benchmark alone.
    own = {key: said.get(key, _NOT_READ) for key in tracked if document.benchmark in (None, key)}
    usual = Counter(own.values()).most_common(1)[0][0] if own and not document.benchmark else None
    if usual:
        yield replace(row, **usual._asdict())
    yield from (replace(row, benchmark=key, **each._asdict()) for key, each in own.items() if each != usual)
