"""A document's bytes, as a crawl or an import brings them in."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime

from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.sources import RunBy


@dataclass(frozen=True, slots=True)
class PagePicture:
    """A picture of a post or card that may hold results."""

    url: str
    """Absolute, or as the page writes it where the page has no address."""
    description: str = ""
    """Its alternative text."""
    sha256: str | None = None
    """Of its bytes, which are among the snapshots. None if they could not be had."""
    cause: str | None = None
    """Why they could not be had."""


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
    """Only for a benchmark's leaderboard."""
    run_by: RunBy = RunBy.MAKERS
    as_of: date | None = None
    licence: str | None = None
    attribution: str | None = None
    rendered: bool = False
    """Whether the bytes are the page as a browser showed it after its scripts had run."""
    pictures: tuple[PagePicture, ...] = ()
    """In the order of the page. For a revision that is held already, they add what it lacked."""
    stated: tuple[str, ...] = ()
    """Which of `lab_id`, `kind`, `title` and `published` a person gave. These win over what was guessed."""
    seen_at: datetime = field(default_factory=lambda: datetime.now(UTC))
