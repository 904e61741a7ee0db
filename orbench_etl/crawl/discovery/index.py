"""What any page that lists documents gives."""

from dataclasses import dataclass
from datetime import date

from orbench_etl.crawl.protocol import Codec, Lead


@dataclass(frozen=True, slots=True)
class IndexEntry:
    lead: Lead
    day: date | None = None
    """The document is from this day or earlier. It is compared with the start date, and dates nothing."""
    copy_of: str | None = None
    """For a model: the name that it shares with its quantised copies."""
    is_copy: bool = False
    is_linked: bool = False
    """A card that another entry's text links, as opposed to an entry of its own."""


@dataclass(frozen=True, slots=True)
class IndexPage:
    """Independent of the source's settings, so that it can be remembered and used again after a 304."""

    format: str
    entries: tuple[IndexEntry, ...] = ()
    children: tuple[IndexEntry, ...] = ()
    """The sitemaps of a sitemap index."""
    next_page: str | None = None
    total: int | None = None


INDEX: Codec[IndexPage] = Codec(IndexPage)

FEED, SITEMAP, LISTING, API = "feed", "sitemap", "listing", "api"
