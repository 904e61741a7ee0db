"""Hosts. Here a host is a name with its port, and the usual ports of http and https go without saying."""

from functools import lru_cache
from urllib.parse import urlsplit

_USUAL_PORTS = (None, 80, 443)


@lru_cache(maxsize=1024)
def host_of(url: str) -> str:
    """Raises ValueError for a URL whose host or port is malformed."""
    parts = urlsplit(url)
    name = (parts.hostname or "").rstrip(".")
    if ":" in name:
        name = f"[{name}]"
    return name if parts.port in _USUAL_PORTS else f"{name}:{parts.port}"


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"
