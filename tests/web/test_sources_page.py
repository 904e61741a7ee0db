"""The sources page after a real crawl: each failure's cause, its remedy, and that the remedy works."""

import re

from orbench_etl.domain.sources import FetchOutcome
from orbench_etl.web.labels import REMEDIES
from tests.support.cards import card, only_claim
from tests.support.desk import DeskClient, Page
from tests.support.sites import Answer, Web, crawl, feed, post, source

SHELL = "<!doctype html><html><body><div id='root'></div><script src='/app.js'></script></body></html>"
ADVICE = {
    "blocked": "The site refuses crawlers",
    "closed": "The site asks not to be crawled",
    "gone": "a curator must correct the source",
    "shell": "Save the page in your browser",
}


def entries(ada):
    rows = ada.open("/review/sources").soup.select("main > .entries > li")
    return {row.b.text: row for row in rows}


def upload_from(ada, entry, data):
    form = Page(ada.client, ada.client.get(entry.select_one("a[href^='/review/upload']")["href"]))
    return form.submit("/upload", files={"file": ("saved.md", data)})


def test_every_failure_has_a_remedy():
    assert {each for each in FetchOutcome if each.is_failure} <= set(REMEDIES)


def test_a_failed_source_says_what_to_do_and_is_no_longer_failed_once_that_is_done(home):
    with Web() as web:
        site = web(
            {
                "/robots.txt": "User-agent: *\nDisallow: /closed",
                "/blocked": Answer(status=403),
                "/shell": SHELL,
                "/feed.xml": feed("/blog/nova"),
                "/blog/nova": post("Introducing Nova", {"System card": "/closed/card.pdf"}),
            }
        )
        crawl(home, source("a-feed", "feed", site / "feed.xml"), *(source(x, "document", site / x) for x in ADVICE))
    ada = DeskClient(home, "Ada")
    shown = entries(ada)
    assert list(shown) == [*ADVICE, "a-feed"]
    assert all(advice in shown[name].text for name, advice in ADVICE.items())
    assert not re.search("orbench |`|--", ada.open("/review/sources").text())

    upload_from(ada, shown["blocked"], b"The wrong file.").submit("/set-aside")
    assert "4 failing" in ada.open("/review/sources").text(".heading")
    for number, name in enumerate(ADVICE):
        upload_from(ada, shown[name], card({"Muse Spark": f"{number}.5"}))
        assert only_claim(home, value=f"{number}.5", lab="meta")["url"] == site / name
    [linked] = ada.open("/review/sources").soup.select("#unfetched li")
    upload_from(ada, linked, card({"Muse Spark": "9.5"}))

    assert ada.open("/review/sources").text(".heading p") == "5 sources, none failing."
