"""Which reader an index page gets. A page is judged by its body, since headers and suffixes mislead."""

import re

from orbench_etl.crawl.card_links import markdown_outline
from orbench_etl.crawl.discovery import arxiv, repositories
from orbench_etl.crawl.discovery.feeds import read_feed
from orbench_etl.crawl.discovery.index import IndexPage
from orbench_etl.crawl.discovery.listings import read_listing
from orbench_etl.crawl.discovery.sitemaps import read_sitemap, read_text_sitemap, sitemaps_in_robots
from orbench_etl.crawl.error_pages import refuse_placeholder, refuse_shell
from orbench_etl.crawl.http.fetcher import Reply
from orbench_etl.crawl.http.rate_headers import server_time
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.documents.decoding import source_text
from orbench_etl.documents.html.outline import outline
from orbench_etl.domain.sources import Source, SourceType

# The sitemap protocol's own limit.
_MAX_INDEX_BYTES = 50 * 1024 * 1024
_FIRST_TAG = re.compile(rb"<!--.*?-->|<(?:[\w-]+:)?([a-zA-Z]+)[\s>/]", re.DOTALL)
_HEAD_BYTES = 8192


def first_page(source: Source) -> str:
    match source.kind:
        case SourceType.HUB_ORG:
            return repositories.hub_api_url(source.url)
        case SourceType.GITHUB_ORG:
            return repositories.github_api_url(source.url)
        case SourceType.ARXIV:
            return arxiv.query_url(source.url)
        case _:
            return source.url


def read_index(reply: Reply, kind: SourceType) -> IndexPage:
    if kind is SourceType.ARXIV:
        arxiv.raise_api_error(reply)
    if refusal := reply.refusal():
        raise refusal
    if not reply.body.strip():
        raise Refusal("The server's answer is empty.", is_outage=True)
    if len(reply.body) > _MAX_INDEX_BYTES:
        raise Refusal("The page is larger than 50 MB, which no list of posts needs.")
    if kind is SourceType.SITEMAP and reply.url.endswith("/robots.txt"):
        return sitemaps_in_robots(reply.body, reply.url)
    root = _root_tag(reply.body)
    if root in ("html", "head", "body", "title", "div"):
        return _read_web_page(reply, kind)
    if kind is SourceType.HUB_ORG:
        return repositories.read_models(reply)
    if kind is SourceType.GITHUB_ORG:
        return repositories.read_repositories(reply)
    if kind is SourceType.ARXIV:
        return arxiv.read_papers(reply)
    if root in ("urlset", "sitemapindex"):
        return read_sitemap(reply.body, reply.url)
    if not root and kind is not SourceType.FEED and (listed := read_text_sitemap(reply.body, reply.url)):
        return listed
    if root in ("rss", "feed", "rdf") or kind is SourceType.FEED:
        return read_feed(reply.body, reply.url, server_time(reply.headers))
    return _read_web_page(reply, kind)


def _root_tag(body: bytes) -> str:
    tags = _FIRST_TAG.findall(body[:_HEAD_BYTES]) if not body.lstrip().startswith((b"[", b"{")) else []
    return next((tag.decode().lower() for tag in tags if tag), "")


def _read_web_page(reply: Reply, kind: SourceType) -> IndexPage:
    text = source_text(reply.body)
    if text.lstrip().startswith(("[", "{")):
        text = f"<script>{text}</script>"
    page = outline(text) if text.lstrip().startswith("<") else markdown_outline(text)
    refuse_placeholder(page)
    if kind is not SourceType.LISTING:
        expected = f"a {kind}" if kind in (SourceType.FEED, SourceType.SITEMAP) else "the API's reply"
        raise Refusal(f"The answer is a web page, not {expected}. Check the source's `url` and `kind`.")
    index = read_listing(page, reply.url)
    if not index.entries:
        refuse_shell(page, reply)
    return index
