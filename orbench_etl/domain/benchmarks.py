"""A benchmark, as its YAML file describes it."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from orbench_etl.domain.claims import Unit


@dataclass(frozen=True, slots=True)
class Metric:
    id: str
    name: str
    better: Literal["lower", "higher"]
    complement_of: str | None = None
    """The metric that is 100 minus this one."""
    cues: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Subset:
    id: str
    name: str
    cues: tuple[str, ...] = ()
    metrics: tuple[str, ...] = ()
    """The only metrics that can be measured on it; empty for any."""


@dataclass(frozen=True, slots=True)
class RankingRule:
    metric: str
    """This metric ranks, and so does its complement."""
    subset: str | None = None
    """The subset on which scores are comparable; None where the benchmark has only one."""
    unranked_subsets: tuple[str, ...] = ()
    companion_metric: str | None = None
    """Shown beside the ranked metric, from the same document and setting."""


@dataclass(frozen=True, slots=True)
class Board:
    """The headers that the benchmark's official leaderboard may give its columns."""

    model: tuple[str, ...]
    metrics: tuple[tuple[str, tuple[str, ...]], ...]
    ignored: tuple[str, ...] = ()
    unit: Unit = Unit.PERCENT


@dataclass(frozen=True, slots=True)
class Link:
    title: str
    url: str


@dataclass(frozen=True, slots=True)
class About:
    """Facts for the benchmark's page."""

    summary: str | None = None
    makers: str | None = None
    released: date | None = None
    category: str | None = None
    """Benchmarks of one category are shown as related."""
    kind: str | None = None
    level: str | None = None
    grading: str | None = None
    answers: str | None = None
    task_access: str | None = None
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True)
class Benchmark:
    id: str
    name: str
    names: tuple[str, ...]
    metrics: tuple[Metric, ...]
    ranking: RankingRule
    subsets: tuple[Subset, ...] = ()
    namesakes: tuple[str, ...] = ()
    """Longer names that hold one of `names` and mean something else."""
    namesake_topics: tuple[str, ...] = ()
    """Words that, near the name, show that it means something else."""
    categories: tuple[str, ...] = ()
    """Parts of the benchmark whose scores are not the benchmark's score."""
    board: Board | None = None
    about: About = About()
    tracked: bool = False
    digest: str = ""
    """A hash of all that affects extraction. When it changes, stored snapshots are read again."""
