"""The links of a post that lead to its system card, model card or report."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from w3lib.url import safe_url_string

from orbench_etl.crawl import services
from orbench_etl.crawl.messages import Lead
from orbench_etl.crawl.scope import MAX_URL_CHARACTERS
from orbench_etl.documents.classifying import kind_named
from orbench_etl.documents.metadata import Hints
from orbench_etl.documents.outline import Element, Outline, in_chrome, outline, words_of
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.hosts import host_of
from orbench_etl.domain.urls import canonical_url, is_web_url

# A post that links more papers than this is citing other people's work, and only labelled links count.
_MAX_UNLABELLED_PAPERS = 3
_MAX_UNLABELLED_FILES = 10
_MAX_LABEL_CHARACTERS = 200
_LEAD_IN_CHARACTERS = 60

_REPORT_WORDS = re.compile(
    r"\b(?:card|report|paper|methodology|addendum|pdf|evaluations?|preparedness)\b|技术报告|论文", re.I
)
_VAGUE_LABEL = re.compile(r"(?:(?:click|read|learn|see|view|download|it|this|link|more|here|now)\W*)*\W*", re.I)
_NOT_A_REPORT = re.compile(
    r"\b(?:privacy|terms|cookies?|licen[cs]e|(?:use|usage) policy|code of conduct|(?:press|media|brand) kit|careers"
    r"|report (?:an? |abuse|bug|issue|content)|(?:annual|credit|gift) (?:report|card))",
    re.IGNORECASE,
)
_ASSET = re.compile(
    r"\.(?:avif|bin|css|csv|docx?|gguf|gif|ico|ipynb|jpe?g|jsonl?|js|mov|mp[34]|png|pptx?|pt|py|rss|safetensors|svg"
    r"|tar|t?gz|wav|webm|webp|woff2?|xlsx?|xml|ya?ml|zip)$",
    re.IGNORECASE,
)
_PDF_IN_SCRIPT = re.compile(r"""["']((?:https?:)?/[^\s"'<>\\]{1,500}\.pdf)\\?["']""")
_EMBEDS = {"iframe": "src", "embed": "src", "object": "data"}


@dataclass(frozen=True, slots=True)
class Anchor:
    url: str
    label: str
    lead_in: str = ""
    """The words before a link that says only "here"."""


def absolute(base: str, reference: str | None) -> str | None:
    """None unless it is a sound http or https URL."""
    try:
        url = urldefrag(urljoin(base, (reference or "").strip()))[0]
        url = safe_url_string(url) if is_web_url(url) else ""
    except ValueError:
        return None
    return url if reference and is_web_url(url) and len(url) <= MAX_URL_CHARACTERS else None


def base_of(page: Outline, url: str) -> str:
    base = page.root.find("head/base")
    return absolute(url, None if base is None else base.get("href")) or url


def is_asset(url: str) -> bool:
    return bool(_ASSET.search(urlsplit(url).path))


def is_pdf_address(url: str) -> bool:
    return urlsplit(url).path.lower().endswith(".pdf")


def lead_to(
    url: str, hints: Hints, *, stamp: str | None = None, label: str | None = None, only_if_pdf: bool = False
) -> Lead:
    stable = services.stable_url(url)
    fetch = services.file_addresses(url) or ((url,) if stable != url else ())
    return Lead(stable, hints, fetch, stamp, label, only_if_pdf)


def card_links(page: Outline, url: str, published: date | None, *, files_only: bool = False) -> list[Lead]:
    """`files_only` is for a page that is a card itself, whose other links lead to other models' cards."""
    own = canonical_url(url)
    anchors = [anchor for anchor in _anchors(page, base_of(page, url)) if _could_be_a_card(anchor, own)]
    if files_only:
        anchors = [anchor for anchor in anchors if _is_file(anchor.url) or "pdf" in anchor.label.lower()]
    chosen = [anchor for anchor in anchors if _is_labelled(anchor)]
    others = [anchor for anchor in anchors if not _is_labelled(anchor)]
    papers = [anchor for anchor in others if services.arxiv_id(anchor.url)]
    if len({anchor.url for anchor in papers}) <= _MAX_UNLABELLED_PAPERS and not files_only:
        chosen += papers
    files = [anchor for anchor in others if is_pdf_address(anchor.url) or services.is_hub_model(anchor.url)]
    chosen += [anchor for anchor in files if anchor not in papers][:_MAX_UNLABELLED_FILES]
    # A CDN's file may have neither a suffix nor a telling label. Only its first bytes can say.
    elsewhere = [anchor for anchor in others if _is_on_a_file_host(anchor.url, url) and anchor not in papers]
    return _distinct(
        [_lead(anchor, published, only_if_pdf=False) for anchor in chosen]
        + [_lead(anchor, published, only_if_pdf=True) for anchor in elsewhere[:_MAX_UNLABELLED_FILES]]
    )


def markdown_outline(text: str) -> Outline:
    from markdown_it import MarkdownIt

    return outline(MarkdownIt().render(text))


def _anchors(page: Outline, base: str) -> Iterator[Anchor]:
    for element in page.root.iter("a", *_EMBEDS):
        url = absolute(base, element.get(_EMBEDS.get(element.tag, "href")))
        if url:
            label = label_of(element)
            if not in_chrome(element) or (kind_named(label) and not label.lower().endswith("cards")):
                yield Anchor(url, label, _lead_in(element) if _VAGUE_LABEL.fullmatch(label) else "")
    for script in page.scripts():
        if ".pdf" in (text := script.text or ""):
            found = (absolute(base, path) for path in _PDF_IN_SCRIPT.findall(text.replace("\\/", "/")))
            yield from (Anchor(url, "") for url in found if url)


def label_of(anchor: Element) -> str:
    alternatives = (image.get("alt", "") for image in anchor.iter("img"))
    label = words_of(anchor) or anchor.get("aria-label") or anchor.get("title") or next(alternatives, "")
    return label[:_MAX_LABEL_CHARACTERS]


def _lead_in(anchor: Element) -> str:
    previous = anchor.getprevious()
    if previous is None:
        before = anchor.getparent().text or ""
    else:
        before = ("" if previous.tag == "a" else words_of(previous)) + (previous.tail or "")
    return str(before[-_LEAD_IN_CHARACTERS:])


def _could_be_a_card(anchor: Anchor, own_address: str) -> bool:
    path = urlsplit(anchor.url).path
    words = f"{anchor.label} {_slug_words(anchor.url)}"
    is_elsewhere = bool(path.strip("/")) and canonical_url(anchor.url) != own_address
    return is_elsewhere and not is_asset(anchor.url) and (bool(kind_named(words)) or not _NOT_A_REPORT.search(words))


def _is_labelled(anchor: Anchor) -> bool:
    words = f"{anchor.lead_in} {anchor.label} {_slug_words(anchor.url).removesuffix('pdf')}"
    return bool(_REPORT_WORDS.search(words) or kind_named(words))


def _is_file(url: str) -> bool:
    return is_pdf_address(url) or bool(services.arxiv_id(url))


def _is_on_a_file_host(url: str, page_url: str) -> bool:
    host = host_of(url)
    if host == host_of(page_url):
        return urlsplit(url).path.startswith(("/static", "/files/", "/download"))
    return not services.sister_hosts(host)


def _slug_words(url: str) -> str:
    return re.sub(r"[\W_]+", " ", unquote(urlsplit(url).path.rstrip("/").rpartition("/")[2]))


def _lead(anchor: Anchor, published: date | None, *, only_if_pdf: bool) -> Lead:
    kind = kind_named(anchor.label) or kind_named(anchor.lead_in) or kind_named(urlsplit(anchor.url).path)
    if services.is_hub_model(anchor.url):
        kind = DocumentKind.MODEL_CARD
    elif not kind and services.arxiv_id(anchor.url):
        kind = DocumentKind.PAPER
    elif not kind and re.search(r"\breport\b", anchor.label, re.IGNORECASE):
        kind = DocumentKind.TECHNICAL_REPORT
    title = None if anchor.lead_in else anchor.label or None
    hints = Hints(fallback_title=title, fallback_date=published, fallback_kind=kind or DocumentKind.OTHER)
    return lead_to(anchor.url, hints, label=anchor.label or None, only_if_pdf=only_if_pdf)


def _distinct(leads: Iterable[Lead]) -> list[Lead]:
    first: dict[str, Lead] = {}
    for lead in leads:
        first.setdefault(canonical_url(lead.url), lead)
    return list(first.values())
