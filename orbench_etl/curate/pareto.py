"""The scores that no other beats on both the ranked metric and its companion."""

from collections.abc import Iterable
from decimal import Decimal

from orbench_etl.curate.rankings import RankableScore, badness, metric_of
from orbench_etl.domain.benchmarks import Benchmark


def best_tradeoffs(rows: Iterable[RankableScore], benchmark: Benchmark) -> list[RankableScore]:
    """The Pareto front, best ranked value first. Only comparable rows take part: an easier subset would win."""
    if benchmark.ranking.companion_metric is None:
        return []
    ranked = metric_of(benchmark, benchmark.ranking.metric)
    companion = metric_of(benchmark, benchmark.ranking.companion_metric)
    points = [
        ((badness(row.on_scale, ranked), badness(row.companion.on_scale, companion)), row)
        for row in rows
        if row.companion and row.comparable
    ]
    front: list[RankableScore] = []
    last: tuple[Decimal, Decimal] | None = None
    for point, row in sorted(points, key=lambda pair: pair[0]):
        if last is None or point[1] < last[1] or point == last:
            front.append(row)
            last = point
    return front
