"""Which scores rank in a view, which one stands for each model, and in what order."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from orbench_etl.curate.caveats import caveat_of, had_help, is_comparable
from orbench_etl.domain.benchmarks import Benchmark, Metric
from orbench_etl.domain.claims import UNKNOWN_METRIC, UNSPECIFIED_SUBSET, Interpretation, Subject, as_percent
from orbench_etl.domain.ledger import BOARD_KINDS, Score, SourceKind, View
from orbench_etl.domain.warnings import OTHER_BENCHMARK, VARIANT

_BY_AUTHORITY = (*BOARD_KINDS, SourceKind.LAB_CLAIM, SourceKind.THIRD_PARTY)
SOURCES_OF_VIEW = {View.OFFICIAL: _BY_AUTHORITY[:1], View.CLAIMS: _BY_AUTHORITY[:3], View.ALL: _BY_AUTHORITY}


@dataclass(frozen=True, slots=True)
class Figure:
    """A score, expressed in the metric that a ranking shows."""

    score: Score
    on_scale: Decimal

    @property
    def percent(self) -> Decimal | None:
        return self.on_scale if self.score.points is None else None


@dataclass(frozen=True, slots=True)
class RankableScore(Figure):
    model_id: str
    companion: Figure | None
    comparable: bool
    caveat: str | None
    date: date | None
    """Of the earliest document in the view that states this score."""


@dataclass(frozen=True, slots=True)
class Ranked(RankableScore):
    rank: int


def rank(scores: Iterable[Score], benchmark: Benchmark, view: View) -> list[Ranked]:
    """Each model's best score, best first. Ties go to the earlier date, so no two rows share a rank."""
    standing: dict[str, RankableScore] = {}
    for entry in entries(scores, benchmark, view):
        standing[entry.model_id] = preferred(entry, standing.get(entry.model_id), benchmark)
    ordered = sorted(standing.values(), key=lambda entry: order(entry, benchmark))
    return [
        Ranked(each.score, each.on_scale, each.model_id, each.companion, each.comparable, each.caveat, each.date, place)
        for place, each in enumerate(ordered, start=1)
    ]


def entries(scores: Iterable[Score], benchmark: Benchmark, view: View) -> list[RankableScore]:
    """Every score that may rank in the view, best first; a model may have several."""
    by_model: dict[str, list[Score]] = defaultdict(list)
    for score in scores:
        admitted = score.benchmark == benchmark.id and score.source_kind in SOURCES_OF_VIEW[view]
        is_its_score = score.interpretation.subject == Subject.MODEL and not _barring(score.warnings, benchmark)
        if admitted and is_its_score and score.model_id:
            by_model[score.model_id].append(score)
    found = [entry for model_id, own in by_model.items() for entry in _entries_of_model(model_id, own, benchmark)]
    return sorted(found, key=lambda entry: order(entry, benchmark))


def needs(
    model_id: str | None, interpretation: Interpretation, value: str, benchmark: Benchmark, warnings: Sequence[str] = ()
) -> list[str]:
    """In plain words, what keeps a claim out of every ranking. Empty for a claim that can rank."""
    rule = benchmark.ranking
    reasons = []
    if not model_id:
        reasons.append("its name is not matched to a model")
    if interpretation.subject != Subject.MODEL:
        reasons.append(f"it measures a {interpretation.subject}, and only plain models rank")
    if interpretation.metric == UNKNOWN_METRIC:
        reasons.append("its metric is unknown")
    elif interpretation.metric not in (rule.metric, *benchmark.complements(rule.metric)):
        reasons.append(f"its metric is {interpretation.metric}, and the ranking is by {rule.metric}")
    if interpretation.subset in rule.unranked_subsets:
        reasons.append(f"it is on the {interpretation.subset} subset, which does not rank")
    if not benchmark.is_in_points(interpretation.metric) and as_percent(value, interpretation.unit) is None:
        reasons.append(f"its unit is {interpretation.unit}, so {value} cannot be read as a percentage")
    return reasons + _barring(warnings, benchmark)


def _barring(warnings: Sequence[str], benchmark: Benchmark) -> list[str]:
    """The warnings by which a number is not the benchmark's score, approved or not."""
    reasons = []
    if OTHER_BENCHMARK in warnings:
        reasons.append("its label names another benchmark or version")
    if VARIANT in warnings and benchmark.ranking.compare_by != "subset":
        reasons.append("it may be a part or a variant of the benchmark (if it is not, correct its setting)")
    return reasons


def preferred(entry: RankableScore, rival: RankableScore | None, benchmark: Benchmark) -> RankableScore:
    """Of two scores of one model, the one that stands for it.

    A comparable score beats a better one. So does one with no added help, and one that its lab does not contradict.
    """
    if rival is None:
        return entry

    def standing(each: RankableScore) -> tuple[object, ...]:
        if benchmark.ranking.compare_by == "subset":
            return not each.comparable, order(each, benchmark)
        is_contradicted = each.score.lab_reports is not None
        return not each.comparable, had_help(each.score, benchmark), is_contradicted, order(each, benchmark)

    return min(entry, rival, key=standing)


def order(entry: RankableScore, benchmark: Benchmark) -> tuple[Decimal, date, str, date, int, str]:
    score = entry.score
    return (
        badness(entry.on_scale, metric_of(benchmark, benchmark.ranking.metric)),
        entry.date or date.max,
        entry.model_id,
        score.date or date.max,
        _BY_AUTHORITY.index(score.source_kind),
        score.claim_id,
    )


def badness(value: Decimal, metric: Metric) -> Decimal:
    """A sort key by which less is better, whichever way the metric points."""
    return value if metric.better == "lower" else -value


def metric_of(benchmark: Benchmark, metric_id: str) -> Metric:
    return next(metric for metric in benchmark.metrics if metric.id == metric_id)


def _entries_of_model(model_id: str, scores: Sequence[Score], benchmark: Benchmark) -> list[RankableScore]:
    rule = benchmark.ranking
    on_ranked_subsets = [score for score in scores if score.interpretation.subset not in rule.unranked_subsets]
    figures = _figures(on_ranked_subsets, rule.metric, benchmark)
    companions = _figures(scores, rule.companion_metric, benchmark) if rule.companion_metric else []
    found = [
        RankableScore(
            score=figure.score,
            on_scale=figure.on_scale,
            model_id=model_id,
            companion=_companion(figure.score, companions),
            comparable=is_comparable(figure.score, benchmark),
            caveat=caveat_of(figure.score, benchmark),
            date=_first_stated(figure, figures),
        )
        for figure in figures
    ]
    return found if rule.compare_by == "subset" else _without_quotations(found)


def _without_quotations(found: Sequence[RankableScore]) -> list[RankableScore]:
    """A quotation is no new measurement. It ranks only in a view that lacks its original."""
    originals = {entry.score.claim_id: entry for entry in found}
    return [
        entry
        for entry in found
        if not (original := originals.get(entry.score.quoted_from or "")) or original.comparable < entry.comparable
    ]


def _figures(scores: Sequence[Score], metric_id: str, benchmark: Benchmark) -> list[Figure]:
    """The scores that state this metric, or its complement as 100 minus itself."""
    complements = benchmark.complements(metric_id)
    return [
        Figure(score, score.on_scale if score.interpretation.metric == metric_id else 100 - score.on_scale)
        for score in scores
        if score.on_scale is not None and score.interpretation.metric in (metric_id, *complements)
        if (score.points is not None) == benchmark.is_in_points(metric_id)
    ]


def _companion(score: Score, figures: Sequence[Figure]) -> Figure | None:
    """From the same document and setting. None if several such scores disagree."""
    run = (score.document_id, _setting(score))
    beside = [figure for figure in figures if (figure.score.document_id, _setting(figure.score)) == run]
    closest = [figure for figure in beside if figure.score.model_label == score.model_label] or beside
    if len({figure.on_scale for figure in closest}) != 1:
        return None
    return min(closest, key=lambda figure: figure.score.claim_id)


def _first_stated(figure: Figure, figures: Sequence[Figure]) -> date | None:
    dates = [other.score.date for other in figures if other.score.date and _restates(figure, other)]
    return min(dates, default=None)


def _restates(one: Figure, other: Figure) -> bool:
    """The same value, where no stated subset or setting tells the two apart."""
    subsets = {one.score.interpretation.subset, other.score.interpretation.subset} - {UNSPECIFIED_SUBSET}
    settings = {_setting(one.score), _setting(other.score)} - {""}
    return one.on_scale == other.on_scale and len(subsets) <= 1 and len(settings) <= 1


def _setting(score: Score) -> str:
    return " ".join((score.interpretation.setting or "").casefold().split())
