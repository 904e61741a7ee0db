"""Everything that a model's page states, as plain values, so that an unchanged page is known without rendering it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from orbench_etl.domain.ledger import Score, View
from orbench_etl.publish.changes.notices import Notice, Notices
from orbench_etl.publish.changes.rankings import rankings_of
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
    def __init__(
        self,
        dataset: Dataset,
        notices: Notices,
        lab_names: Mapping[str, str],
        disagreements: Mapping[str, Sequence[Score]],
    ) -> None:
        self._names, self._lab_names, self._disagreements = notices.models, lab_names, disagreements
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

        self._rankings = rankings_of(dataset)
        self._ranks: dict[str, list[Rank]] = defaultdict(list)
        self._ranked_as: dict[str, str] = {}
        self._standing: dict[tuple[str, str], tuple[int, Number]] = {}
        for row in dataset["leaderboard"]:
            field = len(self._rankings[row["benchmark"]][row["view"]])
            self._ranks[row["claim_id"]].append(Rank(row["view"], row["rank"], field))
            if row["score"] != self._claims[row["claim_id"]]["score"]:
                self._ranked_as[row["claim_id"]] = f"ranked as {shown_score(row)}, its complement"
            if row["view"] == View.ALL:
                self._standing[row["benchmark"], row["model_id"]] = row["rank"], _number(row)

    def __iter__(self) -> Iterator[ModelPage]:
        """One for each model that has, or ever had, a published score."""
        for model_id, name in self._names.items():
            scores, facts = self._scores.get(model_id, {}), self._models.get(model_id, {})
            rivals = self._rivals(model_id)
            order = sorted(scores, key=lambda key: (key != MAIN_BENCHMARK, self._benchmarks[key]["name"].casefold()))
            successor = self._successors.get(model_id, "")
            yield ModelPage(
                id=model_id,
                name=facts.get("model_name") or name,
                facts=facts,
                benchmarks=tuple(self._on_benchmark(key, scores[key], [model_id, *rivals]) for key in order),
                rivals=tuple((rival, self._names[rival]) for rival in rivals),
                notices=tuple(self._notices.get(model_id, ())),
                now_known_as=(successor, self._names[successor]) if successor in self._names else None,
            )

    def _rivals(self, model_id: str) -> list[str]:
        """The models that most often rank next to it."""
        nearness: Counter[str] = Counter()
        for key in self._scores.get(model_id, ()):
            if standing := self._standing.get((key, model_id)):
                place, rows = standing[0], self._rankings[key][View.ALL]
                for row in rows[max(0, place - 1 - _PLACES_NEARBY) : place + _PLACES_NEARBY]:
                    nearness[row["model_id"]] += 2 * _PLACES_NEARBY - abs(row["rank"] - place)
        return sorted(nearness.keys() - {model_id}, key=lambda rival: (-nearness[rival], rival))[:_MOST_RIVALS]

    def _on_benchmark(self, key: str, scores: list[Row], compared: list[str]) -> BenchmarkScores:
        benchmark = self._benchmarks[key]
        metric = self._metrics[key, benchmark["ranked_metric"]]
        ordered = sorted(scores, key=lambda row: (-len(self._ranks.get(row["claim_id"], ())), row["date"] or date.max))
        standings = (self._standing.get((key, model_id)) for model_id in compared)
        return BenchmarkScores(
            id=key,
            name=benchmark["name"],
            metric=metric["name"],
            better=metric["better"],
            lines=tuple(self._line(row, benchmark) for row in ordered),
            side_by_side=tuple(standing and standing[1] for standing in standings),
        )

    def _line(self, row: Row, benchmark: Row) -> ScoreLine:
        metric = self._metrics.get((row["benchmark"], row["metric"]), {}).get("name", f"{row['metric']} metric")
        notes = (
            row["subject"] != "model" and f"{name_of(row)}, a {row['subject']}",
            row["metric"] != benchmark["ranked_metric"] and metric,
            self._ranked_as.get(row["claim_id"]),
            row["setting"] if (row["setting"] or "").casefold() not in (row["caveat"] or "").casefold() else None,
        )
        others = (self._claims[other.claim_id] for other in self._disagreements.get(row["claim_id"], ()))
        document = self._documents.get(row["document_id"], {})
        return ScoreLine(
            number=_number(row),
            notes=tuple(filter(None, notes)),
            source_kind=row["source_kind"],
            reporter=self._lab_names.get(row["reported_by"], row["reported_by"]),
            document=self._title(row),
            date=document.get("published"),
            ranks=tuple(self._ranks.get(row["claim_id"], ())),
            is_quotation=bool(row["quoted_from"]),
            disagreeing=tuple((_number(other), self._title(other)) for other in others),
        )

    def _title(self, score: Row) -> str:
        return str(self._documents.get(score["document_id"], {}).get("title") or score["document_id"])


def _number(row: Row) -> Number:
    return Number(shown_score(row), urls.claim_link(row["benchmark"], row["claim_id"]), row["caveat"])
