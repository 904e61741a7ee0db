"""Everything that a benchmark's pages state, computed when first asked for. The templates only put it into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from orbench_etl.curate import coverage, overview
from orbench_etl.curate.coverage import Capable, Tally
from orbench_etl.curate.cross_check import disagreements
from orbench_etl.curate.overview import Leader, Usage
from orbench_etl.curate.pareto import best_tradeoffs
from orbench_etl.curate.rankings import RankableScore, Ranked, entries, metric_of, rank
from orbench_etl.curate.records import RecordPeriod, record_periods
from orbench_etl.curate.reports import Report, contradictions, reports
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import Interpretation
from orbench_etl.domain.documents import CARD_KINDS, RESULTS_ARE_A_PICTURE, DocumentKind, Outcome
from orbench_etl.domain.ledger import DocumentRead, Ledger, Score, SourceKind, View
from orbench_etl.domain.models import Model

_POST_KINDS = frozenset({DocumentKind.LAUNCH_POST})


@dataclass(frozen=True, slots=True)
class ViewSummary:
    view: View
    rows: list[Ranked]
    leader: Leader | None
    records: list[RecordPeriod]
    tradeoffs: list[RankableScore]
    frontier: list[tuple[Capable, Ranked | None]]
    strongest: Capable | None
    last_added: Ranked | None
    newest_release: date | None
    """Of the models that have a row."""

    @property
    def untested(self) -> list[Capable]:
        return [capable for capable, row in self.frontier if row is None]

    @property
    def holders(self) -> int:
        return len({period.entry.model_id for period in self.records})

    @property
    def longest_bar(self) -> float:
        """Percentages are drawn against 100, and points against the largest."""
        return max([100.0 if row.percent is not None else float(row.on_scale) for row in self.rows] + [1e-9])


@dataclass(frozen=True, slots=True)
class DocumentGroup:
    """The documents of some kinds: what was read, and which of them report the benchmark."""

    tally: Tally
    pictures_unread: int
    """Posts that do not count as read, because their results may be in a picture that nobody has read."""
    reporting: list[DocumentRead]
    unapproved: int
    """Further documents in which figures were found, none of them approved."""

    @property
    def labs(self) -> int:
        return len({document.lab for document in self.reporting if document.lab})


class BenchmarkPage:
    def __init__(
        self, ledger: Ledger, benchmark: Benchmark, scores: Sequence[Score], capable: Sequence[Capable]
    ) -> None:
        rule = benchmark.ranking
        self.ledger, self.benchmark, self.scores, self._capable = ledger, benchmark, scores, capable
        self.metric = metric_of(benchmark, rule.metric)
        self.companion = metric_of(benchmark, rule.companion_metric) if rule.companion_metric else None
        self.abstract = next((each for each in ledger.abstracts if each.benchmark == benchmark.id), None)
        scored = {score.model_id for score in scores}
        self.models: Mapping[str, Model] = {model.id: model for model in ledger.models if model.id in scored}

    @cached_property
    def documents(self) -> dict[str, DocumentRead]:
        return {each.document_id: each for each in self.ledger.documents_of(self.benchmark.id)}

    @cached_property
    def all_views(self) -> dict[View, ViewSummary]:
        return {view: self._view(view) for view in View}

    @cached_property
    def views(self) -> dict[View, ViewSummary]:
        """Those that a page offers: an empty one is left out."""
        filled = {view: shown for view, shown in self.all_views.items() if shown.rows}
        return filled or {View.ALL: self.all_views[View.ALL]}

    @property
    def first_view(self) -> View:
        return View.CLAIMS if View.CLAIMS in self.views else View.ALL

    @cached_property
    def entries(self) -> dict[View, list[RankableScore]]:
        return {view: entries(self.scores, self.benchmark, view) for view in self.views}

    @cached_property
    def reports(self) -> list[Report]:
        own = replace(self.ledger, scores=tuple(self.scores), documents=tuple(self.documents.values()))
        return reports(own, self.benchmark)

    @cached_property
    def contradictions(self) -> dict[str, list[Score]]:
        return contradictions(self.scores)

    @cached_property
    def disagreements(self) -> dict[str, list[Score]]:
        return disagreements(self.scores, {self.benchmark.id: self.benchmark})

    @cached_property
    def usage(self) -> Usage | None:
        return overview.usage(self.documents.values())

    @cached_property
    def cards(self) -> DocumentGroup:
        return self._documents_of_kinds(CARD_KINDS)

    @cached_property
    def posts(self) -> DocumentGroup:
        return self._documents_of_kinds(_POST_KINDS)

    @property
    def last_card(self) -> DocumentRead | None:
        return next((card for card in self.cards.reporting if card.published), None)

    @property
    def other_reports(self) -> int:
        return sum(report.document.kind not in CARD_KINDS | _POST_KINDS for report in self.reports)

    @property
    def claimed_models(self) -> int:
        ranked = self.entries.get(View.CLAIMS, ())
        return len({entry.model_id for entry in ranked if entry.score.source_kind == SourceKind.LAB_CLAIM})

    @cached_property
    def evidence(self) -> list[tuple[DocumentRead | None, list[Score]]]:
        """Every score, by document, the newest document first."""
        grouped: dict[str, list[Score]] = {}
        for score in sorted(self.scores, key=lambda score: (score.model_label.casefold(), score.interpretation.metric)):
            grouped.setdefault(score.document_id, []).append(score)
        found = [(self.documents.get(document_id), scores) for document_id, scores in sorted(grouped.items())]
        return sorted(found, key=lambda pair: (pair[0] and pair[0].published) or date.min, reverse=True)

    @cached_property
    def by_claim(self) -> dict[str, Score]:
        return {score.claim_id: score for score in self.scores}

    def views_of(self, score: Score) -> list[tuple[View, int]]:
        """Where a score stands for its model, and at which rank."""
        return [(view, ranks[score.claim_id]) for view, ranks in self._ranks.items() if score.claim_id in ranks]

    def scored_elsewhere(self, shown: ViewSummary) -> dict[str, Ranked]:
        """The rows, when every source counts, of the most capable models that this view lacks."""
        lacking = {capable.model.id for capable in shown.untested}
        return {row.model_id: row for row in self.all_views[View.ALL].rows if row.model_id in lacking}

    def labs_in(self, rows: Sequence[Ranked]) -> list[str]:
        return sorted(filter(None, {self.lab_of(row.model_id) for row in rows}), key=str.casefold)

    def lab_of(self, model_id: str) -> str | None:
        return self.lab_name(self.models[model_id].lab_id) if model_id in self.models else None

    def metric_name(self, meaning: Interpretation) -> str:
        metric = self.benchmark.metric(meaning.metric)
        return metric.name if metric else f"{meaning.metric.capitalize()} metric"

    def subset_name(self, subset: str | None) -> str | None:
        return next((each.name for each in self.benchmark.subsets if each.id == subset), None)

    def lab_name(self, lab: str | None) -> str | None:
        return self.ledger.lab_names.get(lab, lab) if lab else None

    def title_of(self, score: Score) -> str:
        document = self.documents.get(score.document_id)
        return document.title if document else score.document_id

    @cached_property
    def _ranks(self) -> dict[View, dict[str, int]]:
        return {view: {row.score.claim_id: row.rank for row in shown.rows} for view, shown in self.views.items()}

    def _view(self, view: View) -> ViewSummary:
        rows = rank(self.scores, self.benchmark, view)
        models = [self.models[row.model_id] for row in rows if row.model_id in self.models]
        return ViewSummary(
            view=view,
            rows=rows,
            leader=overview.leader(self.scores, self.benchmark, view),
            records=record_periods(self.scores, self.benchmark, view),
            tradeoffs=best_tradeoffs(rows, self.benchmark),
            frontier=coverage.frontier(self._capable, rows),
            strongest=coverage.strongest_tested(self._capable, rows),
            last_added=coverage.last_added(rows),
            newest_release=max((model.release_date for model in models if model.release_date), default=None),
        )

    def _documents_of_kinds(self, kinds: frozenset[DocumentKind]) -> DocumentGroup:
        reporting = [report.document for report in self.reports if report.document.kind in kinds]
        cited = {document.document_id for document in reporting}
        rest = [each for each in self.documents.values() if each.kind in kinds and each.document_id not in cited]
        # A launch post reports a benchmark by listing it among its headline results, even in a form with no figure.
        listed = [each for each in rest if each.in_headline and each.kind in _POST_KINDS]
        unapproved = sum(each.outcome == Outcome.CLAIMS and each not in listed for each in rest)
        counted = [each for each in self.documents.values() if each.kind in kinds]
        read = [each for each in counted if each.kind not in _POST_KINDS or RESULTS_ARE_A_PICTURE not in each.warnings]
        return DocumentGroup(coverage.tally(read, kinds), len(counted) - len(read), reporting + listed, unapproved)
