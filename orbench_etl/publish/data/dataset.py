"""The ledger as the rows of the published tables. Nothing here depends on the clock, the home or the release."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from orbench_etl.curate.coverage import by_capability
from orbench_etl.curate.pareto import best_tradeoffs
from orbench_etl.curate.rankings import Ranked, rank
from orbench_etl.curate.records import reigns
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.ledger import DocumentRead, Ledger, Score, View
from orbench_etl.publish.data.schema import NOT_FETCHED, TABLES, Dataset, Row, TableSchema
from orbench_etl.publish.text import one_line, short_quote

TOXIC_ACCEPTANCE = "toxic_acceptance"


def build_dataset(ledger: Ledger) -> Dataset:
    views = [(benchmark, view) for benchmark in ledger.benchmarks if benchmark.tracked for view in View]
    rows: dict[str, Iterable[Row]] = {
        "scores": map(score_row, ledger.scores),
        "leaderboard": (row for benchmark, view in views for row in _leaderboard_rows(ledger, benchmark, view)),
        "records": (row for benchmark, view in views for row in _record_rows(ledger, benchmark, view)),
        "documents": (_document_row(document, ledger) for document in ledger.documents),
        "models": _model_rows(ledger),
        "benchmarks": map(_benchmark_row, ledger.benchmarks),
        "metrics": (
            {**_fields_of(metric), "benchmark": benchmark.id, "metric": metric.id}
            for benchmark in ledger.benchmarks
            for metric in benchmark.metrics
        ),
    }
    return {table.name: _in_shape(table, rows[table.name]) for table in TABLES}


def score_row(score: Score) -> Row:
    place = score.place
    return {
        **_fields_of(score),
        **_fields_of(score.interpretation),
        **_fields_of(place),
        "quote": short_quote(place.quote, score.value),
        "box": " ".join(f"{edge:.2f}" for edge in place.box) if place.box else None,
    }


def _leaderboard_rows(ledger: Ledger, benchmark: Benchmark, view: View) -> Iterator[Row]:
    ranking = rank(ledger.scores, benchmark, view)
    best = {entry.model_id for entry in best_tradeoffs(ranking, benchmark)}
    for row in ranking:
        companion = row.companion.value_pct if row.companion else None
        yield {
            **_ranked_fields(row),
            "view": view,
            "toxic_acceptance_pct": companion if benchmark.ranking.companion_metric == TOXIC_ACCEPTANCE else None,
            "companion_pct": companion,
            "companion_claim_id": row.companion.score.claim_id if row.companion else None,
            "best_tradeoff": row.model_id in best,
        }


def _ranked_fields(row: Ranked) -> Row:
    ranked = {"rank": row.rank, "value_pct": row.value_pct, "comparable": row.comparable, "date": row.date}
    return score_row(row.score) | ranked


def _record_rows(ledger: Ledger, benchmark: Benchmark, view: View) -> Iterator[Row]:
    for reign in reigns(ledger.scores, benchmark, view):
        yield {
            **score_row(reign.entry.score),
            "view": view,
            "value_pct": reign.entry.value_pct,
            "comparable": reign.entry.comparable,
            "start_date": reign.start,
            "end_date": reign.end,
        }


def _document_row(document: DocumentRead, ledger: Ledger) -> Row:
    lab_name = ledger.lab_names.get(document.lab, document.lab) if document.lab else None
    return {
        **_fields_of(document),
        "outcome": document.outcome or NOT_FETCHED,
        "lab_name": lab_name,
        "warnings": tuple(sorted(set(document.warnings))),
        "attribution": document.attribution or lab_name,
    }


def _model_rows(ledger: Ledger) -> Iterator[Row]:
    ranks = {capable.model.id: capable.rank for capable in by_capability(ledger.models)}
    for model in ledger.models:
        index = model.capability_index
        yield {
            "model_id": model.id,
            "model_name": model.name,
            "lab": model.lab_id,
            "release_date": model.release_date,
            "former_ids": tuple(sorted(model.former_ids)),
            "lab_name": model.lab,
            "capability_index": None if index is None else Decimal(str(float(index))),
            "capability_rank": ranks.get(model.id),
            "capability_date": None if index is None else ledger.capability_as_of,
        }


def _benchmark_row(benchmark: Benchmark) -> Row:
    return {
        **_fields_of(benchmark.about),
        "benchmark": benchmark.id,
        "name": benchmark.name,
        "tracked": benchmark.tracked,
        "ranked_metric": benchmark.ranking.metric,
        "companion_metric": benchmark.ranking.companion_metric,
        "comparable_subset": benchmark.ranking.subset,
        "release_date": benchmark.about.released,
        "links": tuple(link.url for link in benchmark.about.links),
    }


def _fields_of(record: Any) -> Row:
    """Like `asdict`, without its deep copy."""
    return {each.name: getattr(record, each.name) for each in fields(record)}


def _in_shape(table: TableSchema, rows: Iterable[Row]) -> list[Row]:
    """Only the table's columns, and in an order that does not depend on the database."""
    shaped = [{column.name: _plain(row[column.name]) for column in table.columns} for row in rows]
    view_order = {view.value: place for place, view in enumerate(View)}
    return sorted(shaped, key=lambda row: [view_order[row[key]] if key == "view" else row[key] for key in table.key])


def _plain(value: Any) -> Any:
    """As it will be read back from a file, so that rows compare equal across releases and formats."""
    if isinstance(value, str):
        return one_line(value) or None
    if isinstance(value, tuple):
        return [item for item in map(one_line, value) if item]
    if isinstance(value, datetime):
        return value.replace(tzinfo=value.tzinfo or UTC, microsecond=0).astimezone(UTC)
    return value
