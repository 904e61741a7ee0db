"""Labs, the places where they publish, and how a visit to one of those can end."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from orbench_etl.domain.documents import DocumentKind

BOT_CHALLENGE = "a bot challenge"
"""In the cause of every failure of that kind."""


@dataclass(frozen=True, slots=True)
class Lab:
    id: str
    name: str


class SourceType(StrEnum):
    """A source's `kind`: how its documents are discovered."""

    LEADERBOARD = "leaderboard"
    FEED = "feed"
    SITEMAP = "sitemap"
    LISTING = "listing"
    HUB_ORG = "hub_org"
    GITHUB_ORG = "github_org"
    ARXIV = "arxiv"
    DOCUMENT = "document"


class Access(StrEnum):
    CRAWL = "crawl"
    MANUAL = "manual"


class RunBy(StrEnum):
    """Who runs a leaderboard: the benchmark's own makers, or somebody else."""

    MAKERS = "makers"
    INDEPENDENT = "independent"


class FetchOutcome(StrEnum):
    """How the last visit to a source, or to one URL, ended."""

    OK = "ok"
    UNCHANGED = "unchanged"
    GONE_QUIET = "gone_quiet"
    MANUAL = "manual"
    DEFERRED = "deferred"
    BLOCKED = "blocked"
    DISALLOWED = "disallowed"
    NEEDS_JAVASCRIPT = "needs_javascript"
    FAILED = "failed"

    @property
    def is_failure(self) -> bool:
        return self in (self.BLOCKED, self.DISALLOWED, self.NEEDS_JAVASCRIPT, self.FAILED)

    @property
    def was_fetched(self) -> bool:
        return self in (self.OK, self.UNCHANGED, self.GONE_QUIET)

    @property
    def words(self) -> str:
        return self.replace("_", " ").replace("javascript", "JavaScript")


def outcomes_in_words(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[each]} {each.words}" for each in FetchOutcome if counts[each]) or "none"


def shared_lines(remarks: Iterable[tuple[str, str]]) -> list[str]:
    """From pairs of a source's id and what there is to say of it. Sources with the same words share a line."""
    ids = defaultdict(list)
    for source_id, words in remarks:
        ids[words].append(source_id)
    return [f"{', '.join(sources)}: {words}" for words, sources in ids.items() if words]


@dataclass(frozen=True, slots=True)
class Source:
    id: str
    kind: SourceType
    url: str
    lab: str | None = None
    enabled: bool = True
    access: Access = Access.CRAWL
    terms: str | None = None
    """What the publisher's terms say about automated access."""
    licence: str | None = None
    attribution: str | None = None

    document_hosts: tuple[str, ...] = ()
    post_pattern: str | None = None
    since: date | None = None
    cap: int | None = None
    render: bool = False

    benchmark: str | None = None
    as_of: date | None = None
    run_by: RunBy = RunBy.MAKERS

    document_kind: DocumentKind | None = None
    title: str | None = None
    published: date | None = None
    about: tuple[str, ...] = ()

    off_limits: tuple[str, ...] = ()
    """Hosts and URLs that manual sources close. Each source carries them, so that they hold when it is run alone."""
