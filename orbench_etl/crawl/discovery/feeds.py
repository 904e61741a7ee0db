"""RSS and Atom."""

import calendar
import io
import re
import sys
from collections.abc import Iterator
from datetime import date
from typing import Any

import feedparser

from orbench_etl.crawl.card_links import absolute, card_links, lead_to
from orbench_etl.crawl.discovery.index import FEED, IndexEntry, IndexPage
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.documents.html.outline import outline
from orbench_etl.documents.metadata.dates import day_of
from orbench_etl.documents.metadata.describe import Hints
from orbench_etl.domain.documents import DocumentKind

_DECLARES_ENTITIES = re.compile(rb"<!ENTITY")
_ROOT = re.compile(rb"<(?:rss|feed|rdf:RDF)[\s>]")
_CHARACTER_REFERENCE = re.compile(rb"&#(?:(\d{5,12})|[xX]([0-9a-fA-F]{4,12}));")
_UTC = re.compile(r"(?:GMT|UTC?|Z|[+-]00:?00)$")
# A local time without its zone may be fourteen hours ahead.
_MAX_SECONDS_AHEAD = 24 * 3600
_SECONDS_OF_A_REQUEST = 120
_ENDED = re.compile(rb"</(?:rss|feed|rdf:RDF)\s*>")


def parse_feed(body: bytes, url: str = "") -> Any:
    """`url` is what `xml:base` and links are relative to."""
    root = _ROOT.search(body)
    if _DECLARES_ENTITIES.search(body[: root.start() if root else None].replace(b"\x00", b"")):
        raise Refusal("The feed declares XML entities, which are not expanded.")
    # Given bytes, feedparser would first try them as the name of a file.
    feed = feedparser.parse(
        io.BytesIO(_without_half_characters(body)),
        resolve_relative_uris=False,
        sanitize_html=False,
        response_headers={"content-location": url},
    )
    if not feed.get("version"):
        raise Refusal("The answer is not an RSS or Atom feed. Check the source's `url` and `kind`.")
    if feed.bozo and root and not _ENDED.search(body):
        raise Refusal("The feed is cut short.", is_outage=True)
    return feed


def read_feed(body: bytes, url: str, now: float) -> IndexPage:
    """`now` is the time of the request, by the server's clock."""
    feed = parse_feed(body, url)
    entries = tuple(entry for item in feed.entries for entry in _entries(item, url, now))
    following = (absolute(url, link.get("href")) for link in feed.feed.get("links", ()) if link.get("rel") == "next")
    return IndexPage(FEED, entries, next_page=next(following, None))


def _is_false(item: Any, field: str, now: float) -> bool:
    """A date in the future, or the very time of the request, is not when the post appeared."""
    parsed = dict.get(item, f"{field}_parsed")
    if not parsed or parsed[0] <= 1970:
        return False
    ahead = calendar.timegm(parsed) - now
    return ahead > _MAX_SECONDS_AHEAD or abs(ahead) <= _SECONDS_OF_A_REQUEST


def _without_half_characters(body: bytes) -> bytes:
    """Some generators write an emoji as two references to surrogates, on which feedparser raises."""

    def mended(reference: re.Match[bytes]) -> bytes:
        number = int(reference[2], 16) if reference[2] else int(reference[1])
        return b"&#xfffd;" if 0xD800 <= number <= 0xDFFF or number > sys.maxunicode else reference[0]

    return _CHARACTER_REFERENCE.sub(mended, body)


def day_in(item: Any, field: str) -> date | None:
    """The publisher's own calendar day. feedparser's parsed time is in UTC, and serves only for odd spellings."""
    # Asked plainly, feedparser answers for a missing `updated` with `published`, and warns.
    parsed = dict.get(item, f"{field}_parsed")
    return day_of(dict.get(item, field) or "") or (date(*parsed[:3]) if parsed and parsed[0] > 1970 else None)


def title_of(item: Any) -> str | None:
    title = item.get("title", "")
    return " ".join((outline(title).text if "<" in title or "&" in title else title).split()) or None


def _entries(item: Any, feed_url: str, now: float) -> Iterator[IndexEntry]:
    url = absolute(feed_url, item.get("link"))
    published, updated = (None if _is_false(item, x, now) else day_in(item, x) for x in ("published", "updated"))
    day = published or updated
    # A false date still orders the entries, and the post is no later than that.
    latest = day or day_in(item, "published") or day_in(item, "updated")
    if url:
        in_utc = bool(_UTC.search(dict.get(item, "published") or ""))
        hints = Hints(
            title_of(item), published, fallback_date=updated, fallback_kind=DocumentKind.LAUNCH_POST, in_utc=in_utc
        )
        yield IndexEntry(lead_to(url, hints, stamp=dict.get(item, "updated") if updated else None), latest)
    # A feed often holds the whole post, and so names the card even when the post's page is blocked.
    texts = [part.get("value", "") for part in item.get("content", ())] or [item.get("summary", "")]
    for text in texts:
        if "href" in text:
            links = card_links(outline(text), url or feed_url, day)
            yield from (IndexEntry(lead, latest, is_linked=True) for lead in links if not lead.only_if_pdf)
    for enclosure in item.get("enclosures", ()):
        if enclosure.get("type") == "application/pdf" and (file := absolute(feed_url, enclosure.get("href"))):
            yield IndexEntry(lead_to(file, Hints(fallback_date=day)), latest, is_linked=True)
