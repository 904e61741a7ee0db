"""Real feeds, sitemaps, listings and API replies give the facts in their manifest."""

import json
from datetime import date
from email.utils import parsedate_to_datetime

import pytest

from orbench_etl.crawl.discovery.formats import read_index
from orbench_etl.crawl.discovery.script_data import script_posts
from orbench_etl.crawl.discovery.selection import select, usable_entries
from orbench_etl.crawl.http.fetcher import Reply
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.http.robots import Rules
from orbench_etl.crawl.protocol import Lead
from orbench_etl.crawl.responses import examine
from orbench_etl.crawl.scope import Scope
from orbench_etl.documents.html.outline import outline
from orbench_etl.domain.sources import Source, SourceType
from tests.support.crawls import documents, health
from tests.support.shared import SHARED, needs_shared
from tests.support.sites import crawl, post, source

pytestmark = needs_shared
SAMPLES = SHARED / "sources/samples"


def sample(name):
    rows = map(json.loads, (SAMPLES / "manifest.jsonl").read_text().splitlines())
    return (SAMPLES / name).read_bytes(), next(row["expected"] for row in rows if row["file"] == name)


def index_of(body, kind, url, status=200):
    return read_index(Reply(url, status, {}, body), SourceType(kind))


def usable(index, kind, url, **keys):
    return usable_entries(index, url, Scope(Source("sample", SourceType(kind), url, **keys)))


def arxiv_reply(name):
    body, expected = sample(name)
    recorded = json.loads(body)
    assert (recorded["url"], recorded["status_code"]) == (expected["request_url"], expected["status_code"])
    return lambda: index_of(recorded["body"].encode(), "arxiv", recorded["url"], recorded["status_code"]), expected


@pytest.mark.parametrize("name", ["openai_news", "deepmind_blog", "google_ai_blog", "microsoft_ai_blog", "qwen_blog"])
def test_feeds(name):
    body, expected = sample(f"{name}_rss.xml")

    posts = [entry for entry in index_of(body, "feed", "https://lab.test/rss").entries if not entry.is_linked]

    assert len(posts) == expected["entries"]
    assert posts[0].lead.url == expected["first_url"]
    assert posts[0].lead.hints.published == parsedate_to_datetime(expected["first_date"]).date()


@pytest.mark.parametrize("name", ["qwen_sitemap_index.xml", "qwen_sitemap_en.xml", "deepseek_sitemap.xml"])
def test_sitemaps(name):
    body, expected = sample(name)

    index = index_of(body, "sitemap", "https://lab.test/sitemap.xml")

    entries = index.children if expected["root"] == "sitemapindex" else index.entries
    assert (len(entries), entries[0].lead.url) == (expected["entries"], expected["first_url"])
    assert sum(entry.day is not None for entry in entries) == expected["with_lastmod"]
    assert entries[0].day == (expected["first_lastmod"] and date.fromisoformat(expected["first_lastmod"][:10]))
    assert not any(entry.lead.hints.published or entry.lead.hints.fallback_date for entry in entries)


def test_a_sitemap_of_docs_and_news_counts_only_the_news_as_posts():
    body, expected = sample("deepseek_sitemap.xml")
    url = "https://api-docs.deepseek.com/sitemap.xml"

    entries = usable(index_of(body, "sitemap", url), "sitemap", url)

    assert sum(entry.lead.hints.fallback_kind == "launch_post" for entry in entries) == expected["news_urls"]


@pytest.mark.parametrize(
    ("name", "origin"), [("qwen_robots.txt", "https://qwenlm.github.io"), ("meta_ai_robots.txt", "https://ai.meta.com")]
)
def test_robots(name, origin):
    body, expected = sample(name)
    rules = Rules(body.decode())

    assert rules.allows(f"{origin}/blog/") is expected["scrapy_default_ua_may_fetch_/blog/"]
    named = index_of(body, "sitemap", f"{origin}/robots.txt").children
    assert [entry.lead.url for entry in named] == expected["sitemaps"]


def test_a_minified_listing_with_a_meta_refresh():
    body, expected = sample("qwen_blog_listing.html")
    url = "https://qwenlm.github.io/blog/"

    index = index_of(body, "listing", url)

    entries = usable(index, "listing", url)
    assert (len(entries), entries[0].lead.url) == (expected["entries"], expected["first_url"])
    assert entries[0].day == date(2025, 9, 23)
    assert [index.next_page] == expected["next_page"]
    assert outline(body.decode()).meta()["refresh"] == expected["meta_refresh"]


def test_a_post_with_a_meta_refresh_is_itself_the_document():
    body, expected = sample("qwen3_launch_post.html")
    url = "https://mirror.test/blog/qwen3/"

    found = examine(Reply(url, 200, {}, body), Lead(url), was_pdf=False)

    assert (found.data, found.same_page) == (body, expected["canonical"])
    assert found.front_matter.published.isoformat() == expected["published"][:10]
    page = outline(body.decode())
    assert (page.meta()["refresh"], len(page.root.findall(".//table"))) == (
        expected["meta_refresh"],
        expected["tables"],
    )


def test_a_listing_that_holds_its_posts_in_script_data():
    body, expected = sample("anthropic_news_listing.html")
    url, page = "https://www.anthropic.com/news", outline(body.decode())
    anchors = [link.get("href") for link in page.root.iter("a") if link.get("href", "").startswith("/news/")]
    assert (len(set(anchors)), anchors[0]) == (expected["distinct_news_anchors"], expected["first_news_anchor"])

    slugs = {each.slug for each in script_posts(script.text or "" for script in page.scripts()) if each.slug}
    entries = usable(index_of(body, "listing", url), "listing", url)

    assert len(slugs) == expected["distinct_dated_slugs_in_next_f_scripts"]
    assert slugs <= {entry.lead.url.rpartition("/")[2] for entry in entries}
    assert {f"https://www.anthropic.com{path}" for path in anchors} <= {entry.lead.url for entry in entries}
    days = [entry.day for entry in entries if entry.lead.url.rpartition("/")[2] in slugs]
    assert max(days).isoformat() == expected["newest_publishedOn"][:10]


def test_hub_models_and_an_fp8_tag_is_no_copy():
    body, expected = sample("hf_api_models_EXCERPT.json")
    url = "https://huggingface.co/api/models"

    entries = index_of(body, "hub_org", url).entries

    assert entries[0].lead.url == f"https://huggingface.co/{expected['first_id']}"
    assert entries[0].day.isoformat() == expected["first_date"][:10]
    assert len(select(entries, Source("hub", SourceType.HUB_ORG, url), lambda _: False).posts) == expected["entries"]


def test_a_page_of_arxiv_results():
    read, expected = arxiv_reply("arxiv_query_page.json")

    index = read()

    first = index.entries[0].lead
    assert (len(index.entries), index.total) == (expected["entries"], expected["total_results"])
    assert f"{first.url}v1" == expected["first_url"]
    assert first.fetch == ("https://arxiv.org/pdf/2202.12139v1",)
    assert first.hints.published.isoformat() == expected["first_date"][:10]
    assert "start=10" in index.next_page


@pytest.mark.parametrize(
    ("name", "words"), [("arxiv_error_400.json", "incorrect id format for abc"), ("arxiv_empty.json", "0000.0000")]
)
def test_an_arxiv_error_is_a_failure_and_neither_a_paper_nor_a_block(name, words):
    read, _ = arxiv_reply(name)

    with pytest.raises(Refusal, match=words) as raised:
        read()

    assert raised.value.outcome == "failed"


def test_the_samples_replayed_on_loopback(home, web):
    def replay(**names):
        return web({f"/{path}": sample(name)[0] for path, name in names.items()})

    qwen = replay(**{"sitemap.xml": "qwen_sitemap_index.xml", "en/sitemap.xml": "qwen_sitemap_en.xml"})
    qwen.pages |= {"/robots.txt": sample("qwen_robots.txt")[0], "/blog/qwen3/": sample("qwen3_launch_post.html")[0]}
    anthropic, meta = replay(news="anthropic_news_listing.html"), replay(**{"robots.txt": "meta_ai_robots.txt"})
    anthropic.pages["/news/claude-code-security"] = post("Only in script data")

    crawl(
        home,
        source("qwen", "sitemap", qwen / "sitemap.xml", lab="qwen"),
        source("anthropic", "listing", anthropic / "news", lab="anthropic", since="2026-02-01"),
        source("meta", "listing", meta / "blog/"),
    )

    assert {path: each.published for path, each in documents(home).items()} == {
        "/blog/qwen3/": date(2025, 4, 29),
        "/news/claude-code-security": date(2026, 2, 20),
    }
    assert (health(home)["meta"].outcome, meta.paths()) == ("disallowed", ["/robots.txt"])
    assert health(home)["qwen"].outcome == "gone_quiet"
