"""One URL through Scrapy's downloader, as a reply or a refusal."""

import gzip
import io
import zlib
from dataclasses import dataclass
from typing import Any

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadConnectionRefusedError
from scrapy.http import Response

from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.http.status_codes import TOO_LARGE, refusal_of_error, refusal_of_status
from orbench_etl.crawl.protocol import Validators
from orbench_etl.crawl.scope import Scope
from orbench_etl.crawl.services import stable_url
from orbench_etl.documents.limits import MAX_BYTES
from orbench_etl.domain.hosts import host_of
from orbench_etl.domain.sources import FetchOutcome

PROXY_URL = "ORBENCH_PROXY_URL"
SCOPE = "scope"
VALIDATORS = "validators"
FROM_BROWSER = "from_browser"
TOKEN_SENT = "token_sent"

_GZIP_MARK = b"\x1f\x8b\x08"


@dataclass(frozen=True, slots=True)
class Reply:
    url: str
    """Where the redirects ended."""
    status: int
    headers: dict[str, str]
    """By their names in small letters."""
    body: bytes
    token_sent: str | None = None
    """The name of its variable."""
    is_rendered: bool = False
    refused_hosts: tuple[str, ...] = ()
    """Unlisted hosts that the scripts of a rendered page asked for."""

    @property
    def validators(self) -> Validators | None:
        etag, last_modified = self.headers.get("etag"), self.headers.get("last-modified")
        return Validators(stable_url(self.url), etag, last_modified) if etag or last_modified else None

    def refusal(self) -> Refusal | None:
        if self.status == 401 and self.token_sent:
            cause = f"The site refused {self.token_sent} (HTTP 401). It may have expired: renew it, or unset it."
            return Refusal(cause, FetchOutcome.BLOCKED)
        return refusal_of_status(self.status, self.headers)


class Fetcher:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    async def request(
        self, url: str, scope: Scope, validators: Validators | None, meta: dict[str, Any] | None = None, **sent: Any
    ) -> Reply:
        """Whatever the server answers. Raises Refusal where there is no answer, or where no request may be made."""
        assert self._crawler.engine
        try:
            request = Request(
                url, meta={SCOPE: scope, VALIDATORS: validators, **(meta or {})}, dont_filter=True, **sent
            )
            response = await self._crawler.engine.download_async(request)
        except Exception as error:
            if isinstance(error, DownloadConnectionRefusedError) and self._crawler.settings[PROXY_URL]:
                raise Refusal("The proxy refused the connection. Check the setting `proxy_url`.") from error
            raise refusal_of_error(error, host_of(url)) from error
        if response.status == 304 and not validators:
            raise Refusal("The server answered HTTP 304 Not Modified to a request that set no condition.")
        token_sent = response.meta.get(TOKEN_SENT)
        return Reply(response.url, response.status, plain_headers(response), unpacked(response.body), token_sent)


def plain_headers(response: Response) -> dict[str, str]:
    pairs = ((name, values) for name, values in response.headers.items() if values)
    return {name.decode("latin-1").lower(): b", ".join(values).decode("latin-1") for name, values in pairs}


def unpacked(body: bytes) -> bytes:
    """Sitemaps, and some feeds, arrive as gzip whatever their headers say."""
    if not body.startswith(_GZIP_MARK):
        return body
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(body)) as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal("The file is compressed with gzip, and damaged.") from error
    if len(data) > MAX_BYTES:
        raise Refusal(TOO_LARGE)
    return data
