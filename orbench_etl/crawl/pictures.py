"""Archives the pictures of a post or card that may hold results, under the same limits as the page itself."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from orbench_etl.crawl import services
from orbench_etl.crawl.card_links import absolute
from orbench_etl.crawl.http.fetcher import Fetcher
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.scope import Scope
from orbench_etl.documents.html.outline import Outline
from orbench_etl.documents.html.pictures import picture_links
from orbench_etl.domain.arrivals import PagePicture
from orbench_etl.domain.sources import FetchOutcome

MAX_FETCHED = 12
_MAX_LISTED = 100
_MAX_DESCRIPTION_CHARACTERS = 500
OVER_THE_CAP = f"Only {MAX_FETCHED} pictures of a page are fetched."
_RESULT_WORDS = re.compile(r"bench|eval|result|score|chart|table|compar|perf|graph|fig", re.IGNORECASE)
_PICTURE_START = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftypavi", re.DOTALL)
_SVG_START = re.compile(rb"(?:[^<]|<[?!])*+<svg\b")
_HEAD_BYTES = 4096


@dataclass(frozen=True, slots=True)
class Archived:
    pictures: tuple[PagePicture, ...]
    is_final: bool
    """False if a later crawl may get one that this crawl did not."""
    refused_hosts: tuple[str, ...]


def pictures_of(page: Outline, base: str) -> tuple[PagePicture, ...]:
    found: dict[str, PagePicture] = {}
    for link in picture_links(page):
        if len(found) < _MAX_LISTED and (url := absolute(base, link.reference)):
            found.setdefault(url, PagePicture(url, link.description[:_MAX_DESCRIPTION_CHARACTERS]))
    return tuple(found.values())


class PictureArchiver:
    """Fetches each address once in a crawl."""

    def __init__(self, fetcher: Fetcher, archive: Callable[[bytes], Awaitable[str]]) -> None:
        self._fetcher = fetcher
        self._archive = archive
        self._fetches: dict[str, asyncio.Task[str | Refusal]] = {}

    async def archive(self, wanted: Sequence[PagePicture], scope: Scope) -> Archived:
        """Those that have their hash already are kept. Under the cap, pictures named like results come first."""
        ranked = sorted(wanted, key=lambda picture: not _RESULT_WORDS.search(f"{picture.description} {picture.url}"))
        done = {picture.url: picture for picture in wanted if picture.sha256}
        refusals, turns = [], len(done)
        for picture in (each for each in ranked if not each.sha256):
            url = next(iter(services.file_addresses(picture.url)), picture.url)
            result: str | Refusal | None = scope.refusal(url)
            if result is None and turns < MAX_FETCHED:
                turns += 1
                result = await self._once(url, scope)
            if isinstance(result, Refusal):
                refusals.append(result)
                done[picture.url] = replace(picture, cause=result.cause)
            else:
                done[picture.url] = replace(picture, sha256=result, cause=None if result else OVER_THE_CAP)
        return Archived(
            tuple(done[picture.url] for picture in wanted),
            not any(map(_may_pass, refusals)),
            tuple(refusal.unlisted_host for refusal in refusals if refusal.unlisted_host),
        )

    async def _once(self, url: str, scope: Scope) -> str | Refusal:
        if url not in self._fetches:
            self._fetches[url] = asyncio.create_task(self._fetch(url, scope))
        return await self._fetches[url]

    async def _fetch(self, url: str, scope: Scope) -> str | Refusal:
        try:
            reply = await self._fetcher.request(url, scope, None)
            if file := services.lfs_address(reply.url, reply.body):
                reply = await self._fetcher.request(file, scope, None)
        except Refusal as refusal:
            return refusal.again()
        if fault := reply.refusal():
            return fault
        if not (_PICTURE_START.match(reply.body) or _SVG_START.match(reply.body[:_HEAD_BYTES])):
            return Refusal("The server sent something else than a picture.")
        return await self._archive(reply.body)


def _may_pass(refusal: Refusal) -> bool:
    """An outage ends, and a curator may allow a host."""
    return refusal.is_outage or refusal.outcome is FetchOutcome.DEFERRED or bool(refusal.unlisted_host)
