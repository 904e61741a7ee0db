"""Tables that are built from other elements than <table>: ARIA roles, CSS grids and rows of <div>."""

import re
from collections.abc import Iterator
from itertools import islice

from bs4 import Tag

from orbench_etl.documents.html.elements import attribute, child_tags
from orbench_etl.documents.html.tables import HtmlRow, grid_of
from orbench_etl.documents.model import Table, Text
from orbench_etl.documents.numbers import cell_value
from orbench_etl.documents.offsets import without_stamps

_TABLE_ROLES = frozenset({"table", "grid", "treegrid"})
_CELL_ROLES = frozenset({"cell", "gridcell", "columnheader", "rowheader"})
_COLUMN_TRACKS = re.compile(r"grid-template-columns\s*:([^;]+)")
_TRACK = re.compile(r"repeat\(\s*([0-9]{1,2})\s*,(?:[^()]|\([^()]*\))*\)|\w+\([^()]*\)|[^\s()]+")
_COLUMN_CLASS = re.compile(r"grid-cols-([0-9]{1,2})\b")
_VISIBLE = re.compile(r"\S")
_MAX_CELL_CHARACTERS = 120
_MAX_CELL_NODES = 40
_MIN_UNMARKED_CELLS = 6


def grid_table(tag: Tag) -> Table | None:
    if attribute(tag, "role") in _TABLE_ROLES:
        rows = [HtmlRow(list(_with_role(row, _CELL_ROLES))) for row in _with_role(tag, frozenset({"row"}))]
        name = without_stamps(attribute(tag, "aria-label"))
        return grid_of([row for row in rows if row.cells], Text(name) if name else None)
    if tag.name not in ("div", "section", "ul"):
        return None
    children = child_tags(tag)
    if len(children) < 2:
        return None
    cells = _in_columns(children, _column_count(tag)) or _in_rows(children)
    if not _looks_like_results(cells):
        cells = _bars(children)
    # Only a style sheet says that these are columns, so a reviewer should look.
    return grid_of([HtmlRow(row) for row in cells], doubtful=True)


def _with_role(tag: Tag, roles: frozenset[str]) -> Iterator[Tag]:
    for child in child_tags(tag):
        if attribute(child, "role") in roles:
            yield child
        else:
            yield from _with_role(child, roles)


def _column_count(tag: Tag) -> int:
    if tracks := _COLUMN_TRACKS.search(attribute(tag, "style")):
        return sum(int(track[1] or 1) for track in _TRACK.finditer(tracks[1]))
    return max(map(int, _COLUMN_CLASS.findall(attribute(tag, "class"))), default=0)


def _in_columns(cells: list[Tag], count: int) -> list[list[Tag]]:
    if count < 2 or len(cells) % count:
        return []
    return [cells[start : start + count] for start in range(0, len(cells), count)]


def _in_rows(children: list[Tag]) -> list[list[Tag]]:
    """The first child is the header. The rows follow it, alone or in groups."""
    header = child_tags(children[0])
    return [header, *(row for child in children[1:] for row in _rows_in(child, len(header)))]


def _rows_in(tag: Tag, width: int) -> list[list[Tag]]:
    parts = child_tags(tag)
    inner = [child_tags(part) for part in parts]
    fitting = [len(cells) == width for cells in inner]
    is_group = all(fitting) if len(parts) == width else any(fitting)
    if is_group and parts:
        return [cells if fits else [part] for part, cells, fits in zip(parts, inner, fitting, strict=True)]
    return [parts or [tag]]


def _bars(children: list[Tag]) -> list[list[Tag]]:
    """A bar chart that is drawn with elements: each bar, or each tile, says one name and one score."""
    bars = []
    for child in children:
        parts = [words.parent for words in child.find_all(string=_VISIBLE) if words.parent] if _is_small(child) else []
        scores = [bool(cell_value(_words(part))) for part in parts]
        if (
            sorted(scores) != [False, True]
            or any(part is child for part in parts)
            or len(_words(child)) > _MAX_CELL_CHARACTERS
        ):
            return []
        bars.append(parts[::-1] if scores[0] else parts)
    return bars


def _words(tag: Tag) -> str:
    return without_stamps(tag.get_text(" ", strip=True))


def _looks_like_results(rows: list[list[Tag]]) -> bool:
    """A header of words, over rows of the same width that mostly hold scores. One cell alone is a section band."""
    width = len(rows[0])
    if width < 2 or any(len(row) not in (1, width) for row in rows):
        return False
    if not all(_is_small(cell) for row in rows for cell in row):
        return False
    words = [[_words(cell) for cell in row] for row in rows]
    if any(len(cell) > _MAX_CELL_CHARACTERS for row in words for cell in row):
        return False
    header, *body = (row for row in words if len(row) == width)
    if (len(body) + 1) * width < _MIN_UNMARKED_CELLS or any(map(cell_value, header)):
        return False
    return 2 * sum(any(map(cell_value, row[1:])) for row in body) > len(body)


def _is_small(cell: Tag) -> bool:
    """Stops counting early, since most candidates are whole sections of the page."""
    nodes = list(islice(cell.descendants, _MAX_CELL_NODES))
    return len(nodes) < _MAX_CELL_NODES and not any(isinstance(n, Tag) and n.name in ("table", "pre") for n in nodes)
