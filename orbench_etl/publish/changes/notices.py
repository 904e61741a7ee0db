"""What became of everything that was ever published and is not now, so that no link to it goes dead.

Each release has a `notices.json` that covers all the releases before it, those that were rolled back or pruned too.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from orbench_etl.domain.departures import Departure, Fate
from orbench_etl.domain.ledger import Cause, Ledger
from orbench_etl.publish.data.dataset import Dataset
from orbench_etl.publish.data.schema import Row
from orbench_etl.publish.text import name_of, one_line, shown_score

NOTICES = "notices.json"

_OUTCOMES = {
    Fate.WITHDRAWN: "withdrawn",
    Fate.REJECTED: "withdrawn, because a reviewer found that the document does not say this",
    Fate.REOPENED: "withdrawn, and awaits review again",
    Fate.CORRECTED: "corrected",
    Fate.CORRECTION_UNDONE: "withdrawn, because it was a correction that has been taken back",
    Fate.REVISED: "replaced in a new revision of its source",
    Fate.MERGED: "merged with the same claim in another copy of its document",
    Fate.UNTRACKED: "taken out, because its benchmark is no longer tracked",
    Fate.UNKNOWN: "removed, and nothing records why",
}
_NOT_KNOWN = Departure(Fate.UNKNOWN)
_VERBS = {Fate.CORRECTED: "corrected", Fate.CORRECTION_UNDONE: "put back", Fate.REVISED: "changed by its source"}


@dataclass(frozen=True, slots=True)
class Notice:
    """A claim as it was last published, and what became of it."""

    claim_id: str
    benchmark: str
    benchmark_name: str
    model_id: str | None
    name: str
    value: str
    shown: str
    document: str
    """Its title."""
    departure: Departure = _NOT_KNOWN
    cause: Cause = Cause.REVIEWER
    successor_value: str | None = None
    metric: str | None = None
    """Its name, unless it is the one that ranks."""

    @property
    def value_stands(self) -> bool:
        """Whether only what the number was taken to mean has changed, or the copy that it is cited from."""
        return self.successor_value == self.value

    @property
    def outcome(self) -> str:
        """Completes "It was ..."."""
        fate = self.departure.fate
        if fate in _VERBS and self.successor_value not in (None, self.value):
            return f"{_VERBS[fate]} from {self.value} to {self.successor_value}"
        if fate is Fate.CORRECTION_UNDONE and self.successor_value:
            return "put back as it was before its correction"
        if self.departure.awaits_review:
            return f"{_OUTCOMES[fate]}; a new value awaits review"
        if fate in (Fate.CORRECTED, Fate.REVISED) and not self.successor_value:
            return f"{_OUTCOMES[fate]}; no score stands in its place now"
        return _OUTCOMES[fate]


@dataclass(frozen=True, slots=True)
class Notices:
    claims: dict[str, Notice] = field(default_factory=dict)
    benchmarks: dict[str, str] = field(default_factory=dict)
    """The name of each benchmark that has, or ever had, pages."""
    models: dict[str, str] = field(default_factory=dict)
    """Likewise for models."""

    def __or__(self, newer: Self) -> "Notices":
        return Notices(self.claims | newer.claims, self.benchmarks | newer.benchmarks, self.models | newer.models)


def pages_of(dataset: Dataset) -> Notices:
    return Notices(
        benchmarks={row["benchmark"]: row["name"] for row in dataset["benchmarks"] if row["tracked"]},
        models={row["model_id"]: row["model_name"] for row in dataset["scores"] if row["model_id"]},
    )


def left_behind(old: Dataset, new: Dataset) -> Notices:
    """What `old` published and `new` does not, with no word yet of what became of it."""
    current = {row["claim_id"] for row in new["scores"]}
    names = {row["benchmark"]: row["name"] for row in old["benchmarks"]}
    gone = (row for row in old["scores"] if row["claim_id"] not in current)
    return pages_of(old) | Notices({row["claim_id"]: _notice(row, names[row["benchmark"]], old) for row in gone})


def brought_up_to_date(earlier: Notices, ledger: Ledger, dataset: Dataset) -> Notices:
    scores = {row["claim_id"]: row for row in dataset["scores"]}
    now = pages_of(dataset)
    claims = {
        claim_id: _with_fate(notice, ledger, scores, is_tracked=notice.benchmark in now.benchmarks)
        for claim_id, notice in sorted(earlier.claims.items())
        if claim_id not in scores
    }
    both = earlier | now
    return Notices(claims, dict(sorted(both.benchmarks.items())), dict(sorted(both.models.items())))


def _notice(row: Row, benchmark_name: str, old: Dataset) -> Notice:
    ids = (row["claim_id"], row["benchmark"], benchmark_name, row["model_id"])
    title = old.documents.by_id.get(row["document_id"], {}).get("title") or row["document_id"]
    return Notice(*ids, name_of(row), row["value"], shown_score(row), title, metric=old.other_metric(row))


def _with_fate(notice: Notice, ledger: Ledger, scores: Mapping[str, Row], *, is_tracked: bool) -> Notice:
    departure = ledger.fates.get(notice.claim_id) or Departure(Fate.UNKNOWN if is_tracked else Fate.UNTRACKED)
    successor = scores.get(departure.successor or "", {})
    return replace(
        notice,
        departure=replace(
            departure, successor=successor.get("claim_id"), reason=one_line(departure.reason or "") or None
        ),
        cause=ledger.departures.get(notice.claim_id, Cause.REVIEWER if is_tracked else Cause.REGISTRY),
        successor_value=successor.get("value"),
    )
