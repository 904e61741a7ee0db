"""A document's bytes, as a crawl or an import brings them in."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime

from orbench_etl.domain.documents import DocumentKind


@dataclass(frozen=True)
class Arrival:
    """Bytes that are already among the snapshots, and what is known about them."""

    sha256: str
    size: int
    url: str | None = None
    other_urls: tuple[str, ...] = ()
    lab_id: str | None = None
    kind: DocumentKind | None = None
    title: str | None = None
    published: date | None = None
    content_hash: str | None = None
    about: tuple[str, ...] = ()
    source_id: str | None = None
    """None for an import."""
    benchmark: str | None = None
    """Only for a benchmark's official leaderboard."""
    as_of: date | None = None
    licence: str | None = None
    attribution: str | None = None
    stated: tuple[str, ...] = ()
    """Which of `lab_id`, `kind`, `title` and `published` a person gave. These win over what was guessed."""
    seen_at: datetime = field(default_factory=lambda: datetime.now(UTC))
