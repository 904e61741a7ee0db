"""What a claim would do to the rankings if it were approved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlmodel import Session, col, select

from orbench_etl.curate.rankings import SOURCES_OF_VIEW, Ranked, rank
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import Status
from orbench_etl.domain.ledger import Score, View
from orbench_etl.pipeline.catalog.models import Registry
from orbench_etl.pipeline.release.load import as_score
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.documents import Document


@dataclass(frozen=True)
class RankPreview:
    """The model's row in one view, with the claim counted in."""

    view: View
    row: Ranked
    models: int
    stands: bool
    """False where another score of the same model keeps the row."""


def standing_scores(session: Session, registry: Registry, *conditions: Any) -> list[Score]:
    """The approved claims that have a model."""
    approved = (Claim.status == Status.APPROVED, col(Claim.model_id).is_not(None))
    rows = session.exec(select(Claim, Document).join(Document).where(*approved, *conditions))
    return [as_score(claim, document, registry) for claim, document in rows]


def prospect_in(view: View, score: Score, approved: Sequence[Score], benchmark: Benchmark) -> RankPreview | None:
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
