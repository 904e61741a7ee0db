"""Every kind of source, in one crawl of loopback sites that behave as the real ones do."""

import gzip
import json
from datetime import date
from types import SimpleNamespace

import pytest

from orbench_etl.store.home import Home
from tests.support.crawls import documents, health
from tests.support.sites import Answer, Web, crawl, feed, pdf, post, redirect, sitemap, source

ATOM = '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">{}</feed>'


def with_posts(site, *paths):
    site.pages |= {path: post(f"Post {path} of {site.port}") for path in paths}
    return site


def card(name):
    return f"---\nlicense: mit\n---\n# {name}\n\nA model for chat and code.\n"


def papers(total, *ids):
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/{each}</id><title>Paper {each}</title><link href='https://arxiv.org/abs/{each}'/>"
        "<published>2099-06-12T10:00:00Z</published></entry>"
        for each in ids
    )
    return ATOM.format(f"<opensearch:totalResults>{total}</opensearch:totalResults>{entries}")


def hub(web, cdn):
    site = web()
    models = [
        {"id": "lab/Nova-2", "createdAt": "2099-04-09T03:37:12.000Z", "tags": ["fp8"]},
        {"id": "lab/Nova-2-GGUF"},
        {"id": "lab/Nova-2-turbo", "tags": ["base_model:quantized:lab/Nova-2"]},
        {"id": "lab/Nova-1-FP8"},
        {"id": "lab/Gated"},
    ]
    site.pages |= {
        "/api/models": Answer(json.dumps(models), headers={"Link": f'<{site / "api/models?cursor=a%3D"}>; rel="next"'}),
        "/api/models?cursor=a%3D": json.dumps([{"id": "lab/Nova-1"}, {"id": "lab/Only-FP8"}, {"id": "../x"}, 7]),
        "/lab/Nova-2/resolve/main/README.md": redirect("/api/resolve-cache/models/lab/Nova-2/abc/README.md", 307),
        "/api/resolve-cache/models/lab/Nova-2/abc/README.md": card("Nova 2"),
        "/lab/Nova-1/resolve/main/README.md": redirect(cdn / "readme?X-Amz-Signature=1"),
        "/lab/Only-FP8/raw/main/README.md": card("Only"),
        "/lab/Gated/resolve/main/README.md": Answer(status=401, headers={"X-Error-Code": "GatedRepo"}),
    }
    return site


def github(web):
    site = web()
    first = [{"full_name": "lab/nova", "default_branch": "dev", "html_url": "https://github.com/lab/nova"}]
    site.pages |= {
        "/orgs/lab/repos": Answer(
            json.dumps(first), headers={"Link": f'<{site / "orgs/lab/repos?page=2"}>; rel="next"'}
        ),
        "/orgs/lab/repos?page=2": json.dumps([{"full_name": "lab/forked", "fork": True}]),
        "/lab/nova/raw/dev/README.md": f"# Nova\n\n[Tech report]({site / 'lab/nova/blob/dev/report.pdf'})\n",
        "/lab/nova/raw/dev/report.pdf": Answer(pdf("Nova"), headers={"Content-Type": "application/octet-stream"}),
    }
    return site


def arxiv(web):
    later = [papers(2), papers(2, "2606.00002v3")]
    site = web({"/pdf/2606.00001v1": pdf("First paper"), "/pdf/2606.00002v3": pdf("Second paper")})
    site.pages["/api/query"] = lambda hit: later.pop(0) if "start=1" in hit.path else papers(2, "2606.00001v1")
    return site


def script_listing(web):
    data = json.dumps({"posts": [{"slug": {"current": name}, "publishedOn": "2099-02-17T18:00Z"} for name in "ab"]})
    chunks = "".join(f"<script>self.__next_f.push([1,{json.dumps(part)}])</script>" for part in (data[:30], data[30:]))
    router = {"list": [{"ArticleMeta": {"PublishDate": 4102444800000}, "Content": {"Title": "C", "TitleKey": "c"}}]}
    site = web(
        {
            "/news": f"<html><body><a href='/news/a'>A</a>{chunks}</body></html>",
            "/en/blog": f"<html><body><script>window._ROUTER_DATA = {json.dumps(router)};</script></body></html>",
            "/shell": '<html><body><div id="root"></div><script src="/app.js"></script></body></html>',
        }
    )
    return with_posts(site, "/news/a", "/news/b", "/en/blog/c")


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    with (
        Web() as web,
        Home.open(tmp_path_factory.mktemp("discovery") / "home") as home,
        pytest.MonkeyPatch.context() as env,
    ):
        env.setenv("HF_TOKEN", "hub-secret")
        env.setenv("GITHUB_TOKEN", "github-secret")
        home.settings = home.settings.model_copy(update={"crawl_delay": 0})
        cdn, wrong_host = web({"/readme": card("Nova 1")}), web()
        maps = with_posts(web(), "/blog/gz", "/blog/relative", "/blog/wrong", "/blog/html", "/blog/en", "/fr/blog/en")
        maps.pages |= {
            "/sitemap.xml": sitemap(maps / "a.xml.gz", "/sitemap.xml/release/", "/sitemap.xml?page=2", index=True),
            "/a.xml.gz": gzip.compress(sitemap(maps / "blog/gz", maps / "fr/blog/en", maps / "blog/en").encode()),
            "/sitemap.xml/release/": sitemap("/blog/relative", wrong_host / "blog/wrong", "/careers/", "/"),
            "/sitemap.xml?page=2": Answer(sitemap(maps / "blog/html"), headers={"Content-Type": "text/html"}),
        }
        blog = with_posts(web(), "/blog/1", "/blog/2", "/atom/1", "/old", "/new/1", "/new/2", "/new/3", "/stale")
        blog.pages |= {
            "/blog/": "<html><nav><a href='/product'>P</a></nav><a href='1'>One</a> <a href='?page=2'>Older</a></html>",
            "/blog/?page=2": "<html><ul><li><a href='/blog/2'>Two</a> <time datetime='2099-03-04'></time></ul>",
            "/atom.xml": gzip.compress(ATOM.format("<entry><title>A</title><link href='/atom/1'/></entry>").encode()),
            "/bounded.xml": feed(
                ("/old", "01 Jan 2019 00:00 GMT"), *((f"/new/{n}", f"0{n} Jan 2099") for n in (1, 2, 3))
            ),
            "/stale.xml": feed(("/stale", "Tue, 23 Jan 2024 04:00:00 +0800")),
            "/guessed.xml": post("Our blog"),
        }
        sites = SimpleNamespace(hub=hub(web, cdn), github=github(web), arxiv=arxiv(web), scripts=script_listing(web))
        summary = crawl(
            home,
            source("maps", "sitemap", maps / "sitemap.xml"),
            source("paged", "listing", blog / "blog/"),
            source("atom", "feed", blog / "atom.xml", lab="a-new-lab"),
            source("bounded", "feed", blog / "bounded.xml", cap=2),
            source("stale", "feed", blog / "stale.xml"),
            source("guessed", "feed", blog / "guessed.xml"),
            source("next", "listing", sites.scripts / "news"),
            source("router", "listing", sites.scripts / "en/blog"),
            source("shell", "listing", sites.scripts / "shell"),
            source("hub", "hub_org", sites.hub / "lab", document_hosts=[cdn.host]),
            source("github", "github_org", sites.github / "lab"),
            source("arxiv", "arxiv", sites.arxiv / "api/query?search_query=au:lab"),
        )
        yield SimpleNamespace(
            **vars(sites), home=home, summary=summary, cdn=cdn, wrong_host=wrong_host, health=health(home)
        )


@pytest.mark.parametrize(
    ("source_id", "paths"),
    [
        ("maps", {"/blog/gz", "/blog/relative", "/blog/wrong", "/blog/html", "/blog/en"}),
        ("paged", {"/blog/1", "/blog/2"}),
        ("atom", {"/atom/1"}),
        ("next", {"/news/a", "/news/b"}),
        ("router", {"/en/blog/c"}),
        ("hub", {"/lab/Nova-2", "/lab/Nova-1", "/lab/Only-FP8"}),
        ("github", {"/lab/nova", "/lab/nova/blob/dev/report.pdf"}),
        ("arxiv", {"/abs/2606.00001", "/abs/2606.00002"}),
    ],
)
def test_each_kind_finds_its_documents_with_no_pattern(crawled, source_id, paths):
    assert set(documents(crawled.home, source_id)) == paths
    assert crawled.health[source_id].outcome == "ok"


def test_a_sitemaps_wrong_host_is_never_requested(crawled):
    assert crawled.wrong_host.hits == []


def test_a_listing_dates_a_post_that_prints_no_date(crawled):
    found = documents(crawled.home)
    assert [found[path].published for path in ("/blog/1", "/blog/2")] == [None, date(2099, 3, 4)]


def test_the_start_date_and_the_cap_are_reported(crawled):
    assert set(documents(crawled.home, "bounded")) == {"/new/3", "/new/2"}
    assert "Skipped 1 from before the start date" in crawled.summary.notes["bounded"]
    assert "cap of 2" in crawled.health["bounded"].detail


def test_quantised_copies_are_counted_and_a_gated_card_is_listed(crawled):
    assert "3 quantised copies" in crawled.summary.notes["hub"]
    assert crawled.health["hub"].unfetched == 1
    nova = documents(crawled.home)["/lab/Nova-2"]
    assert (nova.kind, nova.about, nova.published) == ("model_card", ["Nova-2"], date(2099, 4, 9))


def test_a_token_goes_only_to_its_own_host(crawled):
    def tokens(site):
        return {hit.headers.get("authorization") for hit in site.hits if hit.path != "/robots.txt"}

    assert tokens(crawled.hub) == {"Bearer hub-secret"}
    assert tokens(crawled.github) == {"Bearer github-secret"}
    assert tokens(crawled.cdn) == tokens(crawled.arxiv) == {None}


def test_outcomes_are_honest(crawled):
    outcomes = {name: crawled.health[name].outcome for name in ("stale", "guessed", "shell")}
    assert outcomes == {"stale": "gone_quiet", "guessed": "failed", "shell": "needs_javascript"}
    assert set(crawled.summary.failures) == {"guessed", "shell"}
    assert "web page, not a feed" in crawled.summary.failures["guessed"]


def test_a_lab_that_the_catalog_lacks_works_and_is_pointed_out(crawled):
    assert documents(crawled.home)["/atom/1"].lab_id == "a-new-lab"
    assert "not in the catalog" in crawled.summary.notes["atom"]
