"""A home's settings: `settings.yaml`, overridden by `ORBENCH_<NAME>` in the environment."""

import os
import re
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.dates import date_field
from orbench_etl.inputs.yaml_file import read_yaml

SETTINGS_FILE = "settings.yaml"
PLACES = ("database_url", "snapshots_url", "site_url", "broker_url")
"""The settings that tie a home to its servers."""


def _split_on_commas(value: Any) -> Any:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _whole(value: Any) -> Any:
    """Pydantic would read 1.000 as 1, and its writer may have meant a thousand."""
    if isinstance(value, str) and re.search(r"[.,]\d{3}\b", value):
        raise ValueError("Write a whole number, without separators")
    return value


def _path(value: str | Path) -> str | Path:
    if not str(value).isprintable():
        raise ValueError("It holds a control character. In double quotes, write each backslash twice")
    if str(value).startswith("~") and os.path.expanduser(value) == str(value):  # noqa: PTH111 (Path's raises)
        raise ValueError("It names the folder of a user who does not exist. Write the whole path")
    return value


def _place(value: str) -> str:
    if re.match(r"https?:|\w+:(?!//|:)", value):
        raise ValueError("Give a folder, or storage that can be written to, such as s3://bucket/folder")
    return value


def _bare_address(value: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#@]+(?:/[^\s?#]*)?", value):
        raise ValueError("Give the address alone, such as https://example.org/scores, with no query or password")
    return value


def _starting_with(*schemes: str) -> AfterValidator:
    def check(value: str) -> str:
        if not value.startswith(schemes):
            raise ValueError(f"It must start with {' or '.join(schemes)}")
        return value

    return AfterValidator(check)


Count = Annotated[int, Field(gt=0), BeforeValidator(_whole)]
Names = Annotated[tuple[str, ...], BeforeValidator(_split_on_commas)]
Place = Annotated[str, AfterValidator(_path), AfterValidator(_place)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, allow_inf_nan=False)

    database_url: str | None = None
    snapshots_url: Place | None = None
    site_url: Place | None = None
    broker_url: Annotated[str, _starting_with("redis://", "rediss://")] | None = None
    redeliver_seconds: Count = 3600

    sources_file: Annotated[Path, AfterValidator(_path)] | None = None
    contact: str | None = None
    webhook_url: Annotated[str, _starting_with("https://", "http://")] | None = None
    proxy_url: Annotated[str, _starting_with("http://")] | None = None
    chromium_path: Annotated[Path, AfterValidator(_path)] | None = None
    crawl_since: Annotated[date, BeforeValidator(date_field)] | None = None
    crawl_cap: Count | None = None
    crawl_delay: Annotated[float | None, Field(ge=0)] = None
    crawl_timeout: Annotated[float, Field(gt=0)] = 30

    ocr: bool = False
    workers: Count | None = None
    read_seconds: Annotated[float | None, Field(gt=0)] = None
    read_memory_mb: Count | None = None

    public_url: Annotated[str, _starting_with("https://", "http://"), AfterValidator(_bare_address)] | None = None
    keep_releases: Count | None = None
    absent_rows_for: Names | None = None

    require_login: bool = False
    allowed_hosts: Names = ()


def load_settings(home_path: Path) -> Settings:
    stored = _from_file(home_path / SETTINGS_FILE)
    overrides = {name: value for name in Settings.model_fields if (value := os.environ.get(_variable(name)))}
    try:
        return Settings.model_validate(stored.model_dump() | overrides)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ").rstrip(".")
        raise InputError(f"{_variable(str(fault['loc'][0]))} cannot be used. {reason}.") from error


def _from_file(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    file = read_yaml(path)
    if isinstance(file.data, dict):
        return file.validate(Settings, {key: value for key, value in file.data.items() if value not in (None, "")})
    return Settings() if file.data is None else file.validate(Settings)


def _variable(name: str) -> str:
    return f"ORBENCH_{name.upper()}"
