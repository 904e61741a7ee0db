"""The crawl stage's pages a second, against a bare Scrapy spider on the same loopback site, with delays off.

The stage is all of `crawl_sources`: robots.txt, guards, metadata, snapshots and the database. The bare spider
follows the same feeds and links, and keeps nothing. Each starts a process, and that is timed too.
"""

import argparse
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from orbench_etl.store.home import Home
from tests.support.sites import FILLER, Web, crawl, feed, pdf, post, source

_POSTS_PER_CARD = 10
_BODY = "".join(f"<h2>Part {n}</h2><p>{FILLER * 2} See <a href='/docs/{n}'>the guide</a>.</p>" for n in range(12))


class Speed(NamedTuple):
    a_second: float
    a_cpu_second: float


def serve(connection: Connection, hosts: int, posts: int) -> None:
    """In a process of its own, so that it competes for no interpreter. Answers each question with its pages served."""
    with Web() as web:
        for _ in range(hosts):
            site = web()
            site.pages["/feed.xml"] = feed(*(f"/blog/{number}" for number in range(posts)))
            for number in range(posts):
                name, links = f"Nova {site.port}.{number}", {}
                if number % _POSTS_PER_CARD == 0:
                    links = {"System card": f"/cards/{number}.pdf"}
                    site.pages[f"/cards/{number}.pdf"] = pdf(f"{name} System Card", "July 9, 2026")
                site.pages[f"/blog/{number}"] = post(f"Introducing {name}", links, body=_BODY)
        connection.send([site / "feed.xml" for site in web.sites])
        while connection.recv():
            connection.send(sum(len(site.paths(200)) + len(site.paths(304)) for site in web.sites))
            for site in web.sites:
                site.hits.clear()


def cpu_seconds() -> float:
    """Of this process and its finished children, which the server is not among."""
    return sum(os.times()[:4])


def measure(server: Connection, work: Callable[[], object], pages: int) -> Speed:
    began, used = time.perf_counter(), cpu_seconds()
    work()
    speed = Speed(pages / (time.perf_counter() - began), pages / (cpu_seconds() - used))
    server.send(True)
    if (served := server.recv()) != pages:
        raise SystemExit(f"{served} pages were served, and the site has {pages}.")
    return speed


def one_round(server: Connection, feeds: list[str], pages: int) -> tuple[Speed, Speed, Speed]:
    command = [sys.executable, "-m", "perf.bare_spider", *feeds]
    bare = measure(server, lambda: subprocess.run(command, check=True), pages)
    sources = [source(f"feed-{number}", "feed", url, cap=pages) for number, url in enumerate(feeds)]
    with tempfile.TemporaryDirectory() as folder, Home.open(Path(folder) / "home") as home:
        first, again = (measure(server, lambda: crawl(home, *sources), pages) for _ in range(2))
    return bare, first, again


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hosts", type=int, default=10)
    parser.add_argument("--posts", type=int, default=200, help="on each host")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    pages = options.hosts * (1 + options.posts + len(range(0, options.posts, _POSTS_PER_CARD)))
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=(theirs, options.hosts, options.posts), daemon=True).start()
    feeds = ours.recv()
    rounds = [one_round(ours, feeds, pages) for _ in range(options.rounds)]
    print(f"{pages} pages on {options.hosts} hosts, median of {options.rounds} rounds. The goal is a ratio of 0.8.")
    for unit, speeds in zip(
        ("second", "CPU second"), zip(*(zip(*each, strict=True) for each in rounds), strict=True), strict=True
    ):
        bare, first, again = map(statistics.median, zip(*speeds, strict=True))
        ratio = statistics.median(stage / spider for spider, stage, _ in speeds)
        print(f"pages a {unit}: bare {bare:.0f}, stage {first:.0f}, stage unchanged {again:.0f}; ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
