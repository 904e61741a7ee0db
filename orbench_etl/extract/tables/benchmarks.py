"""Which benchmark each row or column measures: by a label of its own, or as a part of the table's topic."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile

from orbench_etl.domain import warnings
from orbench_etl.domain.exhibits import CellRole, SkipReason
from orbench_etl.extract import benchmark_names, model_names, vocabulary
from orbench_etl.extract.benchmark_names import Evidence
from orbench_etl.extract.tables import cells
from orbench_etl.extract.tables.labels import Axis, Kind, Label, kind_of
from orbench_etl.extract.tables.roles import Roles
from orbench_etl.extract.tables.topic import Topic

MAX_LABEL_WORDS = 20
MAX_JOINED_TITLE_WORDS = 4
MIN_INDENT = 0.5
# With this share of well-known benchmarks among its labels, a table lists benchmarks, whatever its caption names.
LISTS_BENCHMARKS = 0.3
# With this share of a group's labels in other groups too, they are parts, such as languages.
REPEATED_PARTS = 0.8

_SLASH = re.compile(r"\s?/\s?(?![^(]*\))")
_DESCRIBES = re.compile(r"^[a-z]+ | (?:of|on|over|in) ")
_SHORT_PLUS = re.compile(r"[A-Z]{2,}\+")
_PHRASE = re.compile(r"[A-Z][a-z-]+,? [a-z]{3}")
_NAMES_A_PART = re.compile(r"\b(?:sub)?set\b|\b(?:split|only|portion)\b")
_CONDITION = re.compile(r"(?:with(?:out)?|w/o?) ")
_AVERAGE = re.compile(r"(?:avg|average|mean|median|overall|aggregate|pooled)\b|.*\s(?:avg\.?|average)$", re.I)
_TRAINED_ON = re.compile(r"^\s*(?:\+|w/o?\s)|\b(?:train\w*|tuned|without|except|excl\w+)\b", re.I)


def benchmark_roles(axes: Sequence[Axis], topic: Topic) -> dict[Axis, Roles]:
    names = _naming_labels(axes)
    scope = _Scope(names, topic)
    found: dict[Axis, Roles] = {}
    base: Axis | None = None
    for axis, label in names.items():
        if base is not None and (_stands_under(axis, label, base) or scope.is_under_first_row(label)):
            found[axis] = _under_base(axis, found[base])
        elif label and scope.names_its_own(label):
            found[base := axis] = _named(axis, label, scope)
        else:
            found[axis] = _of_topic(axis, scope)
    _skip_averages_of_groups(names, found)
    return found


def _skip_averages_of_groups(names: dict[Axis, Label | None], found: dict[Axis, Roles]) -> None:
    """A label that stands over benchmarks is a band for its average too."""
    bands = {x for axis, label in names.items() if label for x in axis.path[: axis.path.index(label)]}
    for axis, label in names.items():
        if label in bands and label and label.benchmark is not Evidence.STRONG and axis.path[-1].kind is Kind.AVERAGE:
            found[axis].skip(SkipReason.AVERAGE, axis.path[-1])


class _Scope:
    """Whether the labels of a table name benchmarks, or the parts and measures of the one that its topic names."""

    def __init__(self, names: dict[Axis, Label | None], topic: Topic) -> None:
        self.topic = topic
        labels = [label for label in names.values() if label]
        self._strong = sum(label.benchmark is Evidence.STRONG for label in labels) / max(len(labels), 1)
        self._coined = sum(label.benchmark is not Evidence.NONE for label in labels) / max(len(labels), 1)
        self._are_parts = _are_parts(labels)
        headers = {label.header for label in labels}
        self._is_headed = any(
            vocabulary.BENCHMARK_HEADER.search(x) and not vocabulary.CATEGORY_HEADER.search(x) for x in headers
        )
        self._categories = len({x.words for x in labels if vocabulary.is_only(x.words, vocabulary.CATEGORY)})
        are_unnamed = self._are_parts or sum(not label.benchmark for label in labels) > len(topic.names)
        is_sole = len(topic.unlisted) == 1 and (
            len(topic.names) == 1 or (are_unnamed and self._strong < LISTS_BENCHMARKS)
        )
        self.sole = topic.unlisted[0] if is_sole else None
        named = [label for label in labels if label.benchmark]
        self._opens_with_topic = (
            len(topic.names) == 1 and not topic.unlisted and named == labels[:1] and topic.is_a_heading
        )
        self.has_labels, self.names_others = bool(labels), self._strong > 0
        self.lists_benchmarks = bool(labels) and self._lists_benchmarks()

    def _lists_benchmarks(self) -> bool:
        if self._strong >= LISTS_BENCHMARKS:
            return True
        if self.sole:
            return not self.topic.is_near and (self._is_headed or (self._coined > 0.5 and not self._are_parts))
        return not (self._are_parts and self.topic.title) or self._is_headed

    def is_under_first_row(self, label: Label | None) -> bool:
        """The table's one benchmark stands in its first row, and plain words follow: "Hard", "Consensus"."""
        is_edition = label is not None and label.words.isalpha() and benchmark_names.is_edition(label.words)
        return is_edition or (self._opens_with_topic and label is not None and not label.benchmark)

    def names_its_own(self, label: Label) -> bool:
        return self.lists_benchmarks or label.benchmark is Evidence.STRONG

    def is_category(self, label: Label) -> bool:
        """ "Math" and "Code" are averages over benchmarks. One such word among benchmarks is a benchmark."""
        is_worded = label.benchmark is Evidence.NONE and vocabulary.is_only(label.words, vocabulary.CATEGORY)
        return is_worded and self._categories > 1

    def prefix(self, label: Label) -> str | None:
        """What a label may be a part of, where it may as well stand alone. The result then carries both names."""
        topic = self.topic
        if self.sole and len(topic.names) == 1 and benchmark_names.evidence(self.sole) is Evidence.STRONG:
            is_said = topic.is_near and re.search(rf"\bon (?:the )?{re.escape(self.sole)}", topic.text)
            is_unknown = (
                self._strong < LISTS_BENCHMARKS and not self._is_headed and label.benchmark is not Evidence.STRONG
            )
            return self.sole if is_said or is_unknown or topic.is_a_heading else None
        is_plain = self._coined < LISTS_BENCHMARKS and not self._is_headed and label.benchmark is Evidence.NONE
        is_short = len((topic.title or "").split()) <= MAX_JOINED_TITLE_WORDS
        is_new = topic.title != label.words and not re.search(r"\d", topic.title or "")
        return topic.title if is_plain and is_new and (is_short or topic.is_near) else None


def _are_parts(labels: Sequence[Label]) -> bool:
    is_headed = any(
        vocabulary.CATEGORY_HEADER.search(x.header) or vocabulary.METRIC_HEADER.search(x.header) for x in labels
    )
    words = [re.sub(r"\(.*?\)", "", label.words) for label in labels if not label.benchmark]
    worded = sum(bool(vocabulary.PART.search(x) or x.islower() or vocabulary.METRIC.search(x)) for x in words)
    return is_headed or 2 * worded > len(labels)


def _naming_labels(axes: Sequence[Axis]) -> dict[Axis, Label | None]:
    """A label over several rows or columns is a band if those under it are benchmarks, and else their benchmark."""
    candidates = {axis: _candidates(axis) for axis in axes}
    under = defaultdict(list)
    for labels in candidates.values():
        for outer in labels[:-1]:
            under[outer.words].append(labels[-1])
    repeats = Counter(word for inner in under.values() for word in {label.words for label in inner})
    for inner in under.values():
        if sum(label.benchmark is Evidence.STRONG for label in inner) >= LISTS_BENCHMARKS * len(inner):
            # What stands among benchmarks in one group is a benchmark in the others.
            repeats.subtract({label.words: len(under) for label in inner})
    return {
        axis: next((x for x in labels[:-1] if _is_over_parts(x, labels[-1], under[x.words], repeats)), labels[-1])
        if labels
        else None
        for axis, labels in candidates.items()
    }


def _candidates(axis: Axis) -> list[Label]:
    """The labels that may name the benchmark. Beside a column of categories, the column of benchmarks does."""
    if any(vocabulary.CATEGORY_HEADER.fullmatch(label.header) and not label.benchmark for label in axis.labels):
        own = [
            x
            for x in axis.labels
            if vocabulary.BENCHMARK_HEADER.fullmatch(x.header) and x.kind in (Kind.NAME, Kind.METRIC)
        ]
        if own:
            return own
    labels = [x for x in axis.path if x.kind in (Kind.NAME, Kind.FRAGMENT) and not x.is_attribute and x.words]
    labels = [label for label in labels if not model_names.SIZE.fullmatch(label.words)]
    if len(labels) > 1 and _CONDITION.match(labels[-1].words) and not _is_category(labels[-2]):
        return labels[-2:-1]
    is_alone = len(axis.labels) == 1 and bool(axis.labels[0].benchmark)
    named = [x for x in labels if x.benchmark is Evidence.STRONG or is_alone or not _is_qualifying_column(x.header)]
    headed = [x for x in named if vocabulary.BENCHMARK_HEADER.search(x.header)]
    labels = (
        named[: named.index(headed[-1]) + 1] if headed and (headed[-1].benchmark or not named[-1].benchmark) else named
    )
    labels = labels or [x for x in axis.labels if x.kind is Kind.NAME and not x.is_attribute]
    is_over_measures = labels and labels[-1] is not axis.path[-1] and labels[-1].benchmark is Evidence.NONE
    is_group = is_over_measures and (labels[-1].is_band or vocabulary.is_only(labels[-1].words, vocabulary.CATEGORY))
    return [] if is_group and labels[-1].shared else labels


def _is_qualifying_column(header: str) -> bool:
    return bool(vocabulary.METRIC_HEADER.fullmatch(header) or vocabulary.METHOD_HEADER.search(header))


def _is_over_parts(outer: Label, inner: Label, siblings: Sequence[Label], repeats: Counter[str]) -> bool:
    if vocabulary.BENCHMARK_HEADER.search(inner.header) and not outer.is_band and outer.header != inner.header:
        return False
    if outer.is_band and outer.benchmark is Evidence.STRONG:
        # A benchmark's name on a row of its own reaches down to the next benchmark.
        return inner in takewhile(lambda label: label.benchmark is not Evidence.STRONG, siblings)
    strong = sum(label.benchmark is Evidence.STRONG for label in siblings) / len(siblings)
    if outer.benchmark is Evidence.STRONG:
        is_own = strong < LISTS_BENCHMARKS or not outer.shared or benchmark_names.is_edition(inner.words)
        return is_own and inner.benchmark is not Evidence.STRONG
    if strong or vocabulary.is_only(outer.words, vocabulary.CATEGORY):
        return False
    is_headed = vocabulary.BENCHMARK_HEADER.search(outer.header) and not vocabulary.BENCHMARK_HEADER.search(
        inner.header
    )
    is_coined = outer.benchmark is Evidence.WEAK and not outer.is_band and not any(x.benchmark for x in siblings)
    repeated = sum(repeats[label.words] > 1 and label.benchmark <= outer.benchmark for label in siblings)
    return bool(is_headed) or is_coined or repeated >= REPEATED_PARTS * len(siblings)


def _stands_under(axis: Axis, label: Label | None, base: Axis) -> bool:
    """An indented part of the benchmark above, or a row that gives only another condition for it."""
    if not axis.labels or axis.bands != base.bands or (label and label.benchmark is Evidence.STRONG):
        return False
    first = next((each for each in axis.labels if not each.shared), axis.labels[-1])
    is_indented = axis.indent - base.indent >= MIN_INDENT and not (label and label.benchmark and "-" in label.words)
    is_marked = bool(vocabulary.ADDITION.match(first.words)) or is_indented
    return is_marked or (label is None and first.kind is Kind.SETTING and first.text is first.cells[0])


def _under_base(axis: Axis, base: Roles) -> Roles:
    roles = Roles(benchmarks=base.benchmarks, warnings=list(base.warnings))
    for label in axis.path:
        roles.add_group(label) if label.shared else _add_under_name(roles, label)
    return roles


def _named(axis: Axis, label: Label, scope: _Scope) -> Roles:
    roles = Roles(of_label={label: CellRole.BENCHMARK})
    at = axis.path.index(label)
    qualifiers = (*benchmark_names.split(label.string).qualifiers, *(inner.words for inner in axis.path[at + 1 :]))
    heeded = (Kind.SETTING,) if Kind.METRIC in map(kind_of, qualifiers) else (Kind.SETTING, Kind.METRIC)
    for outer in axis.path[:at]:
        if outer.kind in heeded and not outer.is_attribute and not _is_category(outer):
            roles.of_label[outer] = roles.add_qualifier(outer.words)
        elif outer.kind is Kind.STATISTIC and not outer.is_attribute and vocabulary.STATISTIC.search(outer.words):
            roles.skip(SkipReason.STATISTIC, outer)
        else:
            roles.add_group(outer)
    _set_names(roles, label, scope)
    for inner in axis.path[at + 1 :]:
        _add_under_name(roles, inner)
    is_average = scope.names_others and label.benchmark is not Evidence.STRONG and _AVERAGE.match(label.words)
    is_a_measure = (
        scope.names_others and not label.benchmark and not label.header and re.search(r"(?i)\brate$", label.words)
    )
    if is_a_measure:
        roles.skip(SkipReason.NO_BENCHMARK)
    if scope.is_category(label) or is_average:
        roles.skip(SkipReason.AVERAGE, label)
    return roles


def _is_category(label: Label) -> bool:
    return vocabulary.is_only(label.words, vocabulary.CATEGORY)


def _set_names(roles: Roles, label: Label, scope: _Scope) -> None:
    string = _without_description(label)
    pieces = _SLASH.split(string)
    is_list = len(pieces) > 1 and all(benchmark_names.evidence(piece) is Evidence.STRONG for piece in pieces)
    if plus := cells.PLUS_IN_BRACKETS.search(string):
        pieces, is_list = [string[: plus.start()], f"{string[: plus.start()]}+"], True
    printed = [benchmark_names.split(piece) for piece in (pieces if is_list else [string])]
    prefix = scope.prefix(label)
    roles.benchmarks = tuple(f"{prefix}: {each.name}" if prefix else each.name for each in printed)
    roles.groups += filter(None, [printed[0].description])
    for qualifier in printed[-1].qualifiers:
        roles.settings.append(qualifier) if qualifier.startswith("vs") else roles.add_qualifier(qualifier)
    name = printed[0].name
    if vocabulary.STATISTIC.search(vocabulary.RUN_SETTING.sub("", name).partition(" ")[2]):
        roles.skip(SkipReason.STATISTIC, label)
    elif label.is_garbled or len(label.words.split()) > MAX_LABEL_WORDS or not name or _names_several(name):
        roles.skip(SkipReason.UNCLEAR_LABELS)
    elif _TRAINED_ON.search(printed[0].description):
        roles.skip(SkipReason.NO_BENCHMARK)


def _without_description(label: Label) -> str:
    """A phrase on the lines under a well-known name says what the benchmark is, unless it names a part."""
    name = " ".join(label.text.string.partition("\n")[0].split())
    rest = label.string.removeprefix(f"{name} ")
    is_phrase = rest != label.string and _PHRASE.match(rest) and not vocabulary.RUN_SETTING.search(rest)
    is_a_part = _NAMES_A_PART.search(rest) or benchmark_names.EDITION.match(rest) or kind_of(rest) is not Kind.NAME
    return name if is_phrase and not is_a_part and benchmark_names.evidence(name) is Evidence.STRONG else label.string


def _names_several(name: str) -> bool:
    """The labels of several rows or columns have run together."""
    return len(list(benchmark_names.sure_names(name))) > 2


def _add_under_name(roles: Roles, label: Label) -> None:
    if benchmark_names.is_edition(label.words) and not label.is_attribute:
        roles.benchmarks = tuple(f"{name} {label.words}" for name in roles.benchmarks)
        roles.of_label[label] = CellRole.BENCHMARK_PART
    elif _SHORT_PLUS.fullmatch(label.words) and any(x[0] == label.words[0] for x in roles.benchmarks):
        roles.benchmarks = tuple(f"{name}+" for name in roles.benchmarks)
        roles.of_label[label] = CellRole.BENCHMARK_PART
    else:
        _add_inner(roles, label)


def _add_inner(roles: Roles, label: Label) -> None:
    words = re.sub(r"^[-–—•·↳└]\s*", "", label.words)
    heads_settings = (
        label.shared and label.kind is Kind.STATISTIC and re.search(r"(?i)\b(?:context|input) length", words)
    )
    if label.is_attribute or heads_settings:
        roles.add_group(label)
    elif label.kind is Kind.STATISTIC and (not label.header or vocabulary.STATISTIC.search(words)):
        roles.skip(SkipReason.STATISTIC, label)
    elif label.kind in (Kind.NAME, Kind.FRAGMENT) and not _is_condition(label, words):
        printed = benchmark_names.split(words)
        roles.parts.append(" ".join(filter(None, (printed.description, printed.name))))
        roles.of_label[label] = CellRole.BENCHMARK_PART
        for qualifier in printed.qualifiers:
            roles.add_qualifier(qualifier)
        if label.is_garbled:
            roles.skip(SkipReason.UNCLEAR_LABELS)
    elif label.kind is Kind.NAME and vocabulary.METHOD.fullmatch(words):
        roles.add_method(words)
        roles.of_label[label] = CellRole.SETTING
    else:
        roles.of_label[label] = roles.add_qualifier(words)


def _is_condition(label: Label, words: str) -> bool:
    is_worded = (
        vocabulary.ADDITION.match(words) or vocabulary.BASELINE.fullmatch(words) or model_names.SIZE.fullmatch(words)
    )
    is_a_method = vocabulary.METHOD_HEADER.search(label.header) or vocabulary.METHOD.fullmatch(words)
    return bool(is_worded or is_a_method) or kind_of(words) is Kind.SETTING


def _of_topic(axis: Axis, scope: _Scope) -> Roles:
    roles, topic = Roles(), scope.topic
    own = [label for label in axis.labels if not label.is_attribute]
    is_average = any(label.kind is Kind.AVERAGE for label in own)
    name = scope.sole or (topic.title if not topic.names else None)
    is_among_others = scope.lists_benchmarks or (is_average and scope.names_others and len(topic.names) > 1)
    if is_among_others and not (own and scope.sole and scope.prefix(own[-1]) == scope.sole):
        name = topic.title if not scope.names_others and not topic.names and not is_average else None
    for label in axis.path:
        roles.add_group(label) if label.is_band and label.kind is Kind.NAME else _add_inner(roles, label)
    if name:
        roles.benchmarks = (name,)
        is_sure = topic.is_near and (scope.sole or not _DESCRIBES.search(name))
        roles.warnings += [] if is_sure or scope.lists_benchmarks else [warnings.BENCHMARK_FROM_CONTEXT]
    elif is_average:
        roles.skip(SkipReason.AVERAGE)
        roles.of_label |= dict.fromkeys(own, CellRole.STATISTIC)
    else:
        roles.skip(SkipReason.NO_BENCHMARK if own or not scope.has_labels else SkipReason.UNCLEAR_LABELS)
    if not own and scope.has_labels:
        roles.skip(SkipReason.UNCLEAR_LABELS)
    return roles
