"""A home's settings: `settings.yaml`, overridden by `ORBENCH_<NAME>` in the environment."""

import os
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.yaml_file import read_yaml

SETTINGS_FILE = "settings.yaml"
PLACES = ("database_url", "snapshots_url", "site_url", "broker_url")
"""The settings that tie a home to its servers."""


def _split_on_commas(value: Any) -> Any:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, allow_inf_nan=False)

    database_url: str | None = None
    snapshots_url: str | None = None
    site_url: str | None = None
    broker_url: str | None = None
    redeliver_seconds: Annotated[int, Field(gt=0)] = 3600

    sources_file: Path | None = None
    contact: str | None = None
    webhook_url: Annotated[str | None, Field(pattern=r"^https?://")] = None
    crawl_since: date | None = None
    crawl_cap: Annotated[int | None, Field(gt=0)] = None
    crawl_delay: Annotated[float | None, Field(ge=0)] = None
    crawl_timeout: Annotated[float, Field(gt=0)] = 30

    ocr: bool = False
    workers: Annotated[int | None, Field(gt=0)] = None
    read_seconds: Annotated[float | None, Field(gt=0)] = None
    read_memory_mb: Annotated[int | None, Field(gt=0)] = None

    require_login: bool = False
    allowed_hosts: Annotated[tuple[str, ...], BeforeValidator(_split_on_commas)] = ()


def load_settings(home_path: Path) -> Settings:
    stored = _from_file(home_path / SETTINGS_FILE)
    overrides = {name: value for name in Settings.model_fields if (value := os.environ.get(_variable(name)))}
    try:
        return Settings.model_validate(stored.model_dump() | overrides)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{_variable(str(fault['loc'][0]))} cannot be used. {fault['msg']}.") from error


def _from_file(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    file = read_yaml(path)
    if isinstance(file.data, dict):
        return file.validate(Settings, {key: value for key, value in file.data.items() if value not in (None, "")})
    return Settings() if file.data is None else file.validate(Settings)


def _variable(name: str) -> str:
    return f"ORBENCH_{name.upper()}"
