"""What must hold before a release is made. Each check gives its faults in plain words."""

from collections.abc import Callable, Iterator
from functools import cache

from orbench_etl.domain.claims import Form
from orbench_etl.domain.ledger import Ledger, Score


def unsupported(ledger: Ledger, snapshot_fault: Callable[[str], str | None]) -> list[str]:
    """The scores that lack evidence or a decision. `snapshot_fault` gives words such as "is missing", or None."""
    fault_of = cache(snapshot_fault)
    return [f"{_named(score)} {gap}." for score in ledger.scores for gap in _gaps(score, fault_of)]


def out_of_range(ledger: Ledger) -> list[str]:
    return [
        f"{_named(score)} is {score.value_pct:f}%, outside 0 to 100; correct or withdraw it."
        for score in ledger.scores
        if score.value_pct is not None and not 0 <= score.value_pct <= 100
    ]


def snapshots_of(score: Score) -> list[str]:
    """The revision that it stands in, and the picture of that revision that prints it, if one does."""
    return [score.sha256, score.place.picture] if score.place.picture else [score.sha256]


def _gaps(score: Score, fault_of: Callable[[str], str | None]) -> Iterator[str]:
    place = score.place
    if not score.decided_by.strip():
        yield "has no recorded decision; approve or withdraw it"
    for sha256 in snapshots_of(score):
        if fault := fault_of(sha256) if sha256 else "is missing":
            yield f"cites snapshot {sha256}, which {fault}; import its document again or restore a backup"
    if place.form in (Form.TABLE, Form.PROSE, Form.CHART) and place.box is None and place.anchor is None:
        yield "has no recorded place in its document; correct or withdraw it"


def _named(score: Score) -> str:
    return f"Claim {score.claim_id} ({score.model_label}, {score.value})"
