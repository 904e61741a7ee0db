"""One loopback server that answers for every host, by the published rules of the Hub, GitHub and arXiv."""

import json
import math
import mmap
import os
import re
import ssl
import threading
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, replace
from email.utils import formatdate
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest
import time_machine
import trustme

from tests.support.sites import Answer, Site, redirect

HUB, GITHUB_API = "huggingface.co", "api.github.com"
ROBOTS = {
    HUB: "User-agent: *\nAllow: /",
    "github.com": "User-agent: *\nDisallow: /*/raw/\nDisallow: /*/download",
    "arxiv.org": "User-agent: *\nCrawl-delay: 15\nAllow: /pdf\nAllow: /abs\nDisallow: /api",
    "export.arxiv.org": "User-agent: *\nDisallow: /",
    "ai.meta.com": "User-agent: Scrapy\nDisallow: /",
}
# The same rules again, so that the crawler's own parser is not its judge.
DISALLOWED = re.compile(r"github\.com/.*/(raw/|download)|arxiv\.org/api|(export\.arxiv\.org|ai\.meta\.com)/")
HUB_ALLOWANCES = {"api": 500, "resolvers": 3000, "pages": 100}
HUB_WINDOW, GITHUB_WINDOW, ARXIV_DELAY = 300, 3600, 15


@dataclass
class Asked:
    url: str
    """Without its scheme."""
    at: float
    headers: dict


class RealWeb:
    """`pages` maps a URL without its scheme, with or without its query, to what a page of a Site may be.
    `offences` lists each request that broke a host's rules."""

    def __init__(self, folder):
        self.pages = {f"{host}/robots.txt": text for host, text in ROBOTS.items()}
        self.hosts = {}
        """What a host answers at every other address."""
        self.asked, self.offences = [], []
        self._used, self._windows, self._arxiv_at = Counter(), {}, -math.inf
        self._lock, self._authority, self._contexts = threading.Lock(), trustme.CA(), {}
        tls = self._context("localhost")
        tls.sni_callback = lambda connection, name, _: setattr(connection, "context", self._context(name))
        self._site = Site(tls=tls)
        self._site.everything = self._answer
        self._authority.cert_pem.write_to_path(folder / "authority.pem")
        (folder / "clock").write_bytes(bytes(8))
        with (folder / "clock").open("r+b") as file:
            self._ahead = memoryview(mmap.mmap(file.fileno(), 8)).cast("d")
        self._began = time.time() - time.monotonic()
        self.environment = {
            "SIMULATED_WEB": json.dumps({"clock": str(folder / "clock"), "port": self._site.port}),
            "SSL_CERT_FILE": str(folder / "authority.pem"),
            "PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), os.environ.get("PYTHONPATH", "")]),
        }

    def now(self):
        return self._began + time.monotonic() + self._ahead[0]

    def wait(self, seconds):
        self._ahead[0] += seconds

    @contextmanager
    def clock(self):
        """Puts this process on the simulated time."""
        with time_machine.travel(self.now()):
            yield

    def urls(self, start=""):
        return [each.url for each in self.asked if each.url.startswith(start)]

    def close(self):
        self._site.close()

    def add_models(self, author, names, day="2026-03-01"):
        listed = [{"id": f"{author}/{name}", "createdAt": f"{day}T00:00:00.000Z"} for name in names]
        self.pages[HUB, author] = listed + self.pages.get((HUB, author), [])
        for name in names:
            self.add_model_card(f"{author}/{name}")

    def add_model_card(self, repository, text=""):
        cached = f"/api/resolve-cache/models/{repository}/0c0ffee/README.md"
        self.pages[f"{HUB}/{repository}/resolve/main/README.md"] = redirect(cached, 307)
        self.pages[HUB + cached] = f"# {repository}\n\nThis is the card of **{repository}**.\n\n## Use\n\n{text}"

    def add_repositories(self, owner, names, day="2026-03-01", **fields):
        """They are listed before the owner's others."""
        listed = [
            {"full_name": f"{owner}/{name}", "created_at": f"{day}T00:00:00Z", "default_branch": "main", **fields}
            for name in names
        ]
        self.pages[GITHUB_API, owner] = listed + self.pages.get((GITHUB_API, owner), [])
        for name in names:
            self.pages[f"raw.githubusercontent.com/{owner}/{name}/main/README.md"] = f"# {owner} {name}\n\nIts code."

    def _context(self, name):
        if name not in self._contexts:
            self._contexts[name] = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self._authority.issue_cert(name).configure_cert(self._contexts[name])
        return self._contexts[name]

    def _answer(self, hit):
        host = hit.headers["host"]
        url = host + hit.path
        with self._lock:
            now = self.now()
            self.asked.append(Asked(url, now, hit.headers))
            if DISALLOWED.match(url) and hit.path != "/robots.txt":
                self.offences.append(f"disallowed: {url}")
            headers, refusal = self._limits(host, hit, now)
            if refusal:
                self.offences.append(f"over the allowance: {url}")
            answer = Answer(status=refusal) if refusal else self._page(host, hit)
        return replace(answer, headers={"Date": formatdate(now, usegmt=True), **headers, **answer.headers})

    def _page(self, host, hit):
        path, _, query = hit.path.partition("?")
        page = self.pages.get(host + hit.path) or self.pages.get(host + path) or self.hosts.get(host)
        if isinstance(page, list):
            page = page.pop(0) if len(page) > 1 else page[0]
        page = page(hit) if callable(page) else page or self._api_list(host, path, dict(parse_qsl(query)))
        return page if isinstance(page, Answer) else Answer(page) if page else Answer(status=404)

    def _api_list(self, host, path, query):
        owner = query.get("author") if path == "/api/models" else path.removeprefix("/orgs/").removesuffix("/repos")
        if (items := self.pages.get((host, owner))) is None:
            return None
        page, size = int(query.get("page", 1)), int(query.get("limit") or query["per_page"])
        following = f'<https://{host}{path}?{urlencode(query | {"page": page + 1})}>; rel="next"'
        headers = {"Content-Type": "application/json"} | ({"Link": following} if page * size < len(items) else {})
        return Answer(json.dumps(items[(page - 1) * size : page * size]), headers=headers)

    def _limits(self, host, hit, now):
        """The rate headers, and the status with which a request over the limit is refused."""
        if host == HUB:
            is_file = "/resolve/" in hit.path or "/resolve-cache/" in hit.path
            bucket = "resolvers" if is_file else "api" if hit.path.startswith("/api/") else "pages"
            left, reset = self.use((HUB, bucket), HUB_ALLOWANCES[bucket], HUB_WINDOW)
            return {"RateLimit": f'"{bucket}";r={max(left, 0)};t={math.ceil(reset - now)}'}, left < 0 and 429
        if host == GITHUB_API:
            has_token = "authorization" in hit.headers
            left, reset = self.use((GITHUB_API, has_token), 5000 if has_token else 60, GITHUB_WINDOW)
            return {"x-ratelimit-remaining": max(left, 0), "x-ratelimit-reset": math.ceil(reset)}, left < 0 and 403
        if host == "arxiv.org" and hit.path != "/robots.txt":
            is_early, self._arxiv_at = now - self._arxiv_at < ARXIV_DELAY, now
            return {}, is_early and 403
        return {}, False

    def use(self, bucket, allowance, window, requests=1):
        if self.now() >= self._windows.get(bucket, 0):
            self._windows[bucket], self._used[bucket] = self.now() + window, 0
        self._used[bucket] += requests
        return allowance - self._used[bucket], self._windows[bucket]


@contextmanager
def serving(folder):
    """Crawls and commands that start inside reach this web, and no other host."""
    web = RealWeb(folder)
    with pytest.MonkeyPatch.context() as patch:
        for name, value in web.environment.items():
            patch.setenv(name, value)
        # A crawl's process gets its PYTHONPATH from its parent's search path.
        patch.syspath_prepend(Path(__file__).parent)
        try:
            yield web
        finally:
            web.close()
