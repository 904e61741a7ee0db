"""The labs: the shipped ones, and those in a curator's `labs.yaml`."""

import difflib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated

import yaml
from pydantic import BaseModel, ConfigDict, StringConstraints

from orbench_etl.domain.sources import Lab
from orbench_etl.inputs.text import read_bytes
from orbench_etl.inputs.yaml_file import read_yaml

LABS_FILE = "labs.yaml"
_SHIPPED = Path(__file__).parent / "data" / LABS_FILE


class _LabModel(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, defer_build=True)

    id: Annotated[str, StringConstraints(pattern=r"^(?i:[a-z0-9][a-z0-9._-]*)$", to_lower=True)]
    name: Annotated[str, StringConstraints(min_length=1)]


def load_labs(home_path: Path | None = None) -> dict[str, Lab]:
    labs = {lab.id: lab for lab in _shipped()}
    if home_path and (home_path / LABS_FILE).exists():
        labs |= _parsed(home_path / LABS_FILE, read_bytes(home_path / LABS_FILE))
    return labs


@lru_cache(maxsize=8)
def _parsed(path: Path, _content: bytes) -> dict[str, Lab]:
    """Parsed again only when the file's bytes have changed."""
    file = read_yaml(path)
    entries = file.validate(list[_LabModel]) if file.data else []
    return {entry.id: Lab(entry.id, entry.name) for entry in entries}


def lab_id_for(text: str, labs: Mapping[str, Lab]) -> str:
    """The id of the lab that a person named by id or by name. A lab that the catalog lacks gets an id of its own."""
    wanted = _as_id(text)
    if wanted in labs:
        return wanted
    return next((lab.id for lab in labs.values() if _as_id(lab.name) == wanted), wanted)


def unknown_lab_note(lab_id: str | None, labs: Mapping[str, Lab]) -> str | None:
    """A misspelt lab would pass its own scores off as a third party's, so an unknown one is pointed out."""
    if lab_id is None or lab_id in labs:
        return None
    close = difflib.get_close_matches(lab_id, labs, n=1, cutoff=0.75)
    remedy = f"Did you mean '{close[0]}'?" if close else f"To give it a name, add it to {LABS_FILE} in the home."
    return f"The lab '{lab_id}' is not in the catalog. {remedy}"


def _as_id(text: str) -> str:
    return "-".join(text.casefold().split())


@cache
def _shipped() -> tuple[Lab, ...]:
    return tuple(Lab(**entry) for entry in yaml.safe_load(_SHIPPED.read_bytes()))
