"""robots.txt, delays, rate limits and blocks."""

import time
from itertools import pairwise
from types import SimpleNamespace

import pytest

from orbench_etl.crawl.http.rate_headers import wait_asked
from orbench_etl.crawl.http.robots import Rules
from orbench_etl.store.home import Home
from tests.support.crawls import documents, health, unfetched
from tests.support.sites import Answer, Web, crawl, feed, pdf, post, redirect, source

CHALLENGE = Answer("Just a moment", 403, {"cf-mitigated": "challenge"})


def blog(web, count, robots=None, seconds=0):
    site = web({"/robots.txt": robots})
    paths = [f"/blog/{site.port}-{number}" for number in range(count)]
    site.pages |= {path: Answer(post(f"Post {path}"), seconds=seconds) for path in paths} | {"/feed.xml": feed(*paths)}
    return site


def limited(web, answer):
    site = blog(web, 1)
    site.pages["/feed.xml"] = [answer, site.pages["/feed.xml"]]
    return site


def gaps(site):
    return [later.at - earlier.at for earlier, later in pairwise(site.hits)]


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    with Web() as web, Home.open(tmp_path_factory.mktemp("politeness") / "home") as home:
        home.settings = home.settings.model_copy(update={"contact": "curator@example.org", "crawl_timeout": 1})
        used_up = {"x-ratelimit-remaining": 0}
        sites = {
            "scrapy": blog(web, 1, "User-agent: *\nAllow: /\n\nUser-agent: Scrapy\nDisallow: /"),
            "robots-down": blog(web, 1, Answer(status=503)),
            "robots-html": blog(web, 1, post("Our documentation")),
            "delayed": blog(web, 3, "User-agent: *\nCrawl-delay: 0.3"),
            "busy": blog(web, 20, seconds=0.05),
            "retry-after": limited(web, Answer(status=503, headers={"Retry-After": 1})),
            "hub-limit": limited(web, Answer(status=429, headers={"RateLimit": '"api";r=0;t=2'})),
            "github-limit": limited(
                web, lambda _: Answer(status=403, headers=used_up | {"x-ratelimit-reset": int(time.time()) + 2})
            ),
            "long-wait": limited(web, Answer(status=429, headers={"Retry-After": 3600})),
            "challenged": limited(web, CHALLENGE),
            "suspected": limited(web, Answer(status=400)),
            "silent": limited(web, Answer(seconds=3)),
            "pages-blocked": blog(web, 30),
        }
        sites["pages-blocked"].pages |= {path: CHALLENGE for path in sites["pages-blocked"].pages if "blog" in path}
        manual = web({"/card.pdf": pdf("Card")})
        queued = web({"/robots.txt": Answer("User-agent: *\nDisallow: /private", seconds=0.3), "/open": post("Open")})
        queued.pages |= {"/to-private": redirect("/private/x"), "/to-manual": redirect(manual / "card.pdf")}
        paths = [*(f"private/{number}" for number in range(30)), "open", "to-private", "to-manual"]
        entries = [
            *(source(name, "feed", site / "feed.xml") for name, site in sites.items()),
            *(source(path, "document", queued / path, document_hosts=[manual.host]) for path in paths),
            source("manual", "listing", manual / "blog", access="manual", terms="Ask first."),
            source("off", "feed", manual / "feed.xml", access="manual", enabled=False),
        ]
        summary = crawl(home, *entries)
        yield SimpleNamespace(**locals(), health=health(home))


def test_no_disallowed_url_is_requested_even_among_many_queued_at_the_start(crawled):
    assert sorted(crawled.queued.paths()) == ["/open", "/robots.txt", "/to-manual", "/to-private"]
    assert {crawled.health[name].outcome for name in ("private/0", "private/29", "to-private")} == {"disallowed"}


def test_the_rules_for_scrapy_hold(crawled):
    assert crawled.sites["scrapy"].paths() == ["/robots.txt"]
    assert crawled.health["scrapy"].outcome == "disallowed"


def test_a_host_whose_robots_file_is_down_is_left_alone_and_one_that_sends_html_is_not(crawled):
    assert set(crawled.sites["robots-down"].paths()) == {"/robots.txt"}
    assert [crawled.health[name].outcome for name in ("robots-down", "robots-html")] == ["failed", "ok"]


def test_a_manual_host_is_never_requested_even_through_a_redirect(crawled):
    assert crawled.manual.hits == []
    assert (crawled.health["manual"].outcome, "off" in crawled.health) == ("manual", False)
    assert "Ask first." in crawled.health["manual"].detail
    assert "manual" not in crawled.summary.failures


def test_the_user_agent_is_honest_and_names_the_contact(crawled):
    [agent] = {hit.headers["user-agent"] for site in crawled.sites.values() for hit in site.hits}
    assert agent.startswith("orbench-etl/")
    assert "curator@example.org" in agent
    assert "Scrapy" in agent


def test_crawl_delay_is_obeyed_and_connections_are_limited(crawled):
    assert len(gaps(crawled.sites["delayed"])) == 4
    assert min(gaps(crawled.sites["delayed"])) >= 0.3
    assert crawled.sites["busy"].most_at_once <= 4


@pytest.mark.parametrize(("name", "seconds"), [("retry-after", 1), ("hub-limit", 2), ("github-limit", 1)])
def test_a_rate_limit_is_waited_out(crawled, name, seconds):
    assert gaps(crawled.sites[name])[1] >= seconds
    assert crawled.health[name].outcome == "ok"


def test_a_long_wait_holds_into_the_next_crawl(crawled):
    site = crawled.sites["long-wait"]

    again = crawl(crawled.home, source("long-wait", "feed", site / "feed.xml"))

    assert site.paths() == ["/robots.txt", "/feed.xml"]
    assert "wants none before" in crawled.summary.failures["long-wait"]
    assert "wants none before" in again.failures["long-wait"]


@pytest.mark.parametrize("name", ["challenged", "suspected"])
def test_a_block_is_recorded_and_not_tried_again(crawled, name):
    assert crawled.sites[name].paths() == ["/robots.txt", "/feed.xml"]
    assert crawled.health[name].outcome == "blocked"


def test_a_source_whose_every_page_is_blocked_is_blocked_and_soon_left_alone(crawled):
    assert crawled.health["pages-blocked"].outcome == "blocked"
    assert sum(each.source_id == "pages-blocked" for each in unfetched(crawled.home).values()) == 30
    assert len(crawled.sites["pages-blocked"].hits) < 20


def test_a_silent_host_fails_alone(crawled):
    assert "did not answer in time" in crawled.summary.failures["silent"]
    assert len(documents(crawled.home, "busy")) == 20


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("User-agent: orbench-etl\nDisallow: /blog", False),
        ("User-agent: scrapy/2.0\nDisallow: /", False),
        ("User-agent: Scrapy\nCrawl-delay: 1\n\nUser-agent: *\nDisallow: /", False),
        ("User-agent: orbench-etl\nAllow: /\n\nUser-agent: *\nDisallow: /", True),
        ("User-agent: Other\nDisallow: /", True),
    ],
)
def test_whose_rules_hold(text, allowed):
    assert Rules(text).allows("https://lab.test/blog/a") is allowed


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": "Fri, 01 Jan 2027 00:00:30 GMT", "date": "Fri, 01 Jan 2027 00:00:00 GMT"}, 30),
        ({"retry-after": "soon"}, None),
        ({"ratelimit": '"api";r=499;t=55'}, None),
        ({"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1"}, 0),
        ({"x-ratelimit-remaining": "0", "x-ratelimit-reset": "99999999999", "retry-after": "5"}, 5),
    ],
)
def test_the_wait_that_headers_ask_for(headers, seconds):
    assert wait_asked(headers) == seconds
