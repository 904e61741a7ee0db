"""When two readings of a number are one claim."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial, reduce

from orbench_etl.domain.claims import UNKNOWN_METRIC, Box, Finding, Form, Interpretation, Place, Subject, Unit
from orbench_etl.domain.identity import label_key
from orbench_etl.domain.warnings import (
    BENCHMARK_FROM_CONTEXT,
    CHART,
    HEADER_ON_EARLIER_PAGE,
    METRIC_UNKNOWN,
    MODEL_FROM_CONTEXT,
    OCR,
    UNCERTAIN_LAYOUT,
    UNIT_UNKNOWN,
)

_OPEN = Interpretation()
_PARTS = tuple(Interpretation.__dataclass_fields__)
_EVIDENCE_ORDER = (Form.TABLE, Form.PROSE, Form.CHART, Form.OCR, Form.TYPED)
_SETTLED_BY_A_CLEAR_PRINTING = frozenset(
    {BENCHMARK_FROM_CONTEXT, HEADER_ON_EARLIER_PAGE, MODEL_FROM_CONTEXT, UNCERTAIN_LAYOUT}
)
_SETTLED_BY_A_TABLE = frozenset({CHART, OCR})
_DIGITS = re.compile("[0-9]+")


@dataclass(frozen=True)
class PrintedClaim:
    """One claim as a revision prints it, in one place or several. The best evidence comes first."""

    model_label: str
    value: str
    interpretation: Interpretation
    interval: str | None
    warnings: tuple[str, ...]
    places: tuple[Place, ...]
    results: tuple[tuple[int, int] | None, ...] = ()
    """For each place, as in `Finding.result`."""
    benchmark_label: str | None = None

    def is_claim(self, label: str, value: str, interpretation: Interpretation) -> bool:
        same_print = (label_key(label), value) == (label_key(self.model_label), self.value)
        return same_print and not contradicts(interpretation, self.interpretation)


def contradicts(one: Interpretation, other: Interpretation) -> bool:
    """Whether a part that both state differs. What is left open contradicts nothing."""
    theirs = stated(other)
    return any(differs(value, theirs[name]) for name, value in stated(one).items() if name in theirs)


def filled(interpretation: Interpretation, other: Interpretation) -> Interpretation:
    """`interpretation`, with the parts that it leaves open taken from `other`."""
    return replace(other, **{name: getattr(interpretation, name) for name in stated(interpretation)})


def differs(one: object, other: object) -> bool:
    """For labels and the parts of an interpretation: case, separators and the order of terms do not count."""
    if one is None or other is None:
        return one is not other  # "None" is also a setting, as of reasoning effort.
    return one != other and _terms(one) != _terms(other)


def same_place(one: Place, other: Place) -> bool:
    """Within one revision. Two readers draw a number's box, or cut its anchor, a little differently."""
    if one.picture != other.picture:
        return False
    if one.anchor and other.anchor:
        (start, end), (other_start, other_end) = (map(int, _DIGITS.findall(each.anchor or "")) for each in (one, other))
        return start < other_end and other_start < end
    if not one.box or not other.box or one.page != other.page:
        return False
    return _holds_centre(one.box, other.box) or _holds_centre(other.box, one.box)


def join(findings: Iterable[Finding]) -> list[PrintedClaim]:
    """Group a revision's findings into claims, in an order that does not depend on the order of the findings."""
    groups: dict[tuple[str, str], list[list[Finding]]] = {}
    # Cells come first, since they settle how many claims there are. A sentence or a chart then joins the nearest.
    for finding in sorted(findings, key=lambda each: (each.place.form is not Form.TABLE, _fullest_first(each))):
        rivals = groups.setdefault((label_key(finding.model_label), finding.value), [])
        if fitting := [group for group in rivals if _fits(finding, group)]:
            min(fitting, key=partial(_distance, finding)).append(finding)
        else:
            rivals.append([finding])
    return [
        _printed(group)
        for key in sorted(groups)
        for group in sorted(groups[key], key=lambda group: min(map(_fullest_first, group)))
    ]


def stated(interpretation: Interpretation) -> dict[str, object]:
    """The parts that are not left open."""
    return {name: value for name in _PARTS if (value := getattr(interpretation, name)) != getattr(_OPEN, name)}


def _terms(value: object) -> set[str]:
    return set(map(label_key, str(value).split(";")))


def _holds_centre(box: Box, other: Box) -> bool:
    return box[0] <= (other[0] + other[2]) / 2 <= box[2] and box[1] <= (other[1] + other[3]) / 2 <= box[3]


def _fullest_first(finding: Finding) -> tuple[int, str, tuple[int, ...]]:
    parts = tuple(getattr(finding.interpretation, name) for name in _PARTS)
    return -len(stated(finding.interpretation)), str(parts), finding.result or ()


def _fits(finding: Finding, group: list[Finding]) -> bool:
    return not contradicts(_meaning(group), finding.interpretation) and not any(
        _are_apart(finding, each) for each in group
    )


def _are_apart(one: Finding, other: Finding) -> bool:
    """Two cells of one exhibit are two claims, and so are a model's cell and a system's. A sentence may say less."""
    if Form.PROSE in (one.place.form, other.place.form):
        return False
    if one.result and other.result and one.result[0] == other.result[0]:
        return one.result != other.result
    subjects = {one.interpretation.subject, other.interpretation.subject}
    return one.place.form is other.place.form is Form.TABLE and subjects == {Subject.MODEL, Subject.SYSTEM}


def _distance(finding: Finding, group: list[Finding]) -> int:
    """The number of parts that only one of the two states."""
    return len(stated(finding.interpretation).keys() ^ stated(_meaning(group)).keys())


def _meaning(group: list[Finding]) -> Interpretation:
    return reduce(filled, (finding.interpretation for finding in group))


def _printed(group: list[Finding]) -> PrintedClaim:
    meaning = _meaning(group)
    ordered = sorted(group, key=lambda each: (_EVIDENCE_ORDER.index(each.place.form), each.place.page or 0))
    results = {each.place: each.result for each in ordered}
    return PrintedClaim(
        model_label=ordered[0].model_label,
        value=ordered[0].value,
        interpretation=meaning,
        interval=next((each.interval for each in ordered if each.interval), None),
        warnings=_warnings(group, meaning),
        places=tuple(results),
        results=tuple(results.values()),
        benchmark_label=ordered[0].benchmark_label or None,
    )


def _warnings(group: list[Finding], meaning: Interpretation) -> tuple[str, ...]:
    """The doubts that remain once every printing has had its say."""
    names = {name for finding in group for name in finding.warnings}
    if any(_SETTLED_BY_A_CLEAR_PRINTING.isdisjoint(finding.warnings) for finding in group):
        names -= _SETTLED_BY_A_CLEAR_PRINTING
    if any(finding.place.form is Form.TABLE for finding in group):
        names -= _SETTLED_BY_A_TABLE
    if meaning.metric != UNKNOWN_METRIC:
        names.discard(METRIC_UNKNOWN)
    if meaning.unit is not Unit.UNKNOWN:
        names.discard(UNIT_UNKNOWN)
    return tuple(sorted(names))
