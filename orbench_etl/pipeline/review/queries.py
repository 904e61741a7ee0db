"""Looks up claims, documents and decisions, as the records that commands print."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from sqlmodel import Session, and_, col, func, or_, select

from orbench_etl.curate.rankings import needs
from orbench_etl.domain.claims import Status
from orbench_etl.pipeline.catalog.benchmarks import benchmarks
from orbench_etl.pipeline.extraction.readings import current_readings
from orbench_etl.pipeline.extraction.sightings import places_of
from orbench_etl.pipeline.ingest.documents import get_document
from orbench_etl.pipeline.review.audit_log import decisions_on
from orbench_etl.pipeline.review.decisions import get_claim
from orbench_etl.review.vocabulary import EVENTS, POLICY_PREFIX, Action, Flag
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim, Sighting
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import Document, Revision
from orbench_etl.store.tables.registry import RegistryEdit

Record = dict[str, Any]

_CHANGE_NO_DATA = (Action.PUBLISH, Action.ROLL_BACK)
_CLAIM_FIELDS = ("id", "status", "version", "benchmark", "model_id", "model_label", "value", "interval")
_HISTORY_FIELDS = ("origin", "match_reason", "suggestions", "replaces", "sha256", "first_seen_at")


def list_claims(
    home: Home,
    *,
    status: Status | None = None,
    benchmark: str | None = None,
    lab: str | None = None,
    document_id: str | None = None,
    warning: str | None = None,
    flagged: bool = False,
) -> Iterator[Record]:
    with home.read() as session:
        wanted = [
            (Claim.status, status),
            (Claim.benchmark, benchmark),
            (Document.lab_id, lab),
            (Document.id, get_document(session, document_id).id if document_id else None),
            (Claim.flagged, flagged),
        ]
        for record in _records(session, *(column == value for column, value in wanted if value)):
            if warning is None or warning in (*record["warnings"], *record["flags"]):
                yield record


def show_claim(home: Home, claim_id: str) -> Record:
    """The claim's record, with all its sightings and decisions, and what it needs before it can rank."""
    lacks = needs_of(home, [claim_id]).get(claim_id, [])
    with home.read() as session:
        claim = get_claim(session, claim_id)
        successor = session.exec(select(Claim.id).where(Claim.replaces == claim.id)).first()
        label, meaning = claim.proposal
        return next(_records(session, Claim.id == claim.id)) | {
            "needs": lacks,
            "proposal": asdict(meaning) | {"model_label": label} if Flag.CHANGE_PROPOSED in claim.flags else None,
            "replaced_by": (claim.duplicate_of or successor) if claim.status == Status.SUPERSEDED else None,
            "sightings": [asdict(place) for place in places_of(session, claim)],
            "decisions": [decision_record(decision) for decision in decisions_on(session, claim.id)],
        }


def needs_of(home: Home, claim_ids: Iterable[str]) -> dict[str, list[str]]:
    """What keeps each claim out of every ranking. Claims that can rank are left out."""
    catalog = benchmarks(home)
    with home.read() as session:
        claims = [get_claim(session, each) for each in claim_ids]
    return {
        claim.id: lacks
        for claim in claims
        if claim.benchmark in catalog
        and (
            lacks := needs(claim.model_id, claim.interpretation, claim.value, catalog[claim.benchmark], claim.warnings)
        )
    }


def count_awaiting_review(home: Home) -> int:
    """Pending claims, and decided ones with a flag."""
    with home.read() as session:
        return session.exec(select(func.count()).where(or_(Claim.status == Status.PENDING, Claim.flagged))).one()


def count_claims(home: Home) -> dict[str, int]:
    """By status."""
    with home.read() as session:
        return dict(session.exec(select(Claim.status, func.count()).group_by(Claim.status)).all())


def count_readings(home: Home) -> dict[str, int]:
    """By outcome."""
    with home.read() as session:
        return dict(Counter(reading.outcome.value for reading in current_readings(session)))


def last_human_change(home: Home) -> str | None:
    """A mark that moves whenever a reviewer decides or the registry is edited. None until either has happened."""
    by_people = ~col(Decision.reviewer).startswith(POLICY_PREFIX) & col(Decision.action).not_in(_CHANGE_NO_DATA)
    with home.read() as session:
        decision = session.exec(select(func.max(Decision.id)).where(by_people)).one()
        edit = session.exec(select(func.max(RegistryEdit.id))).one()
    return f"{decision}/{edit}" if decision or edit else None


def list_decisions(home: Home, *, with_events: bool = False) -> Iterator[Record]:
    """Oldest first. The events are imports, releases, rollbacks and changes in what is tracked."""
    query = select(Decision).where(col(Decision.action).not_in(() if with_events else EVENTS))
    with home.read() as session:
        yield from map(decision_record, session.exec(query.order_by(col(Decision.id))))


def decision_record(decision: Decision) -> Record:
    return {name: getattr(decision, name) for name in Decision.model_fields}


def list_documents(
    home: Home, *, lab: str | None = None, benchmark: str | None = None, outcome: str | None = None
) -> Iterator[Record]:
    """One record for each document and benchmark that it was read for."""
    query = select(Document).where(
        col(Document.merged_into).is_(None), ~col(Document.set_aside), *([Document.lab_id == lab] if lab else [])
    )
    with home.read() as session:
        for document in session.exec(query.order_by(Document.title, Document.id)).all():
            described = {name: getattr(document, name) for name in ("kind", "title", "published", "url", "about")}
            identity = {"id": document.id, "lab": document.lab_id, "sha256": document.sha256}
            readings = [
                each for each in current_readings(session, [document.id], benchmark) if outcome in (None, each.outcome)
            ]
            unread = [] if readings or benchmark or outcome else [None]
            for reading in (*readings, *unread):
                read = {name: getattr(reading, name, None) for name in ("benchmark", "outcome", "cause", "mentions")}
                yield identity | described | read | {"warnings": reading.notices if reading else []}


def _records(session: Session, *conditions: Any) -> Iterator[Record]:
    is_best_sighting = and_(Sighting.claim_id == Claim.id, Sighting.sha256 == Claim.sha256, Sighting.position == 0)
    query = (
        select(Claim, Document, Sighting, Revision)
        .join(Document, col(Document.id) == Claim.document_id)
        .join(Sighting, is_best_sighting)
        .join(Revision, and_(Revision.document_id == Document.id, Revision.sha256 == Claim.sha256))
        .where(*conditions)
        .order_by(Document.title, Document.id, Claim.benchmark, col(Sighting.page), Claim.model_label, Claim.id)
    )
    for claim, document, sighting, revision in session.exec(query):
        yield {
            **{name: getattr(claim, name) for name in _CLAIM_FIELDS},
            **asdict(claim.interpretation),
            **{name: getattr(sighting, name) for name in ("page", "locator", "section", "quote")},
            "warnings": claim.warnings,
            "flags": claim.flags,
            "overrides": claim.overrides,
            "exhibit_id": sighting.exhibit_id,
            "document_id": document.id,
            "title": document.title,
            "lab": document.lab_id,
            "url": revision.url or document.url,
            **{name: getattr(claim, name) for name in _HISTORY_FIELDS},
            "last_seen_at": revision.last_seen_at,
        }
