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
    return [
        replace(finding, warnings=(*finding.warnings, warnings.CONFLICT))
        if _is_contradicted(finding, by_model[squashed(finding.model_label)])
        else finding
        for finding in findings
    ]


def _is_contradicted(finding: Finding, peers: Sequence[Finding]) -> bool:
    return any(
        _same_measure(finding, other) and not _agree(finding, other) and _same_setting(finding, other, peers)
        for other in peers
    )


def _same_measure(one: Finding, other: Finding) -> bool:
    a, b = one.interpretation, other.interpretation
    metrics, subsets = {a.metric, b.metric} - {UNKNOWN_METRIC}, {a.subset, b.subset} - {UNSPECIFIED_SUBSET}
    in_one_table = one.place.form is other.place.form is Form.TABLE and one.place.locator == other.place.locator
    if in_one_table and one.place.quote.rpartition("|")[0] != other.place.quote.rpartition("|")[0]:
        return False  # Their labels tell them apart, even if we did not understand how.
    if a.subset != b.subset and Form.PROSE not in (one.place.form, other.place.form):
        return False  # A second table, with a subset that we could not tell, is more likely another subset's.
    return len(metrics) < 2 and len(subsets) < 2 and a.subject is b.subject


def _same_setting(one: Finding, other: Finding, peers: Sequence[Finding]) -> bool:
    """A sentence that states no setting is in conflict only if it matches the model's value at none of them."""
    settings = [squashed(each.interpretation.setting or "") for each in (one, other)]
    if settings[0] == settings[1]:
        return True
    loose = one if not settings[0] else other if not settings[1] else None
    if loose is None or loose.place.form is not Form.PROSE:
        return False
    return not any(each.place.form is not Form.PROSE and _agree(loose, each) for each in peers)


def _agree(one: Finding, other: Finding) -> bool:
    """94.55 and 94.5 agree: one is the other, rounded."""
    a, b = (Decimal(each.value).scaleb(2 * (each.interpretation.unit is Unit.FRACTION)) for each in (one, other))
    exponent = max(int(a.as_tuple().exponent), int(b.as_tuple().exponent))
    return abs(a - b) <= Decimal(5).scaleb(exponent - 1)
