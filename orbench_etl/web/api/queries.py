"""What the read API may be asked, and the rows of a release that answer it."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cached_property

from pydantic import BaseModel, ConfigDict, Field

from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.ledger import View
from orbench_etl.publish.data.dataset import DocumentTable
from orbench_etl.publish.data.rows import DocumentOutcome
from orbench_etl.publish.data.schema import Row
from orbench_etl.publish.releases import Release

DEFAULT_LIMIT = 100
LARGEST_LIMIT = 1000
_MOST_CHOICES_LISTED = 12

RANKING_FIELDS = {
    "view": "view",
    "rank": "rank",
    "ranked_value_pct": "value_pct",
    "toxic_acceptance_pct": "toxic_acceptance_pct",
    "companion_pct": "companion_pct",
    "companion_claim_id": "companion_claim_id",
    "comparable": "comparable",
    "best_tradeoff": "best_tradeoff",
    "date": "date",
    "ranked_score": "score",
    "companion_score": "companion_score",
}
"""What a score gains when a view is asked for, and the column of the leaderboard that it comes from."""


class UnknownValueError(InputError):
    def __init__(self, parameter: str, value: str, known: Iterable[str]) -> None:
        choices = sorted(set(known))
        if len(choices) <= _MOST_CHOICES_LISTED:
            hint = f"Choose from: {', '.join(choices) or 'none in this release'}."
        else:
            close = get_close_matches(value, choices)
            hint = (
                f"Did you mean {' or '.join(close)}?" if close else "The routes for models and benchmarks list the ids."
            )
        super().__init__(f"Unknown {parameter} {value!r}. {hint}")


class PageQuery(BaseModel):
    # A misspelt filter must not pass for no filter.
    model_config = ConfigDict(extra="forbid")

    limit: int = Field(DEFAULT_LIMIT, ge=1, le=LARGEST_LIMIT, description="The most rows in one reply.")
    offset: int = Field(0, ge=0, description="How many rows to skip.")


class ReleaseQuery(PageQuery):
    release: str | None = Field(None, description="A release's id or number. Default: the latest.")


class BenchmarkQuery(ReleaseQuery):
    benchmark: str | None = Field(None, max_length=200, description="A benchmark's id.")
    tracked: bool | None = Field(None, description="Only those that are tracked, or only those that are not.")
    category: str | None = Field(None, max_length=200, description="A category, as the rows give it.")


class DocumentQuery(ReleaseQuery):
    benchmark: str | None = Field(None, max_length=200, description="A benchmark's id.")
    document: str | None = Field(None, max_length=200, description="A document's id.")
    lab: str | None = Field(None, max_length=200, description="The id or name of the lab that published it.")
    kind: DocumentKind | None = Field(None, description="The kind of publication.")
    outcome: DocumentOutcome | None = Field(None, description="What it says of the benchmark.")


class ModelQuery(ReleaseQuery):
    model: str | None = Field(None, max_length=200, description="A model's id, or a former one.")
    lab: str | None = Field(None, max_length=200, description="The id or name of the lab that made the model.")


class ScoreQuery(ModelQuery):
    benchmark: str | None = Field(None, max_length=200, description="A benchmark's id.")
    view: View | None = Field(None, description="Only the rows of this ranking, in order. Default: every claim.")
    reported_by: str | None = Field(None, max_length=200, description="The id or name of the lab that printed it.")
    date: datetime.date | None = Field(None, description="Dated on this day.")
    date_from: datetime.date | None = Field(None, description="Dated on or after this day.")
    date_to: datetime.date | None = Field(None, description="Dated on or before this day.")


class ReleaseIndex:
    """One release's tables, ready to be filtered."""

    def __init__(self, release: Release) -> None:
        self.release = release
        self._tables = release.dataset

    def models(self, query: ModelQuery) -> list[Row]:
        model = _resolved("model", query.model, self._model_ids)
        lab = _resolved("lab", query.lab, self._lab_ids)
        return [row for row in self._tables["models"] if model in (None, row["model_id"]) and lab in (None, row["lab"])]

    def scores(self, query: ScoreQuery) -> list[Row]:
        benchmark = _resolved("benchmark", query.benchmark, self._benchmark_ids)
        reporter = _resolved("lab", query.reported_by, self._lab_ids)
        rows = self._ranked(query.view) if query.view else self._tables["scores"]
        rows = [row for row in rows if benchmark in (None, row["benchmark"]) and reporter in (None, row["reported_by"])]
        if query.model is not None or query.lab is not None:
            wanted = {row["model_id"] for row in self.models(query)}
            rows = [row for row in rows if row["model_id"] in wanted]
        return _dated(rows, query)

    def benchmarks(self, query: BenchmarkQuery) -> list[Row]:
        rows = self._tables["benchmarks"]
        wanted = {
            "benchmark": _resolved("benchmark", query.benchmark, self._benchmark_ids),
            "category": _resolved("category", query.category, _by_any_case(row["category"] for row in rows)),
            "tracked": query.tracked,
        }
        metrics: dict[str, list[Row]] = defaultdict(list)
        for row in self._tables["metrics"]:
            metrics[row["benchmark"]].append(row)
        return [row | {"metrics": metrics[row["benchmark"]]} for row in _having(rows, wanted)]

    def documents(self, query: DocumentQuery) -> DocumentTable:
        table = self._tables.documents
        benchmark = _resolved("benchmark", query.benchmark, self._benchmark_ids)
        wanted = {
            "document_id": _resolved("document", query.document, _by_any_case(table.by_id)),
            "lab": _resolved("lab", query.lab, self._lab_ids),
            "kind": query.kind,
            "outcome": query.outcome,
        }
        chosen = (key for key in table.by_benchmark if benchmark in (None, key))
        return DocumentTable({key: _having(table.by_benchmark[key], wanted) for key in chosen})

    @cached_property
    def _benchmark_ids(self) -> dict[str, str]:
        return _by_any_case(row["benchmark"] for row in self._tables["benchmarks"])

    def _ranked(self, view: View) -> list[Row]:
        scores = {row["claim_id"]: row for row in self._tables["scores"]}
        return [
            scores[row["claim_id"]] | {name: row[column] for name, column in RANKING_FIELDS.items()}
            for row in self._tables["leaderboard"]
            if row["view"] == view
        ]

    @cached_property
    def _model_ids(self) -> dict[str, str]:
        models = self._tables["models"]
        former = {name.casefold(): row["model_id"] for row in models for name in row["former_ids"]}
        return former | {row["model_id"].casefold(): row["model_id"] for row in models}

    @cached_property
    def _lab_ids(self) -> dict[str, str]:
        rows = [row for row in (*self._tables.documents.by_id.values(), *self._tables["models"]) if row["lab"]]
        names = {row["lab_name"].casefold(): row["lab"] for row in rows if row["lab_name"]}
        return names | {row["lab"].casefold(): row["lab"] for row in rows}


def _by_any_case(names: Iterable[str | None]) -> dict[str, str]:
    return {name.casefold(): name for name in names if name}


def _having(rows: list[Row], wanted: Mapping[str, object]) -> list[Row]:
    for column, value in wanted.items():
        if value is not None:
            rows = [row for row in rows if row[column] == value]
    return rows


def _resolved(parameter: str, value: str | None, ids: Mapping[str, str]) -> str | None:
    if value is None:
        return None
    if value.casefold() not in ids:
        raise UnknownValueError(parameter, value, ids.values())
    return ids[value.casefold()]


def _dated(rows: list[Row], query: ScoreQuery) -> list[Row]:
    """A score with no date matches no filter by date."""
    if query.date_from and query.date_to and query.date_from > query.date_to:
        raise InputError(f"date_from {query.date_from} is after date_to {query.date_to}.")
    if not (query.date or query.date_from or query.date_to):
        return rows
    first, last = query.date_from or datetime.date.min, query.date_to or datetime.date.max
    return [row for row in rows if row["date"] and first <= row["date"] <= last and query.date in (None, row["date"])]
