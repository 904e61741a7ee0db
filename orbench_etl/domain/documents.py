"""Documents, and what reading one for a benchmark gives."""

from dataclasses import dataclass
from enum import StrEnum

from orbench_etl.domain.claims import Finding


class DocumentKind(StrEnum):
    LAUNCH_POST = "launch_post"
    SYSTEM_CARD = "system_card"
    MODEL_CARD = "model_card"
    TECHNICAL_REPORT = "technical_report"
    PAPER = "paper"
    LEADERBOARD = "leaderboard"
    OTHER = "other"


CARD_KINDS = frozenset({DocumentKind.SYSTEM_CARD, DocumentKind.MODEL_CARD, DocumentKind.TECHNICAL_REPORT})


class Outcome(StrEnum):
    CLAIMS = "claims"
    MENTIONED = "mentioned"
    ABSENT = "absent"
    UNREADABLE = "unreadable"


@dataclass(frozen=True, slots=True)
class Mention:
    quote: str
    page: int | None = None
    section: str | None = None


@dataclass(frozen=True, slots=True)
class Notice:
    """A named warning about a whole reading, such as a score that is only in a chart."""

    name: str
    page: int | None = None
    detail: str | None = None


RESULTS_ARE_A_PICTURE = "results_are_a_picture"


@dataclass(frozen=True, slots=True)
class Reading:
    """What one revision of a document says about one benchmark."""

    benchmark: str
    outcome: Outcome
    findings: tuple[Finding, ...] = ()
    mentions: tuple[Mention, ...] = ()
    notices: tuple[Notice, ...] = ()
    cause: str | None = None
    """Why it is unreadable, with the remedy."""
    in_headline: bool = False
    """Whether the headline results list the benchmark. Counted for launch posts."""
