"""Crawls each source: its index, then its posts, then the cards that those link. Reports the source's outcome."""

import asyncio
import hashlib
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import TypeVar

from orbench_etl.crawl import services
from orbench_etl.crawl.card_links import lead_to
from orbench_etl.crawl.discovery.pagination import Discovered, Pager
from orbench_etl.crawl.discovery.selection import select
from orbench_etl.crawl.downloads import Downloader, Fetched
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.pages import PageFetcher
from orbench_etl.crawl.protocol import MEMO, CrawlContext, Lead, Role, SourceReport
from orbench_etl.crawl.scope import Scope
from orbench_etl.documents.metadata.describe import Hints
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.sources import FetchOutcome, RunBy, Source, SourceType
from orbench_etl.domain.urls import canonical_url

T = TypeVar("T")
R = TypeVar("R")

_SOURCES_AT_ONCE = 100
_VISITS_AT_ONCE = 8
# From a post to a card's page, and from there to its file.
_LINK_DEPTH = 2
_HOSTS_NAMED = 10


async def crawl_all(context: CrawlContext, fetcher: PageFetcher) -> None:
    crawler, sources = _SourceCrawler(context, fetcher), context.plan.sources
    context.manifest.count(found=len(sources))
    # Boards come first, so that nothing else uses up a host's allowance before them.
    boards = [source for source in sources if source.kind is SourceType.LEADERBOARD]
    await _for_each(boards, crawler.crawl, _SOURCES_AT_ONCE)
    # A curator's own entry for a document says more than a link to it, so those are requested next.
    others = [source for source in sources if source.kind is not SourceType.LEADERBOARD]
    others.sort(key=lambda source: source.kind is not SourceType.DOCUMENT)
    await _for_each(others, crawler.crawl, _SOURCES_AT_ONCE)
    crawler.downloader.report_out_of_reach()


async def _for_each(items: Sequence[T], action: Callable[[T], Awaitable[R]], at_once: int) -> list[R]:
    """The results in the order of the items."""
    results: dict[int, R] = {}
    pending = enumerate(items)

    async def work() -> None:
        for index, item in pending:
            results[index] = await action(item)

    await asyncio.gather(*(work() for _ in range(min(at_once, len(items)))))
    return [results[index] for index in range(len(items))]


class _SourceCrawler:
    def __init__(self, context: CrawlContext, fetcher: PageFetcher) -> None:
        self.downloader = Downloader(context, fetcher)
        self._context = context
        self._fetcher = fetcher
        self._memory = context.memory
        self._manifest = context.manifest
        self._addresses_of: defaultdict[str, list[str]] = defaultdict(list)
        for (role, address), known in context.memory.items():
            if role is Role.DOCUMENT:
                self._addresses_of[known.source_id].append(address)

    async def crawl(self, source: Source) -> None:
        scope = Scope(source)
        try:
            if source.kind is SourceType.LEADERBOARD:
                report = await self._board(scope)
            elif source.kind is SourceType.DOCUMENT or _is_one_paper(source):
                report = await self._document(scope)
            else:
                report = await self._listed(scope)
        except Refusal as refusal:
            # A board is never quietly put off.
            is_late = refusal.outcome is FetchOutcome.DEFERRED and source.kind is SourceType.LEADERBOARD
            report = SourceReport(source.id, FetchOutcome.BLOCKED if is_late else refusal.outcome, refusal.cause)
        self._manifest.write(report)
        self._manifest.count(done=1)

    async def _board(self, scope: Scope) -> SourceReport:
        source = scope.source
        hints = Hints(source.title, kind=DocumentKind.LEADERBOARD, fallback_title=f"{source.benchmark} leaderboard")
        result = await self.downloader.visit_board(lead_to(source.url, hints), scope, _setup(source))
        if result.links and not result.refusal:
            data_file = replace(result.links[0], hints=hints)
            result = await self.downloader.visit_board(data_file, scope, _setup(source))
        if result.refusal:
            raise result.refusal.again()
        if result.links:
            raise Refusal("The file that the page loads by script holds no table either. Check the source's `url`.")
        return SourceReport(source.id, result.outcome, was_reached=True)

    async def _document(self, scope: Scope) -> SourceReport:
        source = scope.source
        unnamed = DocumentKind.PAPER if _is_one_paper(source) else DocumentKind.OTHER
        hints = Hints(source.title, source.published, source.document_kind, source.about, fallback_kind=unnamed)
        result = await self.downloader.visit(lead_to(source.url, hints), scope, setup=_setup(source))
        if result.refusal:
            raise result.refusal.again()
        linked = await self._follow(result.links, scope, {canonical_url(source.url)})
        notes = tuple(_notes([result, *linked], scope))
        return replace(_source_report(source, [result], linked), was_reached=result.was_requested, notes=notes)

    async def _listed(self, scope: Scope) -> SourceReport:
        source, pager = scope.source, Pager(scope, self._fetcher, self._context)
        found = await pager.discover()
        chosen = select(found.entries, source, pager.is_known)
        seen: set[str] = set()
        posts = await self._visit_all(chosen.posts, scope, seen)
        linked = await self._follow([*_links_of(posts), *chosen.cards], scope, seen)
        # A feed drops its older posts, and those may still gain a card.
        dropped = await self._visit_all(self._remembered(scope, seen), scope, seen)
        linked += dropped + await self._follow(_links_of(dropped), scope, seen)
        report = _source_report(source, posts or linked[: len(chosen.cards)], linked)
        if fault := found.fault or _nothing_listed(found, source):
            report = replace(report, outcome=fault.outcome, cause=fault.cause)
        newest = max((entry.day for entry in found.entries if entry.day), default=None)
        notes = (*found.notes, *chosen.notes(source), *_notes([*posts, *linked], scope, found.refused_hosts))
        return replace(report, notes=notes, newest=newest, is_complete=found.is_whole and not chosen.over_cap)

    async def _follow(self, links: Iterable[Lead], scope: Scope, seen: set[str]) -> list[Fetched]:
        results: list[Fetched] = []
        for _ in range(_LINK_DEPTH):
            # Of several posts that link one card, the earliest dates it.
            leads = sorted(links, key=lambda lead: (lead.only_if_pdf, lead.hints.fallback_date or date.max))
            wave = await self._visit_all(leads, scope, seen)
            results += wave
            links = _links_of(wave)
        return results

    async def _visit_all(self, leads: Iterable[Lead], scope: Scope, seen: set[str]) -> list[Fetched]:
        fresh = []
        for lead in leads:
            if (address := canonical_url(lead.url)) not in seen:
                seen.add(address)
                fresh.append((address, lead))
        self._manifest.count(found=len(fresh))
        # Where an allowance does not reach for all, new documents come first, and then those checked longest ago.
        fresh.sort(key=lambda pair: self._fetched_at(pair[0]))

        async def visit(lead: Lead) -> Fetched:
            result = await self.downloader.visit(lead, scope)
            self._manifest.count(done=1)
            return result

        return await _for_each([lead for _, lead in fresh], visit, _VISITS_AT_ONCE)

    def _fetched_at(self, address: str) -> float:
        known = self._memory.get((Role.DOCUMENT, address))
        return known.fetched_at.timestamp() if known and known.fetched_at else 0.0

    def _remembered(self, scope: Scope, seen: set[str]) -> list[Lead]:
        unseen = (self._memory[Role.DOCUMENT, each] for each in self._addresses_of[scope.source.id] if each not in seen)
        leads = (MEMO.load(known.memo).lead for known in unseen if known.memo and known.is_due)
        return [lead for lead in leads if scope.covers((lead.fetch or (lead.url,))[0])]


def _is_one_paper(source: Source) -> bool:
    """arXiv's robots.txt closes its API, and one paper needs none."""
    return source.kind is SourceType.ARXIV and services.is_arxiv(source.url) and bool(services.arxiv_id(source.url))


def _notes(results: Sequence[Fetched], scope: Scope, refused_hosts: Iterable[str] = ()) -> Iterator[str]:
    if waiting := [each.refusal for each in results if each.refusal and each.outcome is FetchOutcome.DEFERRED]:
        yield f"{len(waiting)} of its addresses wait for a later run. {waiting[0].cause}"
    hosts = {*refused_hosts, *(host for result in results for host in result.refused_hosts)}
    if unlisted := sorted(host for host in hosts if not scope.covers(f"//{host}"))[:_HOSTS_NAMED]:
        wanted = f"Cards, pictures or page data on {', '.join(unlisted)} were not fetched."
        yield f"{wanted} {scope.how_to_allow(unlisted)}"


def _setup(source: Source) -> str:
    facts = (source.id, source.lab, source.benchmark, source.as_of, source.licence, source.attribution)
    described = (source.title, source.published, source.document_kind, source.about)
    # Newer keys count only where they are set, so that stored hashes stay valid.
    newer = (source.run_by,) if source.run_by is not RunBy.MAKERS else ()
    return hashlib.sha256(ascii((facts, described, *newer)).encode()).hexdigest()[:16]


def _links_of(results: Iterable[Fetched]) -> list[Lead]:
    return [link for result in results for link in result.links]


def _nothing_listed(found: Discovered, source: Source) -> Refusal | None:
    if found.entries:
        return None
    if found.listed and source.post_pattern:
        return Refusal(f"None of its {found.listed} links matches the source's `post_pattern`.")
    if source.kind in (SourceType.LISTING, SourceType.SITEMAP):
        return Refusal("It links no post. The site may have changed, or its posts may need `document_hosts`.")
    return Refusal("It lists nothing.", FetchOutcome.GONE_QUIET)


def _source_report(source: Source, entries: list[Fetched], linked: list[Fetched]) -> SourceReport:
    """A few dead links do not fail a source. It fails when none of its entries can be had, or a server is down."""
    entries = [result for result in entries if result.outcome is not FetchOutcome.DEFERRED]
    refusals = [result.refusal for result in entries if result.refusal]
    if refusals and len(refusals) == len(entries):
        first = next((refusal for refusal in refusals if refusal.outcome is not FetchOutcome.MANUAL), refusals[0])
        cause = f"None of its {len(entries)} documents could be fetched. {first.cause}"
        return SourceReport(source.id, first.outcome, cause, was_reached=True)
    results = [*entries, *linked]
    down = [result.refusal for result in results if result.refusal and result.refusal.is_outage and result.was_held]
    if down:
        cause = f"{len(down)} of its known documents could not be checked. {down[0].cause}"
        return SourceReport(source.id, down[0].outcome, cause, was_reached=True)
    changed = any(result.outcome is FetchOutcome.OK for result in results)
    return SourceReport(source.id, FetchOutcome.OK if changed else FetchOutcome.UNCHANGED, was_reached=True)
