"""Walks a source's index pages: its next pages, or the children of its sitemap index."""

import asyncio
from collections import deque
from dataclasses import dataclass, field

from orbench_etl.crawl.discovery.arxiv import EmptyPageError
from orbench_etl.crawl.discovery.formats import first_page, read_index
from orbench_etl.crawl.discovery.index import API, INDEX, IndexEntry, IndexPage
from orbench_etl.crawl.discovery.selection import is_too_old, is_translation, on_own_host, usable_entries
from orbench_etl.crawl.http.refusal import Refusal, contained
from orbench_etl.crawl.http.throttle import ARXIV_DELAY_SECONDS
from orbench_etl.crawl.pages import PageFetcher
from orbench_etl.crawl.protocol import CrawlContext, Role, Visit
from orbench_etl.crawl.scope import Scope
from orbench_etl.domain.hosts import origin_of
from orbench_etl.domain.sources import FetchOutcome, SourceType
from orbench_etl.domain.urls import canonical_url

MAX_PAGES = 300
MAX_ENTRIES = 100_000
_TRIES_FOR_AN_EMPTY_PAGE = 3


@dataclass
class Discovered:
    entries: list[IndexEntry] = field(default_factory=list)
    listed: int = 0
    """Before any was left out."""
    notes: list[str] = field(default_factory=list)
    fault: Refusal | None = None
    """Of a later page. What the other pages list is visited all the same."""
    is_whole: bool = True
    """Whether no page that may list something new was left unread."""
    refused_hosts: set[str] = field(default_factory=set)


class Pager:
    def __init__(self, scope: Scope, fetcher: PageFetcher, context: CrawlContext) -> None:
        self._scope, self._source = scope, scope.source
        self._fetcher = fetcher
        self._memory = context.memory
        self._manifest = context.manifest
        self._query_delay = (
            ARXIV_DELAY_SECONDS
            if self._source.kind is SourceType.ARXIV and context.plan.politeness.delay is None
            else 0
        )
        self._was_complete = self._source.id in context.plan.complete
        self._is_cut_short = False
        self._has_asked = False
        self._listed: set[str] = set()
        self._new: set[str] = set()
        self._refused_hosts: set[str] = set()

    def is_known(self, url: str) -> bool:
        return (Role.DOCUMENT, canonical_url(url)) in self._memory

    async def discover(self) -> Discovered:
        """Raises Refusal if the first page cannot be read."""
        found, pending, seen = Discovered(), deque([first_page(self._source)]), set[str]()
        while pending and len(seen) < MAX_PAGES and found.listed < MAX_ENTRIES:
            url = pending.popleft()
            if canonical_url(url) in seen:
                continue
            seen.add(canonical_url(url))
            try:
                pending += self._take(await self._read(url), url, found)
            except Refusal as refusal:
                if len(seen) == 1:
                    raise
                _note_fault(found, url, refusal)
        found.is_whole &= not (pending or self._is_cut_short)
        found.refused_hosts = self._refused_hosts
        if pending:
            found.notes.append(f"Stopped after {len(seen)} index pages and {found.listed} entries; more were not read.")
        return found

    def _take(self, index: IndexPage, url: str, found: Discovered) -> list[str]:
        """Returns the pages that this one leads to."""
        with contained():
            entries = usable_entries(index, url, self._scope)
        found.entries += entries
        found.listed += len(index.entries)
        following = [self._own(index.next_page, url)] if index.next_page and self._wants_more(index, entries) else []
        return self._children(index, url) + following

    def _children(self, index: IndexPage, url: str) -> list[str]:
        children = (on_own_host(child.lead.url, url, self._scope) for child in index.children)
        return sorted(children, key=is_translation)

    def _own(self, next_page: str, url: str) -> str:
        """A list goes on where it began, even if a mirror's links name the site that it mirrors."""
        return (
            next_page
            if self._scope.covers(next_page)
            else origin_of(url) + next_page.removeprefix(origin_of(next_page))
        )

    def _wants_more(self, index: IndexPage, usable: list[IndexEntry]) -> bool:
        """Not after a page that only repeats earlier ones or is older than the start date, nor once the cap is full."""
        listed = {entry.lead.url for entry in index.entries}
        is_repeat = bool(listed) and listed <= self._listed
        self._listed |= listed
        dated = [entry for entry in usable if entry.day]
        recent = (
            entry for entry in usable if not (is_too_old(entry, self._source) or entry.copy_of or entry.is_linked)
        )
        self._new |= {entry.lead.url for entry in recent if not self.is_known(entry.lead.url)}
        is_old = bool(dated) and all(is_too_old(entry, self._source) for entry in dated)
        if is_repeat or is_old or self._has_caught_up(index):
            return False
        self._is_cut_short = len(self._new) > (self._source.cap or MAX_ENTRIES)
        return not self._is_cut_short

    def _has_caught_up(self, index: IndexPage) -> bool:
        """In an API's list with the newest first, nothing new follows what is too old, or what was known before."""
        days = [entry.day for entry in index.entries if entry.day]
        if index.format != API or not days or days != sorted(days, reverse=True):
            return False
        last = next((entry for entry in reversed(index.entries) if not entry.copy_of), index.entries[-1])
        return is_too_old(last, self._source) or (self._was_complete and self.is_known(last.lead.url))

    async def _read(self, url: str) -> IndexPage:
        for _ in range(_TRIES_FOR_AN_EMPTY_PAGE - 1):
            try:
                return await self._read_once(url)
            except EmptyPageError:
                continue
        return await self._read_once(url)

    async def _read_once(self, url: str) -> IndexPage:
        if self._has_asked:
            await asyncio.sleep(self._query_delay)
        self._has_asked = True
        known = self._memory.get((Role.INDEX, canonical_url(url)))
        get = self._fetcher.page if self._source.kind is SourceType.LISTING else self._fetcher.request
        reply = await get(url, self._scope, known.validators if known else None)
        self._refused_hosts.update(reply.refused_hosts)
        if reply.status == 304 and known:
            return INDEX.load(known.memo)
        with contained():
            index = read_index(reply, self._source.kind)
        if reply.validators or known:
            memo = INDEX.dump(index) if reply.validators else ""
            self._manifest.write(
                Visit(Role.INDEX, url, self._source.id, FetchOutcome.OK, memo=memo, validators=reply.validators)
            )
        return index


def _note_fault(found: Discovered, url: str, refusal: Refusal) -> None:
    cause = f"Part of its list, {url}, could not be read. {refusal.cause}"
    found.is_whole = False
    if refusal.outcome is FetchOutcome.DEFERRED:
        found.notes.append(f"The rest of its list waits for a later run. {refusal.cause}")
    elif refusal.is_missing or refusal.outcome in (FetchOutcome.DISALLOWED, FetchOutcome.MANUAL):
        # Sitemap indexes keep dead children for years, and robots rules often keep crawlers to a first page.
        found.notes.append(cause)
    else:
        found.fault = found.fault or Refusal(cause, refusal.outcome, is_outage=refusal.is_outage)
