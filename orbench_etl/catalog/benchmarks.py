"""Loads benchmark specs: the shipped catalog, and a curator's files. Each is parsed once."""

import math
import os
import re
import time
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ConfigDict, RootModel

from orbench_etl.domain.benchmarks import Benchmark, Metric
from orbench_etl.domain.claims import OTHER_METRIC, UNKNOWN_METRIC, UNSPECIFIED_SUBSET, Unit
from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.dates import parse_date
from orbench_etl.inputs.text import read_bytes
from orbench_etl.inputs.yaml_file import Key, YamlFile, read_yaml

SHIPPED = Path(__file__).parent / "data" / "benchmarks"
_SUFFIXES = (".yaml", ".yml")
_ID = re.compile(r"[a-z0-9]+(?:[-_.][a-z0-9]+)*")
_RESERVED_IDS = (UNKNOWN_METRIC, OTHER_METRIC, UNSPECIFIED_SUBSET)
# A file that changed more recently than this could change again without its time showing it.
_CLOCK_TICK_SECONDS = 2
_DEFAULT_METRIC = Metric("score", "higher")


class _SpecFile(RootModel[Benchmark]):
    """Keeps the validator, which would otherwise be built again for each file."""

    model_config = ConfigDict(defer_build=True)


def load_benchmarks(folder: Path | None = None) -> dict[str, Benchmark]:
    """The shipped specs, with those in the curator's `folder` added or put in their place."""
    return _shipped() | (_load_folder(folder) if folder and folder.is_dir() else {})


def load_benchmark(path: Path) -> Benchmark:
    """One spec, checked. The file is parsed again only when its bytes have changed."""
    return _parsed(path, read_bytes(path))


@cache
def _shipped() -> dict[str, Benchmark]:
    # Every command loads these, so they go through libyaml, and a test makes the checks that a curator's file gets.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    entries = (entry for path in sorted(SHIPPED.iterdir()) for entry in yaml.load_all(path.read_bytes(), loader))
    return {entry["id"]: _with_defaults(_SpecFile.model_validate(entry).root) for entry in entries}


def _load_folder(folder: Path) -> dict[str, Benchmark]:
    # Editors and file managers leave hidden companions, such as `._name.yaml`, beside the real file.
    files = [x for x in os.scandir(folder) if x.name.lower().endswith(_SUFFIXES) and not x.name.startswith((".", "~"))]
    stamps = tuple(sorted((file.name, _last_changed(file)) for file in files))
    is_settled = all(time.time() - changed > _CLOCK_TICK_SECONDS for _, changed in stamps)
    return (_read_folder if is_settled else _read_folder.__wrapped__)(folder, stamps)


def _last_changed(file: os.DirEntry[str]) -> float:
    try:
        return max(file.stat().st_mtime, file.stat().st_ctime)
    except OSError:  # Reading the file will name the cause.
        return math.inf


@lru_cache(maxsize=8)
def _read_folder(folder: Path, stamps: tuple[tuple[str, float], ...]) -> dict[str, Benchmark]:
    benchmarks: dict[str, Benchmark] = {}
    paths: dict[str, Path] = {}
    for path in (folder / name for name, _ in stamps):
        benchmark = load_benchmark(path)
        if benchmark.id in paths:
            raise InputError(f"{paths[benchmark.id]} and {path} both describe '{benchmark.id}'. Keep one of them.")
        benchmarks[benchmark.id], paths[benchmark.id] = benchmark, path
    return benchmarks


@lru_cache(maxsize=10_000)
def _parsed(path: Path, _content: bytes) -> Benchmark:
    file = read_yaml(path)
    if not isinstance(file.data, dict):
        fault = "the file is empty" if file.data is None else "a spec is `key: value` pairs"
        raise file.error((), f"{fault}. Write at least `name: NAME OF THE BENCHMARK`, or remove the file.")
    keys = {"id": re.sub(r"\s+", "-", path.stem.strip().lower())} | _without_blanks(file.data)
    if isinstance(about := keys.get("about"), dict) and isinstance(about.get("released"), str):
        try:
            about["released"] = parse_date(about["released"])
        except InputError as error:
            raise file.error(("about", "released"), str(error)) from error
    benchmark = _with_defaults(file.validate(_SpecFile, keys).root)
    _check_ids(benchmark, file)
    _check_references(benchmark, file)
    _check_scales(benchmark, file)
    _check_rows(benchmark, file)
    return benchmark


def _without_blanks(value: Any) -> Any:
    """A key with nothing after it takes its default."""
    if isinstance(value, dict):
        return {key: _without_blanks(each) for key, each in value.items() if each not in (None, "")}
    return [_without_blanks(each) for each in value] if isinstance(value, list) else value


def _with_defaults(spec: Benchmark) -> Benchmark:
    """Fills in the defaults that depend on other keys."""
    metrics = spec.metrics or (_DEFAULT_METRIC,)
    return replace(
        spec,
        names=tuple(dict.fromkeys((spec.name, *spec.names))),
        metrics=tuple(each if each.name else replace(each, name=_spelt_out(each.id)) for each in metrics),
        subsets=tuple(each if each.name else replace(each, name=_spelt_out(each.id)) for each in spec.subsets),
        ranking=replace(spec.ranking, metric=spec.ranking.metric or metrics[0].id),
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
        *((("board", "metrics", key), "metrics", key) for key in (benchmark.board.metrics if benchmark.board else ())),
        *((("ranking", "unranked_subsets"), "subsets", subset) for subset in rule.unranked_subsets),
        *((("metrics", i, "complement_of"), "metrics", x.complement_of) for i, x in enumerate(benchmark.metrics)),
        *((("subsets", i, "metrics"), "metrics", m) for i, x in enumerate(benchmark.subsets) for m in x.metrics),
    ]
    for location, kind, identifier in references:
        if identifier and identifier not in known[kind]:
            choices = f"Use one of: {', '.join(known[kind])}." if known[kind] else f"Add it under `{kind}`."
            raise file.error(location, f"'{identifier}' is not among this file's {kind}. {choices}")


def _check_scales(benchmark: Benchmark, file: YamlFile) -> None:
    for index, metric in enumerate(benchmark.metrics):
        if metric.scale == "points" and benchmark.complements(metric.id):
            raise file.error(("metrics", index, "scale"), "points have no complement. Remove `complement_of`.")
    board = benchmark.board
    if board and board.unit is Unit.POINTS and not all(map(benchmark.is_in_points, board.metrics)):
        raise file.error(("board", "unit"), "points are a metric's scale. Write `scale: points` on the metric.")


def _check_rows(benchmark: Benchmark, file: YamlFile) -> None:
    if not (benchmark.board and benchmark.board.rows):
        return
    import jmespath.exceptions  # Few specs need it, and every command loads this module.

    try:
        jmespath.compile(benchmark.board.rows)
    except jmespath.exceptions.JMESPathError as error:
        example = "boards[?name=='Verified'].results[]"
        raise file.error(("board", "rows"), f"'rows' is not a JMESPath. Write it like: {example}") from error
