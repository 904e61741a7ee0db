"""Everything that a benchmark's page states, computed from the ledger. The templates only put it into words."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from orbench_etl.curate import coverage
from orbench_etl.curate.coverage import Capable, Tally
from orbench_etl.curate.pareto import best_tradeoffs
from orbench_etl.curate.rankings import RankableScore, Ranked, entries, metric_of, rank
from orbench_etl.curate.records import RecordPeriod, record_periods
from orbench_etl.curate.reports import Report, contradictions, reports
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import Interpretation
from orbench_etl.domain.documents import CARD_KINDS, DocumentKind, Outcome
from orbench_etl.domain.ledger import DocumentRead, Ledger, Score, SourceKind, View

_POST_KINDS = frozenset({DocumentKind.LAUNCH_POST})


@dataclass(frozen=True, slots=True)
class ViewSummary:
    view: View
    rows: list[Ranked]
    records: list[RecordPeriod]
    tradeoffs: list[RankableScore]
    frontier: list[tuple[Capable, Ranked | None]]
    newest_release: date | None
    """Of the models that have a row."""

    @property
    def untested(self) -> list[Capable]:
        return [capable for capable, row in self.frontier if row is None]

    @property
    def holders(self) -> int:
        return len({period.entry.model_id for period in self.records})


@dataclass(frozen=True, slots=True)
class DocumentGroup:
    """The documents of some kinds: what was read, and which of them report the benchmark."""

    tally: Tally
    reporting: list[DocumentRead]
    unapproved: int
    """Further documents in which figures were found, none of them approved."""

    @property
    def labs(self) -> int:
        return len({document.lab for document in self.reporting if document.lab})


class BenchmarkPage:
    def __init__(self, ledger: Ledger, benchmark: Benchmark) -> None:
        rule = benchmark.ranking
        self.ledger = ledger
        self.benchmark = benchmark
        self.metric = metric_of(benchmark, rule.metric)
        self.companion = metric_of(benchmark, rule.companion_metric) if rule.companion_metric else None
        self.scores = [score for score in ledger.scores if score.benchmark == benchmark.id]
        self.documents = {each.document_id: each for each in ledger.documents if each.benchmark == benchmark.id}
        self.capable = coverage.by_capability(ledger.models)
        self.views = {view: self._view(view) for view in View}
        self.reports: list[Report] = reports(ledger, benchmark)
        self.contradictions = contradictions(self.scores)
        self.cards = self._documents_of_kinds(CARD_KINDS)
        self.posts = self._documents_of_kinds(_POST_KINDS)
        self.strongest = coverage.strongest_tested(self.capable, self.views[View.CLAIMS].rows)
        self.last_added = coverage.last_added(self.views[View.CLAIMS].rows)

    @property
    def last_card(self) -> DocumentRead | None:
        return next((card for card in self.cards.reporting if card.published), None)

    @property
    def other_reports(self) -> int:
        return sum(report.document.kind not in CARD_KINDS | _POST_KINDS for report in self.reports)

    @property
    def claimed_models(self) -> int:
        own = [entry for entry in self.entries if entry.score.source_kind == SourceKind.LAB_CLAIM]
        return len({entry.model_id for entry in own})

    @cached_property
    def entries(self) -> list[RankableScore]:
        return entries(self.scores, self.benchmark, View.ALL)

    @property
    def related(self) -> list[tuple[Benchmark, Ranked | None]]:
        """The other benchmarks of its category, tracked ones first, each with its leader if it has one."""
        others = [
            other
            for other in self.ledger.benchmarks
            if other.id != self.benchmark.id and other.about.category == self.benchmark.about.category
        ]
        return [
            (other, next(iter(rank(self.ledger.scores, other, View.CLAIMS)), None) if other.tracked else None)
            for other in sorted(others, key=lambda other: (not other.tracked, other.name.casefold()))
        ]

    @property
    def evidence(self) -> list[tuple[DocumentRead | None, list[Score]]]:
        """Every score, by document, the newest document first."""
        grouped: dict[str, list[Score]] = {}
        for score in sorted(self.scores, key=lambda score: (score.model_label.casefold(), score.interpretation.metric)):
            grouped.setdefault(score.document_id, []).append(score)
        found = [(self.documents.get(document_id), scores) for document_id, scores in sorted(grouped.items())]
        return sorted(found, key=lambda pair: (pair[0] and pair[0].published) or date.min, reverse=True)

    def views_of(self, score: Score) -> list[tuple[View, int]]:
        """Where a score stands for its model, and at which rank."""
        return [(view, self._ranks[view][score.claim_id]) for view in View if score.claim_id in self._ranks[view]]

    def metric_name(self, meaning: Interpretation) -> str:
        names = {metric.id: metric.name for metric in self.benchmark.metrics}
        return names.get(meaning.metric, f"{meaning.metric.capitalize()} metric")

    def subset_name(self, subset: str | None) -> str | None:
        return next((each.name for each in self.benchmark.subsets if each.id == subset), None)

    def lab_name(self, lab: str | None) -> str | None:
        return self.ledger.lab_names.get(lab, lab) if lab else None

    @cached_property
    def _ranks(self) -> dict[View, dict[str, int]]:
        return {view: {row.score.claim_id: row.rank for row in facts.rows} for view, facts in self.views.items()}

    def _view(self, view: View) -> ViewSummary:
        rows = rank(self.scores, self.benchmark, view)
        ranked = {row.model_id for row in rows}
        released = [model.release_date for model in self.ledger.models if model.id in ranked and model.release_date]
        return ViewSummary(
            view=view,
            rows=rows,
            records=record_periods(self.scores, self.benchmark, view),
            tradeoffs=best_tradeoffs(rows, self.benchmark),
            frontier=coverage.frontier(self.capable, rows),
            newest_release=max(released, default=None),
        )

    def _documents_of_kinds(self, kinds: frozenset[DocumentKind]) -> DocumentGroup:
        reporting = [report.document for report in self.reports if report.document.kind in kinds]
        cited = {document.document_id for document in reporting}
        rest = [each for each in self.documents.values() if each.kind in kinds and each.document_id not in cited]
        # A launch post reports a benchmark by listing it among its headline results, even in a form with no figure.
        listed = [each for each in rest if each.in_headline and each.kind in _POST_KINDS]
        unapproved = sum(each.outcome == Outcome.CLAIMS for each in rest if each not in listed)
        return DocumentGroup(coverage.tally(self.documents.values(), kinds), reporting + listed, unapproved)
