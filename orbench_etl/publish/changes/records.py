"""A change as `changes.json` records it, and the summary that the page, the feed, the commands and the desk show."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from orbench_etl.domain.ledger import Cause
from orbench_etl.publish.site import urls
from orbench_etl.publish.text import counted

Action = Literal["added", "removed", "changed"]
Item = Literal["leader", "score", "document", "model", "benchmark"]

MOST_LISTED_ALIKE = 8
"""More changes of one kind than this are told in one line."""


@dataclass(frozen=True, slots=True)
class Change:
    item: Item
    action: Action
    cause: Cause
    summary: str
    benchmark: str | None = None
    claim_id: str | None = None
    model_id: str | None = None
    document_id: str | None = None
    before: dict[str, str] = field(default_factory=dict)
    """The columns that differ, as text."""
    after: dict[str, str] = field(default_factory=dict)
    event: str | None = None
    """A more exact word than `action`, such as "corrected" or "withdrawn"."""
    reason: str | None = None
    replaces: str | None = None
    replaced_by: str | None = None
    link: str | None = None
    part_of: str | None = None
    """The line that tells this change together with others."""


@dataclass(frozen=True, slots=True)
class SummaryLine:
    text: str
    item: Item
    action: Action
    cause: Cause
    claim_id: str | None
    """Only in a line about one claim."""
    link: str | None
    """A page of the release, or the address of a document."""


def summary_lines(changes: Sequence[Change]) -> list[SummaryLine]:
    told: set[object] = {change.summary for change in changes if not change.part_of}
    lines = []
    for change in changes:
        if change.part_of and {change.part_of, (change.part_of, change.cause)} & told:
            continue
        told.add((change.part_of, change.cause))
        claim_id = change.claim_id if change.item == "leader" or not change.part_of else None
        text = change.part_of or change.summary
        lines.append(SummaryLine(text, change.item, change.action, change.cause, claim_id, _link(change)))
    return lines


def in_brief(changes: Iterable[Change]) -> str:
    """Such as "1 score corrected, 2 scores added, 1 document added"."""
    # A replacement has a record for each side, one of which is part of the other's line.
    counted_once = (
        change
        for change in changes
        if change.item != "leader" and not change.replaced_by and not (change.item == "model" and change.replaces)
    )
    counts = Counter((change.item, change.event or change.action) for change in counted_once)
    return ", ".join(f"{counted(count, item)} {event}" for (item, event), count in counts.items()) or "no data changed"


def folded(
    changes: Sequence[Change], kind: Callable[[Change], Hashable], line: Callable[[Sequence[Change]], str]
) -> list[Change]:
    """The same changes, where those of a numerous kind are part of one line."""
    groups: dict[Hashable, list[Change]] = defaultdict(list)
    for change in changes:
        if not change.part_of:
            groups[kind(change), change.cause].append(change)
    lines = {key: line(group) for key, group in groups.items() if len(group) > MOST_LISTED_ALIKE}
    return [replace(each, part_of=each.part_of or lines.get((kind(each), each.cause))) for each in changes]


def _link(change: Change) -> str | None:
    """A release of schema 1.0 stored none."""
    has_evidence = change.benchmark and change.claim_id
    return change.link or (urls.claim_link(change.benchmark or "", change.claim_id or "") if has_evidence else None)
