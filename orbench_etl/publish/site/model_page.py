"""Everything that a model's page states. The template only puts it into words."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date
from functools import cached_property
from typing import NamedTuple, cast

from orbench_etl.curate.cross_check import disagreements
from orbench_etl.domain.ledger import BOARD_KINDS, Ledger, Score, View
from orbench_etl.publish.changes.notices import Notice, Notices
from orbench_etl.publish.changes.rankings import Rankings
from orbench_etl.publish.data.dataset import Dataset
from orbench_etl.publish.data.schema import Row
from orbench_etl.publish.site import urls
from orbench_etl.publish.text import MAIN_BENCHMARK, name_of, shown_score

_MOST_RIVALS = 4
_PLACES_NEARBY = 5


class Number(NamedTuple):
    shown: str
    link: str
    caveat: str | None


class Rank(NamedTuple):
    view: str
    place: int
    field: int


class ScoreLine(NamedTuple):
    number: Number
    notes: tuple[str, ...]
    """What was measured, where that is not the plain model on the ranked metric."""
    source_kind: str
    reporter: str | None
    document: str
    date: date | None
    ranks: tuple[Rank, ...]
    is_quotation: bool
    disagreeing: tuple[tuple[Number, str], ...]
    """What other documents give for the same measure, each with its title."""


class BenchmarkScores(NamedTuple):
    id: str
    name: str
    metric: str
    better: str
    lines: tuple[ScoreLine, ...]
    side_by_side: tuple[Number | None, ...]
    """The score that stands for the model when every source counts, and then each rival's."""


class ModelPage(NamedTuple):
    id: str
    name: str
    facts: Row
    """Its row of `models`; empty if the registry no longer has it."""
    benchmarks: tuple[BenchmarkScores, ...]
    rivals: tuple[tuple[str, str], ...]
    """Ids and names."""
    notices: tuple[Notice, ...]
    now_known_as: tuple[str, str] | None


class ModelPages:
    """There is one for each model that has, or ever had, a published score."""

    def __init__(self, ledger: Ledger, dataset: Dataset, notices: Notices, rankings: Rankings) -> None:
        self._ledger, self._names, self._rankings = ledger, notices.models, rankings
        self._documents = dataset.documents.by_id
        self._models = {row["model_id"]: row for row in dataset["models"]}
        self._successors = {former: row["model_id"] for row in dataset["models"] for former in row["former_ids"]}
        self._benchmarks = {row["benchmark"]: row for row in dataset["benchmarks"]}
        self._metrics = {(row["benchmark"], row["metric"]): row for row in dataset["metrics"]}
        self._claims = {row["claim_id"]: row for row in dataset["scores"]}
        self._scores: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for row in dataset["scores"]:
            self._scores[row["model_id"]][row["benchmark"]].append(row)
        self._notices: dict[str | None, list[Notice]] = defaultdict(list)
        for notice in notices.claims.values():
            self._notices[notice.model_id].append(notice)
        self._ranked: dict[str, list[Row]] = defaultdict(list)
        self._standing: dict[tuple[str, str], Row] = {}
        for row in dataset["leaderboard"]:
            self._ranked[row["claim_id"]].append(row)
            if row["view"] == View.ALL:
                self._standing[row["benchmark"], row["model_id"]] = row

    def inputs(self, model_id: str, of_benchmarks: Mapping[str, str]) -> object:
        """All that `page` reads, given a digest of each benchmark's rows and of the documents that they cite."""
        benchmarks = [of_benchmarks[key] for key in sorted(self._scores.get(model_id, ()))]
        own = self._names[model_id], self._models.get(model_id), self._notices.get(model_id)
        return own, self._now_known_as(model_id), benchmarks

    def page(self, model_id: str) -> ModelPage:
        scores, facts = self._scores.get(model_id, {}), self._models.get(model_id, {})
        rivals = self._rivals(model_id)
        order = sorted(scores, key=lambda key: (key != MAIN_BENCHMARK, self._benchmarks[key]["name"].casefold()))
        return ModelPage(
            id=model_id,
            name=facts.get("model_name") or self._names[model_id],
            facts=facts,
            benchmarks=tuple(self._on_benchmark(key, scores[key], [model_id, *rivals]) for key in order),
            rivals=tuple((rival, self._names[rival]) for rival in rivals),
            notices=tuple(self._notices.get(model_id, ())),
            now_known_as=self._now_known_as(model_id),
        )

    def _now_known_as(self, model_id: str) -> tuple[str, str] | None:
        successor = self._successors.get(model_id, "")
        return (successor, self._names[successor]) if successor in self._names else None

    @cached_property
    def _disagreements(self) -> dict[str, list[Score]]:
        return disagreements(self._ledger.scores, {each.id: each for each in self._ledger.benchmarks})

    def _rivals(self, model_id: str) -> list[str]:
        """The models that most often rank next to it."""
        nearness: Counter[str] = Counter()
        for key in self._scores.get(model_id, ()):
            if standing := self._standing.get((key, model_id)):
                place, rows = standing["rank"], self._rankings[key][View.ALL]
                for row in rows[max(0, place - 1 - _PLACES_NEARBY) : place + _PLACES_NEARBY]:
                    nearness[row["model_id"]] += 2 * _PLACES_NEARBY - abs(row["rank"] - place)
        return sorted(nearness.keys() - {model_id}, key=lambda rival: (-nearness[rival], rival))[:_MOST_RIVALS]

    def _on_benchmark(self, key: str, scores: list[Row], compared: list[str]) -> BenchmarkScores:
        benchmark = self._benchmarks[key]
        metric = self._metrics[key, benchmark["ranked_metric"]]
        ordered = sorted(scores, key=lambda row: (-len(self._ranked.get(row["claim_id"], ())), row["date"] or date.max))
        standings = (self._standing.get((key, model_id)) for model_id in compared)
        return BenchmarkScores(
            id=key,
            name=benchmark["name"],
            metric=metric["name"],
            better=metric["better"],
            lines=tuple(self._line(row, benchmark) for row in ordered),
            side_by_side=tuple(number_of(standing) if standing else None for standing in standings),
        )

    def _line(self, row: Row, benchmark: Row) -> ScoreLine:
        metric = self._metrics.get((row["benchmark"], row["metric"]), {}).get("name", f"{row['metric']} metric")
        ranked = self._ranked.get(row["claim_id"], [])
        notes = (
            row["subject"] != "model" and f"{name_of(row)}, a {row['subject']}",
            row["metric"] != benchmark["ranked_metric"] and metric,
            next((f"ranked as {shown_score(r)}, its complement" for r in ranked if r["score"] != row["score"]), None),
            row["setting"] if (row["setting"] or "").casefold() not in (row["caveat"] or "").casefold() else None,
        )
        others = (self._claims[other.claim_id] for other in self._disagreements.get(row["claim_id"], ()))
        views = self._rankings[row["benchmark"]]
        return ScoreLine(
            number=number_of(row),
            notes=tuple(filter(None, notes)),
            source_kind=row["source_kind"],
            reporter=self._ledger.lab_names.get(row["reported_by"], row["reported_by"]),
            document=self._title(row),
            date=self._date(row),
            ranks=tuple(Rank(each["view"], each["rank"], len(views[each["view"]])) for each in ranked),
            is_quotation=bool(row["quoted_from"]),
            disagreeing=tuple((number_of(other), self._title(other)) for other in others),
        )

    def _date(self, score: Row) -> date | None:
        """Its document's, or its own on a board. A board's row that has none goes by its model's release."""
        if score["source_kind"] not in BOARD_KINDS:
            return cast(date | None, self._documents.get(score["document_id"], {}).get("published"))
        return None if score["date"] == self._models.get(score["model_id"], {}).get("release_date") else score["date"]

    def _title(self, score: Row) -> str:
        return str(self._documents.get(score["document_id"], {}).get("title") or score["document_id"])


def number_of(row: Row) -> Number:
    return Number(shown_score(row), urls.claim_link(row["benchmark"], row["claim_id"]), row["caveat"])
