"""Finds the benchmarks that documents report and the home does not track, and writes a spec for one."""

import hashlib
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from rapidfuzz import process, utils

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import OTHER_METRIC, UNKNOWN_METRIC, UNSPECIFIED_SUBSET, Unit
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.domain.identity import label_key
from orbench_etl.extract.matching import name_key
from orbench_etl.pipeline.catalog.benchmarks import SPECS_FOLDER, benchmarks, find_benchmark, set_tracked
from orbench_etl.pipeline.extraction.results import DocumentResult, stored_results
from orbench_etl.review.decisions import Step
from orbench_etl.store.files import write_whole
from orbench_etl.store.home import Home

_LOWER_IS_BETTER = re.compile(r"[↓⬇▼]|lower[ -](?:is|the)[ -]better", re.IGNORECASE)
_SUGGESTIONS, _LEAST_SIMILARITY = 3, 75
_MAX_ID_LENGTH = 60
_SPEC_HEADER = (
    "# Written by `orbench benchmarks add`. Check `better` and `scale`: they are guessed from the documents.\n"
)


@dataclass
class Discovered:
    """One benchmark, under all the spellings of its name."""

    benchmark: Benchmark | None
    """None if the catalog lacks it."""
    spellings: Counter[str] = field(default_factory=Counter)
    labs: set[str] = field(default_factory=set)
    documents: set[str] = field(default_factory=set)
    models: set[str] = field(default_factory=set)
    units: Counter[Unit] = field(default_factory=Counter)
    arrows: Counter[str] = field(default_factory=Counter)

    @property
    def label(self) -> str:
        return self.benchmark.name if self.benchmark else self.names[0]

    @property
    def names(self) -> list[str]:
        """The commonest first."""
        return sorted(self.spellings, key=lambda name: (-self.spellings[name], name))

    def add(self, found: DocumentResult) -> None:
        result = found.result
        self.spellings[found.name] += 1
        self.labs.update(filter(None, [found.document.lab_id]))
        self.documents.add(found.document.id)
        self.models.add(label_key(result.model_label))
        self.units[result.unit] += 1
        words = " ".join((result.benchmark_label, result.own_words, *result.metrics))
        self.arrows["lower" if _LOWER_IS_BETTER.search(words) else "higher" if "↑" in words else ""] += 1

    def record(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "benchmark": self.benchmark.id if self.benchmark else None,
            "labs": len(self.labs),
            "documents": len(self.documents),
            "models": len(self.models),
            "results": self.spellings.total(),
            "lab_ids": sorted(self.labs),
            "spellings": self.names,
        }


def discover_benchmarks(home: Home) -> list[Discovered]:
    """Those that most labs report come first."""
    untracked = (each for each in _reported(home, benchmarks(home)) if not (each.benchmark and each.benchmark.tracked))
    return sorted(untracked, key=lambda each: (-len(each.labs), -len(each.documents), each.label.casefold()))


def add_benchmark(home: Home, label: str, by: str | Step | None = None) -> tuple[Benchmark, Path | None]:
    """Track the benchmark that is printed under this name. Gives its new spec's file, if the catalog lacked it."""
    catalog, path = benchmarks(home), None
    known = find_benchmark(catalog, label)
    if known is None:
        found = _printed_as(label, _reported(home, catalog), home)
        known = found.benchmark
    if known:
        benchmark_id = known.id
    else:
        benchmark_id = _free_id(found.label, catalog, home.path / SPECS_FOLDER)
        path = home.path / SPECS_FOLDER / f"{benchmark_id}.yaml"
        write_whole(path, _spec_text(benchmark_id, found).encode(errors="replace"))
    set_tracked(home, [benchmark_id], tracked=True, by=by)
    return benchmarks(home)[benchmark_id], path


def _reported(home: Home, catalog: dict[str, Benchmark]) -> list[Discovered]:
    groups: dict[tuple[str, str], Discovered] = {}
    with home.read() as session:
        for each in stored_results(session, catalog):
            key = (each.benchmark.id, "") if each.benchmark else ("", name_key(each.name))
            if key not in groups:
                groups[key] = Discovered(each.benchmark)
            groups[key].add(each)
    return [found for key, found in groups.items() if any(key)]


def _printed_as(label: str, reported: list[Discovered], home: Home) -> Discovered:
    spelt_so = [each for each in reported if name_key(label) in map(name_key, each.spellings)]
    if spelt_so:
        return max(spelt_so, key=lambda each: each.spellings.total())
    labels = [each.label for each in reported]
    near = process.extract(
        label, labels, processor=utils.default_process, limit=_SUGGESTIONS, score_cutoff=_LEAST_SIMILARITY
    )
    hint = f" Did you mean {' or '.join(repr(name) for name, _, _ in near)}?" if near else ""
    raise NotFoundError(
        f"No document reports a benchmark named {label!r}.{hint} `orbench benchmarks discover` lists the names. "
        f"For one that no document prints yet, write its spec in {home.path / SPECS_FOLDER}."
    )


def _spec_text(benchmark_id: str, found: Discovered) -> str:
    in_points = found.units[Unit.POINTS] > found.units[Unit.PERCENT] + found.units[Unit.FRACTION]
    metric = {
        "id": "score",
        "better": "lower" if found.arrows["lower"] > found.arrows["higher"] else "higher",
        "scale": "points" if in_points else "percent",
    }
    spec = {"id": benchmark_id, "name": found.label, "names": found.names, "metrics": [metric], "tracked": True}
    return _SPEC_HEADER + yaml.safe_dump(spec, allow_unicode=True, sort_keys=False)


def _free_id(label: str, catalog: dict[str, Benchmark], folder: Path) -> str:
    words = "".join(map(_in_ascii, unicodedata.normalize("NFKD", label.casefold())))
    stem = "-".join(re.findall(r"[a-z0-9]+(?:\.[0-9]+)*", words[:_MAX_ID_LENGTH]))
    stem = stem or f"benchmark-{hashlib.sha256(label.encode(errors='replace')).hexdigest()[:6]}"
    taken = {
        *catalog,
        UNKNOWN_METRIC,
        OTHER_METRIC,
        UNSPECIFIED_SUBSET,
        *(path.stem.lower() for path in folder.glob("*")),
    }
    return next(each for number in count(1) if (each := stem if number == 1 else f"{stem}-{number}") not in taken)


def _in_ascii(character: str) -> str:
    """`HumanEval+` and `τ-bench` must not get the ids of HumanEval and of "bench"."""
    if character == "+":
        return " plus "
    name = unicodedata.name(character, "")
    return (
        name.split()[-1].lower() if name.startswith("GREEK") else "" if unicodedata.combining(character) else character
    )
