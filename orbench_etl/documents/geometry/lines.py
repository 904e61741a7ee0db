"""Words to lines, and each line to runs: the stretches of words that may be cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

from orbench_etl.documents import line_roles, numbers
from orbench_etl.documents.model import Mark, Span, Text, Word

# All distances are in heights of the text.
SAME_LINE = 0.33
TOUCHING = 0.08
RAISED = 0.18
SMALLER = 0.88
CELL_GAP = 0.7
UNSPACED_CELL_GAP = 0.25
JUSTIFIED_STRETCH = 1.7
NEIGHBOUR_LINES = 4

_JOINS_LEFT = ("±", "%", "(", "[", "↑", "↓", "+/", *numbers.FOOTNOTE_SIGNS)
_JOINS_RIGHT = ("±", "+/-", "~", "≈", "<", ">")


@dataclass(eq=False)
class Run:
    words: Sequence[Word]
    left: float = field(init=False)
    right: float = field(init=False)
    string: str = field(init=False)
    is_value: bool = field(init=False)

    def __post_init__(self) -> None:
        self.left, self.right = self.words[0].left, self.words[-1].right
        self.string = " ".join(word.text for word in self.words)
        self.is_value = numbers.fills_value_cell(self.string)

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def overlap(self, left: float, right: float) -> float:
        """Negative where there is a gap between them."""
        return min(self.right, right) - max(self.left, left)

    def text(self) -> Text:
        return text_of(self.words)


@dataclass(eq=False)
class Line:
    runs: list[Run]
    top: float
    bottom: float

    @property
    def size(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def left(self) -> float:
        return self.runs[0].left

    @property
    def right(self) -> float:
        return self.runs[-1].right

    @property
    def words(self) -> list[Word]:
        return [word for run in self.runs for word in run.words]

    @property
    def string(self) -> str:
        return " ".join(run.string for run in self.runs)

    @property
    def is_layout_text(self) -> bool:
        return self.runs[0].words[0].source is not None

    def gap_to(self, below: "Line") -> float:
        return (below.top - self.bottom) / max(self.size, below.size)


def text_of(words: Iterable[Word]) -> Text:
    strings, spans, marks, at = [], [], [], 0
    for word in words:
        end = at + len(word.text)
        box = None if word.source else word.shown or (word.left, word.top, word.right, word.bottom)
        spans.append(Span(at, end, box, word.source, word.offset))
        if word.mark:
            marks.append(Mark(end, word.mark))
        strings.append(word.text)
        at = end + 1
    return Text(" ".join(strings), tuple(spans), tuple(marks))


def make_lines(words: Iterable[Word]) -> list[Line]:
    rows: list[list[Word]] = []
    for word in _with_loose_marks(sorted(words, key=_baseline)):
        if rows and _baseline(word) - _baseline(rows[-1][0]) <= SAME_LINE * max(_height(word), _height(rows[-1][0])):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [_line(_mended(sorted(row, key=lambda word: word.left))) for row in rows]


def _height(word: Word) -> float:
    return word.bottom - word.top


def _baseline(word: Word) -> float:
    return word.bottom - 0.2 * _height(word)


def _with_loose_marks(words: list[Word]) -> list[Word]:
    """A footnote's sign that was drawn apart from its word is still raised, small and touching."""
    marks = set()
    for at, sign in enumerate(words):
        if len(sign.text) > 2 or sign.source:
            continue
        for below in range(at + 1, len(words)):
            word, size = words[below], _height(words[below])
            if word.top > sign.bottom:
                break
            is_raised = _baseline(word) - _baseline(sign) > RAISED * size and _height(sign) < SMALLER * size
            if is_raised and abs(sign.left - word.right) < 2 * TOUCHING * size and not word.mark:
                words[below] = replace(word, mark=sign.text)
                marks.add(at)
                break
    return [word for at, word in enumerate(words) if at not in marks]


def _mended(words: list[Word]) -> list[Word]:
    """Joins a word that was drawn in pieces, and drops the second printing that imitates bold type."""
    mended = words[:1]
    for word in words[1:]:
        last = mended[-1]
        if word.text == last.text and word.left - last.left < 0.3 * (last.right - last.left):
            continue
        touches = abs(word.left - last.right) < TOUCHING * _height(word) and not (last.spaced or last.mark)
        if touches and not (last.text[-1].isdigit() and word.text[0].isdigit()) and not last.shown:
            mended[-1] = replace(last, text=last.text + word.text, right=word.right, mark=word.mark, spaced=word.spaced)
        else:
            mended.append(word)
    return mended


def _line(words: list[Word]) -> Line:
    tallest = sorted(words, key=_height)[len(words) * 3 // 4]
    limit = CELL_GAP * _height(tallest)
    if len(words) > 3 and line_roles.reads_as_prose(" ".join(word.text for word in words)):
        usual = median(after.left - before.right for before, after in pairwise(words))
        limit = max(limit, min(JUSTIFIED_STRETCH * usual, 2 * limit)) if not words[0].source else limit
    has_spaces = any(word.spaced for word in words)
    groups = [[words[0]]]
    for before, word in pairwise(words):
        gap = word.left - before.right
        unspaced = has_spaces and not (before.spaced or before.mark) and gap > UNSPACED_CELL_GAP * _height(tallest)
        if (gap > limit or unspaced) and not _is_split_interval(before, word, gap / _height(tallest)):
            groups.append([])
        groups[-1].append(word)
    return Line([run for group in groups for run in _runs(group)], tallest.top, tallest.bottom)


def _is_split_interval(before: Word, word: Word, gap: float) -> bool:
    return gap < 2 * CELL_GAP + 0.2 and (word.text.startswith("±") or before.text.endswith("±"))


def _runs(words: list[Word]) -> list[Run]:
    """Numbers that stand a mere space apart are still separate cells."""
    if len(words) > 1 and (not words[0].text[0].isalpha() or numbers.is_placeholder(words[0].text)):
        label, cells = trailing_values(words)
        if not label:
            return cells
    return [Run(words)]


def trailing_values(words: Sequence[Word]) -> tuple[list[Word], list[Run]]:
    """The words before the numbers at the end, and those numbers, each with its interval or note."""
    groups: list[list[Word]] = []
    for word in words:
        if groups and _belongs_to(groups[-1], word):
            groups[-1].append(word)
        else:
            groups.append([word])
    cells: list[Run] = []
    while groups and (run := Run(groups[-1])).is_value:
        cells.insert(0, run)
        groups.pop()
    return [word for group in groups for word in group], cells


def _belongs_to(group: list[Word], word: Word) -> bool:
    text = " ".join(each.text for each in group)
    in_brackets = text.count("(") + text.count("[") > text.count(")") + text.count("]")
    is_slash = word.text.startswith(("/", "|")) or (text.endswith(("/", "|")) and len(text) > 1)
    is_change = word.text[0] in "+−-" and word.text[1:2].isdigit() and _height(word) < 0.9 * _height(group[0])
    is_uneven_interval = word.text.startswith("+") and "/" in word.text
    joins = word.text.startswith(_JOINS_LEFT) or text.endswith(_JOINS_RIGHT)
    return in_brackets or is_slash or is_change or is_uneven_interval or joins


def free_crowded_values(lines: Sequence[Line]) -> None:
    """Parts a long label from the numbers that follow it closely, where the rows nearby show them to be cells."""
    standing = [[run for run in line.runs if run.is_value] for line in lines]
    for index, line in enumerate(lines):
        position = max((at for at, run in enumerate(line.runs) if not run.is_value), default=None)
        around = standing[max(index - NEIGHBOUR_LINES, 0) : index] + standing[index + 1 : index + 1 + NEIGHBOUR_LINES]
        rows = [runs for runs in around if len(runs) > 1]
        if position is not None and rows:
            line.runs[position:] = _freed(line.runs[position:], rows)


def _freed(runs: list[Run], rows: Sequence[Sequence[Run]]) -> list[Run]:
    """A number is a cell if it completes the row, or else lines up. The 2.0 of "Terminal-Bench 2.0" does neither."""
    label, cells = trailing_values(runs[0].words)
    missing = max(map(len, rows)) - len(runs) + 1
    if len(cells) >= missing > 0 and cells[-missing].right > min(row[0].left for row in rows):
        count = missing
    else:
        aligned = (at for at, cell in enumerate(cells) if any(_lines_up(cell, other) for row in rows for other in row))
        count = len(cells) - next(aligned, len(cells))
    if not label or not count or count + len(runs) < 3:
        return runs
    return [Run([*label, *(word for cell in cells[:-count] for word in cell.words)]), *cells[-count:], *runs[1:]]


def _lines_up(run: Run, other: Run) -> bool:
    return run.overlap(other.left, other.right) > 0.6 * min(run.right - run.left, other.right - other.left)


def holds_data(line: Line) -> bool:
    """Whether the line could be a table's row of numbers."""
    count = sum(run.is_value for run in line.runs[1:])
    if not count or line_roles.caption_of(line.string):
        return False
    after = next(at for at, run in enumerate(line.runs) if at and run.is_value)
    return count > 1 or not any(line_roles.reads_as_prose(run.string) for run in line.runs[after:])
