"""Sitemaps and sitemap indexes."""

import codecs
import re
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from orbench_etl.crawl.card_links import absolute, lead_to
from orbench_etl.crawl.discovery.index import SITEMAP, IndexEntry, IndexPage
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.http.robots import Rules
from orbench_etl.crawl.protocol import Lead
from orbench_etl.documents.metadata.dates import day_of
from orbench_etl.documents.metadata.describe import Hints
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.inputs.text import decode

_A_POST = Hints(fallback_kind=DocumentKind.LAUNCH_POST)
_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[.{0,2100}?\]\]>)|&(?!#?\w+;)", re.DOTALL)


def read_sitemap(body: bytes, url: str) -> IndexPage:
    mended = _BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", body.removeprefix(codecs.BOM_UTF8).lstrip())
    try:
        root = ElementTree.fromstring(mended)
    except DefusedXmlException as error:
        raise Refusal("The sitemap declares XML entities, which are not expanded.") from error
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise Refusal(f"The sitemap is not well-formed XML ({error}).") from error
    is_index = _name(root) == "sitemapindex"
    entries = tuple(filter(None, (_entry(element, url, is_index=is_index) for element in root)))
    return IndexPage(SITEMAP, children=entries) if is_index else IndexPage(SITEMAP, entries)


def read_text_sitemap(body: bytes, url: str) -> IndexPage | None:
    """One address a line. None for any other text."""
    lines = [line for line in map(str.strip, decode(body).splitlines()) if line and not line.startswith("#")]
    if not lines or not all(line.lower().startswith(("http://", "https://")) for line in lines):
        return None
    pages = filter(None, (absolute(url, line) for line in lines))
    return IndexPage(SITEMAP, tuple(IndexEntry(lead_to(page, _A_POST)) for page in pages))


def sitemaps_in_robots(body: bytes, url: str) -> IndexPage:
    named = (absolute(url, each) for each in Rules(decode(body)).sitemaps)
    return IndexPage(SITEMAP, children=tuple(IndexEntry(Lead(each)) for each in named if each))


def _entry(element: Element, base: str, *, is_index: bool) -> IndexEntry | None:
    fields = {_name(child): (child.text or "").strip() for child in element}
    url, edited = absolute(base, fields.get("loc")), fields.get("lastmod")
    if not url:
        return None
    # `lastmod` is the time of an edit, so it is no hint of the publication date.
    lead = Lead(url) if is_index else lead_to(url, _A_POST, stamp=edited)
    return IndexEntry(lead, day_of(edited or ""))


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
