"""The links of a post that lead to its system card, model card or report."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from markdown_it import MarkdownIt
from w3lib.url import safe_url_string

from orbench_etl.crawl import services
from orbench_etl.crawl.protocol import Lead
from orbench_etl.crawl.scope import MAX_URL_CHARACTERS
from orbench_etl.documents.html.outline import Element, Outline, in_chrome, outline, words_of
from orbench_etl.documents.metadata.describe import Hints
from orbench_etl.documents.metadata.kinds import kind_named, models_named
from orbench_etl.domain.documents import CARD_KINDS, DocumentKind
from orbench_etl.domain.hosts import host_of
from orbench_etl.domain.urls import canonical_url, is_web_url

# A post that links more papers than this is citing other people's work, and only labelled links count.
_MAX_UNLABELLED_PAPERS = 3
_MAX_UNLABELLED_FILES = 10
_MAX_LINKS = 100
_MAX_LABEL_CHARACTERS = 200
_LEAD_IN_CHARACTERS = 60
# Rendering is slow and holds up every download, and a README links its report near the top.
_MAX_MARKDOWN_CHARACTERS = 50_000
_MARKDOWN = MarkdownIt()

_REPORT_WORDS = re.compile(
    r"\b(?:card|report|paper|methodology|addendum|pdf|evaluations?|preparedness)\b|技术报告|论文", re.I
)
# A quick filter that lets through whatever the rules below might choose. Most of a page's links end here.
_MAY_BE_A_CARD = re.compile(
    r"card|report|paper|method|addend|pdf|evalu|prepared|//|/abs/|static|files|download|报告|论文"
)
_VAGUE_LABEL = re.compile(r"\W*+(?:(?:click|read|learn|see|view|download|it|this|link|more|here|now)\W*+)*+", re.I)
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
class PageLink:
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


def card_links(page: Outline, url: str, published: date | None, *, is_card: bool = False) -> list[Lead]:
    own = canonical_url(url)
    anchors = [anchor for anchor in _anchors(page, base_of(page, url)) if _could_be_a_card(anchor, own)]
    labelled, others = _split(anchors, _is_labelled)
    papers, others = _split(others, lambda anchor: bool(services.arxiv_id(anchor.url)))
    files, others = _split(others, lambda anchor: is_pdf_address(anchor.url))
    # A CDN's file may have neither a suffix nor a telling label. Only its first bytes can say.
    doubtful = [anchor for anchor in others if _is_on_a_file_host(anchor.url, url)][:_MAX_UNLABELLED_FILES]
    if is_card:
        labelled, pages = _split(labelled, _is_same_card)
        doubtful = [anchor for anchor in pages if not services.is_hub_model(anchor.url)][:_MAX_UNLABELLED_FILES]
    if is_card or len({anchor.url for anchor in papers}) > _MAX_UNLABELLED_PAPERS:
        papers = []
    sure = [*labelled, *papers, *files[:_MAX_UNLABELLED_FILES]]
    leads = [_lead(anchor, published, only_if_pdf=False) for anchor in sure]
    return _distinct(leads + [_lead(anchor, published, only_if_pdf=True) for anchor in doubtful])[:_MAX_LINKS]


def with_replacements(links: tuple[Lead, ...], before: tuple[Lead, ...]) -> tuple[Lead, ...]:
    """A lab may publish a revised card at a new address. The post's link keeps its words, and only its target moves."""
    now, earlier = {link.url for link in links}, {link.url: link for link in before}
    gone = [link for link in before if link.url not in now]

    def replaced(link: Lead) -> str | None:
        if link.url in earlier:
            return earlier[link.url].replaces
        twins = [old.url for old in gone if old.label == link.label and host_of(old.url) == host_of(link.url)]
        is_alone = sum(other.label == link.label for other in links) == 1
        return twins[0] if len(twins) == 1 and is_alone and link.hints.fallback_kind in CARD_KINDS else None

    return tuple(replace(link, replaces=replaced(link)) for link in links) if before else links


def markdown_outline(text: str) -> Outline:
    return outline(_MARKDOWN.render(text[:_MAX_MARKDOWN_CHARACTERS]))


def _split(anchors: list[PageLink], test: Callable[[PageLink], bool]) -> tuple[list[PageLink], list[PageLink]]:
    verdicts = [(anchor, test(anchor)) for anchor in anchors]
    return [anchor for anchor, passed in verdicts if passed], [anchor for anchor, passed in verdicts if not passed]


def _anchors(page: Outline, base: str) -> Iterator[PageLink]:
    for element in page.root.iter("a", *_EMBEDS):
        reference, label = element.get(_EMBEDS.get(element.tag, "href"), ""), label_of(element)
        is_vague = bool(_VAGUE_LABEL.fullmatch(label))
        if not (is_vague or _MAY_BE_A_CARD.search(f"{reference} {label}".lower())):
            continue
        is_in_content = not in_chrome(element) or (kind_named(label) and not label.lower().endswith("cards"))
        if is_in_content and (url := absolute(base, reference)):
            yield PageLink(url, label, _lead_in(element) if is_vague else "")
    for script in page.scripts():
        if ".pdf" in (text := script.text or ""):
            found = (absolute(base, path) for path in _PDF_IN_SCRIPT.findall(text.replace("\\/", "/")))
            yield from (PageLink(url, "") for url in found if url)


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


def _could_be_a_card(anchor: PageLink, own_address: str) -> bool:
    path = urlsplit(anchor.url).path
    words = f"{anchor.label} {_slug_words(anchor.url)}"
    is_elsewhere = bool(path.strip("/")) and canonical_url(anchor.url) != own_address
    return is_elsewhere and not is_asset(anchor.url) and (bool(kind_named(words)) or not _NOT_A_REPORT.search(words))


def _is_labelled(anchor: PageLink) -> bool:
    words = f"{anchor.lead_in} {anchor.label} {_slug_words(anchor.url).removesuffix('pdf')}"
    return bool(_REPORT_WORDS.search(words) or kind_named(words))


def _is_same_card(anchor: PageLink) -> bool:
    """On a card's own page: a file, or "Read the system card". Its other links lead to other models' cards."""
    is_file = is_pdf_address(anchor.url) or bool(services.arxiv_id(anchor.url))
    return is_file or (bool(kind_named(anchor.label)) and not models_named(anchor.label))


def _is_on_a_file_host(url: str, page_url: str) -> bool:
    host = host_of(url)
    if host == host_of(page_url):
        return urlsplit(url).path.startswith(("/static", "/files/", "/download"))
    return not services.sister_hosts(host)


def _slug_words(url: str) -> str:
    return re.sub(r"[\W_]+", " ", unquote(urlsplit(url).path.rstrip("/").rpartition("/")[2]))


def _lead(anchor: PageLink, published: date | None, *, only_if_pdf: bool) -> Lead:
    kind = kind_named(anchor.label) or kind_named(anchor.lead_in) or kind_named(urlsplit(anchor.url).path)
    if services.is_hub_model(anchor.url):
        kind = DocumentKind.MODEL_CARD
    elif not kind and services.arxiv_id(anchor.url):
        kind = DocumentKind.PAPER
    elif not kind and re.search(r"\breport\b", anchor.label, re.IGNORECASE):
        kind = DocumentKind.TECHNICAL_REPORT
    title = None if anchor.lead_in else anchor.label or None
    hints = Hints(fallback_title=title, fallback_date=published, fallback_kind=kind or DocumentKind.OTHER)
    return lead_to(anchor.url, hints, label=anchor.label, only_if_pdf=only_if_pdf)


def _distinct(leads: Iterable[Lead]) -> list[Lead]:
    first: dict[str, Lead] = {}
    for lead in leads:
        first.setdefault(canonical_url(lead.url), lead)
    return list(first.values())
