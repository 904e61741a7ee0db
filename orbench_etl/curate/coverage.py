"""What the table lacks: capable models without a score, and documents read or not read."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from orbench_etl.curate.rankings import Ranked
from orbench_etl.domain.documents import RESULTS_ARE_A_PICTURE, DocumentKind, Outcome
from orbench_etl.domain.ledger import DocumentRead
from orbench_etl.domain.models import Model

FRONTIER_SIZE = 20


@dataclass(frozen=True, slots=True)
class Capable:
    rank: int
    model: Model


@dataclass(frozen=True, slots=True)
class Tally:
    """Documents of some kinds, for one benchmark."""

    read: int
    labs: int
    unreadable: int
    not_fetched: int
    not_read: int
    """Archived, and waiting for the next run."""
    pictured: int
    """Read, but with results that are only a picture, so a score could be missing."""


def by_capability(models: Iterable[Model]) -> list[Capable]:
    """The models that have an index, most capable first. Equal indexes share a rank."""
    indexed = sorted(
        (-model.capability_index, model.id, model) for model in models if model.capability_index is not None
    )
    first_place: dict[float, int] = {}
    return [
        Capable(first_place.setdefault(index, place), model) for place, (index, _, model) in enumerate(indexed, start=1)
    ]


def strongest_tested(capable: Sequence[Capable], ranking: Iterable[Ranked]) -> Capable | None:
    tested = {row.model_id for row in ranking}
    return next((each for each in capable if each.model.id in tested), None)


def frontier(capable: Sequence[Capable], ranking: Iterable[Ranked]) -> list[tuple[Capable, Ranked | None]]:
    """The most capable models, each with its row in the ranking if it has one."""
    rows = {row.model_id: row for row in ranking}
    return [(each, rows.get(each.model.id)) for each in capable[:FRONTIER_SIZE]]


def last_added(ranking: Iterable[Ranked]) -> Ranked | None:
    return max((row for row in ranking if row.date), key=lambda row: (row.date, -row.rank), default=None)


def tally(documents: Iterable[DocumentRead], kinds: Collection[DocumentKind]) -> Tally:
    chosen = [document for document in documents if document.kind in kinds]
    read = [document for document in chosen if document.outcome not in (None, Outcome.UNREADABLE)]
    return Tally(
        read=len(read),
        labs=len({document.lab for document in read if document.lab}),
        unreadable=sum(document.outcome == Outcome.UNREADABLE for document in chosen),
        not_fetched=sum(document.sha256 is None for document in chosen),
        not_read=sum(document.outcome is None and document.sha256 is not None for document in chosen),
        pictured=sum(RESULTS_ARE_A_PICTURE in document.warnings for document in read),
    )
