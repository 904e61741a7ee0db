"""Reads all that a release is built from out of the store."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from sqlmodel import Session, and_, col, select

from orbench_etl.catalog.labs import load_labs
from orbench_etl.curate.cross_check import cross_checked
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import Form, Place, Status, Subject, Unit, as_percent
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
    wanted = (Claim.status == Status.APPROVED, col(Claim.benchmark).in_(benchmark_ids))
    places: dict[str, list[Place]] = defaultdict(list)
    in_its_revision = and_(Sighting.claim_id == Claim.id, Sighting.sha256 == Claim.sha256)
    for sighting in session.exec(select(Sighting).where(in_its_revision, *wanted).order_by(col(Sighting.position))):
        places[sighting.claim_id].append(sighting.place)
    query = (
        select(Claim, Document, Revision.url, Decision)
        .join(Document, col(Document.id) == Claim.document_id)
        .outerjoin(Revision, and_(Revision.document_id == Document.id, Revision.sha256 == Claim.sha256))
        .outerjoin(Decision, and_(Decision.id == Claim.decision_id, Decision.claim_id == Claim.id))
        .where(*wanted)
    )
    scores = [
        _score(claim, document, url, decision, places[claim.id], registry)
        for claim, document, url, decision in session.exec(query)
    ]
    return sorted(scores, key=lambda score: score.claim_id)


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


def _score(
    claim: Claim,
    document: Document,
    url: str | None,
    decision: Decision | None,
    places: list[Place],
    registry: Registry,
) -> Score:
    if decision is None or not places:
        raise OrbenchError(
            f"Claim {claim.id} is marked approved but has no {'evidence' if decision else 'decision'}, "
            "so nothing was published. The database was changed from outside: reject the claim, or restore a backup."
        )
    others = dict.fromkeys(place.locator for place in places if place.locator and place.locator != places[0].locator)
    score = as_score(claim, document, registry)
    return replace(
        score,
        date=date.fromisoformat(places[0].dated) if places[0].dated else score.date,
        url=url or document.url,
        place=places[0],
        other_locators=tuple(others),
        decided_by=decision.reviewer,
        decided_at=decision.decided_at,
    )


def _departures(session: Session) -> dict[str, Cause]:
    query = select(Claim.id, Claim.left_because).where(
        Claim.status != Status.APPROVED, col(Claim.left_because).is_not(None)
    )
    return {claim_id: Cause(cause) for claim_id, cause in session.exec(query) if cause}
