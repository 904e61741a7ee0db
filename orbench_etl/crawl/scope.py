"""Where one source's links and redirects may lead, and which lab a linked document belongs to."""

import json
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import urlsplit

from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.services import GITHUB, HUB, sister_hosts
from orbench_etl.domain.hosts import host_of
from orbench_etl.domain.sources import FetchOutcome, Source
from orbench_etl.domain.urls import canonical_url, is_web_url

MAX_URL_CHARACTERS = 2000


class Scope:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._configured = frozenset({host_of(source.url), *source.document_hosts})
        hosts = {_without_www(each) for host in self._configured for each in (host, *sister_hosts(_without_www(host)))}
        self._names = frozenset(host for host in hosts if not host.startswith("*"))
        self._suffixes = tuple(host.removeprefix("*") for host in hosts if host.startswith("*"))

    def names(self, host: str) -> bool:
        """Whether the curator wrote this very host and port, which alone may have a private address."""
        return host in self._configured

    def covers(self, url: str) -> bool:
        host = host_of(url)
        return _without_www(host) in self._names or host.endswith(self._suffixes)

    def renders(self, url: str) -> bool:
        return self.source.render and not sister_hosts(host_of(url))

    def how_to_allow(self, hosts: Iterable[str]) -> str:
        """The line repeats the present hosts, because a key in the curator's file replaces the shipped one."""
        listed = json.dumps([*self.source.document_hosts, *hosts])
        return f"To allow that, write in sources.yaml: - {{id: {self.source.id}, document_hosts: {listed}}}"

    def is_manual(self, url: str) -> bool:
        host = _without_www(host_of(url))
        closed = [each for each in self.source.off_limits if each.startswith(host)]
        address = f"{canonical_url(url)}/" if closed else ""
        return any(each == host or address.startswith(f"{each}/") for each in closed)

    def refusal(self, url: str) -> Refusal | None:
        if not is_web_url(url) or len(url) > MAX_URL_CHARACTERS:
            return Refusal("The address is not an ordinary http or https URL.", FetchOutcome.DISALLOWED)
        if self.is_manual(url):
            return Refusal(f"{host_of(url)} has `access: manual`, so it is never requested.", FetchOutcome.MANUAL)
        if not self.covers(url):
            host = host_of(url)
            cause = f"It leads to {host}, which is not among the `document_hosts` of {self.source.id}."
            return Refusal(f"{cause} {self.how_to_allow([host])}", FetchOutcome.DISALLOWED, unlisted_host=host)
        return None


def _without_www(host: str) -> str:
    return host.removeprefix("www.")


class LabSites:
    """A post may link a rival's card, which must not count as its own lab's."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._labs: defaultdict[str, set[str]] = defaultdict(set)
        for source in sources:
            if source.lab and (site := _site(source.url)):
                self._labs[site].add(source.lab)

    def lab_of(self, url: str, source: Source) -> str | None:
        """The source's lab, unless the address is on a site where exactly one other lab publishes."""
        labs = self._labs.get(_site(url) or "", set())
        return next(iter(labs)) if len(labs) == 1 and _site(url) != _site(source.url) else source.lab


def _site(url: str) -> str | None:
    """A site, or an organisation on a service that all labs share."""
    host = host_of(url).removeprefix("www.")
    if host in (HUB, GITHUB):
        return f"{host}/{urlsplit(url).path.strip('/').partition('/')[0].lower()}"
    return None if sister_hosts(host) else host
