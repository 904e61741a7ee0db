"""The benchmarks that a home knows, and which of them it tracks."""

from collections.abc import Iterable
from dataclasses import replace

from sqlmodel import col, select

from orbench_etl.catalog.benchmarks import load_benchmarks
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.extract.matching import name_key
from orbench_etl.pipeline.review.audit_log import record_event
from orbench_etl.review.decisions import Step
from orbench_etl.review.vocabulary import Action
from orbench_etl.store.home import Home
from orbench_etl.store.tables.facts import Fact

SPECS_FOLDER = "benchmarks"
_FACT_PREFIX = "tracked:"


def benchmarks(home: Home) -> dict[str, Benchmark]:
    """A curator's `track` or `untrack` wins over what the spec says."""
    with home.read() as session:
        facts = session.exec(select(Fact).where(col(Fact.name).startswith(_FACT_PREFIX)))
        chosen = {fact.name.removeprefix(_FACT_PREFIX): fact.value == "yes" for fact in facts}
    specs = load_benchmarks(home.path / SPECS_FOLDER)
    return specs | {key: replace(specs[key], tracked=tracked) for key, tracked in chosen.items() if key in specs}


def tracked_benchmarks(home: Home) -> list[Benchmark]:
    return [benchmark for benchmark in benchmarks(home).values() if benchmark.tracked]


def get_benchmark(home: Home, benchmark_id: str) -> Benchmark:
    known = benchmarks(home)
    if benchmark_id not in known:
        raise NotFoundError(
            f"There is no benchmark {benchmark_id!r}. Use one of {', '.join(sorted(known))}, "
            f"or add its spec to {home.path / SPECS_FOLDER}."
        )
    return known[benchmark_id]


def find_benchmark(catalog: dict[str, Benchmark], text: str) -> Benchmark | None:
    """By its id, or by any of its names in any spelling."""
    key = name_key(text)
    return catalog.get(text) or next((each for each in catalog.values() if key in map(name_key, each.names)), None)


def set_tracked(home: Home, benchmark_ids: Iterable[str], *, tracked: bool, by: str | Step | None = None) -> None:
    """With `by`, it stands in the history."""
    step = Step.by(by) if by else None
    chosen = [get_benchmark(home, each) for each in benchmark_ids]
    with home.write() as session:
        for benchmark in chosen:
            session.merge(Fact(name=_FACT_PREFIX + benchmark.id, value="yes" if tracked else "no"))
    for benchmark in chosen if step else ():
        record_event(home, Action.TRACK if tracked else Action.UNTRACK, benchmark.id, step)
