"""Values that one document gives for the same model and measure, and that cannot both be true."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from orbench_etl.domain import warnings
from orbench_etl.domain.claims import UNKNOWN_METRIC, UNSPECIFIED_SUBSET, Finding, Form, Unit
from orbench_etl.extract.model_names import squashed


def flag_conflicts(findings: Sequence[Finding]) -> list[Finding]:
    by_model: dict[str, list[Finding]] = {}
    for finding in findings:
        by_model.setdefault(squashed(finding.model_label), []).append(finding)
    flagged = {id(finding) for peers in by_model.values() for finding in _contradicted(peers)}
    return [replace(x, warnings=(*x.warnings, warnings.CONFLICT)) if id(x) in flagged else x for x in findings]


def _contradicted(peers: Sequence[Finding]) -> list[Finding]:
    """A sentence that states no setting is in conflict only if it matches the model's value at none of them."""
    by_setting: dict[str, list[Finding]] = {}
    for finding in peers:
        by_setting.setdefault(squashed(finding.interpretation.setting or ""), []).append(finding)
    tabled = [each for each in peers if each.place.form is not Form.PROSE]
    sentences = (each for each in by_setting.get("", ()) if each.place.form is Form.PROSE)
    loose = [each for each in sentences if not any(_agree(each, other) for other in tabled)]
    stated = [each for setting, own in by_setting.items() if setting for each in own]
    pairs = [*((own, own) for own in by_setting.values()), (loose, stated), (stated, loose)]
    return [
        one
        for ones, others in pairs
        for one in ones
        if any(_same_measure(one, other) and not _agree(one, other) for other in others)
    ]


def _same_measure(one: Finding, other: Finding) -> bool:
    a, b = one.interpretation, other.interpretation
    metrics, subsets = {a.metric, b.metric} - {UNKNOWN_METRIC}, {a.subset, b.subset} - {UNSPECIFIED_SUBSET}
    if one.place.form is not Form.PROSE and one.result and other.result and one.result[0] == other.result[0]:
        return False  # A table checks its own cells against each other.
    if a.subset != b.subset and Form.PROSE not in (one.place.form, other.place.form):
        return False  # A second table, with a subset that we could not tell, is more likely another subset's.
    return len(metrics) < 2 and len(subsets) < 2 and a.subject is b.subject


def _agree(one: Finding, other: Finding) -> bool:
    """94.55 and 94.5 agree: one is the other, rounded."""
    a, b = (Decimal(each.value).scaleb(2 * (each.interpretation.unit is Unit.FRACTION)) for each in (one, other))
    exponent = max(int(a.as_tuple().exponent), int(b.as_tuple().exponent))
    return abs(a - b) <= Decimal(5).scaleb(exponent - 1)
