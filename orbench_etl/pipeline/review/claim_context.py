"""All that a reviewer needs beside one claim: its rivals, its model's other scores, and the rank it would take."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlmodel import Session, col, or_, select

from orbench_etl.curate.rankings import needs
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import LIVE, Interpretation, Place, Status
from orbench_etl.domain.exhibits import Exhibit, Result
from orbench_etl.domain.identity import label_key
from orbench_etl.domain.ledger import SourceKind, View
from orbench_etl.domain.models import Model
from orbench_etl.domain.warnings import CONFLICT
from orbench_etl.pipeline.catalog.benchmarks import benchmarks
from orbench_etl.pipeline.catalog.models import Registry, load_registry
from orbench_etl.pipeline.extraction.contents import exhibit_ids_of, load_exhibit
from orbench_etl.pipeline.extraction.sightings import places_of
from orbench_etl.pipeline.release.load import as_score
from orbench_etl.pipeline.review.audit_log import decisions_on
from orbench_etl.pipeline.review.decisions import get_claim
from orbench_etl.pipeline.review.exhibits import header_exhibit
from orbench_etl.pipeline.review.priority import RankPreview, ids_of_model, preview_rank, ranked_scores
from orbench_etl.pipeline.review.queue import Listed, listed
from orbench_etl.review.same_claim import contradicts
from orbench_etl.review.vocabulary import Flag
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim, Sighting
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import Document
from orbench_etl.store.tables.exhibits import StoredExhibit


@dataclass(frozen=True)
class ClaimContext:
    claim: Claim
    document: Document
    benchmark: Benchmark | None
    """None where its spec has been removed from the home."""
    source_kind: SourceKind
    model: Model | None
    matched: Model | None
    """What the registry says today, which an approval does not follow."""
    suggestions: list[Model]
    places: list[Place]
    proposal: tuple[str, Interpretation] | None
    needs: list[str]
    ranks: list[RankPreview]
    conflicts: list[Listed]
    predecessor: Listed | None
    successor: Listed | None
    elsewhere: list[Listed]
    """What other documents say for the same model."""
    exhibit_id: str | None
    """Where it is best seen, if that is in the document's current revision."""
    decisions: list[Decision]


class StoredPlace(NamedTuple):
    exhibit: Exhibit
    result: Result
    header: Exhibit
    """The exhibit on whose page the header is printed."""


def claim_context(home: Home, claim_id: str) -> ClaimContext:
    registry, catalog = load_registry(home), benchmarks(home)
    with home.read() as session:
        claim = get_claim(session, claim_id)
        document, benchmark = session.get_one(Document, claim.document_id), catalog.get(claim.benchmark)
        lacks = needs(claim.model_id, claim.interpretation, claim.value, benchmark, claim.warnings) if benchmark else []
        can_rank = benchmark and benchmark.tracked and not lacks and claim.status in LIVE
        is_proposed = Flag.CHANGE_PROPOSED in claim.flags
        return ClaimContext(
            claim=claim,
            document=document,
            benchmark=benchmark,
            source_kind=as_score(claim, document, registry).source_kind,
            model=registry.get(claim.model_id) if claim.model_id else None,
            matched=registry.get(claim.matched_id) if claim.matched_id else None,
            suggestions=[model for each in claim.suggestions if (model := registry.get(each))],
            places=places_of(session, claim),
            proposal=claim.proposal if is_proposed else None,
            needs=lacks,
            ranks=_ranks(session, claim, document, benchmark, registry) if benchmark and can_rank else [],
            conflicts=_conflicts(session, claim),
            predecessor=next(iter(listed(session, Claim.id == claim.replaces)), None) if claim.replaces else None,
            successor=_successor(session, claim),
            elsewhere=_elsewhere(session, claim, registry),
            exhibit_id=next(iter(exhibit_ids_of(session, claim)), None) if claim.sha256 == document.sha256 else None,
            decisions=decisions_on(session, claim.id),
        )


def _ranks(
    session: Session, claim: Claim, document: Document, benchmark: Benchmark, registry: Registry
) -> list[RankPreview]:
    score = as_score(claim, document, registry)
    approved = ranked_scores(session, registry, Claim.benchmark == claim.benchmark)
    return [preview for view in View if (preview := preview_rank(view, score, approved, benchmark))]


def _conflicts(session: Session, claim: Claim) -> list[Listed]:
    """The document's other values for the same model and measure, those already rejected included."""
    if CONFLICT not in claim.warnings:
        return []
    same_revision = (Claim.document_id == claim.document_id, Claim.sha256 == claim.sha256)
    query = select(Claim).where(*same_revision, Claim.benchmark == claim.benchmark, Claim.value != claim.value)
    rivals = [
        other.id
        for other in session.exec(query.where(Claim.status != Status.SUPERSEDED))
        if _is_same_model(claim, other) and not contradicts(claim.interpretation, other.interpretation)
    ]
    return listed(session, col(Claim.id).in_(rivals))


def _is_same_model(claim: Claim, other: Claim) -> bool:
    if label_key(claim.model_label) == label_key(other.model_label):
        return True
    return CONFLICT in other.warnings and claim.model_id is not None and claim.model_id == other.model_id


def _successor(session: Session, claim: Claim) -> Listed | None:
    if claim.status != Status.SUPERSEDED:
        return None
    takes_its_place = or_(Claim.id == claim.duplicate_of, Claim.replaces == claim.id)
    successors = listed(session, Claim.document_id == claim.document_id, takes_its_place)
    return max(successors, key=lambda each: (each.claim.status in LIVE, each.claim.first_seen_at), default=None)


def _elsewhere(session: Session, claim: Claim, registry: Registry) -> list[Listed]:
    if not claim.model_id:
        return []
    others = listed(
        session,
        col(Claim.model_id).in_(ids_of_model(claim.model_id, registry)),
        Claim.benchmark == claim.benchmark,
        Claim.document_id != claim.document_id,
        col(Claim.status).in_(LIVE),
    )
    return sorted(others, key=lambda each: _distance(claim, each))


def _distance(claim: Claim, other: Listed) -> tuple[bool, ...]:
    """What can best be compared with the claim comes first."""
    return (
        other.claim.metric != claim.metric,
        other.claim.subject != claim.subject,
        other.claim.status != Status.APPROVED,
        other.claim.subset != claim.subset,
        other.document.benchmark is None,
    )


def stored_place(home: Home, claim: Claim, position: int) -> StoredPlace | None:
    """What is behind one of the claim's sightings. A correction has that of its claim."""
    with home.read() as session:
        sighting = session.get(Sighting, (claim.corrects or claim.id, claim.sha256, position))
        if sighting is None or sighting.exhibit_id is None or not session.get(StoredExhibit, sighting.exhibit_id):
            return None
        loaded = load_exhibit(session, claim.sha256, sighting.exhibit_id)
    results = dict(zip(loaded.result_ids, loaded.exhibit.results, strict=True))
    if sighting.result_id not in results:
        return None
    header = header_exhibit(home, claim.sha256, loaded.id, loaded.exhibit)
    return StoredPlace(loaded.exhibit, results[sighting.result_id], header)
