"""What a robots.txt allows this crawler, under its own name and under that of the library that it runs on."""

import math
import re

from protego import Protego

PRODUCT = "orbench-etl"
_LIBRARY = "Scrapy"
_NAMES_LIBRARY = re.compile(rf"^\s*user[- ]?agent\s*:?\s*{_LIBRARY}\b", re.IGNORECASE | re.MULTILINE)
_VERSION_OF_AGENT = re.compile(r"^(\s*user-agent\s*:\s*[\w-]+)/\S*", re.IGNORECASE | re.MULTILINE)


class Rules:
    def __init__(self, text: str) -> None:
        self._parser = Protego.parse(_VERSION_OF_AGENT.sub(r"\1", text))
        self._agents = (PRODUCT, _LIBRARY) if _NAMES_LIBRARY.search(text) else (PRODUCT,)

    def allows(self, url: str) -> bool:
        return all(self._parser.can_fetch(url, agent) for agent in self._agents)

    @property
    def sitemaps(self) -> list[str]:
        return list(self._parser.sitemaps)

    @property
    def delay(self) -> float:
        delays = [self._parser.crawl_delay(agent) or 0.0 for agent in self._agents]
        rates = filter(None, map(self._parser.request_rate, self._agents))
        delays += [rate.seconds / rate.requests for rate in rates if rate.requests]
        return max((delay for delay in delays if not math.isnan(delay)), default=0.0)
