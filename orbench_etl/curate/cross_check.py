"""Compares documents: which scores quote an earlier one, and where documents disagree beyond rounding."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from orbench_etl.curate.caveats import conditions_of, task_changes
from orbench_etl.curate.conditions import Conditions
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import OTHER_METRIC, UNKNOWN_METRIC, UNSPECIFIED_SUBSET, Subject
from orbench_etl.domain.ledger import BOARD_KINDS, Score, SourceKind
from orbench_etl.domain.warnings import DOCUMENTS_DISAGREE


@dataclass(frozen=True, slots=True)
class _Measurement:
    score: Score
    number: Decimal
    """In one of a pair of complementary metrics, whichever of them was printed."""
    conditions: Conditions


def same_when_rounded(one: Decimal, other: Decimal) -> bool:
    """Whether the less precise number is the other, rounded either way: 94.55 is both 94.5 and 94.6."""
    return abs(one - other) <= max(_last_place(one), _last_place(other)) / 2


def cross_checked(scores: Sequence[Score], benchmarks: Mapping[str, Benchmark]) -> list[Score]:
    """The same scores in the same order, with quotations and disagreements marked."""
    marked: dict[str, Score] = {}
    for group in _by_measure(scores, benchmarks):
        benchmark = benchmarks[group[0].score.benchmark]
        quoted: list[_Measurement] = []
        for each in sorted(group, key=lambda each: _seniority(each.score)):
            quoted.append(_as_quotation(each, quoted))
        for each, others in _disagreements(quoted, benchmark):
            marked[each.score.claim_id] = _as_disputed(each, others, quoted) if others else each.score
    return [marked.get(score.claim_id, score) for score in scores]


def disagreements(scores: Iterable[Score], benchmarks: Mapping[str, Benchmark]) -> dict[str, list[Score]]:
    """By claim id, the scores of other documents that give another value for the same model, measure and task."""
    return {
        each.score.claim_id: [other.score for other in others]
        for group in _by_measure(scores, benchmarks)
        for each, others in _disagreements(group, benchmarks[group[0].score.benchmark])
        if others
    }


def _by_measure(scores: Iterable[Score], benchmarks: Mapping[str, Benchmark]) -> Iterable[list[_Measurement]]:
    groups: dict[tuple[str, str, str], list[_Measurement]] = defaultdict(list)
    for score in scores:
        meaning, number = score.interpretation, score.on_scale
        is_known = meaning.subject == Subject.MODEL and meaning.metric not in (UNKNOWN_METRIC, OTHER_METRIC)
        if not (is_known and score.model_id and number is not None and score.benchmark in benchmarks):
            continue
        metric = min({meaning.metric, *benchmarks[score.benchmark].complements(meaning.metric)})
        measurement = _Measurement(score, number if metric == meaning.metric else 100 - number, conditions_of(score))
        groups[score.benchmark, score.model_id, metric].append(measurement)
    return [group for group in groups.values() if len(group) > 1]


def _seniority(score: Score) -> tuple[date, bool, str]:
    return score.date or date.max, score.source_kind == SourceKind.THIRD_PARTY, score.claim_id


def _as_quotation(later: _Measurement, earlier: Iterable[_Measurement]) -> _Measurement:
    originals = [each for each in earlier if not each.score.quoted_from and _repeats(later, each)]
    if not originals:
        return later
    original = next((each for each in originals if each.number == later.number), originals[0])
    terms = "; ".join(original.conditions.terms) or None
    score = replace(later.score, quoted_from=original.score.claim_id, quoted_conditions=terms)
    return _Measurement(score, later.number, conditions_of(score))


def _repeats(later: _Measurement, earlier: _Measurement) -> bool:
    """A board's rows are runs, and their dates are not the day of printing, so only a third party can quote one."""
    one, other = later.score, earlier.score
    is_second_hand = one.source_kind == SourceKind.THIRD_PARTY and other.source_kind != SourceKind.THIRD_PARTY
    is_later = one.date and other.date and one.date > other.date
    are_documents = one.source_kind not in BOARD_KINDS and other.source_kind not in BOARD_KINDS
    is_rounded = _last_place(later.number) > _last_place(earlier.number) and same_when_rounded(
        later.number, earlier.number
    )
    is_copy = later.number == earlier.number or is_rounded
    return is_copy and bool(is_second_hand or (is_later and are_documents)) and _same_measure(later, earlier)


def _same_measure(one: _Measurement, other: _Measurement) -> bool:
    subsets = {one.score.interpretation.subset, other.score.interpretation.subset} - {UNSPECIFIED_SUBSET}
    in_two_documents = one.score.document_id != other.score.document_id
    return in_two_documents and len(subsets) <= 1 and one.conditions.agrees_with(other.conditions)


def _disagreements(
    group: Sequence[_Measurement], benchmark: Benchmark
) -> Iterable[tuple[_Measurement, list[_Measurement]]]:
    """A number that both documents print, under whatever setting, is in no dispute. Nor is a board's own run."""
    printed = [each for each in group if each.score.source_kind not in BOARD_KINDS]
    tasks = {id(each): task_changes(each.score, benchmark) for each in printed}
    also_in = {
        id(each): {other.score.document_id for other in printed if same_when_rounded(each.number, other.number)}
        for each in printed
    }

    def differs(one: _Measurement, other: _Measurement) -> bool:
        is_shared = other.score.document_id in also_in[id(one)] or one.score.document_id in also_in[id(other)]
        return not is_shared and tasks[id(one)] == tasks[id(other)] and _same_measure(one, other)

    for each in group:
        yield each, [other for other in printed if differs(each, other)] if id(each) in tasks else []


def _as_disputed(each: _Measurement, others: Sequence[_Measurement], group: Sequence[_Measurement]) -> Score:
    score = replace(each.score, warnings=tuple(sorted({*each.score.warnings, DOCUMENTS_DISAGREE})))
    first_hand = [other for other in group if other.score.source_kind != SourceKind.THIRD_PARTY]
    own = [other for other in others if other.score.source_kind == SourceKind.LAB_CLAIM]
    if not own or any(same_when_rounded(each.number, other.number) for other in first_hand):
        return score
    nearest = min(own, key=lambda other: abs(other.number - each.number))
    is_same_metric = nearest.score.interpretation.metric == score.interpretation.metric
    reported = nearest.score.on_scale or Decimal(0)
    return replace(score, lab_reports=reported if is_same_metric else 100 - reported)


def _last_place(number: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(number.as_tuple().exponent))
