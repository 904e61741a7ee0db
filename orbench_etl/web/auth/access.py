"""Who may reach the desk: whether accounts are needed, and under which host names it answers."""

import ipaddress
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from orbench_etl.domain.errors import InputError, OrbenchError
from orbench_etl.store.home import Home
from orbench_etl.web.auth.accounts import list_accounts

LOOPBACK = "127.0.0.1"


class NoAccountsError(OrbenchError):
    """The desk would be open to others, and nobody could sign in."""


@dataclass(frozen=True)
class AccessPolicy:
    require_login: bool = False
    hosts: frozenset[str] = frozenset()
    """Beside loopback's own names."""
    any_address: bool = False
    """It listens on every interface. An address, unlike a name, cannot be rebound to another site."""

    def answers_to(self, host_header: str) -> bool:
        name = host_name(host_header)
        return is_loopback(name) or name in self.hosts or (self.any_address and _address(name) is not None)

    def is_own_origin(self, origin: str, host_header: str) -> bool:
        """A proxy may put its own Host header in, so a name that was allowed counts too."""
        host = origin.partition("://")[2].lower()
        is_proxied = is_loopback(host_name(host_header)) and host_name(host) in self.hosts
        return host == host_header.lower() or is_proxied


def access_for(
    home: Home, host: str = LOOPBACK, *, require_login: bool = False, allowed_hosts: Iterable[str] = ()
) -> AccessPolicy:
    """The policy for listening on `host`. Looks up no name, and refuses a desk that strangers could use."""
    listening = host.strip("[]").lower()
    address = _address(listening)
    any_address = not listening or (address is not None and address.is_unspecified)
    public_names = {name for name in map(_allowed, (*allowed_hosts, *home.settings.allowed_hosts)) if name}
    if not is_loopback(listening):
        cause = f"Other machines can reach {host or 'every address'}"
    elif public_names:
        cause = f"Other machines can reach {min(public_names)}"
    elif require_login or home.settings.require_login:
        cause = "Signing in is required"
    else:
        return AccessPolicy()
    if not list_accounts(home):
        raise NoAccountsError(f"{cause}, and there are no accounts. Add one with `orbench users add NAME`.")
    own_name = set() if any_address or is_loopback(listening) else {listening}
    return AccessPolicy(require_login=True, hosts=frozenset(public_names | own_name), any_address=any_address)


def host_name(host_header: str) -> str:
    """Without the port. Empty for a header that is more than a host and a port."""
    try:
        parts = urlsplit(f"//{host_header}")
        is_plain = parts.netloc == host_header and "@" not in host_header and parts.port != 0
    except ValueError:
        return ""
    return (parts.hostname or "").rstrip(".") if is_plain else ""


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def _allowed(given: str) -> str | None:
    """The name, unless it is loopback's. People paste whole URLs here."""
    name = host_name(given.strip().rpartition("://")[2].rstrip("/"))
    if not name or "*" in name:
        raise InputError(f"{given!r} is not a host name. Allow each name by itself, such as review.example.org.")
    return None if is_loopback(name) else name


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
