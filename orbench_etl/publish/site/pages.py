"""Which pages a release has, and what each is made from. A page whose inputs are as before is not rendered again."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cache, partial

from markupsafe import Markup

from orbench_etl.curate import overview
from orbench_etl.curate.coverage import by_capability
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.ledger import Ledger, View
from orbench_etl.publish.changes.notices import Notice, Notices
from orbench_etl.publish.changes.rankings import rankings_of
from orbench_etl.publish.data.dataset import Dataset
from orbench_etl.publish.data.from_ledger import scores_by_benchmark
from orbench_etl.publish.digests import digest_of
from orbench_etl.publish.site import urls
from orbench_etl.publish.site.benchmark_page import BenchmarkPage
from orbench_etl.publish.site.directories import (
    BenchmarkCard,
    benchmark_card,
    benchmarks_scored,
    search_index,
    unmatched_names,
)
from orbench_etl.publish.site.model_page import ModelPages
from orbench_etl.publish.site.render import STATIC_FILES, SiteFacts, render, static_file
from orbench_etl.publish.text import MAIN_BENCHMARK
from orbench_etl.publish.writer import ReleaseWriter

_FEWEST_RELATED, _MOST_RELATED = 8, 12
_SAID_OF_A_DOCUMENT = ("document_id", "title", "kind", "lab", "url", "published", "licence", "attribution")


def front_benchmark(ledger: Ledger) -> Benchmark | None:
    tracked = (each for each in ledger.benchmarks if each.tracked)
    return min(tracked, key=lambda each: (each.id != MAIN_BENCHMARK, each.id), default=None)


class Pages:
    def __init__(
        self, writer: ReleaseWriter, site: SiteFacts, made: datetime, ledger: Ledger, dataset: Dataset, notices: Notices
    ) -> None:
        self._writer, self._site, self._made = writer, site, made
        self._ledger, self._dataset, self._notices = ledger, dataset, notices
        self._scores = scores_by_benchmark(ledger)
        self._capable = by_capability(ledger.models)
        self._rankings = rankings_of(dataset)
        self._cards = {
            each.id: benchmark_card(each, self._scores.get(each.id, ()), self._rankings.get(each.id, {}))
            for each in ledger.benchmarks
        }
        self._labs = digest_of(sorted(ledger.lab_names.items()))
        self._coverage = digest_of(
            ledger.documents,
            ledger.capability_as_of,
            [(each.rank, each.model.id, each.model.name) for each in self._capable],
        )
        self._evidence = {key: self._evidence_digest(key) for key in self._scores}
        self._retired: dict[str, list[Notice]] = defaultdict(list)
        for notice in notices.claims.values():
            self._retired[notice.benchmark].append(notice)

    def write(self, release_id: str) -> None:
        for name in STATIC_FILES:
            self._writer.write(name, static_file(name))
        front = front_benchmark(self._ledger)
        for key, name in self._notices.benchmarks.items():
            if key in self._scores:
                self._tracked_benchmark(self._cards[key].benchmark, release_id if front and key == front.id else None)
            else:
                self._untracked_benchmark(key, name)
        self._models()
        self._directories(is_front=front is None)
        root = self._site.absolute("")
        self._page(urls.NOT_FOUND_PAGE, "not_found.html", root=root)
        if self._site.public_url:
            self._page(urls.SITEMAP, "sitemap.xml", names=list(self._names_to_index()))

    def _page(self, name: str, template: str, **context: object) -> None:
        """For a context of plain values, which are their own inputs."""
        self._writer.make(
            name, (self._site, context), partial(render, template, name, self._site, self._made, **context)
        )

    def _evidence_digest(self, key: str) -> str:
        """Of a benchmark's rows, and of what pages say about the documents that they cite."""
        cited = (self._dataset.documents.by_id.get(each, {}) for each in {s.document_id for s in self._scores[key]})
        said = sorted(repr([row.get(column) for column in _SAID_OF_A_DOCUMENT]) for row in cited)
        return digest_of(self._dataset.inputs[key], said)

    def _tracked_benchmark(self, benchmark: Benchmark, front_of_release: str | None) -> None:
        """The front page names its release, and so is always new."""
        key, scores = benchmark.id, self._scores[benchmark.id]
        facts = BenchmarkPage(self._ledger, benchmark, scores, self._capable)
        ranked = (self._site, self._dataset.inputs[key], digest_of(facts.models), self._labs)

        def page(template: str, name: str, /, **context: object) -> bytes:
            return render(template, name, self._site, self._made, facts=facts, **context)

        for view in View:
            name = urls.embed_page(key, view)
            self._writer.make(name, ranked, partial(page, "embed.html", name, view=view))

        name, retired = urls.evidence_page(key), self._retired[key]
        self._writer.make(
            name, (ranked, self._evidence[key], retired), partial(page, "evidence.html", name, retired=retired)
        )

        related = self._related(benchmark)
        name = urls.FRONT_PAGE if front_of_release else urls.benchmark_page(key)
        charts = self._writer.part(
            f"charts-{key}.part", ranked, lambda: page("sections/charts.html", name, **_charts(facts))
        )
        context = {"related": related, "release": front_of_release}
        main = cache(lambda: page("benchmark.html", name, charts=Markup(charts().decode()), **context))
        for each in dict.fromkeys([urls.benchmark_page(key), name]):
            self._writer.make(each, (ranked, self._coverage, related, facts.abstract, front_of_release), main)

    def _related(self, benchmark: Benchmark) -> list[BenchmarkCard]:
        """Those that are tracked, filled up with others where they are few."""
        cards = [self._cards[other.id] for other in overview.related(benchmark, self._ledger.benchmarks)]
        tracked = [card for card in cards if card.benchmark.tracked][:_MOST_RELATED]
        return (
            tracked + [card for card in cards if not card.benchmark.tracked][: max(0, _FEWEST_RELATED - len(tracked))]
        )

    def _untracked_benchmark(self, key: str, name: str) -> None:
        self._page(urls.benchmark_page(key), "untracked.html", key=key, benchmark_name=name, retired=[])
        self._page(urls.evidence_page(key), "untracked.html", key=key, benchmark_name=name, retired=self._retired[key])
        for view in View:
            self._page(urls.embed_page(key, view), "untracked_embed.html", key=key, benchmark_name=name)

    def _models(self) -> None:
        pages = ModelPages(self._ledger, self._dataset, self._notices, self._rankings)

        def page(name: str, model_id: str) -> bytes:
            return render("model.html", name, self._site, self._made, model=pages.page(model_id))

        for model_id in self._notices.models:
            name, inputs = urls.model_page(model_id), pages.inputs(model_id, self._evidence)
            self._writer.make(name, (self._site, self._labs, inputs), partial(page, name, model_id))

    def _directories(self, *, is_front: bool) -> None:
        cards = sorted(self._cards.values(), key=lambda card: card.benchmark.name.casefold())
        counts = {key: len(scores) for key, scores in self._scores.items()}
        for name in (urls.BENCHMARKS_PAGE, urls.FRONT_PAGE) if is_front else (urls.BENCHMARKS_PAGE,):
            self._page(name, "benchmarks.html", cards=cards, counts=counts)

        scored, unmatched = benchmarks_scored(self._ledger), unmatched_names(self._dataset)
        models = sorted(self._dataset["models"], key=lambda row: (row["model_name"].casefold(), row["model_id"]))
        rows = [(row, scored[row["model_id"]]) for row in models]
        self._page(urls.MODELS_PAGE, "models.html", models=rows, unmatched=unmatched)
        self._writer.write(urls.SEARCH_INDEX, search_index(cards, self._ledger.models, scored, unmatched))

    def _names_to_index(self) -> Iterator[str]:
        front = front_benchmark(self._ledger)
        yield from (urls.FRONT_PAGE, urls.BENCHMARKS_PAGE, urls.MODELS_PAGE, urls.CHANGES_PAGE)
        yield from (urls.benchmark_page(key) for key in self._scores if front and key != front.id)
        yield from map(urls.evidence_page, self._scores)
        yield from map(urls.model_page, sorted({score.model_id for score in self._ledger.scores if score.model_id}))


def _charts(facts: BenchmarkPage) -> dict[str, object]:
    if not facts.views[facts.first_view].rows:
        return {"over_time": None, "tradeoff": None}
    from orbench_etl.publish.site import charts

    return {"over_time": charts.over_time(facts), "tradeoff": charts.tradeoff(facts)}
