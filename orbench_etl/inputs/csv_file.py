"""CSV files, however a spreadsheet saved them, with each mistake reported by file and line."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.dates import date_orders, parse_date
from orbench_etl.inputs.text import decode, read_bytes, unfenced

Columns = Sequence[str] | Mapping[str, Sequence[str]]
"""The columns to read; as a mapping, each with the other headers that it may stand under."""

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 30
_MAX_CELL_CHARACTERS = 16_000_000
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NO_VALUE = frozenset({"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none"})
_INVISIBLE = re.compile(r"[\0\u200b\u200e\u200f\u2060\ufeff]|\x1b\[[\d;]*m")
_TEXT_FORMULA = re.compile(r'="(.*)"')


class MissingColumnsError(InputError):
    """No line of the file is a header with the required columns."""


@dataclass(frozen=True)
class CsvFile:
    origin: str
    columns: frozenset[str]
    """Those of the columns asked for that the file has."""
    rows: list["CsvRow"] = field(default_factory=list, repr=False)
    _date_orders: dict[str, frozenset[str]] = field(default_factory=dict, repr=False)

    def __iter__(self) -> Iterator["CsvRow"]:
        return iter(self.rows)

    def date_orders(self, column: str) -> frozenset[str]:
        if column not in self._date_orders:
            self._date_orders[column] = date_orders(row[column] for row in self.rows)
        return self._date_orders[column]


@dataclass(frozen=True)
class CsvRow:
    file: CsvFile = field(repr=False, compare=False)
    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        """The trimmed text; empty where the file lacks the column."""
        return self.cells.get(column, "")

    def error(self, message: str) -> InputError:
        return InputError(f"{self.file.origin}, line {self.line}: {message}")

    def date(self, column: str) -> date | None:
        if self[column].lower() in _NO_VALUE:
            return None
        try:
            return parse_date(self[column], self.file.date_orders(column))
        except InputError as error:
            raise self.error(f"under '{column}', {error}") from error

    def number(self, column: str) -> float | None:
        """A number below a thousand, so a comma in it is a decimal comma."""
        if self[column].lower() in _NO_VALUE:
            return None
        try:
            number = float(unicodedata.normalize("NFKC", self[column]).lstrip("'").replace(",", ".").replace("−", "-"))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise self.error(f"under '{column}', '{self[column]}' is not a number. Write it like 123.45.")
        return number


def read_csv(path: Path, required: Columns, optional: Columns = ()) -> CsvFile:
    """Headers match whatever their case and spacing. Other columns, blank rows and title rows are passed over."""
    return parse_csv(read_bytes(path), str(path), required, optional)


def parse_csv(data: bytes, origin: str, required: Columns, optional: Columns = ()) -> CsvFile:
    if data.startswith(_WORKBOOK_MARKS):
        raise InputError(f"{origin} is a workbook or an archive, not a CSV file. Save it as CSV.")
    text = unfenced(decode(data)).rstrip("\x1a\x00")
    names = _header_names(required) | _header_names(optional)
    lines = text.split("\n")
    start, delimiter = _find_header(lines, origin, names, list(required))
    records = _records("\n".join(lines[start:]), delimiter, start, origin)
    _, header = next(records)
    places = _places(header, names, f"{origin}, line {start + 1}")
    file = CsvFile(origin, frozenset(places))
    for line, cells in records:
        row = CsvRow(file, line, {column: cells[place] for column, place in places.items() if place < len(cells)})
        if any(cells[len(header) :]):
            raise row.error(f"there are more cells than headers. Put quotes around text that holds '{delimiter}'.")
        if any(cells) and cells != header and not _is_comment(cells):
            file.rows.append(row)
    return file


def _header_key(header: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", header).casefold())


def _header_names(columns: Columns) -> dict[str, str]:
    others = columns if isinstance(columns, Mapping) else {}
    return {_header_key(header): column for column in columns for header in (column, *others.get(column, ()))}


def _find_header(lines: list[str], origin: str, names: dict[str, str], required: list[str]) -> tuple[int, str]:
    """The line and the delimiter that yield the most known columns."""
    filled = [(index, line) for index, line in enumerate(lines) if line.strip(_DELIMITERS + " ")]
    if not filled:
        raise InputError(f"{origin} is empty. It needs a header with the columns: {', '.join(required)}.")
    trials = (
        ({names[key] for cell in line.split(delimiter) if (key := _header_key(cell)) in names}, index, delimiter)
        for index, line in filled[:_LINES_ABOVE_HEADER]
        for delimiter in _DELIMITERS
    )
    found, index, delimiter = max(trials, key=lambda trial: (trial[0].issuperset(required), len(trial[0])))
    if missing := [column for column in required if column not in found]:
        lacking = ", ".join(f"'{column}'" for column in missing)
        raise MissingColumnsError(f"{origin}, line {index + 1}: the header has no column {lacking}. Add or rename it.")
    return index, delimiter


def _records(text: str, delimiter: str, lines_above: int, origin: str) -> Iterator[tuple[int, list[str]]]:
    """Each record with the line on which it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL_CHARACTERS))
    # Strict, because a quote that is never closed would otherwise swallow every later row in silence.
    spaces_after_quote = re.compile(rf'(?<!")" +(?={re.escape(delimiter)}|$)', re.MULTILINE)
    source = io.StringIO(spaces_after_quote.sub('"', text))
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = lines_above + 1
    try:
        for cells in reader:
            yield line, [_trimmed(cell) for cell in cells]
            line = lines_above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{origin}, line {line}: a quoted cell is broken ({error}). Close its quotes.") from error


def _trimmed(cell: str) -> str:
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", cell)).replace("\u00a0", " ").strip()
    formula = _TEXT_FORMULA.fullmatch(text)
    return formula[1] if formula else text


def _places(header: list[str], names: dict[str, str], where: str) -> dict[str, int]:
    """Where a column stands under several of its names, the name that was listed first wins."""
    keys = [_header_key(cell) for cell in header]
    places: dict[str, int] = {}
    for key, column in names.items():
        if keys.count(key) > 1:
            raise InputError(f"{where}: the column '{header[keys.index(key)]}' stands twice. Keep one of them.")
        if key in keys:
            places.setdefault(column, keys.index(key))
    return places


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("# ") and not any(cells[1:])
