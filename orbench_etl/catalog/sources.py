"""The sources: the shipped ones as a curator's `sources.yaml` changes them, or a file that replaces them all."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from orbench_etl.catalog.benchmarks import load_benchmarks
from orbench_etl.catalog.labs import lab_id_for, load_labs
from orbench_etl.catalog.source_entry import SourceEntry
from orbench_etl.domain.hosts import host_of
from orbench_etl.domain.sources import Access, Source, SourceType
from orbench_etl.domain.urls import canonical_url
from orbench_etl.inputs.yaml_file import YamlFile, read_yaml

SOURCES_FILE = "sources.yaml"
SHIPPED_FILES = tuple(Path(__file__).parent / "data" / name for name in (SOURCES_FILE, "known_documents.yaml"))
_EXAMPLE = '- {id: my-blog, kind: feed, lab: my-lab, url: "https://example.com/feed.xml"}'

Fields = dict[str, Any]


def load_sources(home_path: Path | None = None, replacement: Path | None = None) -> list[Source]:
    """Every source, the disabled ones too. A replacement file cannot open a host that the catalog keeps manual."""
    shipped = _shipped()
    catalog = {source_id: _source(SourceEntry.model_validate(fields)) for source_id, fields in shipped.items()}
    if home_path and (home_path / SOURCES_FILE).exists():
        catalog |= {source.id: source for source in _read(read_yaml(home_path / SOURCES_FILE), shipped, home_path)}
    sources = list(catalog.values())
    off_limits = _off_limits(catalog[source_id] for source_id in shipped) | _off_limits(sources)
    if replacement:
        file = read_yaml(replacement)
        if not file.data:
            raise file.error((), f"the file lists no source. Write entries like: {_EXAMPLE}")
        sources = list(_read(file, {}, home_path))
        off_limits |= _off_limits(sources)
    closed = tuple(sorted(off_limits))
    return [replace(source, off_limits=closed) for source in sources]


def _off_limits(sources: Iterable[Source]) -> set[str]:
    """A manual source closes its whole host, or only its own URL where the curator crawls others on that host."""
    listed = list(sources)
    crawled = {host_of(source.url) for source in listed if source.access is Access.CRAWL}
    manual = (source.url for source in listed if source.access is Access.MANUAL)
    return {canonical_url(url) if host_of(url) in crawled else host_of(url).removeprefix("www.") for url in manual}


def _read(file: YamlFile, shipped: dict[str, Fields], home_path: Path | None) -> Iterator[Source]:
    entries: Sequence[Any] = file.data or []
    if not isinstance(entries, list):
        raise file.error((), f"a sources file is a list. Start each entry with a dash: {_EXAMPLE}")
    labs, seen = load_labs(home_path), set()
    for index, fields in enumerate(entries):
        if not isinstance(fields, dict):
            raise file.error((index,), f"this entry has no keys. Write it like: {_EXAMPLE}")
        merged = shipped.get(str(fields.get("id")).strip(), {}) | fields
        if "url" not in merged and (close := get_close_matches(str(fields.get("id")), shipped, n=1, cutoff=0.8)):
            raise file.error((index, "id"), f"no shipped source has this id. Did you mean '{close[0]}'?")
        given = {key: value for key, value in merged.items() if value not in (None, "")}
        source = _source(file.validate(SourceEntry, given, at=(index,)))
        if source.id in seen:
            raise file.error((index, "id"), f"the id '{source.id}' stands twice. Give each source its own.")
        seen.add(source.id)
        if source.kind is SourceType.LEADERBOARD:
            _check_benchmark(source, file, index, home_path)
        yield replace(source, lab=source.lab and lab_id_for(source.lab, labs))


def _check_benchmark(source: Source, file: YamlFile, index: int, home_path: Path | None) -> None:
    known = load_benchmarks(home_path / "benchmarks" if home_path else None)
    if source.benchmark not in known:
        raise file.error(
            (index, "benchmark"), f"no benchmark has the id '{source.benchmark}'. Use one of: {', '.join(known)}."
        )


def _source(entry: SourceEntry) -> Source:
    return Source(**dict(entry))


@cache
def _shipped() -> dict[str, Fields]:
    # Every command that names a source reads these, and libyaml is ten times faster than the careful reader.
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return {fields["id"]: fields for path in SHIPPED_FILES for fields in yaml.load(path.read_bytes(), Loader=loader)}
