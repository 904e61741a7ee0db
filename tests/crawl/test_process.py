"""The crawl's process lives and dies with its parent, and a broken crawl is taken up where it stopped."""

import signal
import subprocess
import sys
import threading

import psutil
import pytest

from orbench_etl.pipeline.sources import state
from tests.support.crawls import documents
from tests.support.sites import Answer, crawl, feed, post, source, sources_file

PARENT = """
import sys
from pathlib import Path
from orbench_etl.catalog.sources import load_sources
from orbench_etl.pipeline.sources.crawl import crawl_sources
from orbench_etl.store.home import Home
crawl_sources(Home.open(Path(sys.argv[1])), load_sources(None, Path(sys.argv[2])))
"""


@pytest.mark.parametrize("stop", [pytest.param(signal.SIGINT, marks=pytest.mark.slow), signal.SIGKILL])
def test_the_crawler_ends_with_its_parent(home, web, tmp_path, stop):
    asked = threading.Event()
    site = web({"/feed.xml": lambda _: asked.set() or Answer(seconds=60)})
    file = sources_file(tmp_path, source("blog", "feed", site / "feed.xml"))
    with subprocess.Popen([sys.executable, "-c", PARENT, home.path, file], stderr=subprocess.DEVNULL) as parent:
        assert asked.wait(60)
        [crawler] = psutil.Process(parent.pid).children()

        parent.send_signal(stop)

    _, alive = psutil.wait_procs([crawler], timeout=5)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)


def test_no_validator_is_kept_for_a_body_that_was_not_ingested(home, web, monkeypatch):
    site = web({"/feed.xml": feed("/a"), "/a": post("A")})
    blog = source("blog", "feed", site / "feed.xml")

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(state, "ingest_all", interrupt)
        crawl(home, blog)
    crawl(home, blog)

    assert set(documents(home)) == {"/a"}


def test_a_crawler_that_is_killed_fails_its_sources_in_plain_words(home, web):
    def kill_the_crawler(_):
        [crawler] = [child for child in psutil.Process().children() if "orbench_etl.crawl" in child.cmdline()]
        crawler.kill()

    site = web({"/feed.xml": kill_the_crawler})

    summary = crawl(home, source("blog", "feed", site / "feed.xml"))

    assert "The crawler stopped" in summary.failures["blog"]
