"""Fetches a page as its source wants it: as the server sends it, or after its scripts have run."""

from collections.abc import Awaitable, Callable

from scrapy.crawler import Crawler

from orbench_etl.crawl.error_pages import refuse_challenge
from orbench_etl.crawl.http.fetcher import Fetcher, Reply
from orbench_etl.crawl.http.refusal import contained
from orbench_etl.crawl.protocol import Validators
from orbench_etl.crawl.scope import Scope
from orbench_etl.documents.decoding import source_text
from orbench_etl.documents.detect import is_pdf
from orbench_etl.documents.html.outline import outline

Renderer = Callable[[Reply, Scope], Awaitable[Reply]]


class PageFetcher(Fetcher):
    def __init__(self, crawler: Crawler, render: Renderer | None) -> None:
        super().__init__(crawler)
        self._render = render

    async def page(self, url: str, scope: Scope, validators: Validators | None) -> Reply:
        """The browser is given only a page that the site served to the crawler, never a refusal or a challenge."""
        if not (self._render and scope.renders(url)):
            return await self.request(url, scope, validators)
        reply = await self.request(url, scope, None)
        if reply.refusal() or is_pdf(reply.body) or "html" not in reply.headers.get("content-type", ""):
            return reply
        with contained():
            page = outline(source_text(reply.body))
            refuse_challenge(page)
        return await self._render(reply, scope) if page.has("script") else reply
