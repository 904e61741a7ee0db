"""Headers in layout text that have drifted off their columns.

Converters squeeze a crowded line to single spaces, so its words stand left or right of their numbers. The header's
words still line up with each other, and come in the order of the columns.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from orbench_etl.documents.geometry.columns import Column, Columns
from orbench_etl.documents.geometry.lines import CELL_GAP, Line
from orbench_etl.documents.model import Word

# In distances between columns.
MAX_DRIFT = 2.5
# Costs, of which the grouping with the least wins.
DRIFT_WEIGHT = 0.4
DOUBTFUL = 0.3
MAX_WORDS = 120

Interval = tuple[float, float]


@dataclass(frozen=True)
class Anchors:
    intervals: dict[int, Interval]
    """Where each column's header stands."""
    lines: int
    """How many of the lowest lines were found to hold one header a column."""
    doubtful: bool
    """Some header stands over another's column, or is off its own with no plain gap to its neighbour."""


@dataclass
class _Atom:
    """Words that stand over one another, and so belong to one header."""

    left: float
    right: float
    words: list[Word]


def find_anchors(lines: Sequence[Line], columns: Columns) -> Anchors | None:
    """None unless some of the lowest lines fall into exactly one group of words for each column."""
    first = columns.first_value
    while first > 1 and all(run.string[0].isdigit() or run.is_dash for run in columns.columns[first - 1].runs):
        first -= 1  # Sizes are as short as scores.
    indexes = [at for at in range(first, len(columns.columns)) if not columns.is_stray(at)]
    targets = [columns.columns[at] for at in indexes]
    if len(targets) < 2 or not columns.first_value:
        return None
    edge = min(columns.columns[first - 1].right, targets[0].left)
    words: list[Word] = []
    found = []
    for count, line in enumerate(reversed(lines), start=1):
        words += [word for run in line.runs if run.right > edge for word in run.words if _is_past(word, run.left, edge)]
        atoms = _atoms(words)
        if len(words) > MAX_WORDS or any(map(_ties_cells_together, atoms)):
            break
        best = _best_groups(atoms, targets)
        found += [(best[0] + DOUBTFUL * count, count, best[1], _has_guessed(atoms, best[1]))] if best else []
    if not found:
        return None
    _, count, intervals, has_guessed = min(found)
    drifted = [
        (left, right) for x, (left, right) in zip(targets, intervals, strict=True) if right < x.left or left > x.right
    ]
    is_over_another = any(left < x.centre < right for left, right in drifted for x in targets)
    return Anchors(
        dict(zip(indexes, intervals, strict=True)), count, is_over_another or (bool(drifted) and has_guessed)
    )


def _has_guessed(atoms: Sequence[_Atom], intervals: Sequence[Interval]) -> bool:
    starts = {left for left, _ in intervals}
    return any(_costs(before, after)[after.left not in starts] > 0 for before, after in pairwise(atoms))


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


def _is_past(word: Word, run_left: float, edge: float) -> bool:
    return (word.left + word.right) / 2 > edge or run_left > edge - 4 * (word.bottom - word.top)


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
    close = [(a.text, b.text) for a, b in pairs if _are_close(a, b)]
    if not close or len(close) < len(pairs):
        return 0.0, 0.0 if not pairs and after.left - before.right < 1 else float("inf")
    if any(re.search(r"\w-$", first) for first, _ in close):
        return 0.0, float("inf")  # That name goes on in the line below.
    if any(_reads_on(first, second) for first, second in close):
        return float("inf"), 0.0
    are_names = all(
        re.search(r"[\d)-]", first) and re.match(r"[A-Z]\w*[-\d]|[A-Z]{2}", second) for first, second in close
    )
    if are_names:
        return 0.0, DOUBTFUL
    return (DOUBTFUL if all(re.search(r"[A-Za-z].*[\d-]", first) for first, _ in close) else 2 * DOUBTFUL), 0.0


def _reads_on(first: str, second: str) -> bool:
    """As "Nova 2", "Score (%)" and "with tools" do."""
    is_version = second[0].isdigit() and not re.search(r"[\d)]", first)
    return (
        is_version
        or second[0] in "([↑↓"
        or (second.isalpha() and second.islower())
        or first.count("(") > first.count(")")
    )


def _best_groups(atoms: Sequence[_Atom], targets: Sequence[Column]) -> tuple[float, list[Interval]] | None:
    pitch = (targets[-1].centre - targets[0].centre) / (len(targets) - 1)
    costs = [_costs(before, after) for before, after in pairwise(atoms)]
    best: dict[int, tuple[float, list[Interval]]] = {0: (0.0, [])}
    for target in targets:
        step: dict[int, tuple[float, list[Interval]]] = {}
        for start, (total, intervals) in best.items():
            total += costs[start - 1][0] if 0 < start < len(atoms) else 0.0
            for end in range(start, len(atoms)):
                total += costs[end - 1][1] if end > start else 0.0
                interval = (atoms[start].left, atoms[end].right)
                drift = _drift(interval, target) / pitch
                cost = total + DRIFT_WEIGHT * drift
                if drift <= MAX_DRIFT and cost < step.get(end + 1, (float("inf"),))[0]:
                    step[end + 1] = (cost, [*intervals, interval])
        best = step
    return best.get(len(atoms))


def _drift(interval: Interval, column: Column) -> float:
    left, right = interval
    return min(abs((left + right) / 2 - column.centre), abs(left - column.left), abs(right - column.right))
