"""Which rows of a table are headers, facts about its models, bands and numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from orbench_etl.documents import line_roles, numbers
from orbench_etl.documents.model import Text, distinct
from orbench_etl.extract import benchmark_names, model_names, vocabulary
from orbench_etl.extract.benchmark_names import Evidence
from orbench_etl.extract.tables.cells import holds_value
from orbench_etl.extract.tables.labels import Kind, kind_of
from orbench_etl.extract.tables.repairs import Row

_SIZES = re.compile(rf"(?:[\s/()~-]*(?:{model_names.SIZE.pattern}|[\d.]+ [BMT]))+\)?")
_AMOUNT = re.compile(r"[$€£]\d|\d+\.\d{2,}|[-–—]+$")


@dataclass(frozen=True)
class Section:
    head: Sequence[Row]
    body: Sequence[Row]


def is_data(row: Row) -> bool:
    cells = [cell.string for cell in row[1:] if cell is not row[0] and cell.string]
    return any(map(holds_value, cells)) or (bool(cells) and numbers.is_placeholder(cells[-1]) and _is_blank(cells))


def _is_blank(cells: Sequence[str]) -> bool:
    """A row of dashes, perhaps after a second label."""
    return all(map(numbers.is_placeholder, cells[1:]))


def _is_band(row: Row) -> bool:
    cells = distinct(row)
    if len(cells) != 1 or len(row) < 2 or numbers.fills_value_cell(cells[0].string):
        return False
    return row[0] is cells[0] or (len(row) > 2 and (row[-1] is cells[0] is row[-2] or row[1] is cells[0]))


def sections_of(rows: Sequence[Row], header_rows: int | None) -> Iterator[Section]:
    known = header_rows if header_rows is not None else int(bool(rows) and not _has_scores(rows[0]))
    head, body = list(rows[:known]), list[Row]()
    last_data: Row | None = None
    for row in rows[known:]:
        if last_data is None and _describes(row, head) and not _is_band(row):
            head.append(row)
        elif is_data(row) and not (last_data is None and _names_sizes(row, head)):
            body.append(last_data := row)
        elif _is_band(row):
            body.append(row)
        elif last_data is None:
            head += [row] if _goes_on_heading(row, head) else []
        elif (repeats := _repeats_header(row, head)) or _is_new_header(row, head, last_data):
            yield Section(head, body)
            head, body = [*(_upper_rows(head) if repeats else ()), row], [body[-1]] if _is_band(body[-1]) else []
            last_data = None
    yield Section(head, body)


def _upper_rows(head: Sequence[Row]) -> list[Row]:
    """What still stands over a header's last row when that is printed again."""
    return [
        tuple(Text() if cell is last else cell for cell, last in zip(row, head[-1], strict=True)) for row in head[:-1]
    ]


def _has_scores(row: Row) -> bool:
    cells = [cell.string for cell in row[1:] if cell.string]
    is_header = vocabulary.is_header(row[0].string) and not any("." in cell for cell in cells)
    if _is_a_sweep(cells) and not (
        model_names.has_version(row[0].string or "-") or benchmark_names.evidence(row[0].string)
    ):
        return False
    return is_data(row) and not is_header and all(map(numbers.fills_value_cell, cells))


def _is_a_sweep(cells: Sequence[str]) -> bool:
    """Settings rise from left to right, and start at 1 or below."""
    values = [float(each.value) for cell in cells if (each := numbers.cell_value(cell))]
    return len(values) == len(cells) > 2 and values[0] <= 1 and all(a < b for a, b in pairwise(values))


def _names_sizes(row: Row, head: Sequence[Row]) -> bool:
    """A second header row of bare versions, such as "2.5" under a family."""
    return (
        bool(head)
        and not any(re.search("[A-Za-z]", cell.string) for cell in row[:2])
        and (not row[0].string and len(distinct(head[-1])) < len(distinct(row)) and head[-1][-1] is head[-1][-2])
    )


def _goes_on_heading(row: Row, head: Sequence[Row]) -> bool:
    """False for a first row of results in words, under a header that is already whole."""
    at = int(not row[0].string and any(vocabulary.is_header(each[1].string) for each in head))
    is_own = bool(row[at].string) and all(row[at] is not each[at] for each in head)
    if is_own and all(_AMOUNT.match(cell.string) for cell in distinct(row)[1:]) and not _lists_sizes(row):
        return False
    if not is_own or vocabulary.is_header(_first_label(row)):
        return True
    label = line_roles.cleaned(_first_label(row))
    is_whole = any(map(_names_models, head)) or model_names.is_surely_model(label) or kind_of(label) is Kind.STATISTIC
    return not is_whole


def _first_cell(row: Row) -> Text:
    return next((cell for cell in row[:2] if cell.string), row[0])


def _first_label(row: Row) -> str:
    return _first_cell(row).string


def _describes(row: Row, head: Sequence[Row]) -> bool:
    """Whether the row gives a fact, such as a size or a mode, about each of the models that the header names."""
    label = line_roles.cleaned(_first_label(row))
    if (
        not head
        or not label
        or any(
            benchmark_names.evidence(cell.string) is Evidence.STRONG for cell in row[2:] if cell.string[:1].isalpha()
        )
    ):
        return False
    is_corner = any(_first_cell(row) is _first_cell(each) for each in head) and not line_roles.is_mode(label)
    if is_corner or _SIZES.fullmatch(label):
        return False
    if _lists_sizes(row) or _is_remark(row, label, head):
        return True
    is_fact = line_roles.is_attribute(label) or (line_roles.is_mode(label) and not _holds_decimals(row))
    is_of_a_model = is_fact and bool(re.search(r"(?i)param|arch", label))
    return is_of_a_model or (
        is_fact and any(model_names.is_surely_model(cell.string) for each in head for cell in each[1:])
    )


def _is_remark(row: Row, label: str, head: Sequence[Row]) -> bool:
    """Under whole names, a row with a label of its own, whose cells repeat, are no scores and complete no name."""
    cells = [line_roles.cleaned(cell.string) for cell in distinct(row)[1:]]
    is_of_models = vocabulary.MODEL_HEADER.fullmatch(label) or vocabulary.BASE_MODEL_HEADER.fullmatch(label)
    is_corner = not row[0].string or (vocabulary.is_header(label) and not is_of_models)
    if is_data(row) or not any(map(_names_each_column, head)):
        return False
    if vocabulary.METHOD_HEADER.fullmatch(label) and all(map(vocabulary.METHOD.search, cells)):
        return True
    if is_corner or len(set(cells)) == len(cells):
        return False
    is_labelled = label[0].isupper() and benchmark_names.evidence(label) is Evidence.NONE
    return is_labelled and all(kind_of(cell) is Kind.NAME or cell[0].isdigit() for cell in cells)


def _names_each_column(row: Row) -> bool:
    names = {cell.string for cell in row[1:] if cell.string}
    shaped = sum(model_names.is_surely_model(name) or model_names.has_version(name) for name in names)
    return 2 * shaped > len(row) - 1 and not any(benchmark_names.evidence(name) is Evidence.STRONG for name in names)


def _lists_sizes(row: Row) -> bool:
    cells = [cell.string for cell in distinct(row)[1:] if not numbers.is_placeholder(cell.string)]
    return len(cells) > 1 and all(map(_SIZES.fullmatch, cells)) and not vocabulary.is_header(_first_label(row))


def _holds_decimals(row: Row) -> bool:
    return any(re.match(r"\d+\.\d+(?![\dA-Za-z])", cell.string) for cell in row[1:])


def _names_models(row: Row) -> bool:
    return 2 * sum(model_names.is_surely_model(cell.string) for cell in distinct(row[1:])) > len(row) - 1


def _repeats_header(row: Row, head: Sequence[Row]) -> bool:
    return bool(head) and len(row) > 2 and [cell.string for cell in row[1:]] == [cell.string for cell in head[-1][1:]]


def _is_new_header(row: Row, head: Sequence[Row], last_data: Row) -> bool:
    """Words where the numbers were: a header, unless they are a row's results in words, such as "Yes" or "5 of 9"."""
    values = (
        at for at, cell in enumerate(last_data) if holds_value(cell.string) or numbers.is_placeholder(cell.string)
    )
    start = next((at for at in values if at), 1)
    cells = [cell.string for cell in distinct(row[start:]) if cell is not row[0]]
    if len(cells) < min(2, len(row) - start) or _describes(row, head):
        return False
    if _names_models(row):
        return True
    has_corner = all(vocabulary.is_header(cell.string) for cell in distinct(row[:start]))
    are_names = all(cell[0].isupper() and not re.search(r"\d\.\d\d?%|:|^(?:Yes|No)\b", cell) for cell in cells)
    return 2 * len(set(cells)) > len(cells) and (are_names or (has_corner and any(cell[0].isupper() for cell in cells)))


def fact_label(head: Sequence[Row], at: int) -> str:
    return line_roles.cleaned(_first_label(head[at])) if _describes(head[at], head[:at]) else ""
