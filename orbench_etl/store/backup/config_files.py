"""The curator's files: all in a home's folder that is not the database, a snapshot, the site or a backup."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from orbench_etl.inputs.text import read_text
from orbench_etl.inputs.yaml_file import read_yaml
from orbench_etl.store.backup.archive import is_backup
from orbench_etl.store.settings import PLACES
from orbench_etl.store.storage import BACKUPS_FOLDER, LOCKS_FOLDER, Storage

_PLACE_LINE = re.compile(rf"^(?:{'|'.join(PLACES)}) *:.*\n?", re.MULTILINE)


def own_files(home: Storage) -> Iterator[Path]:
    """Links are followed. Hidden files are left out: they are drafts, secrets or a repository's own."""
    seen = _not_own(home)
    for folder, subfolders, names in os.walk(home.path, onerror=_raise, followlinks=True):
        seen.add(Path(folder).resolve())
        subfolders[:] = sorted(name for name in subfolders if _is_new(Path(folder, name), seen))
        paths = (Path(folder, name) for name in sorted(names))
        yield from (path for path in paths if _is_new(path, seen) and path.is_file() and not _is_earlier_backup(path))


def is_own(home: Storage, path: Path) -> bool:
    """Whether a file of the curator's may stand at this path."""
    hidden = any(part.startswith(".") for part in path.relative_to(home.path).parts)
    return not hidden and not _not_own(home) & {path.resolve(), *path.resolve().parents}


def portable_settings(path: Path) -> bytes:
    """The file without the settings that say where the data is. They hold passwords, and belong to the old home."""
    given = stored_settings(path)
    wanted = without_places(given)
    if wanted == given:
        return path.read_bytes()
    text = _PLACE_LINE.sub("", read_text(path))
    try:
        kept_comments = (yaml.load(text, yaml.BaseLoader) or {}) == wanted
    except yaml.YAMLError:
        kept_comments = False
    return text.encode() if kept_comments else settings_text(wanted)


def without_places(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name not in PLACES}


def stored_settings(path: Path) -> dict[str, Any]:
    return dict(read_yaml(path).data or {}) if path.is_file() else {}


def settings_text(settings: dict[str, Any]) -> bytes:
    return yaml.safe_dump(settings, allow_unicode=True, sort_keys=False).encode()


def _not_own(home: Storage) -> set[Path]:
    database = [f"{home.database}{suffix}" for suffix in ("", "-wal", "-shm", "-journal")]
    places = [home.path / LOCKS_FOLDER, home.path / BACKUPS_FOLDER, home.snapshots_url, home.site_url, *database]
    return {Path(str(place).removeprefix("file://")).resolve() for place in places}


def _is_new(path: Path, seen: set[Path]) -> bool:
    return not path.name.startswith(".") and path.resolve() not in seen


def _is_earlier_backup(path: Path) -> bool:
    try:
        return is_backup(path)
    except FileNotFoundError:
        return False


def _raise(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error
