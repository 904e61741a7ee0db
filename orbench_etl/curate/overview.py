"""A benchmark at a glance: its leader, whether labs still use it, and the benchmarks related to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from orbench_etl.curate.rankings import Ranked, rank
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.documents import DocumentKind, Outcome
from orbench_etl.domain.ledger import DocumentRead, Score, View

IN_USE_FOR = timedelta(days=365)


@dataclass(frozen=True, slots=True)
class Leader:
    row: Ranked
    field: int
    """How many models the view ranks."""
    rank_in_all: int
    field_in_all: int

    @property
    def note(self) -> str:
        """To stand wherever the leader is named."""
        parts = ["The only model in this view" if self.field == 1 else f"First of {self.field} models"]
        if self.rank_in_all > 1:
            parts.append(f"number {self.rank_in_all} of {self.field_in_all} when every source counts")
        return ". ".join(filter(None, (", and ".join(parts), self.row.caveat))) + "."


@dataclass(frozen=True, slots=True)
class Usage:
    in_use: bool
    last_reported: date
    labs: int
    """How many labs reported it in the year before the newest document."""


def leader(scores: Sequence[Score], benchmark: Benchmark, view: View) -> Leader | None:
    rows = rank(scores, benchmark, view)
    if not rows:
        return None
    everyone = rows if view is View.ALL else rank(scores, benchmark, View.ALL)
    place = next(row.rank for row in everyone if row.model_id == rows[0].model_id)
    return Leader(rows[0], len(rows), place, len(everyone))


def usage(documents: Iterable[DocumentRead]) -> Usage | None:
    """From every document as read for one benchmark. None if no lab's dated document reports a score.

    The year is counted back from the newest document and not from today, so the same data gives the same answer.
    """
    dated = [
        (each.published, each)
        for each in documents
        if each.published and each.lab and each.outcome and each.kind != DocumentKind.LEADERBOARD
    ]
    reporting = [(day, each.lab) for day, each in dated if each.outcome == Outcome.CLAIMS]
    if not reporting:
        return None
    since = max(day for day, _ in dated) - IN_USE_FOR
    labs = {lab for day, lab in reporting if day >= since}
    return Usage(bool(labs), max(day for day, _ in reporting), len(labs))


def related(benchmark: Benchmark, catalog: Iterable[Benchmark]) -> list[Benchmark]:
    """Its other versions, then its category, nearest kind first. Having no category relates nothing."""

    def closeness(other: Benchmark) -> tuple[bool, bool, bool]:
        in_category = _same(other.about.category, benchmark.about.category)
        of_kind = in_category and _same(other.about.kind, benchmark.about.kind)
        return _same(other.family, benchmark.family), of_kind, in_category

    others = [other for other in catalog if other.id != benchmark.id and any(closeness(other))]
    return sorted(sorted(others, key=lambda other: other.name.casefold()), key=closeness, reverse=True)


def _same(one: str | None, other: str | None) -> bool:
    return bool(one and other and one.casefold() == other.casefold())
