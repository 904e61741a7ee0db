"""One panel's rows and columns, each with its roles."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from orbench_etl.documents import numbers
from orbench_etl.domain import warnings
from orbench_etl.domain.exhibits import CellRole, SkipReason
from orbench_etl.extract import conditions, model_names, vocabulary
from orbench_etl.extract.benchmark_names import Evidence
from orbench_etl.extract.context import DocumentContext
from orbench_etl.extract.prose import sentences
from orbench_etl.extract.tables import topic
from orbench_etl.extract.tables.benchmarks import benchmark_roles
from orbench_etl.extract.tables.grid import SIZE_HEADER, NumberCell, Panel
from orbench_etl.extract.tables.labels import Axis, Kind, Label
from orbench_etl.extract.tables.models import condition_roles, model_roles
from orbench_etl.extract.tables.orientation import is_method, is_model, orient
from orbench_etl.extract.tables.roles import Roles
from orbench_etl.extract.tables.surroundings import Surroundings

# Under "Nova 2 vs." stand its rivals, whose rows hold the wins of Nova 2.
_AGAINST_EACH = re.compile(r"\b(?:vs\.?|versus|against|opponents?)$", re.I)


_LIST = re.compile(r"\d+(?:,\d+)+")


@dataclass(frozen=True)
class PanelRoles:
    models: dict[Axis, Roles]
    benchmarks: dict[Axis, Roles]
    conditions: dict[Axis, Roles]
    """Of the other axis, where one holds both the models and the benchmarks."""
    topic: topic.Topic

    def of(self, entry: NumberCell) -> list[Roles]:
        """The model's first, and then the benchmark's."""
        by_axis = (self.models, self.benchmarks, self.conditions)
        return [roles for each in by_axis if (roles := each.get(entry.row) or each.get(entry.column))]


def read_panel(panel: Panel, around: Surroundings, source: DocumentContext, labels: Collection[Label]) -> PanelRoles:
    """`labels` are those of the whole table."""
    way = orient(panel, source.subject, lambda: _has_base(panel, around, source))
    own, across = (panel.rows, panel.columns) if way.models_in_rows else (panel.columns, panel.rows)
    model_axes = {axis: axis for axis in own}
    benchmark_axes = {axis: axis for axis in across}
    if way.benchmarks_beside_models:
        parted = {axis: _parted(axis, source.subject) for axis in own}
        model_axes, benchmark_axes = ({axis: pair[side] for axis, pair in parted.items()} for side in (0, 1))
    if way.names_models:
        models = model_roles(list(model_axes.values()), source.subject)
    else:
        models = _of_one_model(panel, own, around, source)
    names = list(dict.fromkeys(roles.model for roles in models.values() if roles.model))
    _add_from_caption(list(models.values()), names, around, source.subject)
    about = topic.benchmark_topic(panel, around, names, labels)
    benchmarks = benchmark_roles(list(benchmark_axes.values()), about)
    if not _reports_scores(panel, list(benchmark_axes.values()), about, around, names):
        for roles in benchmarks.values():
            roles.skipped = SkipReason.NOT_SCORES
    found = PanelRoles(
        {axis: models[part] for axis, part in model_axes.items()},
        {axis: benchmarks[part] for axis, part in benchmark_axes.items()},
        condition_roles(across) if way.benchmarks_beside_models else {},
        about,
    )
    _skip_counts(panel, found)
    return found


def _skip_counts(panel: Panel, found: PanelRoles) -> None:
    """Beside scores with decimals, whole numbers under "Max Rounds" or "Real Steps" count something."""
    whole = dict.fromkeys(found.benchmarks, True)
    for entry in panel.entries:
        if "." in entry.cell.string or "%" in entry.cell.string:
            whole[entry.row] = whole[entry.column] = False
    for axis in () if all(whole[axis] for axis in found.benchmarks) else filter(whole.get, found.benchmarks):
        label = axis.labels[-1] if axis.labels else None
        is_plain = label and label.kind is Kind.NAME and not any(x.benchmark for x in axis.labels)
        if label and is_plain and vocabulary.COUNT.search(label.words):
            found.benchmarks[axis].skip(SkipReason.STATISTIC, label)


def _has_base(panel: Panel, around: Surroundings, source: DocumentContext) -> bool:
    """A report calls its model's rivals methods too, so its title alone does not count."""
    name, is_near = topic.model_in_context(panel, around, source)
    return bool(name) and (is_near or name != source.subject)


def _parted(axis: Axis, subject: str | None) -> tuple[Axis, Axis]:
    """The labels that go with the model, and those that go with the benchmark. Each goes with the last name before."""
    sides: tuple[list[Label], list[Label]] = ([], [])
    side = 0
    for label in axis.path:
        is_headed = vocabulary.BENCHMARK_HEADER.search(label.header) or vocabulary.TASK_HEADER.search(label.header)
        is_of_models = vocabulary.METHOD_HEADER.search(label.header) or vocabulary.MODEL_HEADER.fullmatch(label.header)
        if is_of_models or is_model(label, subject):
            side = 0
        elif label.benchmark is Evidence.STRONG or is_headed or (label.benchmark and not label.header and not sides[1]):
            side = 1
        sides[side].append(label)
    first, second = (Axis(tuple(x for x in own if not x.is_band), tuple(x for x in own if x.is_band)) for own in sides)
    return first, second


def _of_one_model(
    panel: Panel, axes: Sequence[Axis], around: Surroundings, source: DocumentContext
) -> dict[Axis, Roles]:
    """The labels give only conditions, sizes or measures, so the words around the table must name the model."""
    found = condition_roles(axes)
    labels = [label for axis in axes for label in axis.labels if not label.is_attribute]
    has_statistics = any(label.kind is Kind.STATISTIC for label in labels) or bool(SIZE_HEADER.search(panel.corner))
    is_among_statistics = axes is panel.columns and has_statistics
    name, is_near = topic.model_in_context(panel, around, source)
    are_members = bool(labels) and all(label.kind is Kind.FRAGMENT for label in labels)
    if source.subject and are_members and name != panel.corner and not model_names.has_version(name or ""):
        name = source.subject
    # Beside statistics, a table compares data sets, whatever model the paper is about.
    compares_data = is_among_statistics and not is_near and name != source.subject
    if compares_data or _repeats(axes) or _lists_counts(panel, around):
        name = None
    are_methods = (is_near and not is_among_statistics) or any(
        is_method(x.words) or vocabulary.METHOD_HEADER.search(x.header) for x in labels
    )
    has_unknown = any(map(_may_name_a_model, labels))
    for axis, roles in found.items():
        fragments = [x for x in axis.labels if x.kind is Kind.FRAGMENT and (not x.is_attribute or not labels)]
        is_unknown = any(map(_may_name_a_model, axis.labels))
        is_doubtful = not are_methods and has_unknown and not any(label.kind is Kind.METRIC for label in axis.labels)
        if (not axis.labels and len(axes) > 1) or any(label.is_garbled for label in axis.labels):
            roles.skip(SkipReason.UNCLEAR_LABELS)
        elif not name or is_doubtful or (is_unknown and not are_methods) or (not is_near and _is_bare_number(axis)):
            roles.skip(SkipReason.NO_MODEL)
        else:
            roles.model = name
            roles.warnings.append(warnings.MODEL_FROM_CONTEXT)
            is_baseline = not are_members and any(vocabulary.BASELINE.fullmatch(x.words) for x in fragments)
            if fragments and not (is_unknown or is_baseline):
                _complete(roles, name, fragments)
    return found


def _may_name_a_model(label: Label) -> bool:
    is_a_part = vocabulary.is_only(label.words, vocabulary.PART) or vocabulary.CATEGORY_HEADER.fullmatch(label.header)
    return label.kind is Kind.NAME and not label.is_attribute and not is_a_part


def _repeats(axes: Sequence[Axis]) -> bool:
    """A condition that comes again belongs to another model, whose label was lost."""
    conditions = [axis.strings for axis in axes if axis.labels]
    return len(set(conditions)) < len(conditions)


def _lists_counts(panel: Panel, around: Surroundings) -> bool:
    """Whole numbers under no model's name are scores only where something says so."""
    are_whole = not any("." in entry.cell.string or "%" in entry.cell.string for entry in panel.entries)
    labels = [label for axis in (*panel.rows, *panel.columns) for label in axis.labels]
    said = (
        [around.caption.partition(". ")[0]]
        if around.caption
        else [*around.titles, around.heading, *around.lead_in[-1:]]
    )
    is_measured = not around.caption and any(label.kind is Kind.METRIC for label in labels)
    return are_whole and not is_measured and not any(topic.ANNOUNCES_SCORES.search(text or "") for text in said)


def _is_bare_number(axis: Axis) -> bool:
    return any(
        (not label.header and numbers.cell_value(label.words)) or _LIST.fullmatch(label.words) for label in axis.labels
    )


def _complete(roles: Roles, name: str, fragments: Sequence[Label]) -> None:
    """Sizes and tiers complete the family's name. The title may name one member, and the labels its siblings too."""
    parted = [model_names.split_setting(label.words) for label in fragments]
    printed = {label.words for label in fragments}
    roles.settings = [*(x for x in roles.settings if x not in printed), *(x for _, own in parted for x in own)]
    roles.of_label |= dict.fromkeys(fragments, CellRole.MODEL_PART)
    roles.model, roles.derived = model_names.sibling(name, [words for words, _ in parted]), False


def _add_from_caption(found: Sequence[Roles], names: Sequence[str], around: Surroundings, subject: str | None) -> None:
    size = topic.size_of_all(around, names)
    title = sentences.first_of_caption(around.caption or "")
    treatment = None if any(x.settings or x.derived for x in found) else conditions.treatment_in(title)
    for roles in found:
        if roles.model and not roles.settings:
            roles.settings += filter(None, [topic.stated_mode(roles.model, len(found) == 1, around, subject)])
        roles.settings += filter(None, [treatment, conditions.changed_test_in(title)])
        roles.parts += filter(None, [conditions.category_in(title)])
        roles.derived |= treatment is not None
        if roles.model and size:
            roles.model = f"{roles.model} {size}"
            roles.warnings += [warnings.MODEL_FROM_CONTEXT] * (
                "models" not in (around.caption or "").partition(". ")[0]
            )


def _reports_scores(
    panel: Panel, axes: Sequence[Axis], about: topic.Topic, around: Surroundings, models: Sequence[str]
) -> bool:
    """Sizes, prices and hyperparameters are set out like scores. Scores have a benchmark, or are called so."""
    if topic.announces_no_scores(around.caption or about.title) or _AGAINST_EACH.search(panel.corner):
        return False
    labels = [label for axis in axes for label in axis.path]
    if any(label.benchmark is Evidence.STRONG for label in labels):
        return True
    statistics = sum(any(x.kind is Kind.STATISTIC and not x.is_attribute for x in axis.labels) for axis in axes)
    shaped = sum("." in entry.cell.string or "%" in entry.cell.string for entry in panel.entries)
    sure = sum(map(model_names.is_surely_model, models))
    if (around.in_figure and not sure) or (not about.names and vocabulary.SPECIFICATION.search(about.title or "")):
        return False
    if (
        about.names
        or any(x.kind is Kind.METRIC for x in labels)
        or (sure > 1 and not statistics and shaped == len(panel.entries))
    ):
        return True
    words = (panel.corner, *panel.titles, *around.titles, around.caption, around.heading, *around.lead_in[-1:])
    is_said = any(
        vocabulary.SCORES.search(text) for text in (*words, around.section, *(x.words for x in labels)) if text
    )
    is_marked = any("↑" in label.string or "↓" in label.string for label in labels)
    is_shaped = 2 * shaped >= len(panel.entries) or bool(vocabulary.BENCHMARK_HEADER.search(panel.corner))
    return 3 * statistics <= len(axes) and is_shaped and (is_said or is_marked)
