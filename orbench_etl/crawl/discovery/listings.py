"""Web pages that list posts or cards."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from urllib.parse import urlsplit

from orbench_etl.crawl.card_links import absolute, base_of, is_pdf_address, label_of, lead_to
from orbench_etl.crawl.discovery.index import LISTING, IndexEntry, IndexPage
from orbench_etl.crawl.discovery.script_data import script_posts
from orbench_etl.documents.html.outline import Element, Outline, in_chrome, words_of
from orbench_etl.documents.metadata.dates import day_of, printed_dates
from orbench_etl.documents.metadata.describe import Hints
from orbench_etl.documents.metadata.kinds import kind_named
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.hosts import host_of
from orbench_etl.domain.urls import canonical_url

PAGE_NUMBER = re.compile(r"(?:/page/|[?&](?:\w*_)?paged?=)(\d{1,6})\b")
_NEXT_LABEL = re.compile(r"\W*(?:next(?: page)?|older(?: \w+)?|(?:load|show) more|more posts|下一页)\W*", re.I)
_ARROWS = frozenset("›»>→")
_QUOTED_PATH = re.compile(r"""["']((?:https?://[^/\s"']+)?/[\w%./-]+)["']""")
_MAX_TEASER_DEPTH = 3
_MAX_TEASER_CHILDREN = 12


def read_listing(page: Outline, url: str) -> IndexPage:
    base = base_of(page, url)
    anchors = [(element, found) for element in page.root.iter("a") if (found := absolute(base, element.get("href")))]
    next_page = _next_page(page, anchors, url)
    linked = [
        _entry(found, label_of(element), _day_beside(element)) for element, found in anchors if not in_chrome(element)
    ]
    best: dict[str, IndexEntry] = {}
    for entry in (*linked, *_from_scripts(page, [found for _, found in anchors], url)):
        address = canonical_url(entry.lead.url)
        if address not in best or (entry.day and not best[address].day):
            best[address] = entry
    for address in filter(None, (url, next_page)):
        best.pop(canonical_url(address), None)
    return IndexPage(LISTING, tuple(best.values()), next_page=next_page)


def _entry(url: str, label: str | None, day: date | None) -> IndexEntry:
    unnamed = DocumentKind.OTHER if is_pdf_address(url) else DocumentKind.LAUNCH_POST
    hints = Hints(fallback_title=label or None, fallback_date=day, fallback_kind=kind_named(label or "") or unnamed)
    return IndexEntry(lead_to(url, hints), day)


def _day_beside(anchor: Element) -> date | None:
    """The date in the link's teaser: the largest box around it that links nothing else."""
    teaser, target = anchor, anchor.get("href")
    for _ in range(_MAX_TEASER_DEPTH):
        parent = teaser.getparent()
        if parent is None or parent.tag in ("body", "main") or len(parent) > _MAX_TEASER_CHILDREN:
            break
        if any(other.get("href") != target for other in parent.iter("a")):
            break
        teaser = parent
    for stamp in teaser.iter("time"):
        if day := day_of(stamp.get("datetime") or words_of(stamp)):
            return day
    return printed_dates(text.strip() for text in teaser.itertext() if text.strip())[0]


def _next_page(page: Outline, anchors: list[tuple[Element, str]], url: str) -> str | None:
    for link in page.root.iter("link", "a"):
        if "next" in link.get("rel", "").lower().split():
            return absolute(base_of(page, url), link.get("href"))
    current = PAGE_NUMBER.search(url)
    following = int(current[1]) + 1 if current else 2
    by_label = [found for element, found in anchors if _NEXT_LABEL.fullmatch(label_of(element))]
    # An arrow may as well lead to a post, but then the page has one for each post.
    arrows = {found for element, found in anchors if label_of(element) in _ARROWS}
    by_label += [found for found in arrows if len(arrows) == 1 and urlsplit(found).query]
    by_number = (found for _, found in anchors if (number := PAGE_NUMBER.search(found)) and int(number[1]) == following)
    return next((found for found in (*by_label, *by_number) if canonical_url(found) != canonical_url(url)), None)


def _from_scripts(page: Outline, linked: list[str], url: str) -> Iterator[IndexEntry]:
    scripts = [script.text for script in page.scripts() if script.text]
    posts = script_posts(scripts)
    by_slug = {link.rstrip("/").rpartition("/")[2]: link for link in linked if host_of(link) == host_of(url)}
    folder, ending = _shape_of_links([by_slug[post.slug] for post in posts if post.slug in by_slug], url)
    for post in posts:
        guessed = post.slug and (by_slug.get(post.slug) or f"{folder}/{post.slug}{ending}")
        if found := absolute(url, post.address or guessed):
            yield _entry(found, post.title, post.day)
    if not posts:
        # Data that is written as JavaScript, not JSON, still quotes its addresses.
        quoted = (
            absolute(url, path) for script in scripts for path in _QUOTED_PATH.findall(script.replace("\\/", "/"))
        )
        yield from (_entry(found, None, None) for found in quoted if found and found.startswith(f"{folder}/"))


def _shape_of_links(examples: list[str], url: str) -> tuple[str, str]:
    """What stands before and after a slug, learnt from the posts that are also linked, or else the listing's folder."""
    shapes = Counter((link.rstrip("/").rpartition("/")[0], "/" if link.endswith("/") else "") for link in examples)
    if shapes:
        return shapes.most_common(1)[0][0]
    parts = urlsplit(url)
    path = re.sub(r"(?:/page/\d+|/index\.html?)?/?$|\.html?$", "", parts.path, count=1)
    return f"{parts.scheme}://{parts.netloc}{path}", ""
