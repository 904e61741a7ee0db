"""A benchmark's spec. These types are also the schema of its YAML file: each field is a key."""

import hashlib
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from statistics import median
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, StringConstraints, with_config

from orbench_etl.domain.claims import Unit


def _has_words(phrase: str) -> str:
    if not re.search(r"[^\W_]", phrase):
        raise ValueError("Write at least one letter or digit")
    return phrase.strip()


_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
_ANY_CASE = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
_FEWEST_TO_SHOW_THE_METRIC = 3

Phrase = Annotated[str, AfterValidator(_has_words)]
Phrases = Annotated[tuple[Phrase, ...], _ONE_OR_MORE]
Scale = Literal["percent", "points"]


@dataclass(frozen=True, slots=True)
class Metric:
    id: str
    better: Annotated[Literal["lower", "higher"], _ANY_CASE]
    name: str = ""
    scale: Annotated[Scale, _ANY_CASE] = "percent"
    """`percent` is printed as a percentage or a fraction; `points` are ratings, minutes, dollars or marks."""
    complement_of: str | None = None
    """The metric that is 100 minus this one."""
    cues: Phrases = ()
    usual_range: tuple[float, float] | None = None
    """Where most models score. It tells a metric from its complement in a table that names neither."""


@dataclass(frozen=True, slots=True)
class Subset:
    id: str
    name: str = ""
    cues: Phrases = ()
    metrics: Phrases = ()
    """The only metrics that can be measured on it; empty for any."""


@dataclass(frozen=True, slots=True)
class RankingRule:
    metric: str = ""
    """This metric ranks, and so does its complement."""
    subset: str | None = None
    """The subset on which scores are comparable; None where the benchmark has only one."""
    unranked_subsets: Phrases = ()
    companion_metric: str | None = None
    """Shown beside the ranked metric, from the same document and setting."""
    standard: Annotated[tuple[Annotated[Literal["tools", "attempts"], _ANY_CASE], ...], _ONE_OR_MORE] = ()
    """Conditions that belong to the task, so that a score under them is comparable."""
    compare_by: Annotated[Literal["conditions", "subset"], _ANY_CASE] = "conditions"
    """With `subset`, nothing else decides which score stands for a model. The rest still shows in its caveat."""


@dataclass(frozen=True, slots=True)
class Board:
    """The headers that the benchmark's leaderboard may give its columns."""

    metrics: dict[str, Phrases] = field(hash=False)
    model: Phrases = ("model", "model name", "name")
    setting: Phrases = ()
    """Columns that tell a model's rows apart, such as its agent. A row's setting joins all of them."""
    date: Phrases = ()
    ignored: Phrases = ()
    other_columns: Annotated[Literal["stop", "ignore"], _ANY_CASE] = "stop"
    """What a header does that is not listed here."""
    rows: str | None = None
    """In JSON or YAML, the JMESPath of the list of rows."""
    unit: Annotated[Unit, _ANY_CASE] = Unit.PERCENT
    """Of the metrics whose scale is percent."""


@dataclass(frozen=True, slots=True)
class Link:
    title: str
    url: Annotated[str, StringConstraints(pattern=r"^https?://")]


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


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Benchmark:
    id: str
    name: Phrase
    names: Phrases = ()
    """Every name that it is printed under. The loader puts `name` first."""
    family: Phrase | None = None
    """What its versions have in common, such as "Terminal-Bench". Each version is a benchmark of its own."""
    version: Phrase | None = None
    metrics: tuple[Metric, ...] = ()
    ranking: RankingRule = RankingRule()
    subsets: tuple[Subset, ...] = ()
    namesakes: Phrases = ()
    """Longer names that hold one of `names` and mean something else."""
    namesake_topics: Phrases = ()
    """Words that, near the name, show that it means something else."""
    categories: Phrases = ()
    """Parts of the benchmark whose scores are not the benchmark's score."""
    board: Board | None = None
    about: About = About()
    tracked: bool = False

    def metric(self, metric_id: str) -> Metric | None:
        return next((metric for metric in self.metrics if metric.id == metric_id), None)

    def complements(self, metric_id: str) -> set[str]:
        """A spec may declare the pair from either side."""
        pairs = [{metric.id, metric.complement_of} for metric in self.metrics if metric.complement_of]
        return {other for pair in pairs if metric_id in pair for other in pair} - {metric_id}

    def is_in_points(self, metric_id: str) -> bool:
        return any(metric.id == metric_id and metric.scale == "points" for metric in self.metrics)

    def usual_metric(self, percentages: Sequence[Decimal], among: Collection[str]) -> str | None:
        """The one metric in whose usual range the median of several models' scores lies."""
        if len(percentages) < _FEWEST_TO_SHOW_THE_METRIC:
            return None
        middle = median(percentages)
        ranges = {metric.id: metric.usual_range for metric in self.metrics if metric.usual_range and metric.id in among}
        fitting = [metric_id for metric_id, (low, high) in ranges.items() if low <= middle <= high]
        return fitting[0] if len(fitting) == 1 else None

    @property
    def digest(self) -> str:
        """A hash of all that affects claims. Editing `about` or `tracked` leaves it unchanged."""
        return hashlib.sha256(repr(replace(self, about=About(), tracked=False)).encode()).hexdigest()[:16]
