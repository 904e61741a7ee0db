"""What approving a claim would do to a ranking. It is stored as the claim's priority, by which the queue is sorted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from sqlmodel import Session, and_, col, func, or_, select, update

from orbench_etl.curate.rankings import SOURCES_OF_VIEW, Ranked, needs, rank
from orbench_etl.documents.evidence.same_table import source_offset
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import UNKNOWN_METRIC, Status, Unit
from orbench_etl.domain.ledger import Score, View
from orbench_etl.pipeline.catalog.benchmarks import tracked_benchmarks
from orbench_etl.pipeline.catalog.models import Registry, load_registry
from orbench_etl.pipeline.release.load import as_score
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import AWAITS_REVIEW, Claim, Sighting
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import Document
from orbench_etl.store.tables.facts import Fact

_LAST_DECISION_WEIGHED = "queue:last_decision"
_POINTS = 1000
_LARGEST_INTEGER = 2**31 - 1

IS_BEST_SIGHTING = and_(Sighting.claim_id == Claim.id, Sighting.sha256 == Claim.sha256, Sighting.position == 0)


class Impact(IntEnum):
    """What deciding a claim would do, most first. These are the stored values of `Claim.priority`."""

    NOT_WEIGHED = 0
    CHANGES_MAIN_RANKING = 1
    CHANGES_WIDER_RANKING = 2
    COULD_RANK = 3
    OUTRANKED = 4
    DOES_NOT_RANK = 5


@dataclass(frozen=True)
class RankPreview:
    """The model's row in one view, with the claim counted in."""

    view: View
    row: Ranked
    models: int
    stands: bool
    """False where another score of the same model keeps the row."""


def ranked_scores(session: Session, registry: Registry, *conditions: Any) -> list[Score]:
    """The approved claims that have a model."""
    approved = (Claim.status == Status.APPROVED, col(Claim.model_id).is_not(None))
    rows = session.exec(select(Claim, Document).join(Document).where(*approved, *conditions))
    return [as_score(claim, document, registry) for claim, document in rows]


def preview_rank(view: View, score: Score, approved: Sequence[Score], benchmark: Benchmark) -> RankPreview | None:
    """None where the view takes no scores from such a source, or has no row for the model."""
    if score.source_kind not in SOURCES_OF_VIEW[view]:
        return None
    ranking = rank([score, *(each for each in approved if each.claim_id != score.claim_id)], benchmark, view)
    row = next((row for row in ranking if row.model_id == score.model_id), None)
    return RankPreview(view, row, len(ranking), row.score.claim_id == score.claim_id) if row else None


def ids_of_model(model_id: str, registry: Registry) -> list[str]:
    """A claim keeps the id under which it was approved, even after that model was merged into another."""
    model = registry.get(model_id)
    return [model.id, *model.former_ids] if model else [model_id]


def refresh_priorities(home: Home, document_id: str | None = None) -> None:
    """After claims have appeared or their names were matched anew."""
    if document_id:
        _prioritise(home, load_registry(home), AWAITS_REVIEW, Claim.document_id == document_id)
        return
    with home.read() as session:
        last_decision = _last_decision(session)
    _prioritise(home, load_registry(home), AWAITS_REVIEW, through=last_decision)


def catch_up_with_decisions(home: Home) -> None:
    """A decision changes the priority of its model's other claims, and of no others.

    This runs when the queue is looked at and not after each decision, so that the order holds still under a
    reviewer who goes from claim to claim.
    """
    with home.read() as session:
        fact = session.get(Fact, _LAST_DECISION_WEIGHED)
        weighed, last_decision = int(fact.value) if fact else 0, _last_decision(session)
        if weighed >= last_decision:
            return
        is_new = col(Decision.id) > weighed
        decided = session.exec(select(Decision.model_id, Decision.before).where(is_new)).all()
    registry = load_registry(home)
    named = {name for model_id, before in decided for name in (model_id, before.get("model_id")) if name}
    model_ids = {each for name in named for each in ids_of_model(name, registry)}
    affected = or_(
        and_(AWAITS_REVIEW, col(Claim.model_id).in_(model_ids)),
        col(Claim.id).in_(select(Decision.claim_id).where(is_new)),
    )
    _prioritise(home, registry, affected, through=last_decision)


def impact_of(score: Score, models_approved: Sequence[Score], benchmark: Benchmark | None) -> Impact:
    if benchmark is None:
        return Impact.DOES_NOT_RANK
    if needs(score.model_id, score.interpretation, score.value, benchmark, score.warnings):
        return Impact.COULD_RANK if _ranks_once_filled_in(score, benchmark) else Impact.DOES_NOT_RANK
    for view in View:
        preview = preview_rank(view, score, models_approved, benchmark)
        if preview and preview.stands:
            return Impact.CHANGES_WIDER_RANKING if view is View.ALL else Impact.CHANGES_MAIN_RANKING
    return Impact.OUTRANKED


def _ranks_once_filled_in(score: Score, benchmark: Benchmark) -> bool:
    meaning = score.interpretation
    metric = benchmark.ranking.metric if meaning.metric == UNKNOWN_METRIC else meaning.metric
    return not needs("any", replace(meaning, metric=metric, unit=Unit.PERCENT), score.value, benchmark, score.warnings)


def _prioritise(home: Home, registry: Registry, *conditions: Any, through: int | None = None) -> None:
    tracked = {benchmark.id: benchmark for benchmark in tracked_benchmarks(home)}
    query = select(Claim, Document, Sighting).select_from(Claim).join(Document).join(Sighting, IS_BEST_SIGHTING)
    changes, document_ids = [], set()
    with home.read() as session:
        approved = _by_model(ranked_scores(session, registry))
        for claim, document, sighting in session.exec(query.where(*conditions).execution_options(yield_per=500)):
            score = as_score(claim, document, registry)
            impact = impact_of(score, approved[score.model_id], tracked.get(claim.benchmark))
            place = {"priority": int(impact), "reading_order": _reading_order(sighting)}
            if place != {"priority": claim.priority, "reading_order": claim.reading_order}:
                changes.append({"id": claim.id, **place})
            document_ids.add(document.id)
    with home.write() as session:
        if changes:
            session.exec(update(Claim), params=changes)
        for document_id in sorted(document_ids):
            _prioritise_document(session, document_id)
        if through is not None:
            session.merge(Fact(name=_LAST_DECISION_WEIGHED, value=str(through)))


def _prioritise_document(session: Session, document_id: str) -> None:
    """A document's priority is the highest among its waiting claims."""
    its_own = col(Claim.document_id) == document_id
    first = session.exec(select(func.min(Claim.priority)).where(its_own, AWAITS_REVIEW)).one()
    priority = int(Impact.DOES_NOT_RANK) if first is None else first
    moved = update(Claim).where(its_own, col(Claim.document_priority) != priority).values(document_priority=priority)
    session.exec(moved.execution_options(synchronize_session=False))


def _reading_order(sighting: Sighting) -> int:
    if sighting.anchor:
        return source_offset(sighting.place)
    left, top = (min(max(round(side), 0), _POINTS - 1) for side in (sighting.box or (0, 0))[:2])
    return min(((sighting.page or 0) * _POINTS + top) * _POINTS + left, _LARGEST_INTEGER)


def _by_model(scores: Iterable[Score]) -> dict[str | None, list[Score]]:
    grouped = defaultdict(list)
    for score in scores:
        grouped[score.model_id].append(score)
    return grouped


def _last_decision(session: Session) -> int:
    return session.exec(select(func.max(Decision.id))).one() or 0
