"""Which of a source's entries are visited, and what is left out and why."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import urlsplit

from orbench_etl.crawl.card_links import is_asset, is_pdf_address, lead_to
from orbench_etl.crawl.discovery.index import API, FEED, LISTING, SITEMAP, IndexEntry, IndexPage
from orbench_etl.crawl.discovery.listings import PAGE_NUMBER
from orbench_etl.crawl.discovery.repositories import family_of
from orbench_etl.crawl.protocol import Lead
from orbench_etl.crawl.scope import Scope
from orbench_etl.documents.metadata.kinds import kind_named
from orbench_etl.domain.documents import CARD_KINDS, DocumentKind
from orbench_etl.domain.hosts import origin_of
from orbench_etl.domain.sources import Source
from orbench_etl.domain.urls import canonical_url

_POST_FOLDERS = r"blogs?|news|posts?|research|index|announcements?|updates|articles?|publications?|releases?"
_POST_PATH = re.compile(rf"/(?:{_POST_FOLDERS})[/-]\w", re.IGNORECASE)
_NEVER_A_POST = re.compile(
    r"/(?:tags?|categor(?:y|ies)|authors?|topics?|careers|jobs|legal|policies|cdn-cgi)(?:/|$)"
    r"|/(?:about|contact|pricing|privacy|terms|cookies?|login|sign-?(?:in|up)|search|subscribe|feed|rss)"
    rf"(?:-(?:us|policy|of-\w+))?(?:\.html?)?/?$|^(?:/(?:{_POST_FOLDERS}))?(?:/index\.html?)?/?$",
    re.IGNORECASE,
)
_LANGUAGES = "ar|cs|da|de|en|es|fi|fr|he|hi|id|it|ja|ko|nl|no|pl|pt|ru|sv|th|tr|uk|vi|zh"
_LOCALE = re.compile(rf"^/({_LANGUAGES})(?:[-_][a-z]{{2,4}})?(?=/)", re.IGNORECASE)


@dataclass(frozen=True)
class Selection:
    posts: list[Lead]
    cards: list[Lead]
    """Cards that the list gives no date. They wait for the posts, one of which may link and so date them."""
    too_old: int
    copies: int
    over_cap: int

    def notes(self, source: Source) -> Iterator[str]:
        if self.too_old:
            yield f"Skipped {self.too_old} from before the start date, {source.since}; `since` moves it."
        if self.copies:
            yield f"Skipped {self.copies} quantised {'copy' if self.copies == 1 else 'copies'}."
        if self.over_cap:
            yield f"Reached its cap of {source.cap} new documents; at least {self.over_cap} more wait for a later run."


def on_own_host(url: str, page_url: str, scope: Scope) -> str:
    """A sitemap may list only its own host. Another one, such as localhost, is a mistake in the site's build."""
    if scope.covers(url) or scope.is_manual(url):
        return url
    return origin_of(page_url) + url.removeprefix(origin_of(url))


def usable_entries(index: IndexPage, page_url: str, scope: Scope) -> list[IndexEntry]:
    """The entries of one page that can be posts or cards of this source."""
    entries: Iterable[IndexEntry] = index.entries
    if index.format == SITEMAP:
        entries = (_moved(entry, on_own_host(entry.lead.url, page_url, scope)) for entry in entries)
    if index.format == LISTING:
        entries = (entry for entry in entries if scope.covers(entry.lead.url) or _is_card(entry.lead))
    if pattern := scope.source.post_pattern:
        return [
            entry for entry in entries if re.search(pattern, entry.lead.url) or _is_card(entry.lead) or entry.is_linked
        ]
    if index.format in (FEED, API):
        return list(entries)
    return _with_kinds([entry for entry in entries if _could_be_a_post(entry.lead)])


def select(entries: Iterable[IndexEntry], source: Source, is_known: Callable[[str], bool]) -> Selection:
    """The start date and the cap hold back only what is new. KnownUrl documents are always revisited."""
    listed = _without_translations(entries)
    originals = _without_copies(listed)
    new = [entry for entry in originals if not is_known(entry.lead.url)]
    too_old = [entry for entry in new if is_too_old(entry, source)]
    waiting = _beyond_cap([entry for entry in new if not is_too_old(entry, source)], source.cap)
    left_out = {entry.lead.url for entry in (*too_old, *waiting)}
    chosen = [entry for entry in originals if entry.lead.url not in left_out]
    return Selection(
        posts=[_lead_of(entry, source) for entry in chosen if not _waits_for_posts(entry)],
        cards=[_lead_of(entry, source) for entry in chosen if _waits_for_posts(entry)],
        too_old=sum(not entry.is_linked for entry in too_old),
        copies=len(listed) - len(originals),
        over_cap=sum(not entry.is_linked for entry in waiting),
    )


def _beyond_cap(new: list[IndexEntry], cap: int | None) -> list[IndexEntry]:
    """The entries that wait for a later run, with the cards that a feed links from posts as old as those."""
    posts = sorted((entry for entry in new if not entry.is_linked), key=_rank, reverse=True)[cap:] if cap else []
    days = {entry.day for entry in posts}
    return posts + [entry for entry in new if entry.is_linked and entry.day in days]


def is_too_old(entry: IndexEntry, source: Source) -> bool:
    return bool(entry.day and source.since and entry.day < source.since)


def is_translation(url: str) -> bool:
    locale = _LOCALE.match(urlsplit(url).path)
    return bool(locale and locale[1].lower() != "en")


def _moved(entry: IndexEntry, url: str) -> IndexEntry:
    return (
        entry if url == entry.lead.url else replace(entry, lead=lead_to(url, entry.lead.hints, stamp=entry.lead.stamp))
    )


def _is_card(lead: Lead) -> bool:
    return (
        lead.hints.fallback_kind in CARD_KINDS or is_pdf_address(lead.url) or bool(kind_named(urlsplit(lead.url).path))
    )


def _could_be_a_post(lead: Lead) -> bool:
    parts = urlsplit(lead.url)
    is_section = _NEVER_A_POST.search(_LOCALE.sub("", parts.path)) and not re.search(
        r"(?:^|&)(?:id|p|slug)=", parts.query
    )
    return not (is_section or is_asset(lead.url) or PAGE_NUMBER.search(lead.url))


def _with_kinds(entries: list[IndexEntry]) -> list[IndexEntry]:
    """Where a site keeps its posts in a folder, its other pages are read too, but are not counted as launch posts."""
    in_folder = [bool(_POST_PATH.search(urlsplit(entry.lead.url).path)) for entry in entries]
    if not any(in_folder):
        return entries
    return [entry if is_post else _as_other(entry) for entry, is_post in zip(entries, in_folder, strict=True)]


def _as_other(entry: IndexEntry) -> IndexEntry:
    if entry.lead.hints.fallback_kind is not DocumentKind.LAUNCH_POST:
        return entry
    return replace(entry, lead=replace(entry.lead, hints=replace(entry.lead.hints, fallback_kind=DocumentKind.OTHER)))


def _lead_of(entry: IndexEntry, source: Source) -> Lead:
    if entry.is_linked or not source.document_kind:
        return entry.lead
    return replace(entry.lead, hints=replace(entry.lead.hints, kind=source.document_kind))


def _without_translations(entries: Iterable[IndexEntry]) -> list[IndexEntry]:
    """One entry for each page: in English or without a locale, if it has such a form."""
    best: dict[str, IndexEntry] = {}
    for entry in entries:
        origin = origin_of(entry.lead.url)
        page = canonical_url(origin + _LOCALE.sub("", entry.lead.url.removeprefix(origin)))
        rival = best.get(page)
        if not rival or (rival.is_linked, is_translation(rival.lead.url)) > (
            entry.is_linked,
            is_translation(entry.lead.url),
        ):
            best[page] = entry
    return list(best.values())


def _without_copies(entries: list[IndexEntry]) -> list[IndexEntry]:
    """A model that was released in quantised forms alone keeps the earliest of them."""
    if not any(entry.copy_of for entry in entries):
        return entries
    families = {family_of(entry.lead.url) for entry in entries if not entry.copy_of}
    kept = set()
    for entry in sorted(entries, key=lambda each: (each.day or date.max, each.lead.url)):
        if entry.copy_of and not entry.is_copy and entry.copy_of not in families:
            families.add(entry.copy_of)
            kept.add(entry.lead.url)
    return [entry for entry in entries if not entry.copy_of or entry.lead.url in kept]


def _rank(entry: IndexEntry) -> tuple[bool, date]:
    """Under a cap, posts and cards come before other pages, and the newest first."""
    return entry.lead.hints.fallback_kind is not DocumentKind.OTHER or _is_card(entry.lead), entry.day or date.min


def _waits_for_posts(entry: IndexEntry) -> bool:
    hints = entry.lead.hints
    return entry.is_linked or (not (hints.published or hints.fallback_date or hints.title) and _is_card(entry.lead))
