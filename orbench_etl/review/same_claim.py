"""When two readings of a number are one claim."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace

from orbench_etl.domain.claims import UNKNOWN_METRIC, Finding, Form, Interpretation, Place, Unit
from orbench_etl.domain.identity import label_key
from orbench_etl.domain.warnings import (
    BENCHMARK_FROM_CONTEXT,
    HEADER_ON_EARLIER_PAGE,
    METRIC_UNKNOWN,
    MODEL_FROM_CONTEXT,
    UNCERTAIN_LAYOUT,
    UNIT_UNKNOWN,
)

_OPEN = Interpretation()
_PARTS = tuple(Interpretation.__dataclass_fields__)
_EVIDENCE_ORDER = (Form.TABLE, Form.PROSE, Form.CHART, Form.OCR, Form.TYPED)
_SETTLED_BY_A_CLEAR_PRINTING = frozenset(
    {BENCHMARK_FROM_CONTEXT, HEADER_ON_EARLIER_PAGE, MODEL_FROM_CONTEXT, UNCERTAIN_LAYOUT}
)


@dataclass(frozen=True)
class PrintedClaim:
    """One claim as a revision prints it, in one place or several. The best evidence comes first."""

    model_label: str
    value: str
    interpretation: Interpretation
    interval: str | None
    warnings: tuple[str, ...]
    places: tuple[Place, ...]

    def is_claim(self, label: str, value: str, interpretation: Interpretation) -> bool:
        same_print = (label_key(label), value) == (label_key(self.model_label), self.value)
        return same_print and not contradicts(interpretation, self.interpretation)


def contradicts(one: Interpretation, other: Interpretation) -> bool:
    """Whether a part that both state differs. What is left open contradicts nothing."""
    theirs = _stated(other)
    return any(
        label_key(str(value)) != label_key(str(theirs[name])) for name, value in _stated(one).items() if name in theirs
    )


def filled(interpretation: Interpretation, other: Interpretation) -> Interpretation:
    """`interpretation`, with the parts that it leaves open taken from `other`."""
    return replace(other, **{name: getattr(interpretation, name) for name in _stated(interpretation)})


def join(findings: Iterable[Finding]) -> list[PrintedClaim]:
    """Group a revision's findings into claims, in an order that does not depend on where they stand."""
    groups: dict[tuple[str, str], list[list[Finding]]] = {}
    for finding in sorted(findings, key=_fullest_first):
        rivals = groups.setdefault((label_key(finding.model_label), finding.value), [])
        group = next((each for each in rivals if not contradicts(_meaning(each), finding.interpretation)), None)
        if group is None:
            rivals.append([finding])
        else:
            group.append(finding)
    return [_printed(group) for key in sorted(groups) for group in groups[key]]


def _stated(interpretation: Interpretation) -> dict[str, object]:
    return {name: value for name in _PARTS if (value := getattr(interpretation, name)) != getattr(_OPEN, name)}


def _fullest_first(finding: Finding) -> tuple[int, str]:
    return -len(_stated(finding.interpretation)), str(astuple(finding.interpretation))


def _meaning(group: list[Finding]) -> Interpretation:
    meaning = _OPEN
    for finding in group:
        meaning = filled(meaning, finding.interpretation)
    return meaning


def _printed(group: list[Finding]) -> PrintedClaim:
    meaning = _meaning(group)
    ordered = sorted(group, key=lambda each: (_EVIDENCE_ORDER.index(each.place.form), each.place.page or 0))
    return PrintedClaim(
        model_label=ordered[0].model_label,
        value=ordered[0].value,
        interpretation=meaning,
        interval=next((each.interval for each in ordered if each.interval), None),
        warnings=_warnings(group, meaning),
        places=tuple(dict.fromkeys(each.place for each in ordered)),
    )


def _warnings(group: list[Finding], meaning: Interpretation) -> tuple[str, ...]:
    """The doubts that remain once every printing has had its say."""
    names = {name for finding in group for name in finding.warnings}
    if any(_SETTLED_BY_A_CLEAR_PRINTING.isdisjoint(finding.warnings) for finding in group):
        names -= _SETTLED_BY_A_CLEAR_PRINTING
    if meaning.metric != UNKNOWN_METRIC:
        names.discard(METRIC_UNKNOWN)
    if meaning.unit is not Unit.UNKNOWN:
        names.discard(UNIT_UNKNOWN)
    return tuple(sorted(names))
