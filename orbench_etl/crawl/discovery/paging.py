"""Walks a source's index pages: its next pages, or the children of its sitemap index."""

import asyncio
from collections import deque
from dataclasses import dataclass, field

from orbench_etl.crawl.discovery.arxiv import EmptyPageError
from orbench_etl.crawl.discovery.index import INDEX, Entry, Index
from orbench_etl.crawl.discovery.reading import first_page, read_index
from orbench_etl.crawl.discovery.selection import is_too_old, is_translation, on_own_host, select, usable_entries
from orbench_etl.crawl.fetcher import Fetcher
from orbench_etl.crawl.manifest import Manifest
from orbench_etl.crawl.messages import Manners, Memory, Role, Visit
from orbench_etl.crawl.pacing import ARXIV_DELAY_SECONDS
from orbench_etl.crawl.refusal import Refusal
from orbench_etl.crawl.scope import Scope
from orbench_etl.domain.hosts import origin_of
from orbench_etl.domain.sources import FetchOutcome, SourceType
from orbench_etl.domain.urls import canonical_url

MAX_PAGES = 100
_TRIES_FOR_AN_EMPTY_PAGE = 3


@dataclass
class Discovered:
    entries: list[Entry] = field(default_factory=list)
    listed: int = 0
    """Before any was left out."""
    notes: list[str] = field(default_factory=list)
    fault: Refusal | None = None
    """Of a later page. What the other pages list is visited all the same."""


class Pager:
    def __init__(self, scope: Scope, fetcher: Fetcher, memory: Memory, manifest: Manifest, manners: Manners) -> None:
        self._scope, self._source = scope, scope.source
        self._fetcher = fetcher
        self._memory = memory
        self._manifest = manifest
        self._query_delay = (
            ARXIV_DELAY_SECONDS if self._source.kind is SourceType.ARXIV and manners.delay is None else 0
        )
        self._has_asked = False

    def is_known(self, url: str) -> bool:
        return (Role.DOCUMENT, canonical_url(url)) in self._memory

    async def discover(self) -> Discovered:
        """Raises Refusal if the first page cannot be read."""
        found, pending, seen = Discovered(), deque([first_page(self._source)]), set[str]()
        while pending and len(seen) < MAX_PAGES:
            url = pending.popleft()
            if canonical_url(url) in seen:
                continue
            seen.add(canonical_url(url))
            try:
                index = await self._read(url)
            except Refusal as refusal:
                if len(seen) == 1:
                    raise
                _note_fault(found, url, refusal)
                continue
            entries = usable_entries(index, url, self._scope)
            found.entries += entries
            found.listed += len(index.entries)
            pending += self._children(index, url)
            if index.next_page and self._wants_more(entries, found):
                pending.append(self._own(index.next_page, url))
        if pending:
            found.notes.append(f"Stopped after {MAX_PAGES} index pages; {len(pending)} more were not read.")
        return found

    def _children(self, index: Index, url: str) -> list[str]:
        children = (on_own_host(child.lead.url, url, self._scope) for child in index.children)
        return sorted(children, key=is_translation)

    def _own(self, next_page: str, url: str) -> str:
        """A list goes on where it began, even if a mirror's links name the site that it mirrors."""
        return (
            next_page
            if self._scope.covers(next_page)
            else origin_of(url) + next_page.removeprefix(origin_of(next_page))
        )

    def _wants_more(self, page: list[Entry], found: Discovered) -> bool:
        dated = [entry for entry in page if entry.day]
        if dated and all(is_too_old(entry, self._source) for entry in dated):
            return False
        could_be_full = len(found.entries) > (self._source.cap or 0)
        return not (could_be_full and select(found.entries, self._source, self.is_known).over_cap)

    async def _read(self, url: str) -> Index:
        for _ in range(_TRIES_FOR_AN_EMPTY_PAGE - 1):
            try:
                return await self._read_once(url)
            except EmptyPageError:
                continue
        return await self._read_once(url)

    async def _read_once(self, url: str) -> Index:
        if self._has_asked:
            await asyncio.sleep(self._query_delay)
        self._has_asked = True
        known = self._memory.get((Role.INDEX, canonical_url(url)))
        reply = await self._fetcher.request(url, self._scope, known.validators if known else None)
        if reply.status == 304 and known:
            return INDEX.load(known.memo)
        index = read_index(reply, self._source.kind)
        if reply.validators or known:
            memo = INDEX.dump(index) if reply.validators else ""
            self._manifest.write(
                Visit(Role.INDEX, url, self._source.id, FetchOutcome.OK, memo=memo, validators=reply.validators)
            )
        return index


def _note_fault(found: Discovered, url: str, refusal: Refusal) -> None:
    cause = f"Part of its list, {url}, could not be read. {refusal.cause}"
    if refusal.is_missing or refusal.outcome in (FetchOutcome.DISALLOWED, FetchOutcome.MANUAL):
        # Sitemap indexes keep dead children for years, and robots rules often keep crawlers to a first page.
        found.notes.append(cause)
    else:
        found.fault = found.fault or Refusal(cause, refusal.outcome, is_outage=refusal.is_outage)
