"""When two URLs are one address."""

import re
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

_TRACKING_PARAMETER = re.compile(r"utm_\w+|fbclid|gclid|mc_[ce]id|ref|ref_src", re.IGNORECASE)
_DEFAULT_PORTS = {"http": 80, "https": 443}


def is_web_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in _DEFAULT_PORTS and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def canonical_url(url: str, *, with_port: bool = True) -> str:
    """An identity, not for fetching: without scheme, `www.`, fragment, tracking parameters or a closing slash."""
    if not is_web_url(url := url.strip()):
        return url
    parts = urlsplit(url)
    host = (parts.hostname or "").removeprefix("www.")
    if with_port and parts.port not in (None, _DEFAULT_PORTS[parts.scheme]):
        host += f":{parts.port}"
    pairs = parse_qsl(parts.query, keep_blank_values=True)
    query = urlencode(sorted(pair for pair in pairs if not _TRACKING_PARAMETER.fullmatch(pair[0])), errors="replace")
    path = quote(unquote(parts.path), errors="replace").rstrip("/")
    return f"{host}{path}?{query}" if query else f"{host}{path}"
