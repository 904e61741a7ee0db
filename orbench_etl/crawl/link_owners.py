"""Which lab a linked document belongs to. A post may link a rival's card, which must not pass for its own lab's."""

from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import urlsplit

from orbench_etl.crawl.services import GITHUB, HUB, sister_hosts
from orbench_etl.domain.hosts import host_of
from orbench_etl.domain.sources import Source


class Owners:
    def __init__(self, sources: Iterable[Source]) -> None:
        self._labs: defaultdict[str, set[str]] = defaultdict(set)
        for source in sources:
            if source.lab and (place := _place(source.url)):
                self._labs[place].add(source.lab)

    def lab_of(self, url: str, source: Source) -> str | None:
        """The source's lab, unless the address is a place where exactly one other lab publishes."""
        labs = self._labs.get(_place(url) or "", set())
        return next(iter(labs)) if len(labs) == 1 and _place(url) != _place(source.url) else source.lab


def _place(url: str) -> str | None:
    """A site, or an organisation on a service that all labs share."""
    host = host_of(url).removeprefix("www.")
    if host in (HUB, GITHUB):
        return f"{host}/{urlsplit(url).path.strip('/').partition('/')[0].lower()}"
    return None if sister_hosts(host) else host
