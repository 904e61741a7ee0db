"""Headers in layout text, which drift off their columns.

Converters squeeze a crowded line to single spaces, so its words stand left or right of their numbers. They still come
in the order of the columns, and the words themselves tell where one header ends and the next begins.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from orbench_etl.documents.geometry.columns import Column, Columns
from orbench_etl.documents.geometry.lines import CELL_GAP, Line, Run
from orbench_etl.documents.model import Word

# Costs, of which the grouping with the least wins. Those of drift are for each distance between columns.
DRIFT = 0.12
CHANGE_OF_DRIFT = 0.6
ANOTHER_LINE = 0.3
UNSURE = 0.3
UNLIKELY = 1.2
NEVER = float("inf")
MAX_COST_OF_UPPER_LINE = 0.3
"""For each column."""
MAX_WORDS = 120
MAX_WORDS_OF_A_HEADER = 7

_ENDS_A_NAME = re.compile(
    r"(?:pro|flash|mini|nano|lite|max|plus|turbo|ultra|air|opus|sonnet|haiku|thinking|instruct|inst\.|chat|base|"
    r"preview|exp|high|hard|diamond|verified|score|rate|acc\.?|samples|length|params|benchmarks|tasks|tools?|use|following)\W?",
    re.I,
)
_VERSION = re.compile(r"[vV]?\d[\d.]*\W?")
_SIZE = re.compile(r"[AE]?\d[\d.x]*[BMKT](?:-A\d+B)?")
_OPENS = re.compile(r"w/o?|with|without|#|&|/|\+|of|vs\.?|Avg\.|Num\.?", re.I)

Interval = tuple[float, float]


@dataclass(frozen=True)
class Anchors:
    intervals: dict[int, Interval]
    """Where each column's header stands."""
    lines: int
    """How many of the lowest lines were found to hold one header a column."""
    doubtful: bool
    """Some header is off its column, and its words could also be parted otherwise."""


@dataclass
class _Atom:
    """Words that stand over one another, and so belong to one header."""

    left: float
    right: float
    words: list[Word]


@dataclass(frozen=True)
class _Grouping:
    cost: float
    groups: list[list[_Atom]]
    is_guess: bool

    @property
    def intervals(self) -> list[Interval]:
        return [(group[0].left, group[-1].right) for group in self.groups]


def find_anchors(lines: Sequence[Line], columns: Columns) -> Anchors | None:
    """None unless some of the lowest lines fall into exactly one group of words for each column."""
    indexes = _headed_columns(columns)
    targets = [columns.columns[at] for at in indexes]
    if len(targets) < 2 or not columns.first_value:
        return None
    words: list[Word] = []
    found: list[tuple[float, int, _Grouping]] = []
    for count, line in enumerate(reversed(lines), start=1):
        words += _beyond_labels(line, columns, indexes[0])
        atoms = _atoms(words)
        if len(words) > MAX_WORDS or any(map(_ties_cells_together, atoms)):
            break
        if best := _best_grouping(atoms, targets):
            found.append((best.cost + ANOTHER_LINE * count, count, best))
    if not found:
        return None
    _, count, best = min(found, key=lambda each: each[:2])
    has_drifted = any(
        right < x.left or left > x.right for x, (left, right) in zip(targets, best.intervals, strict=True)
    )
    return Anchors(dict(zip(indexes, best.intervals, strict=True)), count, has_drifted and best.is_guess)


def one_for_each_column(line: Line, anchors: Anchors, columns: Columns) -> dict[int, Run] | None:
    """The upper lines of the anchored headers, if the line plainly has one for each."""
    targets = [Column(*interval) for interval in anchors.intervals.values()]
    words = _beyond_labels(line, columns, min(anchors.intervals))
    best = _best_grouping(_atoms(words), targets) if len(words) <= MAX_WORDS else None
    if best is None or best.cost > MAX_COST_OF_UPPER_LINE * len(targets):
        return None
    runs = [Run([atom.words[0] for atom in group]) for group in best.groups]
    unsure = sum(_costs(before[-1], after[0])[0] > 0 for before, after in pairwise(best.groups))
    are_plain_words = all(run.string.isalpha() for run in runs)
    is_sure = not best.is_guess and 4 * unsure < len(runs) > 3 + are_plain_words
    return dict(zip(anchors.intervals, runs, strict=True)) if is_sure else None


def names_in(run: Run) -> list[Run]:
    """The run, cut wherever its words plainly start another name."""
    words = run.words
    costs = (_word_costs(a.text, b.text) for a, b in pairwise(words))
    cuts = [at for at, (parting, keeping) in enumerate(costs, start=1) if keeping - parting >= UNLIKELY]
    return [Run(words[start:end]) for start, end in pairwise([0, *cuts, len(words)])]


def header_intervals(lines: Sequence[Line]) -> list[tuple[Interval, str]]:
    """Each header's place and words, told from the header's own gaps alone."""
    groups: list[tuple[Interval, str]] = []
    for run in sorted((run for line in lines for run in line.runs), key=lambda run: run.left):
        if groups and run.left < groups[-1][0][1]:
            (left, right), text = groups.pop()
            groups.append(((left, max(right, run.right)), f"{text} {run.string}"))
        else:
            groups.append(((run.left, run.right), run.string))
    return groups


def _headed_columns(columns: Columns) -> list[int]:
    first = columns.first_value
    while first > 1 and all(run.string[0].isdigit() or run.is_dash for run in columns.columns[first - 1].runs):
        first -= 1  # Sizes are as short as scores.
    return [at for at in range(first, len(columns.columns)) if not columns.is_stray(at)]


def _beyond_labels(line: Line, columns: Columns, first: int) -> list[Word]:
    labels = columns.columns[first - 1]
    edge = min(labels.right, columns.columns[first].left)
    start = max(edge - 4 * line.size, labels.centre)
    runs = (run for run in line.runs if run.right > edge)
    return [word for run in runs for word in run.words if run.left > start or word.left + word.right > 2 * edge]


def _atoms(words: Sequence[Word]) -> list[_Atom]:
    atoms: list[_Atom] = []
    for word in sorted(words, key=lambda word: word.left):
        if atoms and word.left < atoms[-1].right:
            atoms[-1].right = max(atoms[-1].right, word.right)
            atoms[-1].words.append(word)
        else:
            atoms.append(_Atom(word.left, word.right, [word]))
    return atoms


def _are_close(first: Word, second: Word) -> bool:
    return second.left - first.right < CELL_GAP * (first.bottom - first.top)


def _ties_cells_together(atom: _Atom) -> bool:
    """A group's header does, by standing over two of them."""
    words = sorted(atom.words, key=lambda word: (word.top, word.left))
    return any(a.top == b.top and not _are_close(a, b) for a, b in pairwise(words))


def _costs(before: _Atom, after: _Atom) -> tuple[float, float]:
    """Of parting two neighbours, and of keeping them in one header."""
    lasts, firsts = {word.top: word for word in before.words}, {word.top: word for word in reversed(after.words)}
    pairs = [(word, firsts[top]) for top, word in lasts.items() if top in firsts]
    if not pairs or not all(_are_close(a, b) for a, b in pairs):
        return 0.0, 0.0 if not pairs and after.left - before.right < 1 else NEVER
    parting, keeping = zip(*(_word_costs(a.text, b.text) for a, b in pairs), strict=True)
    return (0.0, NEVER) if NEVER in keeping else (max(parting), max(keeping))


def _word_costs(first: str, second: str) -> tuple[float, float]:
    """The same, for two words that stand a space apart."""
    if second[0] in "([↑↓%&/" or first.count("(") > first.count(")") or second.count(")") > second.count("("):
        return NEVER, 0.0
    if re.search(r"\w-$", first):
        return 0.0, NEVER  # That name goes on in the line below.
    if first[-1] in ")↑↓]" or first == second or (_SIZE.fullmatch(first) and _SIZE.fullmatch(second)):
        return 0.0, UNLIKELY
    has_digit = any(map(str.isdigit, first))
    if _OPENS.fullmatch(first) or _ENDS_A_NAME.fullmatch(second) or (_VERSION.fullmatch(second) and not has_digit):
        return UNLIKELY, 0.0
    if _SIZE.fullmatch(second) and not _ENDS_A_NAME.fullmatch(first):
        return UNLIKELY, 0.0
    if second[0].isdigit():
        return (0.0, UNSURE) if first[0].isdigit() or _ENDS_A_NAME.fullmatch(first) else (2 * UNSURE, 0.0)
    if second.isalpha() and second.islower():
        return UNLIKELY, 0.0
    if re.match(r"[A-Za-z]\w*[-\d]|[A-Z]{2}|[A-Z][a-z]+[A-Z]", second) or _ENDS_A_NAME.fullmatch(first):
        return 0.0, UNLIKELY if has_digit or not first.istitle() or _ENDS_A_NAME.fullmatch(first) else UNSURE
    return (0.0, UNSURE) if has_digit or first.isupper() else (UNSURE, 0.0)


def _best_grouping(atoms: Sequence[_Atom], targets: Sequence[Column]) -> _Grouping | None:
    """A squeezed line drifts little from one column to the next, however far it drifts in all."""
    if len(atoms) < len(targets):
        return None
    pitch = max((targets[-1].centre - targets[0].centre) / (len(targets) - 1), 1)
    costs = [_costs(before, after) for before, after in pairwise(atoms)]
    # By the end of the last group: the cost so far, that group's drift, and where the groups start.
    best: dict[int, tuple[float, float | None, list[int]]] = {0: (0.0, None, [])}
    for count, target in enumerate(targets, start=1):
        step: dict[int, tuple[float, float | None, list[int]]] = {}
        last = len(atoms) - len(targets) + count
        for start, (total, before, starts) in best.items():
            total += costs[start - 1][0] if start else 0.0
            for end in range(start + 1, min(start + MAX_WORDS_OF_A_HEADER, last) + 1):
                total += costs[end - 2][1] if end > start + 1 else 0.0
                drift = _drift(atoms[start].left, atoms[end - 1].right, target) / pitch
                cost = total + DRIFT * abs(drift) + CHANGE_OF_DRIFT * min(abs(drift - (before or 0)), abs(drift))
                if cost < step.get(end, (NEVER,))[0]:
                    step[end] = (cost, drift, [*starts, start])
        best = step
    if len(atoms) not in best:
        return None
    total, _, starts = best[len(atoms)]
    # It is a guess if one cut could be traded for another that reads nearly as well.
    cuts = [costs[at - 1][1] - costs[at - 1][0] for at in starts[1:]]
    others = [parting - keeping for at, (parting, keeping) in enumerate(costs, start=1) if at not in starts]
    is_guess = bool(cuts and others) and min(cuts) + min(others) < UNSURE
    return _Grouping(total, [list(atoms[start:end]) for start, end in pairwise([*starts, len(atoms)])], is_guess)


def _drift(left: float, right: float, column: Column) -> float:
    return min((left + right) / 2 - column.centre, left - column.left, right - column.right, key=abs)
