"""What must hold before a release is made. Each check gives its faults in plain words."""

from collections.abc import Callable, Iterator
from functools import cache

from orbench_etl.domain.claims import Form
from orbench_etl.domain.ledger import Ledger, Score


def unsupported(ledger: Ledger, has_snapshot: Callable[[str], bool]) -> list[str]:
    """The scores that lack evidence or a decision."""
    archived = cache(has_snapshot)
    return [f"{_named(score)} {gap}." for score in ledger.scores for gap in _gaps(score, archived)]


def out_of_range(ledger: Ledger) -> list[str]:
    return [
        f"{_named(score)} is {score.value_pct:f}%, outside 0 to 100; correct or withdraw it."
        for score in ledger.scores
        if score.value_pct is not None and not 0 <= score.value_pct <= 100
    ]


def _gaps(score: Score, archived: Callable[[str], bool]) -> Iterator[str]:
    place = score.place
    if not score.decided_by.strip():
        yield "has no recorded decision; approve or withdraw it"
    if not score.sha256 or not archived(score.sha256):
        yield f"cites snapshot {score.sha256}, which is missing; import its document again or restore a backup"
    if place.form in (Form.TABLE, Form.PROSE) and place.box is None and place.anchor is None:
        yield "has no recorded place in its document; correct or withdraw it"


def _named(score: Score) -> str:
    return f"Claim {score.claim_id} ({score.model_label}, {score.value})"
