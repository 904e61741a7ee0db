"""What a fetched body is: a document with its links, a page that only points to one, or a false success."""

import base64
import hashlib
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from orbench_etl.crawl import services
from orbench_etl.crawl.card_links import absolute, base_of, card_links, is_pdf_address, markdown_outline
from orbench_etl.crawl.discovery.selection import is_translation
from orbench_etl.crawl.error_pages import (
    SIGN_IN,
    profile_of,
    refuse_placeholder,
    refuse_placeholder_text,
    refuse_replacement,
    refuse_shell,
)
from orbench_etl.crawl.http.fetcher import Reply
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.pictures import pictures_of
from orbench_etl.crawl.protocol import Lead, PageProfile
from orbench_etl.documents.decoding import source_text
from orbench_etl.documents.detect import DetectedFile, Format, detect, is_pdf
from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.html.outline import Outline, outline
from orbench_etl.documents.metadata.describe import FrontMatter, describe, front_matter_of_page, front_matter_of_text
from orbench_etl.domain.arrivals import PagePicture
from orbench_etl.domain.documents import CARD_KINDS
from orbench_etl.domain.hosts import host_of

_MAX_STUB_CHARACTERS = 200
_REFRESH = re.compile(r"url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
_FRONT_PAGE = re.compile(r"/?|/(?:blog|news|404|not-found)/?", re.IGNORECASE)
_SIGN_IN_PAGE = re.compile(r"/(?:log-?in|sign-?in|sign_in|sso|authorize)(?:\.\w+)?/?$", re.IGNORECASE)
_TABLE_RULE = re.compile(r"-{3}:? *\| *:?-{3}")
_LOADED_BY_SCRIPT = re.compile(r"""(?:\.load|\.get|\bfetch|\.ajax|\burl\s*:)\s*\(?\s*["'`]([^"'`\s]+)""")


@dataclass(frozen=True)
class Content:
    data: bytes
    digest: str
    front_matter: FrontMatter | None = None
    """None for a PDF."""
    links: tuple[Lead, ...] = ()
    same_page: str | None = None
    """Another address of this page, as the page itself declares."""
    profile: PageProfile | None = None
    pictures: tuple[PagePicture, ...] = ()
    """Not yet fetched."""


@dataclass(frozen=True)
class Pointer:
    """A page that only says where the document is."""

    url: str


def examine(reply: Reply, lead: Lead, *, was_pdf: bool, before: PageProfile | None = None) -> Content | Pointer:
    """`before` is the page as it was last fetched."""
    _refuse_front_page(reply.url, lead)
    if file := services.lfs_address(reply.url, reply.body):
        return Pointer(file)
    data = _file_in_api_reply(reply) or reply.body
    detected = _detected(data)
    if detected.format is Format.PDF:
        return Content(data, hashlib.sha256(data).hexdigest())
    text, is_page = detected.text, detected.format is Format.HTML
    page = outline(text) if is_page else markdown_outline(text)
    refuse_placeholder(page)
    if is_page and (target := _pointed_to(page, reply.url)):
        return Pointer(target)
    if (
        is_pdf_address(lead.url)
        or is_pdf_address(reply.url)
        or (was_pdf and len(page.text) < 10 * _MAX_STUB_CHARACTERS)
    ):
        raise Refusal("A PDF was expected, and the server sent a web page or a message in its place.")
    front_matter = front_matter_of_page(page) if is_page else front_matter_of_text(text)
    described = describe(front_matter, lead.hints, lead.url)
    base = _base_for_links(reply.url)
    if not is_page:
        _root_links_in_repository(page, base)
    links = card_links(page, base, described.published, is_card=described.kind in CARD_KINDS)
    if is_page and not any(not link.only_if_pdf for link in links):
        refuse_shell(page, reply)
    profile = profile_of(page, has_table=page.has("table") or (not is_page and bool(_TABLE_RULE.search(text))))
    if before:
        refuse_replacement(profile, before)
    digest = front_matter.content_hash or hashlib.sha256(data).hexdigest()
    pictures = pictures_of(page, base_of(page, base))
    return Content(data, digest, front_matter, tuple(links), _declared_address(page, reply.url), profile, pictures)


def examine_board(reply: Reply, benchmark: str) -> Content | Pointer:
    """A page with neither a table nor a script that loads one is kept, and the board's reader then names the fault."""
    if file := services.lfs_address(reply.url, reply.body):
        return Pointer(file)
    text = source_text(reply.body)
    if not text.lstrip().startswith("<"):
        # In a data file every character counts, so nothing is masked as a counter or a clock.
        refuse_placeholder_text(text)
        return Content(reply.body, hashlib.sha256(reply.body).hexdigest(), FrontMatter())
    page = outline(text)
    if not page.has("table"):
        refuse_placeholder(page)
        scripts = "\n".join(script.text or "" for script in page.scripts())
        found = (absolute(base_of(page, reply.url), path) for path in _LOADED_BY_SCRIPT.findall(scripts))
        files = [url for url in found if url and urlsplit(url).path.endswith((".html", ".htm"))]
        if files:
            return Pointer(next((url for url in files if benchmark in url.rpartition("/")[2].lower()), files[0]))
    front_matter = front_matter_of_page(page)
    return Content(reply.body, front_matter.content_hash or "", FrontMatter(content_hash=front_matter.content_hash))


def _detected(data: bytes) -> DetectedFile:
    try:
        found = detect(data)
    except UnreadableError as error:
        refuse_placeholder_text("" if is_pdf(data) else source_text(data))
        raise Refusal(str(error).partition(". ")[0].rstrip(".") + ".") from error
    if found.format is Format.IMAGE:
        raise Refusal("The file is a picture, not a document.")
    return found


def _refuse_front_page(final_url: str, lead: Lead) -> None:
    """Sites send every removed post to one page, and those posts must not become one document."""
    asked, final = urlsplit(lead.url), urlsplit(final_url)
    if _SIGN_IN_PAGE.search(final.path) and not _SIGN_IN_PAGE.search(asked.path):
        raise SIGN_IN.again()
    if _FRONT_PAGE.fullmatch(final.path) and not _FRONT_PAGE.fullmatch(asked.path) and "id=" not in final.query:
        raise Refusal(f"The address now redirects to a front page, {final_url}.", is_missing=True)


def _file_in_api_reply(reply: Reply) -> bytes | None:
    """GitHub's API wraps a README in JSON."""
    if urlsplit(reply.url).path.endswith("/readme"):
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            return base64.b64decode(json.loads(reply.body)["content"])
    return None


def _pointed_to(page: Outline, url: str) -> str | None:
    if services.is_viewer(url):
        hrefs = [page.meta().get("citation_pdf_url", ""), *(anchor.get("href", "") for anchor in page.root.iter("a"))]
        name = urlsplit(url).path.rpartition("/")[2]
        files = (absolute(url, href) for href in hrefs if name in href)
        return next((file for file in files if file and not services.is_viewer(file)), None)
    # A page with its full text may also refresh to an empty shell, so only a stub's refresh is followed.
    refresh = _REFRESH.search(page.meta().get("refresh", ""))
    is_stub = refresh and len(page.text) < _MAX_STUB_CHARACTERS and not (page.has("table") or page.has("h1"))
    return absolute(url, refresh[1]) if refresh and is_stub else None


def _base_for_links(url: str) -> str:
    """The Hub redirects a card to a cache, from which its relative links would lead nowhere."""
    return re.sub(r"/api/resolve-cache/models/([^/]+/[^/]+)/[^/]+/", r"/\1/resolve/main/", url)


def _root_links_in_repository(page: Outline, url: str) -> None:
    """In a README on GitHub, a link that starts with a slash is relative to the repository's root."""
    if root := services.repository_root(url):
        for element in page.root.iter("a", "img"):
            name = "href" if element.tag == "a" else "src"
            if re.match(r"/(?!/)", reference := element.get(name, "")):
                element.set(name, root + reference)


def _declared_address(page: Outline, url: str) -> str | None:
    """A canonical link counts only if it ends like this address. Many sites put their front page's on every page."""
    declared = (absolute(url, link.get("href")) for link in page.root.iter("link") if link.get("rel") == "canonical")
    canonical = next(declared, None)
    if not canonical or urlsplit(url).query or is_translation(url) or services.sister_hosts(host_of(canonical)):
        return None
    slug, own_slug = (urlsplit(each).path.rstrip("/").rpartition("/")[2] for each in (canonical, url))
    return canonical if slug == own_slug and slug not in ("", "index.html") else None
