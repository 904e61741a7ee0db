"""Name look-ups. A name is resolved once, and connections go only to the addresses that were checked."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable, Sequence
from typing import Any

from scrapy.resolver import HostResolution
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IHostnameResolver
from zope.interface import implementer  # type: ignore[import-untyped]

from orbench_etl.crawl.http.refusal import Refusal

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

# These prefixes carry an IPv4 address in their last four bytes: mapped, compatible and NAT64.
_IPV4_CARRIERS = tuple(map(ipaddress.IPv6Network, ("::ffff:0:0/96", "::/96", "64:ff9b::/96")))


def is_public(address: Address) -> bool:
    if isinstance(address, ipaddress.IPv6Address):
        if any(address in prefix for prefix in _IPV4_CARRIERS):
            return is_public(ipaddress.IPv4Address(address.packed[-4:]))
        if address.sixtofour:
            return is_public(address.sixtofour)
        if address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def _look_up(name: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)]


@implementer(IHostnameResolver)
class Resolver:
    """Also the reactor's resolver, so that a name cannot pass the check and then resolve to something else."""

    def __init__(self, look_up: Callable[[str], Sequence[str]] = _look_up) -> None:
        self._look_up = look_up
        self._asked: dict[str, asyncio.Task[None]] = {}
        self._found: dict[str, list[Address]] = {}

    async def resolve(self, name: str) -> list[Address]:
        if name not in self._asked:
            self._asked[name] = asyncio.create_task(self._ask(name))
        await self._asked[name]
        if not self._found[name]:
            raise Refusal(f"The name {name} could not be resolved. Check the address and the network.", is_outage=True)
        return self._found[name]

    def resolveHostName(
        self,
        resolutionReceiver: Any,
        hostName: str,
        portNumber: int = 0,
        addressTypes: Any = None,
        transportSemantics: str = "TCP",
    ) -> Any:
        resolution = HostResolution(hostName)
        resolutionReceiver.resolutionBegan(resolution)
        for address in self._found.get(hostName.lower().encode("idna").decode(), ()):
            kind = IPv4Address if address.version == 4 else IPv6Address
            resolutionReceiver.addressResolved(kind("TCP", str(address), portNumber))
        resolutionReceiver.resolutionComplete()
        return resolution

    async def _ask(self, name: str) -> None:
        try:
            texts = await asyncio.to_thread(self._look_up, name)
        except (OSError, UnicodeError):
            texts = []
        self._found[name] = [ipaddress.ip_address(text) for text in dict.fromkeys(texts)]
