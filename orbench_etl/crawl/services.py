"""The Hub, GitHub and arXiv: their hosts, and how a page's address leads to the bytes behind it.

A mirror or a stand-in serves everything from one origin, so each rule falls back to the origin that it was given.
"""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from orbench_etl.domain.hosts import host_of, origin_of

HUB = "huggingface.co"
GITHUB = "github.com"
GITHUB_API = "api.github.com"
GITHUB_RAW = "raw.githubusercontent.com"
ARXIV = "arxiv.org"
ARXIV_EXPORT = "export.arxiv.org"

_FAMILIES = (
    (HUB, "*.huggingface.co", "*.hf.co"),
    (GITHUB, GITHUB_API, "*.githubusercontent.com"),
    (ARXIV, ARXIV_EXPORT),
)
_ARXIV_PATH = re.compile(r"/(?:abs|pdf)/(\d{4}\.\d{4,5}(?:v\d+)?|[a-z.-]+/\d{7}(?:v\d+)?)(?:\.pdf)?/?")
_BLOB_PATH = re.compile(r"((?:/spaces|/datasets)?/[^/]+/[^/]+)/blob/([^/]+/.+)")
_HUB_MODEL_PATH = re.compile(
    r"/(?!(?:api|blog|collections|datasets|docs|learn|organizations|papers|settings|spaces|tasks)/)[\w.-]+/[\w.-]+/?"
)
_SIGNATURE = re.compile(r"(?:^|&)(?:oh|sig|signature|x-amz-signature|x-goog-signature)=", re.IGNORECASE)
_SIGNING_PARAMETER = re.compile(
    r"o[he]|ccb|_nc_\w+|sig|s[eprtv]|signature|expires|policy|key-pair-id|x-(?:amz|goog)-[\w-]+", re.IGNORECASE
)


def sister_hosts(host: str) -> tuple[str, ...]:
    """The hosts on which the same service keeps its API and its files."""
    return next((family for family in _FAMILIES if host in family), ())


def is_arxiv(url: str) -> bool:
    return host_of(url).removeprefix("www.") in (ARXIV, ARXIV_EXPORT)


def arxiv_id(url: str) -> str | None:
    found = _ARXIV_PATH.fullmatch(urlsplit(url).path)
    return found[1] if found else None


def arxiv_origin(url: str) -> str:
    """arXiv asks that programs use its export host."""
    return f"https://{ARXIV_EXPORT}" if is_arxiv(url) else origin_of(url)


def is_hub_model(url: str) -> bool:
    return host_of(url) == HUB and bool(_HUB_MODEL_PATH.fullmatch(urlsplit(url).path))


def hub_card_addresses(model_url: str) -> tuple[str, ...]:
    """The card's Markdown has none of the page's counters, and thirty times its rate limit."""
    return (f"{model_url}/resolve/main/README.md", f"{model_url}/raw/main/README.md")


def raw_address(origin: str, repository: str, ref_and_path: str) -> str:
    if host_of(origin) == GITHUB:
        return f"https://{GITHUB_RAW}{repository}/{ref_and_path}"
    return f"{origin}{repository}/{'resolve' if host_of(origin) == HUB else 'raw'}/{ref_and_path}"


def file_addresses(url: str) -> tuple[str, ...]:
    """Where the document behind this page is. Empty if the page is the document."""
    path, origin = urlsplit(url).path, origin_of(url)
    if (paper := arxiv_id(url)) and (is_arxiv(url) or path.startswith("/abs/")):
        return (f"{arxiv_origin(url)}/pdf/{paper}", *(() if is_arxiv(url) else (url,)))
    if blob := _BLOB_PATH.fullmatch(path):
        # On a host that we do not know, the viewer itself may say where the file is.
        return (raw_address(origin, blob[1], blob[2]), *(() if sister_hosts(host_of(url)) else (url,)))
    return hub_card_addresses(origin + path.rstrip("/")) if is_hub_model(url) else ()


def is_viewer(url: str) -> bool:
    path = urlsplit(url).path
    return bool(_BLOB_PATH.fullmatch(path)) or (path.startswith("/abs/") and bool(arxiv_id(url)))


def stable_url(url: str) -> str:
    """The address to keep: without a signature, which lapses, and for a paper that of its abstract."""
    parts = urlsplit(url)
    if is_arxiv(url) and (paper := arxiv_id(url)):
        return f"https://{ARXIV}/abs/{paper}"
    if not _SIGNATURE.search(parts.query):
        return url
    kept = [
        pair for pair in parse_qsl(parts.query, keep_blank_values=True) if not _SIGNING_PARAMETER.fullmatch(pair[0])
    ]
    return parts._replace(query=urlencode(kept)).geturl()
