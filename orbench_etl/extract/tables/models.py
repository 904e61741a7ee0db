"""Which model each row or column stands for, and under which conditions."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from orbench_etl.domain import warnings
from orbench_etl.domain.exhibits import CellRole, SkipReason
from orbench_etl.extract import model_names, vocabulary
from orbench_etl.extract.benchmark_names import Evidence
from orbench_etl.extract.tables.labels import Axis, Kind, Label, kind_of
from orbench_etl.extract.tables.orientation import is_method, is_model
from orbench_etl.extract.tables.roles import Roles
from orbench_etl.extract.tables.sizes import add_sizes

MAX_UNKNOWN_NAME_WORDS = 6
MIN_INDENT = 0.5

_ADDED_TO_NAME = re.compile(r"(?:\s+(?=\+\s?\w|w/o?\s|with(?:out)? )|(?<=\w)(?=\+[A-Za-z]{2}))(?![^(]*\))")
_ROLE_PREFIX = re.compile(r"^(?:(?:base|target|backbone)\s)?(?:model|llm|backbone)\s?[:：]\s*|^based on ", re.I)
_BUILT_ON = re.compile(r"llms?|language model|(?:llm )?backbone|base (?:model|llm)", re.I)
_FAMILY_HEADER = re.compile("family|series|家族|系列", re.I)
_OURS = re.compile(r"ours|our models?|本模型", re.I)
_TUNING = re.compile(r"layer|step|epoch|[αβλ]", re.I)


def model_roles(axes: Sequence[Axis], subject: str | None) -> dict[Axis, Roles]:
    """The rows or the columns are read together, since an unknown name is judged by those around it."""
    header = _header_of_names(axes, subject)
    names = {axis: _naming_label(axis, subject, header) for axis in axes}
    named = {axis for axis, label in names.items() if label and _is_plainly_named(axis, label, subject)}
    methods = _methods_between_models(axes, named, names)
    base_is_method = _base_is_a_method(axes)
    measures = _measures_after_names([label.words for label in names.values() if label])
    found: dict[Axis, Roles] = {}
    base: Axis | None = None
    for axis, label in names.items():
        is_under = base is not None and axis not in named and _stands_under(axis, label, base)
        if base is not None and axis not in named and label and (is_under or axis in methods):
            found[axis] = _under_base(axis, found[base], warned=not is_under)
        elif label and (axis in named or _may_be_a_name(label)):
            found[axis] = _named(axis, label, subject, base_is_method, measures.get(label.words, ""))
            base = axis if found[axis].model else None
        else:
            found[axis] = _unnamed(axis, subject)
    add_sizes(found)
    _skip_side_measures(found)
    return found


def condition_roles(axes: Sequence[Axis]) -> dict[Axis, Roles]:
    """For rows or columns that name neither a model nor a benchmark."""
    found = {axis: Roles() for axis in axes}
    for axis, roles in found.items():
        for label in axis.path:
            if label.kind is Kind.AVERAGE and len(axes) > 1 and not _has_other_measures(axes, axis):
                roles.skip(SkipReason.AVERAGE, label)
            elif label.is_band and label.kind is Kind.NAME:
                roles.add_group(label)
            else:
                _add_inner(roles, label)
    _skip_side_measures(found)
    return found


def _has_other_measures(axes: Sequence[Axis], own: Axis) -> bool:
    return all(any(x.kind in (Kind.METRIC, Kind.STATISTIC) for x in axis.labels) for axis in axes if axis is not own)


def _header_of_names(axes: Sequence[Axis], subject: str | None) -> str | None:
    """The header of the one column of labels that names the models, where several hold names and none says "Model".

    That is the first in which some are surely models. What they are built on, or how they ran, stands further in.
    """
    columns: dict[str, list[Label]] = defaultdict(list)
    for label in (x for axis in axes for x in axis.labels if x.header and not x.is_attribute and x.kind is Kind.NAME):
        columns[label.header].append(label)
    columns = {header: labels for header, labels in columns.items() if not _is_a_helper(labels[0])}
    if len(columns) < 2 or any(_is_model_header(x) or _FAMILY_HEADER.search(x) for x in columns):
        return None
    for (header, labels), following in pairwise([*columns.items(), ("", [])]):
        are_methods = 2 * sum(is_method(label.words) for label in labels) >= len(labels)
        are_cited = 2 * sum(label.is_cited for label in labels) > len(labels)
        is_built_on = _BUILT_ON.fullmatch(following[0]) and are_cited
        if not are_methods and (is_built_on or any(is_model(label, subject) for label in labels)):
            return header
    return None


def _naming_label(axis: Axis, subject: str | None, header: str | None) -> Label | None:
    """The label that names the model or, where none does, the one that may."""
    if chosen := [label for label in axis.labels if label.header == header]:
        return chosen[0]
    models = [label for label in axis.path if is_model(label, subject) and not _is_a_helper(label)]
    own = [label for label in axis.labels if not label.is_attribute and not _is_a_helper(label)]
    headed = [label for label in own if _is_model_header(label.header) and label.kind in (Kind.NAME, Kind.FRAGMENT)]
    if headed and (set(headed) & set(models) or not any(x.is_band or x.shared for x in models)):
        return next((label for label in reversed(headed) if label in models), headed[-1])
    if models:
        return next((x for x in models if not x.shared and not _FAMILY_HEADER.search(x.header)), models[-1])
    names = [label for label in own if label.kind is Kind.NAME and not _is_group(label)]
    sized = [a for a, b in pairwise(axis.labels) if a in names and b.kind in (Kind.FRAGMENT, Kind.METRIC, Kind.SETTING)]
    return next(iter(sized or names[::-1] or own[::-1]), None)


def _is_a_helper(label: Label) -> bool:
    return bool(vocabulary.HELPER_HEADER.fullmatch(label.header))


def _is_model_header(header: str) -> bool:
    return bool(re.search(r"\bmodels?(?: names?)?$|模型$", header, re.I)) and not vocabulary.BASE_MODEL_HEADER.search(
        header
    )


def _is_group(label: Label) -> bool:
    return model_names.is_maker(label.words) or (label.shared and bool(vocabulary.GROUP.search(label.words)))


def _is_plainly_named(axis: Axis, label: Label, subject: str | None) -> bool:
    is_sized = (
        any(each.kind is Kind.FRAGMENT for each in axis.path[axis.path.index(label) :]) and label.kind is Kind.NAME
    )
    is_shaped = (
        label.kind is Kind.NAME and model_names.has_version(label.words) and model_names.has_size_or_tier(label.words)
    )
    return is_model(label, subject) or ((is_sized or is_shaped) and not is_method(label.words))


def _methods_between_models(axes: Sequence[Axis], named: set[Axis], names: dict[Axis, Label | None]) -> set[Axis]:
    """Where each model is followed by methods: labels that are worded or headed so, or that come again."""
    scored = [axis for axis in axes if (label := names[axis]) and label.kind not in (Kind.AVERAGE, Kind.STATISTIC)]
    others = {axis: label for axis in scored if axis not in named and (label := names[axis])}
    if not others or scored[0] not in named:
        return set()
    is_followed = all(after and after not in named for axis, after in pairwise([*scored, None]) if axis in named)
    models = [label.words for axis in named if (label := names[axis])]
    uses = Counter(label.words for label in others.values())
    repeats = len(uses) < len(others) and len(set(models)) == len(models)
    # "+ SFT" marks itself, and so says nothing of the unmarked labels beside it.
    unmarked = [label for label in others.values() if not vocabulary.ADDITION.match(label.words)]
    is_said = any(
        is_method(x.words) or x.kind is Kind.SETTING or vocabulary.METHOD_HEADER.search(x.header) for x in unmarked
    )
    if not (is_followed and unmarked and (repeats or is_said)):
        return set()
    ours = {axis for axis, label in others.items() if label.shared and _OURS.fullmatch(label.words)}
    return {axis for axis, label in others.items() if not vocabulary.NOT_A_MODEL.match(label.words)} - ours


def _stands_under(axis: Axis, label: Label | None, base: Axis) -> bool:
    if not label or label.kind in (Kind.AVERAGE, Kind.STATISTIC) or axis.bands != base.bands:
        return False
    return bool(vocabulary.ADDITION.match(label.words)) or axis.indent - base.indent >= MIN_INDENT


def _may_be_a_name(label: Label) -> bool:
    """A name may be made of a tier and a version alone: "Small 3.1"."""
    words = label.words.split()
    if label.kind is Kind.FRAGMENT:
        return words[0].isalpha() and len(words) > 1
    if label.kind is not Kind.NAME or is_method(re.sub(r"\s\(.*", "", _ADDED_TO_NAME.split(label.words)[0])):
        return False
    is_short = len(words) <= MAX_UNKNOWN_NAME_WORDS and not label.words.endswith(".")
    is_a_benchmark = label.benchmark is Evidence.STRONG and not _is_model_header(label.header)
    return is_short and not vocabulary.NOT_A_MODEL.match(label.words) and not is_a_benchmark


def _base_is_a_method(axes: Sequence[Axis]) -> bool:
    """Among the methods under a model, "Base" is the model as it came. Beside "Instruct", it ends a name."""
    inner = {axis.path[-1].words.lower(): axis.path[-1].kind for axis in axes if len(axis.path) > 1}
    return inner.pop("base", None) is not None and set(inner.values()) == {Kind.NAME}


def _measures_after_names(labels: Sequence[str]) -> dict[str, str]:
    """Where each label is one of a few names and then one of a few other words, those say what is measured."""
    cuts = {x: [(x[: gap.start()], x[gap.end() :]) for gap in re.finditer(r"(?<=[\w)]) (?=\w)", x)] for x in labels}
    heads, tails = (Counter(pair[side] for pairs in cuts.values() for pair in pairs) for side in (0, 1))
    found = {
        label: next((tail for head, tail in pairs[::-1] if heads[head] > 1 < tails[tail]), "")
        for label, pairs in cuts.items()
    }
    return found if all(tail and _is_no_name(tail) for tail in found.values()) else {}


def _is_no_name(words: str) -> bool:
    is_of_a_name = any(model_names.is_fragment(x) or model_names.has_family(x) for x in words.split())
    return not (is_of_a_name or is_method(words) or words.endswith(")") or vocabulary.CATEGORY.fullmatch(words))


def _named(axis: Axis, label: Label, subject: str | None, base_is_method: bool, measure: str) -> Roles:
    roles = Roles(of_label={label: CellRole.MODEL}, derived=label.header.lower().startswith("student"))
    at = axis.path.index(label)
    name = _ROLE_PREFIX.sub("", label.words).removesuffix(f" {measure}")
    if measure:
        roles.add_qualifier(measure)
    for outer in axis.path[:at]:
        name = _add_outer(roles, outer, name, subject)
    for inner in axis.path[at + 1 :]:
        is_baseline = base_is_method and inner.words.lower() == "base"
        if inner.kind is Kind.FRAGMENT and not inner.is_attribute and not is_baseline:
            name = model_names.completed(name, inner.words)
            roles.of_label[inner] = CellRole.MODEL_PART
        else:
            _add_inner(roles, inner)
    _set_name(roles, name)
    spans_two = label.shared and not label.header and not label.is_band and model_names.names_two_families(label.words)
    if (
        (spans_two and not re.search(r"(?i)distil|\d[BM]", label.words))
        or any(each.is_garbled for each in axis.labels)
        or model_names.is_garbled(roles.model or "")
    ):
        roles.skip(SkipReason.UNCLEAR_LABELS)
    elif vocabulary.NOT_A_MODEL.match(name) and not is_model(label, subject):
        roles.skip(SkipReason.NO_MODEL)
    return roles


def _set_name(roles: Roles, printed: str) -> None:
    """A header such as "Nova 2 + SFT (high) ASR" names the model, and then what was done, how it ran and the metric."""
    bracket = re.search(r"\s*\(([^()\d]*)\)$", printed)
    if bracket and vocabulary.is_only(bracket[1], vocabulary.STATISTIC):
        roles.skip(SkipReason.STATISTIC)
    elif (
        bracket
        and re.search("[|/]", bracket[1])
        and vocabulary.is_only(bracket[1], vocabulary.METRIC, vocabulary.STATISTIC)
    ):
        printed = printed[: bracket.start()]
    for gap in re.finditer(r"[\s_]+", printed):
        tail = printed[gap.end() :].strip("()")
        head = printed[: gap.start()]
        if not head.endswith(("+", "w/")) and _is_a_metric(tail, follows_name=model_names.is_surely_model(head)):
            printed = head
            roles.metrics.append(tail)
            break
    name, settings = model_names.split_setting(printed)
    name, *added = _ADDED_TO_NAME.split(name, maxsplit=1)
    roles.model = name.rstrip(" -–")
    roles.settings[:0] = settings
    for method in added:
        roles.add_method(method)


def _is_a_metric(tail: str, *, follows_name: bool) -> bool:
    first, last = tail.partition(" ")[0], tail.rpartition(" ")[2]
    if vocabulary.METRIC.match(tail) and kind_of(tail) is Kind.METRIC:
        return not model_names.is_fragment(first)
    is_coined = first.isalpha() and kind_of(first) in (Kind.NAME, Kind.AVERAGE) and not model_names.has_family(first)
    return follows_name and is_coined and first != last and bool(vocabulary.MEASURE.fullmatch(last))


def _add_outer(roles: Roles, label: Label, name: str, subject: str | None) -> str:
    """ "Opus 4.6" under "Claude" takes the family's word; a whole name under it does not."""
    family = re.sub(r"(?i)\s+(?:models|series|family)$", "", label.words)
    is_member = model_names.is_fragment(model_names.split_setting(name)[0]) and not model_names.starts_with_family(name)
    if is_member and model_names.is_surely_model(family) and not label.is_attribute:
        roles.of_label[label] = CellRole.MODEL_PART
        return f"{family} {name}"
    is_condition = vocabulary.METHOD_HEADER.search(label.header) and not is_model(label, subject)
    if label.is_attribute or not (label.kind in (Kind.SETTING, Kind.METRIC) or is_condition or _states_a_run(label)):
        roles.add_group(label)
    else:
        _add_inner(roles, label)
    return name


def _states_a_run(label: Label) -> bool:
    return bool(vocabulary.RUN_SETTING.search(label.words)) and not _is_group(label) and len(label.words.split()) < 8


def _add_inner(roles: Roles, label: Label) -> None:
    is_its_base = vocabulary.BASE_MODEL_HEADER.search(label.header) or label.header == "LLM"
    if label.is_attribute or is_its_base:
        roles.add_group(label)
    elif label.kind is Kind.STATISTIC and not label.header:
        roles.skip(SkipReason.STATISTIC, label)
    elif label.kind in (Kind.NAME, Kind.FRAGMENT) and not _states_a_run(label):
        roles.add_method(label.words)
        roles.of_label[label] = CellRole.SETTING
    else:
        roles.of_label[label] = roles.add_qualifier(label.words)
        roles.derived |= bool(_TUNING.match(label.header))


def _under_base(axis: Axis, base: Roles, *, warned: bool) -> Roles:
    roles = Roles(model=base.model, derived=base.derived, warnings=[warnings.MODEL_FROM_CONTEXT] * warned)
    for label in axis.path:
        if label.is_band or (label.shared and label is not axis.path[-1]):
            roles.add_group(label)
        elif label.kind is Kind.AVERAGE:
            roles.skip(SkipReason.AVERAGE, label)
        elif label.kind is Kind.FRAGMENT and base.model and not model_names.has_size_or_tier(base.model):
            roles.model = model_names.completed(base.model, label.words)
            roles.of_label[label] = CellRole.MODEL_PART
        else:
            _add_inner(roles, label)
    if base.skipped:
        roles.skip(base.skipped)
    return roles


def _unnamed(axis: Axis, subject: str | None) -> Roles:
    roles = Roles()
    own = axis.labels[-1] if axis.labels else None
    if own is None:
        roles.skip(SkipReason.UNCLEAR_LABELS)
    elif own.kind in (Kind.AVERAGE, Kind.STATISTIC):
        roles.skip(SkipReason.AVERAGE if own.kind is Kind.AVERAGE else SkipReason.STATISTIC, own)
    elif subject and _OURS.fullmatch(own.words):
        roles.model, roles.warnings, roles.of_label = subject, [warnings.MODEL_FROM_CONTEXT], {own: CellRole.MODEL}
    elif subject and len(axis.labels) > 1 and _OURS.fullmatch(axis.labels[0].words):
        fragments = [label for label in axis.labels if label.kind is Kind.FRAGMENT and not label.is_attribute]
        roles.model = model_names.sibling(subject, [label.words for label in fragments])
        roles.warnings, roles.of_label = [warnings.MODEL_FROM_CONTEXT], dict.fromkeys(fragments, CellRole.MODEL_PART)
        for label in (label for label in axis.labels[1:] if label not in fragments):
            _add_inner(roles, label)
    else:
        roles.skip(SkipReason.NO_MODEL)
    return roles


def _skip_side_measures(found: dict[Axis, Roles]) -> None:
    """Beside a header that says just "Score", an unknown word is another quantity, such as a speed."""
    last = {axis: axis.labels[-1] for axis in found if axis.labels and not axis.labels[-1].header}
    if any(label.kind is Kind.METRIC and vocabulary.MEASURE.search(label.words) for label in last.values()):
        for axis, label in last.items():
            if label.kind is Kind.NAME and found[axis].of_label.get(label) is CellRole.SETTING:
                found[axis].skip(SkipReason.STATISTIC, label)
