"""The review queue: claims by document, those that would change a ranking first."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import Any

from sqlalchemy.orm import aliased
from sqlmodel import Session, String, cast, col, exists, func, or_, select, tuple_
from sqlmodel.sql.expression import Select

from orbench_etl.catalog.labs import lab_id_for, load_labs, unknown_lab_note
from orbench_etl.domain.claims import Status
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.domain.warnings import CLAIM_WARNINGS
from orbench_etl.pipeline.catalog.benchmarks import benchmarks, find_benchmark, get_benchmark
from orbench_etl.pipeline.ingest.documents import get_document
from orbench_etl.pipeline.review.pagination import PAGE_SIZE, Pagination
from orbench_etl.pipeline.review.priority import IS_BEST_SIGHTING, Impact, catch_up_with_decisions
from orbench_etl.review.vocabulary import Flag
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import AWAITS_REVIEW, QUEUE_ORDER, Claim, Sighting
from orbench_etl.store.tables.documents import Document
from orbench_etl.store.tables.exhibits import StoredExhibit

_ORDER = tuple(getattr(Claim, name) for name in QUEUE_ORDER)
# The two databases share no operator for JSON lists, but both keep the text that was stored.
_DOUBTS = (cast(Claim.warnings, String), cast(Claim.flags, String))


class StatusFilter(StrEnum):
    """The statuses by which the queue can be filtered."""

    WAITING = "waiting"
    """Pending, or decided and flagged since."""
    FLAGGED = "flagged"
    PENDING = Status.PENDING.value
    APPROVED = Status.APPROVED.value
    REJECTED = Status.REJECTED.value
    WITHDRAWN = Status.WITHDRAWN.value
    SUPERSEDED = Status.SUPERSEDED.value


@dataclass(frozen=True)
class QueueFilter:
    status: StatusFilter = StatusFilter.WAITING
    benchmark: str | None = None
    lab: str | None = None
    warning: str | None = None
    document: str | None = None
    exhibit: str | None = None
    label: str | None = None
    """A model's name as printed."""


@dataclass(frozen=True)
class Listed:
    claim: Claim
    document: Document
    sighting: Sighting


@dataclass(frozen=True)
class Group:
    document: Document
    rows: list[Listed]
    """Those on this page."""
    total: int
    next_page: int | None
    """Where the next document starts, if this one runs on past the page and is not the last."""


@dataclass(frozen=True)
class QueuePage:
    groups: list[Group]
    paging: Pagination


def checked_filter(home: Home, typed: QueueFilter) -> QueueFilter:
    """A misspelt id must not pass for "nothing is waiting". A lab and a benchmark may be given by name."""
    labs, doubts = load_labs(home.path), sorted([*CLAIM_WARNINGS, *Flag])
    lab = lab_id_for(typed.lab, labs) if typed.lab else None
    if lab not in labs_with_claims(home) and (doubt := unknown_lab_note(lab, labs)):
        raise NotFoundError(doubt)
    if typed.warning and typed.warning not in doubts:
        raise NotFoundError(f"There is no warning or flag {typed.warning!r}. Use one of: {', '.join(doubts)}.")
    name = typed.benchmark
    benchmark = (find_benchmark(benchmarks(home), name) or get_benchmark(home, name)).id if name else None
    with home.read() as session:
        if typed.exhibit and not session.get(StoredExhibit, typed.exhibit):
            raise NotFoundError(f"No exhibit has the id {typed.exhibit}. `orbench documents show` lists a document's.")
        document = get_document(session, typed.document).id if typed.document else None
    return replace(typed, lab=lab, benchmark=benchmark, document=document)


def queue_page(home: Home, wanted: QueueFilter, number: int = 1) -> QueuePage:
    catch_up_with_decisions(home)
    with home.read() as session:
        paging = Pagination.nearest(number, _count(session, wanted))
        # The ids come from the index alone, so that a late page does not load the rows that it skips.
        ids = select(Claim.id).where(*conditions_of(wanted)).order_by(*_ORDER).offset(paging.offset).limit(PAGE_SIZE)
        rows = listed(session, col(Claim.id).in_(session.exec(ids).all()))
        runs = [list(run) for _, run in groupby(rows, key=lambda row: row.document.id)]
        totals = _counts_by_document(session, wanted, [run[0].document.id for run in runs])
        next_page = _page_after_document(session, wanted, rows[-1].claim, paging) if rows else None
        groups = [
            Group(run[0].document, run, totals[run[0].document.id], next_page if run is runs[-1] else None)
            for run in runs
        ]
        return QueuePage(groups, paging)


def whole_queue(home: Home, wanted: QueueFilter) -> Iterator[Listed]:
    catch_up_with_decisions(home)
    with home.read() as session:
        yield from (Listed(*row) for row in session.exec(_rows(*conditions_of(wanted))))


def listed(session: Session, *conditions: Any) -> list[Listed]:
    """The claims that meet the conditions, in the queue's order."""
    return [Listed(*row) for row in session.exec(_rows(*conditions))]


def neighbour(
    home: Home, wanted: QueueFilter, claim_id: str | None, *, backwards: bool = False, avoiding: Collection[str] = ()
) -> Listed | None:
    """The claim after this one, which may itself have left the queue. After the last, or after none, comes the first.

    The documents in `avoiding` come only when nothing else is left, or when the claim is in one of them.
    """
    order = [column.desc() for column in _ORDER] if backwards else _ORDER
    others = select(Claim.id).where(*conditions_of(wanted), Claim.id != (claim_id or "")).order_by(*order).limit(1)
    with home.read() as session:
        here = session.exec(select(*_ORDER).where(Claim.id == claim_id)).first()
        free = others.where(col(Claim.document_id).not_in(set(avoiding) - set(here or ())))
        beyond = (
            [free.where(tuple_(*_ORDER) < tuple_(*here) if backwards else tuple_(*_ORDER) > tuple_(*here))]
            if here
            else []
        )
        found = next(filter(None, (session.exec(query).first() for query in (*beyond, free, others))), None)
        return next(iter(listed(session, Claim.id == found)), None) if found else None


def count_queue(home: Home, wanted: QueueFilter) -> int:
    with home.read() as session:
        return _count(session, wanted)


def _rows(*conditions: Any) -> Select[Claim, Document, Sighting]:
    query = select(Claim, Document, Sighting).select_from(Claim).join(Document).join(Sighting, IS_BEST_SIGHTING)
    return query.where(*conditions).order_by(*_ORDER)


def conditions_of(wanted: QueueFilter) -> list[Any]:
    special = {StatusFilter.WAITING: AWAITS_REVIEW, StatusFilter.FLAGGED: col(Claim.flagged)}
    conditions = [special.get(wanted.status, Claim.status == wanted.status.value)]
    if wanted.benchmark:
        conditions.append(Claim.benchmark == wanted.benchmark)
    if wanted.document:
        conditions.append(Claim.document_id == wanted.document)
    if wanted.exhibit:
        seen = aliased(Sighting)
        conditions.append(col(Claim.id).in_(select(seen.claim_id).where(seen.exhibit_id == wanted.exhibit)))
    if wanted.label:
        conditions.append(func.lower(Claim.model_label) == func.lower(wanted.label))
    if wanted.lab:
        # With every priority named, the queue's own index finds the lab's claims, and still gives their order.
        of_lab = select(Document.id).where(Document.lab_id == wanted.lab).correlate(None)
        conditions += [col(Claim.document_priority).in_(list(map(int, Impact))), col(Claim.document_id).in_(of_lab)]
    if wanted.warning:
        quoted = json.dumps(wanted.warning)
        conditions.append(or_(*(text.contains(quoted, autoescape=True) for text in _DOUBTS)))
    return conditions


def _count(session: Session, wanted: QueueFilter, *more: Any) -> int:
    return session.exec(select(func.count()).select_from(Claim).where(*conditions_of(wanted), *more)).one()


def _counts_by_document(session: Session, wanted: QueueFilter, document_ids: list[str]) -> dict[str, int]:
    query = select(Claim.document_id, func.count()).where(
        *conditions_of(wanted), col(Claim.document_id).in_(document_ids)
    )
    return dict(session.exec(query.group_by(Claim.document_id)).all())


def _page_after_document(session: Session, wanted: QueueFilter, claim: Claim, paging: Pagination) -> int | None:
    through = _count(session, wanted, tuple_(*_ORDER[:2]) <= (claim.document_priority, claim.document_id))
    return through // PAGE_SIZE + 1 if paging.offset + PAGE_SIZE < through < paging.total else None


def labs_with_claims(home: Home) -> list[str]:
    has_claims = exists().where(col(Claim.document_id) == Document.id)
    with home.read() as session:
        return sorted(filter(None, session.exec(select(Document.lab_id).where(has_claims).distinct())))
