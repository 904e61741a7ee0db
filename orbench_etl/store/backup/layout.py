"""What a backup holds, and where. Format 1 must stay readable for ever, so nothing here may change its meaning.

backup.json             the header; always first
database/<table>.jsonl  a line for each row
snapshots/<sha256>
site/<name>, site/releases/<id>/<name>
home/...                the curator's files
SHA256SUMS              the hash of every other member; always last
"""

from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ValidationError

from orbench_etl.domain.errors import InputError
from orbench_etl.store.schema import NewerFormatError, known_formats

FORMAT = 1
HEADER = "backup.json"
SUMS = "SHA256SUMS"
DATABASE, SNAPSHOTS, SITE, HOME = "database", "snapshots", "site", "home"


class DamagedBackupError(InputError):
    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(
            f"{path} is damaged, or is not a backup made by `orbench backup`: {fault}. "
            "Nothing was restored. Use another copy."
        )


class _AnyHeader(BaseModel):
    """All that a later format promises to keep."""

    format: int


class Header(_AnyHeader):
    database_format: str
    program_version: str
    created_at: AwareDatetime
    latest: str | None
    """The release that `latest` pointed to."""


def parse_header(data: bytes, path: Path) -> Header:
    try:
        found = _AnyHeader.model_validate_json(data).format
        if found > FORMAT:
            raise _newer(path, f"has format {found}", str(FORMAT))
        header = Header.model_validate_json(data)
    except ValidationError as error:
        raise DamagedBackupError(path, f"its {HEADER} cannot be read") from error
    if header.database_format not in known_formats():
        raise _newer(path, f"holds a database of format {header.database_format}", known_formats()[-1])
    return header


def table_member(table_name: str) -> str:
    return f"{DATABASE}/{table_name}.jsonl"


def _newer(path: Path, found: str, known: str) -> NewerFormatError:
    return NewerFormatError(
        f"The backup {path} {found}, and this program knows formats up to {known}. "
        "It was made by a newer release: upgrade orbench-etl. Nothing was restored."
    )
