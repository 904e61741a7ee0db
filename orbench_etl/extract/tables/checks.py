"""A table's checks of itself: no two of its cells may have the same labels and different values."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from orbench_etl.domain import warnings
from orbench_etl.domain.exhibits import Result

# With more values than this under the same labels, the labels were not understood at all.
MAX_REPEATS = 2


def told_apart(results: Sequence[Result], groups: Sequence[Sequence[str]]) -> list[Result | None]:
    """`groups` are each result's other labels. They join its settings where they alone set it apart from another."""
    found = list(results)
    for members in _clashes(found):
        common = set.intersection(*(set(groups[at]) for at in members))
        for at in members:
            found[at] = replace(found[at], settings=(*found[at].settings, *(x for x in groups[at] if x not in common)))
    checked: list[Result | None] = list(found)
    for members in _clashes(found):
        for at in members:
            flagged = replace(found[at], warnings=(*found[at].warnings, warnings.LABELS_REPEAT))
            checked[at] = flagged if len(members) <= MAX_REPEATS else None
    return checked


def _clashes(results: Sequence[Result]) -> list[list[int]]:
    same = defaultdict(list)
    for at, result in enumerate(results):
        same[result.model_label, result.benchmark_label, result.setting].append(at)
    return [members for members in same.values() if len({results[at].value for at in members}) > 1]
