"""Which model a row or a column of a table stands for, and at which setting."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from orbench_etl.documents import values
from orbench_etl.extract import model_names, vocabulary
from orbench_etl.extract.grid import Axis, Label
from orbench_etl.extract.naming import Namer

MAX_UNKNOWN_NAME_WORDS = 5


class Kind(Enum):
    MODEL = auto()
    VERSIONED = auto()
    """Shaped like a model's name, as some benchmarks' names are too."""
    FRAGMENT = auto()
    SETTING = auto()
    MEASURE = auto()
    STATISTIC = auto()
    GROUP = auto()
    METHOD = auto()
    NAME = auto()
    """Unknown words."""
    IGNORED = auto()


@dataclass(frozen=True)
class Owner:
    """What one row or column says about the model. `name` is None where it names none."""

    name: str | None = None
    settings: tuple[str, ...] = ()
    derived: bool = False
    borrowed: bool = False
    """The name comes from a neighbouring row or column."""
    sure: bool = False
    is_score: bool = True
    measure: str = ""
    """A metric's name that is printed after the model's."""
    unknown: tuple[str, ...] = ()
    """Labels that were not understood."""


def kind_of(label: Label, namer: Namer) -> Kind:
    text = model_names.tidy(label.string)
    if _is_size_column(label):
        return Kind.FRAGMENT
    if not text or (vocabulary.ATTRIBUTE.search(label.kind) and not vocabulary.CORNER.search(label.kind)):
        return Kind.IGNORED
    if re.search(r"[Δ∆△]|\bvs\b\.?|^(?:avg|average|mean)\b.*\w", text, re.I) and model_names.is_surely_model(text):
        return Kind.STATISTIC
    if model_names.is_surely_model(text) and not re.match(r"\s*(?:\+|w/|with\b)", text):
        return Kind.GROUP if label.shared and re.search(r"models|family|series|based", text, re.I) else Kind.MODEL
    return _kind_of_words(text, label, namer)


def _is_size_column(label: Label) -> bool:
    return bool(re.search("size|param", label.kind, re.I) and model_names.SIZE.fullmatch(label.string))


def _kind_of_words(text: str, label: Label, namer: Namer) -> Kind:
    measures = (namer.cues, vocabulary.MEASURE, vocabulary.OTHER_MEASURE)
    if values.cell_value(text):
        return Kind.SETTING
    if vocabulary.consists_of(text, *measures) and not model_names.SIZE.search(text):
        return Kind.MEASURE
    if vocabulary.consists_of(text, vocabulary.SETTING, *measures) and not model_names.SIZE.search(text):
        return Kind.SETTING
    if model_names.is_maker(text) or (label.shared and vocabulary.GROUP.search(text)):
        return Kind.GROUP
    if model_names.is_fragment(model_names.split_setting(text)[0]):
        return Kind.FRAGMENT
    if vocabulary.STATISTIC.search(text) or vocabulary.NOT_A_MODEL.search(text):
        return Kind.STATISTIC
    if model_names.has_version(text) and not re.match(r"\s*(?:\+|w/|with\b)", text):
        return Kind.VERSIONED
    return Kind.METHOD if vocabulary.METHOD.search(text) or vocabulary.BASELINE.fullmatch(text) else Kind.NAME


def owners(axes: Sequence[Axis], corner: str, namer: Namer, subject: str | None) -> dict[Axis, Owner]:
    """The rows or the columns are read together, since each name is known by the company that it keeps."""
    kinds = {axis: [(label, _kind(label, namer, subject)) for label in _path(axis)] for axis in axes}
    found = {axis: _owner(kinds[axis]) for axis in axes}
    has_models = any(each.sure for each in found.values()) or 2 * sum(bool(x.name) for x in found.values()) >= len(axes)
    lists_models = bool(vocabulary.MODEL_CORNER.search(corner))
    if not has_models and not lists_models:
        return {axis: Owner(unknown=(owner.name,)) if owner.name else owner for axis, owner in found.items()}
    lists_methods = bool(re.search("method|approach|defen[cs]e|variant|strategy", corner, re.I)) and not lists_models
    base: Owner | None = None
    for axis in axes:
        owner, (label, kind) = found[axis], kinds[axis][-1] if kinds[axis] else (None, Kind.IGNORED)
        if owner.name:
            base = owner
        elif label and base and (kind is Kind.METHOD or (kind is Kind.NAME and lists_methods)):
            setting = model_names.tidy(label.string)
            found[axis] = replace(base, settings=(setting,), derived=not vocabulary.BASELINE.fullmatch(setting), borrowed=True)
        elif not lists_methods:
            found[axis] = _named_by_company(kinds[axis]) or owner
    return {axis: _without_measure(owner, namer) for axis, owner in found.items()}


def _without_measure(owner: Owner, namer: Namer) -> Owner:
    """A header such as "Nova 2 ASR (%)" names the model and then the metric."""
    name = owner.name or ""
    for gap in re.finditer(r"\s+", name):
        tail = name[gap.end() :]
        patterns = (namer.cues, vocabulary.MEASURE, vocabulary.OTHER_MEASURE)
        if any(each.match(tail.lstrip("(")) for each in patterns) and vocabulary.consists_of(tail, *patterns):
            model, settings = model_names.split_setting(name[: gap.start()])
            return replace(owner, name=model, settings=(*settings, *owner.settings), measure=tail)
    return owner


def _path(axis: Axis) -> list[Label]:
    return [*([axis.band] if axis.band else []), *axis.labels]


def _kind(label: Label, namer: Namer, subject: str | None) -> Kind:
    if namer.find(label.string):
        return Kind.IGNORED
    kind = kind_of(label, namer)
    is_subject = subject and model_names.squashed(label.string).startswith(model_names.squashed(subject))
    return Kind.MODEL if is_subject and kind in (Kind.NAME, Kind.VERSIONED, Kind.METHOD) else kind


def _named_by_company(path: list[tuple[Label, Kind]]) -> Owner | None:
    """Unknown words among models are a model too."""
    names = [at for at, (label, kind) in enumerate(path) if kind is Kind.NAME]
    under_model = [at for at in names if vocabulary.MODEL_CORNER.search(path[at][0].kind)]
    if not names or len(path[(under_model or names)[-1]][0].string.split()) > MAX_UNKNOWN_NAME_WORDS:
        return None
    chosen = (under_model or names)[-1]
    return _owner([(label, Kind.VERSIONED if at == chosen else kind) for at, (label, kind) in enumerate(path)])


def _owner(path: list[tuple[Label, Kind]]) -> Owner:
    at = _naming_label(path)
    rest = path if at is None else path[at + 1 :]
    is_score = not any(kind is Kind.STATISTIC and not _is_summary(label, at) for label, kind in rest[-1:])
    if at is None:
        unknown = tuple(label.string for label, kind in path if kind in (Kind.NAME, Kind.METHOD, Kind.FRAGMENT))
        return Owner(settings=_settings(path), is_score=is_score, unknown=unknown)
    name = _with_family(path, at)
    while rest and rest[0][1] is Kind.FRAGMENT:
        name, rest = _completed(name, path[at][0], rest[0][0]), rest[1:]
    name, settings = model_names.split_setting(name)
    name, *added = re.split(r"\s+(?=\+\s?\w|w/o?\s)|(?<=\w)(?=\+[A-Za-z]{2})", name, maxsplit=1)
    methods = [*added, *(model_names.tidy(label.string) for label, kind in rest if kind in _METHODS)]
    return Owner(
        name=name,
        settings=(*added, *settings, *_settings(rest, _METHODS), *_settings(path[:at])),
        derived=any(not vocabulary.BASELINE.fullmatch(method) for method in methods),
        sure=path[at][1] is Kind.MODEL,
        is_score=is_score,
        unknown=tuple(label.string for label, kind in rest if kind is Kind.NAME and not label.kind),
    )


_METHODS = (Kind.METHOD, Kind.NAME, Kind.VERSIONED)


def _is_summary(label: Label, model_at: int | None) -> bool:
    """ "Avg" under a model or a benchmark is its overall score; in place of a model it is a mean over models."""
    return model_at is not None and not label.kind and vocabulary.consists_of(label.string, vocabulary.OVERALL)


def _naming_label(path: list[tuple[Label, Kind]]) -> int | None:
    sure = [at for at, (_, kind) in enumerate(path) if kind is Kind.MODEL]
    shaped = [at for at, (_, kind) in enumerate(path) if kind is Kind.VERSIONED]
    in_column = [at for at in (*sure, *shaped) if re.fullmatch(r"models?(?: name)?", path[at][0].kind, re.I)]
    if in_column:
        return max(in_column)
    own = [at for at in sure if not path[at][0].shared]
    if own or sure or shaped:
        return own[0] if own else (sure or shaped)[-1]
    pairs = (at for at in range(len(path) - 1) if path[at][1] is Kind.NAME and path[at + 1][1] is Kind.FRAGMENT)
    return next((at for at in pairs if model_names.SIZE.search(path[at + 1][0].string)), None)


def _with_family(path: list[tuple[Label, Kind]], at: int) -> str:
    """ "Opus 4.6" under "Claude" takes the family's word; a whole name under it does not."""
    name = model_names.tidy(path[at][0].string)
    if at and path[at - 1][1] is Kind.MODEL and not model_names.starts_with_family(name):
        family = model_names.tidy(path[at - 1][0].string)
        if model_names.is_fragment(model_names.split_setting(name)[0]):
            return f"{family} {name}"
    return name


def _completed(name: str, named: Label, fragment: Label) -> str:
    """A column of sizes completes only a name that several rows share."""
    text = model_names.tidy(fragment.string)
    is_needed = not fragment.kind or named.shared or not _is_size_column(fragment)
    if not is_needed or model_names.squashed(text) in model_names.squashed(name):
        return name
    return f"{name}{'' if name.endswith('-') or text.startswith('-') else ' '}{text}"


def _settings(path: Sequence[tuple[Label, Kind]], also: tuple[Kind, ...] = ()) -> tuple[str, ...]:
    return tuple(_worded(label) for label, kind in path if kind is Kind.SETTING or kind in also)


def _worded(label: Label) -> str:
    """A bare number takes its column's header: 5 under "# Shots" is "5-shot"."""
    text, header = model_names.tidy(label.string), vocabulary.NUMERIC_SETTING.fullmatch(label.kind)
    if not header or not values.cell_value(text):
        return text
    return f"{text}-shot" if header[1].lower().startswith("shot") else f"{header[1]} {text}"
