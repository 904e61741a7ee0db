"""Hands the curator's settings, sources and specs to workers through the database, since they share no disk."""

import os
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel

from orbench_etl.domain.errors import InputError, OrbenchError
from orbench_etl.extract.version import EXTRACTOR_VERSION
from orbench_etl.inputs.text import read_text
from orbench_etl.store.backup.config_files import settings_text
from orbench_etl.store.files import write_whole
from orbench_etl.store.home import Home
from orbench_etl.store.settings import PLACES, SETTINGS_FILE
from orbench_etl.store.tables.facts import Fact

_FACT = "shared_files"
_SOURCES_COPY = "sources_file.yaml"
_PATTERNS = ("*.yaml", "benchmarks/*.y*ml")
_OF_THE_MACHINE = {*PLACES, "redeliver_seconds", "workers", "chromium_path", "proxy_url"}


class _Shared(BaseModel):
    program: str
    settings: dict[str, object]
    files: dict[str, str]


def require_shared_storage(home: Home) -> None:
    if home.database.is_sqlite:
        raise InputError("Workers need PostgreSQL. Set `database_url`, or remove `broker_url` to run on one machine.")
    for name in ("snapshots_url", "site_url"):
        place = getattr(home.settings, name) or ""
        if "://" not in place and not Path(place).is_absolute():
            raise InputError(f"Workers cannot reach this home's folder. Set `{name}` to a bucket or a shared mount.")


def share_files(home: Home) -> None:
    """Called on the curator's machine as each run starts."""
    settings = home.settings.model_dump(mode="json", exclude=_OF_THE_MACHINE, exclude_defaults=True)
    files = {path.relative_to(home.path).as_posix(): read_text(path) for path in _files(home)}
    if home.settings.sources_file:
        files[_SOURCES_COPY] = read_text(home.path / home.settings.sources_file.expanduser())
        settings["sources_file"] = _SOURCES_COPY
    with home.write() as session:
        session.merge(
            Fact(name=_FACT, value=_Shared(program=_program(), settings=settings, files=files).model_dump_json())
        )


def receive_files(worker: Home, folder: Path) -> None:
    """Makes the folder a home like the curator's, which reaches the servers as the worker does."""
    with worker.read() as session:
        fact = session.get(Fact, _FACT)
    if fact is None:
        raise OrbenchError(f"No run was started on {worker.database}. Give every machine the same `database_url`.")
    shared = _Shared.model_validate_json(fact.value)
    if shared.program != _program():
        raise OrbenchError(
            f"The run was started by {shared.program}, and the worker on {os.uname().nodename} has {_program()}. "
            "Install the same release on every machine."
        )
    for name, text in shared.files.items():
        write_whole(folder / name, text.encode())
    own = worker.settings.model_dump(mode="json", include=_OF_THE_MACHINE, exclude_defaults=True)
    write_whole(folder / SETTINGS_FILE, settings_text(shared.settings | own))


def _files(home: Home) -> Iterator[Path]:
    paths = (path for pattern in _PATTERNS for path in sorted(home.path.glob(pattern)))
    return (path for path in paths if path != home.path / SETTINGS_FILE and not path.name.startswith("."))


def _program() -> str:
    return f"orbench-etl {version('orbench-etl')} with extractor {EXTRACTOR_VERSION}"
