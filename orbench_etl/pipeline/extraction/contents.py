"""Stores what the reader found in a snapshot, and loads a revision's exhibits and results with their claims."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from sqlmodel import Session, col, delete, func, insert, or_, select

from orbench_etl.domain.claims import LIVE, Status
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.domain.exhibits import Content, Exhibit
from orbench_etl.domain.identity import exhibit_ids, result_ids
from orbench_etl.pipeline.extraction.readings import mark_due
from orbench_etl.pipeline.extraction.sightings import ResultIds
from orbench_etl.review.vocabulary import Origin
from orbench_etl.store.tables.claims import Claim, Sighting
from orbench_etl.store.tables.documents import Document, Picture
from orbench_etl.store.tables.exhibits import StoredContent, StoredExhibit, StoredResult


@dataclass(frozen=True)
class LoadedExhibit:
    id: str
    exhibit: Exhibit
    result_ids: Sequence[str]
    """In the order of `exhibit.results`."""


def store_content(session: Session, sha256: str, content: Content, method: str) -> None:
    """In place of what an earlier reader found. The documents that hold the snapshot are then due for their claims."""
    _delete_content(session, sha256)
    data = _adapter(Content).dump_python(content, exclude_defaults=True)
    exhibits: list[dict[str, Any]] = []
    results: list[dict[str, Any]] = []
    taken: set[str] = set()
    for position, (exhibit, own) in enumerate(zip(content.exhibits, data.pop("exhibits", ()), strict=True)):
        exhibit_id = _take(exhibit_ids(sha256, exhibit), taken)
        for index, (result, row) in enumerate(zip(exhibit.results, own.pop("results", ()), strict=True)):
            result_id = _take(result_ids(sha256, exhibit.page, result), taken)
            results.append({"id": result_id, "exhibit_id": exhibit_id, "position": index, "data": row})
        shown = {name: getattr(exhibit, name) for name in ("kind", "page", "locator", "caption")}
        exhibits.append({"id": exhibit_id, "sha256": sha256, "position": position, "data": own, **shown})
    contents = [{"sha256": sha256, "method": method, "cause": content.cause, "data": data}]
    for table, rows in ((StoredContent, contents), (StoredExhibit, exhibits), (StoredResult, results)):
        if rows:
            session.exec(insert(table).execution_options(render_nulls=True), params=rows)

    pages = select(Picture.revision_sha256).where(Picture.sha256 == sha256)
    holders = select(Document.id).where(or_(Document.sha256 == sha256, col(Document.sha256).in_(pages)))
    for document_id in session.exec(holders).all():
        mark_due(session, document_id)


def load_content(session: Session, sha256: str) -> Content:
    """Of one snapshot, without its exhibits."""
    row = session.get(StoredContent, sha256)
    if row is None:
        raise NotFoundError(f"Snapshot {sha256} has not been read yet. `orbench run` reads it.")
    content: Content = _adapter(Content).validate_python(row.data)
    return content


def load_revision(session: Session, sha256: str) -> tuple[Content, ResultIds]:
    """With the exhibits of the revision's pictures after its own."""
    loaded = load_exhibits(session, sha256)
    ids = {
        (position, index): (each.id, result_id)
        for position, each in enumerate(loaded)
        for index, result_id in enumerate(each.result_ids)
    }
    return replace(load_content(session, sha256), exhibits=tuple(each.exhibit for each in loaded)), ids


def snapshots_of(session: Session, sha256: str) -> list[str]:
    """The revision, and then its pictures."""
    pictures = select(Picture.sha256).where(Picture.revision_sha256 == sha256).order_by(col(Picture.position))
    return list(dict.fromkeys([sha256, *filter(None, session.exec(pictures))]))


def exhibits_of(session: Session, sha256: str) -> list[StoredExhibit]:
    """Those of a revision and then those of its pictures, in reading order."""
    snapshots = snapshots_of(session, sha256)
    rows = session.exec(select(StoredExhibit).where(col(StoredExhibit.sha256).in_(snapshots)))
    return sorted(rows, key=lambda row: (snapshots.index(row.sha256), row.position))


def load_exhibits(session: Session, sha256: str) -> list[LoadedExhibit]:
    """As `exhibits_of`, each with its grid and results."""
    return _loaded(session, exhibits_of(session, sha256), sha256)


def load_exhibit(session: Session, sha256: str, exhibit_id: str) -> LoadedExhibit:
    row = session.get(StoredExhibit, exhibit_id)
    if row is None or row.sha256 not in snapshots_of(session, sha256):
        raise NotFoundError(f"This revision has no exhibit {exhibit_id}. It may have been read again since.")
    return _loaded(session, [row], sha256)[0]


def claims_by_result(session: Session, document: Document, exhibit_id: str | None = None) -> dict[str, Claim]:
    """The claim that stands for each result of the current revision: its own, or the correction of that."""
    is_its_own = (Claim.document_id == document.id, col(Claim.duplicate_of).is_(None))
    is_linked = Sighting.exhibit_id == exhibit_id if exhibit_id else col(Sighting.result_id).is_not(None)
    query = (
        select(Sighting.result_id, Claim).join(Claim).where(*is_its_own, Sighting.sha256 == document.sha256, is_linked)
    )
    # A reviewer mapped the result's row to a benchmark, and took that back.
    is_undone = (col(Claim.origin) == Origin.TYPED) & (col(Claim.status) == Status.WITHDRAWN)
    typed = select(Claim).where(*is_its_own, col(Claim.corrects).is_not(None), col(Claim.status).in_(LIVE))
    corrections = {claim.corrects: claim for claim in session.exec(typed)}
    # A claim that the reader no longer finds gives way to one that it does.
    rows = sorted(session.exec(query.where(~is_undone)), key=lambda row: (not row[1].missing, row[1].first_seen_at))
    return {result_id: corrections.get(claim.id, claim) for result_id, claim in rows if result_id}


def exhibit_ids_of(session: Session, claim: Claim) -> list[str]:
    """In the latest revision that holds the claim, best evidence first. A number that was typed in has none."""
    query = (
        select(StoredResult.exhibit_id)
        .join(Sighting, col(Sighting.result_id) == StoredResult.id)
        .where(Sighting.claim_id == (claim.corrects or claim.id), Sighting.sha256 == claim.sha256)
    )
    return list(dict.fromkeys(session.exec(query.order_by(col(Sighting.position)))))


def count_contents(session: Session) -> dict[str, int]:
    tables = {"snapshots": StoredContent, "exhibits": StoredExhibit, "results": StoredResult}
    return {name: session.exec(select(func.count()).select_from(table)).one() for name, table in tables.items()}


def _loaded(session: Session, rows: Sequence[StoredExhibit], revision: str) -> list[LoadedExhibit]:
    query = select(StoredResult.exhibit_id, StoredResult.id, StoredResult.data).where(
        col(StoredResult.exhibit_id).in_([row.id for row in rows])
    )
    results: dict[str, dict[str, Any]] = defaultdict(dict)
    for exhibit_id, result_id, data in session.exec(query.order_by(col(StoredResult.position))):
        results[exhibit_id][result_id] = data
    loaded = []
    for row in rows:
        picture = {} if row.sha256 == revision else {"picture": row.sha256}
        exhibit = _adapter(Exhibit).validate_python(row.data | picture | {"results": list(results[row.id].values())})
        loaded.append(LoadedExhibit(row.id, exhibit, list(results[row.id])))
    return loaded


def _delete_content(session: Session, sha256: str) -> None:
    exhibits = select(StoredExhibit.id).where(StoredExhibit.sha256 == sha256)
    for statement in (
        delete(StoredResult).where(col(StoredResult.exhibit_id).in_(exhibits)),
        delete(StoredExhibit).where(col(StoredExhibit.sha256) == sha256),
        delete(StoredContent).where(col(StoredContent.sha256) == sha256),
    ):
        session.exec(statement.execution_options(synchronize_session=False))


def _take(ids: Iterator[str], taken: set[str]) -> str:
    free = next(each for each in ids if each not in taken)
    taken.add(free)
    return free


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
