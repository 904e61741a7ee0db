"""In a real browser and on each kind of host, a link of an earlier release lands on its claim or on its notice."""

import json
import re
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin

import fsspec
import pytest

from orbench_etl.pipeline.release.publish import prune_releases, publish, roll_back
from orbench_etl.pipeline.review.decisions import withdraw
from orbench_etl.store.home import Home
from orbench_etl.store.site import Site
from tests.support.browser import browser, new_page  # noqa: F401
from tests.support.cards import only_claim
from tests.support.desk import served
from tests.support.ledgers import ledger
from tests.support.published import correct_value, publish_a_board_and_a_card, release

pytestmark = pytest.mark.slow


class QuietHandler(SimpleHTTPRequestHandler):
    def end_headers(self):
        """As GitHub Pages does: for ten minutes, a browser shows its copy of any file without asking."""
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(params=["serve", "static", "s3"])
def hosted(request, tmp_path, monkeypatch):
    """A home, and the address of the top of its site."""
    if request.param == "s3":
        bucket = request.getfixturevalue("bucket")
        monkeypatch.setenv("ORBENCH_SITE_URL", f"{bucket}/site")
        name = bucket.removeprefix("s3://")
        anyone_reads = {
            "Effect": "Allow",
            "Principal": "*",
            "Action": "s3:GetObject",
            "Resource": f"arn:aws:s3:::{name}/*",
        }
        policy = json.dumps({"Version": "2012-10-17", "Statement": [anyone_reads]})
        fsspec.filesystem("s3", skip_instance_cache=True).call_s3("put_bucket_policy", Bucket=name, Policy=policy)
    with Home.open(tmp_path / "home") as home:
        if request.param == "s3":
            yield home, f"{request.getfixturevalue('s3_endpoint')}/{name}/site/"
        elif request.param == "serve":
            with served(home) as url:
                yield home, f"{url}/"
        else:
            with static_host(tmp_path) as url:
                yield home, f"{url}/home/site/"


def test_every_link_of_an_earlier_release_lands(hosted, new_page):  # noqa: F811
    (home, top), page = hosted, new_page()
    site, first = Site(home.site_url), publish_a_board_and_a_card(home).release_id
    published = b"".join(site.read(first, name) for name in ("index.html", "feed.xml")).decode()
    links = sorted(set(re.findall(r'href="((?:evidence-or-bench|changes)\.html#[\w-]+)"', published)))
    time.sleep(1)  # A plain server tells two versions of a file apart by whole seconds.
    withdrawn, corrected = (only_claim(home, value=value)["id"] for value in ("30.1", "92.6"))

    def landing(link):
        page.goto("about:blank")
        page.goto(urljoin(top, link), wait_until="commit")
        target = page.locator(f"[id='{link.partition('#')[2]}']:target")
        target.wait_for()
        page.wait_for_load_state("networkidle")
        assert 0 <= target.bounding_box()["y"] < page.viewport_size["height"]
        return target.inner_text()

    assert "Approved by" in landing(f"evidence-or-bench.html#{withdrawn}")
    withdraw(home, {withdrawn: None}, "tester")
    right = correct_value(home, "92.6", "92.7")
    second = publish(home).release_id

    assert len(links) == 9
    assert "was withdrawn" in landing(f"evidence-or-bench.html#{withdrawn}")
    said = {link.partition("#")[2]: landing(link) for link in links}
    assert "was withdrawn" in said[withdrawn] and "corrected from 92.6 to 92.7" in said[corrected]
    assert sum("Approved by" in text for text in said.values()) == 6

    assert "Approved by" in landing(f"releases/{first}/evidence-or-bench.html#{withdrawn}")
    page.get_by_role("link", name="See this page in the latest release").click()
    assert "was withdrawn" in page.locator(".retired:target").inner_text()

    roll_back(home)
    assert "rolled back" in landing(f"evidence-or-bench.html#{right}")
    assert "1 score corrected" in landing(f"releases/{first}/changes.html#{second}")
    publish(home, undo_rollback=True)
    assert prune_releases(home, 1) == [first]
    assert "was withdrawn" in landing(f"releases/{first}/evidence-or-bench.html#{withdrawn}")
    page.goto(f"{top}index.html?view=official", wait_until="commit")
    page.locator("#ranking-official").wait_for()


def test_s3_tells_caches_to_ask_again_for_all_that_is_replaced_in_place(bucket):
    release(Site(f"{bucket}/site"), ledger())
    files = fsspec.filesystem("s3", skip_instance_cache=True)
    for name in ("latest.json", "feed.xml", "index.html"):
        head = files.call_s3("head_object", Bucket=bucket.removeprefix("s3://"), Key=f"site/{name}")
        assert head["CacheControl"] == "no-cache"
