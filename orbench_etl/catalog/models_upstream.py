"""Epoch AI's CSV files (CC BY 4.0): the index by model, the index by version, and the list of versions."""

import re
from dataclasses import dataclass
from datetime import date

from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.csv_file import CsvRow, parse_csv

UPSTREAM_URL = "https://epoch.ai/data/eci_scores.csv"
_REQUIRED = {"Model": ("Model name",)}
_OPTIONAL = {
    "Model version": ("id",),
    "Release date": ("Version release date", "date"),
    "ECI Score": ("eci",),
    "Organization": ("Organisation",),
    "Hugging Face developer id": (),
}
_PLAUSIBLE_INDEX = (-100, 1000)
# A version's id ends in the setting that it was run with: model_high, model_32K.
_RUN_SETTING = re.compile(r"_(?:[a-z]+|\d+K)$")


@dataclass(frozen=True, slots=True)
class UpstreamRow:
    line: int
    name: str
    version: str
    released: date | None
    organization: str
    hub_account: str
    score: float | None


def read_upstream(data: bytes, origin: str) -> list[UpstreamRow]:
    file = parse_csv(data, origin, _REQUIRED, _OPTIONAL)
    if "Release date" not in file.columns:
        raise InputError(f"{origin} has no column 'Release date' or 'date'. Use the file as Epoch AI publishes it.")
    rows = [_row(row) for row in file if row["Model"] or row["Model version"]]
    if not rows:
        raise InputError(f"{origin} holds no models. Download it again.")
    return rows


def _row(row: CsvRow) -> UpstreamRow:
    score = row.number("ECI Score")
    if score is not None and not _PLAUSIBLE_INDEX[0] < score < _PLAUSIBLE_INDEX[1]:
        raise row.error(f"'{row['ECI Score']}' is no capability index. Its decimal point may have been lost.")
    return UpstreamRow(
        line=row.line,
        name=" ".join(row["Model"].split()),
        version=_RUN_SETTING.sub("", row["Model version"]),
        released=row.date("Release date"),
        organization=row["Organization"].split(",")[0].strip(),
        hub_account=row["Hugging Face developer id"],
        score=None if score is None else round(score, 2),
    )
