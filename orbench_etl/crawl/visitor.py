"""Visits documents: each at most once in a crawl, conditionally, and with its bytes archived before it is reported."""

import asyncio
import hashlib
from dataclasses import dataclass, replace

from orbench_etl.crawl import services
from orbench_etl.crawl.examining import Examined, Signpost, examine, examine_board
from orbench_etl.crawl.fetcher import Fetcher, Reply
from orbench_etl.crawl.links import lead_to
from orbench_etl.crawl.manifest import Manifest
from orbench_etl.crawl.messages import Body, Known, Lead, Memo, Memory, Plan, Role, Validators, Visit
from orbench_etl.crawl.owners import Owners
from orbench_etl.crawl.refusal import Refusal
from orbench_etl.crawl.scope import Scope
from orbench_etl.crawl.wire import MEMO
from orbench_etl.documents.detect import is_pdf
from orbench_etl.domain.documents import CARD_KINDS
from orbench_etl.domain.hosts import host_of
from orbench_etl.domain.sources import FetchOutcome, Source
from orbench_etl.domain.urls import canonical_url
from orbench_etl.store.snapshots import Snapshots

# Marks an address that was only worth a look, and turned out to be no PDF.
_NO_DOCUMENT = "none"


@dataclass(frozen=True, slots=True)
class Result:
    outcome: FetchOutcome
    links: tuple[Lead, ...] = ()
    refusal: Refusal | None = None
    was_held: bool = False
    """Whether an earlier crawl fetched it."""
    was_requested: bool = True


class Visitor:
    def __init__(self, plan: Plan, memory: Memory, fetcher: Fetcher, manifest: Manifest) -> None:
        self._memory = memory
        self._fetcher = fetcher
        self._manifest = manifest
        self._snapshots = Snapshots(plan.snapshots_url) if plan.snapshots_url else None
        self._owners = Owners(plan.sources)
        self._visits: dict[tuple[Role, str], asyncio.Future[Result]] = {}
        self._out_of_reach: dict[tuple[Role, str], Visit] = {}

    async def visit(self, lead: Lead, scope: Scope, role: Role = Role.DOCUMENT, setup: str | None = None) -> Result:
        key = (role, canonical_url(lead.url))
        addresses = lead.fetch or (lead.url,)
        if refusal := _out_of_reach(lead, scope):
            # Another source may be allowed to fetch it, so the refusal is held back until the crawl ends.
            if _is_worth_listing(lead, refusal):
                self._out_of_reach.setdefault(key, self._failure(role, lead, scope.source, refusal))
            return Result(refusal.outcome, refusal=refusal, was_requested=False)
        if key not in self._visits or (setup and role is Role.BOARD):
            lead = (
                replace(lead, fetch=tuple(url for url in addresses if not scope.refusal(url))) if lead.fetch else lead
            )
            self._visits[key] = asyncio.ensure_future(self._visit(key, lead, scope, setup))
        return await self._visits[key]

    def report_out_of_reach(self) -> None:
        for key, visit in self._out_of_reach.items():
            known = self._memory.get(key)
            if key not in self._visits and not (known and known.source_id != visit.source_id):
                self._manifest.write(visit)

    async def _visit(self, key: tuple[Role, str], lead: Lead, scope: Scope, setup: str | None) -> Result:
        role, known = key[0], self._memory.get(key)
        memo = MEMO.load(known.memo) if known and known.memo else None
        # An entry that the curator changed is fetched afresh, so that its new facts reach the document.
        held = memo if memo and memo.digest and setup in (None, memo.setup) and _same_use(memo, lead) else None
        if known and held and not known.is_due and lead.stamp in (None, held.lead.stamp):
            return Result(FetchOutcome.UNCHANGED, held.links, was_held=True, was_requested=False)
        try:
            reply = await self._fetch(lead, scope, known.validators if known and held else None)
            if reply.status == 304 and known and held:
                return self._unchanged(role, lead, scope.source, known, held)
            found, reply = await self._examine(reply, lead, scope, role, held)
        except Refusal as refusal:
            if not lead.only_if_pdf or (held and held.is_pdf):
                self._manifest.write(self._failure(role, lead, scope.source, refusal))
            return Result(refusal.outcome, held.links if held else (), refusal, was_held=bool(held))
        return await self._keep(role, lead, scope.source, reply, found, held, setup)

    async def _fetch(self, lead: Lead, scope: Scope, validators: Validators | None) -> Reply:
        missing = None
        for url in lead.fetch or (lead.url,):
            reply = await self._fetcher.request(url, scope, validators)
            refusal = reply.refusal()
            if refusal is None:
                return reply
            if not refusal.is_missing:
                raise refusal
            missing = missing or refusal
        assert missing
        raise missing

    async def _examine(
        self, reply: Reply, lead: Lead, scope: Scope, role: Role, held: Memo | None
    ) -> tuple[Examined | Signpost | None, Reply]:
        """None for an address that was only worth a look. A Signpost only from a board to its data file."""
        if role is Role.BOARD:
            return examine_board(reply, scope.source.benchmark or ""), reply
        if lead.only_if_pdf and not is_pdf(reply.body) and not (held and held.is_pdf):
            return None, reply
        was_pdf = bool(held and held.is_pdf)
        found = examine(reply, lead, was_pdf=was_pdf)
        if isinstance(found, Signpost):
            known = self._memory.get((role, canonical_url(lead.url)))
            reply = await self._fetch(Lead(found.url), scope, known.validators if known and held else None)
            if reply.status == 304 and held:
                return Examined(b"", held.digest or "", links=held.links), reply
            found = examine(reply, lead, was_pdf=was_pdf)
        if isinstance(found, Signpost):
            raise Refusal("The page only points to another page that points elsewhere.")
        return found, reply

    def _unchanged(self, role: Role, lead: Lead, source: Source, known: Known, held: Memo) -> Result:
        memo = MEMO.dump(replace(held, lead=lead)) if lead.stamp not in (None, held.lead.stamp) else None
        hints = None if held.digest == _NO_DOCUMENT else lead.hints
        self._manifest.write(
            Visit(role, lead.url, source.id, FetchOutcome.UNCHANGED, None, memo, known.validators, hints)
        )
        return Result(FetchOutcome.UNCHANGED, held.links, was_held=True)

    async def _keep(
        self,
        role: Role,
        lead: Lead,
        source: Source,
        reply: Reply,
        found: Examined | Signpost | None,
        held: Memo | None,
        setup: str | None,
    ) -> Result:
        body, hints = None, None
        if isinstance(found, Examined):
            links = _with_replacements(found.links, held.links if held else ())
            memo, hints = (
                Memo(lead, found.digest, found.cover is None, links, setup or (held and held.setup)),
                lead.hints,
            )
            if not held or held.digest != found.digest:
                body = Body(
                    await self._archive(found.data), len(found.data), _other_urls(lead, reply, found), found.cover
                )
        else:
            memo = Memo(lead, _NO_DOCUMENT, links=(lead_to(found.url, lead.hints),) if found else (), setup=setup)
        outcome = FetchOutcome.OK if body else FetchOutcome.UNCHANGED
        lab = self._owners.lab_of(lead.url, source)
        self._manifest.write(
            Visit(role, lead.url, source.id, outcome, None, MEMO.dump(memo), reply.validators, hints, lab, body)
        )
        return Result(outcome, memo.links, was_held=bool(held))

    async def _archive(self, data: bytes) -> str:
        if self._snapshots is None:
            return hashlib.sha256(data).hexdigest()
        return await asyncio.to_thread(self._snapshots.put, data)

    def _failure(self, role: Role, lead: Lead, source: Source, refusal: Refusal) -> Visit:
        known = self._memory.get((role, canonical_url(lead.url)))
        memo = None if known and known.memo else MEMO.dump(Memo(lead))
        lab = self._owners.lab_of(lead.url, source)
        return Visit(role, lead.url, source.id, refusal.outcome, refusal.cause, memo, hints=lead.hints, lab=lab)


def _out_of_reach(lead: Lead, scope: Scope) -> Refusal | None:
    if scope.is_manual(lead.url):
        return scope.refusal(lead.url)
    refusals = [scope.refusal(url) for url in lead.fetch or (lead.url,)]
    return refusals[0] if all(refusals) else None


def _is_worth_listing(lead: Lead, refusal: Refusal) -> bool:
    """A post links many files on other people's hosts. Only cards, and a source's own entries, are a gap."""
    is_entry = lead.label is None and bool(lead.hints.title or lead.hints.kind or lead.stamp)
    is_wanted = is_entry or lead.hints.fallback_kind in CARD_KINDS or refusal.outcome is FetchOutcome.MANUAL
    return is_wanted and not lead.only_if_pdf


def _same_use(memo: Memo, lead: Lead) -> bool:
    """A page that was passed over as no PDF is fetched afresh once something lists it as a document."""
    return lead.only_if_pdf or not (memo.lead.only_if_pdf and memo.digest == _NO_DOCUMENT)


def _with_replacements(links: tuple[Lead, ...], before: tuple[Lead, ...]) -> tuple[Lead, ...]:
    """A lab may publish a revised card at a new address. The post's link keeps its words, and only its target moves."""
    now, earlier = {link.url for link in links}, {link.url: link for link in before}
    gone = [link for link in before if link.url not in now]

    def replaced(link: Lead) -> str | None:
        if link.url in earlier:
            return earlier[link.url].replaces
        twins = [old.url for old in gone if old.label == link.label and host_of(old.url) == host_of(link.url)]
        is_alone = sum(other.label == link.label for other in links) == 1
        return twins[0] if len(twins) == 1 and is_alone and link.hints.fallback_kind in CARD_KINDS else None

    return tuple(replace(link, replaces=replaced(link)) for link in links) if before else links


def _other_urls(lead: Lead, reply: Reply, found: Examined) -> tuple[str, ...]:
    # A signed address is made for one download, and a cache's names one commit. Neither will be seen again.
    is_lasting = services.stable_url(reply.url) == reply.url and "/resolve-cache/" not in reply.url
    urls = (reply.url if is_lasting else None, found.same_page, lead.replaces)
    return tuple(url for url in dict.fromkeys(urls) if url and url != lead.url)
