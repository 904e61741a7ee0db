"""Which sources a run covers."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from orbench_etl.catalog.sources import load_sources
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.sources import Source
from orbench_etl.store.home import Home
from orbench_etl.store.settings import Settings


def configured_sources(home_path: Path, settings: Settings, file: Path | None = None) -> list[Source]:
    """Those of `file`, or else of the setting `sources_file`, or else the shipped ones with the curator's changes."""
    from_settings = home_path / settings.sources_file.expanduser() if settings.sources_file else None
    return load_sources(home_path, file or from_settings)


def chosen_sources(home: Home, file: Path | None = None, only: Sequence[str] = ()) -> list[Source]:
    """`only` holds ids of sources, or of labs."""
    if home.is_demo and not (file or home.settings.sources_file):
        raise InputError(f"{home.path} holds demo data, so real sources are not crawled into it. Use another home.")
    sources = configured_sources(home.path, home.settings, file)
    source_ids = {source.id for source in sources}
    known = source_ids | {source.lab for source in sources if source.lab}
    for unknown in sorted(set(only) - known):
        hint = "".join(f" Did you mean {close}?" for close in get_close_matches(unknown, known, n=1))
        raise InputError(f"No source or lab has the id {unknown!r}.{hint} `orbench sources list` shows the ids.")
    labs = set(only) - source_ids
    return [source for source in sources if not only or source.id in only or source.lab in labs]
