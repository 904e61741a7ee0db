"""The Hub, GitHub and arXiv under their own names and rules, on a simulated clock."""

from itertools import pairwise
from types import SimpleNamespace

import pytest

from orbench_etl.crawl import services
from orbench_etl.pipeline.sources.health import unchecked_documents
from orbench_etl.store.home import Home
from tests.support.cards import board
from tests.support.crawls import documents, health, unfetched
from tests.support.real_web.server import GITHUB_API, HUB, serving
from tests.support.sites import Answer, crawl, feed, pdf, post, redirect, source

RAW = "raw.githubusercontent.com"
LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"
BOARD = source("board", "leaderboard", f"https://{HUB}/spaces/a/b/raw/main/board.html", benchmark="or-bench")
DAY = 24 * 3600


@pytest.fixture
def real_web(tmp_path):
    with serving(tmp_path) as web:
        yield web


def add_blog(web, host, count):
    paths = [f"/blog/post-{number}" for number in range(count)]
    web.pages |= {host + path: post(f"Post {host}{path}") for path in paths} | {f"{host}/feed.xml": feed(*paths)}
    return source(host, "feed", f"https://{host}/feed.xml")


def gaps(web, start):
    return [later.at - earlier.at for earlier, later in pairwise(x for x in web.asked if x.url.startswith(start))]


def test_an_empty_bucket_holds_back_only_its_own_requests_and_never_a_board(home, real_web):
    home.settings = home.settings.model_copy(update={"crawl_delay": 1})
    blog, hub = add_blog(real_web, HUB, 12), source("hub", "hub_org", f"https://{HUB}/lab")
    real_web.add_models("lab", [f"Nova-{number}" for number in range(12)])
    real_web.pages[BOARD["url"].removeprefix("https://")] = board({"GPT-4o": "6.8"})
    real_web.use((HUB, "pages"), 100, 300, requests=90)

    first = crawl(home, blog, hub, BOARD)

    assert real_web.urls()[:2] == [f"{HUB}/robots.txt", f"{HUB}/spaces/a/b/raw/main/board.html"]
    assert (len(documents(home, "hub")), len(documents(home, HUB))) == (12, 4)
    assert {each.outcome for each in unfetched(home).values()} == {"deferred"}
    assert "8 of its addresses wait for a later run" in first.notes[HUB]

    at_once = crawl(home, blog, BOARD)
    assert at_once.by_source == {"board": "unchanged", HUB: "deferred"}

    real_web.wait(300)
    later = crawl(home, blog)
    assert (len(documents(home, HUB)), unfetched(home), unchecked_documents(home)) == (12, {}, [])
    assert (first.failures, later.failures, real_web.offences) == ({}, {}, [])


@pytest.mark.slow
def test_without_a_token_github_sources_take_turns_and_with_one_they_do_not(home, real_web, monkeypatch):
    sources = [source(f"lab{number}", "github_org", f"https://github.com/lab{number}") for number in range(35)]
    for each in sources:
        real_web.add_repositories(each["id"], ["nova"])

    first = crawl(home, *sources)
    real_web.wait(DAY)
    with real_web.clock():
        second = crawl(home, *sources)
    monkeypatch.setenv("GITHUB_TOKEN", "a-token")
    third = crawl(home, *sources)

    assert (first.outcomes, first.failures) == ({"ok": 30, "deferred": 5}, {})
    assert "GITHUB_TOKEN" in first.notes["lab34"]
    assert second.outcomes == {"ok": 5, "unchanged": 25, "deferred": 5}
    assert (third.outcomes, real_web.offences) == ({"unchanged": 35}, [])


@pytest.mark.slow
def test_paging_stops_at_what_is_known_once_nothing_older_waits(home, real_web):
    url = f"https://{GITHUB_API}/orgs/lab/repos?per_page=2"
    real_web.add_repositories("lab", ["ancient"], day="2020-01-01")
    real_web.add_repositories("lab", ["f", "e", "d", "c", "b", "a"])

    def pages_read(**keys):
        real_web.asked.clear()
        crawl(home, source("lab", "github_org", url, cap=3, **keys))
        return len(real_web.urls(f"{GITHUB_API}/orgs")), len(documents(home))

    assert [pages_read(), pages_read()] == [(2, 3), (4, 6)]
    real_web.add_repositories("lab", ["g"], day="2026-04-01")
    assert pages_read() == (1, 7)
    assert pages_read(since="2019-01-01") == (4, 8)


@pytest.mark.slow
def test_arxiv_is_asked_at_its_delay_within_a_budget_and_later_runs_fetch_the_rest(home, real_web):
    real_web.hosts["arxiv.org"] = lambda hit: f"# Paper {hit.path}\n\nIt reports **results** of its own."
    hosts = ("arxiv.org/abs", "export.arxiv.org/pdf", "www.arxiv.org/pdf")
    real_web.pages["lab.test/feed.xml"] = feed(*(f"https://{hosts[n % 3]}/2601.{n:05}" for n in range(103)))
    papers = source("papers", "feed", "https://lab.test/feed.xml", document_hosts=["arxiv.org"])

    first = crawl(home, papers)
    assert (len(documents(home)), len(unfetched(home)), first.failures) == (99, 4, {})
    real_web.asked.clear()
    crawl(home, papers)

    assert (len(documents(home)), len(real_web.urls("arxiv.org/pdf"))) == (103, 4)
    assert real_web.offences == []


@pytest.mark.slow
def test_a_crawl_ends_at_its_time_limit_and_puts_off_the_rest(home, real_web):
    home.settings = home.settings.model_copy(update={"crawl_delay": 90})
    began = real_web.now()

    summary = crawl(home, add_blog(real_web, "slow.test", 340))

    assert 8 < (real_web.now() - began) / 3600 < 8.3
    assert "limit of 8 hours" in summary.notes["slow.test"]
    assert (summary.failures, len(documents(home)) + len(unfetched(home))) == ({}, 340)


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("services")
    with serving(folder) as web, Home.open(folder / "home") as home, pytest.MonkeyPatch.context() as patch:
        home.settings = home.settings.model_copy(update={"crawl_delay": 1})
        patch.setenv("GITHUB_TOKEN", "expired")
        patch.setenv("HF_TOKEN", "expired")
        links = {
            "raw": "https://github.com/lab/nova/raw/main/raw.pdf",
            "ref": "https://github.com/lab/nova/raw/refs/heads/main/ref.pdf",
            "blob": "https://github.com/lab/nova/blob/main/blob.pdf?raw=true",
            "rooted": "/docs/rooted.pdf",
            "lfs": "lfs.pdf",
            "hub-lfs": f"https://{HUB}/lab/nova/raw/main/hub-lfs.pdf",
        }
        web.add_repositories("lab", ["nova"])
        readme = "# Nova\n\n" + "".join(f"- [Technical report {name}]({url})\n" for name, url in links.items())
        files = [f"{RAW}/lab/nova/{path}.pdf" for path in ("main/raw", "refs/heads/main/ref", "main/docs/rooted")]
        files += [f"{RAW}/lab/nova/main/blob.pdf", "media.githubusercontent.com/media/lab/nova/main/lfs.pdf"]
        web.pages |= {
            url: pdf(url) for url in (*files, f"{HUB}/lab/nova/resolve/main/hub-lfs.pdf", "arxiv.org/pdf/2601.00001")
        }
        web.pages |= {
            f"{RAW}/lab/nova/main/README.md": readme,
            f"{RAW}/lab/nova/main/lfs.pdf": LFS_POINTER,
            f"{HUB}/lab/nova/raw/main/hub-lfs.pdf": LFS_POINTER,
            f"{GITHUB_API}/orgs/expired/repos": Answer(status=401),
            f"{HUB}/api/models": Answer(status=401),
            "moved.test/robots.txt": redirect("https://rules.test/robots.txt", 301),
            "rules.test/robots.txt": "User-agent: *\nDisallow: /blog/post-1",
            "inward.test/robots.txt": redirect("https://rules.internal/robots.txt", 301),
            "cards.test/nova": post("Nova", {"System card": "https://files.test/nova.pdf", "Model card": "/moved"}),
            "cards.test/moved": redirect("https://cdn.test/card.pdf", 307),
        }
        blogs = [add_blog(web, f"{name}.test", 2) for name in ("moved", "inward", "bare-429", "bare-403")]
        web.pages["bare-429.test/feed.xml"] = [Answer(status=429), web.pages["bare-429.test/feed.xml"]]
        web.pages["bare-403.test/blog/post-0"] = Answer('{"message": "You have exceeded a secondary rate limit"}', 403)
        summary = crawl(
            home,
            *blogs,
            source("github", "github_org", "https://github.com/lab", document_hosts=[HUB]),
            source("expired-github", "github_org", "https://github.com/expired"),
            source("expired-hub", "hub_org", f"https://{HUB}/expired"),
            source("query", "arxiv", "https://export.arxiv.org/api/query?search_query=ti:refusal"),
            source("paper", "arxiv", "https://arxiv.org/abs/2601.00001"),
            source("cards", "document", "https://cards.test/nova", document_hosts=["old.test"]),
        )
        yield SimpleNamespace(web=web, summary=summary, health=health(home), documents=documents(home))


def test_every_kind_of_link_in_a_readme_leads_to_its_file(crawled):
    names = {path.rpartition("/")[2] for path, row in crawled.documents.items() if row.source_id == "github"}
    assert names == {"nova", "raw.pdf", "ref.pdf", "blob.pdf", "rooted.pdf", "lfs.pdf", "hub-lfs.pdf"}
    assert crawled.web.offences == []


def test_an_arxiv_query_is_disallowed_and_names_another_way_and_one_paper_needs_no_query(crawled):
    assert (crawled.health["query"].outcome, crawled.health["paper"].outcome) == ("disallowed", "ok")
    assert "rss.arxiv.org" in crawled.health["query"].detail
    assert crawled.web.urls("export.") == ["export.arxiv.org/robots.txt"]


@pytest.mark.parametrize(("name", "variable"), [("expired-github", "GITHUB_TOKEN"), ("expired-hub", "HF_TOKEN")])
def test_a_refused_token_is_named(crawled, name, variable):
    assert f"refused {variable}" in crawled.summary.failures[name]


def test_a_rate_limit_that_gives_no_time_is_left_alone_for_a_minute(crawled):
    assert gaps(crawled.web, "bare-429.test")[1] >= 60
    assert gaps(crawled.web, "bare-403.test")[2] >= 60
    assert crawled.health["bare-429.test"].outcome == "ok"


def test_a_redirect_of_robots_txt_is_followed_to_any_public_host(crawled):
    assert crawled.web.urls("moved.test/blog") == ["moved.test/blog/post-0"]
    assert crawled.web.urls("inward.test") == ["inward.test/robots.txt"]
    assert "private address" in crawled.health["inward.test"].detail


def test_hosts_that_card_links_lead_to_are_reported_with_the_line_to_add(crawled):
    line = '- {id: cards, document_hosts: ["old.test", "cdn.test", "files.test"]}'
    assert crawled.summary.notes["cards"].endswith(line)
    assert crawled.web.urls("files.test") + crawled.web.urls("cdn.test") == []


@pytest.mark.parametrize(
    ("url", "root"),
    [
        (f"https://{RAW}/a/b/refs/heads/dev/docs/README.md", f"https://{RAW}/a/b/refs/heads/dev"),
        ("http://mirror.test/a/b/raw/main/README.md", "http://mirror.test/a/b/raw/main"),
        (f"https://{HUB}/a/b/raw/main/README.md", None),
    ],
)
def test_what_a_rooted_link_in_a_readme_is_relative_to(url, root):
    assert services.repository_root(url) == root
