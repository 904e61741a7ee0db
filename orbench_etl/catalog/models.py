"""Tables of models: the shipped one, and any CSV file with its columns."""

from datetime import date
from functools import cache
from pathlib import Path

from orbench_etl.domain.errors import InputError
from orbench_etl.domain.models import Model
from orbench_etl.inputs.csv_file import CsvRow, read_csv

SHIPPED = Path(__file__).parent / "data" / "models.csv"
CAPABILITY_AS_OF = date(2026, 11, 16)
_OPTIONAL = ("lab_id", "lab", "release_date", "aliases", "capability_index", "former_ids")


@cache
def shipped_models() -> tuple[Model, ...]:
    return read_models(SHIPPED)


def read_models(path: Path) -> tuple[Model, ...]:
    lines: dict[str, int] = {}
    models = []
    for row in read_csv(path, ("id", "name"), _OPTIONAL):
        if not row["id"] or not row["name"]:
            raise row.error("a model needs an id and a name. Fill them in, or remove the row.")
        if lines.setdefault(row["id"], row.line) != row.line:
            raise row.error(f"the id '{row['id']}' is already on line {lines[row['id']]}. Give each model one row.")
        models.append(_model(row))
    if not models:
        raise InputError(f"{path} holds no models. Add a row for each below the header.")
    return tuple(models)


def _model(row: CsvRow) -> Model:
    return Model(
        id=row["id"],
        name=row["name"],
        lab_id=row["lab_id"] or row["lab"].lower(),
        lab=row["lab"] or row["lab_id"],
        release_date=row.date("release_date"),
        aliases=_listed(row["aliases"]),
        capability_index=row.number("capability_index"),
        former_ids=_listed(row["former_ids"]),
    )


def _listed(cell: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in cell.split("|") if part.strip())
