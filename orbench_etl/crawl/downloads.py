"""Visits documents: each at most once in a crawl, conditionally, and with its bytes archived before it is reported."""

import asyncio
import hashlib
from dataclasses import dataclass, replace

from orbench_etl.crawl import services
from orbench_etl.crawl.card_links import lead_to, with_replacements
from orbench_etl.crawl.http.fetcher import Reply
from orbench_etl.crawl.http.refusal import Refusal, contained
from orbench_etl.crawl.pages import PageFetcher
from orbench_etl.crawl.pictures import OVER_THE_CAP, Archived, PictureArchiver
from orbench_etl.crawl.protocol import (
    MEMO,
    Body,
    CrawlContext,
    KnownUrl,
    Lead,
    Memo,
    Role,
    Validators,
    Visit,
)
from orbench_etl.crawl.responses import Content, Pointer, examine, examine_board
from orbench_etl.crawl.scope import LabSites, Scope
from orbench_etl.documents.detect import is_pdf
from orbench_etl.domain.documents import CARD_KINDS
from orbench_etl.domain.sources import FetchOutcome
from orbench_etl.domain.urls import canonical_url
from orbench_etl.store.snapshots import Snapshots

# The digest of a page that is no document: it was requested in case it was a PDF,
# or it only points to a board's table.
_NO_DOCUMENT = "none"


@dataclass(frozen=True, slots=True)
class Fetched:
    outcome: FetchOutcome
    links: tuple[Lead, ...] = ()
    refusal: Refusal | None = None
    was_held: bool = False
    """Whether an earlier crawl fetched it."""
    was_requested: bool = True
    refused_hosts: tuple[str, ...] = ()
    """Unlisted hosts that hold this card, or the pictures or data of this page."""


@dataclass(frozen=True, slots=True)
class _Download:
    role: Role
    lead: Lead
    scope: Scope
    setup: str | None
    known: KnownUrl | None
    held: Memo | None
    """What the last fetch gave, unless the document must be fetched afresh."""

    @property
    def validators(self) -> Validators | None:
        return self.known.validators if self.known and self.held and not self.lacks_pictures else None

    @property
    def lacks_pictures(self) -> bool:
        """Whether it has some that may be fetched now. They arrive only together with their page."""
        held = self.held
        if not held or held.is_pdf or self.role is Role.BOARD:
            return False
        if held.pictures is None:
            return True
        return held.pictures_wait and any(
            not each.sha256 and each.cause != OVER_THE_CAP and self.scope.covers(each.url) for each in held.pictures
        )

    @property
    def was_pdf(self) -> bool:
        return bool(self.held and self.held.is_pdf)


class Downloader:
    def __init__(self, context: CrawlContext, fetcher: PageFetcher) -> None:
        plan = context.plan
        self._memory = context.memory
        self._fetcher = fetcher
        self._manifest = context.manifest
        self._snapshots = Snapshots(plan.snapshots_url) if plan.snapshots_url else None
        self._pictures = PictureArchiver(fetcher, self._archive)
        self._lab_sites = LabSites(plan.sources)
        self._visits: dict[str, asyncio.Task[Fetched] | Fetched] = {}
        self._pdf_probes: dict[str, asyncio.Task[Fetched] | Fetched] = {}
        self._out_of_reach: dict[str, Visit] = {}

    async def visit(self, lead: Lead, scope: Scope, setup: str | None = None) -> Fetched:
        """`setup` is a hash of the curator's entry, where one names this very document."""
        address = canonical_url(lead.url)
        if refusal := _refusal_of(lead, scope):
            # Another source may be allowed to fetch it, so the refusal is held back until the crawl ends.
            if is_gap := bool(_is_worth_listing(lead, refusal) or setup):
                download = self._download(Role.DOCUMENT, address, lead, scope, setup)
                self._out_of_reach.setdefault(address, self._failure(download, refusal))
            return Fetched(
                refusal.outcome, refusal=refusal, was_requested=False, refused_hosts=_host_in(refusal) if is_gap else ()
            )
        # A request that keeps only PDFs must not replace the visit to a page that some source lists.
        visits = self._pdf_probes if lead.only_if_pdf and address not in self._visits else self._visits
        if address not in visits:
            visits[address] = asyncio.create_task(self._run(self._download(Role.DOCUMENT, address, lead, scope, setup)))
        visit = visits[address]
        result = visits[address] = visit if isinstance(visit, Fetched) else await visit
        return result

    async def visit_board(self, lead: Lead, scope: Scope, setup: str) -> Fetched:
        """A page that loads its table by script gives that file as its one link."""
        return await self._run(self._download(Role.BOARD, canonical_url(lead.url), lead, scope, setup))

    def report_out_of_reach(self) -> None:
        for address, visit in self._out_of_reach.items():
            known = self._memory.get((Role.DOCUMENT, address))
            if address not in self._visits and (not known or known.source_id == visit.source_id):
                self._manifest.write(visit)

    def _download(self, role: Role, address: str, lead: Lead, scope: Scope, setup: str | None) -> _Download:
        known = self._memory.get((role, address))
        memo = MEMO.load(known.memo) if known and known.memo else None
        return _Download(role, lead, scope, setup, known, memo if memo and _is_reusable(memo, lead, setup) else None)

    async def _run(self, download: _Download) -> Fetched:
        lead, known, held = download.lead, download.known, download.held
        if known and held and not known.is_due and lead.stamp in (None, held.lead.stamp):
            return Fetched(FetchOutcome.UNCHANGED, held.links, was_held=True, was_requested=False)
        try:
            reply = await self._fetch(lead.fetch or (lead.url,), download)
            found = _examined(reply, download)
            if isinstance(found, Pointer) and download.role is Role.DOCUMENT:
                reply = await self._fetch((found.url,), download)
                if isinstance(found := _examined(reply, download), Pointer):
                    raise Refusal("The page only points to another page that points elsewhere.")
        except Refusal as refusal:
            return self._refused(download, refusal)
        if reply.status == 304 and held:
            return self._unchanged(download, held)
        return await self._keep(download, reply, found)

    def _refused(self, download: _Download, refusal: Refusal) -> Fetched:
        """A held document whose check is put off stays as it is, and so stays due."""
        held = download.held
        is_wanted = not download.lead.only_if_pdf or download.was_pdf
        if is_wanted and not (held and refusal.outcome is FetchOutcome.DEFERRED):
            self._manifest.write(self._failure(download, refusal))
        links, hosts = held.links if held else (), _host_in(refusal) if is_wanted else ()
        return Fetched(refusal.outcome, links, refusal.again(), _is_document(held), refused_hosts=hosts)

    async def _fetch(self, addresses: tuple[str, ...], download: _Download) -> Reply:
        refusals = []
        is_file = download.was_pdf or download.lead.only_if_pdf
        get = self._fetcher.request if is_file else self._fetcher.page
        for url in [each for each in addresses if download.scope.covers(each)] or addresses:
            reply = await get(url, download.scope, download.validators)
            refusal = reply.refusal()
            if refusal is None:
                return reply
            if not refusal.is_missing:
                raise refusal
            refusals.append(refusal)
        raise refusals[0]

    def _unchanged(self, download: _Download, held: Memo) -> Fetched:
        lead, source = download.lead, download.scope.source
        visit = Visit(download.role, lead.url, source.id, FetchOutcome.UNCHANGED, is_document=_is_document(held))
        if lead.stamp not in (None, held.lead.stamp):
            visit = replace(visit, memo=MEMO.dump(replace(held, lead=lead)), validators=download.validators)
        self._manifest.write(visit)
        return Fetched(FetchOutcome.UNCHANGED, held.links, was_held=True)

    async def _keep(self, download: _Download, reply: Reply, found: Content | Pointer | None) -> Fetched:
        lead, held, source = download.lead, download.held, download.scope.source
        visit = Visit(download.role, lead.url, source.id, FetchOutcome.UNCHANGED, validators=reply.validators)
        if not isinstance(found, Content):
            links: tuple[Lead, ...] = (lead_to(found.url, lead.hints),) if found else ()
            memo = Memo(lead, _NO_DOCUMENT, links=links, setup=download.setup, pictures=())
            self._manifest.write(replace(visit, memo=MEMO.dump(memo)))
            return Fetched(visit.outcome, links, was_held=bool(held))
        same = held if held and held.digest == found.digest else None
        archived = await self._pictures_of(found, same, download.scope)
        links = with_replacements(found.links, held.links if held else ())
        setup = download.setup or (held.setup if held else None)
        is_pdf_file = found.front_matter is None
        memo = Memo(
            lead, found.digest, is_pdf_file, links, setup, found.profile, archived.pictures, not archived.is_final
        )
        visit = replace(visit, is_document=True, hints=lead.hints, lab=self._lab_sites.lab_of(lead.url, source))
        if not same or archived.pictures != (same.pictures or ()):
            sha256, urls = await self._archive(found.data), _other_urls(lead, reply, found)
            body = Body(sha256, len(found.data), urls, found.front_matter, reply.is_rendered, archived.pictures)
            visit = replace(visit, outcome=FetchOutcome.UNCHANGED if same else FetchOutcome.OK, body=body)
        self._manifest.write(replace(visit, memo=MEMO.dump(memo)))
        hosts = (*reply.refused_hosts, *archived.refused_hosts)
        return Fetched(visit.outcome, links, was_held=bool(held), refused_hosts=hosts)

    async def _pictures_of(self, found: Content, same: Memo | None, scope: Scope) -> Archived:
        """Pictures belong to a revision, so an unchanged page fetches only those that it still lacks."""
        if self._snapshots is None:
            return Archived((), True, ())
        if not same or same.pictures is None:
            return await self._pictures.archive(found.pictures, scope)
        return (
            await self._pictures.archive(same.pictures, scope)
            if same.pictures_wait
            else Archived(same.pictures, True, ())
        )

    async def _archive(self, data: bytes) -> str:
        if self._snapshots is None:
            return hashlib.sha256(data).hexdigest()
        return await asyncio.to_thread(self._snapshots.put, data)

    def _failure(self, download: _Download, refusal: Refusal) -> Visit:
        """What was fetched earlier stays remembered, with its validators."""
        lead, source = download.lead, download.scope.source
        memo = None if download.known and download.known.memo else MEMO.dump(Memo(lead))
        visit = Visit(download.role, lead.url, source.id, refusal.outcome, refusal.cause, memo, is_document=True)
        return replace(visit, hints=lead.hints, lab=self._lab_sites.lab_of(lead.url, source))


def _examined(reply: Reply, download: _Download) -> Content | Pointer | None:
    """None where there is nothing to examine: a 304, or a request for a PDF that found something else."""
    if reply.status == 304:
        return None
    with contained():
        if download.role is Role.BOARD:
            return examine_board(reply, download.scope.source.benchmark or "")
        if download.lead.only_if_pdf and not download.was_pdf and not is_pdf(reply.body):
            return None
        return examine(
            reply, download.lead, was_pdf=download.was_pdf, before=download.held.profile if download.held else None
        )


def _is_reusable(memo: Memo, lead: Lead, setup: str | None) -> bool:
    """An entry that the curator changed is fetched afresh, and so is a page that was once passed over as no PDF."""
    was_passed_over = memo.lead.only_if_pdf and memo.digest == _NO_DOCUMENT
    return bool(memo.digest) and setup in (None, memo.setup) and (lead.only_if_pdf or not was_passed_over)


def _host_in(refusal: Refusal) -> tuple[str, ...]:
    return (refusal.unlisted_host,) if refusal.unlisted_host else ()


def _is_document(memo: Memo | None) -> bool:
    return memo is not None and memo.digest != _NO_DOCUMENT


def _refusal_of(lead: Lead, scope: Scope) -> Refusal | None:
    if scope.is_manual(lead.url):
        return scope.refusal(lead.url)
    refusals = [scope.refusal(url) for url in lead.fetch or (lead.url,)]
    return refusals[0] if all(refusals) else None


def _is_worth_listing(lead: Lead, refusal: Refusal) -> bool:
    """A post links many files on other people's hosts. Only cards, and a source's own entries, are a gap."""
    is_entry = lead.label is None
    is_wanted = is_entry or lead.hints.fallback_kind in CARD_KINDS or refusal.outcome is FetchOutcome.MANUAL
    return is_wanted and not lead.only_if_pdf


def _other_urls(lead: Lead, reply: Reply, found: Content) -> tuple[str, ...]:
    # A signed address is made for one download, and a cache's names one commit. Neither will be seen again.
    is_lasting = services.stable_url(reply.url) == reply.url and "/resolve-cache/" not in reply.url
    urls = (reply.url if is_lasting else None, found.same_page, lead.replaces)
    return tuple(url for url in dict.fromkeys(urls) if url and url != lead.url)
