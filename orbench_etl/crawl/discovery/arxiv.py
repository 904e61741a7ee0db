"""Replies of arXiv's query API."""

import re
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from orbench_etl.crawl import services
from orbench_etl.crawl.card_links import absolute
from orbench_etl.crawl.discovery.feeds import day_in, parse_feed, title_of
from orbench_etl.crawl.discovery.index import API, IndexEntry, IndexPage
from orbench_etl.crawl.http.fetcher import Reply
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.protocol import Lead
from orbench_etl.documents.metadata.describe import Hints
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.hosts import origin_of

_SEARCH_DEFAULTS = {"sortBy": "submittedDate", "sortOrder": "descending", "max_results": "100"}
_VERSION = re.compile(r"v\d+$")


class EmptyPageError(Refusal):
    """arXiv now and then sends a later page without its entries. Asking again mends it."""


def query_url(url: str) -> str:
    """From an abstract's address or a query. A search that names no order gets the newest papers first."""
    origin, parts = f"https://{services.ARXIV_EXPORT}" if services.is_arxiv(url) else origin_of(url), urlsplit(url)
    if paper := services.arxiv_id(url):
        return f"{origin}/api/query?id_list={paper}"
    query = dict(parse_qsl(parts.query))
    if query.get("search_query") and "sortBy" not in query:
        return f"{origin}{parts.path}?{urlencode(_SEARCH_DEFAULTS | query)}"
    return f"{origin}{parts.path}?{parts.query}".rstrip("?")


def raise_api_error(reply: Reply) -> None:
    """A malformed query gets a feed whose one entry is the error, which is no block."""
    if b"/api/errors" in reply.body:
        for item in parse_feed(reply.body).entries:
            if item.get("title") == "Error":
                raise Refusal(f"arXiv refused the query: {item.get('summary', 'no reason given')}. Check the `url`.")


def read_papers(reply: Reply) -> IndexPage:
    feed, parts = parse_feed(reply.body), urlsplit(reply.url)
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    start, total = _number(query.get("start")), _number(feed.feed.get("opensearch_totalresults"))
    if not feed.entries and (start or total):
        raise EmptyPageError(f"arXiv sent an empty page at result {start + 1}.", is_outage=True)
    if not feed.entries and query.get("id_list"):
        raise Refusal(f"arXiv has no paper with the id {query['id_list']}.")
    pinned = query.get("id_list", "").split(",")
    entries = tuple(filter(None, (_paper(item, reply.url, pinned) for item in feed.entries)))
    following = start + len(feed.entries)
    next_page = parts._replace(query=urlencode(query | {"start": str(following)})).geturl()
    return IndexPage(API, entries, next_page=next_page if following < total else None, total=total)


def _number(text: str | None) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,9}", text) else 0


def _paper(item: Any, api_url: str, pinned: list[str]) -> IndexEntry | None:
    links = (absolute(api_url, address) for address in (item.get("link"), item.get("id")))
    page = next((link for link in links if link and services.arxiv_id(link)), None)
    if not page or not (version := services.arxiv_id(page)):
        return None
    # Unless the curator pinned a version, a new one is a revision of the same document.
    is_pinned = version in pinned and bool(_VERSION.search(version))
    paper = version if is_pinned else _VERSION.sub("", version)
    published = day_in(item, "updated" if is_pinned else "published")
    hints = Hints(title_of(item), published, fallback_kind=DocumentKind.PAPER)
    files = (absolute(api_url, link.get("href")) for link in item.get("links", ()) if link.get("title") == "pdf")
    own_files = [file for file in files if file and not services.is_arxiv(file)]
    fetch = tuple(dict.fromkeys([*own_files, f"{services.arxiv_origin(api_url)}/pdf/{version}"]))
    return IndexEntry(Lead(services.stable_url(f"{origin_of(page)}/abs/{paper}"), hints, fetch, version), published)
