"""What a status code or a broken connection means, in words for a curator."""

from collections.abc import Mapping
from http import HTTPStatus

from scrapy import exceptions

from orbench_etl.crawl.http.rate_headers import wait_asked
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.documents.limits import MAX_BYTES, MEGABYTE
from orbench_etl.domain.sources import BOT_CHALLENGE, FetchOutcome

MAX_REDIRECTS = 10
TOO_LARGE = f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB."

# Some sites answer a suspected bot with 400.
_BLOCKING_STATUSES = frozenset({400, 401, 402, 403, 406, 451, 999})
_PHRASES = {status.value: f" {status.phrase}" for status in HTTPStatus}


def is_challenge(headers: Mapping[str, str]) -> bool:
    return headers.get("cf-mitigated", "").lower() == "challenge" or "x-amzn-waf-action" in headers


def refusal_of_status(status: int, headers: Mapping[str, str]) -> Refusal | None:
    said = f"HTTP {status}{_PHRASES.get(status, '')}"
    if is_challenge(headers):
        return Refusal(f"The site answered with {BOT_CHALLENGE} ({said}).", FetchOutcome.BLOCKED)
    if status in (200, 203, 304):
        return None
    if status == 429 or (status == 403 and wait_asked(headers) is not None):
        return Refusal(f"The site limits the rate of requests ({said}).", FetchOutcome.BLOCKED, is_outage=True)
    if headers.get("x-error-code") == "GatedRepo":
        return Refusal(f"The repository is gated ({said}). Accept its terms, and set HF_TOKEN.", FetchOutcome.BLOCKED)
    if status in (404, 410) or headers.get("x-error-code", "").endswith("NotFound"):
        return Refusal(f"There is nothing at this address ({said}).", is_missing=True)
    if status == 407:
        return Refusal(f"The proxy wants a login ({said}). Check the setting `proxy_url`.")
    if status in _BLOCKING_STATUSES:
        return Refusal(f"The site refused the request ({said}).", FetchOutcome.BLOCKED)
    if 300 <= status < 400:
        return Refusal(f"The site redirects to something that is no http or https address ({said}).")
    return Refusal(f"The server answered {said}.", is_outage=status >= 500 or status == 408)


def refusal_of_error(error: Exception, host: str) -> Refusal:
    if isinstance(error, Refusal):
        return error
    text = str(error)
    if "CONNECT tunnel" in text:
        return Refusal(f"The proxy refused to connect to {host}. Check the setting `proxy_url`, and its login.")
    if isinstance(error, exceptions.DownloadTimeoutError):
        return Refusal(f"{host} did not answer in time.", is_outage=True)
    if isinstance(error, exceptions.DownloadConnectionRefusedError):
        return Refusal(f"{host} is unreachable: it refused the connection.", is_outage=True)
    if isinstance(error, exceptions.ResponseDataLossError):
        return Refusal("The connection broke before the whole file had arrived.", is_outage=True)
    if isinstance(error, exceptions.IgnoreRequest) and "redirections" in text:
        return Refusal(f"The address redirects more than {MAX_REDIRECTS} times.")
    if isinstance(error, exceptions.DownloadCancelledError | exceptions.IgnoreRequest):
        return Refusal(TOO_LARGE)
    if any(word in text for word in ("SSL", "certificate", "VerificationError")):
        return Refusal(f"The TLS certificate of {host} could not be verified, or no secure connection could be made.")
    return Refusal(f"The request to {host} failed ({type(error).__name__}).", is_outage=True)
