"""Fills the simulated web with something at every address of the shipped catalog, and with each day's news.

Most labs get little, to keep the proof quick. Whatever presses on a limit gets its real size: the Hub's blog, the
number of organisations, long lists of repositories, and more papers than one run may fetch.
"""

import re
from collections import Counter
from email.utils import formatdate
from itertools import count
from urllib.parse import urlsplit

from orbench_etl.domain.sources import SourceType
from tests.support.real_web.server import HUB
from tests.support.shared import SHARED
from tests.support.sites import Answer, feed, pdf, post, redirect, sitemap

MUSE_SPARK_REPORT = "https://arxiv.org/abs/2606.12429v1"
HUB_BLOG_POSTS, PAPERS_IN_A_CARD = 900, 3
CHALLENGE = Answer("Just a moment...", 403, {"cf-mitigated": "challenge"})
SHELL = "<!doctype html><html><body><div id='root'></div><script src='/app.js'></script></body></html>"
POST_PATHS = (
    "/blog/{}",
    "/news/{}",
    "/index/{}",
    "/research/{}",
    "/en/blog/{}",
    "/news/news{}",
    "/{}",
    "/{}-system-card",
)
DAY = 24 * 3600


def address(url):
    return url.partition("://")[2]


class Labs:
    def __init__(self, web, sources):
        self.web, self.day = web, 0
        self._numbers, self._posts, self._seen = count(1), {}, Counter()
        self._sources = {source.id: source for source in sources}
        web.hosts |= {"qwen.ai": SHELL, "x.ai": CHALLENGE, "microsoft.ai": CHALLENGE, "ai.meta.com": Answer(status=400)}
        web.hosts["arxiv.org"] = lambda hit: pdf(f"Paper {hit.path}")
        for source in sources:
            self._seen[source.kind] += 1
            getattr(self, f"_{source.kind}", self._list)(source)
        web.pages["arxiv.org/pdf/2606.12429v1"] = (SHARED / "corpus/docs/muse-spark.txt").read_bytes()
        self._quirks()

    def next_day(self, day):
        self.day = day
        today = formatdate(self.web.now() - 3600, usegmt=True)
        self._add_post(self._sources["hugging-face-feed"], today)
        if day % 3 == 0:
            self._add_post(self._sources["openai-feed"], today)
            self.web.add_models("Qwen", [f"Nova-{day}"], day="2026-12-01")
            self.web.add_repositories("QwenLM", [f"nova-{day}"], day="2026-12-01")

    def _leaderboard(self, source):
        self.web.pages[address(source.url)] = (SHARED / "leaderboard/2024-06-25/data/or-bench.html").read_bytes()

    def _document(self, source):
        host, path = urlsplit(source.url)[1:3]
        if host == HUB and path.count("/") == 2 and not path.startswith(("/blog/", "/papers/")):
            self.web.add_model_card(path.strip("/"))
        elif host not in self.web.hosts:
            is_file = path.endswith((".pdf", "-system-card")) or "/static" in path
            self._serve(source.url.replace("/blob/", "/resolve/"), pdf(source.id) if is_file else post(source.id))

    def _hub_org(self, source):
        owner = urlsplit(source.url).path.strip("/")
        self.web.add_models(
            owner, [f"Old-{number}" for number in range(150 if self._is_large(source) else 1)], day="2021-05-01"
        )
        self.web.add_models(owner, ["Nova", "Nova-GGUF"])
        papers = (
            f"[Technical report](https://arxiv.org/abs/2601.{next(self._numbers):05})" for _ in range(PAPERS_IN_A_CARD)
        )
        self.web.add_model_card(f"{owner}/Nova", " ".join(papers))

    def _github_org(self, source):
        """Forks fill its pages, of which a large organisation has three with something recent."""
        owner = urlsplit(source.url).path.strip("/")
        self.web.add_repositories(owner, ["old"], day="2021-05-01")
        for page in range(3 if self._is_large(source) else 1):
            self.web.add_repositories(owner, [f"nova-{page}"])
            self.web.add_repositories(owner, [f"fork-{page}-{number}" for number in range(99)], fork=True)

    def _is_large(self, source):
        return self._seen[source.kind] % 5 == 0

    def _list(self, source):
        if urlsplit(source.url).hostname not in self.web.hosts:
            for ago in range(HUB_BLOG_POSTS if urlsplit(source.url).hostname == HUB else 1, 0, -1):
                self._add_post(source, formatdate(self.web.now() - ago * DAY, usegmt=True))

    def _add_post(self, source, day):
        origin, slug = "https://" + urlsplit(source.url).netloc, next(self._numbers)
        candidates = (origin + path.format(slug) for path in POST_PATHS)
        url = next((x for x in candidates if re.search(source.post_pattern or "", x)), f"{origin}/cards/{slug}.pdf")
        self._serve(url, pdf(f"Card {slug}") if url.endswith(".pdf") else post(f"Introducing Nova {slug}"))
        posts = self._posts.setdefault(source.id, [])
        posts.insert(0, (url, day))

        def index(_):
            if source.kind is SourceType.FEED:
                return feed(*posts)
            if source.kind is SourceType.SITEMAP:
                return sitemap(*(url for url, _ in posts))
            return "<html><body>" + "".join(f'<a href="{url}">A post</a>' for url, _ in posts)

        self.web.pages[address(source.url)] = index

    def _serve(self, url, body):
        """OpenAI's posts are challenged on one day in four."""
        is_moody = url.startswith("https://openai.com/index/")
        self.web.pages[address(url)] = (lambda _: CHALLENGE if self.day % 4 == 1 else body) if is_moody else body

    def _quirks(self):
        pages = self.web.pages
        cards = [url for url in pages if isinstance(url, str) and re.match(r"www\.anthropic\.com/.*-system-card$", url)]
        for url, host in zip(
            cards, ("assets.anthropic.com", "cdn.sanity.io", "www-cdn.anthropic.com") * 9, strict=False
        ):
            file = f"{host}/{url.rpartition('/')[2]}.pdf"
            pages[file], pages[url] = pdf(file), redirect(f"https://{file}", 307)
        pages["api-docs.deepseek.com/robots.txt"] = post("Your first API call")
        pages["deploymentsafety.openai.com/sitemap.xml"] = sitemap("http://localhost:4321/nova")
        pages["deploymentsafety.openai.com/nova"] = post("Nova System Card")
