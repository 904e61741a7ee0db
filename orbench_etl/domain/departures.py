"""What became of a claim that was approved once and is not now."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum


class Fate(StrEnum):
    WITHDRAWN = "withdrawn"
    REJECTED = "rejected"
    CORRECTED = "corrected"
    CORRECTION_UNDONE = "correction_undone"
    REVISED = "revised"
    """A later revision of its document prints something else in its place."""
    MERGED = "merged"
    REOPENED = "reopened"
    """It awaits review again."""
    UNTRACKED = "untracked"
    """It may still be approved, but its benchmark is no longer published."""
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Departure:
    fate: Fate
    on: date | None = None
    reason: str | None = None
    """The reviewer's, and only if they were told that it would be published."""
    successor: str | None = None
    """The approved claim that stands in its place."""
    awaits_review: bool = False
    """A pending claim stands in its place."""
