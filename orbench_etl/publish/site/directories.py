"""What the directories and the search box list: every benchmark, every model, and the names that match no model."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from orbench_etl.curate.overview import Leader
from orbench_etl.curate.rankings import metric_of, rank
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.ledger import Ledger, Score, View
from orbench_etl.domain.models import Model
from orbench_etl.publish.data.dataset import Dataset
from orbench_etl.publish.data.schema import Row
from orbench_etl.publish.site import urls
from orbench_etl.publish.site.model_page import Number, number_of
from orbench_etl.publish.text import counted


class BenchmarkCard(NamedTuple):
    """A benchmark as other pages mention it."""

    benchmark: Benchmark
    view: View = View.ALL
    leader: Leader | None = None

    @property
    def better(self) -> str:
        return metric_of(self.benchmark, self.benchmark.ranking.metric).better


class UnmatchedName(NamedTuple):
    """A printed name that has published scores and no model, and so no page."""

    name: str
    anchor: str
    scores: list[tuple[str, Number, str]]
    """Each with its benchmark's name, and its metric and setting where they need saying."""


def benchmark_card(benchmark: Benchmark, scores: Iterable[Score], views: Mapping[str, Sequence[Row]]) -> BenchmarkCard:
    """The published rankings name the leader, so only that model's scores are ranked again."""
    for view in (View.CLAIMS, View.ALL):
        if rows := views.get(view):
            model_id, everyone = rows[0]["model_id"], [row["model_id"] for row in views[View.ALL]]
            [row] = rank((each for each in scores if each.model_id == model_id), benchmark, view)
            return BenchmarkCard(benchmark, view, Leader(row, len(rows), everyone.index(model_id) + 1, len(everyone)))
    return BenchmarkCard(benchmark)


def benchmarks_scored(ledger: Ledger) -> Counter[str | None]:
    """By model, on how many benchmarks it has a score."""
    return Counter(model_id for model_id, _ in {(score.model_id, score.benchmark) for score in ledger.scores})


def unmatched_names(dataset: Dataset) -> list[UnmatchedName]:
    benchmarks = {row["benchmark"]: row["name"] for row in dataset["benchmarks"]}
    found = defaultdict(list)
    for row in (row for row in dataset["scores"] if not row["model_id"]):
        notes = "; ".join(filter(None, (dataset.other_metric(row), row["setting"])))
        found[row["model_label"]].append((benchmarks[row["benchmark"]], number_of(row), notes))
    return [
        UnmatchedName(name, urls.name_anchor(name), sorted(found[name], key=lambda each: each[0].casefold()))
        for name in sorted(found, key=lambda name: (name.casefold(), name))
    ]


def search_index(
    cards: Sequence[BenchmarkCard], models: Iterable[Model], scored: Counter[str | None], names: Sequence[UnmatchedName]
) -> bytes:
    """Each entry is a name, a note, a link and other spellings. What has scores comes first."""
    first, later = [], []
    for benchmark in (card.benchmark for card in cards):
        spellings = " ".join((benchmark.id, *benchmark.names))
        if benchmark.tracked:
            first.append([benchmark.name, "Benchmark", urls.benchmark_page(benchmark.id), spellings])
        else:
            later.append([benchmark.name, "Benchmark, not tracked", f"{urls.BENCHMARKS_PAGE}#untracked", spellings])
    for model in sorted(models, key=lambda model: (-scored[model.id], model.id)):
        spellings = " ".join((model.id, model.lab, *model.aliases, *model.former_ids))
        if count := scored[model.id]:
            first.append(
                [model.name, f"{model.lab}, {counted(count, 'benchmark')}", urls.model_page(model.id), spellings]
            )
        else:
            later.append([model.name, f"{model.lab}, no score yet", f"{urls.MODELS_PAGE}#unscored", spellings])
    for each in names:
        note = f"As printed, {counted(len(each.scores), 'score')}"
        first.append([each.name, note, f"{urls.MODELS_PAGE}#{each.anchor}", ""])
    return f"self.orbenchSearch = {json.dumps(first + later, separators=(',', ':'))};\n".encode()
