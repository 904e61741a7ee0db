"""The Hub, GitHub and arXiv: their hosts, and how a page's address leads to the bytes behind it.

A mirror or a stand-in serves everything from one origin, so each rule falls back to the origin that it was given.
"""

import os
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from orbench_etl.domain.hosts import host_of, origin_of

HUB = "huggingface.co"
GITHUB = "github.com"
GITHUB_API = "api.github.com"
GITHUB_RAW = "raw.githubusercontent.com"
GITHUB_LFS = "media.githubusercontent.com"
ARXIV = "arxiv.org"
ARXIV_EXPORT = "export.arxiv.org"
HUB_TOKEN = "HF_TOKEN"
GITHUB_TOKEN = "GITHUB_TOKEN"

_FAMILIES = (
    (HUB, "*.huggingface.co", "*.hf.co"),
    (GITHUB, GITHUB_API, "*.githubusercontent.com"),
    (ARXIV, ARXIV_EXPORT),
)
_ARXIV_PATH = re.compile(r"/(?:abs|pdf)/(\d{4}\.\d{4,5}(?:v\d+)?|[a-z.-]+/\d{7}(?:v\d+)?)(?:\.pdf)?/?")
_BLOB_PATH = re.compile(r"((?:/spaces|/datasets)?/[^/]+/[^/]+)/blob/([^/]+/.+)")
_RAW_PATH = re.compile(r"((?:/spaces|/datasets)?/[^/]+/[^/]+)/raw/([^/]+/.+)")
_RAW_HOST_ROOT = re.compile(r"/[^/]+/[^/]+/(?:refs/(?:heads|tags)/)?[^/]+(?=/)")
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


def token(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def rate_bucket(url: str) -> str:
    """Which of a service's allowances a request counts against, by the names that the Hub gives them."""
    path = urlsplit(url).path
    if "/resolve/" in path or path.startswith("/api/resolve-cache/"):
        return "resolvers"
    return "api" if host_of(url) == GITHUB_API or path.startswith(("/api/", "/orgs/", "/repos/")) else "pages"


def is_arxiv(url: str) -> bool:
    return host_of(url).removeprefix("www.") in (ARXIV, ARXIV_EXPORT)


def arxiv_id(url: str) -> str | None:
    found = _ARXIV_PATH.fullmatch(urlsplit(url).path)
    return found[1] if found else None


def arxiv_origin(url: str) -> str:
    """Where the files are. The robots.txt of the export host disallows everything."""
    return f"https://{ARXIV}" if is_arxiv(url) else origin_of(url)


def is_hub_model(url: str) -> bool:
    return host_of(url) == HUB and bool(_HUB_MODEL_PATH.fullmatch(urlsplit(url).path))


def hub_card_addresses(model_url: str) -> tuple[str, ...]:
    """The card's Markdown has none of the page's counters, and thirty times its rate limit."""
    return (f"{model_url}/resolve/main/README.md", f"{model_url}/raw/main/README.md")


def raw_address(origin: str, repository: str, ref_and_path: str) -> str:
    if host_of(origin).removeprefix("www.") == GITHUB:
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
    if host_of(url).removeprefix("www.") == GITHUB and (raw := _RAW_PATH.fullmatch(path)):
        # GitHub's robots.txt disallows these, and they only redirect to the file host.
        return (raw_address(origin, raw[1], raw[2]),)
    return hub_card_addresses(origin + path.rstrip("/")) if is_hub_model(url) else ()


def lfs_address(url: str, body: bytes) -> str | None:
    """Where the file is, if this address gave only its Git LFS pointer."""
    if not body.startswith(b"version https://git-lfs.github.com/spec/"):
        return None
    path = urlsplit(url).path
    if host_of(url) == GITHUB_RAW:
        return f"https://{GITHUB_LFS}/media{path}"
    raw = _RAW_PATH.fullmatch(path)
    return f"{origin_of(url)}{raw[1]}/resolve/{raw[2]}" if raw else None


def repository_root(url: str) -> str | None:
    """For a file on GitHub: what a link in it that starts with a slash is relative to."""
    path = urlsplit(url).path
    if host_of(url) == GITHUB_RAW:
        root = _RAW_HOST_ROOT.match(path)
        return origin_of(url) + root[0] if root else None
    raw = None if host_of(url) == HUB else _RAW_PATH.fullmatch(path)
    return f"{origin_of(url)}{raw[1]}/raw/{raw[2].partition('/')[0]}" if raw else None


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
