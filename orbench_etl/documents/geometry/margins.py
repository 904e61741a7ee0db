"""What stands around a page's matter: its running header, and line numbers in the margin."""

from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import pairwise

from orbench_etl.documents.geometry.lines import make_lines
from orbench_etl.documents.model import Word

MAX_RUNNING_PIECES = 2
MIN_LINE_NUMBERS = 8


def letters(line: str) -> str:
    return "".join(filter(str.isalpha, line[:300]))


def without_running_header(words: list[Word], running: Container[str]) -> list[Word]:
    """It would otherwise head a table at the top of its page."""
    top = min([word.bottom for word in words], default=0.0)
    lines = make_lines([word for word in words if word.top < top])
    is_running = bool(lines) and len(lines[0].runs) <= MAX_RUNNING_PIECES and letters(lines[0].string) in running
    return [word for word in words if word.top >= top] if is_running else words


def without_line_numbers(words: list[Word]) -> list[Word]:
    """Whole numbers that count up by one, under one another, beyond all other words on their side."""
    columns: dict[tuple[int, int], list[Word]] = defaultdict(list)
    for word in [word for word in words if word.text.isdecimal() and len(word.text) < 6]:
        columns[0, round(word.left)].append(word)
        columns[1, round(word.right)].append(word)
    long = (sorted(column, key=lambda word: word.top) for column in columns.values() if len(column) >= MIN_LINE_NUMBERS)
    numbers = {id(word) for column in long if _counts_lines(column, words) for word in column}
    return [word for word in words if id(word) not in numbers] if numbers else words


def _counts_lines(column: Sequence[Word], words: Sequence[Word]) -> bool:
    """A table's ranks count up too, but text above or below the table reaches as far out as they do."""
    if sum(int(b.text) - int(a.text) == 1 for a, b in pairwise(column)) < 0.9 * (len(column) - 1):
        return False
    left, right = min(word.left for word in column), max(word.right for word in column)
    others = [word for word in words if not word.text.isdigit()]
    is_outside = all(word.left > right for word in others) or all(word.right < left for word in others)
    return is_outside and (int(column[0].text) != 1 or len(column) > 2 * MIN_LINE_NUMBERS)
