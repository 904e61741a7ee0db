"""Who held number one, and when."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from orbench_etl.curate.rankings import RankableScore, entries, order, preferred
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.ledger import Score, View


@dataclass(frozen=True, slots=True)
class RecordPeriod:
    entry: RankableScore
    start: date
    end: date | None = None
    """The day on which the next record is set."""


def record_periods(scores: Iterable[Score], benchmark: Benchmark, view: View) -> list[RecordPeriod]:
    """The ranking replayed day by day from the benchmark's release. A score with no date takes no part."""
    arrivals: dict[date, list[RankableScore]] = defaultdict(list)
    for entry in entries(scores, benchmark, view):
        if entry.date:
            arrivals[max(entry.date, benchmark.about.released or date.min)].append(entry)

    standing: dict[str, RankableScore] = {}
    history: list[RecordPeriod] = []
    for day in sorted(arrivals):
        for entry in arrivals[day]:
            standing[entry.model_id] = preferred(entry, standing.get(entry.model_id), benchmark)
        leader = min(standing.values(), key=lambda entry: order(entry, benchmark))
        if not history:
            history.append(RecordPeriod(leader, day))
        elif (leader.model_id, leader.on_scale) != (history[-1].entry.model_id, history[-1].entry.on_scale):
            history[-1:] = [replace(history[-1], end=day), RecordPeriod(leader, day)]
    return history
