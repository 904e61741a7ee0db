"""The documents that report a benchmark, each with its approved scores."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from orbench_etl.curate.cross_check import same_when_rounded
from orbench_etl.curate.rankings import RankableScore, entries
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.ledger import BOARD_KINDS, DocumentRead, Ledger, Score, SourceKind, View


@dataclass(frozen=True, slots=True)
class Report:
    document: DocumentRead
    headline: Score
    """The figure that the document is most about."""
    others: tuple[Score, ...]


def reports(ledger: Ledger, benchmark: Benchmark) -> list[Report]:
    """Newest first. Leaderboards are left out."""
    by_document: dict[str, list[Score]] = defaultdict(list)
    for score in ledger.scores:
        if score.benchmark == benchmark.id and score.source_kind not in BOARD_KINDS:
            by_document[score.document_id].append(score)
    releases = {model.id: model.release_date or date.min for model in ledger.models}
    found = [
        _report(document, by_document[document.document_id], benchmark, releases)
        for document in ledger.documents_of(benchmark.id)
        if document.document_id in by_document
    ]
    return sorted(found, key=lambda each: (each.document.published or date.min, each.document.title), reverse=True)


def contradictions(scores: Iterable[Score]) -> dict[str, list[Score]]:
    """By claim id, the values that the same document prints for the same thing, and that differ beyond rounding."""
    alike: dict[tuple[object, ...], list[Score]] = defaultdict(list)
    for score in scores:
        meaning = score.interpretation
        measure = (score.benchmark, meaning.metric, meaning.subset, meaning.setting, meaning.subject)
        alike[score.document_id, score.model_label.casefold(), *measure].append(score)
    return {
        score.claim_id: others
        for group in alike.values()
        for score in group
        if (others := [other for other in group if _differ(score, other)])
    }


def _differ(one: Score, other: Score) -> bool:
    if one.on_scale is None or other.on_scale is None:
        return one.on_scale != other.on_scale
    return not same_when_rounded(one.on_scale, other.on_scale)


def _report(document: DocumentRead, scores: list[Score], benchmark: Benchmark, releases: dict[str, date]) -> Report:
    rankable = entries(scores, benchmark, View.ALL)
    # A card is about its lab's newest model, although it prints older ones and rivals beside it.
    own = [entry for entry in rankable if entry.score.source_kind == SourceKind.LAB_CLAIM]

    def prominence(entry: RankableScore) -> tuple[date, bool]:
        return releases.get(entry.model_id, date.min), entry.comparable

    ordered = sorted(scores, key=lambda score: (score.source_kind, score.model_label, score.claim_id))
    headline = max(own, key=prominence).score if own else rankable[0].score if rankable else ordered[0]
    return Report(document, headline, tuple(score for score in ordered if score is not headline))
