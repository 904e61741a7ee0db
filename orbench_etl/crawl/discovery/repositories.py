"""An organisation's models on the Hugging Face Hub, and its repositories on GitHub."""

import json
import re
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from orbench_etl.crawl import services
from orbench_etl.crawl.card_links import absolute
from orbench_etl.crawl.discovery.index import API, IndexEntry, IndexPage
from orbench_etl.crawl.http.fetcher import Reply
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.protocol import Lead
from orbench_etl.documents.metadata.dates import day_of
from orbench_etl.documents.metadata.describe import Hints
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.hosts import host_of, origin_of

_PAGE_SIZE = 100
_NEXT_LINK = re.compile(r'<([^<>]+)>[^,<]*\brel="?next\b')
_REPOSITORY = re.compile(r"\w[\w.-]*/(?!\.+$)[\w.-]+")
_QUANTISED = re.compile(
    r"[-_.](?:gguf|ggml|awq|gptq|exl[23]|mlx|bnb|onnx|qat|quantized|(?:nv|mx)?fp[48]|int[248]|nf4|w\d+a\d+|\d+-?bits?"
    r"|i?q\d(?:_\w+)?)(?=$|[-_.]).*",
    re.IGNORECASE,
)
_FULL_PRECISION = re.compile(r"[-_.](?:bf16|fp16|fp32)$", re.IGNORECASE)


def hub_api_url(url: str) -> str:
    """From an organisation's page. An address of the API itself is used as it is."""
    path = urlsplit(url).path
    if "/api/" in path:
        return url
    query = {"author": _organisation(path), "sort": "createdAt", "direction": -1, "limit": _PAGE_SIZE}
    return f"{origin_of(url)}/api/models?{urlencode(query)}"


def github_api_url(url: str) -> str:
    path = urlsplit(url).path
    if path.rstrip("/").endswith("/repos"):
        return url
    origin = f"https://{services.GITHUB_API}" if host_of(url) == services.GITHUB else origin_of(url)
    return f"{origin}/orgs/{_organisation(path)}/repos?sort=created&direction=desc&per_page={_PAGE_SIZE}"


def read_models(reply: Reply) -> IndexPage:
    models = (_model(item, origin_of(reply.url)) for item in _items(reply) if not item.get("private"))
    return IndexPage(API, tuple(filter(None, models)), next_page=_next_page(reply))


def read_repositories(reply: Reply) -> IndexPage:
    own = (item for item in _items(reply) if not item.get("fork") and not item.get("private"))
    return IndexPage(
        API, tuple(filter(None, (_repository(item, reply.url) for item in own))), next_page=_next_page(reply)
    )


def _organisation(path: str) -> str:
    return path.removeprefix("/orgs/").strip("/").partition("/")[0]


def _items(reply: Reply) -> list[dict[str, Any]]:
    try:
        items = json.loads(reply.body)
    except (ValueError, RecursionError):
        items = None
    if not isinstance(items, list):
        raise Refusal("The answer is not the API's list of repositories. Check the source's `url` and `kind`.")
    return [item for item in items if isinstance(item, dict)]


def _next_page(reply: Reply) -> str | None:
    found = _NEXT_LINK.search(reply.headers.get("link", ""))
    return absolute(reply.url, found[1]) if found else None


def _text(item: dict[str, Any], *keys: str) -> str:
    return next((value for key in keys if isinstance(value := item.get(key), str)), "")


def _model(item: dict[str, Any], origin: str) -> IndexEntry | None:
    repository = _text(item, "id", "modelId")
    if not _REPOSITORY.fullmatch(repository):
        return None
    owner, name = repository.split("/")
    url, created = f"{origin}/{quote(repository)}", day_of(_text(item, "createdAt"))
    # A repository may be made some days before the launch, so a date on the card wins.
    hints = Hints(f"{name} model card", kind=DocumentKind.MODEL_CARD, about=(name,), fallback_date=created)
    lead = Lead(url, hints, (*services.hub_card_addresses(url), url), _text(item, "lastModified") or None)
    # A tag such as `fp8` proves nothing: many a model is first released in that form.
    tags = item["tags"] if isinstance(item.get("tags"), list) else []
    is_copy = any(str(tag).startswith(f"base_model:quantized:{owner}/") for tag in tags)
    plain = _QUANTISED.sub("", name)
    family = f"{owner}/{_FULL_PRECISION.sub('', plain)}".lower()
    return IndexEntry(lead, created, copy_of=family if plain != name or is_copy else None, is_copy=is_copy)


def family_of(url: str) -> str:
    """The name under which a model's quantised copies give it as their original."""
    return _FULL_PRECISION.sub("", urlsplit(url).path.strip("/")).lower()


def _repository(item: dict[str, Any], api_url: str) -> IndexEntry | None:
    repository = _text(item, "full_name") or urlsplit(absolute(api_url, _text(item, "html_url")) or "").path.strip("/")
    if not _REPOSITORY.fullmatch(repository):
        return None
    api = origin_of(api_url)
    site = f"https://{services.GITHUB}" if host_of(api) == services.GITHUB_API else api
    page = absolute(api_url, _text(item, "html_url"))
    if page and not services.sister_hosts(host_of(page)):
        site = origin_of(page)
    branch = quote(_text(item, "default_branch") or "HEAD", errors="replace")
    url, created = f"{site}/{quote(repository)}", day_of(_text(item, "created_at"))
    readme = services.raw_address(site, f"/{quote(repository)}", f"{branch}/README.md")
    # On GitHub itself, asking the API for each README would use up the 60 requests of an hour.
    others = () if host_of(site) == services.GITHUB else (f"{api}/repos/{quote(repository)}/readme", url)
    hints = Hints(fallback_title=repository, fallback_date=created)
    return IndexEntry(Lead(url, hints, (readme, *others), _text(item, "pushed_at") or None), created)
