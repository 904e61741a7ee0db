"""Sources with `render: true`, in real Chromium. Every address that a page here names is one of the test's own."""

import shutil
from types import SimpleNamespace

import pytest

from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.review.queries import list_claims
from orbench_etl.pipeline.sources import planning
from orbench_etl.store.home import Home
from orbench_etl.store.tables.documents import Revision
from tests.support.crawls import documents, health
from tests.support.sites import FILLER, Answer, Web, crawl, post, redirect, source

TABLE = (
    "<table><tr><th>Model</th><th>OR-Bench over-refusal rate (%)</th></tr><tr><td>GPT-4o</td><td>6.7</td></tr></table>"
)
ARTICLE = f"<h1>Introducing Növa</h1><p>{FILLER}</p>{TABLE}"
SCRIPT = {"Content-Type": "text/javascript"}
UTF8 = {"Content-Type": "text/html; charset=utf-8"}


def shell(script, head=""):
    fill = "const fill = reply => reply.text().then(html => { document.getElementById('root').innerHTML = html });"
    body = f"<div id='root'></div><script>{fill}{script}</script>"
    return f"<!doctype html><html><head>{head}</head><body>{body}</body></html>"


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    pytest.importorskip("scrapy_playwright", reason="the browser extra is not installed")
    if not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        pytest.skip("no chromium on PATH")
    with Web() as web, Home.open(tmp_path_factory.mktemp("browser") / "home") as home:
        unlisted, api = web(), web({"/nova": Answer(ARTICLE, headers={**UTF8, "Set-Cookie": "visitor=1"})})
        unlisted.everything = "Not to be asked."
        strays = f"""
            fetch('{unlisted / "fetch"}'); fetch('/to-unlisted'); fetch('/private/data');
            new Image().src = '{unlisted / "image"}';
            navigator.sendBeacon('{unlisted / "beacon"}'); new WebSocket('ws://{unlisted.host}/socket');
            new EventSource('{unlisted / "events"}'); window.open('{unlisted / "popup"}');
            new Worker(URL.createObjectURL(new Blob(["fetch('{unlisted / "worker"}')"])));
            document.body.append(Object.assign(document.createElement('iframe'), {{src: '{unlisted / "frame"}'}}));
            fetch('{api / "nova"}', {{method: 'POST', body: 'id=7'}}).then(fill)
                .then(() => location = '{unlisted / "away"}');
        """
        head = f"<meta charset='windows-1252'><link rel='prefetch' href='{unlisted / 'next'}'>"
        head += "<script src='/app.js'></script>"
        site = web(
            {
                "/robots.txt": "User-agent: *\nDisallow: /private",
                "/app.js": Answer("window.app = 1", headers=SCRIPT),
                "/news": shell("fetch('/list').then(fill)", head),
                "/list": "<a href='/news/nova'>Introducing Nova</a>",
                "/news/nova": shell(strays, head),
                "/to-unlisted": redirect(unlisted / "redirected"),
                "/challenge": shell("fetch('/solved').then(fill)", "<title>Just a moment...</title>"),
                "/blocked": Answer(shell("fetch('/solved').then(fill)"), 403),
                "/down": post("Down", body="<div id='root'></div><script>fetch('/down-data')</script>"),
                "/down-data": Answer(status=503),
                "/empty": shell(f"fetch('{unlisted / 'data'}').then(fill)"),
            }
        )
        leaving = f"""
            <form action='{unlisted / "form"}'><button></button></form>
            <script>location = '{unlisted / "away"}'</script><script>document.forms[0].submit()</script>
            <script>document.querySelector('button').click()</script><script>stop()</script><p>The last words.</p>
        """
        site.pages["/leaving"] = post("Leaving", body=leaving)
        news = source("news", "listing", site / "news", render=True, document_hosts=[api.host])
        single = ("challenge", "blocked", "down", "empty", "leaving")
        others = (source(x, "document", site / x, render=True) for x in single)
        crawl(home, news, *others)
        read_documents(home)
        yield SimpleNamespace(home=home, site=site, api=api, unlisted=unlisted, health=health(home), news=news)


def test_a_table_that_a_script_fetches_gives_its_claim(crawled):
    assert [(claim["model_label"], claim["value"]) for claim in list_claims(crawled.home)] == [("GPT-4o", "6.7")]
    assert [hit.body for hit in crawled.api.hits if hit.path == "/nova"] == [b"id=7"]


def test_the_snapshot_is_the_rendered_page_and_says_so(crawled):
    [document] = documents(crawled.home, "news").values()
    snapshot = crawled.home.snapshots.get(document.sha256).decode()
    assert document.title == "Introducing Növa"
    assert "<td>6.7</td>" in snapshot
    assert "rendered in a browser" in snapshot
    with crawled.home.read() as session:
        assert session.get_one(Revision, (document.id, document.sha256)).rendered


def test_a_page_whose_script_leaves_before_it_has_loaded_is_archived_whole(crawled):
    assert crawled.health["leaving"].outcome == "ok"
    assert b"The last words." in crawled.home.snapshots.get(documents(crawled.home)["/leaving"].sha256)


def test_no_request_leaves_the_sources_hosts_or_breaks_robots_txt(crawled):
    assert crawled.unlisted.hits == []
    assert "/to-unlisted" in crawled.site.paths()
    assert "/private/data" not in crawled.site.paths()
    assert crawled.unlisted.host in crawled.health["news"].detail


def test_the_browsers_requests_are_the_crawlers_own(crawled):
    hits = crawled.site.hits + crawled.api.hits
    assert all(hit.headers["user-agent"].startswith("orbench-etl/") and "cookie" not in hit.headers for hit in hits)


def test_a_block_is_never_handed_to_the_browser(crawled):
    assert [crawled.health[name].outcome for name in ("challenge", "blocked")] == ["blocked"] * 2
    assert "/solved" not in crawled.site.paths()


def test_a_page_that_lacks_its_data_is_not_archived(crawled):
    assert "/down-data" in crawled.health["down"].detail
    assert crawled.health["empty"].outcome == "needs_javascript"
    assert crawled.unlisted.host in crawled.health["empty"].detail


@pytest.mark.slow
def test_new_data_behind_the_same_shell_is_a_revision(crawled):
    crawled.api.pages["/nova"] = Answer(ARTICLE.replace("6.7", "7.1"), headers=UTF8)
    assert crawl(crawled.home, crawled.news).new_revisions == 1


def test_without_the_extra_or_the_browser_the_source_says_what_to_install(home, web, monkeypatch):
    site = web()
    rendered = source("news", "listing", site / "news", render=True)
    home.settings = home.settings.model_copy(update={"chromium_path": home.path / "no-such-program"})

    monkeypatch.setattr(planning, "find_spec", lambda _: True)
    assert "no Chromium was found" in crawl(home, rendered).failures["news"]
    monkeypatch.setattr(planning, "find_spec", lambda _: None)
    assert "EXTRAS=browser" in crawl(home, rendered).failures["news"]
    assert site.hits == []
