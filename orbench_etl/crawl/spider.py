"""The spider, and the settings that replace Scrapy's unsafe defaults."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import scrapy
from scrapy.crawler import AsyncCrawlerProcess

from orbench_etl.crawl.crawler import crawl_all
from orbench_etl.crawl.http import middlewares
from orbench_etl.crawl.http.dns import Resolver
from orbench_etl.crawl.http.fetcher import PROXY_URL
from orbench_etl.crawl.http.pacing import Pacing
from orbench_etl.crawl.http.status_codes import MAX_REDIRECTS
from orbench_etl.crawl.pages import PageFetcher, Renderer
from orbench_etl.crawl.protocol import CrawlContext, Plan
from orbench_etl.documents.limits import MAX_BYTES

_BUILT_IN = "scrapy.downloadermiddlewares"


class SourcesSpider(scrapy.Spider):
    """Awaits each download in place of yielding requests: paging, caps and a source's outcome need what came before."""

    name = "sources"

    def __init__(self, context: CrawlContext) -> None:
        super().__init__()
        self.context = context
        self.addresses = Resolver()
        self.error: BaseException | None = RuntimeError("Scrapy did not start the crawl")

    async def start(self) -> AsyncIterator[Any]:
        from twisted.internet import reactor

        reactor.installNameResolver(self.addresses)  # type: ignore[attr-defined, unused-ignore]
        try:
            await crawl_all(self.context, PageFetcher(self.crawler, self._renderer()))
            self.error = None
        except (Exception, asyncio.CancelledError) as error:
            self.error = error
        return
        yield

    def _renderer(self) -> Renderer | None:
        if not self.context.plan.chromium:
            return None
        from orbench_etl.crawl.http.browser import Browser

        browser = self.crawler.get_extension(Browser)
        return browser.render if browser else None


def crawl(context: CrawlContext) -> BaseException | None:
    """Runs to the end, and returns what cut the crawl short, if anything did. Scrapy would only log it."""
    process = AsyncCrawlerProcess(settings(context.plan) | _browser_settings(context.plan))
    crawler = process.create_crawler(SourcesSpider)
    task = process.crawl(crawler, context)
    process.start(install_signal_handlers=False)
    return crawler.spider.error if isinstance(crawler.spider, SourcesSpider) else task.exception()


def _browser_settings(plan: Plan) -> dict[str, Any]:
    if not plan.chromium:
        return {}
    from orbench_etl.crawl.http.browser import browser_settings

    return browser_settings(plan.chromium)


def settings(plan: Plan) -> dict[str, Any]:
    politeness = plan.politeness
    return {
        "USER_AGENT": politeness.user_agent,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "DOWNLOAD_HANDLERS": dict.fromkeys(("data", "file", "ftp", "s3")),
        "DOWNLOAD_MAXSIZE": MAX_BYTES,
        "DOWNLOAD_WARNSIZE": MAX_BYTES,
        "DOWNLOAD_TIMEOUT": politeness.timeout,
        # Only the setting names a proxy. The environment's variables do not.
        PROXY_URL: plan.proxy_url,
        "HTTPPROXY_ENABLED": bool(plan.proxy_url),
        "REDIRECT_MAX_TIMES": MAX_REDIRECTS,
        # A full list, so that Scrapy's cookies, meta refreshes, cache, retries and robots rules stay off.
        "DOWNLOADER_MIDDLEWARES_BASE": {},
        "DOWNLOADER_MIDDLEWARES": {
            middlewares.Guard: 50,
            middlewares.Robots: 100,
            f"{_BUILT_IN}.downloadtimeout.DownloadTimeoutMiddleware": 350,
            f"{_BUILT_IN}.defaultheaders.DefaultHeadersMiddleware": 400,
            middlewares.PerHopHeaders: 450,
            f"{_BUILT_IN}.useragent.UserAgentMiddleware": 500,
            f"{_BUILT_IN}.httpcompression.HttpCompressionMiddleware": 590,
            f"{_BUILT_IN}.redirect.RedirectMiddleware": 600,
            f"{_BUILT_IN}.httpproxy.HttpProxyMiddleware": 750,
            Pacing: 900,
        },
        # No telnet console and no remote control.
        "EXTENSIONS_BASE": {},
        "CONCURRENT_REQUESTS": 0,
        "LOG_LEVEL": "ERROR",
    }
