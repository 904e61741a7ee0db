"""The ledger as the rows of the published tables. Nothing here depends on the clock, the home or the release."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal

from pydantic import ValidationError

from orbench_etl.curate.caveats import caveat_of, conditions_of
from orbench_etl.curate.coverage import by_capability
from orbench_etl.curate.pareto import best_tradeoffs
from orbench_etl.curate.rankings import rank
from orbench_etl.curate.records import record_periods
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.documents import Outcome
from orbench_etl.domain.errors import OrbenchError
from orbench_etl.domain.ledger import DocumentRead, Ledger, Score, View
from orbench_etl.publish.data import rows
from orbench_etl.publish.data.dataset import Dataset, DocumentTable
from orbench_etl.publish.data.schema import (
    BENCHMARKS,
    BY_BENCHMARK,
    LEADERBOARD,
    METRICS,
    MODELS,
    RECORDS,
    SCORES,
    Row,
    TableSchema,
)
from orbench_etl.publish.digests import code_version, digest_of
from orbench_etl.publish.text import short_quote

_TOXIC_ACCEPTANCE = "toxic_acceptance"
_VIEW_ORDER = {view.value: place for place, view in enumerate(View)}


def build_dataset(
    ledger: Ledger, absent_rows_for: Collection[str] | None = None, previous: Dataset | None = None
) -> Dataset:
    """`documents` lists `absent` rows for the benchmarks in `absent_rows_for`, and by default for all.

    A benchmark whose spec and scores are as in `previous` keeps the rows that it has there.
    """
    scores = scores_by_benchmark(ledger)
    inputs = {each.id: digest_of(code_version(), each, scores[each.id]) for each in ledger.benchmarks if each.tracked}
    kept = {key for key, digest in inputs.items() if previous and previous.inputs.get(key) == digest}
    changed = [benchmark for benchmark in ledger.benchmarks if benchmark.tracked and benchmark.id not in kept]

    def kept_rows(table: TableSchema) -> list[Row]:
        if previous and kept and table in BY_BENCHMARK:
            return [row for row in previous[table.name] if row["benchmark"] in kept]
        return []

    views = [(scores[benchmark.id], benchmark, view) for benchmark in changed for view in View]
    built: dict[TableSchema, Iterable[rows.RowModel]] = {
        SCORES: (_score_row(score, benchmark) for benchmark in changed for score in scores[benchmark.id]),
        LEADERBOARD: (row for view in views for row in _leaderboard_rows(*view)),
        RECORDS: (row for view in views for row in _record_rows(*view)),
        MODELS: _model_rows(ledger),
        BENCHMARKS: map(_benchmark_row, ledger.benchmarks),
        METRICS: (row for benchmark in ledger.benchmarks for row in _metric_rows(benchmark)),
    }
    try:
        tables = {table.name: _in_order(table, [*kept_rows(table), *map(vars, new)]) for table, new in built.items()}
        documents = _document_table(ledger, scores, absent_rows_for)
    except ValidationError as error:
        fault = error.errors()[0]
        raise OrbenchError(
            f"A published row cannot have the {fault['loc'][0]} {fault['input']!r}: {fault['msg']}. "
            "Correct or withdraw what it comes from."
        ) from error
    return Dataset.of(tables, documents, inputs)


def scores_by_benchmark(ledger: Ledger) -> dict[str, list[Score]]:
    """For each tracked benchmark, in the order of their ids."""
    grouped: dict[str, list[Score]] = {key: [] for key in sorted(each.id for each in ledger.benchmarks if each.tracked)}
    for score in ledger.scores:
        grouped.get(score.benchmark, []).append(score)
    return grouped


def _in_order(table: TableSchema, cells: Iterable[Row]) -> list[Row]:
    """In an order that does not depend on the database."""
    return sorted(cells, key=lambda row: [_VIEW_ORDER[row[key]] if key == "view" else row[key] for key in table.key])


def _document_table(
    ledger: Ledger, scores: Mapping[str, list[Score]], absent_rows_for: Collection[str] | None
) -> DocumentTable:
    cells: dict[int, Row] = {}

    def shared_row(document: DocumentRead, benchmark: str) -> Row:
        if id(document) not in cells:
            row = vars(_document_row(document, benchmark, ledger))
            cells[id(document)] = {name: cell for name, cell in row.items() if name != "benchmark"}
        return cells[id(document)]

    def listed(benchmark: str) -> Iterable[DocumentRead]:
        documents = ledger.documents_of(benchmark)
        if absent_rows_for is None or benchmark in absent_rows_for:
            return documents
        cited = {score.document_id for score in scores[benchmark]}
        return (each for each in documents if each.outcome is not Outcome.ABSENT or each.document_id in cited)

    return DocumentTable({key: [shared_row(each, key) for each in listed(key)] for key in scores})


def _score_row(score: Score, benchmark: Benchmark) -> rows.ScoreRow:
    meaning, place = score.interpretation, score.place
    return rows.ScoreRow(
        claim_id=score.claim_id,
        benchmark=score.benchmark,
        model_id=score.model_id,
        model_name=score.model_name,
        model_label=score.model_label,
        setting=meaning.setting,
        subject=meaning.subject,
        metric=meaning.metric,
        subset=meaning.subset,
        sample_size=meaning.sample_size,
        value=score.value,
        value_pct=score.value_pct,
        source_kind=score.source_kind,
        reported_by=score.reported_by,
        date=score.date,
        url=score.url,
        sha256=score.sha256,
        page=place.page,
        locator=place.locator,
        section=place.section,
        quote=short_quote(place.quote, score.value),
        decided_by=score.decided_by,
        decided_at=score.decided_at,
        unit=meaning.unit,
        interval=score.interval,
        document_id=score.document_id,
        other_locators=list(score.other_locators),
        form=place.form,
        box=" ".join(f"{edge:.2f}" for edge in place.box) if place.box else None,
        anchor=place.anchor,
        score=score.on_scale,
        warnings=sorted(score.warnings),
        quoted_from=score.quoted_from,
        caveat=caveat_of(score, benchmark),
        conditions=list(conditions_of(score).terms),
        picture_sha256=place.picture,
    )


def _leaderboard_rows(scores: list[Score], benchmark: Benchmark, view: View) -> Iterator[rows.LeaderboardRow]:
    ranking = rank(scores, benchmark, view)
    best = {entry.model_id for entry in best_tradeoffs(ranking, benchmark)}
    for entry in ranking:
        score, companion = entry.score, entry.companion.percent if entry.companion else None
        yield rows.LeaderboardRow(
            benchmark=benchmark.id,
            view=view,
            rank=entry.rank,
            model_id=entry.model_id,
            model_name=score.model_name,
            value_pct=entry.percent,
            toxic_acceptance_pct=companion if benchmark.ranking.companion_metric == _TOXIC_ACCEPTANCE else None,
            subset=score.interpretation.subset,
            comparable=entry.comparable,
            date=entry.date,
            source_kind=score.source_kind,
            claim_id=score.claim_id,
            setting=score.interpretation.setting,
            reported_by=score.reported_by,
            companion_pct=companion,
            companion_claim_id=entry.companion.score.claim_id if entry.companion else None,
            best_tradeoff=entry.model_id in best,
            score=entry.on_scale,
            caveat=entry.caveat,
            companion_score=entry.companion.on_scale if entry.companion else None,
        )


def _record_rows(scores: list[Score], benchmark: Benchmark, view: View) -> Iterator[rows.RecordRow]:
    for period in record_periods(scores, benchmark, view):
        entry = period.entry
        yield rows.RecordRow(
            benchmark=benchmark.id,
            view=view,
            model_id=entry.model_id,
            value_pct=entry.percent,
            start_date=period.start,
            end_date=period.end,
            model_name=entry.score.model_name,
            comparable=entry.comparable,
            claim_id=entry.score.claim_id,
            score=entry.on_scale,
            caveat=entry.caveat,
        )


def _document_row(document: DocumentRead, benchmark: str, ledger: Ledger) -> rows.DocumentRow:
    lab_name = ledger.lab_names.get(document.lab, document.lab) if document.lab else None
    return rows.DocumentRow(
        benchmark=benchmark,
        lab=document.lab,
        kind=document.kind,
        title=document.title,
        url=document.url,
        published=document.published,
        sha256=document.sha256,
        outcome=document.outcome.value if document.outcome else "not_read" if document.sha256 else "not_fetched",
        document_id=document.document_id,
        lab_name=lab_name,
        in_headline=document.in_headline,
        warnings=sorted(set(document.warnings)),
        licence=document.licence,
        attribution=document.attribution or lab_name,
    )


def _model_rows(ledger: Ledger) -> Iterator[rows.ModelRow]:
    ranks = {capable.model.id: capable.rank for capable in by_capability(ledger.models)}
    for model in ledger.models:
        index = model.capability_index
        yield rows.ModelRow(
            model_id=model.id,
            model_name=model.name,
            lab=model.lab_id,
            release_date=model.release_date,
            former_ids=sorted(model.former_ids),
            lab_name=model.lab,
            capability_index=None if index is None else Decimal(str(float(index))),
            capability_rank=ranks.get(model.id),
            capability_date=None if index is None else ledger.capability_as_of,
        )


def _benchmark_row(benchmark: Benchmark) -> rows.BenchmarkRow:
    about = benchmark.about
    return rows.BenchmarkRow(
        benchmark=benchmark.id,
        name=benchmark.name,
        tracked=benchmark.tracked,
        ranked_metric=benchmark.ranking.metric,
        companion_metric=benchmark.ranking.companion_metric,
        comparable_subset=benchmark.ranking.subset,
        summary=about.summary,
        makers=about.makers,
        release_date=about.released,
        category=about.category,
        kind=about.kind,
        level=about.level,
        grading=about.grading,
        answers=about.answers,
        task_access=about.task_access,
        links=[link.url for link in about.links],
        family=benchmark.family,
        version=benchmark.version,
    )


def _metric_rows(benchmark: Benchmark) -> Iterator[rows.MetricRow]:
    for metric in benchmark.metrics:
        yield rows.MetricRow(
            benchmark=benchmark.id,
            metric=metric.id,
            name=metric.name,
            better=metric.better,
            complement_of=metric.complement_of,
            scale=metric.scale,
        )
