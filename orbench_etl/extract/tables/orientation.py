"""The vote on which way a table runs: whether its rows or its columns name the models, and the benchmarks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from orbench_etl.extract import model_names, vocabulary
from orbench_etl.extract.benchmark_names import Evidence
from orbench_etl.extract.tables.grid import SIZE_HEADER, Panel
from orbench_etl.extract.tables.labels import Axis, Kind, Label

# A vote runs from 0 to 1 for each row or column. A corner that says "Model" or "Benchmark" is often misplaced.
CORNER_VOTE = 0.35
SHAPE_VOTE = 0.4
MAJORITY = 0.5

_HYPHENATED_NAME = re.compile(r"^[A-Z]\w+(?:-[\w.]+)+(?!\S)")
_NAMES_THE_BASE = re.compile(r"\b(?:base|target) model\b|^based on ", re.I)


@dataclass(frozen=True)
class Orientation:
    models_in_rows: bool
    """Where the models are or, if no label names one, the conditions of the document's own model."""
    names_models: bool
    benchmarks_beside_models: bool = False
    """Each row, or each column, names both."""


def is_model(label: Label, subject: str | None) -> bool:
    """Whether the label's own words are enough to say so."""
    words = label.words
    if label.is_attribute or label.kind is not Kind.NAME or vocabulary.ADDITION.match(words):
        return False
    if label.shared and vocabulary.GROUP.search(words) and not _NAMES_THE_BASE.search(words):
        return False
    is_subject = bool(subject) and model_names.squashed(words).startswith(model_names.squashed(subject or ""))
    return is_subject or model_names.is_surely_model(words)


def is_method(words: str) -> bool:
    """ "Orca-RL" is a name, although it ends in a method's abbreviation."""
    rest = words if vocabulary.METHOD.match(words) and " " in words else _HYPHENATED_NAME.sub("", words)
    is_worded = vocabulary.METHOD.search(rest) or vocabulary.BASELINE.match(rest) or re.search(r"\w ?= ?\d", rest)
    return bool(vocabulary.ADDITION.match(words) or is_worded)


def orient(panel: Panel, subject: str | None, has_base: Callable[[], bool]) -> Orientation:
    """`has_base` tells whether the words around the table name one model that its methods are applied to."""
    rows, columns = _Votes.of(panel.rows, subject), _Votes.of(panel.columns, subject)
    for in_rows, own, other in (True, rows, columns), (False, columns, rows):
        if own.both > MAJORITY and other.models < MAJORITY and other.benchmarks < MAJORITY:
            return Orientation(in_rows, names_models=True, benchmarks_beside_models=True)
    in_rows = rows.lead + _corner_vote(panel.corner) >= columns.lead
    if not rows.models and not columns.benchmarks and columns.measures > MAJORITY and _corner_vote(panel.corner) < 0:
        in_rows = False
    axes, corner = (panel.rows, panel.corner) if in_rows else (panel.columns, "")
    lists_data_sets = not in_rows and columns.models < MAJORITY and SIZE_HEADER.search(panel.corner)
    return Orientation(in_rows, not lists_data_sets and _names_models(axes, corner, subject, has_base))


@dataclass(frozen=True)
class _Votes:
    models: float
    benchmarks: float
    measures: float
    both: float

    @classmethod
    def of(cls, axes: Sequence[Axis], subject: str | None) -> "_Votes":
        votes = [_votes(axis, subject) for axis in axes]
        return cls(*(sum(each) / len(votes) for each in zip(*votes, strict=True)))

    @property
    def lead(self) -> float:
        return self.models - self.benchmarks - SHAPE_VOTE * self.measures


def _votes(axis: Axis, subject: str | None) -> tuple[float, float, float, float]:
    models = [label for label in axis.path if is_model(label, subject)]
    strong = [label for label in axis.path if label.benchmark is Evidence.STRONG]
    own = [label for label in axis.labels if not label.is_attribute]
    is_shaped = any(label.kind is Kind.FRAGMENT or is_method(label.words) for label in own)
    is_coined = not models and not is_shaped and any(label.benchmark is Evidence.WEAK for label in own)
    is_measure = any(label.kind in (Kind.METRIC, Kind.AVERAGE) or re.search("[↑↓%]", label.string) for label in own)
    is_part = any(vocabulary.PART.search(label.words) or vocabulary.CATEGORY.match(label.words) for label in own)
    return (
        1 if models else SHAPE_VOTE * is_shaped,
        1 if strong else SHAPE_VOTE / 2 * is_coined,
        not models and (is_measure or is_part),
        bool(set(models) - set(strong) and set(strong) - set(models)) or _is_headed_as_both(own),
    )


def _is_headed_as_both(labels: Sequence[Label]) -> bool:
    headers = {label.header for label in labels}
    measured = (vocabulary.BENCHMARK_HEADER, vocabulary.TASK_HEADER)
    return any(map(vocabulary.MODEL_HEADER.fullmatch, headers)) and any(
        x.fullmatch(y) for x in measured for y in headers
    )


def _corner_vote(corner: str) -> float:
    says_models = vocabulary.MODEL_HEADER.search(corner) or vocabulary.METHOD_HEADER.search(corner)
    others = (vocabulary.BENCHMARK_HEADER, vocabulary.TASK_HEADER, vocabulary.CATEGORY_HEADER, vocabulary.METRIC_HEADER)
    return CORNER_VOTE * (bool(says_models) - any(each.search(corner) for each in others))


def _names_models(axes: Sequence[Axis], corner: str, subject: str | None, has_base: Callable[[], bool]) -> bool:
    """Unknown names are models where they are shaped or headed so, and nothing marks them as methods."""
    if any(is_model(label, subject) for axis in axes for label in axis.path):
        return True
    names = [own for axis in axes if (own := [label for label in axis.labels if _is_a_name(label)])]
    labels = [label for own in names for label in own]
    is_bare = any(vocabulary.BASELINE.fullmatch(label.words) for axis in axes for label in axis.labels)
    if 2 * len(names) <= len(axes) or is_bare or any(re.search("[↑↓%]", label.string) for label in labels):
        return False
    if any(vocabulary.MODEL_HEADER.fullmatch(label.header) for label in labels):
        return not is_method(names[0][0].words) and 2 * sum(is_method(x.words) for x in labels) < len(labels)
    # A row that gives a name and then how it was trained is that name's.
    methods = sum(all(is_method(x.words) and x.words.lower() != "ours" for x in own[:1]) for own in names)
    if 4 * methods < len(names) and any(re.fullmatch(r"methods?|方法", x.header, re.I) for x in labels):
        return not has_base()
    if methods or vocabulary.METHOD_HEADER.search(corner):
        return False
    has_sizes = any(a.kind is Kind.NAME and b.kind is Kind.FRAGMENT for axis in axes for a, b in pairwise(axis.labels))
    return has_sizes or 2 * sum(_is_shaped_like_a_model(label.words) for label in labels) >= len(names)


def _is_a_name(label: Label) -> bool:
    return (
        label.kind is Kind.NAME
        and not label.is_attribute
        and not (label.shared and vocabulary.GROUP.search(label.words))
    )


def _is_shaped_like_a_model(words: str) -> bool:
    is_shaped = (
        model_names.has_version(words) or model_names.has_size_or_tier(words) or re.match(r"[A-Z][a-z]+[A-Z]", words)
    )
    return bool(is_shaped) and not re.fullmatch(r"[A-Z]\d+", words)
