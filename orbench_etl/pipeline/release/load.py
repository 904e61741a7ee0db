"""Reads all that a release is built from out of the store."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from sqlalchemy.orm import load_only
from sqlmodel import Session, and_, col, select

from orbench_etl.catalog.labs import load_labs
from orbench_etl.curate.cross_check import cross_checked
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import Form, Interpretation, Place, Status, Subject, Unit, as_percent
from orbench_etl.domain.documents import CARD_KINDS
from orbench_etl.domain.errors import OrbenchError
from orbench_etl.domain.ledger import Cause, Ledger, Score, SourceKind
from orbench_etl.domain.models import Model
from orbench_etl.domain.sources import RunBy
from orbench_etl.pipeline.catalog.benchmarks import benchmarks
from orbench_etl.pipeline.catalog.models import Registry, load_registry
from orbench_etl.pipeline.release.abstracts import read_abstracts
from orbench_etl.pipeline.release.departures import read_fates
from orbench_etl.pipeline.release.documents import archived_documents, documents_not_fetched
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim, Sighting
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import Document, Revision

_NOWHERE = Place(Form.TYPED, "")
_CLAIMS_AT_A_TIME = 500
_CLAIM_COLUMNS = (
    *(
        "document_id",
        "benchmark",
        "model_id",
        "model_label",
        "value",
        "interval",
        "sha256",
        "warnings",
        "first_seen_at",
    ),
    *Interpretation.__dataclass_fields__,
)
_PLACE_COLUMNS = ("quote", "page", "anchor", "locator", "section", "picture", "dated")


def read_ledger(home: Home) -> Ledger:
    catalog, registry = benchmarks(home), load_registry(home)
    tracked = sorted(key for key, benchmark in catalog.items() if benchmark.tracked)
    with home.read() as session:
        scores = approved_scores(session, registry, tracked)
        abstracts = read_abstracts(home, session, [catalog[key] for key in tracked])
        documents = list(archived_documents(session, tracked))
        departures, fates = _departures(session), read_fates(session)
    archived = {document.document_id for document in documents}
    documents += [each for each in documents_not_fetched(home) if each.document_id not in archived]
    lab_names = {model.lab_id: model.lab for model in registry.models}
    return Ledger(
        benchmarks=tuple(catalog.values()),
        models=registry.models,
        capability_as_of=registry.capability_as_of,
        lab_names=lab_names | {lab.id: lab.name for lab in load_labs(home.path).values()},
        scores=tuple(cross_checked([_on_its_scale(each, catalog[each.benchmark]) for each in scores], catalog)),
        documents=tuple(sorted(documents, key=lambda read: (read.benchmark or "", read.document_id, read.url or ""))),
        departures=departures,
        demo=home.is_demo,
        abstracts=tuple(abstracts),
        fates=fates,
    )


def approved_scores(session: Session, registry: Registry, benchmark_ids: Sequence[str]) -> list[Score]:
    """Every publish loads them all, so only the columns that it needs are fetched."""
    wanted = (Claim.status == Status.APPROVED, col(Claim.benchmark).in_(benchmark_ids))
    places = _places(session, wanted)
    cited = col(Document.id).in_(select(Claim.document_id).where(*wanted))
    documents = {document.id: document for document in session.exec(select(Document).where(cited))}
    query = (
        select(Claim, Revision.url, Decision.reviewer, Decision.decided_at)
        .options(load_only(*(getattr(Claim, name) for name in _CLAIM_COLUMNS), raiseload=True))
        .outerjoin(Revision, and_(Revision.document_id == Claim.document_id, Revision.sha256 == Claim.sha256))
        .outerjoin(Decision, and_(Decision.id == Claim.decision_id, Decision.claim_id == Claim.id))
        .where(*wanted)
        .execution_options(yield_per=_CLAIMS_AT_A_TIME)
    )
    scores = [
        _with_evidence(as_score(claim, documents[claim.document_id], registry), url, reviewer, at, places[claim.id])
        for claim, url, reviewer, at in session.exec(query)
    ]
    return sorted(scores, key=lambda score: score.claim_id)


def _places(session: Session, wanted: Sequence[Any]) -> dict[str, list[Place]]:
    """By claim, where its revision prints it, the best evidence first."""
    in_its_revision = and_(Sighting.claim_id == Claim.id, Sighting.sha256 == Claim.sha256)
    query = select(*(getattr(Sighting, name) for name in ("claim_id", "form", "box", *_PLACE_COLUMNS)))
    places = defaultdict(list)
    for claim_id, form, box, *rest in session.exec(query.where(in_its_revision, *wanted).order_by(Sighting.position)):
        parts = dict(zip(_PLACE_COLUMNS, rest, strict=True))
        places[claim_id].append(Place(Form(form), box=box and tuple(box), **parts))
    return places


def source_kind(document: Document, model: Model | None, is_system: bool = False) -> SourceKind:
    """A system has no registry row. One that a lab's own card reports is taken to be that lab's."""
    if document.benchmark:
        is_independent = document.run_by == RunBy.INDEPENDENT
        return SourceKind.INDEPENDENT_RUN if is_independent else SourceKind.OFFICIAL_LEADERBOARD
    is_own = model.lab_id == document.lab_id if model else is_system and document.kind in CARD_KINDS
    return SourceKind.LAB_CLAIM if document.lab_id and is_own else SourceKind.THIRD_PARTY


def as_score(claim: Claim, document: Document, registry: Registry) -> Score:
    """Enough of a score to rank it. Its evidence and its decision are left blank."""
    model = registry.get(claim.model_id) if claim.model_id else None
    meaning = claim.interpretation
    return Score(
        claim_id=claim.id,
        benchmark=claim.benchmark,
        model_id=model.id if model else claim.model_id,
        model_name=model.name if model else claim.model_id,
        model_label=claim.model_label,
        value=claim.value,
        value_pct=as_percent(claim.value, meaning.unit),
        interval=claim.interval,
        interpretation=meaning,
        source_kind=source_kind(document, model, meaning.subject == Subject.SYSTEM),
        reported_by=document.lab_id,
        date=(model.release_date if model else None) if document.benchmark else document.published,
        document_id=document.id,
        url=document.url,
        sha256=claim.sha256,
        place=_NOWHERE,
        other_locators=(),
        decided_by="",
        decided_at=claim.first_seen_at,
        points=Decimal(claim.value) if meaning.unit is Unit.POINTS else None,
        warnings=tuple(claim.warnings),
    )


def _on_its_scale(score: Score, benchmark: Benchmark) -> Score:
    """The spec decides, as a mark out of ten may have been approved as a percentage before the spec had a scale."""
    if benchmark.is_in_points(score.interpretation.metric):
        meaning = replace(score.interpretation, unit=Unit.POINTS)
        return replace(score, interpretation=meaning, value_pct=None, points=Decimal(score.value))
    return score


def _with_evidence(
    score: Score, url: str | None, reviewer: str | None, decided_at: datetime, places: list[Place]
) -> Score:
    if reviewer is None or not places:
        raise OrbenchError(
            f"Claim {score.claim_id} is marked approved but has no {'decision' if reviewer is None else 'evidence'}, "
            "so nothing was published. The database was changed from outside: reject the claim, or restore a backup."
        )
    others = dict.fromkeys(place.locator for place in places if place.locator and place.locator != places[0].locator)
    return replace(
        score,
        date=date.fromisoformat(places[0].dated) if places[0].dated else score.date,
        url=url or score.url,
        place=places[0],
        other_locators=tuple(others),
        decided_by=reviewer,
        decided_at=decided_at,
    )


def _departures(session: Session) -> dict[str, Cause]:
    query = select(Claim.id, Claim.left_because).where(
        Claim.status != Status.APPROVED, col(Claim.left_because).is_not(None)
    )
    return {claim_id: Cause(cause) for claim_id, cause in session.exec(query) if cause}
