"""A leaderboard's file as headers and rows of cells, whatever its format. Each cell leads back to the source."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from orbench_etl.documents.decoding import source_text
from orbench_etl.documents.detect import is_pdf, is_picture
from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.html.tables import NO_CELL
from orbench_etl.documents.model import Table, Text, distinct
from orbench_etl.documents.opening import open_document
from orbench_etl.domain.errors import BoardError
from orbench_etl.extract.boards.records import located, read_records

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{\]])')
# A Markdown page may open with a list too, but then its table follows.
_YAML_LIST = re.compile(r"(?:\s*+(?:#.*|---)\n)*+\s*+-\s(?![\s\S]*-[ :]*\|)")
_DELIMITERS = ",;\t"
_LINES_ABOVE_HEADER = 30


@dataclass(frozen=True, slots=True)
class BoardGrid:
    headers: tuple[str, ...]
    rows: tuple[tuple[Text, ...], ...]
    """A malformed row has more or fewer cells than there are headers."""


def read_grids(data: bytes, rows: str | None, is_known: Callable[[str], bool]) -> list[BoardGrid]:
    """Every table of the file. `rows` is a JMESPath, and `is_known` tells the headers that the spec lists."""
    text = "" if is_pdf(data) or is_picture(data) else source_text(data).rstrip("\x1a\x00")
    is_page = not text.strip() or text.lstrip().startswith("<")
    if not is_page and (rows or _JSON.match(text) or _YAML_LIST.match(text)):
        records = read_records(text, rows, is_json=bool(_JSON.match(text)))
        headers = tuple(dict.fromkeys(key for record in records for key in record))
        return [BoardGrid(headers, tuple(tuple(record.get(key, Text()) for key in headers) for record in records))]
    if not is_page and (header := _csv_header(text, is_known)):
        return [_csv_grid(text, *header)]
    return [_grid_of_table(table) for table in _tables(data)]


def _csv_header(text: str, is_known: Callable[[str], bool]) -> tuple[int, str] | None:
    """The offset of the line, and the delimiter, that give the most known headers."""
    lines = text.split("\n", _LINES_ABOVE_HEADER)[:_LINES_ABOVE_HEADER]
    trials, offset = [], 0
    for line in lines:
        for delimiter in (each for each in _DELIMITERS if each in line and not line.startswith("|")):
            cells = line.split(delimiter)
            trials.append((sum(map(is_known, cells)), -offset, len(cells), delimiter))
        offset += len(line) + 1
    known, start, cells_in_header, delimiter = max(trials, default=(0, 0, 0, ""))
    # With no known header it is still a CSV file if its first lines are alike, and its headers are worth naming.
    is_regular = len(lines) > 1 and cells_in_header > 1 and lines[1].count(delimiter) >= cells_in_header - 1
    return (-start, delimiter) if known or (is_regular and start == 0) else None


def _csv_grid(text: str, start: int, delimiter: str) -> BoardGrid:
    header, *rows = (row for row in _csv_rows(text, start, delimiter) if any(cell.string for cell in row))
    headers = tuple(" ".join(cell.string.split()) for cell in header)
    # Some exports end every row with a delimiter. In one row alone, an extra cell may have shifted the others.
    is_padded = all(len(row) == len(headers) + 1 and not row[-1].string for row in rows)
    return BoardGrid(headers, tuple(row[:-1] if is_padded else row for row in rows))


def _csv_rows(text: str, start: int, delimiter: str) -> Iterator[tuple[Text, ...]]:
    source = io.StringIO(text)
    source.seek(start)
    # Strict, because a quote that is never closed would otherwise swallow every later row in silence.
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield tuple(_csv_cells(text, start, cells))
            start = source.tell()
    except csv.Error as error:
        line = text.count("\n", 0, start) + 1
        raise BoardError(f"The leaderboard's CSV is broken at line {line} ({error}). Look at the file.") from error


def _csv_cells(text: str, at: int, cells: Sequence[str]) -> Iterator[Text]:
    for cell in cells:
        while text.startswith(" ", at):
            at += 1
        length = len(cell) + (cell.count('"') + 2 if text.startswith('"', at) else 0)
        yield located(cell, text, at, at + length)
        at += length + 1


def _tables(data: bytes) -> list[Table]:
    try:
        document = open_document(data)
        blocks = [block for index in range(len(document.texts)) for block in document.blocks(index)]
        document.close()
    except UnreadableError as error:
        raise BoardError(f"The leaderboard cannot be read. {error}") from error
    return [block for block in blocks if isinstance(block, Table)]


def _grid_of_table(table: Table) -> BoardGrid:
    count = table.header_rows or 1
    columns = [cells for cells in zip(*table.rows[:count], strict=True) if any(cell is not NO_CELL for cell in cells)]
    headers = tuple(" ".join(" ".join(cell.string for cell in distinct(cells)).split()) for cells in columns)
    # A cell that spans columns counts once, which makes its row too short.
    rows = ({id(cell): cell for cell in row if cell is not NO_CELL} for row in table.rows[count:])
    return BoardGrid(headers, tuple(tuple(row.values()) for row in rows))
