"""Which model a row or a column of a table stands for, and at which setting."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from orbench_etl.documents import line_roles, numbers
from orbench_etl.extract import model_names, vocabulary
from orbench_etl.extract.naming import Namer
from orbench_etl.extract.tables.grid import Axis, Label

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
    is_labelled: bool = True
    measure: str = ""
    """A metric's name that is printed after the model's."""
    unknown: tuple[str, ...] = ()
    """Labels that were not understood."""


Path = list[tuple[Label, Kind]]

_NAMES = (Kind.MODEL, Kind.VERSIONED, Kind.NAME)
_METHODS = (Kind.METHOD, Kind.NAME, Kind.VERSIONED)
_ADDITION = re.compile(r"\s*(?:\+|w/|with(?:out)?\b|↳)")
_ADDED_TO_NAME = re.compile(r"(?:\s+(?=\+\s?\w|w/o?\s)|(?<=\w)(?=\+[A-Za-z]{2}))(?![^(]*\))")


def kind_of(label: Label, namer: Namer) -> Kind:
    text = model_names.tidy(label.string)
    if _is_size_column(label):
        return Kind.FRAGMENT
    if not text or (vocabulary.ATTRIBUTE.search(label.kind) and not vocabulary.CORNER.search(label.kind)):
        return Kind.IGNORED
    if re.search(r"[Δ∆△]|\bvs\b\.?|^(?:avg|average|mean)\b.*\w", text, re.I) and model_names.is_surely_model(text):
        return Kind.STATISTIC
    if model_names.is_surely_model(text) and not _ADDITION.match(text):
        return Kind.GROUP if label.shared and re.search(r"models|family|series|based", text, re.I) else Kind.MODEL
    return _kind_of_words(text, label, namer)


def _is_size_column(label: Label) -> bool:
    return bool(re.search("size|param", label.kind, re.I) and model_names.SIZE.fullmatch(label.string))


def _kind_of_words(text: str, label: Label, namer: Namer) -> Kind:
    measures = (namer.cues, vocabulary.MEASURE, vocabulary.OTHER_MEASURE)
    if numbers.cell_value(text) or (
        line_roles.is_mode(label.kind) and not vocabulary.METHOD.search(text) and label.kind.lower() != "setting"
    ):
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
    if model_names.has_version(text) and not _ADDITION.match(text):
        return Kind.VERSIONED
    return Kind.METHOD if vocabulary.METHOD.search(text) or vocabulary.BASELINE.fullmatch(text) else Kind.NAME


def owners(axes: Sequence[Axis], corner: str, namer: Namer, subject: str | None) -> dict[Axis, Owner]:
    """The rows or the columns are read together, since each name is known by the company that it keeps."""
    paths = {axis: [(label, _kind(label, axis, namer, subject)) for label in axis.path] for axis in axes}
    _drop_needless_sizes(list(paths.values()))
    _mark_side_measures(list(paths.values()))
    _mark_baselines(list(paths.values()))
    found = {axis: _owner(path) for axis, path in paths.items()}
    if not _are_models(list(found.values())) and not vocabulary.MODEL_CORNER.search(corner):
        return {axis: Owner(unknown=(owner.name,)) if owner.name else owner for axis, owner in found.items()}
    found |= _unnamed(found, paths, corner)
    return {axis: _without_measure(owner, namer) for axis, owner in found.items()}


def _are_models(found: Sequence[Owner]) -> bool:
    """Among statistics, one name with a number, such as "Dist-2", is a measure."""
    lead = 2 * sum(bool(owner.name) for owner in found) - len(found)
    return any(owner.sure for owner in found) or lead > 0 or (lead == 0 and all(owner.is_score for owner in found))


def _drop_needless_sizes(paths: Sequence[Path]) -> None:
    """A row or column of sizes completes a name only where the name stands for several sizes."""
    sizes: dict[tuple[str, str], set[str]] = {}
    sized = [(path, at) for path in paths for at, (label, _) in enumerate(path) if _is_size_column(label)]
    keys = [(" ".join(label.string for label, kind in path if kind in _NAMES), path[at][0].kind) for path, at in sized]
    for key, (path, at) in zip(keys, sized, strict=True):
        sizes.setdefault(key, set()).add(path[at][0].string)
    for key, (path, at) in zip(keys, sized, strict=True):
        if len(sizes[key]) == 1 or "activ" in key[1].lower():
            path[at] = (path[at][0], Kind.IGNORED)


def _mark_side_measures(paths: Sequence[Path]) -> None:
    """Beside "Score" under a model, an unknown word is another quantity, such as a speed."""
    nested = [path for path in paths if len(path) > 1 and not path[-1][0].kind]
    if any(path[-1][1] is Kind.MEASURE and vocabulary.MEASURE.search(path[-1][0].string) for path in nested):
        for path in (path for path in nested if path[-1][1] is Kind.NAME):
            path[-1] = (path[-1][0], Kind.STATISTIC)


def _mark_baselines(paths: Sequence[Path]) -> None:
    """Among the methods under a model, "Base" is the model as it came. Beside "Instruct", it ends a name."""
    nested = [path for path in paths if len(path) > 1 and any(kind is Kind.MODEL for _, kind in path[:-1])]
    bases = [path for path in nested if path[-1][0].string.lower() == "base"]
    others = {path[-1][1] for path in nested if path not in bases}
    if others and others <= set(_METHODS):
        for path in bases:
            path[-1] = (path[-1][0], Kind.METHOD)


def _unnamed(found: dict[Axis, Owner], paths: dict[Axis, Path], corner: str) -> dict[Axis, Owner]:
    """A method belongs to the model before it if every model is followed by methods. Else it is a model itself."""
    lists_methods = bool(vocabulary.METHOD_CORNER.search(corner))
    leaves = {axis: path[-1] for axis, path in paths.items() if path and not found[axis].name}
    methods = {
        axis for axis, (_, kind) in leaves.items() if kind is Kind.METHOD or (kind is Kind.NAME and lists_methods)
    }
    alternate = all(after in methods for axis, after in pairwise([*found, None]) if axis and found[axis].name)
    resolved: dict[Axis, Owner] = {}
    base: Owner | None = None
    for axis, owner in found.items():
        text = model_names.tidy(leaves[axis][0].string) if axis in leaves else ""
        if owner.name:
            base = owner
        elif base and axis in methods and (alternate or _ADDITION.match(text)):
            resolved[axis] = replace(
                base, settings=(text,), derived=not vocabulary.BASELINE.fullmatch(text), borrowed=True
            )
        elif company := _named_by_company(paths[axis]):
            base = resolved[axis] = company
    return resolved


def _without_measure(owner: Owner, namer: Namer) -> Owner:
    """A header such as "Nova 2 ASR (%)" names the model and then the metric."""
    name = owner.name or ""
    for gap in re.finditer(r"\s+", name):
        tail = name[gap.end() :]
        patterns = (namer.cues, vocabulary.MEASURE, vocabulary.OTHER_MEASURE)
        if any(each.match(tail.lstrip("(")) for each in patterns) and (
            tail[0] == "(" or vocabulary.consists_of(tail, *patterns)
        ):
            model, settings = model_names.split_setting(name[: gap.start()])
            return replace(owner, name=model, settings=(*settings, *owner.settings), measure=tail)
    return owner


def _kind(label: Label, axis: Axis, namer: Namer, subject: str | None) -> Kind:
    if namer.find(label.string):
        return Kind.IGNORED
    kind = kind_of(label, namer)
    if kind is Kind.VERSIONED and label is axis.band:
        return Kind.GROUP
    is_subject = subject and model_names.squashed(label.string).startswith(model_names.squashed(subject))
    return Kind.MODEL if is_subject and kind in (Kind.NAME, Kind.VERSIONED, Kind.METHOD) else kind


def _named_by_company(path: Path) -> Owner | None:
    """Unknown words among models are a model too."""
    names = [at for at, (label, kind) in enumerate(path) if _may_be_a_name(label, kind)]
    under_model = [at for at in names if vocabulary.MODEL_CORNER.search(path[at][0].kind)]
    innermost = [at for at in names if not any(kind in (Kind.STATISTIC, Kind.METHOD) for _, kind in path[at + 1 :])]
    chosen = next(reversed(under_model or innermost), None)
    if chosen is None:
        return None
    return _owner([(label, Kind.VERSIONED if at == chosen else kind) for at, (label, kind) in enumerate(path)])


def _may_be_a_name(label: Label, kind: Kind) -> bool:
    """A name may be made of a tier and a version alone, or end in a method's abbreviation: "Small 3.1", "Orca-RL"."""
    words = label.string.split()
    if kind is Kind.FRAGMENT:
        return len(words) > 1 and words[0].isalpha()
    if kind is Kind.METHOD:
        return bool(re.fullmatch(r"[A-Z]\w+(?:-\w+)*-[A-Z]{2,4}(?:-\w+)*", label.string))
    return kind is Kind.NAME and len(words) <= MAX_UNKNOWN_NAME_WORDS and not label.string.endswith(".")


def _owner(path: Path) -> Owner:
    at = _naming_label(path)
    rest = path if at is None else path[at + 1 :]
    is_score = not any(kind is Kind.STATISTIC and not _is_summary(label, at) for label, kind in rest[-1:])
    if at is None:
        unknown = tuple(label.string for label, kind in path if kind in (Kind.NAME, Kind.METHOD, Kind.FRAGMENT))
        return Owner(settings=_settings(path), is_score=is_score, is_labelled=bool(path), unknown=unknown)
    name = _with_family(path, at)
    for label in (label for label, kind in rest if kind is Kind.FRAGMENT):
        name = completed(name, label.string)
    name, settings = model_names.split_setting(name)
    name, *added = _ADDED_TO_NAME.split(name, maxsplit=1)
    methods = [*added, *(model_names.tidy(label.string) for label, kind in rest if _is_method(label, kind))]
    return Owner(
        name=None if model_names.is_garbled(name) else name,
        settings=(*added, *settings, *_settings(rest, _METHODS), *_settings(path[:at])),
        derived=any(not vocabulary.BASELINE.fullmatch(method) for method in methods),
        sure=path[at][1] is Kind.MODEL,
        is_score=is_score,
        unknown=tuple(label.string for label, kind in rest if kind is Kind.NAME and not label.kind),
    )


def _is_method(label: Label, kind: Kind) -> bool:
    is_tuning = kind is Kind.SETTING and re.match(r"layer|step|[αβλ]", label.kind, re.I)
    return (
        bool(is_tuning)
        or kind is Kind.METHOD
        or (kind in _METHODS and not re.search("mode\\b|setting|effort", label.kind, re.I))
    )


def _is_summary(label: Label, model_at: int | None) -> bool:
    """ "Avg" under a model or a benchmark is its overall score; in place of a model it is a mean over models."""
    return model_at is not None and not label.kind and vocabulary.consists_of(label.string, vocabulary.OVERALL)


def _naming_label(path: Path) -> int | None:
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


def _with_family(path: Path, at: int) -> str:
    """ "Opus 4.6" under "Claude" takes the family's word; a whole name under it does not."""
    name = model_names.tidy(path[at][0].string)
    if at and path[at - 1][1] is Kind.MODEL and not model_names.starts_with_family(name):
        family = model_names.tidy(path[at - 1][0].string)
        if model_names.is_fragment(model_names.split_setting(name)[0]):
            return f"{family} {name}"
    return name


def completed(name: str, fragment: str) -> str:
    text = model_names.tidy(fragment)
    if model_names.squashed(text) in model_names.squashed(name):
        return name
    return f"{name}{'' if name.endswith('-') or text.startswith('-') else ' '}{text}"


def _settings(path: Sequence[tuple[Label, Kind]], also: tuple[Kind, ...] = ()) -> tuple[str, ...]:
    labels = (label for label, kind in path if kind is Kind.SETTING or kind in also)
    return tuple(label.numeric_setting or model_names.tidy(label.string) for label in labels)
