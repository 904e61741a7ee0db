"""Benchmark specs: the shipped ones, and a curator's, one YAML file each."""

import hashlib
import re
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

from orbench_etl.domain.benchmarks import About, Benchmark, Board, Link, Metric, RankingRule, Subset
from orbench_etl.domain.claims import OTHER_METRIC, UNKNOWN_METRIC, UNSPECIFIED_SUBSET, Unit
from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.yaml_file import Key, YamlFile, read_yaml

SHIPPED = Path(__file__).parent / "data" / "benchmarks"
_SUFFIXES = (".yaml", ".yml")
_ID = re.compile(r"[a-z0-9]+(?:[-_.][a-z0-9]+)*")
_RESERVED_IDS = (UNKNOWN_METRIC, OTHER_METRIC, UNSPECIFIED_SUBSET)


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value or []


def _has_words(phrase: str) -> str:
    if isinstance(phrase, str) and not re.search(r"[^\W_]", phrase):
        raise ValueError("Write at least one letter or digit")
    return phrase


def _iso_date(value: object) -> object:
    if isinstance(value, str) and not re.fullmatch(r"\d{4}-\d\d-\d\d", value.strip()):
        raise ValueError("Write the date as year-month-day, such as 2024-05-01")
    return value


_Phrase = Annotated[str, StringConstraints(strip_whitespace=True), BeforeValidator(_has_words)]
_Phrases = Annotated[tuple[_Phrase, ...], BeforeValidator(_listed)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class _Metric(_Strict):
    id: str
    name: str | None = None
    better: Literal["lower", "higher"]
    complement_of: str | None = None
    cues: _Phrases = ()


class _Subset(_Strict):
    id: str
    name: str | None = None
    cues: _Phrases = ()
    metrics: _Phrases = ()


class _Ranking(_Strict):
    metric: str | None = None
    subset: str | None = None
    unranked_subsets: _Phrases = ()
    companion_metric: str | None = None


class _Board(_Strict):
    model: _Phrases = ("model", "model name", "name")
    metrics: dict[str, _Phrases]
    ignored: _Phrases = ()
    unit: Unit = Unit.PERCENT


class _Link(_Strict):
    title: str
    url: Annotated[str, StringConstraints(pattern=r"^https?://")]


class _About(_Strict):
    summary: str | None = None
    makers: str | None = None
    released: Annotated[date, BeforeValidator(_iso_date)] | None = None
    category: str | None = None
    kind: str | None = None
    level: str | None = None
    grading: str | None = None
    answers: str | None = None
    task_access: str | None = None
    links: tuple[_Link, ...] = ()


class _Spec(_Strict):
    id: str | None = None
    name: _Phrase
    names: _Phrases = ()
    namesakes: _Phrases = ()
    namesake_topics: _Phrases = ()
    categories: _Phrases = ()
    metrics: tuple[_Metric, ...] = ()
    subsets: tuple[_Subset, ...] = ()
    ranking: _Ranking | None = None
    board: _Board | None = None
    about: _About | None = None
    tracked: bool = False


def load_benchmarks(folder: Path | None = None) -> dict[str, Benchmark]:
    """The shipped specs, with those in the curator's `folder` added or put in their place."""
    return _shipped() | (_load_folder(folder) if folder and folder.is_dir() else {})


@cache
def _shipped() -> dict[str, Benchmark]:
    return _load_folder(SHIPPED)


def load_benchmark(path: Path) -> Benchmark:
    file = read_yaml(path)
    if file.data is None:
        raise file.error((), "the file is empty. Write at least `name: NAME OF THE BENCHMARK`, or remove it.")
    benchmark = _build(file.validate(_Spec), path)
    _check_ids(benchmark, file)
    _check_references(benchmark, file)
    return replace(benchmark, digest=_digest(benchmark))


def _load_folder(folder: Path) -> dict[str, Benchmark]:
    benchmarks: dict[str, Benchmark] = {}
    paths: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        # Editors and file managers leave hidden companions, such as `._name.yaml`, beside the real file.
        if path.suffix.lower() not in _SUFFIXES or path.name.startswith((".", "~")):
            continue
        benchmark = load_benchmark(path)
        if benchmark.id in paths:
            raise InputError(f"{paths[benchmark.id]} and {path} both describe '{benchmark.id}'. Keep one of them.")
        benchmarks[benchmark.id], paths[benchmark.id] = benchmark, path
    return benchmarks


def _build(spec: _Spec, path: Path) -> Benchmark:
    metrics = tuple(
        Metric(each.id, each.name or _spelt_out(each.id), each.better, each.complement_of, each.cues)
        for each in spec.metrics
    ) or (Metric("score", "Score", "higher"),)
    ranking, about, board = spec.ranking or _Ranking(), spec.about or _About(), spec.board
    return Benchmark(
        id=spec.id or re.sub(r"\s+", "-", path.stem.strip().lower()),
        name=spec.name,
        names=tuple(dict.fromkeys((spec.name, *spec.names))),
        metrics=metrics,
        ranking=RankingRule(
            ranking.metric or metrics[0].id, ranking.subset, ranking.unranked_subsets, ranking.companion_metric
        ),
        subsets=tuple(
            Subset(each.id, each.name or _spelt_out(each.id), each.cues, each.metrics) for each in spec.subsets
        ),
        namesakes=spec.namesakes,
        namesake_topics=spec.namesake_topics,
        categories=spec.categories,
        board=Board(board.model, tuple(board.metrics.items()), board.ignored, board.unit) if board else None,
        about=About(**about.model_dump(exclude={"links"}), links=tuple(Link(x.title, x.url) for x in about.links)),
        tracked=spec.tracked,
    )


def _spelt_out(identifier: str) -> str:
    return identifier.replace("_", " ").capitalize()


def _check_ids(benchmark: Benchmark, file: YamlFile) -> None:
    """Ids become parts of file names, URLs and published columns."""
    groups: list[list[tuple[tuple[Key, ...], str]]] = [
        [(("id",), benchmark.id)],
        [(("metrics", index, "id"), metric.id) for index, metric in enumerate(benchmark.metrics)],
        [(("subsets", index, "id"), subset.id) for index, subset in enumerate(benchmark.subsets)],
    ]
    for group in groups:
        taken = set(_RESERVED_IDS)
        for location, identifier in group:
            if not _ID.fullmatch(identifier):
                raise file.error(location, f"'{identifier}' cannot be an id. Use small letters, digits, '-' and '_'.")
            if identifier in taken:
                raise file.error(location, f"the id '{identifier}' is reserved or stands twice. Choose another.")
            taken.add(identifier)


def _check_references(benchmark: Benchmark, file: YamlFile) -> None:
    known = {"metrics": [each.id for each in benchmark.metrics], "subsets": [each.id for each in benchmark.subsets]}
    rule = benchmark.ranking
    references: list[tuple[tuple[Key, ...], str, str | None]] = [
        (("ranking", "metric"), "metrics", rule.metric),
        (("ranking", "companion_metric"), "metrics", rule.companion_metric),
        (("ranking", "subset"), "subsets", rule.subset),
        *(
            (("board", "metrics", key), "metrics", key)
            for key, _ in (benchmark.board.metrics if benchmark.board else ())
        ),
        *((("ranking", "unranked_subsets"), "subsets", subset) for subset in rule.unranked_subsets),
        *((("metrics", i, "complement_of"), "metrics", x.complement_of) for i, x in enumerate(benchmark.metrics)),
        *((("subsets", i, "metrics"), "metrics", m) for i, x in enumerate(benchmark.subsets) for m in x.metrics),
    ]
    for location, kind, identifier in references:
        if identifier and identifier not in known[kind]:
            choices = f"Use one of: {', '.join(known[kind])}." if known[kind] else f"Add it under `{kind}`."
            raise file.error(location, f"'{identifier}' is not among this file's {kind}. {choices}")


def _digest(benchmark: Benchmark) -> str:
    """Page facts and tracking leave it unchanged, so that editing them rereads nothing."""
    extraction = replace(benchmark, about=About(), tracked=False)
    return hashlib.sha256(repr(extraction).encode()).hexdigest()[:16]
