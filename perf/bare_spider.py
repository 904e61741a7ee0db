"""What `perf.crawl` measures against: Scrapy with its defaults, following feeds to posts and cards."""

import sys
from collections.abc import Iterator
from typing import Any

import scrapy
from scrapy.crawler import AsyncCrawlerProcess


class BareSpider(scrapy.Spider):
    name = "bare"

    def parse(self, response: Any, **_: Any) -> Iterator[Any]:
        feed = scrapy.Selector(text=response.text, type="xml")
        yield from response.follow_all(feed.xpath("//item/link/text()").getall(), self.post)

    def post(self, response: Any) -> Iterator[Any]:
        yield {"title": response.css("title::text").get()}
        yield from response.follow_all(response.xpath("//a[contains(., 'card')]/@href").getall(), self.card)

    def card(self, response: Any) -> Iterator[Any]:
        yield {"size": len(response.body)}


if __name__ == "__main__":
    # Without extensions it opens no console, and without proxies it stays on loopback.
    process = AsyncCrawlerProcess({"LOG_LEVEL": "ERROR", "EXTENSIONS_BASE": {}, "HTTPPROXY_ENABLED": False})
    process.crawl(BareSpider, start_urls=sys.argv[1:])
    process.start()
